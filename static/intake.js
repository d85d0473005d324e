// The import form: asks for a new preview whenever the file or a choice about it changes.

const form = document.querySelector("#import");
const preview = document.querySelector("#preview");
const { files, pasted } = form.elements;

function refuse(reason) {
  const message = Object.assign(document.createElement("p"), { className: "errorlist", role: "alert" });
  message.textContent = reason;
  preview.replaceChildren(message);
}

function readFiles() {
  // The server refuses these too, but only once they have all been sent.
  const bytes = [...files.files].reduce((sum, file) => sum + file.size, 0);
  if (bytes > files.dataset.bytes || files.files.length > files.dataset.files) {
    refuse(bytes > files.dataset.bytes ? files.dataset.tooLarge : files.dataset.tooMany);
    files.value = "";
  } else if (files.files.length) {
    preview.replaceChildren();
    htmx.trigger(form, "reread");
  }
}

files.addEventListener("change", readFiles);
window.addEventListener("load", () => preview.childElementCount || readFiles()); // One chosen before this ran.
pasted.addEventListener("input", () => (files.value = ""));
pasted.addEventListener("paste", () => setTimeout(() => htmx.trigger(form, "reread")));
form.addEventListener("change", ({ target }) => {
  // Reading sends the files again, which is too slow to do for each student.
  const outlook = preview.querySelector("#outlook");
  if (target.matches("[data-rereads]")) htmx.trigger(form, "reread");
  else if (outlook && preview.contains(target)) outlook.textContent = outlook.dataset.changed;
});

document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length) {
    event.preventDefault();
    files.files = event.dataTransfer.files;
    readFiles();
  }
});

// A first preview starts below the fold, and should be seen before it is confirmed.
form.addEventListener("htmx:beforeSwap", () => {
  if (!preview.querySelector("select, table")) {
    setTimeout(() => preview.scrollIntoView({ behavior: "smooth" }));
  }
});
form.addEventListener("htmx:sendError", () => refuse("It could not be sent. If the file has changed since you chose it, choose it again."));
form.addEventListener("htmx:responseError", ({ detail }) => {
  const cause = new DOMParser().parseFromString(detail.xhr.responseText, "text/html").querySelector("[role=alert]");
  refuse(`Stepmend could not take that, and stored nothing. ${cause?.textContent ?? "Reload the page and try again."}`);
});
