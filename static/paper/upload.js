// Files go as soon as they are chosen or dropped, unless they are plainly too large.

for (const input of document.querySelectorAll(".drop input")) {
  const zone = input.closest(".drop");
  const send = () => {
    const sizes = [...input.files].map((file) => file.size), { most, largest, tooLarge } = input.dataset;
    const isTooLarge = sizes.reduce((sum, size) => sum + size, 0) > most || Math.max(...sizes) > largest;
    input.setCustomValidity(isTooLarge ? tooLarge : "");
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
