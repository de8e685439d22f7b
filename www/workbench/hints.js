/** @import { Description, Warning } from "../../pkg/engine.js" */

const NAMES_A_GROUP = /patient|subject|participant|person|user|customer|household|(^|[ _.])id$/i;

/**
 * Choices that the table suggests, but that only the user can make.
 * @param {Description} table
 * @param {string} target
 * @param {unknown[]} firstTargets
 * @param {string[]} features
 * @param {Record<string, string | undefined>} roles the columns that the scheme uses
 * @returns {Warning[]}
 */
export function hints({ columns }, target, firstTargets, features, roles) {
  const values = new Set(firstTargets.filter((value) => typeof value === "number"));
  const groupLike = columns.find(
    ({ name, levels }) => features.includes(name) && (NAMES_A_GROUP.test(name) || levels >= 15),
  );
  const messages = {
    "two-values":
      values.size === 2 &&
      `"${target}" holds two numbers and is treated as a quantity. To classify, set its type to category, just above.`,
    "group-like":
      groupLike &&
      !roles.groups &&
      `If rows with the same "${groupLike.name}" belong together and you will predict for new ones, choose it under Groups. Otherwise these errors are too low.`,
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}
