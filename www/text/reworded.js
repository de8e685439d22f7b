/** @import { Warning } from "../../pkg/engine.js" */
/** @typedef {Record<string, string | ((values: Warning["values"]) => string)>} Wording */

/**
 * The engine's warnings with other messages. One that has no wording keeps the engine's, which is better than none.
 * @param {Warning[]} warnings
 * @param {Wording} wording by reason
 * @returns {Warning[]}
 */
export const reworded = (warnings, wording) =>
  warnings.map((warning) => {
    const words = wording[warning.reason] ?? warning.message;
    return { ...warning, message: typeof words === "string" ? words : words(warning.values) };
  });
