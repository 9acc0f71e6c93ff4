// How long a question has been in view, and the sprint's countdown.

let shownAt, hiddenAt, ticking;

export function startClock(stage, animationMs) {
  shownAt = performance.now() + animationMs;
  clearInterval(ticking);
  const timer = stage.querySelector("[data-seconds]");
  if (!timer) return;
  const endsAt = Date.now() + timer.dataset.seconds * 1000;
  const tick = () => {
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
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
