/** The list of features: a default that follows the target and the groups, and the reader's exceptions to it. */

/** @import { Choices } from "./choices.js" */
/** @typedef {Pick<Choices, "features" | "with" | "without">} Asked */

/** @type {(names: string[]) => string[] | null} */
export const orDefault = (names) => (names.length > 0 ? names : null);

/**
 * @param {Asked} asked
 * @param {string[]} values the columns on offer
 * @param {string[]} usualNames those that are ticked by default
 */
export function featureControl(asked, values, usualNames) {
  const usual = new Set(usualNames);
  /** @param {Partial<Asked>} settings */
  const exceptions = ({ features, ...own }) => {
    if (!features) return { with: own.with ?? [], without: own.without ?? [] };
    const fixed = new Set(features);
    return {
      with: values.filter((name) => fixed.has(name) && !usual.has(name)),
      without: usualNames.filter((name) => !fixed.has(name)),
    };
  };
  const own = exceptions(asked);
  const [added, removed] = [new Set(own.with), new Set(own.without)];
  const value = values.filter((name) => added.has(name) || (usual.has(name) && !removed.has(name)));

  /** @type {(ticked: string[], settings: Partial<Asked>) => Asked} */
  const changes = (tickedNames, settings) => {
    const [ticked, shown] = [new Set(tickedNames), new Set(value)];
    const flipped = new Set(values.filter((name) => ticked.has(name) !== shown.has(name)));
    // The list on screen may be a tick behind the settings.
    const before = exceptions(settings);
    /** @type {(names: string[], belongs: (name: string) => boolean) => string[] | null} */
    const revised = (names, belongs) =>
      orDefault([...names.filter((name) => !flipped.has(name)), ...[...flipped].filter(belongs)]);
    return {
      features: null,
      with: revised(before.with, (name) => ticked.has(name) && !usual.has(name)),
      without: revised(before.without, (name) => !ticked.has(name) && usual.has(name)),
    };
  };
  return { values, value, changes, canClear: values.length > 6 };
}

/**
 * A column given this role leaves the features.
 * @type {(role: string) => (column: string, settings: Partial<Asked>) => object}
 */
export const reserving = (role) => (column, settings) => ({
  [role]: column,
  with: orDefault((settings.with ?? []).filter((name) => name !== column)),
});
