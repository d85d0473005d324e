// Drawing boxes on a blank worksheet. Each drag draws the chosen box, and chooses the next.

const form = document.querySelector("#boxes"), stored = form.elements.boxes;
const choices = [...form.querySelectorAll("[name=chosen]")], pages = [...form.querySelectorAll(".blank")];
let boxes = JSON.parse(stored.value || "[]") ?? [];

const chosen = () => choices.find((each) => each.checked);
const keyOf = (choice) => ({ kind: choice.dataset.kind, problem: Number(choice.dataset.problem) || null });
const isOf = (box, choice) => box.kind === keyOf(choice).kind && box.problem === keyOf(choice).problem;

function render() {
  stored.value = JSON.stringify(boxes);
  for (const outline of form.querySelectorAll(".outline")) outline.remove();
  for (const box of boxes) {
    const choice = choices.find((each) => isOf(box, each)), [left, top, right, bottom] = box.sides.map((side) => side * 100);
    const outline = Object.assign(document.createElement("span"), { className: `outline ${box.kind}`, textContent: choice?.value });
    outline.classList.toggle("chosen", choice === chosen());
    Object.assign(outline.style, { left: `${left}%`, top: `${top}%`, width: `${right - left}%`, height: `${bottom - top}%` });
    pages[box.number - 1].append(outline);
  }
  for (const choice of choices) {
    choice.parentElement.querySelector(".drawn").textContent = boxes.some((box) => isOf(box, choice)) ? "✓ drawn" : "";
  }
}

/** Every page can have a name box. Any other box is drawn once. */
function put(number, sides) {
  const isName = keyOf(chosen()).kind === "name";
  boxes = boxes.filter((box) => !isOf(box, chosen()) || (isName && box.number !== number));
  boxes.push({ number, ...keyOf(chosen()), sides: sides.map((side) => Number(Math.min(Math.max(side, 0), 1).toFixed(4))) });
  render();
}

for (const [index, page] of pages.entries()) {
  let start, before;
  const at = ({ clientX, clientY }) => {
    const { left, top, width, height } = page.getBoundingClientRect();
    return [Math.min(Math.max((clientX - left) / width, 0), 1), Math.min(Math.max((clientY - top) / height, 0), 1)];
  };
  const sidesTo = ([x, y]) => [Math.min(start[0], x), Math.min(start[1], y), Math.max(start[0], x), Math.max(start[1], y)];
  page.addEventListener("pointerdown", (event) => {
    [start, before] = [at(event), boxes];
    page.setPointerCapture(event.pointerId);
  });
  page.addEventListener("pointermove", (event) => start && put(index + 1, sidesTo(at(event))));
  page.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [left, top, right, bottom] = sidesTo(at(event));
    if (Math.min(right - left, bottom - top) < 0.012) boxes = before;
    else choices[Math.min(choices.indexOf(chosen()) + 1, choices.length - 1)].checked = true;
    start = null;
    render();
  });
  page.addEventListener("keydown", (event) => {
    const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
    if (across === undefined) return;
    event.preventDefault();
    const own = boxes.find((box) => isOf(box, chosen()) && box.number === index + 1);
    const moves = [!event.shiftKey * across, !event.shiftKey * down, across, down];
    const sides = (own?.sides ?? [0.1, 0.1, 0.5, 0.2]).map((side, n) => side + moves[n] / 100);
    if (sides.every((side) => side >= 0 && side <= 1) && Math.min(sides[2] - sides[0], sides[3] - sides[1]) > 0.012) put(index + 1, sides);
  });
}
form.addEventListener("change", render);
form.querySelector("#erase").addEventListener("click", () => {
  boxes = boxes.filter((box) => !isOf(box, chosen()));
  render();
});
render();
