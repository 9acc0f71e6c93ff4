// Runs a sitting: sends each response in turn, and puts the server's reply on the table.

import { startClock, thinkingMs } from "./clock.js";
import { Controls } from "./controls.js";
import { deliver, keep, request, stepOf, unsent } from "./delivery.js";
import { animate, pieces } from "./motion.js";
import { announce, clearWarning, warnOf } from "./notices.js";
import { stepAfter } from "./parcels.js";
import { patch } from "./patch.js";

const DOUBLE_TAP_MS = 400;
const DEALING_MS = 220; // two cards to one place, on purpose, come slower than this
const DOUBLE_TAP_PX = 24;
const sitting = document.getElementById("sitting");
const stage = sitting.querySelector(".stage");
let controls, lastInput, changedBy, onItsWay;
let ahead = []; // responses made at the practice table while an earlier one was on its way

const address = () => new URL(stage.action).pathname;
const takesTapsAhead = () => "queues" in stage.dataset && "controls" in stage.dataset;

function begin(before, carried) {
  controls = stage.dataset.controls ? new Controls(stage, respond, carried) : null;
  startClock(stage, animate(stage, before));
}

async function respond(response) {
  changedBy = lastInput;
  const busy = stage.ariaBusy === "true";
  if (busy) ahead.push({ ...response, queued: 1 });
  else onItsWay = { ms: thinkingMs(), ...response };
  if (onItsWay) keep(address(), [onItsWay, ...ahead]);
  if (busy) return;
  const reply = await whileBusy(deliver(address(), onItsWay, warn));
  onItsWay = null;
  if (reply.elsewhere && ahead.length) keep(stepAfter(address()), ahead);
  if (reply.status !== 422) return show(reply);
  ahead = [];
  controls.askAgain(response, reply.text);
}

async function whileBusy(pending) {
  stage.ariaBusy = "true";
  const reply = await pending;
  stage.ariaBusy = "false";
  clearWarning();
  stage.inert = false;
  return reply;
}

function warn(why) {
  warnOf(why, Boolean(onItsWay));
  stage.inert = "examined" in stage.dataset; // no dealing on blind, with marks at stake
}

function show(reply) {
  if (reply.elsewhere) return location.assign(reply.elsewhere);
  if (reply.status !== 200) {
    stage.ariaBusy = "true";
    return warn({ said: reply.text });
  }
  const [before, { episode }] = [pieces(stage), stage.dataset];
  const carried = takesTapsAhead() && controls.inHand;
  const { spot, verb } = document.activeElement.dataset;
  const answered = stepOf(address());
  redraw(reply.text);
  if (!(carried && takesTapsAhead())) disregardRepeats({ anywhere: Boolean(carried) });
  announce(stage.querySelectorAll("[data-announce]"));
  begin(stage.dataset.episode === episode ? before : new Map(), carried);
  stage.querySelector(".panel").scrollTop = 0;
  focus(`button:enabled[data-spot="${spot}"], [data-verb="${verb}"]`);
  if (!controls || "interrupted" in stage.dataset) ahead = [];
  else ahead.splice(0, stepOf(address()) - answered - 1); // those that another tab has sent
  if (ahead.length) respond(ahead.shift());
}

// Whoever presses again for want of a reply does not mean the question that comes with it.
// Whoever is dealing ahead of the table may be pressing anywhere as a verdict takes the rail's place.
function disregardRepeats({ anywhere }) {
  if (changedBy) changedBy = { ...changedBy, anywhere, at: performance.now() };
  document.activeElement.blur(); // or a space bar that is down would click as it comes up
}

function redraw(html) {
  const drawing = Object.assign(document.createElement("template"), { innerHTML: html });
  // What is said at a turn is new even in the same words: it takes the focus, or fades, afresh.
  for (const said of stage.querySelectorAll("[data-announce], .calls")) said.remove();
  patch(stage, drawing.content.firstElementChild);
  stage.reset();
}

function focus(sameAsBefore) {
  const next = stage.querySelector(".onward") ?? stage.querySelector(sameAsBefore);
  (next?.offsetParent ? next : stage.querySelector(".prompt")).focus({ preventScroll: true });
  if (controls?.held && matchMedia("(hover: hover)").matches) controls.focusTray();
}

// The table changes faster than a double tap's second half, which must not land on what is new.
function isEcho(input, within = DOUBLE_TAP_MS) {
  lastInput = { ...input, at: performance.now() };
  if (!changedBy || lastInput.at - changedBy.at > within) return false;
  if (changedBy.anywhere) return true;
  if (input.key || changedBy.key) return input.key === changedBy.key;
  return Math.hypot(input.x - changedBy.x, input.y - changedBy.y) < DOUBLE_TAP_PX;
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

stage.addEventListener("click", (event) => controls?.tap(event.target));
stage.addEventListener("submit", (event) => controls?.confirm(event));
stage.addEventListener("input", (event) => controls?.entered(event.target));

let layoutBefore;
sitting.addEventListener(
  "click",
  async (event) => {
    const dealing = "queues" in stage.dataset && !controls?.held && event.target.closest(".spot");
    const tap = { x: event.clientX, y: event.clientY, dealing: Boolean(dealing) };
    const within = dealing && changedBy?.dealing ? DEALING_MS : DOUBLE_TAP_MS;
    if (event.detail && isEcho(tap, within)) return swallow(event);
    layoutBefore = controls?.layout;
    const link = event.target.closest("[data-next], [data-post]");
    if (!link) return;
    swallow(event);
    if (stage.ariaBusy === "true") return;
    changedBy = lastInput;
    const [url, fields] = link.href ? [link.href] : [link.dataset.post, {}];
    show(await whileBusy(request(url, fields, warn)));
  },
  { capture: true },
);
sitting.addEventListener("click", (event) => {
  if (event.detail && controls?.layout !== layoutBefore) changedBy = lastInput;
});

// Keys work only while the focus is on the table, so they never get in another program's way.
sitting.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") changedBy = null; // what is pressed after moving on is meant
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input") && !["Escape", "Enter", "m", "M"].includes(key)) return;
  const button = controls?.buttonFor(key);
  if (!button && key !== "Enter" && key !== " ") return;
  if (event.repeat || isEcho({ key })) return swallow(event);
  const pressed = button ?? (key === " " && target.closest(".onward"));
  if (pressed) {
    swallow(event);
    pressed.click();
    if (!stage.contains(document.activeElement) || !document.activeElement.offsetParent) focus(".prompt");
  }
});

begin(new Map());
focus(".prompt");
ahead = controls ? unsent(address()) : [];
if (ahead.length) respond(ahead.shift());
