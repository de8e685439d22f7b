/** @import { Warning } from "../pkg/engine.js" */

/**
 * The engine's warnings with other messages. One that has no wording keeps the engine's, which is better than none.
 * @param {Warning[]} warnings
 * @param {Record<string, string>} wording by reason
 * @returns {Warning[]}
 */
export const reworded = (warnings, wording) =>
  warnings.map((warning) => ({ ...warning, message: wording[warning.reason] ?? warning.message }));
