/** The figures about the models: which did best, what it relies on, and whether more rows would help it. */
import { dotPlot } from "../../charts/dot-plot.js";
import { errorCurve } from "../../charts/error-curve.js";
import { extent } from "../../charts/frame.js";
import { fixed, listed, percent, whole } from "../../text/format.js";
import { paragraph, quoted, short } from "../phrases.js";
import { gainOf } from "./headline.js";
import { bestOfEachKind, isBaseline } from "./lineup.js";
import { candidateName, errorName, inUnits } from "./words.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Tone } from "../../charts/frame.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Answer } from "./answer.js" */

export const HEIGHT = 280;
const MOST_FEATURES = 10;
/** From half the rows to all, the share by which the error must fall, or the AUC's rise, to count as still learning. */
const [STILL_FALLING, STILL_RISING] = [0.03, 0.01];

const NO_SKILL = "The model has not been shown to beat the baseline";

/** @param {Answer} answer Whether there is a signal for importance and the learning curve to describe. */
const hasSkill = (answer) =>
  ["clear", "untested"].includes(gainOf(answer)) ||
  (answer.estimate?.metric === "auc" && Number(answer.estimate.low) > 0.5);

/** @type {(answer: Answer) => string} */
export const bestModelName = ({ bestModel, main }) => (bestModel ? candidateName(bestModel.model, main.loss) : "");

/** @type {(result: Engine.CrossValidateResult, nested?: Engine.Candidate) => Figure} */
export function rankingFigure(result, nested) {
  const { loss, classes, candidates } = result;
  const ranking = bestOfEachKind(result).filter(({ error }) => error !== null);
  const rows = [...(nested ? [nested] : []), ...ranking].map(({ model, error, logInterval }) => ({
    // A setting cut short would read as another number, so settings are left to the working.
    label: model.type === "tuned" ? "what to expect" : candidateName(model, loss).split(",")[0],
    value: inUnits(loss, error),
    interval: logInterval?.map((end) => Number(inUnits(loss, end))),
    note: short(inUnits(loss, error)),
    tone: /** @type {Tone} */ (model.type === "tuned" ? "test" : isBaseline(model) ? "muted" : "validation"),
  }));
  // A model that failed badly would squeeze all the others together.
  const most = 1.4 * Number(inUnits(loss, candidates[0].error)) || 1;
  const [low, high] = extent(
    rows.flatMap(({ value, interval = [] }) => [value, ...interval]).map((end) => Math.min(most, Number(end))),
  );
  return {
    title: "The best of each kind of model",
    height: HEIGHT,
    note: paragraph(
      `Lower is better${rows.some(({ interval }) => interval) ? "; the lines are 95% ranges" : ""}. The best of many scores is partly luck.`,
      nested && "For “what to expect”, each split picked its model without seeing its own held-out rows.",
    ),
    chart: dotPlot({ x: { label: errorName(loss), domain: [classes.length > 0 ? Math.max(0, low) : 0, high] }, rows }),
    working: () => ({
      head: ["candidate", errorName(loss), "low", "high", ...(classes.length > 0 ? ["AUC"] : [])],
      rows: result.ranking
        .map((index) => candidates[index])
        .map(({ model, error, logInterval, metrics }) => [
          candidateName(model, loss),
          ...[error, logInterval?.[0], logInterval?.[1]].map((each) => inUnits(loss, each)),
          ...(classes.length > 0 ? [metrics.auc.mean] : []),
        ]),
    }),
  };
}

