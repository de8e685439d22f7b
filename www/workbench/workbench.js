import { listed } from "../text/format.js";
import { lesson } from "../lessons/lesson.js";
import { CONTROLS, namesOf, only } from "./choices.js";
import { planGroups } from "./groups/plan.js";
import { mismatches } from "./hints.js";
import { renderWorkbench } from "./layout.js";
import { paragraph, quoted } from "./phrases.js";
import { planPrediction } from "./predict/plan.js";
import { explained } from "./refusals.js";
import { leftOutNotices } from "./rows.js";
import { planStatistic } from "./statistic/plan.js";
import { tablePanel } from "./table/panel.js";
import { PREVIEW } from "./table/reading.js";
import tableStyles from "./table/table.css";
import { Tables } from "./table/tables.js";
import styles from "./workbench.css";

/** @import { Outcome, Plan } from "./outcome.js" */

const PLANNERS = { models: planPrediction, bootstrap: planStatistic, groups: planGroups };

const NO_RESULT = { stopped: "This was stopped before it had an answer.", refused: "These settings have no result." };

/** @type {Plan & { loaded: import("./table/panel.js").Loaded | undefined }} */
const NO_PLAN = {
  loaded: undefined,
  outcome: undefined,
  error: undefined,
  decisions: [],
  cautions: [],
  controls: only({}, []),
};

export default lesson({
  controls: CONTROLS,
  styles: styles + tableStyles,
  tables: (host) => new Tables(host),

  async compute(choices, lab, tables) {
    // A link's formulas or corrections may not fit the table, and the reader must still be able to change them.
    const source = await tables.source(choices, lab).catch((/** @type {Error} */ error) => error);
    if (source instanceof Error) return { ...NO_PLAN, error: source };
    if (!source) return undefined;
    const table = await lab.run("describe", source, {}).catch((/** @type {Error} */ error) => error);
    if (table instanceof Error) return { ...NO_PLAN, error: table };
    const firstRows = await lab.run("columns", source, {
      names: namesOf(table.columns).slice(0, PREVIEW.columns),
      most: PREVIEW.rows,
    });
    const file = source.recipe;
    const plan = await PLANNERS[choices.task]({ choices, lab, source, table, plans: tables.plans });
    return {
      ...plan,
      loaded: { file, table, firstRows },
      cautions: [...mismatches(choices, file.name, table, plan.controls), ...plan.cautions],
      error: explained(plan.error, { choices, controls: plan.controls, table }),
    };
  },

  view(data, choices, tables, run) {
    const { loaded, error, controls, ...plan } = data ?? NO_PLAN;
    const waiting = !data
      ? "A link carries no data. Choose the table again, or open a saved analysis."
      : error
        ? NO_RESULT[error.name === "AbortError" ? "stopped" : "refused"]
        : "Computing…";
    /** @type {Outcome} */
    const found = plan.outcome ?? { lead: waiting, stats: [], figures: [] };
    const ofReading = loaded?.table.warnings ?? [];
    // These recur in any call that uses their column, and already stand beside the table.
    const isNews = (/** @type {{ message: string }} */ own) =>
      ofReading.every(({ message }) => message !== own.message);
    const decisions = [...(found.decisions ?? []), ...plan.decisions];
    const cautions = [...plan.cautions, ...(found.cautions ?? [])].filter(isNews);
    const asides = (found.asides ?? []).filter(isNews);
    // Leaving out such a feature changes the answer entirely. The engine's own summary says so already.
    const copies = decisions.filter(({ code }) => code === "copies-target").map(({ column }) => quoted(column));
    const detail = paragraph(
      found.detail,
      found.report && !found.answer && copies.length > 0 && `This is without ${listed(copies)}.`,
    );
    /** @type {Outcome} */
    const outcome = { ...found, detail, decisions, cautions, asides, loaded };
    const ofFigures = outcome.figures.flatMap(({ warnings = [] }) => warnings).filter(isNews);
    /** @type {import("./outcome.js").Notice[]} */
    const notices = [
      ...(found.questions ?? []),
      ...cautions,
      ...decisions,
      ...leftOutNotices(outcome.rows),
      ...ofReading,
      ...asides,
      ...ofFigures,
    ];
    const { panel, drop } = tablePanel(tables, run, loaded);
    return {
      answer: paragraph(outcome.lead, detail),
      stats: outcome.stats,
      figures: outcome.figures,
      estimate: outcome.estimate,
      warnings: notices.map(({ code, message, column }) => ({ code, message, ...(column && { column }) })),
      code: found.code,
      outcome,
      controls,
      error,
      drop,
      layout: (parts) => renderWorkbench(parts, { choices, outcome, panel, error, run }),
    };
  },
});
