/** Why a resample cannot score its own fit. */
import { least } from "d3-array";
import { fromColumns } from "../../engine/sources.js";
import { counted, range } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { dot, label, line, token } from "../../stage/marks.js";
import { lanes, rule } from "../../stage/plot.js";
import { symbol } from "../../walk/formula.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { step, through } from "../../walk/step.js";
import { fitsOf, summaryOf } from "../ask.js";
import { trays } from "../scenes/fold-board.js";
import { FINE, classPlot, mistakesOf, regions, ringed } from "../scenes/plane.js";
import { wholePercent } from "../scenes/trend.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */

const RESAMPLES = 10;
const BAGS = /** @type {const} */ ({ method: "bootstrap", repeats: RESAMPLES });

/** @type {(k: number) => import("../../../pkg/engine.js").Model[]} */
export const neighbours = (k) => [{ type: "knn", k, scale: "none" }];

/**
 * The first resample, and its 1-NN.
 * @param {Session} lab
 * @param {PointSet} points
 * @param {number} seed
 * @returns {Promise<{ fit: import("../ask.js").Fit, bag: number[], copies: number[] }>}
 */
async function firstBag(lab, points, seed) {
  const [[fit], { splits }] = await Promise.all([
    fitsOf(lab, points, neighbours(1), { scheme: BAGS, seed, points: FINE }),
    lab.run("split", points.source, { scheme: BAGS, seed }),
  ]);
  const bag = splits[0].train;
  return { fit, bag, copies: points.rows.map((row) => bag.filter((other) => other === row).length) };
}

/** @type {(plot: Plot, points: PointSet, copies: number[]) => Marks} */
const bagged = (plot, points, copies) => [
  points.dots(plot, (row) =>
    copies[row] === 0 ? { style: "ring" } : { radius: (copies[row] > 1 ? 0.72 : 0.5) * plot.em },
  ),
  points.rows.map(
    (row) =>
      copies[row] > 1 &&
      label(`${points.key(row)} copies`, plot.at(points.xs[row], points.ys[row]), String(copies[row]), {
        style: "middle small reversed",
      }),
  ),
];

export const inAndOut = step({
  title: "In the bag, and out",
  defines: ["out of the bag"],
  start: { phase: 0 },
  acts: [
    { label: "Draw a resample", frames: [{ phase: 1 }] },
    { label: "Fit 1-NN to it", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, settings, lab }) {
    const { fit, copies } = await firstBag(lab, points, settings.seed);
    const source =
      settings.points === undefined
        ? "Each one's class is a coin flip, so any model"
        : "If their classes were coin flips, any model";
    return {
      words: [
        `Can the bootstrap score a model? Here is a hard test, on ${points.size} points. ${source} must be wrong half the time on fresh points. An honest method should say 50%.`,
        `The ${points.size - fit.hidden.length} solid points were drawn, and a number counts a point's copies. They are in the bag. The ${fit.hidden.length} hollow points were never drawn: they are out of the bag.`,
        "We fit 1-NN to the bag. It gives every spot the class of the nearest solid point. In effect, it has learnt the bag by heart.",
      ],
      spoken:
        phase > 0
          ? `${fit.hidden.length} of the ${points.size} points are out of the bag.`
          : "Heads and tails, scattered with no pattern.",
      scene(stage) {
        const scatter = classPlot(stage, points);
        return [
          scatter.axes,
          bagged(scatter, points, phase > 0 ? copies : copies.map(() => 1)),
          phase > 1 && regions("fit", scatter, fit),
        ];
      },
    };
  },
});

