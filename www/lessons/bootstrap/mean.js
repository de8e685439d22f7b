/** The bootstrap of a mean, on the reader's own values. */
import { counted, fixed, range, whole } from "../../text/format.js";
import { inset } from "../../stage/boxes.js";
import { heap, legibleSwarm } from "../../stage/heap.js";
import { dot, label, line, token } from "../../stage/marks.js";
import { bracket, lanes, rule } from "../../stage/plot.js";
import { fraction, root, sum, symbol } from "../../walk/formula.js";
import { step, through } from "../../walk/step.js";
import { MEAN, anyRows, shuffled, summaryOf } from "../ask.js";
import { counting, inARush, oneByOne, recall, spread } from "../scenes/piles.js";
import { crowd } from "../scenes/town.js";
import { MINUTES, town } from "../tables.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks, Options } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

const REPEATS = 1000;
const ALL = Infinity;
/** How many resamples are drawn slowly enough to watch. */
const SLOW = 10;

/** @type {(lab: Session, points: PointSet, seed: number) => Promise<import("../../../pkg/engine.js").Term>} */
const bootstrapOf = async (lab, { source }, seed) =>
  (await lab.run("bootstrap", source, { statistic: MEAN, repeats: REPEATS, seed })).terms[0];

/**
 * One resample's rows, in the order drawn.
 * @type {(lab: Session, points: PointSet, seed: number, index: number) => Promise<number[]>}
 */
async function drawsOf(lab, { size }, seed, index) {
  const [{ splits }, order] = await Promise.all([
    lab.run("split", anyRows(size), { scheme: { method: "bootstrap", repeats: index < SLOW ? SLOW : REPEATS }, seed }),
    shuffled(lab, size, seed),
  ]);
  return order.map((position) => splits[index].train[position]);
}

/** @type {(stage: Box, names: string[], shares?: number[]) => Plot[]} */
const tiers = (stage, names, shares = [1, 1.25, 2.1]) =>
  lanes(
    stage,
    MINUTES,
    names.map((name, i) => ({ key: `tier ${i}`, name, share: shares[i], tone: i ? "train" : "truth" })),
  );

/** @type {(lane: Plot) => number} */
const tokenSize = ({ em, isNarrow }) => (isNarrow ? 0.85 : 1) * em;

/** @type {(lane: Plot, points: PointSet, look?: (row: number) => Options) => { places: number[][], marks: Marks }} */
function sampleOn(lane, points, look) {
  const { places, radius } = legibleSwarm(lane, points.xs, tokenSize(lane));
  const tokens = places.map((at, row) =>
    token(points.key(row), at, radius, String(points.xs[row]), {
      tone: "muted",
      grip: points.grip(lane, row),
      parts: `value-${row}`,
      ...look?.(row),
    }),
  );
  return { places, marks: [lane.axes, points.field(lane, places, radius), tokens] };
}

/**
 * Copies, which travel from their originals.
 * @type {(lane: Plot, points: PointSet, draws: number[], origins: number[][], resample: number) => Marks}
 */
function copiesOn(lane, points, draws, origins, resample) {
  // In order of value, so that the copies of one answer stack together.
  const order = draws.map((_, i) => i).sort((a, b) => points.xs[draws[a]] - points.xs[draws[b]]);
  const { places, radius } = legibleSwarm(
    lane,
    order.map((i) => points.xs[draws[i]]),
    tokenSize(lane),
  );
  return order.map((i, place) => {
    const options = resample < SLOW ? { from: origins[draws[i]] } : { cuts: true };
    return token(`copy ${Math.min(resample, SLOW)} ${i}`, places[place], radius, String(points.xs[draws[i]]), {
      tone: "train",
      ...options,
    });
  });
}

/** @type {(draws: number[]) => (row: number) => Options} */
const ringUndrawn = (draws) => (row) => (draws.includes(row) ? {} : { tone: "validation", style: "ring" });

/** @type {(key: string, lane: Plot, value: number | null, tone?: Options["tone"]) => Marks} */
const meanOn = (key, lane, value, tone) =>
  rule(key, lane, value, `mean ${fixed(value, 1)}`, { tone, parts: key, front: false });

