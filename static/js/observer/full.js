// Records every step. Each button carries the rows that the server wrote on it, so a tap records
// what the observer saw, and nothing is worked out here.

import { fill, focusTheAmount, form } from "./entry.js";
import { all, byId, undo } from "./frame.js";
import { means } from "./steady.js";
import { add, announce, begin, onChange, page, state, waiting } from "./taps.js";

const [offers, pad] = ["offers", "pad"].map(byId);
const drawn = new Map();
const nameOf = (slot) => JSON.stringify(slot.rows);
let entering = false; // by choice, or because something is half entered
let asking = null; // a card that waits for its suit
let ownTap = false;
let correcting = null;

// The slots after the first hold as long as the waiting taps are cards for those before them.
function nextSlot() {
  const [{ cards, count }, taps] = [state.shown, waiting()];
  const inStep = taps.every((tap, n) => tap.number === count + 1 + n && cards[n] && tap.slot === nameOf(cards[n]));
  return inStep ? cards[taps.length] : undefined;
}

function drawParts() {
  for (const part of all("[data-part]")) {
    const html = state.shown.parts[part.dataset.part] ?? "";
    if (drawn.get(part) === html) continue;
    const hadFocus = part.contains(document.activeElement);
    drawn.set(part, (part.innerHTML = html));
    if (hadFocus) (part.querySelector("button") ?? pad.querySelector("button")).focus({ preventScroll: true });
  }
}

function drawPad(slot, unsure) {
  if (asking && (!slot || asking.slot !== nameOf(slot))) asking = null;
  if (slot || !unsure) pad.hidden = !slot;
  if (slot) byId("slot").textContent = asking ? `${slot.label} ${asking.text}` : slot.label;
  pad.querySelector(".ranks").hidden = Boolean(asking);
  pad.querySelector(".suits").hidden = !asking;
}

// A phone draws no scrollbar, and the list may be cut exactly between two rows of buttons.
function hintAtMore() {
  offers.classList.toggle("more", offers.scrollHeight - offers.scrollTop - offers.clientHeight > 4);
}
offers.addEventListener("scroll", hintAtMore);
new ResizeObserver(hintAtMore).observe(offers);

onChange(() => {
  const [slot, unsure, { shown, trouble, stop }] = [nextSlot(), waiting().length > 0, state];
  const plain = !shown.ended && (["offline", "not-saved", "signed-out", "unreadable"].includes(trouble) || (entering && !stop));
  const view = plain ? "entry" : "defaults";
  drawParts();
  drawPad(slot, unsure);
  if (trouble === "unreadable" && correcting !== stop) {
    const [tap] = waiting();
    fill({ ...tap?.rows?.[stop.row], note: tap?.note ?? "" });
    correcting = stop;
  }
  for (const each of all("[data-view]")) each.hidden = each.dataset.view !== view;
  byId("to-the-table").hidden ||= Boolean(trouble);
  byId("other").disabled = shown.ended || Boolean(stop);
  byId("undo").disabled &&= !asking;
  page.querySelector("[data-round]").textContent = shown.round;
  means(offers, unsure || asking ? null : `${view} ${shown.count} ${shown.parts.offers}`);
  means(pad, slot && !stop ? `${view} ${nameOf(slot)} ${asking?.rank}` : null, ownTap);
  means(form, `${view} ${trouble}`, ownTap);
  ownTap = false;
  hintAtMore();
});

function enter(cells, instead) {
  entering = ownTap = true;
  fill(cells, instead);
  announce();
  form.querySelector(instead ? "[aria-pressed=true]" : "[name=action]").focus({ preventScroll: true });
}

function dealCard(slot, card, text) {
  const rows = slot.rows.with(-1, { ...slot.rows.at(-1), card });
  asking = null;
  ownTap = true;
  add({ kind: "rows", rows, slot: nameOf(slot), label: `${slot.label} ${text}` });
}

pad.addEventListener("click", ({ target }) => {
  const [{ rank, suit }, slot, text] = [target.dataset, nextSlot(), target.textContent];
  if (suit !== undefined) dealCard(slot, asking.rank + suit, asking.text + (suit && text));
  else if (rank && !slot.suitMatters.includes(rank)) dealCard(slot, rank, text);
  else if (rank) {
    asking = { slot: nameOf(slot), rank, text };
    announce();
    pad.querySelector("[data-suit]").focus();
  }
});

offers.addEventListener("click", ({ target }) => {
  const { rows, kind, label, draft, instead } = target.closest("button")?.dataset ?? {};
  if (label) add({ kind: kind ?? "rows", rows: JSON.parse(rows ?? "[]"), label });
  if (!draft) return;
  enter(JSON.parse(draft), instead);
  focusTheAmount();
});

// The last round's bet is typed over, with nothing to delete first.
offers.addEventListener("focusin", ({ target }) => target.matches("[data-row]") && target.select());

offers.addEventListener("submit", (event) => {
  if (event.submitter.formMethod === "dialog") return;
  event.preventDefault();
  const stakes = [...event.target.querySelectorAll("[data-row]")].filter(({ value }) => value.trim());
  const sides = [...event.target.querySelectorAll("[data-rows]:checked")];
  const rows = stakes.map(({ dataset, value }) => ({ ...JSON.parse(dataset.row), amount: value }));
  const staked = (side) => rows.some(({ seat }) => seat === side.seat);
  rows.push(...sides.flatMap(({ dataset }) => JSON.parse(dataset.rows)).filter(staked));
  const label = stakes.map(({ dataset, value }) => `${dataset.label}: ${value}`).join("; ");
  byId("bets").close();
  if (rows.length) add({ kind: "opening", rows, label });
});

page.querySelector("[data-part=table]").addEventListener("click", ({ target }) => {
  const spot = target.closest("button[data-spot]")?.dataset.spot;
  if (spot) enter({ action: pad.hidden && spot !== "0" ? "pay" : "deal", seat: spot === "0" ? "bank" : spot });
});

function leaveTheForm() {
  entering = false;
  announce();
  if (form.hidden) byId("other").focus({ preventScroll: true });
}

for (const type of ["input", "pointerdown"]) form.addEventListener(type, () => (entering = true));
form.addEventListener("recorded", leaveTheForm);
byId("to-the-table").addEventListener("click", () => {
  fill({}); // the form comes up by itself when the connection drops, and must be whole then
  leaveTheForm();
});
byId("other").addEventListener("click", () => enter(nextSlot()?.rows[0] ?? {}));
byId("undo").addEventListener("click", () => {
  if (!asking) return undo();
  asking = null;
  announce();
});
begin();
