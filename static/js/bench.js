// Sends the builder's changes one at a time, and draws each reply. It knows no rule.
import { request } from "./delivery.js";
import { forgetForm, keepForm, newToken } from "./forms.js";
import { animate, pieces } from "./motion.js";

export const bench = document.getElementById("bench");
const problem = document.getElementById("problem");
const part = (name, root = bench) => root.querySelector(`[data-part="${name}"]`);
const queue = [];

export const isBusy = () => queue.length > 0;
export const isQueued = (form) => queue.some((job) => job.form === form);

// A job has an `address` (or none, to stay put), and `fields` if it changes something.
// A `quiet` one saves a form that is still being filled in, and leaves it as it is.
export async function send(job) {
  if (queue.push(job) > 1) return;
  bench.ariaBusy = "true";
  while (queue.length) {
    if (await run(queue[0])) queue.shift().then?.();
    else for (const given of queue.splice(0)) takeBack(given);
  }
  bench.ariaBusy = "false";
}

// What was typed stays in its form, and a tick goes back to what the server has.
function takeBack({ form, undo }) {
  if (form?.matches("[data-keeps]")) form.dataset.unsaved ??= "edited";
  undo?.();
}

function tell(text, kind) {
  problem.firstElementChild.textContent = text ?? "";
  problem.querySelector("a").hidden = kind !== "signed-out";
  problem.hidden = !text;
}

async function run(job) {
  const address = job.address ?? location.href;
  const receipt = newToken();
  const fields = job.fields && { ...job.fields, revision: bench.dataset.revision, once: receipt };
  const { status, text } = await request(address, fields, ({ kind, said }) => {
    // So that it outlives the tab, and signing out in another asks about it.
    if (fields) keepForm(receipt, address, Object.entries(fields));
    tell(said ?? problem.dataset.offline, kind);
  });
  forgetForm(receipt);
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("bench");
  if (status === 409) {
    // After somebody else's change, a form waits to be saved on purpose.
    const typed = [...queue.map((each) => each.form), ...bench.querySelectorAll("[data-unsaved]")];
    for (const form of typed) if (form?.matches("[data-keeps]")) form.dataset.unsaved = "held";
  }
  if (status === 200 || (status === 409 && fresh)) {
    tell(null);
    history.replaceState(null, "", status === 200 ? address : location.href);
    draw(fresh, status === 200 ? job : { quiet: true, overtaken: true });
  } else tell(text);
  return status === 200;
}

function stays(old, job) {
  const form = old.querySelector("[data-keeps]");
  const isThePanel = old.dataset.part === "panel";
  if (isThePanel && !job.quiet) return false;
  // A tick or a title changes nothing in a picker, which may have a suit chosen.
  if (!form) return isThePanel && ["tick", "caption"].includes(job.fields?.do);
  const inUse = form === job.form || form.contains(document.activeElement);
  const waiting = form.dataset.unsaved || queue.slice(1).some((each) => each.form === form);
  return waiting || (job.quiet && !job.overtaken && inUse);
}

function draw(fresh, job) {
  const [before, focused] = [pieces(part("felt")), document.activeElement];
  const list = bench.querySelector(".steps");
  const [scrolled, length] = [list?.scrollTop, list?.children.length];
  const sameRound = bench.dataset.round === fresh.dataset.round;
  Object.assign(bench.dataset, fresh.dataset);
  for (const old of bench.querySelectorAll("[data-part]")) {
    const next = part(old.dataset.part, fresh);
    if (next && !stays(old, job)) old.replaceWith(next);
  }
  // Ticks that are still on their way are shown as they were tapped.
  const ticks = job.overtaken ? [] : queue.slice(1).filter((each) => each.fields?.do === "tick");
  for (const { fields } of ticks) {
    const box = bench.querySelector(`[data-tick="${CSS.escape(fields.step)}"]`);
    if (box) box.checked = "ticked" in fields;
  }
  const steps = bench.querySelector(".steps");
  const grew = steps?.children.length > length;
  if (steps && sameRound) steps.scrollTop = grew ? steps.scrollHeight : scrolled;
  animate(part("felt"), before);
  bench.querySelector(".news [role=alert]")?.scrollIntoView({ block: "nearest" });
  if (!focused.isConnected || job.leads) refocus(focused.id, job);
  if (job.leads || (!job.quiet && !job.form?.closest(".particulars, .step-sheet"))) showThePanel();
}

function refocus(id, job) {
  const heading = document.getElementById("next");
  const same = !job.leads && id && document.getElementById(id);
  const target = same && !same.disabled ? same : !job.quiet && heading;
  if (target) target.focus({ preventScroll: true });
  if (!job.quiet && target !== heading) {
    document.getElementById("announcer").textContent = heading.textContent;
  }
}

// With as much of the table above it as the screen holds.
export function showThePanel() {
  const panel = part("panel");
  const controls = panel.querySelector(".bets > .ticks, .picker") ?? panel;
  for (const each of [part("rounds"), controls, panel.querySelector("h2")]) {
    each.scrollIntoView({ block: "nearest" });
  }
}