export const oneSample = step({
  title: "One sample, one mean",
  start: { isAsked: false, isMeasured: false },
  acts: [
    { label: "Ask a few people", frames: [{ isAsked: true }] },
    { label: "Take their mean", frames: [{ isMeasured: true }] },
  ],
  async show({ state: { isAsked, isMeasured }, points, settings, lab }) {
    const [{ estimate }, { minutes }] = await Promise.all([bootstrapOf(lab, points, settings.seed), town(lab)]);
    return {
      words: [
        "Back to the town of the first lesson. How long do its people take to get to work, on average? This time we can ask only a few of them, and only once.",
        `These are the ${points.size} answers, in minutes. They are all that we have.`,
        `Our estimate is ${fixed(estimate, 1)} minutes. Another ${points.size} people would have given another mean, but how different? We cannot go and ask.\nDrag an answer, and see how far one person can move the mean.`,
      ],
      formula: isMeasured && [
        [
          fraction(
            sum(
              points.xs.map((x, row) => symbol(String(x), `value-${row}`)),
              5,
            ),
            [String(points.size)],
          ),
          "≈",
          symbol(fixed(estimate, 1), "mean"),
        ],
      ],
      spoken: isAsked
        ? `The answers on a number line: ${points.xs.join(", ")}.`
        : "A crowd of people, above an empty number line.",
      scene(stage) {
        const [top, lane] = lanes(stage, MINUTES, [
          { key: "town", name: "the town", tone: "muted", share: 1.5 },
          { key: "tier 0", name: "our sample" },
        ]);
        const { places, radius } = crowd(inset(top, { bottom: 0.5 }), minutes.length);
        const isChosen = (/** @type {number} */ person) => isAsked && points.ids.includes(person);
        const people = places.map((at, person) =>
          dot(`person ${person}`, at, radius, {
            tone: "muted",
            style: !isAsked ? "soft" : isChosen(person) ? "" : "faint",
          }),
        );
        const arrive = (/** @type {number} */ row) =>
          isMeasured ? {} : { from: places[points.ids[row]], delay: 90 * row };
        return [
          top.axes,
          people,
          isAsked ? sampleOn(lane, points, arrive).marks : lane.axes,
          isMeasured && meanOn("mean", lane, estimate),
        ];
      },
    };
  },
});

export const oneResample = step({
  title: "Draw, copy, put back",
  defines: ["with replacement", "resample"],
  start: { drawn: 0 },
  acts: [
    { label: "Draw one", frames: [{ drawn: 1 }] },
    { label: "Draw the rest", frames: ({ size }) => through("drawn", [...range(2, size), ALL]), pace: 650 },
  ],
  async show({ state: { drawn }, points, settings, lab }) {
    const [{ estimate, replicates }, all] = await Promise.all([
      bootstrapOf(lab, points, settings.seed),
      drawsOf(lab, points, settings.seed, 0),
    ]);
    const draws = all.slice(0, drawn);
    const missed = points.size - new Set(all).size;
    const outcome =
      missed === 0
        ? "By rare chance, it drew every answer once"
        : `It has repeats, and ${counted(missed, "answer")} never came up`;
    return {
      words: [
        "We cannot sample the town again. But our sample is the best picture of the town that we have, so let it stand in: we will draw a new sample from it.",
        `We drew ${points.xs[all[0]]} at random, copied it down, and put it back, so it can come up again. That is drawing with replacement.\nKeep going until we have ${points.size}, as many as we began with.`,
        `This is a resample. ${outcome}. Its mean is ${fixed(replicates[0], 1)}, where the sample's is ${fixed(estimate, 1)}.\nWithout putting back, we would get the same ${points.size} answers every time.`,
      ],
      spoken: `Below the sample, the copies drawn so far: ${draws.map((row) => points.xs[row]).join(", ") || "none"}.`,
      scene(stage) {
        const [top, below] = tiers(
          stage,
          ["our sample", drawn === ALL ? "a resample" : `${draws.length} of ${points.size} drawn`],
          [1, 1.3],
        );
        const isDrawing = (/** @type {number} */ row) =>
          row === draws.at(-1) ? /** @type {const} */ ({ tone: "train" }) : {};
        const sample = sampleOn(top, points, drawn === ALL ? ringUndrawn(draws) : isDrawing);
        return [
          [sample.marks, meanOn("mean", top, estimate), below.axes, copiesOn(below, points, draws, sample.places, 0)],
          drawn === ALL && meanOn("resample mean", below, replicates[0], "train"),
        ];
      },
    };
  },
});

