// A line of mathematics that is written with MathLive, which is fetched only when one is wanted.

import { LAYOUTS, SHORTCUTS } from "./maths_keys.js";

const STYLE = `
  math-field::part(menu-toggle), math-field::part(virtual-keyboard-toggle) { display: none; }
  body > .ML__keyboard { --keycap-height: 44px; --keycap-max-width: 64px; --keycap-gap: 3px;
    --keycap-font-size: 19px; --keycap-small-font-size: 15px; --keyboard-toolbar-text-active: #24527a; }
  .ML__keyboard [data-tooltip]::after { display: none; }
`;
const SPACE = "\\ ";
// MathLive's other bindings write matrices, or take LaTeX commands and lose those it does not know.
const KEPT_BINDINGS = /^(move|extend|delete|select|undo|redo|\w+Clipboard)/;
const KEPT_KEYS = ["/", "[NumpadDivide]"];
// What a key of a real keyboard ends, so that x^2+1=5 and 1/2 + 1/3 come out as they are meant.
const ENDED_BY = [
  [/^[-+*]$/, /[_^](\d|\{-?[\d.]+\})$/],
  [/^ $/, /^\\frac|[_^](\d|\{.*\})$/],
  [/^[=<>]$/, /[\d}]$/],
];

let loading;

/** A field that is not yet on the page. It fires `input` as it changes, and `change` on Enter. */
export async function mathField(latex = "") {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  const field = new (await loading)();
  field.mathVirtualKeyboardPolicy = "manual";
  field.mathModeSpace = SPACE;
  field.smartSuperscript = false; // It would make 2^10 into 2¹0.
  field.value = latex;
  field.addEventListener("mount", () => configure(field));
  field.addEventListener("focusin", showKeyboard);
  field.addEventListener("focusout", hideKeyboardSoon);
  field.addEventListener("pointerup", showKeyboard);
  field.addEventListener("keydown", (event) => stepOut(field, event.key), { capture: true });
  changeOnlyOnEnter(field);
  return field;
}

/** What a field holds, as LaTeX with no delimiters. */
export function latexOf(field) {
  // MathLive leaves the braces off a lone digit, so x² and then 3 would be x^23.
  return field.value
    .replace(/\\frac(\d)(\d)/g, "\\frac{$1}{$2}")
    .replace(/([_^]|\\sqrt)(\d)/g, "$1{$2}")
    .replace(/^(?:\\ |\s)+|(?:\\ |\s)+$/g, "");
}

async function load() {
  const { MathfieldElement } = await import("../vendor/mathlive/mathlive.min.mjs");
  MathfieldElement.fontsDirectory = new URL("../vendor/katex/fonts", import.meta.url).href;
  MathfieldElement.soundsDirectory = null;
  MathfieldElement.computeEngine = null;
  MathfieldElement.scientificNotationTemplate = ""; // It would make 2e-1 into 2 × 10⁻¹.
  mathVirtualKeyboard.layouts = LAYOUTS;
  mathVirtualKeyboard.editToolbar = "none";
  document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
  return MathfieldElement;
}

/** MathLive takes these settings only from a field that is on the page. */
function configure(field) {
  field.menuItems = [];
  field.inlineShortcuts = SHORTCUTS;
  field.keybindings = field.keybindings.filter(
    ({ key, command }) => KEPT_KEYS.includes(key) || KEPT_BINDINGS.test(command),
  );
}

/** Moves the caret out of each power or fraction that it is at the end of, if the key ends that. */
function stepOut(field, key) {
  const [, ended] = ENDED_BY.find(([keys]) => keys.test(key)) ?? [];
  while (ended && field.selectionIsCollapsed) {
    const [here, next] = [0, 1].map((step) => field.getElementInfo(field.position + step));
    if (!(next?.depth < here.depth && ended.test(next.latex))) return;
    field.position += 1;
  }
}

/** MathLive also fires `change` when a field is left. */
function changeOnlyOnEnter(field) {
  let isEnter = false;
  field.addEventListener("beforeinput", (event) => {
    isEnter = [event.inputType, event.data].includes("insertLineBreak");
  });
  field.addEventListener("change", (event) => {
    if (!isEnter) event.stopImmediatePropagation();
    isEnter = false;
  }, { capture: true });
}

function showKeyboard() {
  mathVirtualKeyboard.show();
  const keyboard = document.querySelector(".ML__keyboard");
  if (!keyboard) return;
  keyboard.role = "region";
  keyboard.ariaLabel = "Mathematics keyboard";
  for (const key of keyboard.querySelectorAll(".MLK__row > [aria-label], .MLK__toolbar .left > *")) {
    key.role = "button";
  }
}

/** Not at once, or the page would move under the click that took the focus. */
function hideKeyboardSoon() {
  setTimeout(() => document.activeElement?.localName === "math-field" || mathVirtualKeyboard.hide(), 300);
}
