// Writing a line at a time, with how each line is read beneath it.

import { Draft } from "./draft.js";

const IN_LATEX = /^\$([^$]|\\\$)+\$$/;
const NO_KEYBOARD = "The maths keyboard could not be loaded. You can still type.";
let keyboard, count = 0;

export class Editor {
  constructor(root) {
    this.root = root;
    this.list = this.find(".lines");
    this.draft = new Draft(root.dataset, this);
    this.show(this.draft.text);
    if (this.draft.isSaved) this.showReadings(this.find(".first-readings").innerHTML);
    else this.changed();

    this.on(".add", () => this.addLine("", this.list.lastElementChild).field.focus());
    this.on(".keyboard", () => this.toggleKeyboard());
    this.on(".mine", () => this.settleClash(this.text));
    this.on(".theirs", () => this.settleClash(this.draft.clash.other));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  on(selector, action) {
    this.find(selector).addEventListener("click", action);
  }

  get lines() {
    return [...this.list.children];
  }

  get text() {
    const textOf = ({ field }) => {
      if (field.localName === "input") return field.value;
      const latex = keyboard.latexOf(field);
      return latex && `$${latex}$`;
    };
    return this.lines.map(textOf).join("\n").replace(/\n+$/, "");
  }

  get usesKeyboard() {
    return this.find(".keyboard").ariaPressed === "true";
  }

  show(text) {
    this.list.replaceChildren();
    const lines = text.split("\n");
    this.find(".keyboard").ariaPressed = String(IN_LATEX.test(lines.at(-1)));
    for (const line of lines) this.addLine(line, this.list.lastElementChild);
  }

  addLine(text, after) {
    const line = this.find(".blank-line").content.firstElementChild.cloneNode(true);
    line.reading = Object.assign(line.querySelector(".reading"), { id: `reading-${++count}` });
    line.querySelector(".remove").addEventListener("click", () => this.removeLine(line));
    this.useField(line, Object.assign(line.querySelector("input"), { value: text }));
    if (after) after.after(line);
    else this.list.append(line);
    this.number();
    if (text ? IN_LATEX.test(text) : this.usesKeyboard) this.useKeyboard(line);
    return line;
  }

  removeLine(line) {
    const neighbour = line.previousElementSibling ?? line.nextElementSibling ?? this.addLine("", line);
    neighbour.field.focus();
    line.remove();
    this.number();
    this.changed();
  }

  useField(line, field) {
    const hadFocus = document.activeElement === line.field;
    line.field?.replaceWith(field);
    line.field = field;
    field.setAttribute("aria-describedby", line.reading.id);
    field.addEventListener("input", () => this.changed());
    field.addEventListener("focusin", () => (line.reading.ariaLive = "polite"));
    field.addEventListener("focusout", () => (line.reading.ariaLive = null));
    if (field.localName === "input") {
      field.addEventListener("keydown", (event) => this.press(event, line));
      field.addEventListener("paste", (event) => this.paste(event, line));
    } else {
      field.addEventListener("change", () => this.nextLine(line));
    }
    this.number();
    if (hadFocus) field.focus();
  }

  /** Until MathLive has loaded, or if it cannot, the line stays as plain LaTeX. */
  async useKeyboard(line) {
    const { value } = line.field;
    try {
      keyboard ??= await import("./maths_keyboard.js");
      const field = await keyboard.mathField(value.slice(1, -1));
      if (line.field.localName === "input" && line.field.value === value) this.useField(line, field);
    } catch {
      this.find(".keyboard").ariaPressed = "false";
      this.find(".errorlist").textContent = NO_KEYBOARD;
    }
  }

  /** What is written stays as it was written. The choice is for the next line. */
  toggleKeyboard() {
    this.find(".keyboard").ariaPressed = String(!this.usesKeyboard);
    const last = this.list.lastElementChild;
    const line = this.addLine("", last);
    line.field.focus();
    if (!last.field.value) last.remove();
    this.number();
  }

  nextLine(line) {
    const next = line.nextElementSibling;
    (next && !next.field.value ? next : this.addLine("", line)).field.focus();
    this.changed();
  }

  press(event, line) {
    const neighbour = { ArrowUp: line.previousElementSibling, ArrowDown: line.nextElementSibling }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter") this.nextLine(line);
    else if (event.key === "Backspace" && !line.field.value && line.previousElementSibling) this.removeLine(line);
    else if (neighbour) neighbour.field.focus();
    else return;
    event.preventDefault();
  }

  paste(event, line) {
    const [first, ...others] = event.clipboardData.getData("text").split(/\r?\n/);
    if (!others.length) return;
    event.preventDefault();
    if (others.length > 200) return void (this.find(".errorlist").textContent = "That is too long to paste.");
    const { field } = line;
    field.setRangeText(first, field.selectionStart, field.selectionEnd, "end");
    others.reduce((after, text) => this.addLine(text, after), line).field.focus();
    this.changed();
  }

  number() {
    for (const [index, line] of this.lines.entries()) {
      line.field.ariaLabel = `Line ${index + 1}`;
      line.querySelector(".remove").ariaLabel = `Remove line ${index + 1}`;
    }
  }

  changed() {
    this.draft.change(this.text);
    if (!this.draft.isSaved && !this.find(".errorlist").textContent) this.find(".state").textContent = "Saving…";
    if (this.draft.isSaved && this.find(".state").textContent) this.find(".state").textContent = "Saved";
  }

  showReadings(html) {
    const found = Object.assign(document.createElement("template"), { innerHTML: html }).content.children;
    for (const [index, { reading }] of this.lines.entries()) {
      const read = found[index]?.innerHTML ?? "";
      if (reading.shown === read) continue; // Or a screen reader would say it again.
      reading.innerHTML = reading.shown = read;
      typesetWithin(reading);
    }
  }

  saved(reply, text) {
    this.find(".errorlist").textContent = "";
    if (text !== this.draft.text) return;
    this.find(".state").textContent = "Saved";
    this.showReadings(reply.read);
    this.root.dispatchEvent(new Event("saved", { bubbles: true }));
    const writing = this.list.querySelector("li:has(math-field:focus-within)");
    const covered = writing?.getBoundingClientRect().bottom - (innerHeight - window.mathVirtualKeyboard?.boundingRect.height);
    if (covered > 0) scrollBy(0, covered);
  }

  refused({ message }) {
    this.find(".state").textContent = "Not saved yet";
    if (this.find(".errorlist").textContent !== message) this.find(".errorlist").textContent = message;
    this.showReadings(""); // They are of what was there before.
  }

  clashed(other) {
    this.find(".state").textContent = "Not saved yet";
    this.find(".clash pre").textContent = other || "(nothing)";
    this.find(".clash").hidden = false;
  }

  settleClash(text) {
    this.find(".clash").hidden = true;
    this.draft.settleClash(text);
    this.show(text);
    this.list.lastElementChild.field.focus();
  }
}
