/** The package `resample-lab`. docs/api.md describes each call. */
import { wasmBytes } from "#wasm-bytes";
import { RawTable } from "../pkg/engine.js";
import { toEngine } from "./arguments.js";
import { isStarted, requireStarted, start } from "./boundary.js";
import { Job } from "./job.js";
import { Table } from "./table.js";
import { refusal } from "./wording.js";

/** @import { Calls } from "./job.js" */
/** @typedef {import("./boundary.js").EngineError} EngineError What a refused call throws. */
/** @typedef {import("./model.js").FittedModel} FittedModel */

export { Job, run } from "./job.js";
export { customMetric } from "./own/metric.js";
export { customModel } from "./own/model.js";
export { readTable } from "./read.js";
export { addColumns, planTable } from "./table.js";
export { eachSplit } from "./splits.js";
export { Table };

/**
 * Loads the engine. Await it once before any other call.
 * @param {BufferSource} [bytes] the wasm, for a host that cannot load it from beside this file
 */
export default async function init(bytes) {
  if (!isStarted()) await start(bytes ?? (await wasmBytes()));
}

/**
 * @template {keyof Calls} Name
 * @param {Name} call
 * @param {Table | null} table
 * @param {Calls[Name][0]} request
 * @param {unknown} surplus what the caller passed after the request
 */
function finish(call, table, request, surplus) {
  if (Object(surplus).signal || Object(surplus).onProgress || surplus instanceof AbortSignal) {
    throw refusal("blocking-call", "", { call });
  }
  const job = new Job(call, table, request);
  try {
    job.advance(Infinity);
    return job.result();
  } finally {
    job.free();
  }
}

/**
 * @template {keyof Calls} Name
 * @param {Name} call
 * @returns {(table: Table, request: Calls[Name][0]) => Calls[Name][1]}
 */
const onTable =
  (call) =>
  (table, request, surplus = undefined) =>
    finish(call, table, request, surplus);

/**
 * @template {keyof Calls} Name
 * @param {Name} call
 * @returns {(request: Calls[Name][0]) => Calls[Name][1]}
 */
const alone =
  (call) =>
  (request, surplus = undefined) =>
    finish(call, null, request, surplus);

export const assess = onTable("assess");
export const planAssessment = onTable("planAssessment");
export const fitPlan = onTable("fitPlan");
export const estimate = onTable("estimate");
export const compareGroups = onTable("compareGroups");
export const score = onTable("score");
export const split = onTable("split");
export const describeSplits = onTable("describeSplits");
export const crossValidate = onTable("crossValidate");
export const compare = onTable("compare");
export const bootstrap = onTable("bootstrap");
export const replicate = onTable("replicate");
export const bootstrapError = onTable("bootstrapError");
export const selectModel = onTable("selectModel");
export const forwardSelect = onTable("forwardSelect");
export const predict = onTable("predict");
export const fit = onTable("fit");
export const importance = onTable("importance");
export const learningCurve = onTable("learningCurve");
export const permutationTest = onTable("permutationTest");
export const checkFeatures = onTable("checkFeatures");
export const listModels = onTable("listModels");
export const study = alone("study");
export const coverage = alone("coverage");
export const comparisonStudy = alone("comparisonStudy");
export const trueFunction = alone("trueFunction");
export const summarize = alone("summarize");
export const wilcoxon = alone("wilcoxon");

/**
 * Draws a table from a known population.
 * @param {import("../pkg/engine.js").SimulateRequest} request
 */
export function simulate(request) {
  requireStarted();
  return new Table(RawTable.simulate(toEngine(request)));
}

/**
 * Draws a table from formulas, such as `"y = x - 2x^2 + noise"`.
 * @param {import("../pkg/engine.js").SimulateFormulasRequest} request
 */
export function simulateFormulas(request) {
  requireStarted();
  return new Table(RawTable.simulateFormulas(toEngine(request)));
}
