/** The last step: the textbook's data, by one hold-out and by k folds. */
import { extent } from "../../charts/frame.js";
import { counted, fixed, range } from "../../format.js";
import { rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { aside, lanes, legend, plot } from "../../stage/plot.js";
import { quickening, step, through } from "../../walk/step.js";
import { dataOf, fitsOf, summaryOf } from "../ask.js";
import { HIDDEN, ROLE_KEY, TRAINING, cloud, fitted } from "../scenes/fits.js";
import { recall } from "../scenes/piles.js";
import { polynomials } from "../shared.js";
import { CARS, valuesOf } from "../tables.js";

/** @import { Scheme } from "../../../pkg/engine.js" */

const SHUFFLES = 60;
const TURNS_SHOWN = 10;
const HALVES = /** @type {const} */ ({ method: "monteCarlo", test: 0.5, repeats: SHUFFLES });

export const allCars = step({
  title: "Why take the trouble?",
  ownData: true,
  /** `halves` and `folded` count each way's estimates. The plot shows fold `turn` if there is one, and else hold-out `current`. */
  start: { halves: 0, folded: 0, current: 0, turn: -1 },
  acts: [
    { label: "Hide half, once", frames: [{ halves: 1 }] },
    { label: "Now take turns", frames: [...through("turn", range(0, TURNS_SHOWN - 1)), { folded: 1 }], pace: 380 },
    {
      label: "Reshuffle",
      options: ["Hold-out", "k-fold", "The same"],
      frames: [...range(2, 6), ...quickening(7, SHUFFLES)].map((count) => ({
        halves: count,
        folded: count,
        current: count - 1,
        turn: -1,
      })),
      pace: 170,
    },
  ],
  async show({ state: { halves, folded, current, turn }, settings: { k, degree, shuffle, seed, rng }, lab, set }) {
    const data = dataOf(CARS);
    const models = polynomials(degree);
    const own = /** @type {const} */ ({ method: "kfold", k, shuffle });
    const score = async (/** @type {Scheme} */ scheme) =>
      (await lab.run("crossValidate", data.source, { ...data.roles, models, scheme, seed, rng })).candidates[0];
    const onShow =
      turn >= 0 ? { scheme: own, split: Math.min(turn, k - 1) } : halves > 0 ? { scheme: HALVES, split: current } : {};
    const [cars, [fit], { error }, { foldErrors }, { repeatErrors }] = await Promise.all([
      valuesOf(lab, CARS),
      fitsOf(lab, data, models, { ...onShow, seed, rng }),
      score(own),
      score(HALVES),
      score({ method: "kfold", k, repeats: SHUFFLES }),
    ]);
    // With a fold for each car, every shuffle gives the same estimate.
    const reshuffled = range(0, folded - 1).map((repeat) => repeatErrors[repeat] ?? error);
    const shown = [foldErrors.slice(0, halves), folded === 1 ? [error] : reshuffled];
    const spreads = await Promise.all(shown.map(async (errors) => (await summaryOf(lab, errors)).sd));
    const steadier = spreads[1] < spreads[0] ? 1 : 0;
    const moral = steadier
      ? "When every car is scored, the luck of the shuffle matters less."
      : "Here a curve can run wild beyond its training cars, and taking turns does not cure that.";
    const hidden = new Set(fit.hidden);
    return {
      words: [
        `Here are all ${cars.xs.length} cars, with a curve of degree ${degree}. We will score it in two ways. The first is a plain hold-out.`,
        `With half the cars hidden, the curve scores ${fixed(foldErrors[0])}. Now let ${k} folds take turns instead.`,
        `The ${k}-fold estimate is ${fixed(error)}. Another shuffle could change both numbers.\nGuess: if we reshuffle ${SHUFFLES} times, which estimate will change less?`,
        `The hold-outs have an SD of ${fixed(spreads[0])}, and ${k}-fold has ${fixed(spreads[1])}. ${moral} Explore opens on our first ${k}-fold estimate, ${fixed(error)}.\nPoint at a hold-out to see its split.`,
      ],
      rightOption: steadier,
      spoken: `All the cars, above ${counted(halves, "hold-out estimate")} and ${counted(folded, `${k}-fold estimate`)} on one axis.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.15], 0.4);
        const scatter = plot("data", halves === 0 ? stage : top, data.axes);
        const piles = lanes(
          bottom,
          { label: "estimated error", domain: extent([...foldErrors, ...repeatErrors, error]) },
          [
            { key: "way 0", name: "hold-out", tone: "muted" },
            { key: "way 1", name: `${k}-fold`, tone: "validation" },
          ],
        );
        const note = (/** @type {number} */ i) =>
          folded > 1 ? `SD ${fixed(spreads[i])}` : shown[i].map((value) => fixed(value)).join();
        return [
          [scatter.axes, fitted("curve", scatter, fit, { front: true })],
          cloud("car", scatter, cars, (row) => (hidden.has(row) ? { ...HIDDEN, style: "" } : TRAINING)),
          halves > 0 && [
            legend("roles", top, ROLE_KEY),
            piles.map((lane, i) => [lane.axes, aside(`note ${i}`, lane, note(i))]),
            heap("way 0", piles[0], shown[0], {
              tone: "muted",
              peers: shown,
              ...(folded > 1 && { current, each: recall("Hold-out", shown[0], set) }),
            }),
            heap("way 1", piles[1], shown[1], { tone: "validation", peers: shown }),
          ],
        ];
      },
    };
  },
});
