import { prefersStillness } from "../ui/stillness.js";

/** @import { LessonRun } from "./run.js" */

/** @type {(run: LessonRun, choice?: number) => void} */
export function actOut(run, choice) {
  run.walk?.act({ isInstant: prefersStillness(), choice });
}

/**
 * Acts out the step, or else moves to the next. Returns false if there is nowhere to go.
 * @param {LessonRun} run
 * @param {number} direction
 * @param {{ isFixed: boolean, reachesExplore: boolean }} limits
 */
export function turnPage(run, direction, { isFixed, reachesExplore }) {
  const { walk, settings } = run;
  if (!walk) return false;
  if (direction > 0 && settings.step && walk.nextAct && !run.view?.step?.isAwkward) {
    actOut(run);
    return true;
  }
  // In Explore the keys scroll, until Page Up has reached the top.
  if (!settings.step && !(reachesExplore && run.hasWalked && scrollY === 0)) return false;
  const last = walk.steps.length + (reachesExplore ? 1 : 0);
  const next = (settings.step ?? last) + direction;
  if (isFixed || next < 1 || next > last) return false;
  run.goTo(next);
  return true;
}

/** @param {LessonRun} run The figure on show, from 1. A number past the last is the last. */
export const figureOnShow = ({ settings, view }) => Math.min(settings.figure ?? 1, view?.figures.length || Infinity);

/** @type {(run: LessonRun, step: number) => void} Going back finds a step as it was left, with its acts over. */
function returnTo(run, step) {
  run.goTo(step);
  run.walk?.skipToEnd();
}

/**
 * The same on a projector, where Explore's figures follow the steps one at a time, and going back undoes one press.
 * @type {typeof turnPage}
 */
export function turnSlide(run, direction, { isFixed }) {
  const { step } = run.settings;
  if (step && direction > 0) return turnPage(run, direction, { isFixed, reachesExplore: true });
  if (step && run.walk?.undoAct()) return true;
  if (isFixed || step === 1) return false;
  if (step) {
    returnTo(run, step - 1);
    return true;
  }
  // Until the figures have come, their number is unknown, and the key must not leave the lesson.
  if (!run.view && !run.error && (direction > 0 || run.settings.figure > 1)) return true;
  const next = figureOnShow(run) + direction;
  if (next > (run.view?.figures.length ?? 0)) return false;
  if (next < 1) returnTo(run, Number(run.walk?.steps.length));
  else run.change({ figure: next });
  return true;
}
