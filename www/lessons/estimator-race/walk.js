import { leastIndex } from "d3-array";
import { simulated } from "../../engine/sources.js";
import { counted, fixed, percent, range, significant, whole } from "../../text/format.js";
import { beside, centreOf, inset, labelWidth, rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { box, label, line } from "../../stage/marks.js";
import { aside, bracket, lanes, legend, panel, pinned, plot, scaled } from "../../stage/plot.js";
import { root, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { fitsOf, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { fitted } from "../scenes/fits.js";
import { foldBoard } from "../scenes/fold-board.js";
import { inARush, oneByOne, recall } from "../scenes/piles.js";
import { trend } from "../scenes/trend.js";
import { validatedBy } from "../shared.js";
import code from "./code.js";
import explore, { NAMES as EXPLORE_NAMES } from "./explore.js";

/** @import { Estimator, Performance } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

const ROWS = 16;
const SAMPLES = 300;
const population = /** @type {const} */ ({ type: "curve", shape: "nearlyLinear" });
/** Flexible enough to overfit, yet never wild. */
const MODELS = [/** @type {const} */ ({ type: "knn", k: 2 })];
const GRID = { points: 160 };
const AXES = { x: { label: "x", domain: [0, 1] }, y: { label: "y", domain: [-1, 13] } };
const MISS = { label: "← too low   ·   estimate less truth   ·   too high →", domain: [-3, 4] };
const THREE = /** @type {const} */ ([
  { name: "training error", tone: "train", estimator: { type: "training" } },
  { name: "hold-out", tone: "muted", estimator: validatedBy({ method: "holdout", test: 0.5 }) },
  { name: "5-fold", tone: "validation", estimator: validatedBy({ method: "kfold", k: 5 }) },
]);

/**
 * @param {Session} lab
 * @param {number} seed
 * @param {Estimator[]} estimators
 * @param {number} [datasets]
 * @returns {Promise<import("../../../pkg/engine.js").StudyCandidate>}
 */
const raceOf = async (lab, seed, estimators, datasets = SAMPLES) =>
  (await lab.run("study", null, { population, n: ROWS, seed, datasets, models: MODELS, estimators })).candidates[0];

/**
 * @param {Session} lab
 * @param {number} seed
 * @returns {Promise<{ misses: number[][], trueErrors: number[], estimators: Performance[] }>}
 */
async function threeOf(lab, seed) {
  const { trueErrors, estimators } = await raceOf(
    lab,
    seed,
    THREE.map(({ estimator }) => estimator),
  );
  return {
    trueErrors,
    estimators,
    misses: estimators.map(({ estimates }) => estimates.map((estimate, i) => estimate - trueErrors[i])),
  };
}

/**
 * @param {Session} lab
 * @param {number} seed
 * @param {number} dataset
 * @returns {Promise<import("../ask.js").Data & { dots: (plot: Plot) => Marks }>}
 */
async function sampleOf(lab, seed, dataset) {
  const source = simulated({ population, n: ROWS, seed, dataset });
  const { x, y } = await lab.run("columns", source, { names: ["x", "y"] });
  const dots = (/** @type {Plot} */ plot) =>
    x.map((value, row) =>
      pinned(`row ${row}`, plot, plot.at(value, y[row]), 0.35 * plot.em, { tone: "muted", cuts: true }),
    );
  return { source, axes: AXES, roles: { target: "y", features: ["x"] }, dots };
}

/** @type {(outside: Box) => { piles: Plot[], marks: Marks }} */
function targets(outside) {
  const piles = lanes(
    outside,
    { ...MISS, label: outside.isNarrow ? "estimate less truth" : MISS.label },
    THREE.map(({ name, tone }) => ({ key: name, name, tone })),
  );
  return {
    piles,
    marks: [
      piles.map((lane, i) => [
        lane.axes,
        line(`truth ${i}`, [lane.at(0, 1), lane.at(0, 0)], { tone: "test", style: "dash", front: true }),
      ]),
    ],
  };
}

const takeAim = step({
  title: "Three ways to aim",
  defines: ["estimator"],
  start: { count: 1, current: 0 },
  acts: [oneByOne("Go on to ten samples", 2), inARush(`Now ${SAMPLES}`, 11, SAMPLES)],
  async show({ state: { count, current }, settings: { seed }, lab, set }) {
    const [{ misses, trueErrors, estimators }, sample] = await Promise.all([
      threeOf(lab, seed),
      sampleOf(lab, seed, current),
    ]);
    const [fit] = await fitsOf(lab, sample, MODELS, GRID);
    const said = new Intl.ListFormat("en-GB").format(estimators.map(({ estimates }) => fixed(estimates[current])));
    return {
      words: [
        `We now have several recipes for estimating an error, or estimators. Which is best? In a made-up world we can check. This 2-NN fit's true error is ${fixed(trueErrors[current])}. Three estimators say ${said}.`,
        "Each dot is one estimator's miss on one sample. A dot on the dashed line would be a perfect hit. Anyone can be lucky once, so we keep going.",
        "Each estimator has its own way of missing, like three archers with different faults.\nPoint at a dot to bring its sample back.",
      ],
      spoken: `Sample ${current + 1}, and three piles of ${counted(count, "miss", "misses")} each.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 2], [1, 3.2]);
        const picture = panel(
          "sample",
          left.isNarrow ? inset(left, { bottom: 0.2 }) : inset(left, { top: 7, bottom: 11 }),
          AXES,
          `true error ${fixed(trueErrors[current])}`,
        );
        const { piles, marks } = targets(right);
        const shown = misses.map((own) => own.slice(0, count));
        return [
          [picture.axes, sample.dots(picture), fitted("fit", picture, fit, { style: "", cuts: true }), marks],
          piles.map((lane, i) => [
            heap(THREE[i].name, lane, shown[i], {
              tone: THREE[i].tone,
              peers: misses,
              current,
              each: recall(`${THREE[i].name}, sample`, shown[i], set),
            }),
            aside(`says ${i}`, lane, `says ${fixed(estimators[i].estimates[current])}`),
          ]),
        ];
      },
    };
  },
});

const twoFaults = step({
  title: "Off-centre, or scattered",
  defines: ["RMSE"],
  start: { phase: 0 },
  acts: [
    { label: "Mark each pile's middle", frames: [{ phase: 1 }] },
    { label: "Measure each spread", options: ["Training", "Hold-out", "5-fold"], frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const { misses, estimators } = await threeOf(lab, seed);
    const spreads = await Promise.all(misses.map(async (own) => (await summaryOf(lab, own)).sd));
    const [training, holdOut, folds] = estimators;
    return {
      words: [
        "Like a model, an estimator can be wrong in two ways. Its pile can sit to one side of the truth, or it can be wide.",
        `The distance from the truth to a pile's middle is its bias. The training error is too kind, by ${fixed(-Number(training.bias))}. The hold-out is too gloomy, by ${fixed(holdOut.bias)}, because it scores a starved fit.\nGuess: which typically lands nearest the truth?`,
        `Bias and spread combine into one typical miss, the RMSE. The hold-out's is ${fixed(holdOut.rmse)}, and 5-fold's is ${fixed(folds.rmse)}. The training error's pile is narrow, but its bias brings it to ${fixed(training.rmse)}.`,
      ],
      formula: phase > 1 && [
        [
          "5-fold:",
          root(
            symbol(`bias ${fixed(folds.bias)}²`, "bias-2", "test"),
            "+",
            symbol(`SD ${fixed(spreads[2])}²`, "spread-2"),
          ),
          "≈",
          fixed(folds.rmse),
        ],
      ],
      rightOption: leastIndex(estimators, ({ rmse }) => rmse),
      spoken: `Three piles of misses, with biases of ${estimators.map(({ bias }) => fixed(bias)).join(", ")}.`,
      scene(stage) {
        const { piles, marks } = targets(stage);
        const measures = piles.map((lane, i) => {
          const bias = Number(estimators[i].bias);
          const level = lane.top + 0.1 * stage.em;
          const note = phase > 1 ? `RMSE ${fixed(estimators[i].rmse)}` : `bias ${fixed(bias)}`;
          return [
            phase > 0 && [
              line(
                `bias ${i}`,
                [
                  [lane.x(0), level],
                  [lane.x(bias), level],
                ],
                { tone: "test", style: "bold", from: [lane.x(0), level], parts: `bias-${i}` },
              ),
              line(`middle ${i}`, [[lane.x(bias), level], lane.at(bias, 0)], {
                tone: "truth",
                front: true,
                parts: `bias-${i}`,
              }),
              aside(`note ${i}`, lane, note),
            ],
            phase > 1 &&
              bracket(
                `spread ${i}`,
                lane,
                [bias - spreads[i], bias + spreads[i]],
                lane.top + 1.3 * stage.em,
                `SD ${fixed(spreads[i])}`,
                { parts: `spread-${i}` },
              ),
          ];
        });
        return [
          marks,
          piles.map((lane, i) => heap(THREE[i].name, lane, misses[i], { tone: THREE[i].tone, peers: misses })),
          measures,
        ];
      },
    };
  },
});

const FOLD_COUNTS = [2, 3, 4, 8, ROWS];
const foldsName = (/** @type {number} */ k) => (k === ROWS ? `n = ${k}` : String(k));

const againstK = step({
  title: "How many folds?",
  start: { k: 2 },
  sliders: { k: stepSlider(FOLD_COUNTS, "Folds, k", foldsName) },
  acts: [{ label: "Slide k up to the end", frames: through("k", FOLD_COUNTS.slice(1)), pace: 1000 }],
  async show({ state: { k }, done, settings: { seed }, lab }) {
    const { estimators, trueErrors } = await raceOf(
      lab,
      seed,
      FOLD_COUNTS.map((k) => validatedBy({ method: "kfold", k })),
      1000,
    );
    const index = FOLD_COUNTS.indexOf(k);
    const traced = estimators.slice(0, done > 0 ? undefined : index + 1);
    const own = estimators[index];
    const [first, , , eight, last] = estimators;
    const misses = own.estimates.slice(0, SAMPLES).map((estimate, i) => estimate - trueErrors[i]);
    return {
      words: [
        `With ${k} folds, each fit learns from only part of the ${ROWS} rows. Over ${whole(trueErrors.length)} samples, that gives a bias of ${fixed(own.bias)}, and the estimates have an SD of ${fixed(own.sd)}.`,
        `Most of the gain comes early. The bias is ${fixed(first.bias)} with 2 folds, ${fixed(eight.bias)} with 8, and ${fixed(last.bias)} with leave-one-out. The SD levels off too: ${fixed(eight.sd)}, and then ${fixed(last.sd)}. With jumpier models, it can even rise again.`,
      ],
      spoken: `The misses of ${k}-fold, and a chart of bias and SD against k.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.4], 0.4);
        const [lane] = lanes(top, { ...MISS, label: "estimate less truth" }, [
          { key: "5-fold", name: `${k}-fold`, tone: "validation" },
        ]);
        const chart = plot("against k", bottom, {
          x: { label: "folds, k", domain: [1.8, 18], log: true, ticks: FOLD_COUNTS },
          y: { label: "", domain: [-0.1, 1.6] },
        });
        return [
          [
            lane.axes,
            heap("5-fold", lane, misses, { tone: "validation" }),
            line("truth 2", [lane.at(0, 1), lane.at(0, 0)], { tone: "test", style: "dash", front: true }),
          ],
          [
            chart.axes,
            legend("faults", bottom, [
              { text: "bias", tone: "test", shape: "square" },
              { text: "SD", tone: "truth" },
            ]),
          ],
          trend(
            "bias",
            chart,
            FOLD_COUNTS,
            traced.map(({ bias }) => bias),
            { tone: "test", shape: "square", current: index },
          ),
          trend(
            "sd",
            chart,
            FOLD_COUNTS,
            traced.map(({ sd }) => sd),
            { tone: "truth", current: index },
          ),
        ];
      },
    };
  },
});

const nearlyAlike = step({
  title: "Nearly the same fit",
  start: { k: 2 },
  sliders: { k: stepSlider(FOLD_COUNTS, "Folds, k", foldsName) },
  acts: [{ label: "Go to leave-one-out", frames: through("k", FOLD_COUNTS.slice(1)), pace: 1000 }],
  async show({ state: { k }, settings: { seed }, lab }) {
    const sample = await sampleOf(lab, seed, 0);
    const turn = async (/** @type {number} */ split) =>
      (await fitsOf(lab, sample, MODELS, { ...GRID, scheme: { method: "kfold", k }, seed, split }))[0];
    const fits = await Promise.all(range(0, k - 1).map(turn));
    const folds = fits.map(({ hidden }) => hidden);
    const trained = ROWS - folds[0].length;
    const shared = ROWS - folds[0].length - folds[1].length;
    const moral =
      k === ROWS
        ? "These are near copies of one fit, and share its luck. Taking their mean removes little."
        : "The more they share, the more alike they must be.\nSlide k up.";
    return {
      words: `Why does leave-one-out gain so little? With ${k} folds, the first two 2-NN fits share ${shared} of the first one's ${trained} training rows, or ${percent(shared / trained, 0)}. ${moral}`,
      spoken: `${k} curves fitted to one sample, beside the diagram of their turns.`,
      scene(stage) {
        const [main, side] = beside(stage, [1.3, 1], [1.12, 1]);
        const scatter = plot("data", main, AXES);
        const board = foldBoard(side, { folds, turns: k, scores: [] });
        return [
          scatter.axes,
          sample.dots(scatter),
          fits.map((fit, i) => fitted(`fit ${i}`, scatter, fit, { style: "soft" })),
          board.marks,
          board.copies,
        ];
      },
    };
  },
});

/** As the last lesson called them. */
const NAMES = EXPLORE_NAMES.map(
  (name) => ({ "LOO bootstrap": "out of bag", "optimism-corrected": "with optimism" })[name] ?? name,
);
/** @type {Record<string, string>} */
const SCORED = { tree: "a tree", knn: "5-NN", lda: "a straight boundary", line: "a straight line" };

const allTen = step({
  title: "All ten race",
  start: { isRanked: false },
  acts: [{ label: "Run the race", frames: [{ isRanked: true }] }],
  async show({ state: { isRanked }, settings, lab }) {
    const { study } = await explore.compute(settings, lab);
    const [{ estimators }] = study.candidates;
    const ranked = range(0, NAMES.length - 1).toSorted(
      (a, b) => (estimators[a].rmse ?? Infinity) - (estimators[b].rmse ?? Infinity),
    );
    const winner = ranked[0];
    const loser = ranked[ranked.length - 1];
    const close = ranked
      .slice(1)
      .filter((i) => Number(estimators[i].rmse) < 1.05 * Number(estimators[winner].rmse)).length;
    const missOf = (/** @type {number} */ i) => significant(estimators[i].rmse, 2);
    return {
      words: [
        `Here are ten estimators from this course, with how many fits each one costs. They will all score ${SCORED[settings.model]}, on ${study.datasets} samples of ${settings.n} rows.`,
        `Here “${NAMES[winner]}” leads, with an RMSE of ${missOf(winner)}, and “${NAMES[loser]}” comes last, with ${missOf(loser)}.${close > 0 ? ` The top ${close + 1} are too close to call.` : ""} No estimator wins everywhere. In Explore, change the model and the rows, and race them again.`,
      ],
      spoken: isRanked
        ? `From best to worst: ${ranked.map((i) => NAMES[i]).join(", ")}.`
        : "Ten estimators, with no results yet.",
      scene(stage) {
        const [head, ...strips] = rows(stage, NAMES.length + 1, 0.35);
        const left = Math.max(...NAMES.map((name) => labelWidth(name, 1))) + 0.5;
        const track = scaled(inset(stage, { left, right: 6.2 }), {
          label: "",
          domain: [0, Math.max(...estimators.map(({ rmse }) => rmse ?? 0))],
        });
        const entry = (/** @type {string} */ name, /** @type {number} */ i) => {
          const strip = strips[isRanked ? ranked.indexOf(i) : i];
          const level = centreOf(strip)[1];
          const end = isRanked ? track.x(estimators[i].rmse) : track.left + 2;
          return [
            label(name, [track.left - 0.5 * stage.em, level], name, { style: "end" }),
            box(
              name,
              { ...inset(strip, { top: 0.3, bottom: 0.3 }), left: track.left, right: end },
              { tone: "validation", style: isRanked && i === winner ? "" : "soft" },
            ),
            label(`${name} miss`, [end + 0.4 * stage.em, level], isRanked ? missOf(i) : "", { style: "strong" }),
            label(`${name} fits`, [stage.right, level], String(estimators[i].fits), { style: "guide end" }),
          ];
        };
        return [
          label("misses", [track.left, centreOf(head)[1]], "typical miss, RMSE", { style: "guide" }),
          label("fits", [stage.right, centreOf(head)[1]], "fits", { style: "guide end" }),
          NAMES.map(entry),
        ];
      },
    };
  },
});

export default walkInto({ ...explore, code }, { steps: [takeAim, twoFaults, againstK, nearlyAlike, allTen] });
