// Short, calm motion for whatever is new on the table.

const EASE = { duration: 260, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "backwards" };
const LONGEST_DEAL_MS = 360;

export function pieces(stage) {
  const all = [...stage.querySelectorAll("[data-piece]")];
  return new Map(all.map((piece) => [piece.dataset.piece, piece.dataset.face]));
}

// Returns how long the cards take to land.
export function animate(stage, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const [moves, dealt] = [[], []];
  for (const piece of stage.querySelectorAll("[data-piece]")) {
    const { piece: name, face } = piece.dataset;
    if (before.has(name) && before.get(name) === face) continue;
    if (before.get(name) === "") moves.push([piece, { scale: ["0 1", "1 1"] }]);
    else if (name.startsWith("card")) dealt.push(piece);
    else if (name.startsWith("paid")) moves.push([piece, slide(piece, stage, "rack")]);
    else moves.push([piece, { opacity: [0, 1] }]);
  }
  const gap = Math.min(70, LONGEST_DEAL_MS / dealt.length);
  moves.push(...dealt.map((card, n) => [card, slide(card, stage, "shoe"), n * gap]));
  // Only once all are measured: a measurement after each start would lay the table out again.
  for (const [piece, frames, delay] of moves) piece.animate(frames, { ...EASE, delay });
  stage.querySelector(".stamp")?.animate({ scale: [1.25, 1], opacity: [0, 1] }, EASE);
  return dealt.length && (dealt.length - 1) * gap + EASE.duration;
}

function slide(piece, stage, source) {
  const from = stage.querySelector(`[data-spot="${source}"]`)?.getBoundingClientRect();
  const to = piece.getBoundingClientRect();
  if (!from || !to.width) return null;
  return { translate: [`${from.x - to.x + from.width / 3}px ${from.y - to.y}px`, "0 0"], opacity: [0, 1, 1] };
}
