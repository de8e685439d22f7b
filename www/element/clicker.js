/** Decides whether Page Down and Page Up, which a presenter's clicker sends, are meant for an element. */

/** @import { ResampleLab } from "./resample-lab.js" */

/** @type {Record<string, number>} */
const DIRECTIONS = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number>} Some clickers send these, and on a projector nothing scrolls. */
const PRESENTING = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * Whether what has the focus needs an arrow key. A slider or a dot that was only clicked does not.
 * @type {(event: KeyboardEvent, wasClicked: boolean) => boolean}
 */
function isTaken(event, wasClicked) {
  const [focused] = event.composedPath();
  const takers = wasClicked ? "[type=text], [type=number], textarea" : "input, select, textarea, .stop, .pickable";
  return focused instanceof Element && focused.matches(takers);
}

/** @param {HTMLElement} element */
export function isOnScreen(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isInView = left < innerWidth && right > 0 && top < innerHeight && bottom > 0;
  // A deck keeps the slides on either side laid out, but transparent. Safari can tell only from 17.4.
  return isInView && element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) !== false;
}

/** @param {Element} node */
function scrolls(node) {
  if (node === document.documentElement) return node.scrollHeight > innerHeight + 1;
  return /auto|scroll/.test(getComputedStyle(node).overflowY) && node.scrollHeight > node.clientHeight + 1;
}

/** @type {(node: Element | null) => Element[]} */
const ancestorsOf = (node) => (node ? [node, ...ancestorsOf(node.parentElement)] : []);

/** @type {(element: ResampleLab, event: KeyboardEvent, isPresenting: boolean) => boolean} */
function isMeantFor(element, event, isPresenting) {
  const path = event.composedPath().filter((node) => node instanceof Element);
  const isIn = (/** @type {string} */ selector) => path.some((node) => node.matches(selector));
  // A list keeps the focus after a choice, and the clicker must still work.
  if (isPresenting) return isOnScreen(element);
  if (isIn("dialog, textarea, select, [contenteditable]") || !isOnScreen(element)) return false;
  if (path.includes(element) || element.fills) return true;
  // Where nothing can scroll, as in a deck, the keys have no other use.
  return !isIn("input, resample-lab") && ![...path, ...ancestorsOf(element)].some(scrolls);
}

/**
 * Listens ahead of a slide deck, which gets the key only if `turn` has no use for it.
 * @param {ResampleLab} element
 * @param {import("./presenter.js").Presenter} presenter
 * @param {(direction: number) => boolean} turn
 * @param {AbortSignal} signal
 */
export function listenForClicker(element, presenter, turn, signal) {
  let wasClicked = false;
  const listener = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab") wasClicked = false;
    const arrow = presenter.isPresenting && !isTaken(event, wasClicked) && PRESENTING[event.key];
    const direction = DIRECTIONS[event.key] ?? arrow;
    if (!direction || event.ctrlKey || event.altKey || event.metaKey) return;
    if (!isMeantFor(element, event, presenter.isPresenting)) return;
    if (arrow) event.preventDefault();
    if (turn(direction)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      // The key no longer scrolls, and in a short window the act would play out of sight.
      element.renderRoot.querySelector("resample-lab-stage")?.scrollIntoView({ block: "nearest" });
    } else if (element.fills === "frame" && (element.step || element.settings.figure)) {
      // Keys do not leave a frame, but reveal.js takes this message.
      parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev" }), "*");
    }
  };
  addEventListener("keydown", listener, { capture: true, signal });
  addEventListener("pointerdown", () => (wasClicked = true), { capture: true, signal });
}
