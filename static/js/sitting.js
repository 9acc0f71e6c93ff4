// Runs a sitting: sends each response, and puts the server's reply on the table.

import { Controls } from "./controls.js";
import { deliver, request, unsent } from "./delivery.js";
import { animate, pieces } from "./motion.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const sitting = document.getElementById("sitting");
const trouble = document.getElementById("trouble");
let stage, controls, shownAt, hiddenAt, lastInput, sentBy;

function begin() {
  stage = sitting.querySelector(".stage");
  controls = stage.dataset.controls ? new Controls(stage, respond) : null;
  shownAt = performance.now();
}

async function respond(response) {
  const fields = { ms: Math.round(performance.now() - shownAt), ...response };
  const reply = await whileBusy(deliver(stage.action, fields, sitting.dataset.csrf, warn));
  if (reply.status === 422) controls.askAgain(reply.text);
  else show(reply);
}

async function whileBusy(pending) {
  sentBy = lastInput;
  stage.ariaBusy = "true";
  const reply = await pending;
  stage.ariaBusy = "false";
  trouble.hidden = true;
  return reply;
}

function warn(message) {
  trouble.firstElementChild.textContent = message ?? trouble.dataset.offline;
  trouble.hidden = false;
}

function show(reply) {
  if (reply.elsewhere) return location.assign(reply.elsewhere);
  if (reply.status !== 200) {
    stage.ariaBusy = "true";
    return warn(reply.text);
  }
  const [before, episode] = [pieces(stage), stage.dataset.episode];
  const { spot, verb } = document.activeElement.dataset;
  sitting.innerHTML = reply.text;
  begin();
  animate(stage, stage.dataset.episode === episode ? before : new Map());
  const same = `button[data-spot="${spot}"], [data-verb="${verb}"]`;
  const next = stage.querySelector(`.onward, ${same}`) ?? stage.querySelector(".prompt");
  next.focus({ preventScroll: true });
  const said = [...stage.querySelectorAll("[data-announce]")].map((part) => part.textContent);
  document.getElementById("announcer").textContent = said.join(" ");
}

// The reply comes faster than a double tap's second half, which must not answer the next question.
function isEcho(input) {
  lastInput = { ...input, at: performance.now() };
  if (!sentBy || lastInput.at - sentBy.at > DOUBLE_TAP_MS || input.key !== sentBy.key) return false;
  return Boolean(input.key) || Math.hypot(input.x - sentBy.x, input.y - sentBy.y) < DOUBLE_TAP_PX;
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

sitting.addEventListener(
  "click",
  async (event) => {
    if (event.detail && isEcho({ x: event.clientX, y: event.clientY })) return swallow(event);
    const next = event.target.closest("[data-next]");
    if (!next) return;
    swallow(event);
    if (stage.ariaBusy !== "true") show(await whileBusy(request(next.href, {}, warn)));
  },
  { capture: true },
);

// Keys work only while the focus is on the table, so they never get in another program's way.
sitting.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || key === "Tab") return;
  if (target.matches("input") && key !== "Escape" && key !== "Enter") return;
  const button = controls?.buttonFor(key);
  if (!button && key !== "Enter" && key !== " ") return;
  if (event.repeat || isEcho({ key })) return swallow(event);
  const pressed = button ?? (key === " " && target.closest(".onward"));
  if (pressed) {
    swallow(event);
    pressed.click();
  }
});

// Time with the screen locked, or in another app, is not thinking time.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = performance.now();
  else shownAt += performance.now() - Math.max(hiddenAt ?? 0, shownAt);
});

begin();
stage.querySelector(".onward, .prompt").focus({ preventScroll: true });
animate(stage, new Map());
const waiting = controls && unsent(stage.action);
if (waiting) respond(waiting);
