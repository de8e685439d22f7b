/** The figures of a comparison: the groups, their contrasts, and what shuffling gives. */
import { max } from "d3-array";
import { binsOf } from "../../charts/bins.js";
import { dotPlot } from "../../charts/dot-plot.js";
import { extent } from "../../charts/frame.js";
import { histogram } from "../../charts/histogram.js";
import { binWorking } from "../../charts/workings.js";
import { shortened, whole } from "../../text/format.js";
import { AXIS_FORMATS, intervalName } from "../inference/terms.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */

export const HEIGHT = 300;

/** @param {number} rows */
const heightFor = (rows) => Math.max(HEIGHT, 60 + 22 * rows);

/** @type {(result: Engine.CompareGroupsResult) => Figure} */
export function valuesFigure({ arms, subject, plan }) {
  const areShares = plan.of === "proportion";
  const values = arms.map(({ value }) => value);
  const x = areShares
    ? { label: "share", domain: [0, Math.min(1, 1.15 * Math.max(...values)) || 1], format: AXIS_FORMATS.share }
    : { label: plan.column, domain: extent(values, 0.08) };
  return {
    title: "The groups",
    height: heightFor(arms.length),
    note: `The ${subject}.`,
    chart: dotPlot({
      x,
      bars: areShares,
      rows: arms.map(({ label, value, written }) => ({ label, value, tone: "train", note: written })),
    }),
    working: () => ({
      head: ["group", "rows", plan.of ?? ""],
      rows: arms.map(({ label, rows, value }) => [label, rows, value]),
    }),
  };
}

/**
 * @param {Engine.CompareGroupsResult} result
 * @param {string} reference
 * @param {Omit<import("../../charts/frame.js").Axis, "domain">} axis
 * @returns {Figure}
 */
export function contrastsFigure({ contrasts, plan, level }, reference, axis) {
  const nil = Number(plan.ratio);
  const domain = extent([nil, ...contrasts.flatMap(({ value, low, high }) => [value, low, high])], 0.06);
  const beyond = domain[1] - domain[0];
  return {
    title: `Each group against "${shortened(reference, 30)}"`,
    height: heightFor(contrasts.length),
    note: `Each line is a ${intervalName(level)}, widened so that all of them hold at once. One that stays clear of ${nil} shows a difference.`,
    chart: dotPlot({
      x: { ...axis, domain },
      rules: [{ at: nil, label: "no difference", dash: true }],
      rows: contrasts.map(({ label, value, low, high, written }) => ({
        ...{ label, value, tone: "train", note: written[0] },
        interval: [low ?? domain[0] - beyond, high ?? domain[1] + beyond],
      })),
    }),
    working: () => ({
      head: ["group", "estimate", "low", "high", "p"],
      rows: contrasts.map(({ label, value, low, high, p }) => [label, value, low, high, p]),
    }),
  };
}

/** @type {(result: Engine.CompareGroupsResult, chance: Engine.Chance) => Figure} */
export function chanceFigure({ plan }, { observed, shuffled }) {
  const summary = binsOf(shuffled, 40, [0, 1.04 * Math.max(1, observed, max(shuffled) ?? 0)]);
  const reached = shuffled.filter((gap) => gap >= observed - 1e-7).length;
  return {
    title: "What chance alone would give",
    height: HEIGHT,
    note: `The ${plan.groups ? `values of "${plan.groups}"` : "rows"} were shuffled among the groups ${whole(shuffled.length)} times, and ${whole(reached)} of the shuffles put the groups as far apart as ours. The fewer that do, the harder it is to put down to chance.`,
    chart: histogram({
      summary,
      label: "how far apart, as a z score",
      series: [{ tone: "muted" }],
      rules: [{ at: observed, label: "ours", tone: "validation" }],
    }),
    working: () => binWorking(summary, ["shuffles"]),
  };
}
