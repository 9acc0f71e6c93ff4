// Turns taps on the table and the rail into a response. The server says which controls exist;
// nothing here knows what they mean.

export class Controls {
  constructor(stage, respond) {
    this.stage = stage;
    this.respond = respond;
    this.controls = JSON.parse(stage.dataset.controls).map((each) => ({ fields: [], ...each }));
    this.slider = stage.querySelector(".slider");
    this.amount = stage.querySelector("#amount");
    this.held = null;
    this.values = this.defaults();
    stage.addEventListener("click", (event) => this.tap(event.target.closest("button")));
    stage.addEventListener("submit", (event) => this.confirm(event));
    this.slider?.addEventListener("input", () => this.showPosition());
  }

  defaults() {
    const fields = this.controls.flatMap((control) => control.fields);
    return Object.fromEntries(fields.filter((f) => f.default).map((f) => [f.name, f.default]));
  }

  get wanted() {
    return this.held?.fields.filter((field) => !(field.name in this.values)) ?? [];
  }

  tap(button) {
    if (!button || button.type === "submit" || this.stage.ariaBusy === "true") return;
    const { verb, spot, field, value, cents } = button.dataset;
    if (cents) return this.addChip(Number(cents));
    if ("clear" in button.dataset) return void (this.amount.value = "");
    if ("putBack" in button.dataset) return this.putBack();
    if (verb) this.held = this.controls.find((control) => control.verb === verb);
    if (field) this.values[field] = value;
    if (spot) this.tapSpot(spot);
    if (verb || spot) button.classList.add("chosen");
    if (this.held && !this.wanted.length) return this.finish({});
    this.show();
    if (verb) this.focusTray();
  }

  tapSpot(spot) {
    const takes = (field) => field?.kind === "spot" && field.options.includes(spot);
    const firstSpot = (fields) => fields.find((field) => field.kind === "spot");
    this.held ??= this.controls.find((c) => c.spot === spot || takes(firstSpot(c.fields)));
    const field = firstSpot(this.wanted);
    if (takes(field)) this.values[field.name] = spot;
  }

  confirm(event) {
    event.preventDefault();
    if (!this.wanted.length || this.stage.ariaBusy === "true") return;
    const typed = this.wanted.map(({ name }) => [name, this.stage.elements[name]?.value]);
    if (typed.every(([, value]) => value !== undefined)) this.finish(Object.fromEntries(typed));
  }

  finish(typed) {
    this.respond({ verb: this.held.verb, ...this.values, ...typed });
  }

  putBack() {
    const verb = this.held?.verb;
    this.held = null;
    this.values = this.defaults();
    this.stage.querySelectorAll(".chosen").forEach((each) => each.classList.remove("chosen"));
    this.show();
    this.stage.querySelector(`[data-verb="${verb}"]`)?.focus();
  }

  askAgain(message) {
    this.stage.querySelector("#amount-error").textContent = message;
    this.amount.focus();
    this.amount.select();
  }

  addChip(cents) {
    const [, whole = 0, part = ""] = this.amount.value.match(/^(\d+)(?:[.,](\d\d?))?$/) ?? [];
    const sum = whole * 100 + Number(part.padEnd(2, "0")) + cents;
    const style = { useGrouping: false, minimumFractionDigits: sum % 100 ? 2 : 0 };
    this.amount.value = (sum / 100).toLocaleString(document.documentElement.lang, style);
  }

  show() {
    const all = (selector) => this.stage.querySelectorAll(selector);
    const spotField = this.wanted.find((field) => field.kind === "spot");
    all(".verbs").forEach((verbs) => (verbs.hidden = Boolean(this.held)));
    all("[data-tray]").forEach((tray) => (tray.hidden = tray.dataset.tray !== this.held?.verb));
    all("[data-asks]").forEach((f) => f.classList.toggle("current", f.dataset.asks === spotField?.name));
    all("[data-field]").forEach((b) => (b.ariaPressed = this.values[b.dataset.field] === b.dataset.value));
    all("button.spot").forEach((spot) => {
      const wanted = Boolean(spotField?.options.includes(spot.dataset.spot));
      const chosen = spot.classList.contains("chosen");
      spot.classList.toggle("wanted", wanted && !chosen);
      // A second tap on a chosen spot is a slip of the finger, not the next part of the answer.
      spot.disabled = Boolean(this.held) && (!wanted || chosen);
    });
    if (this.slider) {
      this.slider.hidden = !this.wanted.some((field) => field.kind === "position");
      this.slider.style.setProperty("--margin", `${(90 * this.slider.min) / this.slider.dataset.size}%`);
      this.showPosition();
    }
    if (this.held && !this.stage.querySelector(":focus:enabled")) this.focusTray();
  }

  showPosition() {
    const output = this.stage.querySelector("output");
    output.value = this.slider.ariaValueText = `${this.slider.value} ${output.dataset.unit}`;
  }

  focusTray() {
    const tray = this.stage.querySelector("[data-tray]:not([hidden])");
    // On a touch screen the keyboard would cover the chips that are to be counted.
    const typing = matchMedia("(hover: hover)").matches && tray.querySelector("input");
    const first = typing || tray.querySelector("[data-field], [data-cents]");
    const onTheTable = this.stage.querySelector(".slider:not([hidden]), .spot.wanted");
    (first || onTheTable)?.focus({ preventScroll: true });
  }

  // The button that a key stands for: in the first field that still wants a value, if any does.
  buttonFor(key) {
    const selector = `button:enabled[aria-keyshortcuts="${CSS.escape(key)}" i]`;
    const shown = [...this.stage.querySelectorAll(selector)].filter((button) => button.offsetParent);
    const next = this.wanted[0]?.name;
    return shown.find((button) => button.dataset.field === next) ?? shown[0];
  }
}
