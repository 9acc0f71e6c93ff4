// All that the app keeps in a browser: parcels that the server has not acknowledged, each under its
// owner's name, and who was signed in last.

const PARCELS = "unsent:";
const HOLDER = "holder";
const KEPT_MS = 14 * 24 * 3600 * 1000;
const { owner } = document.body.dataset;
const MINE = `${PARCELS}${owner}:`;

const keysFrom = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
const read = (key) => JSON.parse(localStorage.getItem(key));

// A parcel has a `kind`, which says how it is sent, and the `page` and `title` where it was made.
export const parcel = (name) => read(MINE + name);
export const names = () => keysFrom(MINE).map((key) => key.slice(MINE.length));
export const remove = (name) => localStorage.removeItem(MINE + name);

export function removeWhoeverOwns(name) {
  for (const key of keysFrom(PARCELS)) if (key.endsWith(`:${name}`)) localStorage.removeItem(key);
}

export function put(name, content) {
  const title = document.title.replace(/ · [^·]*$/, "");
  const origin = { page: location.pathname + location.search, title, at: Date.now() };
  localStorage.setItem(MINE + name, JSON.stringify({ ...origin, ...content }));
}

export function onAnotherTabsChange(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(MINE) && listener(key.slice(MINE.length)));
}

export const isStillMine = () => localStorage.getItem(HOLDER) === owner;

// Parcels stay: they may be all that there is of somebody's answers.
export function vacate() {
  for (const key of Object.keys(localStorage)) if (!key.startsWith(PARCELS)) localStorage.removeItem(key);
  sessionStorage.clear();
}

export function occupy() {
  if (!isStillMine()) vacate();
  localStorage.setItem(HOLDER, owner);
  for (const key of keysFrom(PARCELS)) {
    if (!key.startsWith(MINE) && Date.now() - read(key).at > KEPT_MS) localStorage.removeItem(key);
  }
}
