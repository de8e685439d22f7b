/** A page cannot make printing wait for it, so elements that are out of sight compute beforehand, one at a time. */

/** In milliseconds. It lets the elements in sight go first. */
const PAUSE = 150;
/** @type {Promise<unknown>} */
let turns = Promise.resolve();

/**
 * @param {HTMLElement} element
 * @param {() => Promise<void>} finish starts the element, and resolves once it is done
 * @param {AbortSignal} signal aborted when the element leaves the page
 */
export function startAheadOfPrinting(element, finish, signal) {
  // A hidden slide or a closed tab is not printed.
  const finishIfShown = () => (!signal.aborted && element.clientWidth > 0 ? finish() : undefined);
  const pause = () => new Promise((resume) => setTimeout(resume, PAUSE));
  turns = turns.then(() => (signal.aborted ? undefined : pause().then(finishIfShown)));
  addEventListener("beforeprint", finishIfShown, { signal });
  matchMedia("print").addEventListener("change", finishIfShown, { signal });
}
