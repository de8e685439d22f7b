/** What the reader should know about how the settings meet the table. */
import { CONTROLS, NONE, ROLES, namesOf } from "./choices.js";
import { thatApply } from "./outcome.js";

/** @import { Description } from "../../pkg/engine.js" */
/** @import { Notice } from "./outcome.js" */
/** @import { Choices, Offers } from "./choices.js" */

/**
 * Settings that do not fit the table.
 * @type {(choices: Choices, file: string, table: Description, controls: Offers) => Notice[]}
 */
export function mismatches(choices, file, { columns }, controls) {
  const known = new Set(["", NONE, ...namesOf(columns)]);
  const isLost = (/** @type {string} */ name) => !known.has(name);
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
    "lost-columns": lost.length > 0 && `This table has no column ${lost.join(", ")}, so check the settings.`,
    "groups-are-target":
      !controls.groups?.absent &&
      choices.groups === controls.target?.value &&
      `"${choices.groups}" cannot be both ${controls.target.label ?? CONTROLS.target.label} and Groups, so no groups are used.`,
  });
}
