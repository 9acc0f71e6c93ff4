// The line over a table that says why it is not going on.

const line = document.getElementById("trouble");

export function warnOf({ kind, said }, answerWaits) {
  const { offline, unreachable, notSaved } = line.dataset;
  const reason = said ?? (answerWaits ? offline : unreachable);
  line.firstElementChild.textContent = answerWaits && kind !== "not-saved" ? `${notSaved} ${reason}` : reason;
  line.hidden = false;
}
