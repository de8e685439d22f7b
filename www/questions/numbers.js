/** Live numbers: `{{…}}` names a number that a page shows, or that the engine gave it. docs/courses.md has the forms. */
import { significant } from "../text/format.js";

/** @import { Figure, View } from "../lessons/lesson.js" */
/**
 * @typedef {object} Numbers What can be named.
 * @property {Pick<View, "stats" | "figures">} view
 * @property {import("../settings/settings.js").Settings} [settings]
 * @property {{ call: string, result: unknown }[]} [calls]
 */

const LIVE = /\{\{(.+?)\}\}/g;
/** The rows of a Working that are printed on each side of one that is asked about. */
const NEIGHBOURS = 5;
const CELL = /^figure (\d+), *(.+), *row (\d+)$/i;
const PATH = /^(\w+)(?: (\d+))?((?:\.\w+)+)$/;

/** @param {string} text */
export const referencesIn = (text) => [...text.matchAll(LIVE)].map(([, reference]) => reference.trim());

/** @type {(text: string, numberAt: (reference: string) => string) => string} */
export const filledIn = (text, numberAt) => text.replace(LIVE, (_, reference) => numberAt(reference.trim()));

/** @type {(a: string, b: string) => boolean} A keyboard or a word processor may change capitals, spacing and apostrophes. */
function isSameName(a, b) {
  const [left, right] = [a, b].map((name) => name.toLowerCase().replaceAll("’", "'").replace(/\s+/g, " "));
  return left === right;
}

/** @param {unknown} value As a figure's Working writes it. */
const written = (value) =>
  typeof value === "number" ? significant(value, 5) : typeof value === "string" ? value : undefined;

/** @type {(figure: Figure | undefined, column: string, row: number) => string | undefined} */
function cellOf(figure, column, row) {
  const { head = [], rows = [] } = figure?.working() ?? {};
  return written(rows[row - 1]?.[head.findIndex((name) => isSameName(name, column))]);
}

/** @type {(numbers: Numbers, reference: string) => string | undefined} As the page writes it. */
export function numberAt({ view, settings = {}, calls = [] }, reference) {
  const stat = view.stats.find(({ label }) => isSameName(label, reference));
  if (stat) return stat.value;
  const [, figure, column, row] = CELL.exec(reference) ?? [];
  if (figure) return cellOf(view.figures[Number(figure) - 1], column, Number(row));
  const [, call, which = 1, path] = PATH.exec(reference) ?? [];
  if (!call) return Object.hasOwn(settings, reference) ? String(settings[reference]) : undefined;
  const { result } = calls.filter((own) => own.call === call)[Number(which) - 1] ?? {};
  const follow = (/** @type {unknown} */ part, /** @type {string} */ key) =>
    Object.hasOwn(Object(part), key) ? Object(part)[key] : undefined;
  return written(path.slice(1).split(".").reduce(follow, result));
}

/** @type {(numbers: Numbers, reference: string) => import("../lessons/lesson.js").Working | undefined} Where it can be read off. */
export function tableHolding({ view }, reference) {
  const [, figure, , row] = CELL.exec(reference) ?? [];
  const { head, rows } = figure
    ? view.figures[Number(figure) - 1].working()
    : { head: view.stats.map(({ label }) => label), rows: [view.stats.map(({ value }) => value)] };
  const near = row ? rows.slice(Math.max(0, Number(row) - NEIGHBOURS - 1), Number(row) + NEIGHBOURS) : rows;
  return PATH.test(reference)
    ? undefined
    : { head, rows: near.map((cells) => cells.map((cell) => written(cell) ?? "")) };
}

/** @type {(numbers: Numbers, reference: string) => string} */
export function noSuchNumber({ view }, reference) {
  const labels = view.stats.map(({ label }) => `{{${label}}}`);
  return `The figure has no number called “${reference}”.${labels.length > 0 ? ` Its headline numbers are ${labels.join(", ")}.` : ""}`;
}
