import { example } from "../engine/sources.js";
import { lesson } from "../lessons/lesson.js";
import { CONTROLS, namesOf, only } from "./choices.js";
import { planModels } from "./model-plan.js";
import { modelView } from "./model-view.js";
import { PREVIEW } from "./reading.js";
import { planStatistic, statisticView } from "./statistic.js";
import { tablePanel } from "./table-panel.js";

export default lesson({
  title: "The workbench",
  question: "What can your own table predict?",
  controls: CONTROLS,

  async compute(choices, lab, host) {
    const source = choices.data === "own" ? host.file : example(choices.data);
    if (!source) return undefined;
    const table = await lab.run("describe", source, {});
    const firstRows = await lab.run("columns", source, {
      names: namesOf(table.columns).slice(0, PREVIEW.columns),
      most: PREVIEW.rows,
    });
    const file = /** @type {import("../engine/sources.js").UserFile} */ ({ name: choices.data, ...source.recipe });
    const plan = await (choices.task === "models" ? planModels : planStatistic)(choices, lab, source, table);
    if (choices.data === "own" && choices.file && choices.file !== file.name) {
      plan.warnings.push({
        code: "other-file",
        message: `These settings were made for ${choices.file}, but the table is ${file.name}.`,
      });
    }
    return { loaded: { file, table, firstRows }, ...plan };
  },

  view(data, choices, host) {
    const { results, error, warnings = [], controls = only({}, []) } = data ?? {};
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
    return { ...outcome, controls, error, ...tablePanel(data?.loaded, warnings, choices, host) };
  },
});
