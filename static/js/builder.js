// Turns taps in the situation builder into changes. Whatever is typed is saved without being asked.
import { addCents } from "./amounts.js";
import { bench, isBusy, isQueued, send, showThePanel } from "./bench.js";

const PAUSE_MS = 700;
let pause;

const edited = () => [...bench.querySelectorAll('[data-unsaved="edited"]')];

function submit(form, submitter, how) {
  delete form.dataset.unsaved;
  send({ form, fields: Object.fromEntries(new FormData(form, submitter)), ...how });
}

function saveEdits(but) {
  clearTimeout(pause);
  for (const form of edited()) {
    if (form !== but && form.checkValidity()) submit(form, null, { quiet: true });
  }
}

function edit(form, wait) {
  if (form.dataset.unsaved !== "held") form.dataset.unsaved = "edited";
  clearTimeout(pause);
  if (wait !== undefined) pause = setTimeout(saveEdits, wait);
}

function go(address) {
  saveEdits();
  send({ address, leads: true });
}

const toSeat = (seat) => go(`?round=${bench.dataset.round}&seat=${seat}`);

function onTheBets(button, form) {
  const stake = form.elements.bet;
  if (button.dataset.cents) {
    addCents(stake, Number(button.dataset.cents));
    edit(form, PAUSE_MS);
  } else if (button.matches("[data-clear]")) {
    stake.value = "";
  } else if (button.matches("[data-add-backer]")) {
    const row = form.querySelector(".backer[hidden]");
    row?.removeAttribute("hidden");
    row?.querySelector("input").focus();
  } else if (button.matches("[data-remove-backer]")) {
    const row = button.closest(".backer");
    for (const input of row.querySelectorAll("input")) {
      input[input.type === "checkbox" ? "checked" : "value"] = "";
    }
    row.hidden = true;
    form.querySelector("[data-add-backer]").focus();
    edit(form, 0);
  }
}

bench.addEventListener("click", (event) => {
  const tapped = event.target.closest("a, button");
  if (tapped?.matches("[data-spot]")) toSeat(tapped.dataset.spot);
  else if (tapped?.matches("[data-go]")) {
    event.preventDefault();
    // Closing is the way out of a form that the server has refused.
    if (tapped.matches("[data-discards]") && !document.getElementById("problem").hidden) {
      delete bench.querySelector(".bets").dataset.unsaved;
    }
    go(tapped.href);
  } else if (tapped?.matches(".bets [type=button]")) onTheBets(tapped, tapped.form);
  else if (tapped?.matches("a:not([href^='#'])") && (isBusy() || edited().length)) {
    event.preventDefault();
    saveEdits();
    send({ quiet: true, then: () => location.assign(tapped.href) });
  }
});

// Each save redraws the form, and one that is no longer on the page cannot be sent.
function submitAsRedrawn(form) {
  const redrawn = [...document.forms].find((each) => each.action === form.action);
  for (const { name, value } of form.querySelectorAll("select")) redrawn.elements[name].value = value;
  redrawn?.submit();
}

bench.addEventListener("submit", (event) => {
  const form = event.target;
  const changes = form.matches("[data-change]");
  if (!changes && !isBusy() && !edited().length) return;
  event.preventDefault();
  saveEdits(form);
  if (!changes) send({ quiet: true, then: () => submitAsRedrawn(form) });
  // The second half of a double tap would answer a question that is no longer being asked.
  else if (form.matches("[data-keeps]") || !isQueued(form)) {
    submit(form, event.submitter, { address: form.action });
  }
});

bench.addEventListener("input", ({ target }) => target.form?.matches("[data-keeps]") && edit(target.form));

bench.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-keeps]")) edit(target.form, 0);
  if (!target.dataset.tick) return;
  const fields = { do: "tick", round: bench.dataset.round, step: target.dataset.tick };
  if (target.checked) fields.ticked = "on";
  send({ fields, quiet: true, undo: () => (target.checked = !fields.ticked) });
});

bench.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.dataset.enter) {
    event.preventDefault();
    document.getElementById(target.dataset.enter).click();
  }
  const taken = target.matches("input, textarea, select") || event.ctrlKey || event.altKey || event.metaKey;
  if (!taken && /^\d$/.test(key) && bench.querySelector(`button[data-spot="${key}"]`)) toSeat(key);
});

addEventListener("beforeunload", (event) => (isBusy() || edited().length) && event.preventDefault());

if (!scrollY) showThePanel();
const [steps, firstTicked] = [".steps", ".steps li:has(:checked)"].map((each) => bench.querySelector(each));
if (firstTicked) steps.scrollTop = firstTicked.offsetTop - steps.clientHeight / 3;
