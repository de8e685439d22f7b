/** The new rows that are unlike those on which the model was tested. */
import { listed, range, whole } from "../../text/format.js";
import { namesOf } from "../choices.js";
import { thatApply } from "../outcome.js";
import { quoted } from "../phrases.js";

/** @import { Description } from "../../../pkg/engine.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Problem } from "./plan.js" */

/**
 * They are taken to follow straight on.
 * @type {(problem: Problem, source: Source, table: Description) => Promise<Set<number>>}
 */
async function beyondHorizon({ lab, splitting: { scheme } }, source, { rows, columns }) {
  if (scheme.method !== "rollingOrigin" || !scheme.horizon) return new Set();
  const names = namesOf(columns, ({ name, type }) => name === scheme.time && type === "number");
  const [times] = Object.values(await lab.once("columns", source, { names }));
  return new Set(
    range(0, rows - 1)
      .sort((a, b) => (times ? times[a] - times[b] : 0))
      .slice(scheme.horizon),
  );
}

/**
 * @param {Problem} problem
 * @param {Source} source
 * @param {Description} table
 * @returns {Promise<{ notes: string[], isUntested: boolean[], warnings: { message: string }[] }>}
 */
export async function doubtsAbout(problem, source, table) {
  const { lab, common, event } = problem;
  const gappyIn = (/** @type {Description} */ { columns }) =>
    namesOf(columns, ({ name, missing }) => missing > 0 && common.features.includes(name));
  const gappy = common.missing === "impute" ? gappyIn(table) : [];
  const neverGappy = gappy.filter((name) => !gappyIn(problem.table).includes(name));
  const cells = await lab.once("columns", source, { names: gappy });
  const filled = range(0, table.rows - 1).map((row) => gappy.filter((name) => cells[name][row] === null));
  const late = await beyondHorizon(problem, source, table);
  const withheld = event ? "their probabilities may mislead" : "they get no interval";
  return {
    notes: filled.map((names, row) =>
      [names.length > 0 && `filled in: ${names.join(", ")}`, late.has(row) && "further ahead than was tested"]
        .filter(Boolean)
        .join("; "),
    ),
    isUntested: filled.map((names, row) => late.has(row) || names.some((name) => neverGappy.includes(name))),
    warnings: thatApply({
      imputed:
        gappy.length > 0 && `Gaps in ${listed(gappy.map(quoted))} were filled in, and the file marks those rows.`,
      "untested-gaps":
        neverGappy.length > 0 &&
        `The model was never tested on rows without ${listed(neverGappy.map(quoted))}, so ${withheld}.`,
      "beyond-horizon":
        late.size > 0 &&
        `Some rows (${whole(late.size)}) lie further ahead than was tested, so ${withheld}. To reach them, raise Looking ahead.`,
    }),
  };
}
