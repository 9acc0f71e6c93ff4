// A finger that is on its way when a button changes was aimed at the old one. Such a tap is not
// recorded, and the page says so.

const [REACTION_MS, NOTICE_MS] = [250, 2500];
const zones = new Map();
const notice = document.getElementById("missed");
let pressedAt, fading;

// `meaning` is anything that differs when a tap in the zone would record something else, or null
// while that is not known. A change that the observer has just made themselves is `expected`.
export function means(zone, meaning, expected = false) {
  const known = zones.get(zone) ?? { meaning, since: -Infinity };
  if (meaning !== known.meaning && !expected) known.since = performance.now();
  zones.set(zone, { ...known, meaning });
  zone.classList.toggle("unsure", meaning === null);
}

function miss(event, known) {
  event.preventDefault();
  event.stopImmediatePropagation();
  known.since = performance.now(); // the rest of a flurry was aimed no better
  notice.hidden = false;
  navigator.vibrate?.(80);
  clearTimeout(fading);
  fading = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
addEventListener("click", (event) => {
  if (!event.target.closest("button") || event.target.closest("dialog")) return;
  const aimedAt = (event.detail && pressedAt) || performance.now();
  for (const [zone, known] of zones) {
    if (!zone.contains(event.target)) continue;
    if (known.meaning === null || aimedAt - known.since < REACTION_MS) return miss(event, known);
    notice.hidden = true;
  }
}, true);
