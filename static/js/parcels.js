// How each kind of parcel is sent. A sender takes out what the server has acknowledged, and gives
// `stuck` if the rest needs a person to decide. The server counts a resend once.

import { parcel, put, remove } from "./storage.js";

export const stepAfter = (url) => url.replace(/\d+$/, (step) => Number(step) + 1);

// An exam's written answer. A refusal is for good.
async function written(url, { given, stamp }, post) {
  const { ok, text } = await post(url, [...given.map((value) => ["given", value]), ["stamp", stamp]]);
  if (parcel(url)?.stamp > stamp) return {};
  remove(url);
  return ok ? { saved: JSON.parse(text) } : { refused: { stamp, said: text } };
}

// Answers at a table: the first is for the step at `url`, and the others were tapped ahead of it.
async function steps(name, sent, post) {
  const { url, responses } = sent;
  const { ok, text } = await post(url, responses[0]);
  if (JSON.stringify(parcel(name)) !== JSON.stringify(sent)) return {}; // its table has gone on
  const stage = new DOMParser().parseFromString(text, "text/html").querySelector(".stage");
  // A word that changes nothing takes up no step.
  const next = stage?.getAttribute("action") === url ? url : stepAfter(url);
  const goesOn = ok && responses.length > 1 && !stage?.matches("[data-interrupted]");
  if (goesOn) put(name, { ...sent, url: next, responses: responses.slice(1) });
  else remove(name);
  return {};
}

// A table test's marks.
async function marks(url, { fields }, post) {
  const { ok, text } = await post(url, fields);
  if (!ok) return { stuck: true, refused: { said: text } };
  const now = parcel(url);
  const rest = Object.entries(now?.fields ?? {}).filter(([name, value]) => fields[name] !== value);
  if (rest.length) put(url, { ...now, fields: Object.fromEntries(rest) });
  else remove(url);
  return { saved: JSON.parse(text) };
}

// An observer's taps. With none, it only asks how the recording stands.
async function taps(url, { taps: waiting, most }, post) {
  const batch = waiting.slice(0, most);
  const aged = batch.map(({ label, slot, ...tap }) => ({ ...tap, age_ms: Date.now() - tap.at }));
  const { ok, text } = await post(url, { taps: JSON.stringify(aged) });
  const reply = ok ? JSON.parse(text) : { taken: 0, stop: { kind: "closed", said: text } };
  const [now, taken] = [parcel(url), new Set(batch.slice(0, reply.taken).map(({ token }) => token))];
  const rest = now?.taps.filter(({ token }) => !taken.has(token)) ?? [];
  if (!rest.length) remove(url);
  else if (taken.size) put(url, { ...now, taps: rest });
  return { ...reply, stuck: Boolean(reply.stop) };
}

// A "form" has no sender: it goes again only when its owner says so.
export const SENDERS = { written, steps, marks, taps };
