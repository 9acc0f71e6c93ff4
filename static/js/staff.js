// A box that ticks all the others of its form, and a button that prints.

for (const all of document.querySelectorAll("[data-ticks]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll(`[name="${all.dataset.ticks}"]`)) box.checked = all.checked;
  });
}
for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());
