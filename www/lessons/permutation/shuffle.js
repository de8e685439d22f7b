/** The test, carried out on the reader's own plants. */
import { counted, fixed, pValue, percent, whole } from "../../text/format.js";
import { heap } from "../../stage/heap.js";
import { rule } from "../../stage/plot.js";
import { fraction, symbol } from "../../walk/formula.js";
import { step } from "../../walk/step.js";
import { meansOf } from "../ask.js";
import { inARush, oneByOne, recall } from "../scenes/piles.js";
import { SHUFFLES, arrangementsOf, groupsOf, testOf } from "./experiments.js";
import { HEIGHT, aboveAPile, pOn, pileWithTail, seedbed, twoGroups } from "./scenes.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { PointSet } from "../../walk/points.js" */

/**
 * The plants in even slots are fed. Any 14 of 18 slots hold both groups, and have more arrangements than are drawn.
 * @type {import("../../walk/points-format.js").PointsSpec}
 */
export const SEEDLINGS = {
  noun: "plant",
  x: HEIGHT,
  fewest: 14,
  most: 18,
  start: async () => [27, 21, 33, 16, 24, 26, 29, 19, 20, 23, 31, 28, 25, 18, 27, 25].map((height) => [height]),
};

/** @type {(points: PointSet) => import("./experiments.js").Plants} */
const plantsOf = ({ xs, ids }) => ({ heights: xs, isFed: ids.map((id) => id % 2 === 0) });

/**
 * The test, and what `twoGroups` needs to draw one of its shuffles or, with none named, the real labels.
 * @param {Session} lab
 * @param {PointSet} points
 * @param {number} seed
 * @param {number} [shuffle]
 */
async function experimentOf(lab, points, seed, shuffle) {
  const plants = plantsOf(points);
  const [test, arrangement] = await Promise.all([testOf(lab, plants, seed), arrangementsOf(lab, plants.isFed, seed)]);
  const labels = shuffle === undefined ? undefined : arrangement(shuffle);
  const centres = await meansOf(lab, groupsOf({ ...plants, isFed: labels ?? plants.isFed }));
  return {
    plants,
    test,
    shown: { points, labels, centres, gap: shuffle === undefined ? test.gap : test.gaps[shuffle] },
  };
}

/** @type {(shown: { centres: number[], gap: number }, tone?: "train") => import("../../walk/formula.js").Formula} */
const gapFormula = ({ centres, gap }, tone) => [
  [
    "gap =",
    symbol(fixed(centres[0]), "fed", tone),
    "−",
    symbol(fixed(centres[1]), "unfed", tone),
    "≈",
    symbol(fixed(gap), "gap", tone),
  ],
];

export const oneGap = step({
  title: "Two groups, one gap",
  start: { isParted: false, isMeasured: false },
  acts: [
    { label: "Part the groups", frames: [{ isParted: true }] },
    { label: "Compare their means", frames: [{ isMeasured: true }] },
  ],
  async show({ state: { isParted, isMeasured }, points, settings, lab }) {
    const { plants, test, shown } = await experimentOf(lab, points, settings.seed);
    const fed = plants.isFed.filter(Boolean).length;
    return {
      words: [
        `Does a plant food work? We took ${points.size} seedlings, and drew lots to pick ${fed} of them to feed. A month later, these are their heights.`,
        "Each plant has a label, fed or unfed. Plants differ even when they are treated alike, so one plant tells us little.",
        `The fed mean less the unfed mean is ${fixed(test.gap)} cm. Call that the gap. But the lots alone could make a gap, by putting the stronger seedlings in one group. Is it the food, or luck?\nDrag a plant, and watch the gap.`,
      ],
      formula: isMeasured && gapFormula(shown),
      spoken: `The heights of ${fed} fed plants and ${points.size - fed} unfed ones, ${isParted ? "on two number lines" : "standing in a line"}.`,
      scene: (stage) =>
        isParted
          ? twoGroups(stage, plants, { ...(isMeasured && shown), points, isLarge: true })
          : seedbed(stage, plants, points),
    };
  },
});

export const oneShuffle = step({
  title: "Suppose the food does nothing",
  defines: ["null hypothesis"],
  start: { count: 0 },
  acts: [
    { label: "Shuffle the labels", frames: [{ count: 1 }] },
    { label: "Shuffle again", frames: [{ count: 2 }] },
  ],
  async show({ state: { count }, points, settings, lab }) {
    const { plants, test, shown } = await experimentOf(lab, points, settings.seed, count ? count - 1 : undefined);
    return {
      words: [
        "Suppose that the food does nothing at all. This is called the null hypothesis. Then each plant would have reached the same height under either label, and we can replay the drawing of lots.",
        `Every plant kept its height, but the labels were dealt out afresh. The colours show who was really fed. The gap is now ${fixed(test.gaps[0])} cm, and luck alone made it.`,
        `Another shuffle gives ${fixed(test.gaps[1])} cm. If the food does nothing, our real gap of ${fixed(test.gap)} is just one more of these. So what do such gaps usually look like?`,
      ],
      formula: gapFormula(shown, count ? "train" : undefined),
      spoken: `The plants under ${count ? "shuffled" : "their real"} labels, with a gap of ${fixed(shown.gap)} cm.`,
      scene: (stage) => twoGroups(stage, plants, { ...shown, isLarge: true }),
    };
  },
});

