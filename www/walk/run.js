/** A walk-through under way: how far its step has been acted out, and what that shows. */
import { counted } from "../text/format.js";
import { swarm } from "../stage/heap.js";
import { dot } from "../stage/marks.js";
import { lanes, plot } from "../stage/plot.js";
import { PointEditor } from "./point-editor.js";
import { readPoints } from "./points-format.js";
import { PointSet } from "./points.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Settings } from "../settings/settings.js" */
/** @import { Slots } from "./points-format.js" */
/** @import { Showing, Step, Walk } from "./step.js" */
/**
 * @typedef {object} Host
 * @property {Settings} settings
 * @property {() => Promise<void>} refresh resolves once the view is up to date
 * @property {(points: string | undefined, isSettled: boolean) => void} adoptPoints
 * @property {() => void} finish the last step has been acted out
 * @property {(passage: string, done: number) => string} [reword] puts a teacher's words in its place
 *
 * @typedef {Showing & { words: string, passage: string, number: number, points?: PointSet, slots?: Slots, isAwkward?: boolean }} StepView
 *
 * @typedef {object} Progress
 * @property {number} number the step's
 * @property {Record<string, unknown>} state
 * @property {number} done how many acts are over
 * @property {number} [choice] the option that was guessed in the last
 * @property {Progress} [before] where the last act started from
 */

/** In milliseconds. */
const PACE = 700;
const DOUBLE_CLICK = 500;

/** @type {(points: PointSet, reason: string) => Showing} */
const awkward = (points, reason) => ({
  words: `${reason}\nUndo that, or keep editing.`,
  spoken: `${counted(points.size, "dot")}, with nothing fitted.`,
  scene(stage) {
    if (points.spec.y) {
      const scatter = plot("data", stage, points.axes);
      return [scatter.axes, points.dots(scatter)];
    }
    const [lane] = lanes(stage, points.spec.x, [{ key: "data" }]);
    const { places, radius } = swarm(lane, points.xs, 0.8 * stage.em);
    const dots = places.map((at, row) =>
      dot(points.key(row), at, radius, { tone: "muted", grip: points.grip(lane, row) }),
    );
    return [lane.axes, points.field(lane, places, radius), dots];
  },
});

/** @type {(options?: string[], choice?: number, right?: number) => string} */
function verdictOn(options, choice, right) {
  if (!options || choice === undefined || right === undefined) return "";
  return choice === right ? "You were right. " : `You said “${options[choice].toLowerCase()}”. `;
}

export class WalkRun {
  /** The symbol of a formula that is being pointed at. */
  lit = "";
  /** Whether a button has just been pressed. Another takes its place, and must not get a second press. */
  isResting = false;
  /** @type {Progress | undefined} */
  #progress;
  /** @type {AbortController | undefined} the act that is playing; aborting it skips to its end */
  #playing;
  /** @type {PointSet | undefined} */
  #points;
  #lastState = {};
  #host;

  /**
   * @param {Walk} walk
   * @param {Host} host
   */
  constructor(walk, host) {
    this.steps = walk.steps;
    this.#host = host;
    this.editor = walk.points && new PointEditor(walk.points, host);
  }

