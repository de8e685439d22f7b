/** One call of the engine, with its table and its request. */

/** @import { Calls } from "./service.js" */
/** @import { Source } from "./sources.js" */
/** @typedef {{ call: keyof Calls, source: Source | null, request: object }} Task */
/** @typedef {{ calls: Task[], fields?: string[] }} Batch Many small calls as one. Of each result, only `fields` are kept. */
/**
 * @template {keyof Calls} Name
 * @typedef {[call: Name, source: Source | null, request: Calls[Name][0]]} Call A task, as a session's methods take it.
 */

/** @type {(task: Task) => string} The same for tasks that have the same result. A table's key stands for its cells. */
export const keyOf = ({ call, source, request }) =>
  JSON.stringify([call, source?.key, call === "batch" ? batchKey(/** @type {Batch} */ (request)) : request]);

/** @type {(batch: Batch) => unknown} */
const batchKey = ({ calls, fields }) => [calls.map(keyOf), fields];

/**
 * A batch as its calls, if their results are whole.
 * @type {(done: Task & { result: unknown }) => (Task & { result: unknown })[]}
 */
export function unbatched(done) {
  if (done.call !== "batch") return [done];
  const { calls, fields } = /** @type {Batch} */ (done.request);
  return fields ? [] : calls.map((task, i) => ({ ...task, result: Object(done.result)[i] }));
}
