/** @import { Warning } from "../../pkg/engine.js" */
/** @typedef {Record<string, string | ((values: Warning["values"]) => string)>} Wording */

/**
 * The engine's warnings with other messages. One that has no wording keeps the engine's, which is better than none.
 * @template {Pick<Warning, "reason" | "message" | "values">} Said
 * @param {Said[]} warnings
 * @param {Wording} wording by reason
 * @returns {Said[]}
 */
export const reworded = (warnings, wording) =>
  warnings.map((warning) => {
    const words = wording[warning.reason] ?? warning.message;
    return { ...warning, message: typeof words === "string" ? words : words(warning.values) };
  });
