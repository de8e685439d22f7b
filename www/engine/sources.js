/** Recipes for tables. Each lane makes a table once from its recipe, and keeps it by key. */
import Auto from "../../data/Auto.csv";
import Carseats from "../../data/Carseats.csv";
import OJ from "../../data/OJ.csv";
import Portfolio from "../../data/Portfolio.csv";

/** @typedef {Record<string, number[] | string[]>} Columns */
/** @typedef {{ name: string, content: Uint8Array | string, options: import("../../js/read.js").FileOptions }} UserFile */
/** @typedef {Omit<UserFile, "name"> | import("../../pkg/engine.js").SimulateRequest | { columns: Columns }} Recipe */
/** @typedef {{ key: string, recipe: Recipe, isFile: boolean }} Source */

export const EXAMPLES = { Auto, Carseats, OJ, Portfolio };

/** @type {(name: keyof typeof EXAMPLES) => Source} */
export const example = (name) => ({ key: name, recipe: { content: EXAMPLES[name], options: {} }, isFile: false });

/** @type {(request: import("../../pkg/engine.js").SimulateRequest) => Source} */
export const simulated = (request) => ({ key: JSON.stringify(request), recipe: request, isFile: false });

/** @type {(columns: Columns) => Source} */
export const fromColumns = (columns) => ({ key: JSON.stringify(columns), recipe: { columns }, isFile: false });
