// Taps are numbered, and wait in the browser's storage until the server has said that it has them.

import { ask } from "../outbox.js";

export const page = document.querySelector(".observer");
const { key, url, most } = page.dataset;
const [SLOW_MS, RETRY_MS] = [1500, 2000];

// `trouble` is "offline", "signed-out", or the kind of the server's `stop`.
export const state = { shown: JSON.parse(page.dataset.shown), trouble: null, stop: null };
export const waiting = () => JSON.parse(localStorage.getItem(key)) ?? [];
export const onChange = (listener) => page.addEventListener("taps", listener);
export const announce = () => page.dispatchEvent(new Event("taps"));
let sending, retry;

function keep(taps) {
  if (taps.length) localStorage.setItem(key, JSON.stringify(taps));
  else localStorage.removeItem(key);
}

export function add(tap) {
  const taps = waiting();
  const number = (taps.at(-1)?.number ?? state.shown.count) + 1;
  const token = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  keep([...taps, { ...tap, number, token, at: Date.now() }]);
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
  const batch = waiting().slice(0, most);
  const taps = JSON.stringify(batch.map(({ label, slot, ...tap }) => ({ ...tap, age_ms: Date.now() - tap.at })));
  const { ok, text } = await ask(url, new URLSearchParams({ taps, csrf_token: document.body.dataset.csrf }));
  const reply = ok ? JSON.parse(text) : { taken: 0, shown: state.shown, stop: { kind: "closed", said: text } };
  const taken = new Set(batch.slice(0, reply.taken).map(({ token }) => token));
  if (taken.size) keep(waiting().filter(({ token }) => !taken.has(token)));
  Object.assign(state, { shown: reply.shown, stop: reply.stop ?? null });
}

export async function send() {
  if (sending || state.stop) return;
  sending = true;
  clearTimeout(retry);
  do {
    const slow = setTimeout(() => report(state.trouble ?? "offline"), SLOW_MS);
    const failure = await exchange().catch((error) => error);
    clearTimeout(slow);
    if (failure) {
      retry = setTimeout(send, RETRY_MS);
      report(failure.message === "signed-out" ? "signed-out" : "offline");
      break;
    }
    report(state.stop?.kind ?? (waiting().length ? state.trouble : null));
  } while (!state.stop && waiting().length);
  sending = false;
}

export function begin() {
  announce();
  if (waiting().length) send();
  for (const type of ["online", "offline", "pageshow"]) addEventListener(type, (event) => event.persisted === false || send());
  document.addEventListener("visibilitychange", () => document.hidden || send());
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    state.stop = null;
    announce();
    send();
  });
  // With no connection the page could not be loaded again, though the taps would keep.
  addEventListener("beforeunload", (event) => state.trouble === "offline" && event.preventDefault());
}
