// An attempt's clock and connection. The server owns the deadline; this only shows it.

import { asClock } from "./clock.js";
import { Trouble, ask, troubleIn, useToken } from "./connection.js";
import { outbox, send } from "./outbox.js";
import { names } from "./storage.js";

const POLL_MS = 10_000;
const EAGER_POLL_MS = 2000;
const bar = document.getElementById("attempt");
const timer = bar.querySelector("[role=timer]");
let known, heardAt, polling, trouble;

const isThisAttempts = (name) => name.startsWith(bar.dataset.poll.replace(/clock$/, ""));
const isEmpty = () => !names().some(isThisAttempts);
const sinceHeard = () => performance.now() - heardAt;

// The device's own clock may say anything.
export const serverTime = () => Math.round(known.now + sinceHeard());

function secondsLeft() {
  const passed = known.state === "paused" ? 0 : sinceHeard() / 1000;
  return known.seconds === null ? Infinity : Math.max(0, Math.ceil(known.seconds - passed));
}

function state() {
  return known.state === "over" || (known.state === "running" && !secondsLeft()) ? "collecting" : known.state;
}

function show() {
  if (timer && known.seconds !== null) timer.textContent = asClock(secondsLeft());
  for (const part of document.querySelectorAll("[data-when]")) {
    part.hidden = ![state(), trouble].includes(part.dataset.when);
  }
}

function hear(clock) {
  [known, heardAt] = [clock, performance.now()];
  show();
}

function setTrouble(kind) {
  trouble = kind;
  show();
}

async function poll() {
  clearTimeout(polling);
  try {
    const { ok, text } = await ask(bar.dataset.poll);
    if (!ok) throw new Trouble("signed-out");
    const clock = JSON.parse(text);
    useToken(clock.csrf);
    hear(clock);
    outbox.dispatchEvent(new CustomEvent("heard", { detail: clock.written }));
    await send();
    if (known.state === "over" && isEmpty()) return location.reload();
  } catch (error) {
    setTrouble(troubleIn(error).kind);
  }
  const calm = state() === "running" && !trouble;
  clearTimeout(polling);
  polling = setTimeout(poll, calm ? POLL_MS : EAGER_POLL_MS);
}

outbox.addEventListener("trouble", ({ detail }) => setTrouble(isEmpty() && detail.kind === "not-saved" ? null : detail.kind));
outbox.addEventListener("sent", () => setTrouble(null));
// A sleeping phone's timers stand still.
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("online", poll);

// Going on with an answer still unsent would hand in without it, or load a page that is not there.
for (const way of document.querySelectorAll("[data-once-sent]")) {
  way.addEventListener("click", (event) => {
    if (isEmpty() && trouble !== "offline") return;
    event.preventDefault();
    if (!trouble) outbox.addEventListener("sent", () => way.click(), { once: true });
    send();
  });
}
// The review lists what the server had when it was drawn.
const review = document.getElementById("hand-in");
if (review) {
  outbox.addEventListener("saved", () => isEmpty() && location.reload());
  outbox.addEventListener("heard", ({ detail }) => {
    const drawn = JSON.parse(review.dataset.stamps);
    if (Object.entries(detail).some(([n, { stamp }]) => stamp !== drawn[n])) location.reload();
  });
}

hear(JSON.parse(bar.dataset.clock));
setInterval(show, 250);
polling = setTimeout(poll, state() === "running" ? POLL_MS : EAGER_POLL_MS);