export const ownNeighbours = step({
  title: "Its own nearest neighbour",
  start: { phase: 0 },
  acts: [
    { label: "Score the bag", options: ["0% wrong", "25%", "50%"], frames: [{ phase: 1 }] },
    { label: "Now score the hollow points", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, settings: { seed }, lab }) {
    const { fit, bag, copies } = await firstBag(lab, points, seed);
    const nearestTo = (/** @type {number} */ row) =>
      least(bag, (other) => Math.hypot(points.xs[other] - points.xs[row], points.ys[other] - points.ys[row])) ?? row;
    const inside = points.rows.filter((row) => copies[row] > 0);
    const wrong = mistakesOf(fit, fit.hidden);
    return {
      words: [
        "To score this fit, we could try it on the points that we have.\nGuess: how will it do on the solid ones?",
        `It gets ${wholePercent(fit.trainError)} wrong. A point in the bag is its own nearest neighbour, so it simply looks up its own answer.`,
        `A point out of the bag must ask a stranger. ${wrong.length} of those ${fit.hidden.length} ${wrong.length === 1 ? "gets" : "get"} the wrong answer. Only these points give a fair test. Scoring all ${points.size} would mix them with ${inside.length} giveaways.`,
      ],
      rightOption: fit.trainError === 0 ? 0 : undefined,
      spoken:
        phase > 1
          ? "Each hollow point is joined to its nearest solid one."
          : "The fit's regions, with the solid and hollow points.",
      scene(stage) {
        const scatter = classPlot(stage, points);
        const at = (/** @type {number} */ row) => scatter.at(points.xs[row], points.ys[row]);
        const tick = (/** @type {number} */ row) =>
          label(
            `tick ${row}`,
            [at(row)[0] + 0.8 * stage.em, at(row)[1] - 0.8 * stage.em],
            fit.losses[row] > 0 ? "✗" : "✓",
            { style: "strong" },
          );
        return [
          [
            scatter.axes,
            bagged(scatter, points, copies),
            regions("fit", scatter, fit),
            phase === 1 && inside.map(tick),
          ],
          phase > 1 && [
            fit.hidden.map((row) =>
              line(`asks ${row}`, [at(row), at(nearestTo(row))], { tone: "validation", from: at(row) }),
            ),
            ringed(scatter, points, wrong, { tone: "validation" }),
          ],
        ];
      },
    };
  },
});

export const copiesLeak = step({
  title: "Copies give it away",
  start: { phase: 0 },
  acts: [
    { label: "Split the resample", frames: [{ phase: 1 }] },
    { label: "Look for copies", frames: [{ phase: 2 }] },
  ],
  async show({ state: { phase }, points, settings: { seed }, lab }) {
    const { bag } = await firstBag(lab, points, seed);
    const columns = {
      x: bag.map((row) => points.xs[row]),
      y: bag.map((row) => points.ys[row]),
      class: bag.map((row) => String(points.classes[row])),
    };
    const [{ hidden, losses }] = await fitsOf(lab, { ...points, source: fromColumns(columns) }, neighbours(1), {
      scheme: { method: "holdout", test: 0.5 },
      seed,
      points: 2,
    });
    const training = range(0, bag.length - 1).filter((i) => !hidden.includes(i));
    const twins = hidden.flatMap((i) =>
      training
        .filter((j) => bag[j] === bag[i])
        .slice(0, 1)
        .map((j) => [i, j]),
    );
    const given = twins.filter(([i]) => losses[i] === 0).length;
    const finding =
      twins.length === 0
        ? "By luck, no hidden point has a copy in training this time. Usually several do"
        : `${twins.length} of the ${hidden.length} hidden points ${twins.length === 1 ? "has" : "have"} a copy in training, and 1-NN gets ${given} of those right by looking it up`;
    return {
      words: [
        "Here is the same resample, with every copy laid out under its point's number. It is tempting to treat it as a sample, and cross-validate inside it.",
        "We split it as usual, half to train and half to hide. It looks fair. But is it?",
        `${finding}. Hiding a copy hides nothing. Any split inside a resample must keep a point's copies together.`,
      ],
      hidesPoints: true,
      spoken:
        phase > 0
          ? `Training holds points ${training.map((i) => bag[i] + 1).join(", ")}. Hidden are ${hidden.map((i) => bag[i] + 1).join(", ")}.`
          : `The resample: points ${bag.map((row) => row + 1).join(", ")}.`,
      scene(stage) {
        // Shallow trays put each half on one line, so that no tie passes behind a copy.
        const [, top, , bottom] = rows(stage, [1, 1.5, 2.4, 1.5, 1]);
        const whole = trays({ ...top, bottom: bottom.top }, [range(0, bag.length - 1)], {
          names: ["the resample"],
          largest: 1.2,
        });
        const halves = [
          trays(top, [training], { names: ["training"], tones: ["train"], largest: 1.2 }),
          trays(bottom, [hidden], { key: "hidden", names: ["hidden"], tones: ["validation"], largest: 1.2 }),
        ];
        const homeOf = (/** @type {number} */ i) => (phase === 0 ? whole : halves[Number(hidden.includes(i))]);
        return [
          phase === 0 ? whole.marks : halves.map(({ marks }) => marks),
          bag.map((row, i) =>
            token(`copy ${i}`, homeOf(i).seats[i], homeOf(i).radius, String(row + 1), {
              ...CLASS_LOOKS[points.classes[row]],
              delay: 15 * i,
            }),
          ),
          phase > 1 &&
            twins.map((pair) =>
              line(
                `twins ${pair[0]}`,
                pair.map((i) => homeOf(i).seats[i]),
                { tone: "test", style: "bold", from: homeOf(pair[0]).seats[pair[0]] },
              ),
            ),
        ];
      },
    };
  },
});

