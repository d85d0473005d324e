// The desk's keyboard. A key presses, or goes to, whatever has it as its data-key.

const useKeys = document.querySelector("#use-keys");
useKeys.checked = localStorage.getItem("keys") !== "off";
useKeys.addEventListener("change", () => localStorage.setItem("keys", useKeys.checked ? "on" : "off"));

const BOXES = "textarea, select, input:not([type=checkbox])";

document.addEventListener("keydown", (event) => {
  const isModified = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && isModified) {
    document.querySelector("#save")?.click();
  } else if (event.target.matches(BOXES)) {
    if (event.key === "Escape") event.target.blur();
  } else if (useKeys.checked && !isModified && !event.altKey && !event.repeat) {
    const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!target) return;
    event.preventDefault();
    if (target.matches(BOXES)) {
      target.closest("details")?.setAttribute("open", "");
      target.focus();
      if (target.type === "number") target.select();
    } else {
      target.click();
    }
  }
});

// Ticking mark points gives the mark, so one that was typed before makes way.
document.addEventListener("change", ({ target }) => {
  if (target.name === "points") Object.assign(target.form.elements.marks, { value: "", placeholder: "" });
});

// A result that arrives late must not wipe out a decision that is being typed.
let isEdited = false;
document.addEventListener("input", ({ target }) => (isEdited ||= target.form?.id === "decision"));
// Nor may a link, or another button, without asking.
document.addEventListener("submit", ({ target }) => (isEdited &&= target.id !== "decision"));
window.addEventListener("beforeunload", (event) => isEdited && event.preventDefault());
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= !isEdited && !document.activeElement.matches(BOXES);
});
