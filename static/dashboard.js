// The projector's slides are swapped into the page that asked for them, so full screen lasts.

document.addEventListener("click", ({ target }) => {
  if (target.closest(".prints")) print();
  // Where it is refused, the slide still fills the window.
  if (target.closest(".projects")) document.documentElement.requestFullscreen?.().catch(() => {});
});

// The mistake in a long solution may be off the screen. Once it is marked, the slide scrolls to it.
// Before that, scrolling would give it away, so the work shrinks to fit.
htmx.onLoad(async (root) => {
  const [mistake, work] = ["td.wrong", ".unmarked"].map((part) => root.querySelector(`.projector ${part}`));
  await new Promise(requestAnimationFrame); // Typesetting and its fonts come first.
  await document.fonts.ready;
  if (mistake?.getBoundingClientRect().bottom > innerHeight * 0.75) mistake.scrollIntoView({ block: "center" });
  for (let size = 90; work && size >= 40 && document.documentElement.scrollHeight > innerHeight; size -= 10) {
    work.style.fontSize = `${size}%`;
  }
});

const SLIDES = { ArrowRight: "next", PageDown: "next", ArrowLeft: "prev", PageUp: "prev" };

document.addEventListener("keydown", (event) => {
  const link = document.querySelector(`.projector [rel="${SLIDES[event.key]}"]`);
  if (link && !event.altKey && !event.metaKey) {
    event.preventDefault();
    link.click();
  }
});
