// Counts rounds, and notes faults by clause.

import { all, byId, undo } from "./frame.js";
import { means } from "./steady.js";
import { add, begin, onChange, page, state, waiting } from "./taps.js";

const DOUBLE_TAP_MS = 700;
const [list, search, note] = ["clauses", "search", "note"].map(byId);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let countedAt = -Infinity;

// A warning pushes the list down, and a clause that is noted moves to its top.
const steadyTheList = () => means(list, `${state.trouble} ${list.querySelector("button").value}`);

onChange(() => {
  const unseen = waiting().filter(({ number }) => number > state.shown.count);
  const count = (field) => unseen.filter((tap) => tap[field] === "round").length;
  page.querySelector("[data-round]").textContent = state.shown.round + count("kind") - count("undone");
  byId("count").disabled = list.inert = state.shown.ended;
  steadyTheList();
});

byId("count").addEventListener("click", ({ currentTarget }) => {
  if (performance.now() - countedAt < DOUBLE_TAP_MS) return;
  countedAt = performance.now();
  add({ kind: "round", label: currentTarget.dataset.label });
});

function filter() {
  const words = folded(search.value).split(/\s+/);
  const has = (text) => words.every((word) => folded(text).includes(word));
  for (const item of list.children) {
    item.hidden = !has(`${item.textContent} ${item.dataset.words}`);
    item.classList.toggle("by-its-text", !has(item.textContent));
  }
  byId("no-clause").hidden = all("#clauses li:not([hidden])").length > 0;
}

list.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const label = note.value ? `${target.textContent} (${note.value})` : target.textContent;
  add({ kind: "fault", clause: target.value, note: note.value, label });
  note.value = search.value = "";
  filter();
  list.prepend(target.parentElement);
  target.focus();
  steadyTheList();
});

search.addEventListener("input", filter);
byId("undo").addEventListener("click", undo);
begin();
