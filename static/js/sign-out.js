// Signing out sends what is unsent, or asks. Nothing is discarded until the sign-in has ended.

import { ask, troubleIn } from "./connection.js";
import { described, takeReceipts } from "./forms.js";
import { sendEverything } from "./outbox.js";
import { names, parcel, remove, vacate } from "./storage.js";

const template = document.getElementById("signing-out");
let dialog;

function link(name) {
  const [item, kept] = [document.createElement("li"), parcel(name)];
  item.append(Object.assign(document.createElement("a"), { href: kept.page, textContent: described(kept) }));
  return item;
}

function show(...states) {
  dialog ??= build();
  for (const part of dialog.querySelectorAll("[data-state]")) {
    part.hidden = !part.dataset.state.split(" ").some((state) => states.includes(state));
  }
  dialog.querySelector("ul").replaceChildren(...names().map(link));
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("button:not([hidden])").focus();
}

function build() {
  const built = document.body.appendChild(template.content.firstElementChild.cloneNode(true));
  built.querySelector("[data-again]").addEventListener("click", sendAndSignOut);
  built.querySelector("[data-stay]").addEventListener("click", () => built.close());
  built.querySelector("[data-discard]").addEventListener("click", () => signOut(names()));
  return built;
}

async function signOut(discarded) {
  const { action, then } = template.dataset;
  const outcome = await ask(action, {}).catch(troubleIn);
  if (!outcome.ok && outcome.kind !== "signed-out") return show("still-in");
  discarded.forEach(remove);
  vacate();
  location.replace(then);
}

async function sendAndSignOut() {
  takeReceipts();
  if (names().length) {
    show("sending");
    const trouble = await sendEverything();
    if (!dialog.open) return;
    if (names().length) return show("unsent", trouble?.kind ?? "undecided");
  }
  await signOut([]);
}

export function lookAfterSigningOut() {
  for (const form of document.querySelectorAll(`form[action="${template?.dataset.action}"]`)) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      sendAndSignOut();
    });
  }
}
