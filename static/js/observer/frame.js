// What the two modes share: the last tap and its undo, what is waiting, and the dialogs.

import { means } from "./steady.js";
import { add, onChange, page, revise, standing, state, waiting } from "./taps.js";

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...page.querySelectorAll(selector)];

function write(element, text) {
  if (element.textContent !== text) element.textContent = text; // or it would be read out again
}

function showTrouble(taps) {
  byId("trouble").hidden = !state.trouble;
  page.dataset.trouble = state.trouble ?? "";
  for (const each of all("[data-when]")) each.hidden = !each.dataset.when.split(" ").includes(state.trouble);
  write(byId("stop"), state.stop?.said ?? "");
  const items = taps.map(({ label }) => Object.assign(document.createElement("li"), { textContent: label }));
  byId("waiting").replaceChildren(...items.reverse());
  means(byId("trouble"), state.trouble ?? "");
}

onChange(() => {
  const [taps, last] = [waiting(), standing().at(-1)];
  showTrouble(taps);
  write(byId("latest"), last?.label ?? "");
  byId("undo").disabled = !last || state.shown.ended;
  byId("unsent").hidden = !taps.length;
  for (const button of all("[data-once-sent]")) button.disabled = taps.length > 0;
  page.querySelector("[name=seen]").value = state.shown.count;
  if (taps.length) byId("flashed")?.remove();
  page.dataset.waiting = taps.length;
});

export function undo() {
  const { token, kind, label } = standing().at(-1);
  add({ kind: "undo", undoes: token, undone: kind, label: `${byId("undo").dataset.label}: ${label}` });
}

function withoutTheRow([first, ...rest]) {
  const rows = first.rows?.toSpliced(state.stop.row, 1) ?? [];
  return rows.length ? [{ ...first, rows }, ...rest] : rest;
}

byId("add-mine").addEventListener("click", () => revise((taps) => taps));
byId("drop-one").addEventListener("click", () => revise(withoutTheRow));
byId("drop-all").addEventListener("click", () => revise(() => []));
page.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) byId(opener.dataset.opens).showModal();
});