export const thePile = step({
  title: "Pile up the means",
  defines: ["bootstrap"],
  start: { count: 0, current: 0 },
  acts: [
    { label: "Drop its mean", frames: [{ count: 1 }] },
    oneByOne("Go on to ten", 2),
    inARush("Now a thousand", 11, REPEATS),
  ],
  async show({ state: { count, current }, points, settings, lab, set }) {
    const [{ estimate, replicates, se }, draws] = await Promise.all([
      bootstrapOf(lab, points, settings.seed),
      drawsOf(lab, points, settings.seed, current),
    ]);
    const means = replicates.slice(0, count);
    const summary = await summaryOf(lab, means);
    return {
      words: [
        `From each resample we keep just one number, its mean. This one's is ${fixed(replicates[0], 1)}.`,
        "That small dot stands for a whole resample. One dot says little, but a new resample costs nothing.",
        `Each resample repeats some answers and misses others, so the means scatter: so far, from ${fixed(summary.min, 1)} to ${fixed(summary.max, 1)}.`,
        `This is the bootstrap. The pile's SD, ${fixed(se, 1)} minutes, is our estimate of the standard error, and we asked no one new.\nPoint at a dot to bring its resample back, or drag an answer far out.`,
      ],
      formula: count === REPEATS && [
        ["SE ≈ SD of the", symbol(`${whole(REPEATS)} means`, "means", "train"), "=", symbol(fixed(se, 1), "spread")],
      ],
      spoken: `The sample, resample ${current + 1}, and a pile of ${counted(count, "mean")}.`,
      scene(stage) {
        const [top, middle, bottom] = tiers(stage, [
          "our sample",
          `resample ${whole(current + 1)}`,
          count ? counted(count, "mean") : "means",
        ]);
        const sample = sampleOn(top, points, ringUndrawn(draws));
        const x = bottom.x(replicates[current]);
        return [
          [sample.marks, meanOn("mean", top, estimate), middle.axes, bottom.axes],
          copiesOn(middle, points, draws, sample.places, current),
          meanOn("resample mean", middle, replicates[current], "train"),
          count > 0 &&
            line(
              "fall",
              [
                [x, middle.bottom],
                [x, bottom.bottom],
              ],
              { tone: "train", style: "thin faint" },
            ),
          heap("mean", bottom, means, {
            tone: "train",
            peers: [replicates],
            parts: "means",
            current,
            fallsFrom: middle.bottom,
            each: recall("Resample", means, set),
          }),
          count === REPEATS && spread("spread", bottom, summary, 1, { parts: "spread" }),
        ];
      },
    };
  },
});

export const againstTheTown = step({
  title: "Does it work?",
  start: { count: 0, current: 0, round: 0 },
  acts: [{ ...inARush("Take fresh samples", 1, REPEATS), options: ["Far wider", "Much alike", "Far narrower"] }],
  async show({ state: { count, round }, points, settings: { seed }, lab, set }) {
    const [{ estimate, bias, se, replicates }, { minutes, source }] = await Promise.all([
      bootstrapOf(lab, points, seed),
      town(lab),
    ]);
    const scheme = /** @type {const} */ ({
      method: "monteCarlo",
      test: minutes.length - points.size,
      repeats: REPEATS,
    });
    const [truth] = (await lab.run("replicate", source, { statistic: MEAN, scheme, seed })).terms;
    const fresh = truth.replicates.slice(0, count);
    const ours = { mean: Number(estimate) + Number(bias), sd: Number(se) };
    const theirs = await summaryOf(lab, fresh);
    const ratio = ours.sd / theirs.sd;
    const outcome = ratio < 0.75 ? 0 : ratio > 1.3 ? 2 : 1;
    const verdict = [
      "Ours is too narrow, as it often is with so few answers",
      "The widths are much alike",
      "Ours is too wide: so few answers give a rough width",
    ][outcome];
    const askOthers = () => {
      const first = ((round + 1) * points.size) % (minutes.length - points.size);
      points.replace(minutes.slice(first, first + points.size).map((answer) => [answer]));
      set({ round: round + 1 });
    };
    return {
      words: [
        `We made this town up, so for once we can check. We will ask ${points.size} fresh people, a thousand times over, and pile up those means too.\nGuess: how will their pile's width compare with ours?`,
        `The fresh means have an SD of ${fixed(theirs.sd, 1)}, and ours ${fixed(ours.sd, 1)}. ${verdict}. Our pile centres on our own mean: it says how far off we may be, not which way.\nWas that luck? Start from other people.`,
      ],
      rightOption: round === 0 ? outcome : undefined,
      buttons: [{ label: `Ask ${points.size} others`, press: askOthers }],
      spoken: `The pile of resample means, above a pile of ${counted(count, "mean")} of fresh samples.`,
      scene(stage) {
        const [top, middle, bottom] = lanes(stage, MINUTES, [
          { key: "tier 0", name: "our sample", share: 1 },
          { key: "tier 2", name: "resamples", tone: "train", share: 1.9 },
          { key: "fresh", name: "fresh samples", tone: "test", share: 1.9 },
        ]);
        const peers = [replicates, truth.replicates];
        const centre = [top.x(estimate), top.bottom];
        return [
          [sampleOn(top, points).marks, meanOn("mean", top, estimate), middle.axes, bottom.axes],
          line("centre", [centre, [centre[0], middle.bottom]], { tone: "truth", front: true }),
          [heap("mean", middle, replicates, { tone: "train", peers }), spread("spread", middle, ours, 1)],
          heap("fresh", bottom, fresh, { tone: "test", peers }),
          count === REPEATS && [
            spread("fresh spread", bottom, theirs, 1),
            line("truth", [middle.at(truth.estimate, 1), bottom.at(truth.estimate, 0)], {
              tone: "test",
              style: "dash",
              front: true,
            }),
            label(
              "truth",
              [
                Math.max(bottom.x(truth.estimate), Number(bottom.nameEnd)) + 0.4 * stage.em,
                bottom.top - 0.75 * stage.em,
              ],
              `town's mean ${fixed(truth.estimate, 1)}`,
              { tone: "test", style: "strong plain" },
            ),
          ],
        ];
      },
    };
  },
});

