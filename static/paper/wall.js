// The wall of answers: choosing the right ones.

import { listen } from "./keys.js";

const wall = document.querySelector("#wall");
const boxes = [...wall.querySelectorAll("[type=checkbox]")];
const ticked = (name) => boxes.filter((box) => box.name === name && box.checked).length;

function count() {
  const [right, blank] = [ticked("right"), ticked("blank")];
  wall.querySelector("#go-on").textContent = right ? `Give full marks to ${right}, and go on` : "Go on to the rest";
  wall.querySelector("#chosen").textContent = `${blank ? `${blank} will be left blank. ` : ""}${boxes.length - right - blank} to mark one at a time.`;
}

function toggleAll(within) {
  const own = [...within.querySelectorAll("[name=right]")];
  const checked = !own.every((box) => box.checked);
  for (const box of own) box.checked = checked;
  own[0].focus();
  count();
}

/** The nearest box in that direction, however the tiles have wrapped. */
function neighbour(from, key) {
  if (!from) return boxes[0];
  if (key === "arrowleft" || key === "arrowright") return boxes[boxes.indexOf(from) + (key === "arrowleft" ? -1 : 1)];
  const place = (box) => box.closest("li").getBoundingClientRect(), here = place(from);
  const beyond = boxes.filter((box) => (key === "arrowup" ? place(box).bottom <= here.top : place(box).top >= here.bottom));
  const distance = (box) => Math.abs(place(box).top - here.top) * 100 + Math.abs(place(box).left - here.left);
  return beyond.sort((a, b) => distance(a) - distance(b))[0];
}

let pointedAt;
wall.addEventListener("pointermove", ({ target }) => (pointedAt = target.closest("li")));
wall.addEventListener("change", count);
wall.addEventListener("click", ({ target }) => {
  if (target.matches(".select-group, #select-all")) toggleAll(target.closest(".group") ?? wall);
});
listen(
  (key, { target }) => {
    if (key === "enter") wall.requestSubmit();
    else if (key.startsWith("arrow")) neighbour(boxes.find((box) => box === target), key)?.focus();
    else return false;
    pointedAt = null;
    return true;
  },
  () => pointedAt ?? document.activeElement.closest("li") ?? wall.querySelector("li"),
);
count();
