// Taps are numbered, and wait in the browser's storage until the server has said that it has them.

import { ask, troubleIn } from "../connection.js";
import { newToken } from "../forms.js";
import { claimed } from "../outbox.js";
import { SENDERS } from "../parcels.js";
import { onAnotherTabsChange, parcel, put, remove } from "../storage.js";

export const page = document.querySelector(".observer");
const { url, most } = page.dataset;
const [SLOW_MS, RETRY_MS] = [1500, 2000];

// `trouble` is "offline", "not-saved", "signed-out", or the kind of the server's `stop`.
export const state = { shown: JSON.parse(page.dataset.shown), trouble: null, stop: null };
export const waiting = () => parcel(url)?.taps ?? [];
export const onChange = (listener) => page.addEventListener("taps", listener);
export const announce = () => page.dispatchEvent(new Event("taps"));
let sending, retry;

function keep(taps) {
  if (taps.length) put(url, { kind: "taps", taps, most });
  else remove(url);
}

export function add(tap) {
  const taps = waiting();
  const number = (taps.at(-1)?.number ?? state.shown.count) + 1;
  keep([...taps, { ...tap, number, token: newToken(), at: Date.now() }]);
  announce();
  send();
}

// After a stop, when the observer has said what is to become of the waiting taps.
export function revise(change) {
  keep(change(waiting()).map((tap, n) => ({ ...tap, number: state.shown.count + 1 + n })));
  state.trouble = state.stop = null;
  announce();
  send();
}

// The latest taps that have not been undone, sent or not.
export function standing() {
  const taps = [...state.shown.latest];
  for (const tap of waiting()) {
    if (tap.kind !== "undo" && !taps.some(({ token }) => token === tap.token)) taps.push(tap);
    else if (tap.undoes && tap.undoes === taps.at(-1)?.token) taps.pop();
  }
  return taps;
}

function report(trouble) {
  state.trouble = trouble;
  announce();
}

async function exchange() {
  const { shown = state.shown, stop = null } = await SENDERS.taps(url, { taps: waiting(), most }, ask);
  Object.assign(state, { shown, stop });
}

export async function send() {
  if (sending || state.stop) return;
  sending = true;
  clearTimeout(retry);
  do {
    const slow = setTimeout(() => report(state.trouble ?? "offline"), SLOW_MS);
    const failure = await exchange().catch(troubleIn);
    clearTimeout(slow);
    if (failure) {
      retry = setTimeout(send, RETRY_MS);
      report(failure.kind);
      break;
    }
    report(state.stop?.kind ?? (waiting().length ? state.trouble : null));
  } while (!state.stop && waiting().length);
  sending = false;
}

export function begin() {
  claimed.add(url);
  announce();
  if (waiting().length) send();
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, (event) => event.persisted === false || send());
  document.addEventListener("visibilitychange", () => document.hidden || send());
  onAnotherTabsChange((name) => {
    if (name !== url) return;
    state.stop = null;
    announce();
    send();
  });
  // With no connection the page could not be loaded again, though the taps would keep.
  addEventListener("beforeunload", (event) => state.trouble === "offline" && event.preventDefault());
}
