// Plain entry of any row. Which fields an action has is written on its option.

import { all, byId } from "./frame.js";
import { add, revise, state } from "./taps.js";

export const form = byId("entry");
const action = form.querySelector("[name=action]");
const live = (name) => form.querySelector(`[name=${name}]:enabled:is(:not([type=radio]), :checked)`);
const listed = (what) => action.selectedOptions[0].dataset[what].split(" ");
const done = () => form.dispatchEvent(new Event("recorded"));

function showFields() {
  const [takes, needs] = [listed("takes"), listed("needs")];
  for (const field of all("#entry [data-field]")) {
    field.hidden = !takes.includes(field.dataset.field);
    for (const input of field.querySelectorAll("input, select")) {
      input.disabled = field.hidden;
      input.required = needs.includes(input.name);
    }
  }
  for (const seat of form.elements.seat) {
    seat.required = needs.includes("seat") || needs.includes("box");
    seat.disabled ||= seat.value ? seat.value === "bank" && !needs.includes("seat") : seat.required;
    seat.checked &&= !seat.disabled;
  }
  for (const button of all("[data-action]")) button.ariaPressed = button.dataset.action === action.value;
  byId("record").hidden = needs.includes("card");
}

// With `instead`, the settlement that was due, only the outcome and the amount are asked.
export function fill({ action: name = "deal", seat = "", card = "", ...cells }, instead = "") {
  form.reset();
  byId("instead").textContent = instead;
  action.value = name;
  form.elements.seat.value = seat;
  form.elements.suit.value = card.slice(1);
  showFields();
  for (const [cell, value] of Object.entries(cells)) if (live(cell)) live(cell).value = value;
}

export function focusTheAmount() {
  live("amount")?.focus();
  live("amount")?.select();
}

function labelOf({ card, amount, hand, who, wager }) {
  const chosen = (name) => live(name)?.selectedOptions?.[0].text;
  const whose = [
    live("seat")?.value && live("seat").ariaLabel,
    hand > 1 && `${live("hand").parentElement.textContent} ${hand}`,
    wager && wager !== "hand" && chosen("wager"),
    who && (chosen("who") ?? who),
  ];
  const what = [chosen("action"), card?.replace("T", "10"), amount];
  return [whose.filter(Boolean).join(", "), what.filter(Boolean).join(" ")].filter(Boolean).join(": ");
}

function record(rank) {
  if (!form.reportValidity()) return;
  const { suit, note, ...row } = Object.fromEntries(new FormData(form));
  if (rank) row.card = rank + suit;
  const label = labelOf(row);
  if (state.trouble === "unreadable") {
    const at = state.stop.row;
    revise(([first, ...rest]) => [{ ...first, rows: first.rows.with(at, row), note, label }, ...rest]);
  } else add({ kind: "rows", rows: [row], note, label });
  fill({ action: row.action, seat: row.seat });
  done();
}

action.addEventListener("change", showFields);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!byId("record").hidden) record();
});
form.addEventListener("click", ({ target }) => {
  const { rank, kind, action: name } = target.dataset;
  if (rank) record(rank);
  else if (kind) {
    add({ kind, label: target.textContent });
    done();
  } else if (name) {
    action.value = name;
    showFields();
  }
});
fill({});
