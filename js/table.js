import { RawTable, checkTableSize } from "../pkg/engine.js";
import { toCount, toEngine } from "./arguments.js";
import { plainList, requireStarted } from "./boundary.js";
import { OwnCode } from "./own/code.js";
import { columnsOf } from "./shapes.js";
import { given, refusal, tagOf, warning } from "./wording.js";

/** @typedef {ArrayLike<import("./shapes.js").Cell>} Cells */

/** In milliseconds. */
const DAY = 86_400_000;

/** Named columns, held in the engine's memory until `free` is called or the table is collected. */
export class Table {
  /** @type {RawTable | undefined} */
  #raw;
  #warnings;

  /**
   * Use `readTable`, `Table.from` or `simulate`.
   * @param {RawTable} raw
   * @param {import("../pkg/engine.js").Warning[]} warnings
   */
  constructor(raw, warnings = []) {
    this.#raw = raw;
    this.#warnings = warnings;
  }

  /** @param {import("./shapes.js").Columns} columns numbers, strings, booleans or dates; null and NaN are missing */
  static fromColumns(columns) {
    return Table.#of(Object.entries(columns ?? {}));
  }

  /** @param {Parameters<typeof columnsOf>[0]} data an array of objects, an Apache Arrow table, or an object of columns */
  static from(data) {
    requireStarted();
    return Table.#of(columnsOf(data, checkTableSize));
  }

  /** @param {[string, Cells][]} entries */
  static #of(entries) {
    requireStarted();
    if (entries.length === 0) throw refusal("no-columns", "columns");
    const raw = RawTable.withRoom(entries[0][1]?.length ?? 0, entries.length);
    try {
      return new Table(
        raw,
        entries.flatMap(([name, cells]) => addColumn(raw, name, cells) ?? []),
      );
    } catch (error) {
      raw.free();
      throw error;
    }
  }

  /**
   * The engine's side of a table.
   * @param {Table} table
   */
  static raw(table) {
    if (table instanceof Table && table.#raw) return table.#raw;
    throw refusal("not-a-table", "table");
  }

  /** @returns {import("../pkg/engine.js").Description} */
  describe() {
    const description = Table.raw(this).describe();
    description.warnings.unshift(...this.#warnings);
    return description;
  }

  /**
   * @param {string} name
   * @param {number} [most] how many rows to give, from the first
   * @returns {(number | string | null)[]}
   */
  column(name, most = Infinity) {
    const levels = Table.raw(this).levels(String(name));
    const values = plainList(Table.raw(this).values(String(name), toCount("most", most)));
    return levels ? values.map((code) => (code === null ? null : levels[code])) : values;
  }

  /** Each row's line in its file, or its row in its sheet, from 1. Without a file, its position from 1. */
  lines() {
    return Array.from(Table.raw(this).lines());
  }

  free() {
    this.#raw?.free();
    this.#raw = undefined;
  }
}

/** @param {unknown} cell */
function kindOf(cell) {
  if (typeof cell === "object" && tagOf(cell) === "Date") return "date";
  return typeof cell === "bigint" ? "number" : typeof cell;
}

/**
 * @param {RawTable} raw
 * @param {string} name
 * @param {Cells} cells
 * @returns {import("../pkg/engine.js").Warning | void}
 */
function addColumn(raw, name, cells) {
  if (cells instanceof Float64Array) return raw.addNumbers(name, cells);
  if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) {
    throw refusal("column-not-a-list", "columns", { column: name });
  }
  const values = Array.from(/** @type {Cells} */ (cells)).map((cell) => (Number.isNaN(cell) ? null : (cell ?? null)));
  const kind = kindOf(values.find((cell) => cell !== null) ?? 0);
  const isKnown = ["number", "string", "boolean", "date"].includes(kind);
  const stray = values.findIndex((cell) => cell !== null && (kindOf(cell) !== kind || !isKnown));
  if (stray >= 0) throw refusal("mixed-cells", "columns", { column: name, row: stray, ...given(values[stray]) });
  if (kind === "date")
    return raw.addDates(
      name,
      Float64Array.from(values, (cell) => Number(cell ?? NaN) / DAY),
    );
  // Rounding could merge two identifiers, and with them two groups.
  const tooLong = values.find((cell) => typeof cell === "bigint" && !Number.isSafeInteger(Number(cell)));
  if (kind === "number" && tooLong === undefined) {
    return raw.addNumbers(name, new Float64Array(values.map((cell) => Number(cell ?? NaN))));
  }
  raw.addCategory(
    name,
    values.map((cell) => (cell === null ? null : String(cell))),
  );
  if (tooLong === undefined) return;
  return warning("long-bigint", "columns", { column: name, value: String(tooLong) });
}

/**
 * The rows that a plan uses, with the columns that it adds.
 * @param {Table} table
 * @param {import("../pkg/engine.js").AssessRequest} plan
 */
export function planTable(table, plan) {
  requireStarted();
  const code = new OwnCode();
  return new Table(Table.raw(table).forPlan(toEngine(plan, code), code.callbacks));
}

/**
 * A new table, with a column for each formula, such as `"ratio = horsepower / weight"`.
 * @param {Table} table
 * @param {string[]} formulas
 */
export function addColumns(table, formulas) {
  requireStarted();
  return new Table(Table.raw(table).withFormulas(toEngine(formulas)));
}
