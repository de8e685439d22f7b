/** The figures and the conclusion of a comparison of models. */
import { ticks } from "d3-array";
import { confusion } from "../charts/confusion.js";
import { dotPlot } from "../charts/dot-plot.js";
import { errorCurve } from "../charts/error-curve.js";
import { foldMatrix } from "../charts/fold-matrix.js";
import { extent } from "../charts/frame.js";
import { scatter } from "../charts/scatter.js";
import { modelName, pValue, range, significant, whole } from "../format.js";
import { candidateWorking, foldWorking, listWorking } from "../lessons/shared.js";
import { FAMILIES } from "./families.js";
import { whyNotNested } from "./nesting.js";
import { modelWarnings } from "./wording.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Figure } from "../lessons/lesson.js" */
/** @typedef {NonNullable<Awaited<ReturnType<typeof import("./model-plan.js").planModels>>["results"]>} Results */

const MOST_POINTS = 2000;
const LOSSES = {
  squared: "mean squared error",
  absolute: "mean absolute error",
  misclassification: "share misclassified",
  log: "log loss",
  brier: "Brier score",
};
const short = (/** @type {number | null | undefined} */ value) => significant(value, 3);

/** @type {(results: Results) => Figure} */
function rankingFigure({ main, ranking, closer }) {
  const rows = ranking.map(({ model, error, se }) => ({
    label:
      model.type === "baseline"
        ? main.classes.length > 0
          ? "always the majority"
          : "always the mean"
        : modelName(model),
    value: error,
    spread: se,
    note: short(error),
    pick: model.type,
    tone: /** @type {"muted" | "validation"} */ (model.type === "baseline" ? "muted" : "validation"),
  }));
  const domain = [0, extent([0, ...rows.map(({ value, spread }) => Number(value) + Number(spread))])[1]];
  return {
    title: `The best of each kind${ranking[0].se === null ? "" : ", with one standard error"}`,
    height: 260,
    picks: "shown",
    warnings: modelWarnings(main.warnings),
    chart: dotPlot({ x: { label: LOSSES[main.loss], domain }, rows, current: closer.model.type }),
    working: () => candidateWorking(main),
  };
}

/** @type {(results: Results) => Figure[]} */
function curveFigure({ main, ranking, closer }) {
  const pathOf = (/** @type {Engine.Candidate} */ own) =>
    main.candidates.filter(({ model }) => model.type === own.model.type);
  // One setting makes no curve, so the best kind that has several stands in.
  const best = [closer, ...ranking].find((candidate) => pathOf(candidate).length > 1) ?? closer;
  const [path, { label, option, axis = "" }] = [pathOf(best), FAMILIES[best.model.type]];
  const xs = option ? path.map(({ model }) => Number(Reflect.get(model, option))) : [1];
  const [training, errors] = [path.map((c) => c.splitTrainError ?? c.trainError), path.map((c) => c.error)];
  return [
    {
      title: `${label}: training and held-out error`,
      height: 260,
      chart: errorCurve({
        x: {
          label: option ? `${axis} (more flexible →)` : "its one setting",
          domain: [-0.5, xs.length - 0.5],
          ticks: range(0, xs.length - 1),
          format: (i) => (option ? String(xs[i]) : label),
        },
        y: {
          label: LOSSES[main.loss],
          domain: [
            0,
            Math.min(
              extent([0, ...training, ...path.map((c) => Number(c.error) + Number(c.se))])[1],
              2.5 * Number(main.candidates[0].error) || 1,
            ),
          ],
        },
        xs: range(0, xs.length - 1),
        series: [
          { ys: training, tone: "train", label: "training" },
          {
            ys: errors,
            ses: path.map((c) => c.se),
            tone: "validation",
            label: "held out",
            marks: [{ index: path.indexOf(best), label: "minimum" }],
          },
        ],
      }),
      working: () => candidateWorking({ ...main, candidates: path }),
    },
  ];
}

/** @type {(held: Engine.CrossValidateResult, rows: Results["rows"]) => Figure} */
function heldOutFigure({ candidates: [{ model, predictions, confusion: counts }], classes, targets }, { lines, used }) {
  const title = `Held-out predictions of ${modelName(model)}`;
  const named = (/** @type {number | null} */ value) => (value === null ? null : (classes[value] ?? value));
  const each = () => ({
    head: ["line", "actual", "predicted"],
    rows: used.map((row, i) => [lines[row], named(targets[i]), named(predictions[i])]),
  });
  if (classes.length > 0) {
    const working = () => ({ head: ["true class", ...classes], rows: counts.map((line, i) => [classes[i], ...line]) });
    return { title, height: 260, chart: confusion({ classes, counts }), working, data: async () => each() };
  }
  const stride = Math.ceil(targets.length / MOST_POINTS);
  const rows = range(0, Math.ceil(targets.length / stride) - 1)
    .map((i) => i * stride)
    .filter((row) => predictions[row] !== null);
  const [xs, ys] = [
    rows.map((row) => Number(predictions[row])),
    rows.map((row) => targets[row] - Number(predictions[row])),
  ];
  const x = { label: stride > 1 ? `predicted (${whole(rows.length)} of the rows)` : "predicted", domain: extent(xs) };
  const curves = [/** @type {const} */ ({ xs: x.domain, ys: x.domain.map(() => 0), tone: "truth", dash: true })];
  return {
    title,
    height: 260,
    working: each,
    chart: scatter({
      x,
      y: { label: "actual less predicted", domain: extent(ys) },
      xs,
      ys,
      tone: "validation",
      curves,
    }),
  };
}

