// Type enough of a name to tell it from the others, and press Enter for the next script.

const boxes = [...document.querySelectorAll("[list=students]")];
const names = [...document.querySelector("#students").options].map((option) => option.value);
const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[\s,]+/).filter(Boolean);

const pagesOf = (box) => box.closest("li").dataset.pages.split(" ").filter(Boolean);

/** A student who has another page can have this one too. */
function fitting(box) {
  const rivals = boxes.filter((each) => each !== box && pagesOf(each).some((page) => pagesOf(box).includes(page)));
  const typed = wordsOf(box.value), taken = rivals.map((each) => each.value);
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

// Deleting a script leaves this page and comes back, and what was typed must still be here.
const typedBefore = JSON.parse(sessionStorage.getItem(location.pathname) ?? "{}");
sessionStorage.removeItem(location.pathname);
for (const box of boxes) box.value = typedBefore[box.name] ?? box.value;
document.querySelector(".names").addEventListener("click", ({ target }) => {
  if (!target.closest("a.delete")) return;
  const changed = boxes.filter((box) => box.value !== box.closest("li").querySelector("[name^=was-]").value);
  sessionStorage.setItem(location.pathname, JSON.stringify(Object.fromEntries(changed.map((box) => [box.name, box.value]))));
});
boxes.find((box) => !box.value || box.ariaInvalid)?.focus();
