/** The last step: the whole table, by one hold-out and by k folds. */
import { median } from "d3-array";
import { extent } from "../../charts/frame.js";
import { compared, counted, range } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { aside, lanes, legend, plot } from "../../stage/plot.js";
import { quickening, step, through } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { regressionOf } from "../regression.js";
import { HIDDEN, ROLE_KEY, TRAINING, cloud, fitted, lineLook } from "../scenes/fits.js";
import { splitFit } from "../split-fit.js";

/** @import { Scheme } from "../../../pkg/engine.js" */

const SHUFFLES = 60;
const TURNS_SHOWN = 10;
/** Beyond so many folds times rows, there are fewer shuffles. */
const [MUCH_WORK, FEWER_SHUFFLES] = [2e5, 20];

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
  async show({ state, settings: { k, degree, shuffle, seed, rng }, table, lab, set }) {
    const data = regressionOf(table);
    const { noun, every, drawn, write } = data;
    const model = data.isCurve ? "curve" : "model";
    const repeats = k < data.rows && k * data.rows > MUCH_WORK ? FEWER_SHUFFLES : SHUFFLES;
    const [halves, folded] = [state.halves, state.folded].map((count) => Math.min(count, repeats));
    const [current, { turn }] = [Math.min(state.current, repeats - 1), state];
    const halving = /** @type {const} */ ({ method: "monteCarlo", test: 0.5, repeats });
    const models = data.models(degree);
    const own = /** @type {const} */ ({ method: "kfold", k, shuffle });
    const score = async (/** @type {Scheme} */ scheme) =>
      (await lab.run("crossValidate", data.source, { ...data.roles, models, scheme, seed, rng })).candidates[0];
    const onShow =
      turn >= 0 ? { scheme: own, split: Math.min(turn, k - 1) } : halves > 0 ? { scheme: halving, split: current } : {};
    const [{ points, line, fit }, { error }, { foldErrors }, { repeatErrors }] = await Promise.all([
      splitFit(lab, data, { ...onShow, models, seed, rng }),
      score(own),
      score(halving),
      score({ method: "kfold", k, repeats }),
    ]);
    // With a fold for each car, every shuffle gives the same estimate.
    const reshuffled = range(0, folded - 1).map((repeat) => repeatErrors[repeat] ?? error);
    const shown = [foldErrors.slice(0, halves), folded === 1 ? [error] : reshuffled];
    const spreads = await Promise.all(shown.map(async (errors) => (await summaryOf(lab, errors)).sd));
    const outcome = compared(spreads[1], spreads[0], write);
    const moral = {
      lower: `When every ${noun} is scored, the luck of the shuffle matters less.`,
      same: "Here there is nothing to choose between them.",
      higher: data.classes
        ? "Here taking turns is no steadier."
        : `Here a ${model} can run wild beyond its training ${noun}s, and taking turns does not cure that.`,
    }[outcome];
    const estimates = [...foldErrors, ...repeatErrors, error].map(Number);
    const ceiling = table ? Math.max(Number(error), 4 * Number(median(estimates))) : Infinity;
    const domain = write(ceiling) === "0" ? [0, 1] : extent(estimates.filter((estimate) => estimate <= ceiling));
    const recall = (/** @type {number} */ i) => ({
      grip: { group: "Hold-out", name: `Hold-out ${i + 1}: ${write(foldErrors[i])}`, pick: () => set({ current: i }) },
    });
    const hidden = new Set(fit.test);
    return {
      words: [
        `Here are all ${every}, with a ${model} of degree ${degree}. We will score it in two ways. The first is a plain hold-out.`,
        `With half the ${noun}s hidden, the ${model} scores ${write(foldErrors[0])}. Now let ${k} folds take turns instead.`,
        `The ${k}-fold estimate is ${write(error)}. Another shuffle could change both numbers.\nGuess: if we reshuffle ${repeats} times, which estimate will change less?`,
        `The hold-outs have an SD of ${write(spreads[0])}, and ${k}-fold has ${write(spreads[1])}. ${moral} Explore opens on our first ${k}-fold estimate, ${write(error)}.\nPoint at a hold-out to see its split.`,
      ],
      rightOption: { higher: 0, lower: 1, same: 2 }[outcome],
      spoken: `All the ${noun}s, above ${counted(halves, "hold-out estimate")} and ${counted(folded, `${k}-fold estimate`)} on one axis.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.15], 0.4);
        const scatter = plot("data", halves === 0 ? stage : top, data.axes);
        const piles = lanes(bottom, { ...data.errorAxis, label: "estimated error", domain }, [
          { key: "way 0", name: "hold-out", tone: "muted" },
          { key: "way 1", name: `${k}-fold`, tone: "validation" },
        ]);
        const note = (/** @type {number} */ i) =>
          folded > 1 ? `SD ${write(spreads[i])}` : shown[i].map((value) => write(value)).join();
        return [
          [scatter.axes, fitted("curve", scatter, line, lineLook(data))],
          cloud("car", scatter, { ...points, drawn }, (row) => (hidden.has(row) ? { ...HIDDEN, style: "" } : TRAINING)),
          halves > 0 && [
            legend("roles", top, ROLE_KEY),
            piles.map((lane, i) => [lane.axes, aside(`note ${i}`, lane, note(i))]),
            heap("way 0", piles[0], shown[0], {
              tone: "muted",
              peers: shown,
              ...(folded > 1 && { current, each: recall }),
            }),
            heap("way 1", piles[1], shown[1], { tone: "validation", peers: shown }),
          ],
        ];
      },
    };
  },
});