  /** @returns {Step} */
  get step() {
    return this.steps[this.#host.settings.step - 1];
  }

  /** A step starts afresh whenever it is entered, so that a link and the buttons lead to the same screen. */
  get progress() {
    const number = this.#host.settings.step;
    if (!this.#progress || this.#progress.number !== number) {
      const kept = Object.entries(this.#lastState).filter(([name]) => this.step.keeps?.includes(name));
      this.#progress = { number, state: { ...this.step.start, ...Object.fromEntries(kept) }, done: 0 };
      this.editor?.leaveStep();
      this.#playing = undefined;
      this.lit = "";
    }
    return this.#progress;
  }

  get isPlaying() {
    return !!this.#playing;
  }

  /** @returns {Step["acts"][number] | undefined} */
  get nextAct() {
    return this.step.acts[this.progress.done];
  }

  /** @param {() => void} redraw */
  rest(redraw) {
    this.isResting = true;
    redraw();
    setTimeout(() => {
      this.isResting = false;
      redraw();
    }, DOUBLE_CLICK);
  }

  restart() {
    this.#lastState = this.#progress?.state ?? {};
    this.#progress = undefined;
  }

  /** @param {object} changes to the step's state */
  set(changes) {
    const { progress } = this;
    if (Object.entries(changes).every(([name, value]) => progress.state[name] === value)) return;
    progress.state = { ...progress.state, ...changes };
    this.#host.refresh();
  }

  /** @param {object} changes that take the place of the acts, as when a slider is moved */
  setByHand(changes) {
    this.#playing = undefined;
    this.progress.before ??= { ...this.progress };
    this.progress.state = { ...this.progress.state, ...changes };
    this.#endAct(this.step.acts.length);
  }

  /**
   * Plays the next act, or cuts short the one that is playing.
   * @param {{ isInstant?: boolean, choice?: number }} [options]
   */
  async act({ isInstant = false, choice } = {}) {
    const { progress, nextAct } = this;
    if (this.#playing || !nextAct) return this.#playing?.abort();
    const play = new AbortController();
    if (isInstant) play.abort();
    const skipped = new Promise((resume) => play.signal.addEventListener("abort", resume));
    const isCurrent = () => this.#playing === play && this.#progress === progress;
    this.#playing = play;
    this.lit = "";
    progress.before = { ...progress };
    progress.choice = choice;
    // The points may still be on their way.
    if (typeof nextAct.frames === "function") await this.#host.refresh();
    if (!isCurrent()) return;
    const { frames: given, pace = PACE } = nextAct;
    const frames = Array.isArray(given) ? given : this.#points ? given(this.#points) : [];
    for (const [i, frame] of frames.entries()) {
      progress.state = { ...progress.state, ...frame };
      if (play.signal.aborted || i === frames.length - 1) continue;
      const pause = new Promise((resume) => setTimeout(resume, pace));
      await Promise.race([skipped, Promise.all([pause, this.#host.refresh()])]);
      if (!isCurrent()) return;
    }
    this.#playing = undefined;
    await this.#endAct(progress.done + 1);
  }

  /** Takes the last act back, even while it plays. Returns false if there was none. */
  undoAct() {
    const { before } = this.progress;
    if (!before) return false;
    [this.#progress, this.#playing] = [before, undefined];
    this.editor?.leaveStep();
    this.#host.refresh();
    return true;
  }

  async skipToEnd() {
    for (let left = this.step.acts.length; left > 0; left--) await this.act({ isInstant: true });
  }

  /** @param {number} done */
  #endAct(done) {
    this.progress.done = done;
    if (!this.nextAct && this.step === this.steps.at(-1)) this.#host.finish();
    return this.#host.refresh();
  }

  /** @type {(settings: Settings, lab: Session, table?: import("../data/needs.js").LessonTable) => Promise<StepView>} */
  async show(settings, lab, table) {
    const { step, editor } = this;
    const { number, state, done, choice } = this.progress;
    const own = editor && !step.ownData ? await this.#pointsOf(editor, settings, lab) : undefined;
    const reason = own?.points.awkwardness;
    this.#points = reason ? undefined : own?.points;
    // A scene can outlive its step, while the next one is computed.
    const set = (/** @type {object} */ changes) => this.#progress?.number === number && this.set(changes);
    const setByHand = (/** @type {object} */ changes) => this.#progress?.number === number && this.setByHand(changes);
    const showing =
      own && reason
        ? awkward(own.points, reason)
        : await step.show({
            state,
            done,
            settings,
            table,
            lab,
            set,
            setByHand,
            points: /** @type {PointSet} */ (own?.points),
          });
    const verdict = verdictOn(step.acts[done - 1]?.options, choice, showing.rightOption);
    const passages = [showing.words].flat();
    const passage = passages[Math.min(done, passages.length - 1)];
    return {
      ...showing,
      ...own,
      number,
      isAwkward: !!reason,
      passage,
      words: verdict + ((!reason && this.#host.reword?.(passage, done)) || passage),
    };
  }

  /** @type {(editor: PointEditor, settings: Settings, lab: Session) => Promise<{ points: PointSet, slots: Slots }>} */
  async #pointsOf(editor, settings, lab) {
    const { spec } = editor;
    const own = settings.points === undefined ? await spec.start(lab) : readPoints(spec, settings.points);
    const slots = editor.trial ?? own ?? [];
    return { slots, points: new PointSet(spec, slots, editor) };
  }
}
