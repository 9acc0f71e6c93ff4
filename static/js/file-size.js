// A file past its limit is refused before it is sent, so the rest of the form stays as typed.

for (const input of document.querySelectorAll("[data-largest]")) {
  input.addEventListener("change", () => {
    const over = input.files[0]?.size > Number(input.dataset.largest);
    input.setCustomValidity(over ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}
