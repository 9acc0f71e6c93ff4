// Exam answers wait here, in the browser's storage, until the server has said that it has them.
// Every page of a signed-in person sends what is theirs.

import { KEPT, keep, stepAfter } from "./delivery.js";

const MINE = `unsent-answer:${document.body.dataset.person}:`;
const PATIENCE_MS = 8000;
const RETRY_MS = 2000;
// It announces "saved", "refused" (for good), "offline", "signed-out" and "empty".
export const outbox = new EventTarget();
let sending, retry;

const announce = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));
const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(MINE));

export const waiting = (url) => JSON.parse(localStorage.getItem(MINE + url));
export const isEmpty = () => !keys().length && !localStorage.getItem(KEPT);

export function put(url, given, stamp) {
  localStorage.setItem(MINE + url, JSON.stringify({ given, stamp }));
}

export async function ask(url, body) {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS), headers: { "X-Table": "1" } };
  if (body) Object.assign(options, { method: "POST", body });
  const response = await fetch(url, options).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (text == null || response.status >= 500 || !response.headers.has("X-Trainer")) throw new Error("offline");
  if (response.status === 400 || response.status === 401) throw new Error("signed-out");
  return { ok: response.ok, text };
}

function post(url, pairs) {
  return ask(url, new URLSearchParams([...pairs, ["csrf_token", document.body.dataset.csrf]]));
}

async function sendWritten(url) {
  const { given, stamp } = waiting(url);
  const { ok, text } = await post(url, [...given.map((value) => ["given", value]), ["stamp", stamp]]);
  if (waiting(url)?.stamp > stamp) return;
  localStorage.removeItem(MINE + url);
  announce(ok ? "saved" : "refused", { url, ...(ok ? JSON.parse(text) : { stamp, said: text }) });
}

async function sendStep() {
  const { url, responses } = JSON.parse(localStorage.getItem(KEPT));
  await post(url, Object.entries(responses[0]));
  if (responses.length > 1) keep(stepAfter(url), responses.slice(1));
  else localStorage.removeItem(KEPT);
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    while (!isEmpty()) await (keys().length ? sendWritten(keys()[0].slice(MINE.length)) : sendStep());
    announce("empty");
  } catch (error) {
    announce(error.message === "signed-out" ? "signed-out" : "offline");
    retry = setTimeout(send, RETRY_MS);
  }
  sending = false;
}

addEventListener("online", send);
setTimeout(send);
