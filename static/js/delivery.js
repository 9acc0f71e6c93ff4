// Gets a request to the server for a page that waits for the reply, however long that takes.

import { ask, troubleIn } from "./connection.js";
import { claimed } from "./outbox.js";
import { parcel, put, remove } from "./storage.js";

const LONGEST_WAIT_MS = 4000;

const sittingOf = (url) => url.replace(/\d+$/, "");
export const stepOf = (url) => Number(url.match(/\d+$/));

// `responses` answer the step at `url` and those after it.
export function keep(url, responses) {
  claimed.add(sittingOf(url));
  put(sittingOf(url), { kind: "steps", url, responses });
}

// Those that the server had not got when the page was left.
export function unsent(url) {
  const kept = parcel(sittingOf(url));
  const stored = kept ? stepOf(url) - stepOf(kept.url) : -1;
  return stored >= 0 ? kept.responses.slice(stored) : [];
}

export async function deliver(url, fields, onTrouble) {
  const reply = await request(url, fields, onTrouble);
  remove(sittingOf(url));
  return reply;
}

export async function request(url, fields, onTrouble) {
  for (let wait = 250; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    try {
      return await ask(url, fields);
    } catch (error) {
      onTrouble(troubleIn(error));
    }
    await new Promise((resume) => setTimeout(resume, wait));
  }
}