/** @type {(answer: Answer, result: Engine.ImportanceResult) => Figure} */
export function importanceFigure(answer, { features, loss }) {
  const { problem } = answer;
  const label = `rise in ${errorName(loss)}`;
  const all = features
    .map(({ name, increase, se, metrics }) => ({
      name,
      rise: loss === "squared" ? metrics.rmse : increase,
      isClear: hasSkill(answer) && se !== null && Number(increase) > 2 * se,
      increase,
      se,
    }))
    .sort((a, b) => Number(b.rise) - Number(a.rise));
  const shown = all.slice(0, MOST_FEATURES);
  const most = Math.max(...shown.map(({ rise }) => Number(rise)));
  const digits = most > 0 ? Math.max(0, 2 - Math.floor(Math.log10(most))) : 0;
  const clear = all.filter(({ isClear }) => isClear).map(({ name }) => quoted(name));
  const finding = !hasSkill(answer)
    ? `${NO_SKILL}, so read little into this.`
    : clear.length > 0
      ? `Shuffling ${listed(clear, 4)} clearly makes its predictions worse.`
      : "No single feature, when shuffled, clearly makes its predictions worse.";
  const blindSpot =
    problem.splitting.scheme.method === "rollingOrigin"
      ? "One that changes slowly will seem unimportant, as only nearby rows trade values."
      : "Features that say the same thing hide each other.";
  return {
    title: "Which features does the best model use?",
    height: HEIGHT,
    note: `${finding} ${blindSpot}${all.length > shown.length ? ` These are the top ${shown.length} of ${all.length}.` : ""}`,
    chart: dotPlot({
      x: { label, domain: [0, most > 0 ? most * 1.04 : 1] },
      bars: true,
      key: [
        { label: "clear", tone: "validation" },
        { label: "could be chance", tone: "muted" },
      ],
      rows: shown.map(({ name, rise, isClear }) => ({
        label: name,
        value: rise === null ? null : Math.max(0, rise),
        note: digits > 6 ? short(rise) : digits === 0 ? whole(rise) : fixed(rise, digits),
        tone: isClear ? "validation" : "muted",
      })),
    }),
    working: () => ({
      head: ["feature", label, "rise in mean loss", "its SE"],
      rows: all.map(({ name, rise, increase, se }) => [name, rise, increase, se]),
      note: "A rise is called clear if it is over twice its standard error.",
    }),
  };
}

/** @type {(sizes: number[], errors: (number | null)[], aucs?: (number | null)[]) => string} */
function learningVerdict(sizes, errors, aucs = []) {
  const [half, all] = errors.slice(-2);
  if (!half || all === null) return "These rows are too few to say whether more would help.";
  const fall = 1 - all / half;
  const doubling = `Going from ${whole(sizes.at(-2))} training rows to ${whole(sizes.at(-1))}`;
  if (fall >= STILL_FALLING) return `More rows would probably help. ${doubling} cut the error by ${percent(fall, 0)}.`;
  // Where the signal is weak, much can be learnt while the log loss hardly moves.
  const [before, after] = aucs.slice(-2);
  if (before && after && fall > 0 && after - before >= STILL_RISING)
    return `More rows would probably help. ${doubling} raised the AUC from ${fixed(before)} to ${fixed(after)}.`;
  const change = fall > 0 ? `cut the error by under ${percent(STILL_FALLING, 0)}` : "did not lower the error";
  return `More rows alone would probably add little. ${doubling} ${change}.`;
}

/** @type {(answer: Answer, result: Engine.LearningCurveResult) => Figure} */
export function learningFigure(answer, { sizes, candidates: [own], loss }) {
  const [errors, training] = [own.errors, own.trainErrors].map((list) => list.map((error) => inUnits(loss, error)));
  const [least, most] = extent([...errors, ...training], 0.15);
  const floor = answer.problem.event ? Math.max(0, least) : 0;
  return {
    title: "Would more rows help?",
    height: HEIGHT,
    note: paragraph(
      hasSkill(answer)
        ? learningVerdict(sizes, errors, own.metrics.auc)
        : `${NO_SKILL}, so a fall here may only mean that it is misled less by noise.`,
      `The model is ${bestModelName(answer)}.`,
    ),
    chart: errorCurve({
      x: { label: "training rows", domain: [0, Number(sizes.at(-1)) * 1.04] },
      y: { label: errorName(loss), domain: [floor, Math.min(most, 10 * Number(errors.at(-1)) || most)] },
      xs: sizes,
      series: [
        { ys: training, tone: "train", label: "training" },
        { ys: errors, tone: "validation", label: "held out" },
      ],
    }),
    working: () => ({
      head: ["training rows", "held-out error", "training error"],
      rows: sizes.map((size, i) => [size, errors[i], training[i]]),
    }),
  };
}
