// Small helps on the staff's pages.

for (const all of document.querySelectorAll("[data-ticks]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll(`[name="${all.dataset.ticks}"]`)) box.checked = all.checked;
  });
}
for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print());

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
