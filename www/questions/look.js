/** Computes Explore at a question's settings, away from the page that the student is using. */
import { keyOf } from "../engine/task.js";

/** @import { Session } from "../engine/session.js" */
/** @import { View } from "../lessons/lesson.js" */
/** @import { Settings } from "../settings/settings.js" */
/** @import { Page } from "./question.js" */

/** @type {(view: View) => Page} */
export const pageOf = (view) => ({
  view,
  stat(label) {
    const stat = view.stats.find((stat) => stat.label === label);
    if (!stat) throw new Error(`This page has no number called “${label}”, so the question cannot be marked.`);
    return stat.value;
  },
  column(figure, name) {
    const { head, rows } = view.figures[figure - 1].working();
    if (!head.includes(name)) throw new Error(`Figure ${figure} has no column called “${name}”.`);
    return rows.map((row) => /** @type {number} */ (row[head.indexOf(name)]));
  },
});

/**
 * @param {(settings: Settings, lab: Session) => Promise<View>} viewAt
 * @param {Session["once"]} once
 * @param {Settings} base
 * @returns {(changes?: Settings) => Promise<Page>}
 */
export function pageComputer(viewAt, once, base) {
  /** @type {Map<string, { done: Promise<unknown>, result?: unknown }>} */
  const entries = new Map();
  /** @type {(...task: Parameters<Session["once"]>) => { done: Promise<unknown>, result?: unknown }} */
  const entryOf = (call, source, request) => {
    const key = keyOf({ call, source, request });
    /** @type {{ done: Promise<unknown>, result?: unknown }} */
    const entry = entries.get(key) ?? { done: once(call, source, request).then((result) => (entry.result = result)) };
    entries.set(key, entry);
    return entry;
  };

  return async (changes = {}) => {
    /** @type {Promise<unknown>[]} what a pass asked for, but did not wait for */
    const pending = [];
    const lab = {
      once,
      elapsed: () => undefined,
      /** @param {Parameters<Session["once"]>} task */
      hasResult: (...[call, source, request]) => entries.get(keyOf({ call, source, request }))?.result !== undefined,
      /** @param {Parameters<Session["once"]>} task */
      run: (...task) => entryOf(...task).done,
      /** @param {Parameters<Session["once"]>} task */
      later(...task) {
        const { done, result } = entryOf(...task);
        if (result === undefined) pending.push(done);
        return { result, isOver: result !== undefined };
      },
    };
    for (;;) {
      const view = await viewAt({ ...base, ...changes }, /** @type {Session} */ (/** @type {unknown} */ (lab)));
      if (pending.length === 0) return pageOf(view);
      await Promise.all(pending.splice(0));
    }
  };
}
