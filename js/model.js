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

/** @type {WeakMap<object, Engine.RawModel | undefined>} The engine's side of each model, until it is freed. */
const raws = new WeakMap();

/** @param {object} model */
function rawOf(model) {
  const raw = raws.get(model);
  if (!raw) throw refusal("model-freed");
  return raw;
}

/** @param {unknown} model The caller frees the table. There is none unless this is a model. */
export const tableOfModel = (model) => (raws.has(Object(model)) ? rawOf(Object(model)).table() : undefined);

/**
 * @param {Engine.RawModel} raw
 * @returns {FittedModel}
 */
export function fittedModel(raw) {
  /** @type {Pick<FittedModel, "predict" | "free">} */
  const methods = {
    predict(table, options) {
      const predictions = rawOf(model).predict(Table.raw(table), toEngine(options ?? {}));
      return /** @type {Engine.NewPredictions} */ (fromEngine(predictions));
    },
    free() {
      raws.get(model)?.free();
      raws.set(model, undefined);
    },
  };
  // Inherited, so that the model's own fields are plain data that can be logged or posted.
  const model = Object.assign(Object.create(methods), fromEngine(raw.summary()));
  raws.set(model, raw);
  return model;
}
