import { lesson } from "../lessons/lesson.js";
import { renderWarnings } from "../ui/figure.js";
import { CONTROLS, namesOf, only } from "./choices.js";
import { mismatches } from "./hints.js";
import { renderLimit } from "./limits.js";
import { planModels } from "./predict/plan.js";
import { modelView } from "./comparison/view.js";
import { PREVIEW } from "./table/reading.js";
import { explained } from "./refusals.js";
import { renderLeftOut, saveLeftOut } from "./rows.js";
import { planStatistic } from "./statistic/plan.js";
import { statisticView } from "./statistic/view.js";
import { tablePanel } from "./table/panel.js";
import { Tables } from "./table/tables.js";

const NO_PLAN = {
  loaded: undefined,
  results: undefined,
  error: undefined,
  warnings: [],
  notes: [],
  controls: only({}, []),
};

export default lesson({
  controls: CONTROLS,
  tables: (host) => new Tables(host),

  async compute(choices, lab, tables) {
    const source = tables.source(choices);
    if (!source) return undefined;
    const table = await lab.run("describe", source, {}).catch((/** @type {Error} */ error) => error);
    // A link's corrections may not fit the table, and the reader must still be able to choose another.
    if (table instanceof Error) return { ...NO_PLAN, error: table };
    const firstRows = await lab.run("columns", source, {
      names: namesOf(table.columns).slice(0, PREVIEW.columns),
      most: PREVIEW.rows,
    });
    const file = source.recipe;
    const plan = await (choices.task === "models" ? planModels : planStatistic)(choices, lab, source, table);
    plan.warnings.unshift(...mismatches(choices, file.name, table, plan.controls));
    return {
      loaded: { file, table, firstRows },
      ...plan,
      error: explained(plan.error, { choices, controls: plan.controls, table }),
    };
  },

  view(data, _, tables, errands) {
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
    const list = results && renderLeftOut(results.rows, () => errands.attempt(() => saveLeftOut(errands)));
    return {
      ...outcome,
      controls,
      error,
      leftOut: results?.rows.leftOut.all,
      notes: [renderLimit(error), renderWarnings(notes), list],
      ...tablePanel(tables, errands, loaded, warnings),
    };
  },
});
