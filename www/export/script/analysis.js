/** Gathers what a script needs to repeat one call: its rows, its splits, its code and the page's numbers. */
import { importanceStep, learningCurveStep } from "./diagnostics.js";
import { errorStep } from "./errors.js";
import { sampleOf } from "./sample.js";
import { bootstrapStep, permutationStep } from "./statistics.js";

/** @import { Calls } from "../../../js/job.js" */
/** @import { Call, Engine } from "../script.js" */
/** @import { Peer } from "./literal.js" */

/**
 * @template {keyof Calls} Name
 * @typedef {{ call: Name, source: Call["source"], request: Calls[Name][0], result: Calls[Name][1] }} Finished
 */
/** @typedef {Finished<"crossValidate"> | Finished<"compare"> | Finished<"bootstrapError">} ErrorCall */
/** @typedef {ErrorCall | Finished<"importance"> | Finished<"learningCurve">} ModelCall */
/** @typedef {Finished<"bootstrap"> | Finished<"permutationTest">} StatisticCall */
/** @typedef {ModelCall | StatisticCall} SupportedCall */
/**
 * @typedef {object} Step
 * @property {string} name of the script's function that repeats the call
 * @property {string[]} uses the parts, and the types of model, that it needs
 * @property {object} task what that function is given, besides the data and the splits
 */

/**
 * @param {SupportedCall} call
 * @param {Engine} engine
 * @param {Peer} peer
 */
export async function analysis(call, engine, peer) {
  const sample = await sampleOf(call, engine);
  switch (call.call) {
    case "bootstrap":
      return { sample, step: bootstrapStep(call, sample) };
    case "permutationTest":
      return { sample, step: permutationStep(call, sample) };
    case "importance":
      return { sample, step: await importanceStep(call, sample, peer, engine) };
    case "learningCurve":
      return { sample, step: learningCurveStep(call, sample, peer) };
    default:
      return { sample, step: errorStep(call, sample, peer) };
  }
}
