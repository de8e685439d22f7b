import { extent } from "../../charts/frame.js";
import { compared, counted, fixed, range } from "../../text/format.js";
import { beside, cells, centreOf, columns, inset, labelWidth, rows, widthOf } from "../../stage/boxes.js";
import { box, dot, label } from "../../stage/marks.js";
import { legend, panel, plot } from "../../stage/plot.js";
import { step, through } from "../../walk/step.js";
import { anyRows, dataOf, fitsOf, summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { cloud, fitted } from "../scenes/fits.js";
import { level, trend } from "../scenes/trend.js";
import { CARS, TWENTY_CARS, valuesOf } from "../tables.js";
import code from "./code.js";
import explore from "./explore.js";
import { FINE, TREE, TREES, average, jumpyTree } from "./few-cars.js";
import { FEATURES, FOLDS, OFFERS, TREE_COUNTS, errorsByOffer, errorsByTrees } from "./forests.js";
import { judges } from "./out-of-bag.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */

const SAMPLES = 10;
const SAMPLE_SIZE = 20;
const RIVALS = /** @type {const} */ ([
  { name: "one tree", tone: "b" },
  { name: "bagged", tone: "train" },
]);

const freshSamples = step({
  title: "Is it any better?",
  ownData: true,
  start: { count: 1, isScored: false },
  acts: [
    { label: `Try ${SAMPLES} samples`, frames: through("count", range(2, SAMPLES)), pace: 600 },
    { label: "Score them", options: ["One tree", "Bagged", "The same"], frames: [{ isScored: true }] },
  ],
  async show({ state: { count, isScored }, settings: { seed }, lab }) {
    const cars = await valuesOf(lab, CARS);
    const unseen = cars.xs.length - SAMPLE_SIZE;
    const scheme = /** @type {const} */ ({ method: "monteCarlo", test: unseen, repeats: SAMPLES });
    const models = [TREE, /** @type {const} */ ({ type: "forest", trees: TREES })];
    const pairs = await Promise.all(
      range(0, SAMPLES - 1).map((split) => fitsOf(lab, dataOf(CARS), models, { scheme, seed, split, points: FINE })),
    );
    const errors = await Promise.all(
      RIVALS.map(
        async (_, i) =>
          (
            await summaryOf(
              lab,
              pairs.map((pair) => pair[i].testError),
            )
          ).mean,
      ),
    );
    const [single, bagged] = errors.map((error) => fixed(error, 1));
    const spreads = await Promise.all(
      RIVALS.map(async (_, i) => {
        const series = range(0, FINE - 1).map((x) => pairs.map((pair) => pair[i].grid[x]));
        const sds = (await lab.run("summarize", null, { series, bins: 1 })).series.map(({ sd }) => sd);
        return fixed((await summaryOf(lab, sds)).mean, 1);
      }),
    );
    const wins = pairs.filter(([tree, bag]) => Number(bag.testError) < Number(tree.testError)).length;
    const outcome = compared(errors[1], errors[0], (error) => fixed(error, 1));
    const hidden = new Set(pairs[count - 1][0].hidden);
    return {
      words: [
        `To find out, we draw ${SAMPLE_SIZE} cars from all ${cars.xs.length}. On them we grow one tree, and also bag ${TREES} trees. Unlike the last step's, these save time by cutting only halfway between neighbours among the ${SAMPLE_SIZE} cars. So their steps line up, and bagging changes just the heights.`,
        `Each line comes from a different sample. How far do they jump about? At a given horsepower, the single trees' answers have an SD of ${spreads[0]} on average, and the bagged ones ${spreads[1]}.\nGuess: which kind does better on the ${unseen} cars that it never saw?`,
        `One tree's error averages ${single}, and the bagged trees' ${bagged}. Bagging won in ${wins} of the ${SAMPLES} samples. It mainly cuts variance, so it helps jumpy models, and does little for steady ones.`,
      ],
      rightOption: { higher: 0, lower: 1, same: 2 }[outcome],
      spoken: `Two plots, of single trees and of bagged trees, each fitted to ${counted(count, "sample")}.`,
      scene: (stage) =>
        rows(inset(stage, { bottom: 1.5 }), 2, 0.3).map((half, i) => {
          const { name, tone } = RIVALS[i];
          const own = panel(name, half, CARS, name);
          return [
            own.axes,
            i > 0 &&
              label("axes", [centreOf(own)[0], own.bottom + 0.9 * own.em], "miles per gallon against horsepower", {
                style: "guide middle small",
              }),
            cloud(name, own, cars, (row) =>
              isScored === hidden.has(row)
                ? { tone: isScored ? "validation" : "truth", style: isScored ? "faint" : "", front: !isScored }
                : { style: "faint" },
            ),
            pairs.slice(0, count).map((pair, j) =>
              fitted(`${name} fit ${j}`, own, pair[i], {
                tone,
                style: j === count - 1 && count < SAMPLES ? "bold" : "thin soft",
              }),
            ),
            count === SAMPLES &&
              label(
                `${name} error`,
                [own.right, own.top - 0.75 * own.em],
                isScored ? `mean error ${[single, bagged][i]}` : `mean SD ${spreads[i]}`,
                {
                  tone: isScored ? "validation" : tone,
                  style: "end strong",
                },
              ),
          ];
        }),
    };
  },
});

const COUNTS = TREE_COUNTS.slice(0, -1);
const MOST = COUNTS[COUNTS.length - 1];
const ERROR = { label: "mean squared error", domain: [0, 21], ticks: [0, 5, 10, 15, 20] };
const CURVES = /** @type {const} */ ([
  { text: "training", tone: "train", shape: "circle" },
  { text: "out of bag", tone: "validation", shape: "diamond" },
  { text: `${FOLDS}-fold`, tone: "a", shape: "square" },
]);

const freeScore = step({
  title: "Can a free score be trusted?",
  ownData: true,
  start: { grown: 1, checked: 0 },
  acts: [
    { label: `Grow ${MOST} trees`, frames: through("grown", range(2, COUNTS.length)), pace: 500 },
    {
      label: "Cross-validate",
      options: ["Near training", "Near out of bag", "Far from both"],
      frames: through("checked", range(1, COUNTS.length)),
      pace: 350,
    },
  ],
  async show({ state: { grown, checked }, settings: { seed }, lab }) {
    const errors = await errorsByTrees(lab, COUNTS, { tries: FEATURES.length, seed });
    const lists = [errors.training, errors.outOfBag, errors.folded];
    const [training, outOfBag, folded] = lists.map((list) => Number(list.at(-1)));
    const near = [training, outOfBag].findIndex((error) => Math.abs(error / folded - 1) < 0.2);
    return {
      words: [
        `Now we use all ${errors.rows} cars, and ${FEATURES.length} features of each, such as its weight and year. We will add trees, and watch two scores that cost nothing extra.`,
        `With ${MOST} trees, the training error is ${fixed(training)} and the out-of-bag error is ${fixed(outOfBag)}. More trees do not overfit: the curves level off.\nGuess: where will ${FOLDS}-fold cross-validation end up?`,
        `${FOLDS}-fold says ${fixed(folded)}, ${near === 1 ? "close to" : "this time some way from"} the out-of-bag ${fixed(outOfBag)}, but had to grow ${counted(FOLDS * MOST, "more tree")}. Both judge a car only by trees that never saw it. Like plain folds, bags can leak if rows are related.`,
      ],
      rightOption: near < 0 ? 2 : near,
      spoken: `Errors against the number of trees. With ${counted(COUNTS[grown - 1], "tree")}, the out-of-bag error is ${fixed(errors.outOfBag[grown - 1])}.`,
      scene(stage) {
        const x = { label: "trees", domain: [0.75, 1.2 * MOST], log: true, ticks: COUNTS };
        const own = plot("errors", stage, { x, y: ERROR });
        const curves = CURVES.slice(0, checked > 0 ? 3 : 2);
        return [
          own.axes,
          legend("key", stage.isNarrow ? inset(stage, { top: 1.6 }) : stage, curves),
          curves.map(({ text, ...look }, i) => {
            const length = i < 2 ? grown : checked;
            const [across, up] = own.at(COUNTS[length - 1], lists[i][length - 1]);
            const isBelow = i === (folded < outOfBag ? 2 : 1) && checked === COUNTS.length;
            return [
              trend(text, own, COUNTS, lists[i].slice(0, length), { ...look, current: length - 1 }),
              label(
                `${text} value`,
                [across, Math.max(own.top, up) + (isBelow ? 1.3 : -1.3) * own.em],
                fixed(lists[i][length - 1]),
                {
                  tone: look.tone,
                  style: "middle strong",
                },
              ),
            ];
          }),
        ];
      },
    };
  },
});

const CUTS = 8;
const FEW = 2;

/** @type {(outside: Box, offers: number[][]) => Marks} A line for each feature, and a column for each cut. */
function offerBoard(outside, offers) {
  const { em, left, top } = outside;
  const names = Math.max(...FEATURES.map((name) => labelWidth(name, 0.9 * em)));
  const grid = inset(outside, { left: names / em + 0.5, top: 1.8 });
  const places = cells(grid, CUTS, FEATURES.length).map(centreOf);
  const radius = Math.min(0.38 * (widthOf(grid) / CUTS), 0.38 * (places[CUTS][1] - places[0][1]));
  return [
    label("cuts", [left, top + 0.7 * em], `what ${CUTS} cuts might be offered`, { style: "guide" }),
    columns(grid, CUTS, 0.2).map((column, cut) => box(`cut ${cut}`, column, { tone: "muted", style: "guide band" })),
    FEATURES.map((name, feature) => [
      label(name, [left + names, places[feature * CUTS][1]], name, { style: "end small" }),
      offers.map((offer, cut) => {
        const isOffered = offer.includes(feature);
        return dot(`${name} ${cut}`, places[feature * CUTS + cut], isOffered ? radius : 0.25 * radius, {
          tone: isOffered ? "train" : "muted",
          delay: 25 * cut,
        });
      }),
    ]),
  ];
}

const forest = step({
  title: "A random forest",
  defines: ["random forest"],
  ownData: true,
  /** With `offered` at 0, it is the one that scores best. */
  start: { offered: FEATURES.length, tried: 0 },
  acts: [
    { label: `Offer each cut only ${FEW}`, frames: [{ offered: FEW }] },
    {
      label: "Try every number",
      frames: [...OFFERS.map((offered) => ({ offered, tried: offered })), { offered: 0 }],
      pace: 700,
    },
  ],
  async show({ state: { offered, tried }, settings: { trees, tries, seed }, lab, set }) {
    const [errors, { oneTree }] = await Promise.all([
      errorsByOffer(lab, { trees, seed }),
      errorsByTrees(lab, [1], { tries, seed }),
    ]);
    const best = errors.indexOf(Math.min(...errors.map(Number))) + 1;
    const current = offered || best;
    const isBagging = current === FEATURES.length;
    const scheme = /** @type {const} */ ({ method: "monteCarlo", test: current, repeats: CUTS });
    const drawn = isBagging ? undefined : await lab.run("split", anyRows(FEATURES.length), { scheme, seed });
    const offers = range(0, CUTS - 1).map((cut) => drawn?.splits[cut].test ?? range(0, FEATURES.length - 1));
    const [error, bagging] = [errors[current - 1], errors.at(-1)];
    return {
      words: [
        `Bagging ${counted(trees, "tree")} gives an out-of-bag error of ${fixed(bagging)}. But every cut picks the best of the same ${FEATURES.length} features, so the trees come out alike. Mistakes that they share cannot cancel.`,
        `Now each cut must choose among ${FEW} features, drawn afresh. Each tree may be weaker, but they differ more. This is a random forest, and its out-of-bag error is ${fixed(errors[FEW - 1])}.`,
        `The lowest is ${fixed(errors[best - 1])}, with ${best} offered, though small gaps are luck. One plain tree scores ${fixed(oneTree)} by ${FOLDS}-fold. That is what a forest is for: with enough trees, it predicts far better than one, needs little tuning, and scores itself.\nPoint at a diamond to bring it back.`,
      ],
      spoken: `Each cut is offered ${current} of ${FEATURES.length} features. The out-of-bag error is ${fixed(error)}.`,
      scene(stage) {
        const [side, main] = beside(stage, [1, 1.15], [1, 1.4]);
        const x = { label: "features offered to each cut", domain: [0.5, FEATURES.length + 0.5], ticks: OFFERS };
        const own = plot("errors", main, { x, y: { label: "out-of-bag error", domain: extent(errors, 0.5) } });
        const known = OFFERS.filter((offer) => offer <= tried || [current, FEATURES.length].includes(offer));
        return [
          offerBoard(stage.isNarrow ? side : rows(side, [1, 5, 1])[1], offers),
          own.axes,
          level("bagging", own, bagging, ""),
          label("bagging name", [own.right, own.y(bagging) + 1.3 * own.em], "bagging", { style: "end small strong" }),
          known.map((offer) =>
            dot(`offer ${offer}`, own.at(offer, errors[offer - 1]), (offer === current ? 0.65 : 0.4) * own.em, {
              tone: "validation",
              shape: "diamond",
              grip:
                tried === OFFERS.length
                  ? {
                      group: "offers",
                      name: `${offer} offered: ${fixed(errors[offer - 1])}`,
                      isSelected: offer === current,
                      pick: () => set({ offered: offer }),
                    }
                  : undefined,
            }),
          ),
          label("offer value", [own.x(current), own.y(error) - 1.4 * own.em], fixed(error), {
            tone: "validation",
            style: "middle strong",
          }),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWENTY_CARS,
    steps: [jumpyTree, average, freshSamples, judges, freeScore, forest],
  },
);
