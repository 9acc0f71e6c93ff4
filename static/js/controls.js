// Turns taps on the table and the rail into a response. The server says which controls exist;
// nothing here knows what they mean.

import { addCents, typed } from "./amounts.js";
import { nextTap } from "./guide.js";

// "3" is the first hand at seat 3, "3/2" the second, and "3/2/hand/" a wager on it.
function handOf(option) {
  const [seat, hand = 1] = option.split("/");
  return `${seat}/${hand}/`;
}

export class Controls {
  // `carried` is a half-made response from the turn before, by a trainee who is ahead of the table.
  constructor(stage, respond, carried) {
    this.stage = stage;
    this.respond = respond;
    this.controls = JSON.parse(stage.dataset.controls).map((each) => ({ fields: [], ...each }));
    this.slider = stage.querySelector(".slider");
    this.guide = JSON.parse(stage.dataset.guide ?? null);
    this.putDown();
    if (carried) this.takeUp(carried);
    this.show();
  }

  all(selector) {
    return [...this.stage.querySelectorAll(selector)];
  }

  // A box that is brought forward takes taps for its seat, or for the picks that are on offer.
  buttonAt(target) {
    const seat = target.closest("[data-same-as]")?.dataset.sameAs;
    if (!seat) return target.closest("button");
    return seat === this.picking ? this.onlyPickAt(target) : this.all(`button:enabled[data-spot="${seat}"]`)[0];
  }

  onlyPickAt(target) {
    const hand = target.closest("[data-same-as].split [data-hand]")?.dataset.hand;
    const onIt = this.targetsAt(this.wantedSpot, this.picking).filter((option) => handOf(option) === hand);
    return onIt.length === 1 ? this.all("[data-pick]").find((button) => button.dataset.pick === onIt[0]) : null;
  }

  // The box for typing an amount that belongs to the control in hand, if it has one.
  get amount() {
    return this.stage.querySelector(`[data-tray="${this.held?.verb}"] .amount input`);
  }

  get wanted() {
    return this.held?.fields.filter((field) => !(field.name in this.values)) ?? [];
  }

  get wantedSpot() {
    return this.wanted.find((field) => field.kind === "spot");
  }

  // What the rail is showing. A tap that changes it puts another button under the finger.
  get layout() {
    return [this.held?.verb, this.wantedSpot?.name, this.picking].join();
  }

  get locked() {
    return this.stage.ariaBusy === "true" && !("queues" in this.stage.dataset);
  }

  get inHand() {
    const typedIn = this.amount ? { [this.amount.name]: this.amount.value } : {};
    return { verb: this.held?.verb, ...this.values, ...typedIn };
  }

  putDown() {
    const fields = this.controls.flatMap((control) => control.fields).filter((f) => f.default);
    this.values = Object.fromEntries(fields.map((field) => [field.name, field.default]));
    this.held = this.controls.length === 1 ? this.controls[0] : null;
    this.picking = null;
    const guidedTo = this.guide?.values?.find(([name]) => name === this.slider?.name);
    if (guidedTo) this.slider.value = guidedTo[1];
    this.slid = Boolean(guidedTo);
    this.all(".amount input").forEach((input) => (input.value = ""));
    this.all(".chosen").forEach((each) => each.classList.remove("chosen"));
  }

  // As much of a response as is still on offer.
  takeUp({ verb, ...given }) {
    this.held = this.controls.find((control) => control.verb === verb) ?? this.held;
    if (verb && !this.held) return;
    const fields = (this.held ? [this.held] : this.controls).flatMap((control) => control.fields);
    for (const { name, options } of fields) if (options?.includes(given[name])) this.values[name] = given[name];
    if (this.amount) this.amount.value = given[this.amount.name] ?? "";
  }

  entered(input) {
    this.slid ||= input === this.slider;
    this.show();
  }

  tap(target) {
    const button = this.buttonAt(target);
    if (!button || button.type === "submit" || this.locked) return;
    const { verb, spot, pick, field, value, cents } = button.dataset;
    if (cents) addCents(this.amount, Number(cents));
    if ("clear" in button.dataset) this.amount.value = "";
    if ("match" in button.dataset) return this.matchTheStake();
    if ("putBack" in button.dataset) return this.putBack();
    if (!(verb || spot || pick || field)) return this.show();
    if (verb) this.held = this.controls.find((control) => control.verb === verb);
    if (field) this.values[field] = value;
    if (spot && !this.tapSpot(spot)) return;
    const meant = pick ?? (spot && this.picking && this.onlyPickAt(target)?.dataset.pick);
    if (meant) this.choose(meant);
    if (verb || spot) button.classList.add("chosen");
    if (this.held && !this.wanted.length) return this.finish({});
    this.show();
    if (this.held && (verb || !this.stage.querySelector(":focus:enabled"))) this.focusTray();
  }

  // A hand or a wager is tapped by way of its seat: "3/2" lies at spot "3".
  targetsAt(field, spot) {
    return (field?.options ?? []).filter((option) => option.split("/")[0] === spot);
  }

