// A pin on a picture. Its place is in shares of the whole page, so it outlasts a change to the boxes.

const rectOf = (figure) => figure.dataset.rect.split(" ").map(Number);

export function setPin(figure, pin) {
  const [left, top, right, bottom] = rectOf(figure), mark = figure.querySelector(".pin");
  figure.pin = pin;
  mark.hidden = figure.querySelector(".unpin").hidden = !pin;
  if (!pin) return;
  mark.style.left = `${((pin[0] - left) / (right - left)) * 100}%`;
  mark.style.top = `${((pin[1] - top) / (bottom - top)) * 100}%`;
}

export function pinAtPointer(figure, { clientX, clientY }) {
  const [left, top, right, bottom] = rectOf(figure), shown = figure.querySelector("img").getBoundingClientRect();
  setPin(figure, [
    left + ((clientX - shown.left) / shown.width) * (right - left),
    top + ((clientY - shown.top) / shown.height) * (bottom - top),
  ]);
}

export function movePin(figure, steps) {
  const HALF_A_LINE = 0.0135, [left, top, , bottom] = rectOf(figure);
  const [x, y] = figure.pin ?? [left + 0.08, top + HALF_A_LINE * (2.5 - steps)];
  setPin(figure, [x, Math.min(Math.max(y + steps * HALF_A_LINE, top), bottom)]);
}
