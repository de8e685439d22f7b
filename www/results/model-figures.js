/** The figures of the plain calls that fit models. */
import { range as upTo } from "d3-array";
import { dotPlot } from "../charts/dot-plot.js";
import { errorCurve } from "../charts/error-curve.js";
import { extent } from "../charts/frame.js";
import { learningCurve } from "../charts/learning-curve.js";
import { candidateWorking } from "../charts/workings.js";
import { modelName } from "../text/format.js";
import { paragraph, short } from "../workbench/phrases.js";
import { HEIGHT, LOSSES } from "../workbench/predict/words.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Figure } from "../lessons/lesson.js" */
/** @typedef {{ label: string, value: number | null, interval?: number[] | null }} Line */

const MOST_LINES = 16;
const MOST_CURVES = 4;

/** @type {(lines: Line[], words: { title: string, axis: string, note: string }, working: Figure["working"]) => Figure} */
function linesFigure(lines, { title, axis, note }, working) {
  const shown = lines.slice(0, MOST_LINES);
  const ends = shown.flatMap(({ value, interval }) => [value, ...(interval ?? [])]);
  const [low, high] = extent([0, ...ends]);
  return {
    title,
    height: Math.max(120, 60 + 26 * shown.length),
    note: paragraph(note, lines.length > shown.length && `These are the top ${shown.length} of ${lines.length}.`),
    chart: dotPlot({
      x: { label: axis, domain: [ends.some((end) => Number(end) < 0) ? low : 0, high] },
      rows: shown.map((line) => ({ ...line, tone: "validation", note: short(line.value) })),
    }),
    working,
  };
}

/** @type {(models: Engine.Model[]) => string | undefined} The one numeric option in which they all differ, if so. */
function variedOption(models) {
  const settings = (/** @type {string} */ name) => new Set(models.map((model) => JSON.stringify(Object(model)[name])));
  const [name, other] = [...new Set(models.flatMap(Object.keys))].filter((own) => settings(own).size > 1);
  const isNumeric = models.every((model) => typeof Object(model)[name] === "number");
  return !other && isNumeric && models.length > 2 && settings(name).size === models.length ? name : undefined;
}

/** @type {(result: Engine.CrossValidateResult) => Figure} */
export function candidatesFigure(result) {
  const { candidates, loss, best, ranking } = result;
  const option = variedOption(candidates.map(({ model }) => model));
  const working = () => candidateWorking(result);
  if (!option) {
    const order = [...new Set([...ranking, ...candidates.keys()])].map((index) => candidates[index]);
    const lines = order.map(({ model, error, logInterval }) => ({
      label: modelName(model),
      value: error,
      interval: logInterval,
    }));
    const note = `Lower is better${lines.some(({ interval }) => interval) ? "; the lines are 95% intervals" : ""}.`;
    return linesFigure(lines, { title: "Held-out error", axis: LOSSES[loss], note }, working);
  }
  const [errors, training] = [candidates.map(({ error }) => error), candidates.map(({ trainError }) => trainError)];
  const places = upTo(candidates.length);
  const highest = extent([0, ...candidates.map(({ error, se }) => Number(error) + Number(se))])[1];
  const hasBars = candidates.some(({ se }) => se !== null);
  return {
    title: `Held-out error of ${candidates[0].model.type}, by ${option}`,
    height: HEIGHT,
    note: `Lower is better${hasBars ? "; the bars are one standard error" : ""}. The best of many scores is partly luck.`,
    chart: errorCurve({
      x: {
        label: option,
        domain: [-0.5, places.length - 0.5],
        ticks: places,
        format: (place) => short(Object(candidates[place].model)[option]),
      },
      y: { label: LOSSES[loss], domain: [0, Math.min(highest, 4 * Number(errors[best ?? 0]) || highest)] },
      xs: places,
      series: [
        ...(training.some((error) => error !== null)
          ? [/** @type {const} */ ({ ys: training, tone: "train", label: "training" })]
          : []),
        {
          ys: errors,
          ses: candidates.map(({ se }) => se),
          tone: "validation",
          label: "held out",
          marks: [{ index: best, label: "best" }],
        },
      ],
    }),
    working,
  };
}

/** @type {(result: Engine.BootstrapErrorResult) => Figure} */
export function bootstrapErrorFigure({ candidates, loss }) {
  const lines = candidates.map(({ model, e632plus }) => ({ label: modelName(model), value: e632plus }));
  return linesFigure(
    lines.sort((a, b) => (a.value ?? Infinity) - (b.value ?? Infinity)),
    { title: "Error by the .632+ bootstrap", axis: LOSSES[loss], note: "Lower is better." },
    () => ({
      head: ["candidate", "training error", "less optimism", "LOO bootstrap", ".632", ".632+"],
      rows: candidates.map((own) => [
        modelName(own.model),
        own.trainError,
        own.corrected,
        own.leaveOneOut,
        own.e632,
        own.e632plus,
      ]),
    }),
  );
}

/** @type {(result: Engine.ImportanceResult) => Figure} */
export function increasesFigure({ features, loss }) {
  const ranked = features.toSorted((a, b) => (b.increase ?? -Infinity) - (a.increase ?? -Infinity));
  const lines = ranked.map(({ name, increase, se }) => ({
    label: name,
    value: increase,
    interval: increase === null || se === null ? null : [increase - se, increase + se],
  }));
  const axis = `rise in ${LOSSES[loss]}`;
  const note = "Each feature was shuffled among the held-out rows. The lines are one standard error.";
  return linesFigure(lines, { title: "Which features does the model use?", axis, note }, () => ({
    head: ["feature", axis, "SE"],
    rows: ranked.map(({ name, increase, se }) => [name, increase, se]),
  }));
}

/** @type {(result: Engine.LearningCurveResult) => Figure[]} */
export const learningFigures = ({ sizes, candidates, loss }) =>
  candidates.slice(0, MOST_CURVES).map(({ model, errors, trainErrors }) => ({
    title: `Learning curve of ${modelName(model)}`,
    height: HEIGHT,
    ...learningCurve({ sizes, errors, trainErrors }, LOSSES[loss], [0, extent([0, ...errors, ...trainErrors])[1]]),
  }));

/** @type {(result: Engine.ForwardSelectResult) => Figure} */
export const stepsFigure = ({ steps }) =>
  linesFigure(
    steps.map(({ feature, error }) => ({ label: `+ ${feature}`, value: error })),
    {
      title: "The error as each feature is added",
      axis: "leave-one-out error",
      note: "These errors chose the features, so they flatter them.",
    },
    () => ({
      head: ["feature added", "leave-one-out error"],
      rows: steps.map(({ feature, error }) => [feature, error]),
    }),
  );
