// Each mark goes to the server as it is made, and waits in the browser's storage until it is there.

import { ask } from "./outbox.js";

const RETRY_MS = 2000;
const TYPING_MS = 600;
const form = document.querySelector("[data-marks]");
const keyOf = (test) => `unsent-marks:${document.body.dataset.person}:${test}`;
const unsent = () => JSON.parse(localStorage.getItem(keyOf(form.dataset.marks))) ?? {};
let sending, timer;

function keep(fields) {
  const key = keyOf(form.dataset.marks);
  if (Object.keys(fields).length) localStorage.setItem(key, JSON.stringify(fields));
  else localStorage.removeItem(key);
}

function say(text) {
  const marked = form.querySelectorAll(".point :checked").length;
  form.querySelector("[data-count]").textContent = `${marked}/${form.querySelectorAll(".point").length}`;
  form.querySelector("[data-said]").textContent = text;
}

function sendIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(send, wait);
}

async function send() {
  const fields = unsent();
  if (sending || !Object.keys(fields).length) return;
  sending = true;
  try {
    const body = new URLSearchParams({ ...fields, csrf_token: document.body.dataset.csrf });
    const { ok, text } = await ask(form.action, body);
    // A Wi-Fi login page answers too, and must not be taken for the server.
    const said = ok ? JSON.parse(text).said : text;
    if (!ok) return say(said);
    keep(Object.fromEntries(Object.entries(unsent()).filter(([name, value]) => fields[name] !== value)));
    say(Object.keys(unsent()).length ? "" : said);
    sendIn(0);
  } catch (error) {
    say(error.message === "signed-out" ? form.dataset.signedOut : form.dataset.offline);
    sendIn(RETRY_MS);
  } finally {
    sending = false;
  }
}

if (form) {
  for (const [name, value] of Object.entries(unsent())) form.elements[name].value = value;
  say("");
  send();
  form.addEventListener("input", ({ target }) => {
    keep({ ...unsent(), [target.name]: target.value });
    say("");
    sendIn(target.type === "radio" ? 0 : TYPING_MS);
  });
} else {
  localStorage.removeItem(keyOf(document.querySelector("[data-marks-over]").dataset.marksOver));
}
