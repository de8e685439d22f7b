/** Values as dots that pile up on a number line. */
import { min, pairs } from "d3-array";
import { clamp, heightOf } from "./boxes.js";
import { label } from "./marks.js";
import { pinned } from "./plot.js";

/** @import { Maybe } from "../text/format.js" */
/** @import { Marks, Options, Point } from "./marks.js" */
/** @import { Plot } from "./plot.js" */
/** @typedef {{ places: Point[], radius: number }} Places */

/** Up to this many dots stand at their exact values; more go into bins. */
const FEW = 30;
/** Beyond this many, the dots are too small to need a node each. */
const MANY = 200;
/** In milliseconds. A large heap's dots travel quickly, so that fewer are in the air at once. */
const BRISK = 320;
/** In ems: the room for a dot in a bin. */
const PITCHES = [1.1, 0.85, 0.66, 0.5, 0.39, 0.3, 0.23, 0.18, 0.14];

/**
 * Each dot takes the lowest free level at its value.
 * @type {(lane: Plot, values: Maybe[], radius: number) => Places}
 */
export function swarm(lane, values, radius) {
  /** @type {number[][]} */
  const levels = [];
  const spots = values.map((value) => {
    const x = clamp(lane.x(value), lane.left, lane.right);
    const free = levels.findIndex((taken) => taken.every((other) => Math.abs(other - x) >= 2 * radius));
    const level = free < 0 ? levels.length : free;
    levels[level] ??= [];
    levels[level].push(x);
    return [lane.x(value), level];
  });
  const pitch = clamp((heightOf(lane) - 2 * radius) / Math.max(1, levels.length - 1), 0, 2 * radius + 1);
  return { places: spots.map(([x, level]) => [x, lane.bottom - radius - 2 - level * pitch]), radius };
}

/** @type {(wanted: number[], gap: number) => number[]} The nearest places that are `gap` apart, for places in rising order. */
function spreadOut(wanted, gap) {
  /** @type {{ start: number, size: number }[]} runs that touch */
  const runs = [];
  for (const x of wanted) {
    let run = { start: x, size: 1 };
    for (let last = runs.at(-1); last && last.start + last.size * gap > run.start; last = runs.at(-1)) {
      runs.pop();
      const size = last.size + run.size;
      run = { start: (last.start * last.size + (run.start - last.size * gap) * run.size) / size, size };
    }
    runs.push(run);
  }
  return runs.flatMap(({ start, size }) => Array.from({ length: size }, (_, i) => start + i * gap));
}

/**
 * A swarm of dots that carry text, and so must not overlap. In a lane too low for their stacks, they step aside.
 * @type {(lane: Plot, values: number[], radius: number) => Places}
 */
export function legibleSwarm(lane, values, radius) {
  const usual = swarm(lane, values, radius);
  const levels = Math.max(1, Math.floor(heightOf(lane) / (2 * radius)));
  if (new Set(usual.places.map(([, y]) => y)).size <= levels) return usual;
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  /** @type {Places["places"]} */
  const places = [];
  for (let level = 0; level < levels; level++) {
    const own = order.filter((_, place) => place % levels === level);
    const xs = spreadOut(
      own.map((i) => lane.x(values[i])),
      2 * radius,
    );
    const shift = Math.max(0, lane.left - xs[0]) + Math.min(0, lane.right - Number(xs.at(-1)));
    own.forEach((i, place) => (places[i] = [xs[place] + shift, lane.bottom - radius - 2 - level * 2 * radius]));
  }
  return { places, radius };
}

/** @typedef {{ width: number, centreOf: (x: number) => number }} Bins */

/**
 * Where values come only in steps, such as counts, each has its own column.
 * @type {(lane: Plot, xs: number[]) => Bins | undefined}
 */
function exactBins(lane, xs) {
  const distinct = [...new Set(xs)].sort((a, b) => a - b);
  const gap = min(pairs(distinct), ([a, b]) => b - a) ?? Infinity;
  const isStepped = distinct.length < xs.length / 2 && gap > 0.5 * lane.em;
  return isStepped ? { width: Math.min(0.85 * gap, 4 * lane.em), centreOf: (x) => x } : undefined;
}

