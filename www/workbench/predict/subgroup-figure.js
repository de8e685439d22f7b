/** The answer within the levels, or the quarters, of a column that the reader chooses. */
import { dotPlot } from "../../charts/dot-plot.js";
import { extent } from "../../charts/frame.js";
import { fixed } from "../../text/format.js";
import { offer } from "../choices.js";
import { paragraph, short } from "../phrases.js";
import { dateText } from "../values.js";
import { HEIGHT, errorName } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Shown } from "./answer-view.js" */

const AT_EACH_END = 6;

/** @type {(choices: Shown["choices"], figures: Engine.Figures) => ReturnType<typeof offer>} */
export function offerBreakdown({ by }, { subgroups }) {
  const names = subgroups.map(({ column }) => column);
  return offer(by, names);
}

/** @type {(answer: Shown, figures: Engine.Figures) => import("../../lessons/lesson.js").Figure} */
export function subgroupFigure({ choices, result: { estimate: overall, loss } }, figures) {
  const name = offerBreakdown(choices, figures).value;
  const all = figures.subgroups.find(({ column }) => column === name)?.groups ?? [];
  const byScore = [...all].sort((a, b) => a.estimate.value - b.estimate.value);
  const groups =
    all.length > 2 * AT_EACH_END ? [...byScore.slice(0, AT_EACH_END), ...byScore.slice(-AT_EACH_END)] : all;
  const isDate = figures.dates.includes(name);
  const isAuc = overall.metric === "auc";
  const label = isAuc ? "AUC" : errorName(loss);
  /** @type {(end: number) => string} Rounding would blur years, and a comma would disguise them. */
  const endText = (end) => (isDate ? dateText(end) : end >= 1000 && end < 3000 ? String(Math.floor(end)) : short(end));
  /** @param {Engine.Subgroup} group The outer ends stay open, since each is one row's value. */
  const nameOf = (group) => {
    const [from, to] = group.span?.map(endText) ?? [];
    if (group.level !== null || from === to) return group.level ?? from;
    if (group === all[0]) return `up to ${to}`;
    // Two whole dates do not fit beside the plot.
    return group === all.at(-1) || isDate ? `from ${from}` : `${from} to ${to}`;
  };
  const ends = groups.flatMap(({ estimate: { value, low, high } }) => [value, low, high]);
  const [least, most] = extent([overall.value, ...ends]);
  const largest = Math.max(...groups.map(({ estimate }) => estimate.value));
  return {
    title: `${isAuc ? "The AUC" : "The error"} by "${name}"`,
    height: Math.max(HEIGHT - 60, 70 + 18 * groups.length),
    control: "by",
    note: paragraph(
      `${isAuc ? "Higher" : "Lower"} is better${groups.some(({ estimate }) => estimate.low !== null) ? "; the lines are 95% ranges" : ""}.`,
      "Groups of under ten tested rows are not shown.",
      groups !== all && `These are the best and the worst of ${all.length}.`,
    ),
    chart: dotPlot({
      x: { label, domain: isAuc ? [Math.max(0, least), Math.min(1, most)] : [0, Math.min(most, 2 * largest)] },
      rules: [{ at: overall.value, label: "all rows" }],
      rows: groups.map((group) => {
        const { value, low, high } = group.estimate;
        const interval = low === null || high === null ? null : [low, high];
        return {
          label: nameOf(group),
          value,
          interval,
          note: isAuc ? fixed(value, overall.value > 0.98 ? 3 : 2) : short(value),
          tone: "validation",
        };
      }),
    }),
    working: () => ({
      head: [name, "rows", label, "low", "high"],
      rows: all.map((group) => {
        const { rows, value, low, high } = group.estimate;
        return [nameOf(group), rows, value, low, high];
      }),
    }),
  };
}
