/** The list of features: a default that follows the target and the groups, and the reader's exceptions to it. */
import { listed } from "../text/format.js";
import { namesOf } from "./choices.js";
import { thatApply } from "./outcome.js";
import { quoted } from "./phrases.js";
import { checkColumns } from "./structure.js";
import { resultWarnings } from "./wording.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {Pick<Choices, "features" | "with" | "without">} Asked */

/** @type {Record<string, string>} By code. */
const SUSPICIONS = {
  "id-like": "looks like a name or a row number, which says nothing of new rows",
  "copies-target": "all but copies the target",
};
const MOST_LEVELS = 100;

/** @type {(names: string[]) => string[] | null} */
const orDefault = (names) => (names.length > 0 ? names : null);

/** @type {(asked: Partial<Asked>, usual: string[], values: string[]) => Record<"with" | "without", string[]>} */
const exceptions = ({ features, ...own }, usual, values) =>
  features
    ? {
        with: values.filter((name) => features.includes(name) && !usual.includes(name)),
        without: usual.filter((name) => !features.includes(name)),
      }
    : { with: own.with ?? [], without: own.without ?? [] };

/**
 * The features on offer. By default, all but the suspect and the mostly missing.
 * @param {import("../engine/session.js").Session} lab
 * @param {import("../engine/sources.js").Source} source
 * @param {Engine.Description} table
 * @param {{ target: string, asked: Asked, reserved: (string | undefined)[] }} roles
 */
export async function offerFeatures(lab, source, table, { target, asked, reserved }) {
  const { columns, rows } = table;
  const values = namesOf(columns, ({ name }) => name !== target);
  const check = await checkColumns(lab, source, table, target);
  const usual = namesOf(
    columns,
    ({ name, missing, levels }) =>
      ![target, ...reserved, ...check.suspects].includes(name) && missing * 2 < rows && levels <= MOST_LEVELS,
  );
  const own = exceptions(asked, usual, values);
  const value = values.filter(
    (name) => own.with.includes(name) || (usual.includes(name) && !own.without.includes(name)),
  );

  /** @type {(ticked: string[], settings: Partial<Asked>) => Asked} */
  const changes = (ticked, settings) => {
    const flipped = values.filter((name) => ticked.includes(name) !== value.includes(name));
    // The list on screen may be a tick behind the settings.
    const before = exceptions(settings, usual, values);
    /** @type {(names: string[], belongs: (name: string) => boolean) => string[] | null} */
    const revised = (names, belongs) =>
      orDefault([...names.filter((name) => !flipped.includes(name)), ...flipped.filter(belongs)]);
    return {
      features: null,
      with: revised(before.with, (name) => ticked.includes(name) && !usual.includes(name)),
      without: revised(before.without, (name) => !ticked.includes(name) && usual.includes(name)),
    };
  };
  // The others call for another scheme, and not for other features.
  const ofColumns = check.warnings.filter(({ path }) => !path.startsWith("scheme"));
  const heeded = ofColumns.filter(({ code, column = "" }) => code in SUSPICIONS && !value.includes(column));
  const unused = columns.filter(
    ({ name }) => ![target, ...reserved, ...value, ...heeded.map(({ column }) => column)].includes(name),
  );
  /** @type {(passes: (column: Engine.ColumnDescription) => boolean, why: string) => string | false} */
  const leftOut = (passes, why) => {
    const names = namesOf(unused, passes).map(quoted);
    return names.length > 0 && `${listed(names, 6)} ${names.length > 1 ? "are" : "is"} not among the features, ${why}.`;
  };
  const decisions = [
    ...heeded.map(({ code, column }) => ({
      code,
      column,
      message: `"${column}" ${SUSPICIONS[code]}, so it is not among the features.`,
      ...(code === "copies-target" && {
        action: { label: "Use it all the same", changes: changes([...value, String(column)], asked) },
      }),
    })),
    ...thatApply({
      unticked: leftOut(({ name }) => usual.includes(name), "by your choice"),
      "mostly-missing": leftOut(({ missing }) => missing * 2 >= rows, "for lack of a value in half the rows or more"),
      "many-levels": leftOut(
        ({ missing, levels }) => missing * 2 < rows && levels > MOST_LEVELS,
        `for having over ${MOST_LEVELS} categories`,
      ),
    }),
  ];
  return {
    features: { values, value, changes, canClear: values.length > 6 },
    decisions,
    cautions: resultWarnings(ofColumns.filter((warning) => !heeded.includes(warning))),
  };
}

/**
 * A column given this role leaves the features.
 * @type {(role: string) => (column: string, settings: Partial<Asked>) => object}
 */
export const reserving = (role) => (column, settings) => ({
  [role]: column,
  with: orDefault((settings.with ?? []).filter((name) => name !== column)),
});
