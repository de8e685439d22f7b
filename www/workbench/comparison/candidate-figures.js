/** The figures that set the candidates against each other. */
import { dotPlot } from "../../charts/dot-plot.js";
import { errorCurve } from "../../charts/error-curve.js";
import { extent } from "../../charts/frame.js";
import { candidateWorking, listWorking } from "../../charts/workings.js";
import { modelName, pValue, range } from "../../text/format.js";
import { short } from "../phrases.js";
import { isBaseline, kindOf } from "../predict/kinds.js";
import { LOSSES } from "../predict/words.js";
import { resultWarnings } from "../wording.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Results } from "./calls.js" */

const MOST_POINTS = 2000;

/** @type {(results: Results) => Figure} */
export function rankingFigure({ main, ranking, closer }) {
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
    pick: kindOf(model),
    tone: /** @type {"muted" | "validation"} */ (isBaseline(model) ? "muted" : "validation"),
  }));
  const domain = [0, extent([0, ...rows.map(({ value, spread }) => Number(value) + Number(spread))])[1]];
  return {
    title: `The best of each kind${ranking[0].se === null ? "" : ", with one standard error"}`,
    height: 260,
    picks: "shown",
    warnings: resultWarnings(main.warnings),
    chart: dotPlot({ x: { label: LOSSES[main.loss], domain }, rows, current: kindOf(closer.model) }),
    working: () => candidateWorking(main),
  };
}

/** @type {(results: Results) => Figure} */
export function curveFigure({ main, ranking, closer, compared }) {
  const pathOf = (/** @type {Engine.Candidate} */ own) =>
    main.candidates.filter(({ model }) => kindOf(model) === kindOf(own.model));
  // One setting makes no curve, so the best kind that has several stands in.
  const best = [closer, ...ranking].find((candidate) => pathOf(candidate).length > 1) ?? closer;
  const path = pathOf(best);
  const { label = "", axis } = compared.find(({ name }) => name === kindOf(best.model)) ?? {};
  const xs = axis
    ? path.map(({ model }) => Number(Object.entries(model).find(([name]) => name === axis.option)?.[1]))
    : [1];
  const training = path.map((c) => c.splitTrainError ?? c.trainError);
  const errors = path.map((c) => c.error);
  return {
    title: `${label}: training and held-out error`,
    height: 260,
    chart: errorCurve({
      x: {
        label: axis ? `${axis.label} (${axis.trend} →)` : "its one setting",
        domain: [-0.5, xs.length - 0.5],
        ticks: range(0, xs.length - 1),
        format: (i) => (axis ? String(xs[i]) : label),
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
  };
}

/** @type {(pair: Engine.CompareResult) => Figure} */
export function pairFigure({ candidates, differences, correctedT: test, wilcoxon }) {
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
