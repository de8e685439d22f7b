/** The figures of a comparison that show the table's own values, which a result does not hold. */
import { mean } from "d3-array";
import { histogram } from "../../charts/histogram.js";
import { binWorking } from "../../charts/workings.js";
import { shortened, significant } from "../../text/format.js";
import { statisticView } from "../statistic/view.js";
import { cellsOf } from "../values.js";
import { HEIGHT, valuesFigure } from "./figures.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { View } from "../inference/terms.js" */
/** @import { Setting } from "../outcome.js" */
/** @typedef {{ label: string, value: number | null, values: number[] }} Pile */

/** More histograms than this would each be too flat to read. */
const MOST_PILES = 4;

/**
 * @param {Session} lab
 * @param {Pile[]} piles
 * @param {{ title: string, axis: string, summary: string }} words
 * @returns {Promise<Figure>}
 */
async function pilesFigure(lab, piles, { title, axis, summary: what }) {
  const summary = await lab.run("summarize", null, { series: piles.map(({ values }) => values), bins: 24 });
  const areTwo = piles.length === 2;
  /** @type {import("../../charts/frame.js").Tone[]} */
  const tones = areTwo ? ["a", "b"] : piles.map(() => "train");
  const labels = piles.map(({ label }) => shortened(label, 36));
  return {
    title,
    height: HEIGHT,
    showsRows: true,
    note: areTwo ? `The lines mark the two ${what}s.` : `Each group's rows, with its ${what} beside its name.`,
    chart: histogram({
      summary,
      label: axis,
      series: piles.map(({ value }, i) => ({
        label: areTwo ? labels[i] : `${labels[i]} (${significant(value)})`,
        tone: tones[i],
      })),
      rules: areTwo
        ? piles.map(({ value }, i) => ({ at: value, label: significant(value), tone: tones[i], dash: i > 0 }))
        : [],
    }),
    working: () => binWorking(summary, labels),
  };
}

/** @type {(setting: Setting, result: Engine.EstimateResult, columns: string[]) => Promise<View>} */
export async function pairsView(setting, result, columns) {
  const pileOf = async (/** @type {string} */ label) => {
    const cells = await cellsOf(setting.lab, setting.source, label);
    const values = result.usedRows.map((row) => Number(cells[row]));
    return { label, values, value: mean(values) ?? null };
  };
  const words = { title: "The two columns", axis: "value", summary: "mean" };
  const piles = await pilesFigure(setting.lab, await Promise.all(columns.map(pileOf)), words);
  const view = statisticView(result);
  return {
    ...view,
    question: `Does "${columns[0]}" differ from "${columns[1]}"?`,
    limits: ["A change from one measurement to the next does not show its cause."],
    stats: view.stats.map((stat, i) => (i === 0 ? { ...stat, label: "Mean difference" } : stat)),
    figures: [piles, ...view.figures].map((figure) => ({ ...figure, span: 6 })),
  };
}

/** @type {(setting: Setting, result: Engine.CompareGroupsResult) => Promise<Figure>} */
export async function armsFigure({ lab, source }, result) {
  const { arms, plan, usedRows } = result;
  // A pile of rows would not show their weights.
  if (plan.of === "proportion" || plan.weights || arms.length > MOST_PILES) return valuesFigure(result);
  const [cells, labels] = await Promise.all([plan.column, plan.by].map((name) => cellsOf(lab, source, name)));
  const piles = arms.map(({ level, label, value }) => ({
    label: `${plan.by}: ${label}`,
    value,
    values: usedRows.filter((row) => labels[row] === level).map((row) => Number(cells[row])),
  }));
  return pilesFigure(lab, piles, { title: "The groups", axis: plan.column, summary: plan.of ?? "mean" });
}
