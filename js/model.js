import { toEngine } from "./arguments.js";
import { fromEngine } from "./boundary.js";
import { Table } from "./table.js";
import { refusal } from "./wording.js";

/** @import * as Engine from "../pkg/engine.js" */

/**
 * What `fit` and `fitPlan` give. It is held in the engine's memory until `free` is called or it is collected.
 * @typedef {Engine.FitSummary & {
 *   predict(table: Table, options?: Engine.PredictOptions): Engine.NewPredictions,
 *   free(): void,
 * }} FittedModel
 */

/**
 * @param {Engine.RawModel} model
 * @returns {FittedModel}
 */
export function fittedModel(model) {
  /** @type {Engine.RawModel | undefined} */
  let raw = model;
  /** @type {Pick<FittedModel, "predict" | "free">} */
  const methods = {
    predict(table, options) {
      if (!raw) throw refusal("model-freed");
      return /** @type {Engine.NewPredictions} */ (fromEngine(raw.predict(Table.raw(table), toEngine(options ?? {}))));
    },
    free() {
      raw?.free();
      raw = undefined;
    },
  };
  // Inherited, so that the model's own fields are plain data that can be logged or posted.
  return Object.assign(Object.create(methods), fromEngine(model.summary()));
}