/** @type {(results: Results, plan: Engine.SplitsDescription) => Figure} */
function splitsFigure({ main, closer, folds, rows: { lines, used } }, plan) {
  const lineAt = (/** @type {number} */ position) => lines[used[Math.floor(position)]];
  // The strips hold only the rows used, so a tick goes to the first of them at or after a round line.
  const positions = ticks(lineAt(0), lineAt(used.length - 1), 5).map((line) =>
    used.findIndex((row) => lines[row] >= line),
  );
  const spec = {
    plan,
    unit: "split",
    notes: closer.foldErrors.slice(0, 50).map(short),
    axis: {
      label: "line",
      ticks: [...new Set(positions)].map((position) => position + 0.5),
      format: (/** @type {number} */ position) => whole(lineAt(position)),
    },
  };
  return {
    title: `The splits that all models share`,
    height: 260,
    data: async () => {
      const { head, rows } = await folds();
      return { head: ["line", ...head.slice(1)], rows: rows.map(([row, ...parts]) => [lines[Number(row)], ...parts]) };
    },
    working: () => foldWorking(main, main.candidates.indexOf(closer)),
    chart: foldMatrix(spec),
  };
}

/** @type {(results: Results) => string} The outer splits that the nested estimate covers, if not all. */
function nestedSplits({ main, skipped }) {
  const [first, last] = [skipped + 1, main.testSizes.length];
  return skipped === 0 ? "" : first === last ? `split ${last}` : `splits ${first}–${last}`;
}

/** @type {(results: Results) => Engine.Warning[]} */
function nestingWarnings(results) {
  const { scheme, skipped, nested, isDeep } = results;
  if (isDeep && (!nested || nested.result?.candidates[0].error === null))
    return [{ code: "not-nested", message: whyNotNested(scheme) }];
  if (skipped === 0) return [];
  const time = Reflect.get(scheme, "time");
  const message = `The nested estimate covers only ${nestedSplits(results)}. The first training set holds a single ${time ? `"${time}"` : "row"}, so nothing in it can be held out as later.`;
  return [{ code: "partly-nested", message }];
}

/** @type {(pair: Engine.CompareResult) => Figure} */
function pairFigure({ candidates, differences, correctedT: test, wilcoxon }) {
  const names = candidates.map(({ model }) => modelName(model));
  const shown = differences.slice(0, MOST_POINTS);
  const reshuffling = wilcoxon
    ? ` Wilcoxon's p is ${pValue(wilcoxon.p)}, but it speaks only of reshuffling these rows.`
    : "";
  return {
    title: `Paired: ${names[0]} less ${names[1]}`,
    height: 260,
    chart: errorCurve({
      x: {
        label: "split",
        domain: [0.5, shown.length + 0.5],
        ticks: shown.length <= 20 ? range(1, shown.length) : undefined,
      },
      y: { label: "difference in error", domain: extent([0, ...shown], 0.1) },
      xs: range(1, shown.length),
      series: [{ ys: shown, tone: "validation", style: "dots" }],
      levels: [
        { at: 0, label: "equal" },
        { at: test?.mean ?? null, label: "mean", tone: "validation" },
      ],
    }),
    working: () => ({
      ...listWorking(["split", ...names, "difference"], [...candidates.map((c) => c.foldErrors), differences]),
      note: test
        ? `Corrected t = ${short(test.mean)} / ${short(test.se)} = ${short(test.t)} on ${test.df} degrees of freedom; p ${test.p !== null && test.p < 0.001 ? "" : "= "}${pValue(test.p)}.${reshuffling}`
        : undefined,
    }),
  };
}

