// The projector's slides are swapped into the page that asked for them, so full screen lasts.

document.addEventListener("click", ({ target }) => {
  if (target.closest(".prints")) print();
  // Where it is refused, the slide still fills the window.
  if (target.closest(".projects")) document.documentElement.requestFullscreen?.().catch(() => {});
});

// The mistake in a long solution may be off the screen. Typesetting and fonts move it further.
htmx.onLoad(async (root) => {
  const mistake = root.querySelector(".projector td.wrong");
  if (!mistake) return;
  await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  if (mistake.getBoundingClientRect().bottom > innerHeight * 0.75) mistake.scrollIntoView({ block: "center" });
});

const SLIDES = { ArrowRight: "next", PageDown: "next", ArrowLeft: "prev", PageUp: "prev" };

document.addEventListener("keydown", (event) => {
  const link = document.querySelector(`.projector [rel="${SLIDES[event.key]}"]`);
  if (link && !event.altKey && !event.metaKey) {
    event.preventDefault();
    link.click();
  }
});
