import { lesson } from "../lessons/lesson.js";
import { renderWarnings } from "../ui/figure.js";
import { CONTROLS, namesOf, only } from "./choices.js";
import { mismatches } from "./hints.js";
import { planModels } from "./model-plan.js";
import { modelView } from "./model-view.js";
import { PREVIEW } from "./reading.js";
import { renderLeftOut, saveLeftOut } from "./rows.js";
import { planStatistic, statisticView } from "./statistic.js";
import { tablePanel } from "./table-panel.js";

/** @import { Tables } from "./tables.js" */

const NO_PLAN = {
  loaded: undefined,
  results: undefined,
  error: undefined,
  warnings: [],
  notes: [],
  controls: only({}, []),
};

export default lesson({
  title: "The workbench",
  question: "What can your own table predict?",
  controls: CONTROLS,

  async compute(choices, lab, host) {
    const source = /** @type {Tables} */ (host).source(choices);
    if (!source) return undefined;
    const table = await lab.run("describe", source, {}).catch((/** @type {Error} */ error) => error);
    // A link's corrections may not fit the table, and the reader must still be able to choose another.
    if (table instanceof Error) return { ...NO_PLAN, error: table };
    const firstRows = await lab.run("columns", source, {
      names: namesOf(table.columns).slice(0, PREVIEW.columns),
      most: PREVIEW.rows,
    });
    const file = /** @type {import("../engine/sources.js").UserFile} */ (source.recipe);
    const plan = await (choices.task === "models" ? planModels : planStatistic)(choices, lab, source, table);
    plan.warnings.unshift(...mismatches(choices, file.name, table, plan.controls));
    return { loaded: { file, table, firstRows }, ...plan };
  },

  view(data, _, host) {
    const tables = /** @type {Tables} */ (host);
    const { loaded, results, error, warnings, notes, controls } = data ?? NO_PLAN;
    const waiting = !data
      ? "A link carries no data. Choose the table again, or open a saved analysis."
      : error
        ? "There is no result yet."
        : "Computing…";
    const outcome = !results
      ? { answer: waiting, stats: [], figures: [] }
      : "main" in results
        ? modelView(results)
        : statisticView(results);
    const leftOut = results && renderLeftOut(results.rows, () => tables.attempt(() => saveLeftOut(tables)));
    return {
      ...outcome,
      controls,
      error,
      rows: results?.rows,
      notes: [renderWarnings(notes), leftOut],
      ...tablePanel(tables, loaded, warnings),
    };
  },
});