/** @type {(results: Results) => Figure} */
function estimatesFigure(results) {
  const {
    main,
    ranking: [winner],
    nested,
    bagged,
  } = results;
  const part = nestedSplits(results);
  const [tuned, bag] = [nested?.result?.candidates[0], bagged?.result?.candidates[0]];
  /** @type {[string, number | null | undefined, import("../charts/frame.js").Tone][]} */
  const estimates = [
    ["training", winner.trainError, "train"],
    ["held out", winner.error, "validation"],
    [`held out, ${part}`, nested?.result?.candidates[1]?.error, "validation"],
    [part ? `nested, ${part}` : "nested", tuned?.error ?? undefined, "test"],
    ["optimism-corrected", bag?.corrected, "a"],
    ["out-of-bag", bag?.outOfBag, "a"],
    ["LOO bootstrap", bag?.leaveOneOut, "a"],
    [".632", bag?.e632, "a"],
    [".632+", bag?.e632plus, "a"],
  ];
  const rows = estimates.flatMap(([label, value, tone]) =>
    value === undefined ? [] : [{ label, value, tone, note: short(value) }],
  );
  const own = [nested, bagged].flatMap((call) =>
    call?.error ? [{ code: "failed", message: call.error.message }] : (call?.result?.warnings ?? []),
  );
  const isNews = (/** @type {Engine.Warning} */ { code }, /** @type {number} */ i) =>
    !(code === "failed-fit" && tuned?.error === null) &&
    ![...main.warnings, ...own.slice(0, i)].some((known) => known.code === code);
  const picks = tuned?.choices
    .slice(0, 20)
    .map((choice) => (choice ? modelName(choice.model) : "nothing"))
    .join("; ");
  return {
    title: `Estimates of error for ${modelName(winner.model)}`,
    height: 260,
    warnings: [...nestingWarnings(results), ...modelWarnings(own.filter(isNews))],
    chart: dotPlot({
      x: {
        label: LOSSES[main.loss],
        domain: extent(
          rows.map(({ value }) => value),
          0.2,
        ),
      },
      rows,
    }),
    working: () => ({
      head: ["estimate", "value"],
      rows: rows.map(({ label, value }) => [label, value]),
      note: picks && `The outer splits chose: ${picks}.`,
    }),
  };
}

/** @type {(results: Results) => string} */
function conclusion(results) {
  const {
    main,
    ranking: [winner, runnerUp],
    pair,
    nested,
    scheme,
  } = results;
  const [isOrdered, part] = [scheme.method === "rollingOrigin", nestedSplits(results)];
  const [name, p, honest] = [modelName(winner.model), pair.result?.correctedT?.p, nested?.result?.candidates[0].error];
  if (winner.model.type === "baseline")
    return `No model beats ignoring the features, which gives a ${LOSSES[main.loss]} of ${short(winner.error)}.`;
  const baseline = main.candidates[0].error;
  if (honest != null && honest >= Number(baseline) && !isOrdered) {
    return `No model can be trusted to beat ignoring the features (${short(baseline)}): ${name} scores ${short(winner.error)}, but allowing for the choice gives ${short(honest)}.`;
  }
  const rival = runnerUp.model.type === "baseline" ? "ignoring the features" : modelName(runnerUp.model);
  const verdict =
    Number(p) < 0.05
      ? `, and its lead over ${rival} is unlikely to be chance`
      : `, but its lead over ${rival} could be chance`;
  const lead = winner.error === runnerUp.error ? `, level with ${rival}` : p == null ? "" : verdict;
  const allowing = part
    ? `on ${part}, where it scores ${short(nested?.result?.candidates[1].error)}, allowing for the choice gives ${short(honest)}`
    : isOrdered
      ? `allowing for the choice gives ${short(honest)}, though the earliest splits had few rows to choose on`
      : `allowing for the choice, expect about ${short(honest)} on new rows`;
  const caveat = honest == null ? "winning makes that figure a little optimistic" : allowing;
  return `The lowest ${LOSSES[main.loss]} is ${short(winner.error)}, for ${name}${lead}; ${caveat}.`;
}

/** @type {(results: Results) => Pick<import("../lessons/lesson.js").View, "answer" | "stats" | "figures">} */
export function modelView(results) {
  const { main, ranking, plan, held, pair, nested, rows } = results;
  // These come all at once, so that no figure moves aside for a later one.
  const areIn = [plan, held, pair].every((call) => call.result ?? call.error);
  const figures = [
    rankingFigure(results),
    ...curveFigure(results),
    ...(areIn
      ? [
          plan.result && splitsFigure(results, plan.result),
          held.result && heldOutFigure(held.result, rows),
          pair.result && pairFigure(pair.result),
          estimatesFigure(results),
        ]
      : []),
  ];
  return {
    answer: conclusion(results),
    stats: [
      { label: "Best held-out error", value: significant(ranking[0].error), tone: "validation" },
      {
        label: "Nested estimate",
        value: results.isDeep ? significant(nested?.result?.candidates[0].error) : "not run",
        tone: "test",
      },
      { label: "Baseline", value: significant(main.candidates[0].error) },
      { label: "Corrected t p", value: pValue(pair.result?.correctedT?.p) },
      { label: "Rows used", value: whole(main.rows) },
      { label: "Training rows", value: whole(plan.result?.splits[0].distinctTrainRows), tone: "train" },
    ],
    figures: figures.filter((figure) => figure !== undefined),
  };
}
