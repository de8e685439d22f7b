/** The calls that a script can repeat. It stands apart so that the page can ask without loading the script writer. */

/** @type {Record<string, { step: string, parts: string[] }>} The function that repeats a call, and what it needs. */
export const STEPS = {
  crossValidate: { step: "cross_validate", parts: ["common", "models", "crossValidate"] },
  compare: { step: "cross_validate", parts: ["common", "models", "crossValidate"] },
  bootstrapError: { step: "bootstrap_error", parts: ["common", "models", "bootstrapError"] },
  bootstrap: { step: "bootstrap", parts: ["common", "bootstrap"] },
};

/**
 * @param {{ call: string }} call
 * @returns {call is import("./analysis.js").SupportedCall}
 */
export const isSupported = (call) => Object.hasOwn(STEPS, call.call);