export const jackknife = step({
  title: "Its forerunner, the jackknife",
  defines: ["jackknife"],
  start: { count: 0, current: 0 },
  acts: [
    { label: "Leave one out", frames: [{ count: 1 }] },
    { label: "Leave out each in turn", frames: ({ size }) => [...counting(range(2, size)), { count: ALL }], pace: 650 },
  ],
  async show({ state, points, settings, lab, set }) {
    const [{ estimate, se, jackknifeSe }, { terms }] = await Promise.all([
      bootstrapOf(lab, points, settings.seed),
      lab.run("replicate", points.source, { statistic: MEAN, scheme: { method: "loo" }, seed: 0 }),
    ]);
    const means = terms[0].replicates.slice(0, state.count);
    const current = Math.min(state.current, points.size - 1);
    const n = points.size;
    const huddle = await summaryOf(lab, means);
    const reach = (/** @type {number | null} */ sd) => [-1, 1].map((side) => Number(estimate) + side * Number(sd));
    const kept = points.rows.filter((row) => state.count === 0 || row !== current);
    return {
      words: [
        "Before computers were fast, there was a cheaper way, with no dice. Leave out one answer, and take the mean of the others.",
        `Without the ${points.xs[current]}, the mean is ${fixed(means[current], 1)}. There are only ${n} ways to leave one out, so we can try them all.`,
        `This is the jackknife. Its means huddle together, since they share nearly all their answers, so their SD must be stretched. That gives a standard error of ${fixed(jackknifeSe, 1)}, where the bootstrap gave ${fixed(se, 1)}.`,
      ],
      formula: state.count === ALL && [
        [
          symbol(`their SD, ${fixed(huddle.sd)}`, "means", "train"),
          "×",
          fraction([`${n} − 1`], [root(String(n))]),
          "≈",
          symbol(fixed(jackknifeSe, 1), "stretched"),
        ],
      ],
      spoken: `The sample with one answer left out, and the means so far: ${means.map((mean) => fixed(mean, 1)).join(", ") || "none"}.`,
      scene(stage) {
        const [top, middle, bottom] = tiers(stage, ["our sample", "all but one", "their means"], [1, 1, 1.9]);
        const sample = sampleOn(top, points, ringUndrawn(kept));
        const { places, radius } = legibleSwarm(middle, points.xs, tokenSize(middle));
        const copies = kept.map((row) =>
          token(`kept ${row}`, places[row], radius, String(points.xs[row]), {
            tone: "train",
            from: sample.places[row],
          }),
        );
        return [
          [sample.marks, meanOn("mean", top, estimate), middle.axes, bottom.axes],
          state.count > 0 && [copies, meanOn("resample mean", middle, means[current], "train")],
          heap("left out", bottom, means, {
            tone: "train",
            parts: "means",
            current,
            fallsFrom: middle.bottom,
            each: recall("Mean without answer", means, set),
          }),
          state.count === ALL && [
            bracket("stretched", bottom, reach(jackknifeSe), bottom.top, `jackknife ${fixed(jackknifeSe, 1)}`, {
              parts: "stretched",
            }),
            bracket("bootstrap", bottom, reach(se), bottom.top + 1.4 * stage.em, `bootstrap ${fixed(se, 1)}`, {
              tone: "muted",
            }),
          ],
        ];
      },
    };
  },
});
