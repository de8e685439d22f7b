/** What a lesson's points are, and their text in a link. docs/embedding.md has the format. */

/** @import { Axis } from "../charts/frame.js" */
/** @import { Session } from "../engine/session.js" */
/**
 * @typedef {(number[] | undefined)[]} Slots x, y and class. A removed point leaves its slot, so the others keep their marks
 *
 * @typedef {object} PointsSpec
 * @property {string} noun one row
 * @property {Axis & { digits: number }} x
 * @property {Axis & { digits: number }} [y]
 * @property {string[]} [classes] the names of two
 * @property {number} fewest
 * @property {number} most
 * @property {(lab: Session) => Promise<number[][]>} start
 */

/** @type {(spec: PointsSpec) => (Axis & { digits: number })[]} */
export const axesOf = ({ x, y }) => (y ? [x, y] : [x]);

/** @type {(slots: Slots) => string} With separators that a link leaves as they are. */
export const writePoints = (slots) => slots.map((values) => values?.join("_") ?? "").join("*");

/** @type {(spec: PointsSpec, text: string) => Slots | undefined} Undefined if the text holds anything else. */
export function readPoints(spec, text) {
  const axes = axesOf(spec);
  const fits = (/** @type {string} */ cell, /** @type {number} */ i) =>
    i < axes.length
      ? /^-?\d+(\.\d{1,3})?$/.test(cell) && axes[i].domain[0] <= Number(cell) && Number(cell) <= axes[i].domain[1]
      : /^[01]$/.test(cell);
  const slots = text.split("*").map((slot) => (slot === "" ? undefined : slot.split("_")));
  const isPoint = (/** @type {string[]} */ cells) =>
    cells.length === axes.length + (spec.classes ? 1 : 0) && cells.every(fits);
  const isValid = slots.length <= spec.most && slots.every((cells) => !cells || isPoint(cells));
  return isValid ? slots.map((cells) => cells?.map(Number)) : undefined;
}
