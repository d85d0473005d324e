// The desk's keyboard. A key presses, or goes to, whatever has it as its data-key.

const useKeys = document.querySelector("#use-keys");
useKeys.checked = localStorage.getItem("keys") !== "off";
useKeys.addEventListener("change", () => localStorage.setItem("keys", useKeys.checked ? "on" : "off"));

const BOXES = "textarea, select, input:not([type=checkbox], [type=radio])";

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
    } else if (target.matches(".point")) {
      // From undecided to full marks, then down a mark at a time, and round again.
      const choices = [...target.querySelectorAll("input")];
      choices[(choices.findIndex((choice) => choice.checked) + 1) % choices.length].click();
    } else {
      target.click();
    }
  }
});

// What the points add up to is shown in the mark's box. Of a point and those in its place, the best counts.
function showTotal() {
  const best = [];
  for (const point of document.querySelectorAll(".point")) {
    const earned = Number(point.querySelector(":checked")?.value);
    best.push("instead" in point.dataset ? Math.max(best.pop(), earned) : earned);
  }
  const box = document.querySelector("#decision [name=marks]");
  const total = best.reduce((sum, earned) => sum + earned, 0);
  if (box && best.length) box.placeholder = Number.isNaN(total) ? "" : Math.min(total, box.max);
}
showTotal();
document.addEventListener("htmx:afterSettle", showTotal);

// Choosing points gives the mark, so one that was typed before makes way.
document.addEventListener("change", ({ target }) => {
  if (!target.closest(".point")) return;
  target.form.elements.marks.value = "";
  showTotal();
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
