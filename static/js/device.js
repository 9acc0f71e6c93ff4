// On every page of a signed-in person: sends what is theirs, and leaves none of it to the next.

import { lookAfterForms } from "./forms.js";
import { send } from "./outbox.js";
import { lookAfterSigningOut } from "./sign-out.js";
import { isStillMine, occupy } from "./storage.js";

let leaving = false;

// In another tab they have signed out, or somebody else has signed in.
function leaveUnlessMine() {
  if (leaving || isStillMine()) return;
  leaving = true;
  document.title = "";
  document.body.replaceChildren();
  location.replace("/");
}

occupy();
for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, leaveUnlessMine, true);
addEventListener("beforeunload", (event) => leaving && event.stopImmediatePropagation(), true);
// Or the browser would suggest what was typed, and put it back for whoever goes Back.
addEventListener("focusin", ({ target }) => target.form?.setAttribute("autocomplete", "off"));
addEventListener("input", ({ target }) => target.form?.setAttribute("autocomplete", "off"), true);

lookAfterForms();
lookAfterSigningOut();
addEventListener("online", send);
// By then the page's own script has claimed what it sends itself.
addEventListener("DOMContentLoaded", send);
