// Each mark goes to the outbox as it is made, and the page says how they stand.

import { outbox, send } from "./outbox.js";
import { onAnotherTabsChange, parcel, put, remove } from "./storage.js";

const TYPING_MS = 600;
const form = document.querySelector("[data-marks]");
const url = location.pathname;
const unsent = () => parcel(url)?.fields ?? {};
let typing;

function say(text) {
  const marked = form.querySelectorAll(".point :checked").length;
  form.querySelector("[data-count]").textContent = `${marked}/${form.querySelectorAll(".point").length}`;
  form.querySelector("[data-said]").textContent = text;
}

if (form) {
  for (const [name, value] of Object.entries(unsent())) form.elements[name].value = value;
  say("");
  form.addEventListener("input", ({ target }) => {
    put(url, { kind: "marks", fields: { ...unsent(), [target.name]: target.value } });
    say("");
    clearTimeout(typing);
    typing = setTimeout(send, target.type === "radio" ? 0 : TYPING_MS);
  });
  outbox.addEventListener("refused", ({ detail }) => detail.url === url && say(detail.said));
  outbox.addEventListener("trouble", ({ detail }) => parcel(url) && say(form.getAttribute(`data-${detail.kind}`)));
  outbox.addEventListener("saved", ({ detail }) => detail.url === url && say(parcel(url) ? "" : detail.said));
  onAnotherTabsChange((name) => name === url && !parcel(url) && say(form.dataset.saved));
} else {
  remove(url);
}