/** @type {(lane: Plot, pitch: number) => Bins} About an em wide, and a whole number of dots. */
function evenBins(lane, pitch) {
  const width = pitch * Math.max(1, Math.round((0.9 * lane.em) / pitch));
  return { width, centreOf: (x) => lane.left + (Math.floor((x - lane.left) / width) + 0.5) * width };
}

/** @type {(xs: Float64Array, bins: Bins) => number} How many dots the fullest bin holds. `xs` are sorted. */
function fullest(xs, { centreOf }) {
  let most = 1;
  let run = 1;
  for (let i = 1; i < xs.length; i++) {
    run = centreOf(xs[i]) === centreOf(xs[i - 1]) ? run + 1 : 1;
    most = Math.max(most, run);
  }
  return most;
}

/**
 * A histogram of dots, as large as lets every peer fit.
 * @type {(lane: Plot, values: Maybe[], peers: Maybe[][]) => Places}
 */
function binned(lane, values, peers) {
  const onLane = (/** @type {Maybe} */ value) => clamp(lane.x(value), lane.left, lane.right);
  const all = [...new Set([values, ...peers])].map((series) => Float64Array.from(series, onLane).sort());
  const exact = exactBins(
    lane,
    all.flatMap((xs) => [...xs]),
  );
  const layoutAt = (/** @type {number} */ pitch) => {
    const bins = exact ?? evenBins(lane, pitch);
    const across = Math.max(1, Math.floor(bins.width / pitch + 1e-6));
    const tallest = Math.max(...all.map((xs) => fullest(xs, bins)));
    return { ...bins, pitch, across, levels: Math.ceil(tallest / across) };
  };
  const pitches = PITCHES.map((ems) => ems * lane.em).filter((pitch) => !exact || pitch <= exact.width);
  let layout = layoutAt(pitches[0]);
  for (const smaller of pitches.slice(1)) {
    if (layout.levels * layout.pitch <= 1.05 * heightOf(lane)) break;
    layout = layoutAt(smaller);
  }
  const { centreOf, pitch, across, levels } = layout;
  const rise = Math.min(pitch, (heightOf(lane) - pitch / 2) / levels);
  const filled = new Map();
  const place = (/** @type {number} */ x, /** @type {number} */ i) => {
    const centre = centreOf(x);
    const rank = filled.get(centre) ?? 0;
    filled.set(centre, rank + 1);
    const half = ((across - 1) / 2) * pitch;
    const seat = clamp(centre, lane.left + half, lane.right - half - 0.1) - half + (rank % across) * pitch + 0.05;
    return [
      lane.x(values[i]) === x ? seat : lane.x(values[i]),
      lane.bottom - pitch / 2 - 1 - Math.floor(rank / across) * rise,
    ];
  };
  return { places: values.map(onLane).map(place), radius: Math.max(1, pitch * 0.45) };
}

/**
 * Where a heap's dots go. They are sized so that each of `peers` would fit too: its neighbours, or what it will grow to.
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
  const duration = values.length > FEW ? BRISK : undefined;
  const dots = places.map((place, i) => {
    const from = [clamp(lane.x(values[i]), lane.left, lane.right), fallsFrom];
    /** @type {Options} */
    const standsOut = i === current ? { tone: "truth", front: true, style: "edged" } : {};
    const size = i === current ? Math.max(radius, 0.4 * lane.em) : radius;
    // A bin only rounds a value, so the dot that stands out leaves its seat for the exact place.
    const at = i === current ? [lane.x(values[i]), place[1]] : place;
    return pinned(`${key} ${i}`, lane, at, size, {
      from,
      duration,
      isMany: values.length > MANY,
      ...options,
      ...each?.(i),
      ...standsOut,
    });
  });
  const lower = places.filter(([x]) => x < lane.left);
  const higher = places.filter(([x]) => x > lane.right);
  const middle = lane.bottom - heightOf(lane) / 2;
  return [
    dots,
    lower.length > 0 && label(`${key} before`, [lane.left, middle], `← ${lower.length} further`, { style: "small" }),
    higher.length > 0 &&
      label(`${key} beyond`, [lane.right, middle], `${higher.length} further →`, { style: "end small" }),
  ];
}
