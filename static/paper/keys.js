// The keyboard for marking by question. A key presses, or goes to, whatever has it as its data-key.

const useKeys = document.querySelector("#use-keys");
useKeys.checked = localStorage.getItem("keys") !== "off";
useKeys.addEventListener("change", () => localStorage.setItem("keys", useKeys.checked ? "on" : "off"));

const BOXES = "textarea, select:not(.point), input:not([type=checkbox])";
const whole = document.querySelector("#whole");

/** `holder` has the addresses of its own page, and of the booklet's others. */
export function showWholePage(holder) {
  if (!holder) return;
  const addresses = [holder.dataset.page, ...holder.dataset.pages.split(" ").filter(Boolean)];
  const pages = addresses.map((src, n) => Object.assign(new Image(), { src, alt: n ? "Another of their pages" : "The whole page" }));
  whole.querySelector("div").replaceChildren(...pages);
  whole.showModal();
}

/** `press` has the first turn at each key, and says whether it took it. `current` gives what P shows. */
export function listen(press, current) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase(), { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target.matches(BOXES)) return void (key === "escape" && target.blur());
    if (key === "enter" && target.matches("a, button, summary")) return;
    if (event.repeat && !key.startsWith("arrow")) return;
    if (!useKeys.checked && key.length === 1) return;
    if (key === "p") return whole.open ? whole.close() : showWholePage(current());
    if (!whole.open && (press(key, event) || pressControl(key))) event.preventDefault();
  });
}

function pressControl(key) {
  const controls = document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  const control = [...controls].find((each) => !each.closest("[hidden]"));
  if (control?.matches(".point")) {
    control.selectedIndex = (control.selectedIndex + control.length - 1) % control.length;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (control?.matches(BOXES)) {
    control.focus();
    if (control.localName === "input") control.select();
  } else {
    control?.click();
  }
  return Boolean(control);
}
