// Sends the signed-in person's parcels from whichever page is open, until the server has them all.

import { ask, troubleIn } from "./connection.js";
import { SENDERS } from "./parcels.js";
import { names, parcel } from "./storage.js";

const RETRY_MS = 2000;
const LOCKED = 423; // during a closed-book exam, for anything but its answers
// It announces "saved" and "refused" for a parcel, and "trouble" or "sent" at the end of each run.
export const outbox = new EventTarget();
// Parcels that this page sends by itself, because it shows the replies.
export const claimed = new Set();
const stuck = new Map();
let running, retry;

const announce = (type, detail) => outbox.dispatchEvent(new CustomEvent(type, { detail }));
const content = (name) => JSON.stringify(parcel(name));
const isDue = (name) => parcel(name)?.kind in SENDERS && !claimed.has(name) && stuck.get(name) !== content(name);

async function post(url, fields) {
  const reply = await ask(url, fields, { "X-Outbox": "1" });
  if (reply.status === LOCKED) throw LOCKED;
  return reply;
}

async function sendOne(name) {
  const [sent, before] = [parcel(name), content(name)];
  const outcome = await SENDERS[sent.kind](name, sent, post).catch((error) => {
    if (error !== LOCKED) throw error;
    return { stuck: true };
  });
  if (outcome.stuck) stuck.set(name, before);
  for (const type of ["saved", "refused"]) if (outcome[type]) announce(type, { url: name, ...outcome[type] });
}

async function run() {
  clearTimeout(retry);
  const failed = new Set();
  let trouble;
  // One parcel that the server fails on must not hold up the others.
  for (let name; (name = names().find((each) => !failed.has(each) && isDue(each))); ) {
    try {
      await sendOne(name);
    } catch (error) {
      trouble = troubleIn(error);
      if (trouble.kind !== "not-saved") break;
      failed.add(name);
      announce("trouble", trouble);
    }
  }
  if (trouble) retry = setTimeout(send, RETRY_MS);
  announce(trouble ? "trouble" : "sent", trouble);
  return trouble;
}

// Gives the trouble that it met, if any.
export const send = () => (running ??= run().finally(() => (running = null)));

export async function sendEverything() {
  await running;
  stuck.clear();
  return send();
}
