// How long a question has been in view, and the sprint's countdown.

let shownAt, hiddenAt, ticking;

export function asClock(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const shown = parts[0] ? parts : parts.slice(1);
  return shown.map((part, n) => String(part).padStart(n ? 2 : 1, "0")).join(":");
}

export function startClock(stage, animationMs) {
  shownAt = performance.now() + animationMs;
  clearInterval(ticking);
  const timer = stage.querySelector("[data-seconds]");
  if (!timer) return;
  const endsAt = Date.now() + timer.dataset.seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    timer.textContent = asClock(left);
    if (left || stage.ariaBusy === "true") return;
    clearInterval(ticking);
    location.reload();
  };
  ticking = setInterval(tick, 250);
  tick();
}

export function thinkingMs() {
  return Math.max(0, Math.round(performance.now() - shownAt));
}

// Time with the screen locked, or in another app, is not thinking time.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = performance.now();
  else shownAt += Math.max(0, performance.now() - Math.max(hiddenAt ?? 0, shownAt));
});
