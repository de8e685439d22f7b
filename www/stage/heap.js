/** Values as dots that pile up on a number line. */
import { max } from "d3-array";
import { range } from "../format.js";
import { clamp, heightOf, widthOf } from "./boxes.js";
import { label } from "./marks.js";
import { pinned } from "./plot.js";

/** @import { Maybe } from "../format.js" */
/** @import { Marks, Options, Point } from "./marks.js" */
/** @import { Plot } from "./plot.js" */
/** @typedef {{ places: Point[], radius: number }} Places */

/** Up to this many dots stand at their exact values; more go into bins. */
const FEW = 30;

/** @type {(lane: Plot, values: Maybe[], radius: number) => Places} Each dot takes the lowest free level at its value. */
export function swarm(lane, values, radius) {
  /** @type {number[][]} */
  const levels = [];
  const spots = values.map((value) => {
    const x = clamp(lane.x(value), lane.left, lane.right);
    const free = levels.findIndex((taken) => taken.every((other) => Math.abs(other - x) >= 2 * radius));
    const level = free < 0 ? levels.length : free;
    (levels[level] ??= []).push(x);
    return [lane.x(value), level];
  });
  const pitch = clamp((heightOf(lane) - 2 * radius) / Math.max(1, levels.length - 1), 0, 2 * radius + 1);
  return { places: spots.map(([x, level]) => [x, lane.bottom - radius - 2 - level * pitch]), radius };
}

/** @type {(lane: Plot, values: Maybe[], peers: Maybe[][]) => Places} A histogram of dots, as large as lets every peer fit. */
function binned(lane, values, peers) {
  const bins = Math.round(widthOf(lane) / lane.em / (lane.isNarrow ? 0.9 : 1.1));
  const width = widthOf(lane) / bins;
  const binOf = (/** @type {Maybe} */ value) => clamp(Math.floor((lane.x(value) - lane.left) / width), 0, bins - 1);
  const tallestOf = (/** @type {Maybe[]} */ series) => {
    const counts = new Array(bins).fill(0);
    for (const value of series) counts[binOf(value)] += 1;
    return Math.max(...counts);
  };
  const tallest = max([values, ...peers], tallestOf) ?? 1;
  // Levels may overlap a little, which lets the dots stay large for longer.
  const fits = (/** @type {number} */ across) => (Math.ceil(tallest / across) * width) / across <= 1.3 * heightOf(lane);
  const across = range(1, 8).find(fits) ?? 8;
  const pitch = width / across;
  const rise = Math.min(pitch, (heightOf(lane) - pitch / 2) / Math.ceil(tallest / across));
  const filled = new Array(bins).fill(0);
  const place = (/** @type {Maybe} */ value) => {
    const [bin, x] = [binOf(value), lane.x(value)];
    const rank = filled[bin]++;
    const isBeyond = x < lane.left || x > lane.right;
    const y = lane.bottom - pitch / 2 - 1 - Math.floor(rank / across) * rise;
    return [isBeyond ? x : lane.left + bin * width + ((rank % across) + 0.5) * pitch, y];
  };
  return { places: values.map(place), radius: Math.max(1, pitch * 0.45) };
}

/**
 * Where a heap's dots go. Heaps that name each other as `peers` get dots of one size.
 * @type {(lane: Plot, values: Maybe[], peers?: Maybe[][]) => Places}
 */
export const heapPlaces = (lane, values, peers = []) =>
  values.length <= FEW ? swarm(lane, values, (lane.isNarrow ? 0.4 : 0.5) * lane.em) : binned(lane, values, peers);

/**
 * @param {string} key
 * @param {Plot} lane
 * @param {Maybe[]} values
 * @param {Options & { peers?: Maybe[][], current?: number, fallsFrom?: number, each?: (i: number) => Options }} [options]
 *   `current` is the dot that stands out; new dots fall from the height `fallsFrom`
 * @returns {Marks}
 */
export function heap(key, lane, values, { peers, current, fallsFrom = lane.top, each, ...options } = {}) {
  const { places, radius } = heapPlaces(lane, values, peers);
  const dots = places.map((place, i) => {
    const from = [clamp(lane.x(values[i]), lane.left, lane.right), fallsFrom];
    /** @type {Options} */
    const standsOut = i === current ? { tone: "truth", front: true, style: "edged" } : {};
    const size = i === current ? Math.max(radius, 0.4 * lane.em) : radius;
    return pinned(`${key} ${i}`, lane, place, size, { from, ...options, ...each?.(i), ...standsOut });
  });
  const beyond = places.filter(([x]) => x > lane.right).length;
  const note = [lane.right, lane.bottom - heightOf(lane) / 2];
  return [dots, beyond > 0 && label(`${key} beyond`, note, `${beyond} further →`, { style: "end small" })];
}
