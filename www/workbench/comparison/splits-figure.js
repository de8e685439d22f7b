/** The splits, each with one candidate's error. */
import { foldWorking } from "../../lessons/shared.js";
import { codeOf } from "../failures.js";
import { short } from "../phrases.js";
import { splitsChart } from "../predict/row-figures.js";

/**
 * @param {import("./calls.js").Results} results
 * @param {import("../../../pkg/engine.js").SplitsDescription} plan
 * @returns {import("../../lessons/lesson.js").Figure}
 */
export const splitsFigure = ({ main, closer, folds, rows }, plan) => ({
  title: "The splits that all models share",
  height: 260,
  chart: splitsChart(
    { unit: "line", numbers: rows.used.map((row) => rows.lines[row]) },
    plan,
    closer.foldErrors.slice(0, plan.splits.length).map(short),
  ),
  working: () => foldWorking(main, main.candidates.indexOf(closer)),
  async data() {
    const table = await folds().catch((error) => {
      if (codeOf(error) !== "limit") throw error;
      throw new Error(
        "Every row in every split is too much for one file. Choose a Scheme with fewer splits, or use a table with fewer rows.",
        { cause: error },
      );
    });
    return {
      head: ["line", ...table.head.slice(1)],
      rows: table.rows.map(([row, ...parts]) => [rows.lines[rows.used[Number(row)]], ...parts]),
    };
  },
});
