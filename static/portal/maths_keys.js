// The keys of the mathematics keyboard. A row is at most ten keys wide, to fit a phone.
// `tooltip` is what a screen reader calls a key. In `insert`, #@ is what stands before the caret,
// #0 is the selection, and #? is an empty slot.

const typed = (key, tooltip = key, label = key) => ({ key, tooltip, label });
const letter = (key) => typed(key, /[A-Z]/.test(key) ? `capital ${key}` : key, `<i>${key}</i>`);
const sign = (insert, tooltip, label) => ({ insert, tooltip, label });
const shape = (insert, tooltip, latex = insert) => ({ insert, tooltip, latex, class: "small" });
const action = (command, tooltip, label) => ({ command, tooltip, label, class: "action" });
// Words are letters between spaces, as on a real keyboard. After \text, MathLive goes on in text.
const word = (text) => ({ ...sign(`\\ ${text}\\ `, text, text), class: "small" });
const unit = (text) => ({ ...sign(`\\ ${text}`, `unit ${text}`, text), class: "small" });
const applied = (name, tooltip, label) => ({
  ...sign(`${name}\\left(#0\\right)`, tooltip, label),
  class: "small",
});
const digits = (row) => [...row].map((digit) => typed(digit));
const letters = (row) => [...row].map(letter);

const MOVING = [
  action("moveToPreviousChar", "left", "←"),
  action("moveToNextChar", "right", "→"),
  action("deleteBackward", "backspace", "⌫"),
  action("commit", "new line", "↵"),
];
const HIDE = action("hideVirtualKeyboard", "hide the keyboard", "⌄");
const COMMA = typed(",", "comma");

const alphabet = (cased) => [
  letters(cased("qwertyuiop")),
  letters(cased("asdfghjkl")),
  [...letters(cased("zxcvbnm")), COMMA, typed("=", "equals")],
  [HIDE, word("or"), word("and"), word("so"), { ...sign("\\ ", "space", "space"), width: 2, class: "small" }, ...MOVING],
];

export const LAYOUTS = [
  {
    label: "123",
    rows: [
      [
        ...letters("xy"), ...digits("789"), sign("\\div", "divided by", "÷"),
        shape("\\frac{#@}{#?}", "fraction", "\\frac{a}{b}"),
        typed("(", "open bracket"), typed(")", "close bracket"),
      ],
      [
        typed("<", "less than", "&lt;"), typed(">", "greater than", "&gt;"), ...digits("456"),
        sign("\\times", "times", "×"),
        shape("#@^{2}", "squared", "a^2"), shape("#@^{#?}", "power", "a^b"),
        shape("\\sqrt{#0}", "square root", "\\sqrt{a}"),
      ],
      [
        sign("\\le", "less than or equal to", "≤"), sign("\\ge", "greater than or equal to", "≥"),
        ...digits("123"), typed("-", "minus", "−"),
        sign("\\pi", "pi", "π"), COMMA, word("or"),
      ],
      [HIDE, typed("=", "equals"), typed("0"), typed(".", "point"), typed("+", "plus"), ...MOVING],
    ],
  },
  {
    label: "± %",
    rows: [
      [
        sign("\\pm", "plus or minus", "±"), sign("\\ne", "not equal to", "≠"),
        sign("\\approx", "approximately", "≈"), sign("\\%", "per cent", "%"),
        sign("\\degree", "degrees", "°"), sign("\\pounds", "pounds", "£"), sign("\\$", "dollars", "$"),
        typed(":", "colon"), sign("\\Rightarrow", "implies", "⇒"),
      ],
      [
        shape("\\frac{#?}{#?}", "fraction after a whole number", "1\\frac{a}{b}"),
        shape("\\sqrt[3]{#0}", "cube root", "\\sqrt[3]{a}"),
        shape("\\sqrt[#?]{#?}", "any root", "\\sqrt[n]{a}"),
        shape("\\left|#0\\right|", "modulus", "|a|"), shape("#@_{#?}", "subscript", "a_n"),
        typed("[", "open square bracket"), typed("]", "close square bracket"),
        typed("!", "factorial"), sign("\\infty", "infinity", "∞"),
      ],
      ["mm", "cm", "m", "km", "g", "kg", "ml", "s", "h"].map(unit),
      [HIDE, unit("m/s"), { ...unit("km/h"), width: 1.5 }, ...MOVING],
    ],
  },
  {
    label: "sin ∫",
    rows: [
      [
        applied("\\sin", "sine", "sin"), applied("\\cos", "cosine", "cos"), applied("\\tan", "tangent", "tan"),
        applied("\\log", "logarithm", "log"), applied("\\ln", "natural logarithm", "ln"),
        shape("\\log_{#?}", "logarithm to a base", "\\log_a"),
      ].map((key) => ({ ...key, width: 1.5 })),
      [
        applied("\\sin^{-1}", "inverse sine", "sin⁻¹"), applied("\\cos^{-1}", "inverse cosine", "cos⁻¹"),
        applied("\\tan^{-1}", "inverse tangent", "tan⁻¹"),
        sign("\\theta", "theta", "θ"), letter("e"), letter("f"),
      ].map((key) => ({ ...key, width: 1.5 })),
      [
        shape("\\frac{d}{dx}\\left(#0\\right)", "d by d x", "\\frac{d}{dx}"),
        shape("\\frac{dy}{dx}", "d y by d x"), shape("#@^{\\prime}", "prime", "f'"),
        shape("\\int #?\\,dx", "integral", "\\textstyle\\int"),
        shape("\\int_{#?}^{#?}#?\\,dx", "definite integral", "\\textstyle\\int_a^b"),
        shape("\\left[#?\\right]_{#?}^{#?}", "between limits", "[\\,]_a^b"),
      ].map((key) => ({ ...key, width: 1.5 })),
      [HIDE, ...MOVING],
    ],
  },
  { label: "abc", rows: alphabet((row) => row) },
  { label: "ABC", rows: alphabet((row) => row.toUpperCase()) },
];

// What a real keyboard turns into a symbol. None is letters, so that a word stays as it was typed:
// the engine reads sin, pi and "or" from their letters.
export const SHORTCUTS = { "*": "\\times", "<=": "\\le", ">=": "\\ge", "=>": "\\Rightarrow" };
