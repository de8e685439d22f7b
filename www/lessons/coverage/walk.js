import { holds } from "../../charts/dot-plot.js";
import { extent } from "../../charts/frame.js";
import { simulated } from "../../engine/sources.js";
import { counted, fixed, percent, range, span, whole } from "../../text/format.js";
import { cells, clamp, heightOf, inset, rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { heap } from "../../stage/heap.js";
import { label, line } from "../../stage/marks.js";
import { aside, bracket, lanes, panel, rule } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { quickening, step, stepSlider, through } from "../../walk/step.js";
import { walkInto } from "../lesson.js";
import code from "./code.js";
import explore, { GENERAL } from "./explore.js";
import { SAMPLES, ladder } from "./ladder.js";
import { aRemedy } from "./remedy.js";

/** @import { MethodCoverage } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */

const ROWS = 12;
const SKEW = 0.5;
const REPEATS = 1000;
/** A count of 100 wobbles too much to judge a recipe by. */
const MANY = 1000;
const LATENESS = { label: "minutes late", domain: [-2, 3] };
const statistic = /** @type {const} */ ({ type: "mean", column: "y" });

/**
 * @param {Session} lab
 * @param {{ seed: number, n?: number, skew?: number }} draw
 * @returns {Promise<MethodCoverage & { truth: number }>}
 */
async function intervalsOf(lab, { seed, n = ROWS, skew = SKEW }) {
  const { methods, trueValue } = await lab.run("coverage", null, {
    population: { type: "skewed", skew },
    n,
    seed,
    datasets: MANY,
    statistic,
    repeats: REPEATS,
  });
  return { .../** @type {MethodCoverage} */ (methods.find(({ method }) => method === "percentile")), truth: trueValue };
}

/** @type {(lab: Session, seed: number, dataset: number) => Promise<number[]>} */
const busesOf = async (lab, seed, dataset) =>
  (
    await lab.run("columns", simulated({ population: { type: "skewed", skew: SKEW }, n: ROWS, seed, dataset }), {
      names: ["y"],
    })
  ).y;

const oneInterval = step({
  title: "A range, not a number",
  defines: ["interval", "percentile"],
  start: { count: 0, isCut: false },
  acts: [
    { label: "Bootstrap the mean", frames: through("count", quickening(1, REPEATS)), pace: 110 },
    { label: "Keep the middle 95%", frames: [{ isCut: true }] },
  ],
  async show({ state: { count, isCut }, settings: { seed }, lab }) {
    const source = simulated({ population: { type: "skewed", skew: SKEW }, n: ROWS, seed });
    const [buses, { terms }] = await Promise.all([
      busesOf(lab, seed, 0),
      lab.run("bootstrap", source, { statistic, repeats: REPEATS, seed }),
    ]);
    const [{ estimate, replicates, percentile }] = terms;
    const ends = span(percentile, fixed);
    return {
      words: [
        `How late is the bus, on average? We timed ${ROWS} of them, and below 0 means early. Their mean is ${fixed(estimate)} minutes. We would like a range that we can trust round that number.`,
        "These are the means of a thousand resamples. They show how far our own mean might have strayed.",
        `Cut 2.5% off each end, and ${ends} remains. This is a 95% interval, made by the percentile recipe. Its promise is that 95 in 100 such ranges will hold the true mean.`,
      ],
      spoken: `${ROWS} buses, above a pile of ${counted(count, "resample mean")}.`,
      scene(stage) {
        const [top, bottom] = lanes(stage, LATENESS, [
          { key: "buses", name: "our buses" },
          { key: "means", name: "resamples' means", tone: "train", share: 2.4 },
        ]);
        const isTail = (/** @type {number} */ i) => isCut && !holds(percentile, replicates[i]);
        return [
          [
            top.axes,
            bottom.axes,
            heap("bus", top, buses, { tone: "muted" }),
            rule("mean", top, estimate, `mean ${fixed(estimate)}`),
          ],
          heap("mean", bottom, replicates.slice(0, count), {
            peers: [replicates],
            tone: "train",
            each: (i) => (isTail(i) ? { tone: "muted", style: "soft" } : {}),
          }),
          isCut && percentile && bracket("interval", bottom, percentile, bottom.top + 0.4 * stage.em, ends),
        ];
      },
    };
  },
});

const doesItHold = step({
  title: "Does it hold the truth?",
  start: { count: 1, isShown: false },
  acts: [
    { label: "Show the true mean", frames: [{ isShown: true }] },
    { label: "Try ten samples", frames: through("count", range(2, 10)), pace: 650 },
  ],
  async show({ state: { count, isShown }, settings: { seed }, lab }) {
    const [{ intervals: all, truth }, buses] = await Promise.all([
      intervalsOf(lab, { seed }),
      busesOf(lab, seed, count - 1),
    ]);
    const intervals = all.slice(0, count);
    const held = intervals.filter((ends) => holds(ends, truth)).length;
    return {
      words: [
        "Here is that interval again, as one bar. In life we could never check it. But we made these buses up, so we know their true mean.",
        `The true mean is ${fixed(truth)}, so this interval ${holds(all[0], truth) ? "holds" : "misses"} it. An interval either does or does not. The 95% is about the recipe, over many samples.`,
        `Each sample gives its own interval. The truth stays still, and the intervals move. Of these ${count}, ${held} hold it.`,
      ],
      spoken: `Sample ${count}, above ${counted(count, "interval")}.`,
      scene(stage) {
        const [top, bottom] = lanes(stage, LATENESS, [
          { key: "buses", name: `sample ${count}` },
          { key: "means", name: "intervals", tone: "train", share: 2.4 },
        ]);
        const y = bottom.bottom - heightOf(bottom) / 20;
        return [
          [top.axes, bottom.axes, heap(count > 1 ? `bus ${count}` : "bus", top, buses, { tone: "muted" })],
          isShown
            ? [
                ladder("interval", bottom, { intervals, room: 10, truth }),
                rule("truth name", bottom, truth, "true mean", { style: "dash" }),
              ]
            : line(
                "interval 0",
                (all[0] ?? []).map((end) => [clamp(bottom.x(end), bottom.left, bottom.right), y]),
                { tone: "muted", style: "bold" },
              ),
        ];
      },
    };
  },
});

const aHundred = step({
  title: "Count a hundred",
  defines: ["coverage"],
  start: { guess: NO_GUESS, count: 0 },
  acts: [{ label: "Stack up a hundred", frames: through("count", quickening(1, SAMPLES)), pace: 160 }],
  async show({ state: { guess, count }, settings: { seed }, lab, set }) {
    const { intervals, truth, coverage } = await intervalsOf(lab, { seed });
    const held = intervals.slice(0, SAMPLES).filter((ends) => holds(ends, truth)).length;
    const write = (/** @type {number} */ value) => fixed(value, 0);
    const verdict = Number(coverage) < 0.935 ? "short of the promise" : "close to the promise";
    return {
      words: [
        `We will take ${SAMPLES} samples of ${ROWS} buses, and give each its 95% interval.\nDrag the marker to guess how many will hold the true mean.`,
        `${youGuessed(guess, write)}${held} of them hold it. The share that hold is called the coverage. A count of 100 wobbles by a few, so we went on to ${whole(MANY)} samples. Their coverage is ${percent(coverage, 0)}: ${verdict}.`,
      ],
      formula: count === SAMPLES && [
        [
          "coverage =",
          fraction(
            [symbol(String(held), "held", "train")],
            [symbol(String(held), "held", "train"), "+", symbol(String(SAMPLES - held), "missed", "test")],
          ),
          "=",
          percent(held / SAMPLES, 0),
        ],
      ],
      spoken: `${counted(count, "interval")}, stacked across the true mean.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [2.3, 1], 0.2);
        const [stack] = lanes(top, LATENESS, [{ key: "means", name: counted(count, "interval"), tone: "train" }]);
        const [lane] = lanes(bottom, { label: "how many hold it", domain: [50, 100] }, [{ key: "held" }]);
        return [
          [
            stack.axes,
            lane.axes,
            ladder("interval", stack, { intervals: intervals.slice(0, count), room: SAMPLES, truth }),
          ],
          guessMarker(lane, { guess, start: 65, isOpen: count === 0, write, set: (guess) => set({ guess }) }),
          count === SAMPLES && rule("held", lane, held, String(held), { tone: "train" }),
        ];
      },
    };
  },
});

const SKEWS = [0, 0.5, 1, 1.5];
const SIZES = [6, ROWS, 25, 50, 100];

const skewName = (/** @type {number} */ skew) => ["none", "mild", "strong", "extreme"][SKEWS.indexOf(skew)];

const whatBreaksIt = step({
  title: "What breaks the promise",
  defines: ["skew"],
  start: { skew: SKEW, n: ROWS },
  sliders: { skew: stepSlider(SKEWS, "Skew", skewName), n: stepSlider(SIZES, "Buses, n") },
  acts: [
    { label: "Add skew", frames: through("skew", SKEWS.slice(2)), pace: 1100 },
    { label: "Time more buses", frames: through("n", SIZES.slice(2)), pace: 1100 },
  ],
  async show({ state: { skew, n }, settings: { seed }, lab }) {
    const [{ intervals, truth, coverage, tooLow, tooHigh }, { y }] = await Promise.all([
      intervalsOf(lab, { seed, n, skew }),
      lab.run("columns", simulated({ population: { type: "skewed", skew }, n: 300, seed }), { names: ["y"] }),
    ]);
    const cause =
      skew > 0
        ? "A sample that lacks the rare, very late buses gives a range that is too low and too short."
        : "With no lopsidedness, only having few buses does any harm.";
    return {
      words: `${skew === 0 ? "There is no skew" : `A few buses are very late: that is skew, here ${skewName(skew)}`}. With ${n} buses the coverage is ${percent(coverage, 0)}. Of ${whole(MANY)} intervals, ${tooLow} are too low and ${tooHigh} too high. ${cause}`,
      spoken: `The population of buses, above the first ${SAMPLES} of ${whole(MANY)} intervals.`,
      scene(stage) {
        const [top, stack] = lanes(stage, { ...LATENESS, domain: [-3, 6] }, [
          { key: "buses", name: "all buses" },
          { key: "means", name: `the first ${SAMPLES}`, tone: "train", share: 2.6 },
        ]);
        return [
          top.axes,
          stack.axes,
          heap("everyone", top, y, { tone: "muted", style: "soft" }),
          ladder("interval", stack, { intervals: intervals.slice(0, SAMPLES), room: SAMPLES, truth }),
          aside("coverage", stack, `coverage ${percent(coverage, 0)}`),
        ];
      },
    };
  },
});

const fourRecipes = step({
  title: "Four recipes",
  defines: ["BCa"],
  start: { shown: 1 },
  acts: [{ label: "Try the other three", frames: through("shown", [2, 3, 4]), pace: 900 }],
  async show({ state: { shown }, settings, lab }) {
    const { methods, trueValue, estimates } = await explore.compute(settings, lab);
    const recipes = Object.entries(GENERAL).map(([key, name]) => ({
      name,
      .../** @type {MethodCoverage} */ (methods.find(({ method }) => method === key)),
    }));
    const own = recipes.find(({ method }) => method === settings.method) ?? recipes[0];
    const best = recipes.reduce((best, other) => (Number(other.coverage) > Number(best.coverage) ? other : best));
    const ends = recipes
      .flatMap(({ intervals }) => intervals.slice(0, SAMPLES).flatMap((ends) => ends ?? []))
      .sort((a, b) => a - b);
    // The very longest intervals would squash the rest; they end in arrows instead.
    const domain = extent([trueValue, ends[Math.floor(0.01 * ends.length)], ends[Math.floor(0.97 * ends.length)]]);
    const verdict =
      Number(best.coverage) < 0.95
        ? "None of these four reaches 95% on such samples."
        : "Here the promise can be kept.";
    return {
      words: [
        "There are other ways to turn the same pile into an interval. Basic flips it round the estimate. Normal goes about two standard errors each way. BCa shifts it to allow for skew. We try them all on the same samples.",
        `Over ${estimates.length} samples of ${settings.n}, ${own.name} holds the truth ${percent(own.coverage)} of the time${Number(best.coverage) - Number(own.coverage) < 0.01 ? ", and no other does clearly better" : `, and ${best.name} ${percent(best.coverage)}`}. ${verdict}`,
      ],
      spoken: `The first ${SAMPLES} intervals of each recipe. Their coverages: ${recipes
        .slice(0, shown)
        .map(({ name, coverage }) => `${name} ${percent(coverage)}`)
        .join(", ")}.`,
      scene: (stage) =>
        cells(inset(stage, { bottom: 0.3 }), stage.isNarrow ? 2 : 4, stage.isNarrow ? 2 : 1, 0.7).map((cell, i) => {
          const { name, intervals, coverage } = recipes[i];
          const own = panel(name, cell, { x: { label: "", domain }, y: { label: "", domain: [0, 1] } }, name);
          return [
            own.axes,
            i < shown && [
              ladder(i ? name : "interval", own, {
                intervals: intervals.slice(0, SAMPLES),
                room: SAMPLES,
                truth: trueValue,
              }),
              label(`${name} coverage`, [own.right, own.top - 0.75 * stage.em], percent(coverage), {
                tone: "train",
                style: "end strong",
              }),
            ],
          ];
        }),
    };
  },
});

export default walkInto(
  { ...explore, code },
  { steps: [oneInterval, doesItHold, aHundred, whatBreaksIt, fourRecipes, aRemedy] },
);
