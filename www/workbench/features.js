/** The list of features: a default that follows the target and the groups, and the reader's exceptions to it. */
import { namesOf } from "./choices.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {Pick<Choices, "features" | "with" | "without">} Asked */

/** @type {Record<string, string>} By reason. */
const SUSPICIONS = {
  "id-like": "looks like a name or a row number, which says nothing of new rows",
  "copies-target": "all but copies the target",
};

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
export async function offerFeatures(lab, source, { columns, rows }, { target, asked, reserved }) {
  const values = namesOf(columns, ({ name }) => name !== target);
  const check = await lab.run("checkFeatures", source, { target, features: values });
  const usual = namesOf(
    columns,
    ({ name, missing, levels }) =>
      ![target, ...reserved, ...check.suspects].includes(name) && missing * 2 < rows && levels <= 100,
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
  // These call for another scheme, and not for other features.
  const structure = check.warnings.filter(({ path }) => path.startsWith("scheme"));
  const ofColumns = check.warnings.filter((warning) => !structure.includes(warning));
  /** @type {import("../ui/figure.js").Caution[]} */
  const warnings = ofColumns.map(({ code, reason, values: { column }, message }) => {
    const isLeftOut = reason in SUSPICIONS && !value.includes(String(column));
    return {
      code,
      message: isLeftOut ? `"${column}" ${SUSPICIONS[reason]}, so it is not among the features.` : message,
    };
  });
  return { features: { values, value, changes }, warnings, structure };
}

/** @type {(role: string) => (column: string, settings: Partial<Asked>) => object} A column given this role leaves the features. */
export const reserving = (role) => (column, settings) => ({
  [role]: column,
  with: orDefault((settings.with ?? []).filter((name) => name !== column)),
});
