import { least } from "d3-array";
import { simulated } from "../../engine/sources.js";
import { counted, percent, range } from "../../text/format.js";
import { beside, cells, centreOf, inset, rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { box, dot, label, line } from "../../stage/marks.js";
import { lanes, legend, plot, rule } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { quickening, step, stepSlider, through } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { HIDDEN, UNSEEN } from "../scenes/fits.js";
import { foldBoard, trays } from "../scenes/fold-board.js";
import { trend, wholePercent } from "../scenes/trend.js";
import { FRUIT, classedRows, someFruit } from "../tables.js";
import { CANDIDATES, compete, nameOf, threePiles, unseal } from "./selection.js";
import code from "./code.js";
import explore from "./explore.js";

const ROWS = 30;
const TRIALS = 200;
const K = 5;
const INNER = 4;
const THIRTY = { n: ROWS, seed: 950 };
const COUNTS = range(1, CANDIDATES.length);
const ROLES = { target: "y", features: ["x1", "x2"] };
const SCORES = [
  { text: "validation", ...HIDDEN },
  { text: "test", ...UNSEEN },
];

/**
 * Each candidate's validation and test errors in many trials, with no refit, so that only the choice parts the two.
 * @param {import("../../engine/session.js").Session} lab
 * @param {number} seed
 */
async function trialErrors(lab, seed) {
  const source = simulated({ population: FRUIT.population, ...THIRTY });
  const { splits } = await lab.run("split", source, { scheme: { method: "kfold", k: 4, repeats: TRIALS }, seed });
  const errorsOn = async (/** @type {number} */ judge) => {
    const splitsOfTrials = range(0, TRIALS - 1).map((trial) => {
      const folds = splits.slice(4 * trial, 4 * trial + 4).map(({ test }) => test);
      return { train: [...folds[2], ...folds[3]], test: folds[judge] };
    });
    const { candidates } = await lab.run("crossValidate", source, {
      ...ROLES,
      models: CANDIDATES,
      scheme: { method: "custom", splits: splitsOfTrials },
      seed,
    });
    return candidates.map(({ foldErrors }) => foldErrors);
  };
  return Promise.all([0, 1].map(errorsOn));
}

const flattery = step({
  title: "More tries, more flattery",
  ownData: true,
  start: { count: 1 },
  sliders: { count: stepSlider(COUNTS, "Candidates") },
  acts: [{ label: "Add candidates", frames: through("count", COUNTS.slice(1)), pace: 600 }],
  async show({ state: { count }, done, settings: { seed }, lab }) {
    const errors = await trialErrors(lab, seed);
    const meansWith = async (/** @type {number} */ entered) => {
      // The entrants change from trial to trial, so that a larger field is no better on average.
      const winners = range(0, TRIALS - 1).map((trial) =>
        Number(
          least(
            range(trial, trial + entered - 1).map((i) => i % CANDIDATES.length),
            (candidate) => errors[0][candidate][trial],
          ),
        ),
      );
      const [validation, test] = await Promise.all(
        errors.map((own) =>
          summaryOf(
            lab,
            winners.map((winner, trial) => own[winner][trial]),
          ),
        ),
      );
      return { validationError: validation.mean, testError: test.mean };
    };
    const results = await Promise.all(COUNTS.slice(0, done > 0 ? undefined : count).map(meansWith));
    const { validationError, testError } = results[count - 1];
    const now = `With ${counted(count, "candidate")}, the winner averages ${wholePercent(validationError)} on validation and ${wholePercent(testError)} on the test set.`;
    return {
      words: [
        `One contest is mostly luck, so we run ${TRIALS}, each on a fresh deal of the ${ROWS} fruit. We skip the refit, to see what choosing alone does. ${now}`,
        `${now} Adding a candidate can only lower the winning score, even if the newcomer is no better: it is one more chance to be lucky. The test score owes nothing to that luck.`,
      ],
      spoken: "The winner's mean validation and test errors, against the number of candidates.",
      scene(stage) {
        const top = Math.max(0.3, ...results.map(({ testError }) => Number(testError) + 0.05));
        const chart = plot("flattery", stage, {
          x: { label: "candidates", domain: [0.6, 8.4], ticks: COUNTS },
          y: { label: "winner's error", domain: [0, top], format: wholePercent },
        });
        const ends = [validationError, testError].map((error) => chart.at(count, error));
        const isFlattered = ends[0][1] - ends[1][1] > 2 * stage.em;
        return [
          [chart.axes, legend("scores", stage, SCORES), line("gap", ends, { tone: "muted", style: "dash" })],
          isFlattered &&
            label("gap", [ends[0][0] - 0.5 * stage.em, (ends[0][1] + ends[1][1]) / 2], "flattery", {
              style: "end strong",
            }),
          trend(
            "validation",
            chart,
            COUNTS,
            results.map(({ validationError }) => validationError),
            { ...HIDDEN, current: count - 1 },
          ),
          trend(
            "test",
            chart,
            COUNTS,
            results.map(({ testError }) => testError),
            { ...UNSEEN, current: count - 1 },
          ),
        ];
      },
    };
  },
});

const nest = step({
  title: "Seal each pile in turn",
  defines: ["nested"],
  ownData: true,
  start: { taken: 0, current: 0, inner: -1 },
  acts: [
    {
      label: "Choose, then unseal",
      frames: [...through("inner", range(0, INNER - 1)), { inner: -1, taken: 1 }],
      pace: 900,
    },
    { label: "Take the other turns", frames: range(2, K).map((taken) => ({ taken, current: taken - 1 })), pace: 1300 },
  ],
  async show({ state: { taken, current, inner }, settings: { seed }, lab, set }) {
    const draw = { population: FRUIT.population, ...THIRTY };
    const source = simulated(draw);
    const scheme = /** @type {const} */ ({ method: "kfold", k: K });
    const innerScheme = /** @type {const} */ ({ method: "kfold", k: INNER });
    const [fruit, { splits }, plan, { candidates }] = await Promise.all([
      classedRows(lab, draw),
      lab.run("split", source, { scheme, seed }),
      lab.run("describeSplits", source, { scheme, seed, inner: { split: current, scheme: innerScheme } }),
      lab.run("crossValidate", source, {
        ...ROLES,
        scheme,
        seed,
        models: [{ type: "tuned", models: CANDIDATES, scheme: innerScheme }],
        keep: ["runningErrors"],
      }),
    ]);
    const [{ choices, foldErrors, runningErrors, error }] = candidates;
    const winners = choices.map((choice) => (choice ? nameOf(choice.model) : "none"));
    const innerFolds = plan.splits.map(({ roles }) => plan.shownRows.filter((row) => roles[row] === 0));
    const innerSplits = innerFolds.map((test) => ({
      test,
      train: innerFolds.flat().filter((row) => !test.includes(row)),
    }));
    const innerCv = await lab.run("crossValidate", source, {
      ...ROLES,
      models: CANDIDATES,
      scheme: { method: "custom", splits: innerSplits },
      seed,
      keep: ["runningErrors"],
    });
    const innerTurns = taken > 0 ? INNER : inner + 1;
    return {
      words: [
        `One small test set is noisy, and we know the cure for that: take turns. We seal one of ${K} folds, and deal the rest into ${INNER} inner folds.`,
        `The inner folds took turns at scoring all ${CANDIDATES.length} candidates, and chose “${winners[0]}”. Refitted, it gets ${wholePercent(foldErrors[0])} of the sealed fold wrong.`,
        `This is nested cross-validation. ${new Set(winners).size > 1 ? "The winner changes from turn to turn, so" : "The winner could have changed in any turn, so"} its ${wholePercent(error)} scores the whole way of choosing, and not one model.\nPoint at a turn to bring it back.`,
      ],
      spoken: `Turn ${current + 1}: one sealed fold and ${INNER} inner folds. The winners so far: ${winners.slice(0, taken).join(", ") || "none"}.`,
      scene(stage) {
        const [main, side] = beside(stage, [1.2, 1], [1, 1]);
        const [top, bottom] = rows(
          main.isNarrow ? main : inset(main, { bottom: 3 }),
          [1.4, 1],
          stage.isNarrow ? 0.2 : 1.5,
        );
        const piles = trays(top, [splits[current].test, ...innerFolds], {
          key: "inner",
          names: ["sealed", ...innerFolds.map((_, j) => `inner ${j + 1}`)],
          tones: ["test", ...innerFolds.map((_, j) => (j === inner ? "validation" : "train"))],
          largest: 0.7,
        });
        const board = foldBoard(side, {
          folds: splits.map(({ test }) => test),
          turns: Math.max(taken, 1),
          scores: foldErrors.slice(0, taken).map(wholePercent),
          current,
          total:
            taken > 0
              ? { name: taken < K ? "so far" : "nested error", value: wholePercent(runningErrors[taken - 1]) }
              : undefined,
          pick: (current) => set({ current }),
          words: { score: "test", tone: "test" },
        });
        const isSealed = (/** @type {number} */ row) => taken === 0 && splits[current].test.includes(row);
        return [
          [board.marks, board.copies, piles.marks],
          fruit.map(([, , which], row) =>
            dot(
              `fruit ${row}`,
              piles.seats[row],
              piles.radius,
              isSealed(row) ? { tone: "test", style: "ring" } : CLASS_LOOKS[which],
            ),
          ),
          cells(bottom, 2, CANDIDATES.length / 2, stage.isNarrow ? 0.1 : 0.4).map((cell, i) => {
            const level = centreOf(cell)[1];
            const isWinner = taken > 0 && i === choices[current]?.index;
            const style = isWinner ? "strong plain" : "plain";
            return [
              isWinner && box("winner", cell, { tone: "validation", style: "faint" }),
              label(`candidate ${i}`, [cell.left + 0.6 * stage.em, level], nameOf(CANDIDATES[i]), { style }),
              innerTurns > 0 &&
                label(
                  `candidate ${i} error`,
                  [cell.right - 0.9 * stage.em, level],
                  wholePercent(innerCv.candidates[i].runningErrors[innerTurns - 1]),
                  { tone: "validation", style: `end ${style}` },
                ),
            ];
          }),
        ];
      },
    };
  },
});

const manyTrials = step({
  title: "A hundred contests",
  ownData: true,
  start: { count: 1 },
  acts: [{ label: "Run them all", frames: through("count", [...range(2, 6), ...quickening(7, 100)]), pace: 170 }],
  async show({ state: { count }, settings, lab }) {
    const { selection } = await explore.compute(settings, lab);
    const trials = selection.trials.slice(0, count);
    const series = [
      trials.map(({ validationErrors, chosen }) => validationErrors[Number(chosen)]),
      trials.map(({ testError }) => testError),
    ];
    const means = await Promise.all(series.map(async (errors) => (await summaryOf(lab, errors)).mean));
    return {
      words: [
        `Now ${selection.rows} fruit, and ${selection.candidates.length} candidates. Each contest drops two dots: its winner's validation score, and its winner's test score.`,
        `Over ${trials.length} contests, the winner averages ${percent(means[0])} on the rows that chose it, and ${percent(means[1])} on sealed rows.${means[0] < means[1] ? "" : " Here the refit gained more than luck gave."} Never report the score that did the choosing.`,
      ],
      spoken: `Two piles of the winner's scores, from ${counted(trials.length, "contest")}.`,
      scene: (stage) =>
        lanes(
          stage,
          { label: "share wrong", domain: [-0.01, 0.4], format: wholePercent },
          SCORES.map(({ text, tone }) => ({ key: text, name: text, tone })),
        ).map((lane, i) => [
          [lane.axes, heap(SCORES[i].text, lane, series[i], { tone: SCORES[i].tone, peers: series })],
          count > 1 && rule(`mean ${i}`, lane, means[i], `mean ${percent(means[i])}`),
        ]),
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: someFruit(THIRTY, 40),
    steps: [threePiles, compete, unseal, flattery, nest, manyTrials],
  },
);
