import { counted, fixed, range, whole } from "../../text/format.js";
import { inset } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { heap, heapPlaces, swarm } from "../../stage/heap.js";
import { dot, label, line } from "../../stage/marks.js";
import { lanes, rule } from "../../stage/plot.js";
import { fraction, root, sum, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { MEAN, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { inARush, oneByOne, recall, spread } from "../scenes/piles.js";
import { crowd } from "../scenes/town.js";
import { MINUTES, town } from "../tables.js";
import code from "./code.js";
import explore, { SIZES, samplesOf } from "./explore.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

const TEN = 10;
const SAMPLES = 1000;
const minutesText = (/** @type {number | null} */ value) => fixed(value, 1);

/**
 * The town, every sample's mean, and the people of one sample.
 * @param {import("../../engine/session.js").Session} lab
 * @param {{ seed: number, n?: number, current?: number, samples?: number }} which
 */
async function survey(lab, { seed, n = TEN, current = 0, samples = SAMPLES }) {
  const { minutes, source } = await town(lab);
  const scheme = samplesOf(minutes.length, n, samples);
  const [everyone, { terms }, { test }] = await Promise.all([
    summaryOf(lab, minutes),
    lab.run("replicate", source, { statistic: MEAN, scheme, seed }),
    lab.run("predict", source, { target: "x", models: [{ type: "baseline" }], scheme, split: current, seed }),
  ]);
  const passedOver = new Set(test);
  const asked = range(0, minutes.length - 1).filter((person) => !passedOver.has(person));
  return { minutes, everyone, asked, means: terms[0].replicates, mean: terms[0].replicates[current] };
}

/** @type {(stage: Box, names: string[], shares: number[]) => Plot[]} */
const tiers = (stage, names, shares) =>
  lanes(
    stage,
    MINUTES,
    names.map((name, i) => ({ key: `tier ${i}`, name, share: shares[i], tone: i ? "train" : "muted" })),
  );

/**
 * Everyone, piled on the first lane, but for those who have stepped down to the second.
 * @param {Plot[]} tiers
 * @param {Awaited<ReturnType<typeof survey>>} found
 * @param {{ asked?: number[], isKnown?: boolean }} [options]
 * @returns {Marks}
 */
function people([top, below], { minutes, everyone, ...found }, { asked = found.asked, isKnown = true } = {}) {
  const homes = heapPlaces(top, minutes);
  const sample =
    below &&
    swarm(
      below,
      asked.map((person) => minutes[person]),
      (asked.length > 20 ? 0.36 : 0.5) * top.em,
    );
  const person = (/** @type {number[]} */ home, /** @type {number} */ i) =>
    asked.includes(i)
      ? dot(`person ${i}`, sample.places[asked.indexOf(i)], sample.radius, { tone: "train", parts: `asked value-${i}` })
      : isKnown && dot(`person ${i}`, home, homes.radius, { tone: "muted", style: "soft", parts: "town" });
  return [
    homes.places.map(person),
    isKnown && rule("truth", top, everyone.mean, `mean ${minutesText(everyone.mean)}`, { style: "dash" }),
  ];
}

/** @type {(lane: Plot, mean: number | null, key?: string) => Marks} */
const meanOn = (lane, mean, key = "mean") =>
  rule(key, lane, mean, `mean ${minutesText(mean)}`, { tone: "train", parts: "mean", front: false });

const wholeTown = step({
  title: "A whole town",
  defines: ["population"],
  start: { isSorted: false },
  acts: [{ label: "Line them up", frames: [{ isSorted: true }] }],
  async show({ state: { isSorted }, settings: { seed }, lab }) {
    const found = await survey(lab, { seed });
    const { minutes, everyone } = found;
    return {
      words: [
        `How long do the people of this town take to get to work? Each dot is one of its ${minutes.length} people. Together, they are the population.\nLine them up, from the quickest trip to the slowest.`,
        `The town's mean is ${minutesText(everyone.mean)} minutes. We know that only because we made the town up. In life, a population is nearly always too large to measure whole.`,
      ],
      spoken: isSorted
        ? `The people, piled up from ${minutesText(everyone.min)} to ${minutesText(everyone.max)} minutes.`
        : `A crowd of ${minutes.length} dots.`,
      scene(stage) {
        const own = tiers(stage, ["the town"], [1]);
        if (isSorted) return [own[0].axes, people(own, found, { asked: [] })];
        const { places, radius } = crowd(stage, minutes.length);
        return places.map((at, i) => dot(`person ${i}`, at, radius, { tone: "muted", style: "soft" }));
      },
    };
  },
});

const askTen = step({
  title: "Ask just ten",
  defines: ["sample", "estimate"],
  start: { count: 0, isMeasured: false },
  acts: [
    { label: "Pick ten at random", frames: through("count", range(1, TEN)), pace: 260 },
    { label: "Take their mean", frames: [{ isMeasured: true }] },
  ],
  async show({ state: { count, isMeasured }, settings: { seed }, lab }) {
    const found = await survey(lab, { seed });
    const { minutes, everyone, asked, mean } = found;
    const isExact = minutesText(mean) === minutesText(everyone.mean);
    return {
      words: [
        "Suppose that we have time to ask only ten people. To be fair, we let chance pick them.",
        "These ten are a sample. In life, they would be all that we could see.",
        `Their mean, ${minutesText(mean)} minutes, is our estimate of the town's mean, ${minutesText(everyone.mean)}. ${isExact ? "By luck, it is spot on." : `It is too ${Number(mean) > everyone.mean ? "high" : "low"}, though we did nothing wrong. That is the luck of who was picked.`}`,
      ],
      formula: isMeasured && [
        [
          fraction(
            sum(
              asked.map((i) => symbol(minutesText(minutes[i]), `value-${i}`, "train")),
              4,
            ),
            [String(TEN)],
          ),
          "≈",
          symbol(minutesText(mean), "mean", "train"),
        ],
      ],
      spoken: `Below the town, the ${counted(count, "person", "people")} picked so far.`,
      scene(stage) {
        const own = tiers(stage, ["the town", "our sample"], [2, 1]);
        return [
          own.map(({ axes }) => axes),
          people(own, found, { asked: asked.slice(0, count) }),
          isMeasured && meanOn(own[1], mean),
        ];
      },
    };
  },
});

const askAgain = step({
  title: "Ask ten others",
  start: { guess: NO_GUESS, current: 0 },
  acts: [{ label: "Pick another ten", frames: [{ current: 1 }] }],
  async show({ state: { guess, current }, settings: { seed }, lab, set }) {
    const found = await survey(lab, { seed, current });
    const { means, mean } = found;
    return {
      words: [
        `Our sample's mean was ${minutesText(mean)}. Now we send those ten home, and pick again from the same town, in the same way.\nDrag the marker to guess the next sample's mean.`,
        `${current === 1 ? youGuessed(guess, minutesText) : ""}This sample's mean is ${minutesText(mean)}, and the one before gave ${minutesText(means[current - 1])}. The town has not changed at all. An estimate depends on who happens to be asked.`,
      ],
      buttons: [{ label: "Another ten", press: () => set({ current: Math.min(current + 1, SAMPLES - 1) }) }],
      spoken: `Sample ${current + 1} has a mean of ${minutesText(mean)}. Below it is one dot for each mean so far.`,
      scene(stage) {
        const own = tiers(stage, ["the town", `sample ${current + 1}`, "means"], [1.5, 1, 1.3]);
        return [
          [own.map(({ axes }) => axes), people(own, found), meanOn(own[1], mean)],
          heap("mean", own[2], means.slice(0, current + 1), { tone: "train", current, fallsFrom: own[1].bottom }),
          current < 2 &&
            guessMarker(own[2], {
              guess,
              start: 42,
              isOpen: current === 0,
              write: minutesText,
              set: (guess) => set({ guess }),
            }),
        ];
      },
    };
  },
});

/**
 * The town, one sample, and the pile of means.
 * @param {Awaited<ReturnType<typeof survey>>} found
 * @param {{ count: number, current: number, summary?: { mean: number, sd: number }, set: (changes: { current: number }) => void }} pile
 * @returns {import("../../stage/marks.js").Scene}
 */
const pileScene =
  (found, { count, current, summary, set }) =>
  (stage) => {
    const own = tiers(stage, ["the town", `sample ${whole(current + 1)}`, counted(count, "mean")], [1.3, 1, 2.1]);
    const means = found.means.slice(0, count);
    const x = own[2].x(found.mean);
    return [
      [own.map(({ axes }) => axes), people(own, found), meanOn(own[1], found.mean)],
      line(
        "fall",
        [
          [x, own[1].bottom],
          [x, own[2].bottom],
        ],
        { tone: "train", style: "thin faint" },
      ),
      heap("mean", own[2], means, {
        peers: [found.means],
        tone: "train",
        current,
        fallsFrom: own[1].bottom,
        each: recall("Sample", means, set),
      }),
      summary && spread("spread", own[2], summary, 1, { parts: "spread" }),
    ];
  };

const aThousand = step({
  title: "A thousand samples",
  defines: ["standard deviation", "standard error"],
  start: { count: 2, current: 1, isMeasured: false },
  acts: [
    oneByOne("Go on to ten samples", 3),
    inARush("Now a thousand", 11, SAMPLES),
    { label: "Measure the spread", frames: [{ isMeasured: true }] },
  ],
  async show({ state: { count, current, isMeasured }, settings: { seed }, lab, set }) {
    const found = await survey(lab, { seed, current });
    const summary = await summaryOf(lab, found.means.slice(0, count));
    return {
      words: [
        "From each sample we keep only its mean, as one dot at the bottom. Two dots say little about how far an estimate can stray.",
        `So far the means run from ${minutesText(summary.min)} to ${minutesText(summary.max)}. A shape will show if we keep going.`,
        `The means pile up round the town's mean. Most land near it, and a few land far off.\nPoint at any dot in the pile to bring its ten people back.`,
        `A typical dot lies ${minutesText(summary.sd)} minutes from the pile's middle. That distance is the pile's standard deviation, or SD. For a pile of estimates it has its own name: the standard error. It says how far to trust one estimate.`,
      ],
      spoken: `The town, sample ${current + 1}, and a pile of ${counted(count, "mean")}.`,
      scene: pileScene(found, { count, current, summary: isMeasured ? summary : undefined, set }),
    };
  },
});

const askMore = step({
  title: "Ask more people",
  start: { n: TEN, current: 0 },
  sliders: { n: stepSlider(SIZES, "People asked, n") },
  acts: [
    {
      label: "Ask forty",
      options: ["No change", "Half", "A quarter"],
      frames: through("n", [20, 40]),
      pace: 1100,
    },
  ],
  async show({ state: { n, current }, done, settings: { seed }, lab, set }) {
    const [found, ten] = await Promise.all([survey(lab, { seed, n, current }), survey(lab, { seed })]);
    const [summary, before] = await Promise.all([summaryOf(lab, found.means), summaryOf(lab, ten.means)]);
    return {
      words: [
        `With ${TEN} people in each sample, the standard error is ${minutesText(before.sd)} minutes.\nGuess: what becomes of it if we ask forty, four times as many?`,
        `Four times the people only halve it, roughly. With ${n} in each sample, the standard error is ${minutesText(summary.sd)}${n === TEN ? "" : `, against ${minutesText(before.sd)} with ten`}.\nSlide n. The rule below comes close.`,
      ],
      formula: done > 0 && [
        [
          fraction([symbol("town's SD", "town")], [root(symbol("n", "asked", "train"))]),
          "=",
          fraction([minutesText(found.everyone.sd)], [root(String(n))]),
          "≈",
          minutesText(found.everyone.sd / Math.sqrt(n)),
        ],
      ],
      rightOption: 1,
      spoken: `A pile of ${whole(SAMPLES)} means of ${n} people each.`,
      scene: pileScene(found, { count: SAMPLES, current, summary, set }),
    };
  },
});

const onlyOne = step({
  title: "But we get only one",
  defines: ["resampling"],
  start: { isReal: false },
  acts: [{ label: "Back to real life", frames: [{ isReal: true }] }],
  async show({ state: { isReal }, settings: { n, samples, seed }, lab, set }) {
    const found = await survey(lab, { seed, n, samples });
    const summary = await summaryOf(lab, found.means);
    return {
      words: [
        `With ${n} people in each sample, we found a standard error of ${fixed(summary.sd)}. To find it, we needed the whole town, and ${whole(samples)} samples from it.`,
        `In life there is no town to see, and no pile. There is one sample. Can it tell us, alone, that its mean is good to about ${fixed(summary.sd)} minutes? Roughly, yes: by reusing it in many ways. That is resampling, and it is this course.`,
      ],
      spoken: isReal
        ? "Only the one sample is left. The town and the pile are unknown."
        : "The town, one sample, and the pile of means.",
      scene(stage) {
        if (!isReal) return pileScene(found, { count: samples, current: 0, summary, set: () => set({}) })(stage);
        const own = tiers(stage, ["the town", "our sample", "means"], [1, 1.4, 1]);
        const unknown = (/** @type {Plot} */ lane, /** @type {number} */ i) =>
          label(`unknown ${i}`, [lane.x(30), (inset(lane, { top: -1.7 }).top + lane.bottom) / 2], "?", {
            tone: "muted",
            style: "middle large plain",
          });
        return [
          own.map(({ axes }) => axes),
          people(own, found, { isKnown: false }),
          meanOn(own[1], found.mean),
          [own[0], own[2]].map(unknown),
        ];
      },
    };
  },
});

export default walkInto({ ...explore, code }, { steps: [wholeTown, askTen, askAgain, aThousand, askMore, onlyOne] });