  tapSpot(spot) {
    const firstSpot = (control) => control.fields.find((field) => field.kind === "spot");
    const takes = (control) => control.spot === spot || this.targetsAt(firstSpot(control), spot).length;
    this.held ??= this.controls.find(takes);
    const targets = this.targetsAt(this.wantedSpot, spot);
    if (targets.length === 1) this.choose(targets[0]);
    else if (targets.length) this.picking = spot;
    return Boolean(this.held);
  }

  choose(target) {
    this.values[this.wantedSpot.name] = target;
    this.picking = null;
  }

  get picked() {
    const chosen = Object.values(this.values);
    return this.all("[data-stake]").find((button) => chosen.includes(button.dataset.pick));
  }

  matchTheStake() {
    if (this.picked) this.finish({ [this.amount.name]: typed(Number(this.picked.dataset.stake)) });
  }

  confirm(event) {
    event.preventDefault();
    if (!this.wanted.length || this.locked) return;
    const entries = this.wanted.map(({ name }) => [name, this.stage.elements[name]?.value]);
    if (entries.every(([, value]) => value !== undefined)) this.finish(Object.fromEntries(entries));
  }

  finish(entries) {
    this.respond({ verb: this.held.verb, ...this.values, ...entries });
    if ("queues" in this.stage.dataset) {
      this.all(".chosen").forEach((each) => each.animate({ filter: ["brightness(1.8)", "none"] }, 300));
      this.guide = null; // until the next step is known
      this.pointAt(null);
      this.putDown();
      this.show();
    }
  }

  putBack() {
    const verb = this.held?.verb;
    this.putDown();
    this.show();
    this.stage.querySelector(`[data-verb="${verb}"]`)?.focus();
  }

  askAgain(response, message) {
    this.putDown();
    this.takeUp(response);
    this.show();
    this.amount.closest(".amount").querySelector(".error").textContent = message;
    this.amount.focus();
    this.amount.select();
  }

  show() {
    const [spotField, verb] = [this.wantedSpot, this.held?.verb];
    const picks = this.targetsAt(spotField, this.picking);
    this.all(".verbs").forEach((verbs) => (verbs.hidden = Boolean(this.held)));
    this.all("[data-tray]").forEach((tray) => (tray.hidden = tray.dataset.tray !== verb));
    this.all("[data-asks]").forEach((field) => {
      const isSpot = field.classList.contains("spot");
      const waits = field.classList.contains("amount") && spotField;
      field.hidden = Boolean(isSpot ? field.dataset.asks !== spotField?.name || this.picking : waits);
    });
    this.all("[data-field]").forEach((b) => (b.ariaPressed = this.values[b.dataset.field] === b.dataset.value));
    this.all(".picks").forEach((group) => (group.hidden = !picks.length));
    this.all("[data-pick]").forEach((button) => (button.hidden = !picks.includes(button.dataset.pick)));
    this.all(".target").forEach((label) => (label.textContent = this.picked?.textContent ?? ""));
    const picked = this.picked?.dataset.pick ?? "";
    this.all("[data-hand]").forEach((hand) => hand.classList.toggle("picked", picked.startsWith(hand.dataset.hand)));
    this.all("button.spot").forEach((spot) => {
      // A second tap on a chosen spot is a slip of the finger, not the next part of the answer.
      const open = !this.picking && !spot.classList.contains("chosen");
      const wanted = open && this.targetsAt(spotField, spot.dataset.spot).length > 0;
      spot.classList.toggle("wanted", wanted);
      spot.disabled = Boolean(this.held) && !wanted;
    });
    if (this.slider) this.showSlider();
    if (this.guide) this.pointAt(nextTap(this, this.guide));
  }

  pointAt(next) {
    this.all(".cue").forEach((each) => each.classList.remove("cue"));
    next?.classList.add("cue");
  }

  showSlider() {
    const { slider } = this;
    const output = this.stage.querySelector("output");
    slider.hidden = !this.wanted.some((field) => field.kind === "position");
    slider.style.setProperty("--margin", `${(90 * slider.min) / slider.dataset.size}%`);
    output.value = slider.ariaValueText = `${slider.value} ${output.dataset.unit}`;
    this.stage.querySelector("[data-place]").disabled = !this.slid;
  }

  focusTray() {
    const shown = (selector) => this.all(selector).find((each) => each.checkVisibility?.() ?? each.offsetParent);
    // On a touch screen the keyboard would cover the chips that are to be counted.
    const typing = matchMedia("(hover: hover)").matches && shown(".amount input");
    const first = typing || shown("[data-pick], .tray [data-field], [data-cents], .slider");
    (first ?? shown(".spot.wanted") ?? shown("[data-put-back]"))?.focus({ preventScroll: true });
  }

  // The button that a key stands for: in the first field that still wants a value, if any does.
  buttonFor(key) {
    if (this.picking && key !== "Escape") return this.all("[data-pick]:not([hidden])")[key - 1];
    const selector = `button:enabled[aria-keyshortcuts="${CSS.escape(key)}" i]`;
    const shown = this.all(selector).filter((button) => button.offsetParent);
    const next = this.wanted[0]?.name;
    return shown.find((button) => button.dataset.field === next) ?? shown[0];
  }
}
