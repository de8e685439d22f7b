import { dotPlot } from "../../charts/dot-plot.js";
import { foldMatrix, tiles } from "../../charts/fold-matrix.js";
import { histogram } from "../../charts/histogram.js";
import { binWorking } from "../../charts/workings.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, modelName, percent, range } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { all, describedAssignments } from "../shared.js";
import { worded } from "../warnings.js";

export const ROWS = 240;
export const TEST = 60;
export const TRIALS = 100;
export const NEIGHBOURS = [45, 15, 5, 1];
export const LEAVES = [3, 6, 12, 24];
const STAGES = ["Split", "Validate", "Choose", "Refit and test"];
/** @type {import("../../../pkg/engine.js").Model[]} */
const models = [{ type: "lda" }, { type: "qda" }, { type: "knn", k: NEIGHBOURS }, { type: "tree", maxLeaves: LEAVES }];
const scheme = /** @type {const} */ ({ method: "kfold", k: 5 });

export default lesson({
  controls: {
    stage: { ...process("Stage", range(1, 4), 4), name: (/** @type {number} */ stage) => STAGES[stage - 1] },
    validation: slider("Validation rows", [20, 30, 40, 60, 80, 120], 30),
    fold: slider("Outer fold", range(1, scheme.k), 1),
    seed: seed(3),
  },

  async compute({ validation, fold, seed }, lab) {
    const source = simulated({ population: { type: "mixture" }, n: ROWS, seed });
    const common = { target: "y", features: ["x1", "x2"], seed };
    const data = await all({
      outer: lab.run("describeSplits", source, { scheme, seed }),
      inner: lab.run("describeSplits", source, { scheme, seed, inner: { split: fold - 1, scheme } }),
      nested: lab.run("crossValidate", source, { ...common, scheme, models: [{ type: "tuned", models, scheme }] }),
      selection: lab.run("selectModel", source, { ...common, models, validation, test: TEST, repeats: TRIALS }, true),
    });
    const { trials } = data.selection;
    const series = [
      trials.map((trial) => trial.validationErrors[Number(trial.chosen)]),
      trials.map((trial) => trial.testError),
    ];
    return { ...data, scores: await lab.run("summarize", null, { series, bins: 12, range: [0, 0.4] }) };
  },

  view({ selection, scores, outer, inner, nested }, { stage, fold, validation }) {
    const [first] = selection.trials;
    const winner = modelName(selection.candidates[Number(first.chosen)]);
    const [tuned] = nested.candidates;
    const format = (/** @type {number} */ value) => percent(value, 0);
    const roleOf = (/** @type {number} */ row) =>
      first.testRows.includes(row) ? "test" : first.validationRows.includes(row) ? "validation" : "train";
    const rows = selection.candidates.map((model, i) => ({
      label: modelName(model),
      value: stage > 1 ? first.validationErrors[i] : null,
      note: stage > 1 ? percent(first.validationErrors[i]) : "",
      tone: /** @type {import("../../charts/frame.js").Tone} */ (
        stage > 2 && i !== first.chosen ? "muted" : "validation"
      ),
      pick: i,
    }));
    const picked = tuned.choices.map((choice) => (choice ? modelName(choice.model) : "–"));
    const splits = counted(selection.trials.length, "split");
    const flatters = compared(selection.validationError, selection.testError, percent) === "lower";
    const hiddenLuck = ` Here the luck does not show. The refit can hide it: by learning from ${ROWS - TEST} rows where the candidates had ${ROWS - TEST - validation}, the winner tends to improve before it is tested.`;
    return {
      answer: `${flatters ? "No: it flatters" : "Not as a rule, though here it does not flatter"}. Over ${splits}, the winner averages ${percent(selection.validationError)} on the rows that chose it, and ${percent(selection.testError)} on untouched rows.`,
      stats: [
        {
          label: "Winner on validation",
          detail: "on average",
          value: percent(selection.validationError),
          tone: "validation",
        },
        { label: "Winner on test", detail: "on average", value: percent(selection.testError), tone: "test" },
        { label: "Nested cross-validation", value: percent(tuned.error), tone: "test" },
      ],
      figures: [
        {
          title: stage < 4 ? "The first split, three ways" : "The first split: refit and test",
          controls: ["stage", "validation", "seed"],
          span: 3,
          height: 290,
          chart: tiles({
            cells: range(0, ROWS - 1).map((row) => ({
              tone: roleOf(row),
              shape: roleOf(row) === "train" ? "faint" : stage < 4 && roleOf(row) === "test" ? "ring" : undefined,
            })),
            key: [
              { label: "training", tone: "train", shape: "faint" },
              { label: stage < 4 ? "validation" : "validation, reused to train", tone: "validation" },
              { label: stage < 4 ? "test, sealed" : "test", tone: "test", shape: stage < 4 ? "ring" : "square" },
            ],
          }),
          working: () => ({
            head: ["row (from 0)", "part"],
            rows: range(0, ROWS - 1).map((row) => [row, roleOf(row)]),
          }),
        },
        {
          title: "The first split: each candidate on validation",
          controls: ["stage", "validation", "seed"],
          span: 5,
          height: 290,
          warnings: worded(selection.warnings),
          chart: dotPlot({
            x: { label: "misclassified", domain: [0, 0.45], format },
            rows,
            current: stage > 2 ? Number(first.chosen) : undefined,
            rules: [
              {
                at: stage > 3 ? first.testError : null,
                label: `this winner on test: ${percent(first.testError)}`,
                tone: "test",
              },
            ],
          }),
          working: () => ({
            head: ["candidate", "validation error"],
            rows: rows.map(({ label }, i) => [label, first.validationErrors[i]]),
          }),
        },
        {
          title: `The winner's scores over ${splits}`,
          controls: ["validation", "seed"],
          span: 4,
          height: 290,
          chart: histogram({
            summary: scores,
            label: "misclassified",
            format,
            series: [
              { label: "validation", tone: "validation" },
              { label: "test", tone: "test" },
            ],
          }),
          working: () => binWorking(scores, ["validation", "test"]),
        },
        {
          title: "Nested: each outer fold, and what it chose",
          controls: ["fold", "seed"],
          height: 190,
          picks: "fold",
          data: describedAssignments(outer, { unit: "outer fold", heldOut: "test" }),
          chart: foldMatrix({
            plan: outer,
            current: fold,
            unit: "outer fold",
            heldOut: { label: "test", tone: "test" },
            notes: picked,
          }),
          working: () => ({
            head: ["outer fold", "chosen", "inner error", "test error"],
            rows: tuned.choices.map((choice, i) => [i + 1, picked[i], choice?.innerError, tuned.foldErrors[i]]),
          }),
        },
        {
          title: `The inner folds of outer fold ${fold}`,
          controls: ["fold", "seed"],
          height: 190,
          data: describedAssignments(inner, { unit: "inner fold", heldOut: "validation", unused: "test, unused" }),
          chart: foldMatrix({
            plan: inner,
            unit: "inner fold",
            heldOut: { label: "validation", tone: "validation" },
            unused: { label: "test, unused", tone: "test" },
          }),
          working: () => ({
            head: ["inner fold", "training rows", "validation rows"],
            rows: inner.splits.map((split, i) => [i + 1, split.distinctTrainRows, split.testRows]),
          }),
        },
      ],
      text: [
        `${selection.candidates.length} candidates (LDA, QDA, nearest neighbours and trees) learn from the training rows and compete on ${validation} validation rows. The first split's winner (${winner}) scores ${percent(first.validationErrors[Number(first.chosen)])}. It is refitted on both parts, and scored once on the ${TEST} test rows: ${percent(first.testError)}.`,
        `A winner is partly good and partly lucky, and its luck does not carry over.${flatters ? "" : hiddenLuck} Only rows that took no part in the choice give an honest score.`,
        `Nested cross-validation does this in turns. Inner folds make the choice, and the outer fold scores it. Its ${percent(tuned.error)} describes the whole procedure, not any one model.`,
      ],
    };
  },
  formulas: [tex`E\left[ \min_m \text{score}_m \right] \le \min_m E\left[ \text{score}_m \right]`],
  tries: [
    "Shrink the validation set, then enlarge it. What happens to the gap between the two scores?",
    "Point at each outer fold. Do they all choose the same model?",
  ],
});
