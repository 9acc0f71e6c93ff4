// Plays a round frame by frame, and sends where the viewer stopped it and what they named.

import { deliver, keep, unsent } from "./delivery.js";
import { animate, pieces } from "./motion.js";
import { announce, clearWarning, warnOf } from "./notices.js";

const SUMS_TAKE = 1.7; // times as long as another step
const DOUBLE_TAP_MS = 400;
const PACE = "spot-pace";
const one = (selector) => document.querySelector(selector);
const [stage, pace] = [".stage", "#pace"].map(one);
const button = (name) => one(`[data-do="${name}"]`);
const frames = [...stage.querySelectorAll("template")];
const began = performance.now();
let step = 0;
let timer = null;
let changedAt = -Infinity; // when other buttons last came under the finger

function advance() {
  const [room, told] = frames[step++].content.children;
  const before = pieces(stage);
  one(".room").replaceWith(room);
  one(".transcript ol").prepend(told);
  one(".transcript").scrollTop = 0;
  announce([told]);
  animate(stage, before);
  button("stop").disabled = false;
  button("stop").classList.add("primary");
  button("play").classList.remove("primary");
  if (step === frames.length) end();
}

function end() {
  const focused = [button("play"), button("step")].includes(document.activeElement);
  pause();
  button("play").hidden = button("step").hidden = true;
  button("pass").hidden = false;
  changedAt = performance.now();
  if (focused) one(".transcript").focus({ preventScroll: true });
}

function play() {
  button("play").textContent = button("play").dataset.pause;
  const slow = "slow" in frames[step].dataset;
  timer = setTimeout(play, pace.value * (slow ? SUMS_TAKE : 1));
  advance();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  button("play").textContent = button("play").dataset.play;
}

function showNames(shown) {
  pause();
  one(".watching").hidden = shown;
  one(".naming").hidden = !shown;
  changedAt = performance.now();
  (shown ? one("#which") : button("stop")).focus({ preventScroll: true });
}

async function send(response) {
  const url = stage.dataset.action;
  stage.ariaBusy = "true";
  keep(url, [response]);
  const reply = await deliver(url, response, (why) => warnOf(why, true));
  if (reply.elsewhere) return location.assign(reply.elsewhere);
  if (reply.status !== 200) return warnOf({ said: reply.text });
  clearWarning();
  changedAt = performance.now();
  one("#sitting").innerHTML = reply.text;
  announce(document.querySelectorAll("[data-announce]"));
  one(".onward").focus({ preventScroll: true });
}

const answer = (fields) => send({ ms: Math.round(performance.now() - began), ...fields });
const ACTIONS = {
  play: () => (timer ? pause() : play()),
  step: () => (pause(), advance()),
  stop: () => showNames(true),
  back: () => showNames(false),
  pass: () => answer({ verb: "no-mistake" }),
};

one("#sitting").addEventListener("click", (event) => {
  const { do: action, mistake } = event.target.closest("button")?.dataset ?? {};
  const echo = event.detail && performance.now() - changedAt < DOUBLE_TAP_MS;
  if (echo && action !== "stop") return event.preventDefault();
  if (stage.ariaBusy === "true") return;
  if (mistake) answer({ verb: "stop-the-round", mistake, step });
  else ACTIONS[action]?.();
});
document.addEventListener("visibilitychange", () => timer && pause());
pace.addEventListener("change", () => localStorage.setItem(PACE, pace.selectedIndex));
pace.selectedIndex = localStorage.getItem(PACE) ?? pace.selectedIndex;

const [kept] = unsent(stage.dataset.action);
if (kept) send(kept);
else button("play").focus({ preventScroll: true });
