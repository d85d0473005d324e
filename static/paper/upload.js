// Files go as soon as they are chosen or dropped, unless they are plainly too large.

for (const input of document.querySelectorAll(".drop input")) {
  const zone = input.closest(".drop");
  const send = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > input.dataset.most ? input.dataset.tooLarge : "");
    if (!input.files.length || !input.form.reportValidity()) return;
    zone.querySelector("[role=status]").textContent = "Sending…";
    input.form.submit();
  };
  input.addEventListener("change", send);
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    send();
  });
}
