/** The caller's functions in one request. The engine is told their positions, and a plan gets them back by name. */
import { metricCallback } from "./metric.js";
import { modelCallback, nameOfModel } from "./model.js";
import { statisticCallback } from "./statistic.js";

export class OwnCode {
  /** @type {object[]} */
  callbacks = [];
  /** @type {Map<Function, string>} */
  #names = new Map();
  /** @type {Map<string, Function>} */
  #byName = new Map();
  /** @type {Map<string, object>} */
  #choosers = new Map();

  /**
   * A part of a request with its function replaced by a position, if it is the caller's statistic, model or metric.
   * @param {any} value
   * @param {string} path
   */
  referTo(value, path) {
    if (typeof value === "function" && /^statistic(\.of)?$/.test(path)) {
      const reference = this.#add(statisticCallback(value, path), this.#name(value, "custom", value));
      return path === "statistic" ? { type: "custom", of: reference } : reference;
    }
    if (/(metrics\[\d+\]|selectBy)$/.test(path) && typeof value.score === "function") {
      if (path.endsWith("selectBy")) this.#choosers.set(value.metric, value);
      return this.#add(metricCallback(value, path), value.metric);
    }
    const { type, fit, ...options } = Object(value);
    if (!/(model|winner|models\[\d+\])$/.test(path) || type !== "custom" || typeof fit !== "function") return undefined;
    const name = nameOfModel(fit);
    const own = this.#name(fit, name ?? "custom", name === undefined ? fit.bind(value) : fit);
    return { ...options, type, fit: this.#add(modelCallback(value, `${path}.fit`), own) };
  }

  /** @type {(callback: object, name: string) => { callback: number }} */
  #add(callback, name) {
    return { callback: this.callbacks.push({ ...callback, name }) - 1 };
  }

  /** @type {(code: Function, wanted: string, returned: Function) => string} No two functions get the same. */
  #name(code, wanted, returned) {
    let name = this.#names.get(code) ?? wanted;
    for (let number = 2; !this.#names.has(code) && this.#byName.has(name); number++) name = `${wanted} ${number}`;
    this.#names.set(code, name);
    this.#byName.set(name, returned);
    return name;
  }

  /** @param {any} plan The functions take the place of their names, so that it can be given back. */
  restore(plan) {
    if (typeof plan !== "object" || plan === null || this.callbacks.length === 0) return;
    const field = "fit" in plan ? "fit" : "of";
    if (plan.type === "custom") plan[field] = this.#byName.get(plan[field]);
    else Object.values(plan).forEach((part) => this.restore(part));
    if (this.#choosers.has(plan.selectBy)) plan.selectBy = this.#choosers.get(plan.selectBy);
  }
}
