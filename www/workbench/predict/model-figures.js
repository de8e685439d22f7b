/** The figures about the models: which did best, what it relies on, and whether more rows would help it. */
import { dotPlot } from "../../charts/dot-plot.js";
import { learningCurve } from "../../charts/learning-curve.js";
import { extent } from "../../charts/frame.js";
import { fixed, listed, percent, whole } from "../../text/format.js";
import { paragraph, quoted, short } from "../phrases.js";
import { HEIGHT, errorName, rankedName } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Tone } from "../../charts/frame.js" */
/** @import { Figure } from "../../lessons/lesson.js" */

const MOST_FEATURES = 10;
const NO_SKILL = "The model has not been shown to beat the baseline";

/** @type {(result: Engine.AssessResult) => Figure} */
export function rankingFigure({ loss, classes, ranking, nested, figures }) {
  /** @type {(label: string, range: Engine.ErrorRange, tone: Tone) => Parameters<typeof dotPlot>[0]["rows"][0]} */
  const row = (label, { error, low, high }, tone) => ({
    label,
    value: error,
    interval: low === null || high === null ? undefined : [low, high],
    note: short(error),
    tone,
  });
  const rows = [
    ...(figures ? [row("what to expect", nested, "test")] : []),
    // A setting cut short would read as another number, so settings are left to the working.
    ...ranking.map((own) => row(rankedName(own).split(",")[0], own, own.baseline ? "muted" : "validation")),
  ];
  // A model that failed badly would squeeze all the others together.
  const most = 1.4 * Number(ranking.find(({ kind }) => kind === "baseline")?.error) || 1;
  const ends = rows.flatMap(({ value, interval }) => [value, ...(interval ?? [])]);
  const [low, high] = extent(ends.map((end) => Math.min(most, Number(end))));
  return {
    title: "The best of each kind of model",
    height: HEIGHT,
    note: paragraph(
      `Lower is better${rows.some(({ interval }) => interval) ? "; the lines are 95% ranges" : ""}. The best of many scores is partly luck.`,
      figures && "For “what to expect”, each split picked its model without seeing its own held-out rows.",
    ),
    chart: dotPlot({ x: { label: errorName(loss), domain: [classes.length > 0 ? Math.max(0, low) : 0, high] }, rows }),
    working: () => ({
      head: ["candidate", errorName(loss), "low", "high", "splits that picked its kind"],
      rows: ranking.map((own) => [rankedName(own), own.error, own.low, own.high, own.timesChosen]),
    }),
  };
}

/** @type {(result: Engine.AssessResult, features: Engine.FeatureUse[]) => Figure} */
export function importanceFigure({ loss, plan, figures }, features) {
  const label = `rise in ${errorName(loss)}`;
  const shown = features.slice(0, MOST_FEATURES);
  const most = shown[0].rise;
  const digits = most > 0 ? Math.max(0, 2 - Math.floor(Math.log10(most))) : 0;
  const clear = features.filter(({ isClear }) => isClear).map(({ name }) => quoted(name));
  const finding = !figures?.hasSkill
    ? `${NO_SKILL}, so read little into this.`
    : clear.length > 0
      ? `Shuffling ${listed(clear, 4)} clearly makes the predictions worse.`
      : "No single feature, when shuffled, clearly makes the predictions worse.";
  const blindSpot = plan.horizon
    ? "One that changes slowly will seem unimportant, as only rows of one forecast trade values."
    : "Features that say the same thing hide each other.";
  const cut = features.length > shown.length && `These are the top ${shown.length} of ${whole(features.length)}.`;
  return {
    title: "Which features does the best model use?",
    height: HEIGHT,
    note: paragraph(finding, blindSpot, cut),
    chart: dotPlot({
      x: { label, domain: [0, most > 0 ? most * 1.04 : 1] },
      bars: true,
      key: figures?.hasSkill
        ? [
            { label: "clear", tone: "validation" },
            { label: "could be chance", tone: "muted" },
          ]
        : undefined,
      rows: shown.map(({ name, rise, isClear }) => ({
        label: name,
        value: Math.max(0, rise),
        note: digits > 6 ? short(rise) : digits === 0 ? whole(rise) : fixed(rise, digits),
        tone: isClear ? "validation" : "muted",
      })),
    }),
    working: () => ({
      head: ["feature", label, "rise in mean loss", "its SE"],
      rows: features.map(({ name, rise, increase, se }) => [name, rise, increase, se]),
      note: "Each split measures its own best model. A rise is called clear if it is over twice its standard error.",
    }),
  };
}

/** @param {Engine.Learning} learning */
function outlookInWords({ sizes, errors, aucs, outlook }) {
  const [half, all] = errors.slice(-2).map(Number);
  const doubling = `Going from ${whole(sizes.at(-2))} training rows to ${whole(sizes.at(-1))}`;
  const change = all < half ? `cut the error by only ${percent(1 - all / half)}` : "did not lower the error";
  return {
    errorFalls: `More rows would probably help. ${doubling} cut the error by ${percent(1 - all / half, 0)}.`,
    aucRises: `More rows would probably help. ${doubling} raised the AUC from ${fixed(aucs.at(-2))} to ${fixed(aucs.at(-1))}.`,
    levels: `More rows alone would probably add little. ${doubling} ${change}.`,
    nearPerfect: "With an AUC over 0.99, there is little left for more rows to add.",
    noSkill: `${NO_SKILL}, so a fall here may only mean that it is misled less by noise.`,
    unknown: "These rows are too few to say whether more would help.",
  }[outlook];
}

/** @type {(result: Engine.AssessResult, learning: Engine.Learning) => Figure} */
export function learningFigure({ loss, classes }, learning) {
  const [least, most] = extent([...learning.errors, ...learning.trainErrors], 0.15);
  return {
    title: "Would more rows help?",
    height: HEIGHT,
    note: paragraph(outlookInWords(learning), "Each split refits its own best model."),
    ...learningCurve(learning, errorName(loss), [classes.length > 0 ? Math.max(0, least) : 0, most]),
  };
}
