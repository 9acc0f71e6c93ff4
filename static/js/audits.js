// Small helps on the audit pages, which work without them.

document.getElementById("tick-all")?.addEventListener("change", ({ target }) => {
  for (const box of document.getElementsByName("finding")) box.checked = target.checked;
});

for (const usual of document.querySelectorAll("[data-reason]")) {
  usual.addEventListener("click", ({ target: { form, textContent } }) => {
    const { reason } = form.elements;
    if (!reason.value.includes(textContent)) reason.value = `${reason.value} ${textContent}`.trim();
    reason.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

for (const input of document.querySelectorAll("[data-largest]")) {
  const status = input.form.querySelector("[data-working]");
  const button = input.form.querySelector("button");
  const show = (working) => {
    status.textContent = working ? status.dataset.working : "";
    button.disabled = working;
  };
  input.form.addEventListener("submit", () => show(true));
  input.form.addEventListener("change", () => show(false));
  addEventListener("pageshow", () => show(false));
}

function showTheRow() {
  const rows = document.querySelector(".scrolled");
  const row = rows?.querySelector("tr:has([aria-current])") ?? rows?.querySelector(".at-fault");
  if (row) rows.scrollTop = row.offsetTop - rows.clientHeight / 2;
}
showTheRow();

// Step through a round in place, so that a reason or a reply being typed is not lost.
let latest;
document.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-step]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  latest = link;
  const html = await fetch(link.href).then((reply) => reply.text(), () => "");
  if (latest !== link) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById("table")) return location.assign(link.href);
  for (const id of ["table", "rows"]) document.getElementById(id).replaceWith(page.getElementById(id));
  showTheRow();
  const focused = document.getElementById(link.id) ?? document.querySelector(".stepping a");
  focused?.setAttribute("aria-describedby", "moment");
  focused?.focus({ preventScroll: true });
  document.getElementById("table").scrollIntoView({ block: "nearest" });
});
