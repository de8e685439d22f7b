import { simulated } from "../../engine/sources.js";
import { compared, counted, fixed, pValue, percent, range } from "../../text/format.js";
import { beside, columns, inset, pack, rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { box, dot, label, line } from "../../stage/marks.js";
import { aside, bracket, lanes, pinned, plot, rule } from "../../stage/plot.js";
import { fraction, root, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { lineOf, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { fitted, misses } from "../scenes/fits.js";
import { validatedBy } from "../shared.js";
import code from "./code.js";
import explore, { DATASETS, models, population } from "./explore.js";

/** @import { Scheme } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

const ROWS = 30;
const K = 5;
const TRIES = 30;
const MOST = 200;
const REPEATS = 10;
const FOLDS = /** @type {const} */ ({ method: "kfold", k: K });
const CLUES = /** @type {const} */ ([
  { name: "rain", column: "x1", tone: "a" },
  { name: "sun", column: "x2", tone: "b" },
]);
const HARVEST = { label: "harvest", domain: [-5.5, 5.5] };
const GAP = { label: "← rain better   ·   gap   ·   sun better →", domain: [-3.5, 3.5] };

/** The same at every seed. Rain leads in them by about as much as luck usually gives. */
const FARMS = simulated({ population, n: ROWS, seed: 3 });

/** @type {(lab: Session, seed: number, scheme: Scheme) => Promise<import("../../../pkg/engine.js").CompareResult>} */
const compare = (lab, seed, scheme) => lab.run("compare", FARMS, { target: "y", models, scheme, seed });

/** @type {(first: (number | null)[], second: (number | null)[]) => number[]} */
const gaps = (first, second) => first.map((error, i) => Number(error) - Number(second[i]));

/** @type {(key: string, lane: Plot) => Marks} */
const zero = (key, lane) => line(`${key} zero`, [lane.at(0, 0), lane.at(0, 1)], { tone: "truth", style: "thin dash" });

const twoClues = step({
  title: "Rain, or sun?",
  start: { phase: 0 },
  acts: [
    { label: "Now plot them against sun", frames: [{ phase: 1 }] },
    { label: "Cross-validate both", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const axesOf = (/** @type {string} */ label) => ({ x: { label, domain: [-3.2, 3.2] }, y: HARVEST });
    const [farms, { candidates }, ...fits] = await Promise.all([
      lab.run("columns", FARMS, { names: ["x1", "x2", "y"] }),
      compare(lab, seed, FOLDS),
      ...CLUES.map(({ name, column }) =>
        lineOf(lab, { source: FARMS, axes: axesOf(name), roles: { target: "y", features: [column] } }),
      ),
    ]);
    const errors = candidates.map(({ error }) => Number(error));
    return {
      words: [
        `Each dot is one of ${ROWS} farms, and 0 is an average year. We can afford to measure only one thing to predict the harvest. One model uses the rain.`,
        "The other model uses the sun. These are the very same farms, at the same heights. Only their places from left to right have changed.",
        `${K}-fold gives rain an error of ${fixed(errors[0])}, and sun ${fixed(errors[1])}. So ${CLUES[errors[0] < errors[1] ? 0 : 1].name} wins, on these farms. But is it really the better clue, or did it just get lucky?`,
      ],
      spoken: `Harvest against rain${phase > 0 ? ", and against sun" : ""}, with a fitted line.`,
      scene(stage) {
        const boxes = columns(stage, 2, stage.isNarrow ? 0.3 : 1.5);
        const plots = CLUES.map(({ name }, i) => plot(name, boxes[i], axesOf(name)));
        return CLUES.slice(0, phase > 0 ? 2 : 1).map(({ name, column, tone }, i) => {
          const own = plots[i];
          const data = { xs: farms[column], ys: farms.y, key: (/** @type {number} */ row) => `${name} ${row}` };
          const farm = (/** @type {number} */ x, /** @type {number} */ row) =>
            pinned(data.key(row), own, own.at(x, farms.y[row]), 0.35 * stage.em, {
              tone,
              from: i ? plots[0].at(farms.x1[row], farms.y[row]) : undefined,
              delay: 12 * row,
            });
          return [
            [own.axes, data.xs.map(farm), fitted(`${name} fit`, own, fits[i], { tone, delay: 700 * i })],
            phase > 1 && [
              misses(own, data, fits[i], range(0, ROWS - 1), { tone, style: "thin soft" }),
              label(`${name} error`, [own.right, own.top - 1.2 * stage.em], `error ${fixed(errors[i])}`, {
                tone,
                style: "end strong",
              }),
            ],
          ];
        });
      },
    };
  },
});

const inPairs = step({
  title: "Compare fold by fold",
  start: { phase: 0 },
  acts: [
    { label: "Join each fold's pair", frames: [{ phase: 1 }] },
    { label: "Keep only the gaps", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const { candidates, differences, correctedT } = await compare(lab, seed, FOLDS);
    const scores = candidates.map(({ foldErrors }) => foldErrors);
    const rainWins = differences.filter((gap) => Number(gap) < 0).length;
    return {
      words: [
        `Behind each error are ${K} fold scores. We gave both models the very same folds, so their scores come in pairs.`,
        `Each line joins one fold's two scores. Rain wins ${rainWins} of the ${K}. An odd harvest can make its fold hard for both models, and comparing within each fold lets that part cancel.`,
        `Each pair becomes one gap: rain's score less sun's. The mean gap is ${fixed(correctedT?.mean)}. Now we have one question, about one pile: is it really away from 0?`,
      ],
      spoken: `The fold scores of rain, ${scores[0].map((score) => fixed(score, 1)).join(", ")}, and of sun, ${scores[1].map((score) => fixed(score, 1)).join(", ")}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1.9, 1], 0.7);
        const x = {
          label: "",
          domain: [-0.45, 1.45],
          ticks: [0, 1],
          format: (/** @type {number} */ i) => CLUES[i].name,
        };
        const chart = plot("pairs", top, {
          x,
          y: { label: "score of each fold", domain: [0, Math.max(...scores.flat().map(Number)) * 1.1] },
        });
        const [lane] = lanes(bottom, GAP, [{ key: "gaps", name: "gaps", tone: "validation" }]);
        const ends = (/** @type {number} */ fold) => scores.map((own, i) => chart.at(i, own[fold]));
        const middle = (/** @type {number} */ fold) => [chart.x(0.5), (ends(fold)[0][1] + ends(fold)[1][1]) / 2];
        const pair = (/** @type {number} */ fold) => [
          ends(fold).map((at, i) =>
            dot(`score ${fold} ${i}`, at, 0.5 * stage.em, { tone: CLUES[i].tone, style: "edged" }),
          ),
          phase > 0 && line(`pair ${fold}`, ends(fold), { tone: "validation", from: ends(fold)[0], delay: 120 * fold }),
        ];
        return [
          [chart.axes, range(0, K - 1).map(pair), lane.axes, zero("gaps", lane)],
          phase > 1 && [
            heap("gap", lane, differences, {
              tone: "validation",
              each: (fold) => ({ from: middle(fold), delay: 120 * fold }),
            }),
            rule("mean", lane, correctedT?.mean, `mean ${fixed(correctedT?.mean)}`),
          ],
        ];
      },
    };
  },
});

const rowLosses = step({
  title: "How firm is one error?",
  defines: ["loss"],
  start: { isMeasured: false },
  acts: [{ label: "Measure their spread", frames: [{ isMeasured: true }] }],
  async show({ state: { isMeasured }, settings: { seed }, lab }) {
    const { candidates } = await compare(lab, seed, { method: "loo" });
    const [rain, sun] = candidates.map(({ error, pointSe }) => ({ error: Number(error), se: Number(pointSe) }));
    return {
      words: [
        `Now use leave-one-out: hide each farm in turn, and square its miss. That is the farm's loss. An error is just the mean of ${ROWS} losses, so it has a standard error, like any mean.`,
        `The variance of the losses gives it: rain's error is ${fixed(rain.error)} give or take ${fixed(rain.se)}, and sun's is ${fixed(sun.error)} give or take ${fixed(sun.se)}. That is a rough guide to each error alone. It ignores the pairing, so it is no test of the gap.`,
      ],
      formula: isMeasured && [
        [
          root(fraction([symbol(`variance ${fixed(candidates[0].pointVariance)}`, "rain", "a")], [`${ROWS} farms`])),
          "≈",
          symbol(fixed(rain.se), "rain-se"),
        ],
      ],
      spoken: `Two piles of ${ROWS} losses, one for each model.`,
      scene: (stage) =>
        lanes(
          stage,
          {
            label: "one farm's loss",
            domain: [0, Math.max(...candidates.flatMap(({ foldErrors }) => foldErrors.map(Number))) * 1.03],
          },
          CLUES.map(({ name, tone }) => ({ key: name, name, tone })),
        ).map((lane, i) => {
          const { name, tone } = CLUES[i];
          const { error, se } = [rain, sun][i];
          return [
            [
              lane.axes,
              heap(`loss ${name}`, lane, candidates[i].foldErrors, { tone, parts: name }),
              rule(`${name} mean`, lane, error, `error ${fixed(error)}`),
            ],
            isMeasured &&
              bracket(`${name} se`, lane, [error - se, error + se], lane.top + stage.em, `give or take ${fixed(se)}`, {
                parts: `${name}-se`,
              }),
          ];
        }),
    };
  },
});

const twoKindsOfLuck = step({
  title: "Two kinds of luck",
  start: { shuffles: 1, samples: 0 },
  acts: [
    { label: "Reshuffle", frames: through("shuffles", range(2, TRIES)), pace: 110 },
    {
      label: "New sample",
      options: ["Narrower", "The same", "Wider"],
      frames: through("samples", range(1, TRIES)),
      pace: 110,
    },
  ],
  async show({ state: { shuffles, samples }, settings: { seed }, lab, set }) {
    const [{ repeatDifferences }, study] = await Promise.all([
      compare(lab, seed, { ...FOLDS, repeats: MOST }),
      lab.run("study", null, { population, n: ROWS, seed, datasets: MOST, models, estimators: [validatedBy(FOLDS)] }),
    ]);
    const [first, second] = study.candidates.map(({ estimators }) => estimators[0].estimates);
    const piles = [repeatDifferences.map(Number).slice(0, shuffles), gaps(first, second).slice(0, samples)];
    const [reshuffled, fresh] = await Promise.all(piles.map((pile) => summaryOf(lab, pile)));
    return {
      words: [
        `Our mean gap was ${fixed(piles[0][0])}. Would it hold up if we did it all again? “Again” can mean two things. The cheap one is to reshuffle the same farms.`,
        `Reshuffled, the gap has an SD of ${fixed(reshuffled.sd)}. The other “again” is a new sample of farms.\nGuess: how wide will that pile be?`,
        `New samples have an SD of ${fixed(fresh.sd)}, against ${fixed(reshuffled.sd)}${compared(fresh.sd, reshuffled.sd, fixed) === "higher" ? ", so their pile is wider" : ""}. In truth, we made rain and sun equally good. Reshuffling keeps whatever luck our ${ROWS} farms had, so it cannot show that.`,
      ],
      rightOption: samples === TRIES ? 2 : undefined,
      buttons: [
        { label: "Reshuffle", press: () => set({ shuffles: Math.min(MOST, shuffles + 1) }) },
        { label: "New sample", press: () => set({ samples: Math.min(MOST, samples + 1) }) },
      ],
      spoken: `The mean gaps of ${counted(shuffles, "shuffle")} and of ${counted(samples, "sample")}.`,
      scene: (stage) =>
        lanes(stage, GAP, [
          { key: "gaps", name: "same farms, reshuffled", tone: "validation" },
          { key: "samples", name: "new farms", tone: "test" },
        ]).map((lane, i) => [
          [
            lane.axes,
            zero(`pile ${i}`, lane),
            heap(`pile ${i}`, lane, piles[i], { tone: i ? "test" : "validation", current: piles[i].length - 1 }),
          ],
          piles[i].length > 2 && aside(`spread ${i}`, lane, `SD ${fixed([reshuffled, fresh][i].sd)}`),
        ]),
    };
  },
});

const TESTS = ["Wilcoxon, reshuffles", "corrected t"];
const ALARM = 0.05;

const twoTests = step({
  title: "Two tests of the gap",
  defines: ["p-value", "Wilcoxon", "corrected t"],
  start: { phase: 0 },
  acts: [
    { label: "Test the reshuffles", frames: [{ phase: 1 }] },
    { label: "Allow for the shared farms", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const { differences, repeatDifferences, wilcoxon, correctedT } = await compare(lab, seed, {
      ...FOLDS,
      repeats: REPEATS,
    });
    const mean = Number(correctedT?.mean);
    const se = Number(correctedT?.se);
    const ps = [wilcoxon?.p, correctedT?.p];
    const call = (/** @type {number} */ test) =>
      Number(ps[test]) < ALARM
        ? "It calls the gap real, which we know is a false alarm."
        : "It does not call the gap real, and rightly so.";
    return {
      words: [
        `A test asks: if the two were equally good, how often would luck make a gap at least this large? That is its p-value. Below ${ALARM}, people call the gap real. Above it, they cannot tell. We have ${REPEATS} reshuffles to test.`,
        `Wilcoxon's test asks whether the reshuffles favour one side. Its p-value is ${pValue(ps[0])}. ${call(0)} The test is sound for fresh samples. Our mistake was to feed it reshuffles.`,
        `The corrected t looks at all ${differences.length} folds, and widens the standard error because they share farms. Its p-value is ${pValue(ps[1])}. ${call(1)}`,
      ],
      formula: phase > 1 && [
        [
          "t =",
          fraction([symbol(`mean gap ${fixed(mean)}`, "gap")], [symbol(`standard error ${fixed(se)}`, "se")]),
          "≈",
          fixed(correctedT?.t, 1),
        ],
      ],
      spoken: `The gaps of ${REPEATS} reshuffles, above those of their ${differences.length} folds.`,
      scene(stage) {
        const [top, bottom] = lanes(stage, GAP, [
          { key: "gaps", name: `${REPEATS} reshuffles`, tone: "validation" },
          { key: "folds", name: `their ${differences.length} folds`, tone: "validation" },
        ]);
        const belowBracket = { ...bottom, top: bottom.top + 2 * stage.em };
        return [
          [
            top.axes,
            bottom.axes,
            zero("top", top),
            zero("bottom", bottom),
            heap("pile 0", top, repeatDifferences, { tone: "validation" }),
          ],
          phase > 0 && aside("wilcoxon", top, `Wilcoxon's p-value: ${pValue(ps[0])}`),
          phase > 1 && [
            heap("fold", belowBracket, differences, {
              tone: "validation",
              each: (i) => ({ from: [top.x(Number(repeatDifferences[Math.floor(i / K)])), top.bottom] }),
            }),
            dot("mean gap", [bottom.x(mean), bottom.top + stage.em], 0.35 * stage.em, {
              tone: "truth",
              front: true,
              parts: "gap",
            }),
            [
              bracket("se", bottom, [mean - se, mean + se], bottom.top + stage.em, `SE ${fixed(se)}`, {
                parts: "se",
                prefersLeft: mean < 0,
              }),
              aside("corrected", bottom, `corrected t's p-value: ${pValue(ps[1])}`),
            ],
          ],
        ];
      },
    };
  },
});

const TRUE_GAPS = [0, 0.5, 1, 2];

const howOften = step({
  title: "How often is each right?",
  start: { gap: 0 },
  sliders: { gap: stepSlider(TRUE_GAPS, "True gap") },
  acts: [{ label: "Make rain truly better", frames: through("gap", TRUE_GAPS.slice(1)), pace: 1200 }],
  async show({ state: { gap }, settings: { repeats, n, seed }, lab }) {
    const studyAt = (/** @type {number} */ gap) =>
      lab.run("comparisonStudy", null, {
        models,
        seed,
        scheme: { method: "kfold", k: 10, repeats },
        population: { type: "rivals", gap },
        n,
        datasets: DATASETS,
      });
    const [equal, now] = await Promise.all([studyAt(0), studyAt(gap)]);
    const [alarms, calls] = [equal, now].map(({ wilcoxon, correctedT }) =>
      [wilcoxon, correctedT].map(({ rate }) => percent(rate, 0)),
    );
    const tests = [now.wilcoxon, now.correctedT];
    return {
      words:
        gap === 0
          ? `Each dot is a new sample of ${n} farms, lit if the test calls its gap real. With no true gap, a sound test should light about 5%. Fed reshuffles, Wilcoxon lights ${alarms[0]}, and the corrected t ${alarms[1]}.\nSlide the true gap up.`
          : `With a true gap of ${gap}, Wilcoxon finds it in ${calls[0]} of samples, and the corrected t in ${calls[1]}. With no gap at all, they “found” one in ${alarms[0]} and ${alarms[1]}. Judge a test by both.`,
      spoken: `${DATASETS} samples for each test. ${calls.join(" and ")} are lit.`,
      scene: (stage) =>
        beside(stage, [1, 1]).map((half, i) => {
          const { places, radius } = pack(inset(half, { top: 2.2, left: 0.4, right: 0.4, bottom: 0.4 }), DATASETS, 0.7);
          const tone = gap === 0 ? "test" : "a";
          return [
            box(`test ${i}`, half, { tone: "muted", style: "guide band" }),
            label(`test ${i}`, [half.left + 0.6 * stage.em, half.top + 1.1 * stage.em], TESTS[i], {
              style: "strong plain",
            }),
            label(
              `rate ${i}`,
              [half.right - 0.6 * stage.em, half.top + 1.1 * stage.em],
              `${calls[i]} ${gap === 0 ? "false alarms" : "found"}`,
              { tone, style: "end strong plain" },
            ),
            tests[i].p.map((p, j) =>
              dot(
                `sample ${i} ${j}`,
                places[j],
                (Number(p) < ALARM ? 1 : 0.45) * radius,
                Number(p) < ALARM ? { tone } : { tone: "muted", style: "soft" },
              ),
            ),
          ];
        }),
    };
  },
});

export default walkInto(
  { ...explore, code },
  { steps: [twoClues, inPairs, rowLosses, twoKindsOfLuck, twoTests, howOften] },
);
