/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */

/** @type {WeakMap<object, (number | string)[]>} A pass runs on every change, and a column can be long. */
const known = new WeakMap();

/** @type {(lab: Session, source: Source, name: string) => Promise<(number | string)[]>} A whole column's, in order. */
export async function distinctValues(lab, source, name) {
  const cells = (await lab.run("columns", source, { names: [name] }))[name];
  const values =
    known.get(cells) ?? [...new Set(cells)].filter((cell) => cell !== null).sort((a, b) => (a < b ? -1 : 1));
  known.set(cells, values);
  return values;
}
