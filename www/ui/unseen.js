/**
 * Runs a trial in a corner of the page that nobody sees or reaches. It has to be on screen, or it would never start.
 * @template T
 * @param {Element} parent
 * @param {(offstage: ParentNode) => Promise<T>} trial
 */
export async function unseen(parent, trial) {
  const corner = parent.appendChild(Object.assign(document.createElement("div"), { inert: true }));
  corner.style.cssText = "position: fixed; top: 0; left: 0; width: 9px; height: 9px; overflow: hidden; opacity: 0";
  try {
    return await trial(corner.attachShadow({ mode: "closed" }));
  } finally {
    corner.remove();
  }
}
