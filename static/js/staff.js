// Small helps on the staff's pages.

for (const all of document.querySelectorAll("[data-ticks]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll(`[name="${all.dataset.ticks}"]`)) box.checked = all.checked;
  });
}
for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());
if (location.hash === "#print") addEventListener("load", () => print());

// A form with one thing to choose is sent by choosing it, and is empty again on coming back.
for (const field of document.querySelectorAll("[data-sends]")) {
  field.form.addEventListener("change", ({ target }) => target === field && field.form.requestSubmit());
  addEventListener("pageshow", ({ persisted }) => persisted && field.form.reset());
}

// Lines that take the server a while are fetched one at a time, as they come into view.
let fetching = Promise.resolve();
const inView = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    inView.unobserve(target);
    fetching = fetching.then(() => fill(target)).catch(() => {});
  }
});

async function fill(line) {
  const response = await fetch(line.dataset.fill, { headers: { "X-Table": "1" } });
  if (response.ok && !response.redirected) line.innerHTML = await response.text();
}

document.querySelectorAll("[data-fill]").forEach((line) => inView.observe(line));
