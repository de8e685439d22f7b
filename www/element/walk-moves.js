/** The buttons that act a step out, and move on from it. */
import { html, nothing } from "lit";
import { actOut } from "./turn-page.js";

/** @import { WalkRun } from "../walk/run.js" */
/** @import { Display } from "./display.js" */
/** @import { LessonRun } from "./run.js" */
/** @typedef {{ label: string, press: () => void, isPrimary?: boolean }} Offer */

/** @type {(run: LessonRun, walk: WalkRun, display: Display) => Offer[]} */
function offers(run, walk, display) {
  const { nextAct } = walk;
  const act = (/** @type {number | undefined} */ choice) => () => {
    walk.rest(display.redraw);
    actOut(run, choice);
  };
  if (run.view?.step?.isAwkward)
    return walk.editor?.isLocked ? [] : [{ label: "Undo that", press: () => walk.editor?.undo(), isPrimary: true }];
  if (walk.isPlaying) return [{ label: "Skip ahead", press: act(undefined) }];
  if (nextAct?.options) return nextAct.options.map((label, choice) => ({ label, press: act(choice), isPrimary: true }));
  if (nextAct)
    return [
      {
        label: run.view?.step?.actLabels?.[walk.progress.done] ?? nextAct.label,
        press: act(undefined),
        isPrimary: true,
      },
    ];
  const startAgain = () => {
    walk.rest(display.redraw);
    walk.restart();
    run.refresh();
  };
  return run.view?.step?.buttons ?? [{ label: "Start again", press: startAgain }];
}

/** @type {(run: LessonRun, walk: WalkRun, display: Display, isOneRow: boolean) => unknown} */
export function renderMoves(run, walk, display, isOneRow) {
  const canLeave = display.offersSteps && !display.lock.includes("step");
  const { step } = run.settings;
  const onward = step === walk.steps.length ? "Explore" : "Next";
  const { isResting } = walk;
  // Only in one row of buttons does Next move to where the act's button was.
  const isNextResting = isResting && !walk.nextAct && isOneRow;
  const offered = offers(run, walk, display).map(
    ({ label, press, isPrimary }) =>
      html`<button
        class=${isPrimary ? "primary" : ""}
        aria-disabled=${isResting || nothing}
        @click=${() => walk.isResting || press()}
      >
        ${label}
      </button>`,
  );
  return html`<div class="moves ${walk.nextAct || offered.length > 1 ? "" : "over"}">
    <div class="offers">${offered}</div>
    ${
      canLeave
        ? html`<button class="back" ?disabled=${step === 1} @click=${() => run.goTo(step - 1)}>
              <span aria-hidden="true">←</span> <span class="word">Back</span>
            </button>
            <button
              class="next ${walk.nextAct ? "" : "primary"}"
              aria-disabled=${isNextResting || nothing}
              @click=${() => isNextResting || run.goTo(step + 1)}
            >
              <span class="word">${onward}</span> <span aria-hidden="true">→</span>
            </button>`
        : nothing
    }
  </div>`;
}
