/** Divides the stage. Every length is a share of a box or a number of ems, so that a scene fits any size. */
import { greatest } from "d3-array";
import { textWidth } from "../charts/frame.js";
import { range } from "../text/format.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Frame */
/** @typedef {Frame & { em: number, isNarrow: boolean }} Box `em` is the size of a label */

/** @type {(box: Frame) => number} */
export const widthOf = ({ left, right }) => right - left;

/** @type {(box: Frame) => number} */
export const heightOf = ({ top, bottom }) => bottom - top;

/** @type {(box: Frame) => number[]} */
export const centreOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @type {(text: string, em: number) => number} At most this, in bold too. */
export const labelWidth = (text, em) => (textWidth(text) * em * 1.08) / 12;

/** @type {(box: Box, ems: Partial<Frame>) => Box} */
export const inset = (box, { left = 0, top = 0, right = 0, bottom = 0 }) => ({
  em: box.em,
  isNarrow: box.isNarrow,
  left: box.left + left * box.em,
  top: box.top + top * box.em,
  right: box.right - right * box.em,
  bottom: box.bottom - bottom * box.em,
});

/** @type {(start: number, end: number, shares: number[] | number, gap: number) => number[][]} */
function spans(start, end, shares, gap) {
  const weights = Array.isArray(shares) ? shares : new Array(shares).fill(1);
  const unit = (end - start - gap * (weights.length - 1)) / weights.reduce((sum, weight) => sum + weight, 0);
  let next = start;
  return weights.map((weight) => {
    const span = [next, next + weight * unit];
    next = span[1] + gap;
    return span;
  });
}

/** @typedef {(box: Box, shares: number[] | number, gap?: number) => Box[]} Division A number means so many equal parts. */

/** @type {Division} */
export const rows = (box, shares, gap = 0) =>
  spans(box.top, box.bottom, shares, gap * box.em).map(([top, bottom]) => ({ ...inset(box, {}), top, bottom }));

/** @type {Division} */
export const columns = (box, shares, gap = 0) =>
  spans(box.left, box.right, shares, gap * box.em).map(([left, right]) => ({ ...inset(box, {}), left, right }));

/** @type {(box: Box, shares: number[], narrowShares?: number[]) => Box[]} Side by side, or stacked on a phone. */
export const beside = (box, shares, narrowShares = shares) =>
  box.isNarrow ? rows(box, narrowShares, 0.3) : columns(box, shares, 2);

/** @type {(box: Box, across: number, down: number, gap?: number) => Box[]} */
export const cells = (box, across, down, gap = 0) => rows(box, down, gap).flatMap((row) => columns(row, across, gap));

/**
 * Places for dots in a centred block, as large as the box allows.
 * @param {Box} box
 * @param {number} count
 * @param {number} [most] the largest radius, in ems
 */
export function pack(box, count, most = 0.55) {
  const pitchWith = (/** @type {number} */ across) =>
    Math.min(widthOf(box) / across, heightOf(box) / Math.ceil(count / across));
  // A full last line is worth dots that are a little smaller.
  const merit = (/** @type {number} */ across) => pitchWith(across) * (count % across === 0 ? 1.2 : 1);
  const across = greatest(range(1, count), merit) ?? 1;
  const pitch = Math.min(pitchWith(across), most * box.em * 2.8);
  const [x, y] = centreOf(box);
  const place = (/** @type {number} */ i) => [
    x + ((i % across) - (across - 1) / 2) * pitch,
    y + (Math.floor(i / across) - (Math.ceil(count / across) - 1) / 2) * pitch,
  ];
  return { places: range(0, count - 1).map(place), radius: Math.min(most * box.em, pitch * 0.4) };
}
