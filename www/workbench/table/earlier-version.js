/** Finds the earlier table whose settings a newly chosen file should take over. */
import { namedColumns } from "../choices.js";

/** @import { Settings } from "../../settings/settings.js" */
/** @typedef {{ id: string, name: string, columns: string[] }} Outline */

/**
 * A table with most of an earlier one's columns is taken for a new version of it.
 * @param {Outline} table
 * @param {Outline | undefined} own the reader's table until now
 * @param {Settings | undefined} settings the latest for a table of the reader's
 * @param {(Outline & { settings: Settings })[]} kept
 * @returns {{ settings: Settings, name?: string } | undefined} with the earlier table's name, if it was another
 */
export function earlierVersionOf(table, own, settings, kept) {
  const hasMostOf = (/** @type {string[]} */ columns) =>
    columns.length === 0 || columns.filter((name) => table.columns.includes(name)).length * 2 > columns.length;
  const isLoaded = own && settings && [own.name, ""].includes(settings.file);
  // A link that came without its table has been waiting for this one.
  if (settings && !isLoaded && (settings.file === table.name || hasMostOf(namedColumns(settings)))) return { settings };
  const known = isLoaded ? [{ ...own, settings }, ...kept] : kept;
  const same = known.find(({ id }) => id === table.id);
  if (same) return { settings: same.settings };
  const related = known.filter(({ columns }) => hasMostOf(columns));
  return related.find(({ name }) => name === table.name) ?? related[0];
}
