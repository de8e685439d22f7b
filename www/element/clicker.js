/** Page Down and Page Up, which are the keys that a presenter's clicker sends. */
import { prefersStillness } from "../stage/stage.js";

/** @type {Record<string, number>} */
const DIRECTIONS = { PageDown: 1, PageUp: -1 };

/**
 * Acts out the step, or else moves to the next. Returns false if there is nowhere to go.
 * @param {import("./run.js").LessonRun} run
 * @param {number} direction
 * @param {{ isFixed: boolean, reachesExplore: boolean }} limits
 */
export function turnPage(run, direction, { isFixed, reachesExplore }) {
  const { walk, settings } = run;
  if (!walk) return false;
  if (direction > 0 && settings.step && walk.nextAct && !run.view?.step?.isAwkward) {
    walk.act({ isInstant: prefersStillness() });
    return true;
  }
  const last = walk.steps.length + (reachesExplore ? 1 : 0);
  // In Explore the keys scroll, until Page Up has reached the top.
  const here = settings.step ?? (reachesExplore && run.hasWalked && scrollY === 0 ? last : NaN);
  const canTurn = !isFixed && here + direction >= 1 && here + direction <= last;
  if (canTurn) run.goTo(here + direction);
  return canTurn;
}

/** @param {HTMLElement} element */
function isOnScreen(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const isInView = left < innerWidth && right > 0 && top < innerHeight && bottom > 0;
  // A deck keeps the slides on either side laid out, but transparent.
  return isInView && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** @type {(element: import("./resample-lab.js").ResampleLab, event: KeyboardEvent) => boolean} */
function isMeantFor(element, event) {
  const path = event.composedPath();
  const isTyping = path.some(
    (node) => node instanceof Element && node.matches("dialog, textarea, select, [contenteditable]"),
  );
  // A page that cannot scroll, such as a deck, has no other use for the keys. One that can, keeps them.
  const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
  return !isTyping && isOnScreen(element) && (path.includes(element) || !!element.fills || !pageScrolls);
}

/**
 * Listens ahead of a slide deck, which gets the key only if `turn` has no use for it.
 * @param {import("./resample-lab.js").ResampleLab} element
 * @param {(direction: number) => boolean} turn
 * @returns {() => void} stops listening
 */
export function listenForClicker(element, turn) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.ctrlKey || event.altKey || event.metaKey || !isMeantFor(element, event)) return;
    if (turn(direction)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (element.fills === "frame" && element.step) {
      // Keys do not leave a frame, but reveal.js takes this message.
      parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev" }), "*");
    }
  };
  addEventListener("keydown", listener, true);
  return () => removeEventListener("keydown", listener, true);
}