export const thePile = step({
  title: "Pile up the gaps",
  start: { count: 0, current: 1 },
  acts: [
    { label: "Drop both gaps", frames: [{ count: 2 }] },
    oneByOne("Go on to ten", 3),
    { ...inARush("Shuffle on", 11, SHUFFLES), options: ["Under 5%", "5% to 25%", "Over 25%"] },
  ],
  async show({ state: { count, current }, points, settings, lab, set }) {
    const { plants, test, shown } = await experimentOf(lab, points, settings.seed, current);
    const gaps = test.gaps.slice(0, count);
    const share = test.reached / SHUFFLES;
    return {
      words: [
        `From each shuffle we keep one number, its gap. The line below marks our real gap, ${fixed(test.gap)} cm.`,
        "Each small dot stands for a whole shuffle: a gap that luck made, with no help from the food.",
        `Luck can favour either group. We will go on to ${SHUFFLES} shuffles.\nGuess: what share of them will give ${fixed(test.gap)} cm ${test.side}, as our real labels did?`,
        `Of ${SHUFFLES} shuffles, ${test.reached} gave ${fixed(test.gap)} cm ${test.side}: that is ${percent(share)}. The pile shows what luck alone does with these very plants.\nPoint at a dot to bring its shuffle back.`,
      ],
      rightOption: share < 0.05 ? 0 : share <= 0.25 ? 1 : 2,
      spoken: `Shuffle ${current + 1}, with a gap of ${fixed(shown.gap)} cm, above a pile of ${counted(count, "gap")}.`,
      scene(stage) {
        const [top, lane] = aboveAPile(stage, count ? counted(count, "shuffle") : "shuffles", [test.gap, ...test.gaps]);
        return [
          twoGroups(top, plants, shown),
          lane.axes,
          heap("gap", lane, gaps, { tone: "train", peers: [test.gaps], current, each: recall("Shuffle", gaps, set) }),
          rule("ours", lane, test.gap, `ours ${fixed(test.gap)}`),
        ];
      },
    };
  },
});

export const theTail = step({
  title: "The tail gives p",
  defines: ["permutation test"],
  start: { isCounted: false, isDoubled: false },
  acts: [
    { label: "Count the tail", frames: [{ isCounted: true }] },
    { label: "Allow for either direction", frames: [{ isDoubled: true }] },
  ],
  async show({ state: { isCounted, isDoubled }, points, settings, lab }) {
    const { plants, test, shown } = await experimentOf(lab, points, settings.seed);
    const share = (test.reached + 1) / (SHUFFLES + 1);
    const tail = fraction(
      [symbol(String(test.reached), "tail", "test"), "+", symbol("1", "ours")],
      [symbol(String(SHUFFLES), "shuffles", "train"), "+", symbol("1", "ours")],
    );
    const verdict = test.isFound
      ? "below the usual cut-off, 0.05, so we doubt the null hypothesis"
      : "not below the usual cut-off, 0.05, so neither luck nor the food is ruled out";
    return {
      words: [
        "Here are the real labels again. If the food does nothing, our gap belongs in this pile. Judging it by how far out it lies is called a permutation test.",
        `The tail runs from our gap to the nearer end of the pile, and holds ${counted(test.reached, "shuffle")}. The real labels are one more way that the lots could fall, so they count too: ${test.reached + 1} in ${whole(SHUFFLES + 1)}.`,
        `A gap the other way would have struck us too, so we double the share${share > 0.5 ? ", stopping at 1" : ""}. The p-value is ${pValue(test.p)}. That is ${verdict}. But p is not the chance that the food does nothing.\nDrag a plant, and watch p.`,
      ],
      formula: isCounted && [
        isDoubled
          ? ["p = 2 ×", tail, share > 0.5 ? "→" : "=", symbol(pValue(test.p), "p")]
          : ["share =", tail, "=", fixed(share, 3)],
      ],
      spoken: `The real groups, above the pile of ${SHUFFLES} gaps${isCounted ? `, with ${test.reached} in its tail` : ""}.`,
      scene(stage) {
        const [top, lane] = aboveAPile(stage, counted(SHUFFLES, "shuffle"), [test.gap, ...test.gaps]);
        return [twoGroups(top, plants, shown), pileWithTail(lane, test, isCounted), isDoubled && pOn(lane, test)];
      },
    };
  },
});
