/** The mistakes that show only when a course's figures are computed: a missing column, or a live number that is not there. */
import { pairsAt } from "../course/course.js";
import { numbersOf, passagesOf, setupOf } from "../course/setup.js";
import { noSuchNumber, numberAt } from "../questions/numbers.js";
import { rewritten } from "../questions/own-words.js";
import { writtenQuestion } from "../questions/written.js";
import { toText } from "../settings/settings.js";

/** @import { Course } from "../course/course.js" */
/** @import { Mistake } from "../course/fields.js" */
/** @import { Asked, Block, Placement, Prose } from "../course/parse.js" */
/** @import { Setup } from "../course/setup.js" */

export class Checker {
  /** @type {Map<string, { result: Promise<any>, stop: AbortController }>} by setup, so that typing computes nothing again */
  #computed = new Map();
  /** @type {Set<string>} */
  #used = new Set();

  /** @type {<T>(compute: (setup: Setup, signal: AbortSignal) => Promise<T>, setup: Setup) => Promise<T>} */
  #once(compute, setup) {
    const key = toText([Object.is(compute, passagesOf), { ...setup, placing: undefined }]);
    const stop = new AbortController();
    const entry = this.#computed.get(key) ?? { result: compute(setup, stop.signal), stop };
    this.#computed.set(key, entry);
    this.#used.add(key);
    return entry.result;
  }

  /** @type {(course: Course, placement: Placement, at?: string) => ReturnType<typeof numbersOf>} */
  numbersAt(course, placement, at) {
    return this.#once(numbersOf, setupOf(course, placement, undefined, pairsAt(at)));
  }

  /** @type {(course: Course, step: Placement) => Promise<Mistake[]>} */
  async #checkWords(course, step) {
    const passages = await this.#once(passagesOf, setupOf(course, step, undefined));
    return step.words.flatMap(({ value, line }, i) => {
      if (i >= passages.length)
        return { line, message: `This step has only ${passages.length} passages, so these words would never show.` };
      if (/\*\*|\$\S.*\S\$/.test(value))
        return { line, message: "A step's words are plain text. Put bold words and formulas above or below it." };
      const { passage, ...others } = passages[i];
      const [missing] = rewritten(value, passage, (own) =>
        numberAt({ view: { stats: [], figures: [] }, ...others }, own),
      ).missing;
      return missing
        ? {
            line,
            message: `There is no one number “${missing}” in our words, so keep what is inside {{ }} as it came. We say: “${passage}”`,
          }
        : [];
    });
  }

  /** @type {(course: Course, placement: Placement) => Promise<Mistake[]>} */
  async #checkPlacement(course, placement) {
    const { kind, fields, line, words } = placement;
    if (kind === "step") return words.length > 0 ? this.#checkWords(course, placement) : [];
    // Nothing else can fail once its settings are known to be valid, and some figures are slow.
    if (!fields.some(({ name }) => ["data", "x", "y", "formulas", "simulate", "target", "figure"].includes(name)))
      return [];
    const { view, settings } = await this.numbersAt(course, placement);
    const lost = view.warnings?.find(({ code }) => code === "lost-columns");
    if (lost) return [{ line, message: lost.message }];
    return settings.figure > view.figures.length
      ? [{ line, message: `This lesson has only ${view.figures.length} figures.` }]
      : [];
  }

  /** @type {(course: Course, block: Prose | Asked) => Promise<Mistake[]>} */
  async #checkReferences(course, block) {
    const { figure, references } = block;
    if (!figure || references.length === 0 || figure.mistakes.length > 0) return [];
    const numbers = await this.numbersAt(course, figure, block.type === "question" ? block.written.at : undefined);
    const missing = references.filter(({ reference }) => numberAt(numbers, reference) === undefined);
    if (missing.length === 0 && block.type === "question")
      await writtenQuestion(block.written)
        .pose(([first]) => first)
        .solve(async () => numbers);
    return missing.map(({ reference, line }) => ({ line, message: noSuchNumber(numbers, reference) }));
  }

  /** @type {(course: Course, block: Block) => Promise<Mistake[]>} */
  async #checkBlock(course, block) {
    if (block.mistakes.length > 0 || block.type === "table") return [];
    const checking =
      block.type === "placement" ? this.#checkPlacement(course, block) : this.#checkReferences(course, block);
    return checking.catch(({ message }) => [{ line: block.line, message }]);
  }

  /**
   * One block at a time, so that the preview keeps a worker.
   * @param {Course} course
   * @param {() => boolean} isCurrent
   * @returns {Promise<Mistake[] | undefined>} nothing, once the text has changed again
   */
  async check(course, isCurrent) {
    this.#used.clear();
    const mistakes = [];
    for (const block of course.blocks) {
      mistakes.push(...(await this.#checkBlock(course, block)));
      if (!isCurrent()) return undefined;
    }
    for (const [key, { stop }] of this.#computed) {
      if (this.#used.has(key)) continue;
      stop.abort();
      this.#computed.delete(key);
    }
    return mistakes;
  }
}
