// Type enough of a name to tell it from the others, and press Enter for the next script.

const boxes = [...document.querySelectorAll("[list=students]")];
const names = [...document.querySelector("#students").options].map((option) => option.value);
const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[\s,]+/).filter(Boolean);

function fitting(box) {
  const typed = wordsOf(box.value), taken = boxes.filter((each) => each !== box).map((each) => each.value);
  const found = names.filter((name) => typed.every((word) => wordsOf(name).some((part) => part.startsWith(word))));
  const free = found.filter((name) => !taken.includes(name));
  return names.includes(box.value) ? [box.value] : free.length ? free : found;
}

for (const [place, box] of boxes.entries()) {
  const offer = box.closest("li").querySelector(".offer");
  box.addEventListener("input", () => {
    const found = box.value ? fitting(box) : null;
    offer.textContent = !found ? "" : found.length ? found.slice(0, 3).join(", or ") : "Nobody has that name";
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = box.value ? fitting(box) : [""];
    if (found.length !== 1) return;
    [box.value, offer.textContent] = [found[0], ""];
    (boxes.slice(place + 1).find((each) => !each.value) ?? document.querySelector("#save")).focus();
  });
}
boxes.find((box) => !box.value || box.ariaInvalid)?.focus();
