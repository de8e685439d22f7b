/** The target's values, and the table read so that two numbers are two classes. */
import { thatApply } from "../outcome.js";
import { tally } from "../values.js";

/** @import { Description } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { FileSource } from "../table/source.js" */

/** @type {(table: Description, name: string) => import("../../../pkg/engine.js").ColumnDescription | undefined} */
const columnOf = ({ columns }, name) => columns.find((column) => column.name === name);

/** @type {(source: FileSource, name: string) => FileSource} */
const withCategory = ({ key, recipe, isFile }, name) => ({
  key: JSON.stringify([key, name]),
  recipe: { ...recipe, options: { ...recipe.options, types: { ...recipe.options.types, [name]: "category" } } },
  isFile,
});

/**
 * @param {import("../choices.js").Choices} choices
 * @param {Session} lab
 * @param {{ source: FileSource, table: Description }} asRead
 * @param {string} name
 */
export async function readTarget({ binary }, lab, asRead, name) {
  const column = columnOf(asRead.table, name);
  const numbers = column?.type === "number" && !column.date ? [...(await tally(lab, asRead.source, name)).keys()] : [];
  const hasTwoNumbers = numbers.length === 2;
  let { source, table } = asRead;
  if (hasTwoNumbers && binary === "classes") {
    source = withCategory(source, name);
    table = await lab.run("describe", source, {});
  }
  // As text, 1 and 1.0 would be two classes.
  const isMisspelt = source !== asRead.source && columnOf(table, name)?.levels !== 2;
  if (isMisspelt) ({ source, table } = asRead);
  const kind = columnOf(table, name)?.type ?? "number";
  const holds = `"${name}" holds only ${numbers.join(" and ")}`;
  const notice = {
    column: name,
    message: `${holds}, which are taken as ${kind === "category" ? "two classes" : "amounts"}.`,
    action:
      kind === "category"
        ? { label: "Take them as amounts", changes: { binary: "numbers" } }
        : { label: "Take them as classes", changes: { binary: "classes" } },
  };
  const misspelt = `${holds}, but spells those or its gaps in several ways, so they are taken as amounts. For classes, make them alike in the file.`;
  return {
    source,
    table,
    kind,
    hasTwoNumbers,
    /** The rows of each class, in the order of their names. */
    classes: kind === "category" ? await tally(lab, source, name) : new Map(),
    rows: table.rows - (column?.missing ?? 0),
    decisions: thatApply({ "two-values": hasTwoNumbers && (isMisspelt ? misspelt : notice) }),
  };
}
