// Makes what is on the page equal to a new drawing of it, touching only what differs. Most of a table
// stays from one step to the next, and a slow phone takes far longer to lay it out than to compare it.

const identity = (element) => [element.tagName, element.classList[0], element.dataset.spot, element.dataset.piece].join();

export function patch(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.data = wanted.data);
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  let next = shown.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = next.nextSibling;
      gone.remove();
    }
  };
  for (const child of [...wanted.childNodes]) {
    const kept = counterpart(child, next);
    if (kept) {
      removeUpTo(kept);
      patch(kept, child);
      next = kept.nextSibling;
    } else shown.insertBefore(child, next);
  }
  removeUpTo(null);
}

// Text is matched only where it stands: one blank is like any other, and the elements between would go.
function counterpart(child, from) {
  if (child.nodeType !== Node.ELEMENT_NODE) return from?.nodeType === child.nodeType ? from : null;
  const wanted = identity(child);
  let node = from;
  while (node && !(node.nodeType === Node.ELEMENT_NODE && identity(node) === wanted)) node = node.nextSibling;
  return node;
}
