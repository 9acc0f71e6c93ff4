// Marks everybody who has nothing recorded yet as present, for the same hours.

const everybody = document.querySelector("[data-everybody]");
const hoursForAll = everybody.querySelector("input");

function fill() {
  for (const line of document.querySelectorAll(".class-line")) {
    const presence = line.querySelector("[name^=presence-]");
    const hours = line.querySelector("[name^=hours-]");
    presence.value ||= "present";
    if (presence.value === "present") hours.value ||= hoursForAll.value;
  }
}

everybody.hidden = false;
everybody.querySelector("button").addEventListener("click", fill);
hoursForAll.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  fill();
});
for (const presence of document.querySelectorAll("[name^=presence-]")) {
  presence.addEventListener("change", () => {
    if (presence.value !== "present") presence.closest(".class-line").querySelector("[name^=hours-]").value = "";
  });
}
