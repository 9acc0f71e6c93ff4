// What is said around a table: why it is not going on, and the verdict for a screen reader.

const line = document.getElementById("trouble");
const announcer = document.getElementById("announcer");

export function announce(parts) {
  announcer.textContent = [...parts].map((part) => part.textContent).join(" ");
}

export function clearWarning() {
  line.hidden = true;
}

export function warnOf({ kind, said }, answerWaits) {
  const { offline, unreachable, notSaved } = line.dataset;
  const reason = said ?? (answerWaits ? offline : unreachable);
  line.firstElementChild.textContent = answerWaits && kind !== "not-saved" ? `${notSaved} ${reason}` : reason;
  line.hidden = false;
}
