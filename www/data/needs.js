/** What a lesson needs of another table, and what it is given. */
import { UNSEEN, clamped } from "../settings/settings.js";

/** @import { Source, TableName } from "../engine/sources.js" */
/** @import { Controls, Settings } from "../settings/settings.js" */
/**
 * @typedef {object} Role
 * @property {string} label of its control
 * @property {("number" | "classes" | "categories")[]} takes `classes` are exactly two values, of any kind
 * @property {number} [most] how many columns: 1 unless given
 * @property {boolean} [startsSimple] whether its default is one column, of numbers if it can be, and not all that it takes
 * @property {boolean} [isOptional] whether it stays empty until it is chosen
 *
 * @typedef {object} Needs
 * @property {Role} x
 * @property {Role} y
 * @property {number} fewestRows
 * @property {number} [mostRows]
 * @property {number} [fewestOfClass]
 * @property {TableName} [example] the one that the lesson itself uses, which `x` and `y` name without `data`
 * @property {Record<string, Settings>} [openings] by example, the columns that choosing it from the list starts with
 * @property {(table: LessonTable) => string | undefined} [faultOf] why a table that suits the roles will still not do
 *
 * @typedef {object} Column
 * @property {string} column its name in `source`
 * @property {string} label for axes and sentences
 * @property {number[]} domain of a number, with a little room
 * @property {number} digits decimals that suit a number's range
 * @property {number} distinct how many different values it has
 * @property {{ name: string, count: number }[]} [levels] of classes or categories, which `source` holds as text
 *
 * @typedef {object} TableFile A table as a file that pandas and R read as the page does.
 * @property {string} name
 * @property {() => Promise<string | Uint8Array>} content
 * @property {boolean} [isRewritten] whether it holds the cells as they were read, and is not the file that was given
 *
 * @typedef {object} LessonTable Another table than the lesson's own: the chosen columns, without the rows that have gaps.
 * @property {string} name
 * @property {string} noun for one row; it takes an s for several
 * @property {Source} source
 * @property {() => TableFile} file
 * @property {number} rows
 * @property {Column} x the first of `features`
 * @property {Column[]} features
 * @property {Column} y absent only where its role is optional
 */

/** The picker draws these. They stay out of the settings until they are given. */
export const DATA_CONTROLS = { data: UNSEEN, x: UNSEEN, y: UNSEEN };

/** @type {(controls: Controls, table: LessonTable | undefined) => Controls} With the stops that suit the table. */
export const controlsFor = (controls, table) =>
  Object.fromEntries(
    Object.entries(controls).map(([name, control]) => [
      name,
      table && control.forTable ? { ...control, ...control.forTable(table) } : control,
    ]),
  );

/**
 * Round whole numbers from 1, in even ratios. They pass a `top` below `count`.
 * @type {(top: number, count: number) => number[]}
 */
export const stopsUpTo = (top, count) =>
  Array.from({ length: count }, (_, i) =>
    Math.max(i + 1, Math.round(Number((top ** (i / (count - 1))).toPrecision(2)))),
  );

/**
 * Moves a value that suited another table to the nearest stop, and under its ceiling.
 * @type {(controls: Controls, settings: Settings) => Settings}
 */
export function onStops(controls, settings) {
  const moved = Object.entries(controls).flatMap(([name, { forTable, values = [] }]) => {
    if (!forTable || typeof settings[name] !== "number" || values.includes(settings[name])) return [];
    const distance = (/** @type {unknown} */ stop) => Math.abs(Number(stop) - settings[name]);
    return [[name, values.reduce((nearest, stop) => (distance(stop) < distance(nearest) ? stop : nearest))]];
  });
  return clamped(controls, { ...settings, ...Object.fromEntries(moved) });
}
