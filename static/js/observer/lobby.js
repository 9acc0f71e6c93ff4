// Shows the chosen house's limits, and which recordings have taps waiting on this device.

import { outbox } from "../outbox.js";
import { parcel } from "../storage.js";

const form = document.querySelector("form.sheet");

function follow() {
  const usual = form.elements.house.selectedOptions[0].dataset;
  for (const input of form.querySelectorAll("[data-limit]")) input.placeholder = usual[input.name] ?? "";
  document.getElementById("for-every-step").hidden = form.elements.mode.value === "quick";
}

form.addEventListener("change", follow);
follow();

function showWaiting() {
  for (const row of document.querySelectorAll("[data-recording]")) {
    row.querySelector("[data-waiting]").hidden = !parcel(row.dataset.recording);
  }
}

for (const type of ["sent", "trouble"]) outbox.addEventListener(type, showWaiting);
showWaiting();
