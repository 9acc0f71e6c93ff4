// The written paper: each change goes to the outbox at once, and each question says how it stands.

import { serverTime } from "./attempt.js";
import { outbox, send } from "./outbox.js";
import { parcel as waiting, put } from "./storage.js";

const TYPING_MS = 700;
const paper = document.getElementById("written");
const questions = new Map([...paper.querySelectorAll("form")].map((form) => [form.getAttribute("action"), form]));
let typing;

function say(form, state, words) {
  const status = form.querySelector(".saving");
  status.dataset.state = state;
  status.textContent = words ?? paper.dataset[state];
}

function restore(form, given) {
  form.querySelectorAll("[name=given]").forEach((control, n) => {
    if (["radio", "checkbox"].includes(control.type)) control.checked = given.includes(control.value);
    else control.value = given[n] ?? "";
  });
}

for (const [url, form] of questions) {
  const unsent = waiting(url);
  if (unsent?.stamp > form.dataset.stamp) {
    restore(form, unsent.given);
    form.dataset.stamp = unsent.stamp;
    say(form, "sending");
  }
  form.addEventListener("input", (event) => {
    form.dataset.stamp = Math.max(serverTime(), Number(form.dataset.stamp) + 1);
    put(url, { kind: "written", given: new FormData(form).getAll("given"), stamp: Number(form.dataset.stamp) });
    say(form, "sending");
    clearTimeout(typing);
    typing = setTimeout(send, event.target.type === "text" ? TYPING_MS : 0);
  });
  form.addEventListener("change", send);
  form.addEventListener("submit", (event) => event.preventDefault());
}

// The server says which version counts: it may be a later one, from another tab or device.
function settle(url, state, { stamp, given, said }) {
  const form = questions.get(url);
  if (!form || waiting(url) || stamp < form.dataset.stamp) return;
  const replaced = stamp > form.dataset.stamp;
  if (replaced) restore(form, given);
  form.dataset.stamp = stamp;
  if (replaced || ["sending", "waiting"].includes(form.querySelector(".saving").dataset.state)) say(form, state, said);
}

for (const state of ["saved", "refused"]) outbox.addEventListener(state, ({ detail }) => settle(detail.url, state, detail));
outbox.addEventListener("heard", ({ detail }) => [...questions.keys()].forEach((url, n) => detail[n + 1] && settle(url, "saved", detail[n + 1])));
outbox.addEventListener("trouble", () => questions.forEach((form, url) => waiting(url) && say(form, "waiting")));
