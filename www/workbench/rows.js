/** Which of the file's rows a result used, and why it left the others out. A row is always named by its line. */
import { html, nothing } from "lit";
import { csv } from "../export/csv.js";
import { download } from "../export/download.js";
import { counted, whole } from "../text/format.js";
import { namesOf } from "./choices.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Session } from "../engine/session.js" */
/** @import { Source } from "../engine/sources.js" */
/** @typedef {Awaited<ReturnType<typeof accountForRows>>} Rows */

const MOST_LISTED = 200;

/**
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.Description} table
 * @param {{ droppedRows: number[], usedRows?: number[] }} usage `usedRows` are needed only if complete rows may go unused
 * @param {string[]} columns those in which a row must have a value
 * @param {string} [otherCause] why a complete row may go unused
 */
export async function accountForRows(lab, source, table, usage, columns, otherCause = "") {
  const lines = await lab.run("lines", source, {});
  const dropped = new Set(usage.droppedRows);
  const used = usage.usedRows ?? [...lines.keys()].filter((row) => !dropped.has(row));
  const isUsed = new Uint8Array(table.rows);
  for (const row of used) isUsed[row] = 1;
  const unused = [...lines.keys()].filter((row) => !isUsed[row]);
  const needed = new Set(columns);
  const gappy = namesOf(table.columns, ({ name, missing }) => missing > 0 && needed.has(name));

  /** @type {(rows: number[], ask: "run" | "once") => Promise<[number, string][]>} */
  const reasons = async (rows, ask) => {
    if (rows.length === 0) return [];
    /** @type {string[][]} */
    const gaps = rows.map(() => []);
    for (const name of gappy) {
      const cells = (await lab[ask]("columns", source, { names: [name], most: rows[rows.length - 1] + 1 }))[name];
      rows.forEach((row, i) => cells[row] === null && gaps[i].push(name));
    }
    const reason = (/** @type {string[]} */ names) =>
      names.length > 0 ? `no value in ${names.join(", ")}` : otherCause;
    return rows.map((row, i) => [lines[row], reason(gaps[i])]);
  };
  return {
    /** The line of each row of the table. */
    lines,
    /** The rows used, in the order of a result's lists. */
    used,
    leftOut: {
      count: unused.length,
      incomplete: usage.droppedRows.length,
      gappy,
      otherCause,
      first: await reasons(unused.slice(0, MOST_LISTED), "run"),
      all: async () => ({ head: ["line", "why it was left out"], rows: await reasons(unused, "once") }),
    },
  };
}

/** @param {import("../lessons/lesson.js").ViewHost} run */
export async function saveLeftOut(run) {
  const rows = (await run.settled())?.outcome?.rows;
  if (!rows) throw new Error("These settings have no result, so there are no rows to list.");
  download("left-out-rows.csv", csv(await rows.leftOut.all()));
}

/** @type {(rows: Rows) => string} With no full stop. */
function whyLeftOut({ lines, leftOut: { count, incomplete, gappy, otherCause } }) {
  const names = gappy.slice(0, 5).map((name) => `"${name}"`);
  const causes = [
    incomplete > 0 && `for lack of a value in ${names.join(" or ")}${gappy.length > 5 ? " or other columns" : ""}`,
    count > incomplete && otherCause,
  ].filter(Boolean);
  return `${whole(count)} of ${counted(lines.length, "row")} ${count === 1 ? "was" : "were"} left out ${causes.join(", or ")}`;
}

/** @type {(rows: Rows | undefined) => import("./outcome.js").Notice[]} */
export const leftOutNotices = (rows) =>
  rows?.leftOut.count
    ? [{ code: rows.leftOut.incomplete > 0 ? "missing-values" : "balanced", message: `${whyLeftOut(rows)}.` }]
    : [];

/** @type {(rows: Rows, save: () => void) => unknown} */
export function renderLeftOut(rows, save) {
  const { count, first } = rows.leftOut;
  if (count === 0) return nothing;
  const shown = first.slice(0, 5).map(([line]) => line);
  const more = count > shown.length ? ` and ${whole(count - shown.length)} more` : "";
  const summary = `${whyLeftOut(rows)}: ${count === 1 ? "line" : "lines"} ${shown.join(", ")}${more}.`;
  const cut = count > first.length ? `The first ${first.length} are here, and the download has them all. ` : "";
  return html`<details class="warning left-out">
    <summary>${summary}</summary>
    <div class="scroll" tabindex="0" role="group" aria-label="The left-out rows">
      <table>
        <thead>
          <tr>
            <th scope="col">line</th>
            <th scope="col">why it was left out</th>
          </tr>
        </thead>
        <tbody>
          ${first.map(
            ([line, why]) =>
              html`<tr>
                <td>${line}</td>
                <td>${why}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    <div class="keeping">
      <button @click=${save}>Download the list</button>
      <span>${cut}Lines count from 1, as a spreadsheet's rows do.</span>
    </div>
  </details>`;
}
