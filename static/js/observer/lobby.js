// Shows the chosen house's limits, and which recordings have taps waiting on this device.

const form = document.querySelector("form.sheet");

function follow() {
  const usual = form.elements.house.selectedOptions[0].dataset;
  for (const input of form.querySelectorAll("[data-limit]")) input.placeholder = usual[input.name];
  document.getElementById("for-every-step").hidden = form.elements.mode.value === "quick";
}

form.addEventListener("change", follow);
follow();
for (const row of document.querySelectorAll("[data-recording]")) {
  row.querySelector("[data-waiting]").hidden = !localStorage.getItem(row.dataset.recording);
}
