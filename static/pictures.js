// A problem's new pictures: pasted, dropped or chosen, and shown before they are saved.

const input = document.querySelector("#id_new_pictures");
const chosen = document.querySelector("#chosen");

async function thumbnail(file) {
  try {
    const bitmap = await createImageBitmap(file, { resizeWidth: 480, resizeQuality: "high" });
    const { width, height } = bitmap;
    const canvas = Object.assign(document.createElement("canvas"), { className: "diagram", role: "img", ariaLabel: file.name, width, height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    return canvas;
  } catch {
    return Object.assign(document.createElement("p"), { textContent: file.name }); // Such as HEIC.
  }
}

async function show() {
  const files = [...input.files];
  // The server refuses these too, but only once they have been sent.
  const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > input.dataset.bytes;
  input.setCustomValidity(isTooLarge ? `The pictures are larger than the limit of ${input.dataset.bytes / 2 ** 20} MB.` : "");
  document.querySelector("#new-alt").hidden = !files.length;
  chosen.replaceChildren(...(await Promise.all(files.map(thumbnail))));
  if (files.length) {
    const clear = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Take it out again" });
    clear.addEventListener("click", () => ((input.value = ""), show()));
    chosen.append(clear);
  }
}

function add(event, { files }) {
  if (!files.length) return;
  event.preventDefault();
  const all = new DataTransfer();
  for (const file of [...input.files, ...files]) all.items.add(file);
  input.files = all.files;
  show();
}

input.addEventListener("change", show);
// Word puts a picture of copied text on the clipboard, beside the text itself.
document.addEventListener("paste", (event) => event.clipboardData.getData("text/plain").trim() || add(event, event.clipboardData));
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => add(event, event.dataTransfer));
