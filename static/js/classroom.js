// Turns the class view's pages in place, since loading a page would leave full screen.
import { animate, pieces } from "./motion.js";

const KEYS = { ArrowRight: "on", PageDown: "on", " ": "on", ArrowLeft: "back", PageUp: "back" };
let turning = Promise.resolve();

async function show(address) {
  const reply = await fetch(address).catch(() => null);
  const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page && page.querySelector(".lesson");
  if (!fresh) return location.assign(address);
  const old = document.querySelector(".lesson");
  const before = pieces(old);
  old.replaceWith(fresh);
  history.replaceState(null, "", address);
  animate(fresh, before);
  fresh.querySelector(".said")?.focus();
}

// The link is looked up when its turn comes, so that quick presses each move one step.
function turn(way) {
  turning = turning.then(() => {
    const link = document.querySelector(`[data-turn="${way}"]`);
    return link && show(link.href);
  });
}

function fillTheScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-turn]");
  if (event.target.closest("[data-full-screen]")) fillTheScreen();
  else if (link || event.target.closest(".room")) {
    event.preventDefault();
    // A double tap must not give the answer away.
    if (event.detail < 2) turn(link?.dataset.turn ?? "on");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && event.target.closest("button")) return;
  if (event.key.toLowerCase() === "f") fillTheScreen();
  if (KEYS[event.key]) {
    event.preventDefault();
    turn(KEYS[event.key]);
  }
});

document.documentElement.classList.toggle("no-full-screen", !document.fullscreenEnabled);
