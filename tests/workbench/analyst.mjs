/** Puts questions to the workbench in Node, on the real engine. */
import init, { Job } from "../../js/index.js";
import { assets, builtModules, bundle } from "../../scripts/bundle.mjs";
import { root } from "../../scripts/shell.mjs";
import { tableOf } from "../../www/engine/tables.js";

const { text } = await bundle({
  stdin: {
    contents: `export { default } from "./workbench/workbench.js"; export * from "./settings/settings.js";
      export { leftOutNotices } from "./workbench/rows.js";
      export { originOf, reportContents } from "./workbench/report/contents.js";
      export { sourceOf } from "./workbench/table/source.js";
      export { Plans } from "./workbench/table/plans.js";`,
    resolveDir: `${root}www`,
  },
  format: "esm",
  platform: "node",
  plugins: [builtModules({ engine: "", "whole-lab": "" }), assets(() => "")],
});
const frontEnd = await import(
  `data:text/javascript;base64,${Buffer.from(`${text}\n//# sourceURL=workbench.js`).toString("base64")}`
);
const workbench = frontEnd.default;
await init();

async function answer(call, source, request) {
  const table = source && (await tableOf(source.recipe));
  if (call === "describe" || call === "lines") return table[call]();
  if (call === "columns")
    return Object.fromEntries(request.names.map((name) => [name, table.column(name, request.most)]));
  const job = new Job(call, table, request);
  job.advance();
  const result = job.result();
  job.free();
  return result;
}

/** Stands in for an element's session. What it is not waited for comes in a later pass. */
function newLab() {
  const [known, waiting] = [new Map(), []];
  const keyOf = (call, source, request) => JSON.stringify([call, source?.key, request]);
  const settle = async (call, source, request) => {
    const key = keyOf(call, source, request);
    const ending =
      known.get(key) ??
      (await answer(call, source, request).then(
        (result) => ({ result }),
        (error) => ({ error }),
      ));
    known.set(key, { call, request, isOver: true, ...ending });
    return ending;
  };
  return {
    known,
    run: (...order) => settle(...order).then(({ result, error }) => result ?? Promise.reject(error)),
    once: answer,
    later(...order) {
      if (!known.has(keyOf(...order))) waiting.push(order);
      return known.get(keyOf(...order)) ?? {};
    },
    hasResult: (...order) => !!known.get(keyOf(...order))?.result,
    async catchUp() {
      const orders = waiting.splice(0);
      for (const order of orders) await settle(...order);
      return orders.length > 0;
    },
  };
}

/** The finished view of a table, or else of an example, at these settings, with every view that came `before` it. */
export async function ask(content, given = {}) {
  const texts = Object.entries(given)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, frontEnd.toText(value)]);
  const { settings, ignored } = frontEnd.readSettings(workbench.controls, texts);
  if (ignored.length > 0) throw new Error(`No such settings: ${ignored}`);
  const source = (choices, lab) =>
    frontEnd.sourceOf({ ...choices, ...(content && { data: "own" }) }, { id: "table", name: "t.csv", content }, lab);
  const tables = { settings, source, plans: new frontEnd.Plans() };
  const [lab, views] = [newLab(), []];
  do views.push(workbench.view(await workbench.compute(settings, lab, tables), settings, tables, {}));
  while (await lab.catchUp());
  const view = views.pop();
  const notices = [...view.outcome.decisions, ...view.outcome.cautions];
  return {
    ...view,
    before: views,
    codes: view.warnings.map(({ code }) => code),
    stat: (wanted) => view.stats.find(({ label }) => label === wanted)?.value,
    figure: (start) => view.figures.find(({ title }) => title.startsWith(start)),
    notice: (wanted) => notices.find(({ code }) => code === wanted),
    report: () =>
      frontEnd.reportContents(
        view.outcome,
        frontEnd.originOf(view.outcome.loaded, frontEnd.leftOutNotices(view.outcome.rows)),
      ),
    lastCall: (wanted) => [...lab.known.values()].findLast(({ call }) => call === wanted),
    /** Gives the first or the second answer to the open question. */
    choose: (i) => ask(content, { ...given, ...view.outcome.questions[0].answers[i].changes }),
    /** Presses a notice's button. */
    press: (wanted) => ask(content, { ...given, ...notices.find(({ code }) => code === wanted).action.changes }),
  };
}
