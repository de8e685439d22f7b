/** Gathers what a script needs to repeat one call: its rows, its resamples, its code and the page's numbers. */
import { sampleOf } from "./sample.js";
import { bootstrapStep, permutationStep } from "./statistics.js";

/** @import { Calls } from "../../../js/job.js" */
/** @import { Call, Engine } from "../script.js" */

/**
 * @template {keyof Calls} Name
 * @typedef {{ call: Name, source: Call["source"], request: Calls[Name][0], result: Calls[Name][1] }} Finished
 */
/** @typedef {Finished<"bootstrap"> | Finished<"permutationTest">} StatisticCall */
/**
 * @typedef {object} Step
 * @property {string} name of the script's function that repeats the call
 * @property {string[]} uses the parts that it needs
 * @property {object} task what that function is given, besides the data and the resamples
 */

/**
 * @param {StatisticCall} call
 * @param {Engine} engine
 */
export async function analysis(call, engine) {
  const sample = await sampleOf(call, engine);
  return { sample, step: call.call === "bootstrap" ? bootstrapStep(call, sample) : permutationStep(call, sample) };
}
