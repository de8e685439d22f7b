/** Which columns play a lesson's roles. */
import { isGappy, isRowNumber, reasonAgainst } from "./columns.js";

/** @import { Profile } from "./columns.js" */
/** @import { Needs, Role } from "./needs.js" */
/** @typedef {{ x: string[], y: string[] }} ColumnRoles */

/** @type {(text: string, names: string[]) => string[]} One name, several split by commas, or a JSON list of them. */
function namesIn(text, names) {
  if (names.includes(text)) return [text];
  try {
    const list = JSON.parse(text);
    if (Array.isArray(list)) return list.map(String);
  } catch {
    // Then it is split by commas.
  }
  return text.split(",").flatMap((name) => name.trim() || []);
}

/**
 * The columns that the settings name, and for a role that they leave open, those that suit it best.
 * @param {Needs} needs
 * @param {Profile[]} profiles
 * @param {{ x?: string, y?: string }} settings
 * @param {ColumnRoles & { leaks?: string[] }} preferred
 * @returns {ColumnRoles}
 */
export function assignRoles(needs, profiles, settings, preferred) {
  const names = profiles.map(({ name }) => name);
  const [givenX, givenY] = [settings.x, settings.y].map((text) =>
    text === undefined ? undefined : [...new Set(namesIn(text, names))],
  );
  /** @type {(role: Role, orders: string[][], taken: string[]) => string[]} */
  const best = (role, orders, taken) => {
    const rank = (/** @type {Profile} */ { isNumber, distinct }) =>
      Number(!!role.startsSimple && !(isNumber && distinct > 2));
    const inOrder = (/** @type {string[]} */ order) =>
      order.flatMap((name) => profiles[names.indexOf(name)] ?? []).sort((a, b) => rank(a) - rank(b));
    const suited = [...new Set(orders.flatMap(inOrder))].filter(
      (profile) => !taken.includes(profile.name) && !isRowNumber(profile) && !reasonAgainst(role, profile),
    );
    // A column that is largely gaps would take most rows with it, so it is a last resort.
    const full = suited.filter((profile) => !isGappy(profile));
    const chosen = full.length > 0 ? full.slice(0, role.startsSimple ? 1 : (role.most ?? 1)) : suited.slice(0, 1);
    return role.isOptional ? [] : chosen.map(({ name }) => name);
  };
  // What is predicted tends to stand last in a file.
  const y = givenY ?? best(needs.y, [preferred.y, names.toReversed()], givenX ?? []);
  return { x: givenX ?? best(needs.x, [preferred.x, names], [...y, ...(preferred.leaks ?? [])]), y };
}

/** @type {(role: Role) => string} */
const wanted = ({ takes }) => (takes.includes("number") ? "numbers" : "exactly two classes, such as yes and no");

/** @type {(needs: Needs, profiles: Profile[], roles: ColumnRoles, table: string) => string | undefined} */
export function faultOfRoles(needs, profiles, roles, table) {
  for (const part of /** @type {const} */ (["y", "x"])) {
    const [role, chosen] = [needs[part], roles[part]];
    for (const name of chosen) {
      const profile = profiles.find((profile) => profile.name === name);
      const reason = profile ? reasonAgainst(role, profile) : `${table} has no column “${name}”.`;
      if (reason) return `${reason} Choose another column under ${role.label}.`;
    }
    if (chosen.length > (role.most ?? 1))
      return `${role.label} names ${chosen.length} columns, and this lesson takes ${role.most ?? 1}.`;
    if (chosen.length > 0 || role.isOptional) continue;
    const others = roles[part === "x" ? "y" : "x"];
    return profiles.some((profile) => !others.includes(profile.name) && !reasonAgainst(role, profile))
      ? `Choose a column under ${role.label}.`
      : `${role.label} needs a column of ${wanted(role)}, and ${table} has none${others.length > 0 && role.takes.includes("number") ? " to spare" : ""}. Choose another table.`;
  }
  const twice = roles.x.find((name) => roles.y.includes(name));
  if (twice !== undefined) return `“${twice}” is under both ${needs.x.label} and ${needs.y.label}. Change one of them.`;
}
