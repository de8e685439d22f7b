/** Recipes for tables. Each lane makes a table once from its recipe, and keeps it by key. */

/** @typedef {Record<string, (number | string | null)[]>} Columns */
/** @typedef {{ name: string, content: Uint8Array | string, options: import("../../js/read.js").FileOptions }} UserFile */
/** @typedef {Omit<UserFile, "name"> | import("../../pkg/engine.js").SimulateRequest | { columns: Columns }} Recipe */
/** @typedef {"Auto" | "OJ" | "Portfolio"} ExampleName */
/** @typedef {ExampleName | "Carseats" | "Default" | "Weekly" | "Boston"} TableName */
/** @typedef {{ key: string, recipe: Recipe | { example: ExampleName } | { table: TableName }, isFile: boolean }} Source */

/** @type {(name: ExampleName) => Source} */
export const example = (name) => ({ key: `example ${name}`, recipe: { example: name }, isFile: false });

/** @type {(name: TableName) => Source} Unlike `example`, with every column. */
export const wholeTable = (name) => ({ key: `table ${name}`, recipe: { table: name }, isFile: false });

/** @type {(request: import("../../pkg/engine.js").SimulateRequest) => Source} */
export const simulated = (request) => ({ key: JSON.stringify(request), recipe: request, isFile: false });

/** @type {(columns: Columns) => Source} */
export const fromColumns = (columns) => ({ key: JSON.stringify(columns), recipe: { columns }, isFile: false });