export const optimism = step({
  title: "Measure the flattery",
  defines: ["optimism"],
  start: { count: 1, isAdded: false },
  acts: [
    { label: "Go on to ten resamples", frames: through("count", range(2, RESAMPLES)), pace: 400 },
    { label: "Add the mean gap back", frames: [{ isAdded: true }] },
  ],
  async show({ state: { count, isAdded }, points, settings: { seed }, lab }) {
    const gapOf = async (/** @type {number} */ split) => {
      const [{ trainError, losses }] = await fitsOf(lab, points, neighbours(1), {
        scheme: BAGS,
        seed,
        split,
        points: 2,
      });
      return [trainError, (await summaryOf(lab, losses)).mean];
    };
    const [gaps, { candidates }] = await Promise.all([
      Promise.all(range(0, count - 1).map(gapOf)),
      lab.run("bootstrapError", points.source, { ...points.roles, models: neighbours(1), repeats: RESAMPLES, seed }),
    ]);
    const [{ trainError, optimism, corrected }] = candidates;
    return {
      words: [
        `The resample's fit gets ${wholePercent(gaps[0][0])} wrong on its own bag, and ${wholePercent(gaps[0][1])} on all ${points.size} points. That gap is its optimism: how much its own rows flatter it.`,
        `Over ${counted(count, "resample")}, the mean gap is ${wholePercent(optimism)}. Perhaps our real fit, on all the points, flatters itself by about as much.`,
        `So we add it to the training error, and get ${wholePercent(corrected)}. For a modest model this works well. For 1-NN it cannot do enough: “all the points” still holds every giveaway.`,
      ],
      formula: isAdded && [
        [
          symbol(`training ${wholePercent(trainError)}`, "training", "train"),
          "+",
          symbol(`optimism ${wholePercent(optimism)}`, "gaps", "validation"),
          "≈",
          symbol(wholePercent(corrected), "corrected"),
        ],
      ],
      hidesPoints: true,
      spoken: `For each resample, a bar from its error on its bag to its error on all the points.`,
      scene(stage) {
        const [top, bottom] = lanes(stage, { label: "share wrong", domain: [0, 0.55], format: wholePercent }, [
          { key: "bags", name: "own bag → all points", share: 2.6 },
          { key: "ours", name: "our real fit" },
        ]);
        /** @type {(key: string, ends: (number | null)[], level: number, parts: string[]) => Marks} */
        const arrow = (key, ends, level, parts) => {
          const [start, end] = ends.map((error) => [top.x(error), level]);
          return [
            line(key, [start, end], { tone: "validation", style: "bold", from: start, parts: "gaps" }),
            dot(`${key} start`, start, 0.35 * stage.em, { tone: "train", parts: parts[0] }),
            dot(`${key} end`, end, 0.4 * stage.em, {
              tone: "validation",
              shape: "right",
              from: start,
              parts: parts[1],
            }),
          ];
        };
        const levels = rows(top, RESAMPLES).map(({ top, bottom }) => (top + bottom) / 2);
        return [
          [top.axes, bottom.axes, gaps.map((ends, i) => arrow(`gap ${i}`, ends, levels[i], ["gaps", "gaps"]))],
          arrow("ours", [trainError, isAdded ? corrected : trainError], (bottom.top + bottom.bottom) / 2, [
            "training",
            "corrected",
          ]),
          isAdded && rule("corrected", bottom, corrected, wholePercent(corrected), { parts: "corrected" }),
          rule("coin", top, 0.5, "coin flips", { tone: "test", style: "dash" }),
        ];
      },
    };
  },
});
