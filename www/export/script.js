/** Writes a Python or R script that recomputes a figure's numbers and prints them beside the page's. */
import { analysis, requireRoom } from "./script/analysis.js";
import { literal, wrapped } from "./script/literal.js";
import { python } from "./script/python.js";
import { r } from "./script/r.js";
import { isSupported } from "./script/steps.js";

/** @import { SplitRequest, SplitResult } from "../../pkg/engine.js" */
/** @import { Source } from "../engine/sources.js" */
/**
 * @typedef {{ call: string, source: Source | null, request: unknown, result: unknown }} Call
 * @typedef {{
 *   run(call: "split", source: Source | null, request: SplitRequest): Promise<SplitResult>,
 *   columns(source: Source | null, names: string[]): Promise<Record<string, (number | string | null)[]>>,
 * }} Engine
 */

/** @param {{ call: string }[]} calls */
export const canScript = (calls) => calls.some(isSupported);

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
      requireRoom((size += code.length));
      variables.set(code, stem + (variables.size + 1));
    }
    return variables.get(code);
  };
  const steps = new Set();
  const needed = new Set();
  for (const call of calls.filter(isSupported)) {
    const { step, parts, columns, splits, task } = await analysis(call, engine);
    for (const part of parts) needed.add(part);
    const cells = columns.map(({ levels, values }) => {
      const numbers = `numbers(${peer.quotes}\n${wrapped(values.join(" "))}${peer.quotes})`;
      return levels ? `category(${write(levels)}, ${numbers})` : numbers;
    });
    const data = variable("data", peer.table(write(columns.map(({ name }) => name)), cells.join(",\n")));
    const lines = splits?.flatMap((split) => split.match(/.{1,100}/gsu) ?? []).map(write);
    const rows = columns[0].values.length;
    const plan = lines ? `unpack(${rows}, ${peer.list(lines.join(",\n"))})` : `leave_one_out(${rows})`;
    steps.add(`${step}(${data}, ${variable("splits", plan)}, ${write(task)})\n`);
  }
  return [
    "# From Resample Lab: refits on the page's own rows and splits, and prints each number beside the page's.",
    "# The splits are listed at the end, so no random number is drawn here and the seed is only a label.",
    `# Needs ${peer.needs}.\n`,
    ...Object.entries(peer.parts).flatMap(([name, code]) => (needed.has(name) ? `${code}\n` : [])),
    ...[...variables].map(([code, name]) => `${name} ${peer.assign} ${code}\n`),
    ...steps,
  ].join("\n");
}
