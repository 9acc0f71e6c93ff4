// At a guided table the server gives the step that is due, and this finds the next tap toward it.

import { centsIn } from "./amounts.js";

export function nextTap(controls, { verb, values = [] }) {
  const shown = (selector) => controls.all(selector).find((each) => each.offsetParent);
  const due = Object.fromEntries(values);
  const { held } = controls;
  const verbButton = shown(`[data-verb="${verb}"]`);
  if (verbButton) return verbButton;
  if (held && held.verb !== verb) return shown("[data-put-back]");
  const { fields } = controls.controls.find((control) => control.verb === verb);
  // Where the step leaves a field open, any value is right.
  const dueFor = ({ name, options }) => due[name] ?? controls.values[name] ?? options[0];
  const field = fields.find((each) => controls.values[each.name] !== dueFor(each));
  if (!field) return null;
  const value = dueFor(field);
  switch (field.kind) {
    case "choice":
      return shown(`[data-field="${field.name}"][data-value="${value}"]`) ?? shown("[data-put-back]");
    case "spot":
      return (
        shown(`[data-pick="${CSS.escape(value)}"]`) ??
        shown(`button:enabled[data-spot="${value.split("/")[0]}"]`) ??
        shown("[data-put-back]")
      );
    case "amount":
      return towardTheAmount(controls, Math.round(value * 100), shown);
    case "position":
      return shown("[data-place]");
  }
}

function towardTheAmount({ amount, picked }, cents, shown) {
  const short = cents - centsIn(amount);
  if (short === 0) return shown("[type=submit]");
  if (Number(picked?.dataset.stake) === cents && shown("[data-match]")) return shown("[data-match]");
  if (!(short > 0)) return shown("[data-clear]");
  const chips = [...amount.closest(".amount").querySelectorAll("[data-cents]")];
  return chips.findLast((chip) => chip.dataset.cents <= short) ?? amount;
}
