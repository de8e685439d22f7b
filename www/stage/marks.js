/** Marks are plain data. One that keeps its key from scene to scene keeps its node, and travels. */

/** @import { Tone } from "../charts/frame.js" */
/** @import { Box, Frame } from "./boxes.js" */
/** @typedef {number[]} Point x and y, in the stage's own pixels */
/**
 * @typedef {object} Grip What the reader can do with a mark.
 * @property {string} group marks that share one stop of the Tab key
 * @property {string} name what a screen reader says of it
 * @property {boolean} [isSelected] whether the keyboard should be on it
 * @property {() => void} [pick] it was pressed or, if it cannot move, pointed at
 * @property {(to: Point) => void} [move]
 * @property {number} [stride] how far an arrow key moves it, if not by a nudge
 * @property {() => void} [remove]
 *
 * @typedef {object} Options
 * @property {Tone} [tone]
 * @property {string} [style] classes of charts.css and stage.css
 * @property {"circle" | "diamond" | "square" | "left" | "right" | "up" | "down"} [shape] of a dot
 * @property {Point} [from] where it starts when it is new; otherwise it fades in
 * @property {number} [delay] in milliseconds
 * @property {string} [parts] the symbols of a formula that light it, split by spaces
 * @property {boolean} [front] whether it lies over others of its kind
 * @property {number} [duration] the longest that it may take to travel, in milliseconds
 * @property {boolean} [isMany] whether it is one of so many dots that they should share a node
 * @property {boolean} [cuts] whether it jumps, because travelling would suggest that it is the same thing
 * @property {number} [opacity]
 * @property {Frame} [within] a line is cut off above and below this
 * @property {Grip} [grip]
 * @property {(at: Point) => void} [sweep] for a box: follows a press on its empty space until it is let go
 * @property {(at: Point) => void} [tap] for a box: takes a click on its empty space
 *
 * @typedef {Options & { kind: "dot" | "line" | "box" | "area" | "label", key: string, at: number[], text?: string }} Mark
 * @typedef {Mark & { grip: Grip }} Handle
 * @typedef {Mark | false | null | undefined | Marks[]} Marks
 * @typedef {(stage: Box) => Marks} Scene
 */

/** @type {(key: string, centre: Point, radius: number, options?: Options) => Mark} */
export const dot = (key, centre, radius, options) => ({ kind: "dot", key, at: [...centre, radius], ...options });

/** @type {(key: string, points: Point[], options?: Options) => Mark} */
export const line = (key, points, options) => ({ kind: "line", key, at: points.flat(), ...options });

/** @type {(key: string, edges: Frame, options?: Options) => Mark} */
export const box = (key, { left, top, right, bottom }, options) => ({
  kind: "box",
  key,
  at: [left, top, right, bottom],
  ...options,
});

/** @type {(key: string, path: string, options?: Options) => Mark} An outline of any shape. It cannot travel. */
export const area = (key, path, options) => ({ kind: "area", key, at: [], text: path, ...options });

/** @type {(key: string, at: Point, text: string, options?: Options) => Mark} `at` is level with the text's middle. */
export const label = (key, at, text, options) => ({ kind: "label", key, at, text, ...options });

/**
 * A dot with text in it.
 * @type {(key: string, centre: Point, radius: number, text: string, options?: Options) => Mark[]}
 */
export function token(key, centre, radius, text, options = {}) {
  const { from, delay, cuts, parts, tone, style } = options;
  const lettering = style?.includes("ring") ? "middle small" : "middle small reversed";
  return [
    dot(key, centre, radius, options),
    label(`${key} text`, centre, text, { from, delay, cuts, parts, tone, style: lettering }),
  ];
}

/**
 * The marks in one list, without those that an undefined number would misplace.
 * @param {Marks} marks
 * @returns {Mark[]}
 */
export const flatten = (marks) =>
  Array.isArray(marks) ? marks.flatMap(flatten) : marks && marks.at.every(Number.isFinite) ? [marks] : [];

/** @type {(marks: Mark[]) => Handle[]} */
export const handlesOf = (marks) => /** @type {Handle[]} */ (marks.filter(({ grip }) => grip));

/** @type {(mark: Mark) => Point} Of a dot or a box. */
export const middleOf = ({ kind, at: [left, top, right, bottom] }) =>
  kind === "dot" ? [left, top] : [(left + right) / 2, (top + bottom) / 2];
