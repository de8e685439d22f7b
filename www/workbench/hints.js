/** What the reader should know about how the settings meet the table. */
import { CONTROLS, NONE, ROLES, namesOf } from "./choices.js";

/** @import { Description, Warning } from "../../pkg/engine.js" */
/** @import { Caution } from "../ui/figure.js" */
/** @import { Choices, Offers } from "./choices.js" */

/** @type {(messages: Record<string, string | false | undefined>) => Caution[]} */
const thatApply = (messages) =>
  Object.entries(messages).flatMap(([code, message]) => (message ? [{ code, message }] : []));

/**
 * A choice that the target suggests, but that only the user can make.
 * @param {string} target
 * @param {unknown[]} firstTargets
 */
export function targetHints(target, firstTargets) {
  const values = new Set(firstTargets.filter((value) => typeof value === "number"));
  return thatApply({
    "two-values":
      values.size === 2 &&
      `"${target}" holds two numbers and is treated as a quantity. To classify, set its type to category, just above.`,
  });
}

/**
 * The structure that the engine found in the rows, unless the scheme already respects it.
 * @param {Warning[]} structure
 * @param {Record<string, string | undefined>} roles the columns that the scheme uses
 */
export function structureHints(structure, roles) {
  const [series, subjects] = ["time-order", "repeated-measures"].map((own) =>
    structure.find(({ code }) => code === own),
  );
  const underTime = series?.column ? `, which trains on the past, and then choose "${series.column}" under Time` : "";
  const underGroups =
    "groups" in roles ? "choose that column under Groups" : "set Scheme to k-fold and choose that column under Groups";
  return thatApply({
    "time-order":
      series &&
      !("time" in roles) &&
      `In ${series.column ? `order of "${series.column}"` : "the file's order"}, each row's target is much like the one before. If you will predict later rows, these errors are probably too low: set Scheme to Rolling origin${underTime}.`,
    "repeated-measures":
      subjects &&
      !roles.groups &&
      roles.folds !== subjects.column &&
      `Rows with the same "${subjects.column}" are alike, so training on some gives away the others. If you will predict for a new "${subjects.column}", these errors are probably too low: ${underGroups}.`,
  });
}

/**
 * What the scheme does not use, though the reader may think that it does.
 * @param {Choices} choices
 * @param {string | undefined} groups the column chosen, whether or not the scheme uses it
 * @param {Record<string, string | undefined>} roles the columns that the scheme uses
 */
export function unusedRoles({ scheme, time }, groups, roles) {
  const name = CONTROLS.scheme.name?.(scheme);
  return thatApply({
    "groups-unused":
      groups &&
      groups !== roles.folds &&
      !("groups" in roles) &&
      `${name} does not use Groups, so rows with the same "${groups}" may be both trained on and held out. These errors may be too low for a new "${groups}"; for that, set Scheme to k-fold.`,
    "file-order":
      "time" in roles &&
      !roles.time &&
      "Rolling origin is using the file's order as time, with the first line oldest. If that is wrong, choose a column under Time.",
    "time-unused":
      !("time" in roles) &&
      !["", NONE].includes(time) &&
      `${name} does not use Time, so it may train on rows with a later "${time}" than those held out.`,
  });
}

/** @type {(choices: Choices, file: string, table: Description, controls: Offers) => Caution[]} Settings that do not fit the table. */
export function mismatches(choices, file, { columns }, controls) {
  const names = namesOf(columns);
  const isLost = (/** @type {string} */ name) => !["", NONE, ...names].includes(name);
  const lost = [
    ...ROLES.filter((role) => !controls[role]?.absent && isLost(choices[role])).map(
      (role) => `"${choices[role]}" (${controls[role]?.label ?? CONTROLS[role].label})`,
    ),
    ...(controls.features?.absent ? [] : (choices.features ?? choices.with ?? []))
      .filter(isLost)
      .map((name) => `"${name}" (Features)`),
  ];
  return thatApply({
    "other-file":
      choices.data === "own" &&
      !["", file].includes(choices.file) &&
      `These settings were made for ${choices.file}, but the table is ${file}.`,
    "lost-columns": lost.length > 0 && `This table has no column ${lost.join(", ")}, so check the settings below.`,
    "groups-are-target":
      !controls.groups?.absent &&
      choices.groups === controls.target?.value &&
      `"${choices.groups}" cannot be both ${controls.target.label ?? CONTROLS.target.label} and Groups, so no groups are used.`,
  });
}
