/** The calls that a script can repeat. It stands apart so that the page can ask without loading the script writer. */

/**
 * @param {{ call: string }} call
 * @returns {call is import("./analysis.js").StatisticCall}
 */
export const isSupported = (call) => ["bootstrap", "permutationTest"].includes(call.call);
