// Typesets every element with a data-latex attribute. Its text stays if KaTeX cannot.

const OPTIONS = {
  // The LaTeX comes from students' writing: allow the highlight, and nothing else that makes HTML.
  trust: (context) => context.command === "\\htmlClass" && context.class === "changed",
  strict: "ignore",
  maxSize: 10,
  maxExpand: 1000,
};

htmx.onLoad(typesetWithin);

function typesetWithin(root) {
  for (const element of root.querySelectorAll("[data-latex]")) {
    const typeset = document.createElement("span");
    try {
      // Inline style would set fractions too small to check at a glance.
      katex.render(`\\displaystyle ${element.dataset.latex}`, typeset, OPTIONS);
      element.replaceChildren(typeset);
    } catch (error) {
      console.warn("Shown as typed:", error.message);
    }
  }
}
