// The forms for house rules. The server says which details apply and what contradicts what.

function followChoices(form) {
  let edits = 0;
  let asked = 0;

  async function refresh() {
    const [mine, before] = [++asked, edits];
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "1");
    // With no answer the form stays as it is, and saving still checks it.
    const html = await fetch(form.action, { method: "POST", body }).then((reply) => reply.text(), () => "");
    if (mine !== asked) return;
    if (before !== edits) return refresh();
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const part of fresh.querySelectorAll("[data-follows-choices]")) show(document.getElementById(part.id), [...part.children]);
  }

  form.addEventListener("input", () => (edits += 1));
  form.addEventListener("change", ({ target }) => {
    const isAChoice = target.closest("[data-follows-choices]") && target.name !== "confirm" && target.type !== "text";
    if (isAChoice || target.name === "chips") refresh();
  });
}

// Rows that read the same are left alone, with their focus and any tap under way.
function show(rows, wanted) {
  const focused = document.activeElement.id;
  for (const row of [...rows.children]) {
    if (!wanted.some((each) => each.id === row.id)) row.remove();
  }
  wanted.forEach((row, place) => {
    const shown = document.getElementById(row.id);
    if (shown?.textContent === row.textContent) return;
    shown?.remove();
    row.querySelector(".error")?.setAttribute("role", "alert");
    rows.insertBefore(row, rows.children[place] ?? null);
  });
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function warnOfUnsavedChanges(form) {
  const marks = form.classList;
  marks.toggle("unsaved", Boolean(form.querySelector(".notice.error")));
  form.addEventListener("input", () => marks.add("unsaved"));
  form.addEventListener("submit", () => marks.remove("unsaved"));
  addEventListener("beforeunload", (event) => marks.contains("unsaved") && event.preventDefault());
}

function guessZone(select) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!select.value && [...select.options].some((option) => option.value === here)) select.value = here;
}

document.querySelectorAll("form:has([data-follows-choices])").forEach(followChoices);
document.querySelectorAll("[data-guarded]").forEach(warnOfUnsavedChanges);
document.querySelectorAll("[data-guess]").forEach(guessZone);
document.querySelector(".error[id]")?.scrollIntoView({ block: "center" });

const parts = document.querySelector(".house-parts");
const current = parts?.querySelector("[aria-current]");
if (current) parts.scrollLeft = current.offsetLeft - (parts.clientWidth - current.clientWidth) / 2;
