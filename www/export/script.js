/** Writes a Python or R script that recomputes a figure's numbers and prints them beside the page's. */
import { analysis } from "./script/analysis.js";
import { literal, wrapped } from "./script/literal.js";
import { python } from "./script/python.js";
import { r } from "./script/r.js";
import { requireRoom } from "./script/sample.js";
import { isSupported } from "./script/steps.js";

/** @import { Calls } from "../../js/job.js" */
/** @import { Source } from "../engine/sources.js" */
/**
 * @typedef {{ call: string, source: Source | null, request: unknown, result: unknown }} Call
 * @typedef {{
 *   run<Name extends "split">(call: Name, source: Source | null, request: Calls[Name][0]): Promise<Calls[Name][1]>,
 *   columns(source: Source | null, names: string[]): Promise<Record<string, (number | string | null)[]>>,
 * }} Engine
 */

/**
 * @param {"python" | "r"} language
 * @param {Call[]} calls
 * @param {Engine} engine
 */
export async function script(language, calls, engine) {
  const peer = language === "r" ? r : python;
  const write = (/** @type {unknown} */ value) => literal(value, peer);
  /** @type {Map<string, string>} */
  const variables = new Map();
  let size = 0;
  /** Calls that share data or splits share a variable. @param {string} stem @param {string} code */
  const variable = (stem, code) => {
    if (!variables.has(code)) {
      size += code.length;
      requireRoom(size);
      variables.set(code, stem + (variables.size + 1));
    }
    return variables.get(code);
  };
  /** R parses a statement afresh at each of its lines, so a long list is made of short ones. @param {string[]} lines */
  const listed = (lines) => {
    const pieces = [];
    for (let at = 0; at < lines.length; at += 30) pieces.push(peer.list(lines.slice(at, at + 30).join(",\n")));
    return pieces.length === 1
      ? pieces[0]
      : peer.list(wrapped(pieces.map((piece) => variable("marks", piece)).join(", ")));
  };
  const steps = new Set();
  const needed = new Set(["common"]);
  for (const call of calls.filter(isSupported)) {
    const { step, sample } = await analysis(call, engine);
    const { columns, splits } = sample;
    for (const part of step.uses) needed.add(part);
    const cells = columns.map(({ levels, values }) => {
      const numbers = `numbers(${peer.quotes}\n${wrapped(values.map(write).join(" "))}${peer.quotes})`;
      return variable("column", levels ? `category(${write(levels)}, ${numbers})` : numbers);
    });
    const data = variable("data", peer.table(write(columns.map(({ name }) => name)), wrapped(cells.join(", "))));
    const lines = splits.flatMap((split) => split.match(/.{1,100}/gsu) ?? []).map(write);
    const rows = columns[0].values.length;
    const given = splits.length === 0 ? write(null) : variable("splits", `unpack(${rows}, ${listed(lines)})`);
    steps.add(`${step.name}(${data}, ${given}, ${write(step.task)})\n`);
  }
  return [
    "# From Resample Lab: works from the page's own rows and resamples, and prints each number beside the page's.",
    '# A number is "same" if it agrees to five digits. Where the script draws random numbers of its own,',
    '# a Note says so, and a number within the tolerance shown is "close". Any other "DIFFERS".',
    "# The rows and resamples are listed at the end, so the page's seed is only a label.",
    `# Needs ${peer.needs([...new Set([...needed].flatMap((part) => peer.packages[part] ?? []))])}\n`,
    ...Object.entries(peer.parts).flatMap(([name, code]) => (needed.has(name) ? `${code}\n` : [])),
    ...[...variables].map(([code, name]) => `${name} ${peer.assign} ${code}\n`),
    ...steps,
  ].join("\n");
}
