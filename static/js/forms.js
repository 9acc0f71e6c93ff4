// A plain form is kept from when it is sent until the server's receipt, a cookie, shows that it
// arrived. One that met a full disk, a stopped server or an ended sign-in is offered again. Of one that
// can never be saved, as when a colleague has deleted its subject, what was typed is shown.

import { names, onAnotherTabsChange, parcel, put, remove, removeWhoeverOwns } from "./storage.js";

const RECEIPT = "receipt-";
const NEVER_KEPT = "[type=password], [autocomplete=one-time-code], [name=code]";
const receipts = new WeakMap();

const hidden = (name, value) => Object.assign(document.createElement("input"), { type: "hidden", name, value });
const worded = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
export const newToken = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

// `fields` are pairs of text.
export function keepForm(receipt, url, fields, more) {
  put(RECEIPT + receipt, { kind: "form", url, fields: fields.filter(([name]) => name !== "csrf_token"), ...more });
}

export const forgetForm = (receipt) => remove(RECEIPT + receipt);

export function takeReceipts() {
  for (const [name, outcome] of document.cookie.split("; ").map((cookie) => cookie.split("="))) {
    if (!name.startsWith(RECEIPT)) continue;
    if (outcome === "refused" && parcel(name)?.typed?.length) put(name, { ...parcel(name), refused: true });
    else removeWhoeverOwns(name); // the form may have changed who is signed in
    document.cookie = `${name}=; path=/; max-age=0`;
  }
}

// All of its text, and a choice only if it was changed.
function entered(control) {
  if (control.matches("select")) return [...control.selectedOptions].find((each) => !each.defaultSelected && each.index)?.text;
  if (control.matches("[type=checkbox], [type=radio]")) return control.checked !== control.defaultChecked && (control.checked ? "✓" : "✗");
  return control.matches("textarea, input:not([type=hidden])") && control.value;
}

const labelOf = (control) => (control.ariaLabel ?? control.labels[0]?.innerText ?? control.name).trim().split("\n")[0];
const typedIn = (form) => [...form.elements].filter(entered).map((control) => [labelOf(control), entered(control)]);

function keepWhatIsSent({ target: form, submitter, defaultPrevented }) {
  const chosen = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (defaultPrevented || chosen("method") !== "post" || form.closest(".language, .nothing-to-keep") || form.querySelector(NEVER_KEPT)) return;
  if ([...form.querySelectorAll("[type=file]")].some(({ files }) => files.length)) return;
  if (!receipts.has(form)) receipts.set(form, form.appendChild(hidden("receipt", newToken())).value);
  const fields = [...new FormData(form, submitter)].filter(([, value]) => typeof value === "string");
  const url = new URL(chosen("action") ?? "", location.href).href;
  keepForm(receipts.get(form), url, fields, { enctype: form.enctype, button: submitter?.textContent.trim(), typed: typedIn(form) });
}

function sendAgain(name) {
  const { url, fields, enctype } = parcel(name);
  const form = Object.assign(document.createElement("form"), { method: "post", action: url, enctype, hidden: true });
  const more = { csrf_token: document.body.dataset.csrf, receipt: name.slice(RECEIPT.length) };
  form.append(...[...fields, ...Object.entries(more)].map((pair) => hidden(...pair)));
  document.body.appendChild(form).submit();
}

export const described = ({ title, button }) => (button ? `${title} (${button})` : title);

function offer(name, template) {
  const notice = template.content.firstElementChild.cloneNode(true);
  const { refused, typed } = parcel(name);
  notice.querySelector("b").textContent = described(parcel(name));
  notice.querySelector("[data-again]").addEventListener("click", () => sendAgain(name));
  notice.querySelector(refused ? "[data-again]" : "details").remove();
  notice.querySelector("dl")?.append(...typed.flatMap(([label, text]) => [worded("dt", label), worded("dd", text)]));
  notice.querySelector("[data-discard]").addEventListener("click", () => (remove(name), notice.remove()));
  onAnotherTabsChange(() => parcel(name) || notice.remove());
  document.getElementById("content").prepend(notice);
}

export function lookAfterForms() {
  takeReceipts();
  addEventListener("submit", keepWhatIsSent);
  const template = document.getElementById("unsent-form");
  if (template) for (const name of names()) if (parcel(name).kind === "form") offer(name, template);
}
