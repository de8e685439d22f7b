/** Turns the workbench's choices into a way of splitting. */
import { NONE, isNumber, named, namesOf, offer } from "../choices.js";
import { reserving } from "../features.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */

/** @type {Record<Choices["scheme"], string[]>} */
export const SCHEME_CONTROLS = {
  kfold: ["k", "repeats", "strata", "groups"],
  holdout: ["test", "strata", "groups"],
  monteCarlo: ["test", "splits", "strata", "groups"],
  loo: ["groups"],
  bootstrap: ["splits", "strata", "groups"],
  rollingOrigin: ["k", "time"],
  custom: ["folds"],
};

/** @type {(choices: Choices, columns: Record<string, string | undefined>) => Engine.Scheme} */
export function schemeOf({ scheme: method, k, repeats, test, splits }, { strata, groups, time, folds }) {
  const options = {
    kfold: { k, repeats, strata, groups },
    holdout: { test: test / 100, strata, groups },
    monteCarlo: { test: test / 100, repeats: splits, strata, groups },
    loo: { groups },
    bootstrap: { repeats: splits, strata, groups },
    rollingOrigin: { k, time },
    custom: { column: folds },
  };
  return /** @type {Engine.Scheme} */ ({ method, ...options[method] });
}

/**
 * Offers columns as strata, groups, time and folds. `used` names those that the chosen scheme takes.
 * @param {Choices} choices
 * @param {Engine.Description} table
 * @param {string} target
 * @param {Engine.ColumnType} kind the target's
 */
export function offerRoles(choices, { columns, rows }, target, kind) {
  const { rng } = choices;
  const others = namesOf(columns, ({ name }) => name !== target);
  // The other streams have a counterpart only for stratified k-fold by class, in Python.
  const canStratify = rng === "default" || (rng === "python" && kind === "category" && choices.scheme === "kfold");
  const roles = {
    strata: offer(
      choices.strata,
      [NONE, ...namesOf(columns)],
      canStratify && (kind === "category" || rows >= 30) ? target : NONE,
    ),
    groups: { ...offer(choices.groups, [NONE, ...others]), changes: reserving("groups") },
    time: {
      ...offer(choices.time, [NONE, ...namesOf(columns, isNumber)], columns.find(({ date }) => date)?.name),
      name: (/** @type {string} */ name) => (name === NONE ? "File order" : name),
    },
    folds: {
      ...offer(
        choices.folds,
        others,
        others.find((name) => /fold/i.test(name)),
      ),
      changes: reserving("folds"),
    },
  };
  const used = Object.fromEntries(
    Object.entries(roles)
      .filter(([name]) => SCHEME_CONTROLS[choices.scheme].includes(name))
      .map(([name, role]) => [name, named(role)]),
  );
  return { roles, used };
}
