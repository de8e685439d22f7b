import { fixed, range, whole } from "../../text/format.js";
import { dot, label, line } from "../../stage/marks.js";
import { plot } from "../../stage/plot.js";
import { fraction, sum, symbol } from "../../walk/formula.js";
import { quickening, step, through } from "../../walk/step.js";
import { lineOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { drawnPart, regressionOf } from "../regression.js";
import { splitFit } from "../split-fit.js";
import { HIDDEN, TRAINING, fitted, misses, lineLook } from "../scenes/fits.js";
import { headline } from "../scenes/trend.js";
import { takeTurns, turnsScene } from "../scenes/turns.js";
import { TWELVE_CARS } from "../tables.js";
import { showClasses } from "./classes.js";
import code from "./code.js";
import explore, { MODELS, leverageScale, modelOn } from "./explore.js";
import { LOO, diagonal, leverage, smoother } from "./shortcut.js";

const [LIFTED, REFITTED, RETURNED, MEASURED] = range(1, 4);

/** @param {number} score With as many decimals as it takes for its square to be the score, as both are written. */
function rootOf(score) {
  const written = range(1, 6).map((decimals) => fixed(Math.sqrt(score), decimals));
  return written.find((root) => fixed(Number(root) ** 2, 1) === fixed(score, 1)) ?? written.at(-1);
}

const liftOne = step({
  title: "Hide just one car",
  start: { phase: 0 },
  acts: [
    { label: "Lift one out, and refit", frames: through("phase", [LIFTED, REFITTED]) },
    { label: "Measure its miss", frames: through("phase", [RETURNED, MEASURED]) },
  ],
  async show({ state: { phase }, points, lab }) {
    const row = (phase === MEASURED ? points.selected : undefined) ?? 0;
    const [withAll, without] = await Promise.all([
      lineOf(lab, points),
      lineOf(lab, points, { scheme: LOO, split: row }),
    ]);
    const miss = rootOf(without.losses[row]);
    return {
      words: [
        `Hiding half the cars starved the line. So let us go to the other extreme, and hide only one of these ${points.size}.`,
        `The line has been fitted again, to the other ${points.size - 1} cars. The dashes show where it was. It has lost very little to learn from.`,
        `The line misses the hidden car by ${miss}. Squared, that is a score of ${fixed(without.losses[row], 1)}. It is honest, but it rests on one car.\nTap another car to hide it instead.`,
      ],
      spoken: phase >= REFITTED ? `The line fitted without car ${row + 1}.` : `A line fitted to ${points.size} cars.`,
      scene(stage) {
        const scatter = plot("data", stage, points.axes);
        const shelf = [scatter.right - 4 * stage.em, scatter.top + 2 * stage.em];
        const isAway = phase >= LIFTED && phase < RETURNED;
        const look = (/** @type {number} */ other) =>
          other !== row || phase < LIFTED ? TRAINING : { ...HIDDEN, away: isAway ? shelf : undefined };
        return [
          [scatter.axes, points.dots(scatter, look), fitted("fit", scatter, phase >= REFITTED ? without : withAll)],
          isAway &&
            label("shelf", [shelf[0], shelf[1] + 1.4 * stage.em], "hidden", {
              tone: "validation",
              style: "middle strong",
            }),
          phase >= REFITTED && fitted("whole", scatter, withAll, { tone: "muted", style: "dash" }),
          phase >= MEASURED && [
            misses(scatter, points, without, [row], { style: "bold" }),
            headline(stage, "score", fixed(without.losses[row], 1), { tone: "validation" }),
          ],
        ];
      },
    };
  },
});

const staircase = step({
  title: "Every car takes a turn",
  defines: ["leave-one-out", "cross-validation"],
  start: { taken: 1, current: 0 },
  acts: [
    {
      label: "Take every turn",
      frames: ({ rows }) => [...rows.slice(1).map((current) => ({ taken: current + 1, current })), { taken: Infinity }],
      pace: 800,
    },
  ],
  async show({ state, points, lab, set }) {
    const turns = await takeTurns(lab, points, LOO, 0);
    const taken = Math.min(state.taken, points.size);
    const current = Math.min(state.current, points.size - 1);
    const terms = turns.scores.map((score, turn) => symbol(score, `score-${turn}`, "validation"));
    return {
      words: [
        "Put that car back, and hide the next. In the diagram, each column is a car and each strip is a turn: blue cars are fitted, and the orange one is hidden and scored.",
        `The mean of all ${points.size} scores is ${fixed(turns.error, 1)}. Taking turns like this is called cross-validation, and this kind is leave-one-out. There is no shuffle, so these cars always give this answer.\nPoint at a turn to bring it back.`,
      ],
      formula: taken === points.size && [
        [fraction(sum(terms, 4), [String(points.size)]), "≈", symbol(fixed(turns.error, 1), "total", "validation")],
      ],
      spoken: `A staircase of hidden cars. The turns so far score ${turns.scores.slice(0, taken).join(", ")}.`,
      scene: turnsScene(points, turns, { done: taken, current, pick: (current) => set({ current }), unit: "car" }),
    };
  },
});

const allCars = step({
  title: "The whole table",
  ownData: true,
  start: { share: 0, isShortcut: false },
  acts: [
    {
      label: "Refit for every row",
      frames: through(
        "share",
        quickening(1, 400).map((count) => count / 400),
      ),
      pace: 170,
    },
    { label: "Now use the shortcut", frames: [{ isShortcut: true }] },
  ],
  async show({ state: { share, isShortcut }, settings: { model, degree }, table, lab }) {
    const regression = regressionOf(table);
    if (regression.classes) return showClasses(lab, regression, { degree, share, isCounted: isShortcut });
    const { noun, every, write } = regression;
    const shape = regression.isCurve ? "curve" : "model";
    const data = drawnPart(regression);
    const models = [MODELS[modelOn(model, regression)](degree)];
    const request = { ...data.roles, models, scheme: LOO, seed: 0 };
    const [{ points, line: guide }, closed, ofAll, refits] = await Promise.all([
      splitFit(lab, data, { models, seed: 0 }),
      lab.run("crossValidate", data.source, { ...request, keep: ["leverages"] }),
      lab.run("crossValidate", regression.source, { ...request, keep: ["leverages"] }),
      lab.run("crossValidate", data.source, { ...request, shortcut: false, keep: ["runningErrors", "predictions"] }),
    ]);
    const { xs, ys } = points;
    const [{ leverages, error }] = closed.candidates;
    const [{ runningErrors, predictions }] = refits.candidates;
    const count = Math.round(share * xs.length);
    const [n, isPart] = [whole(data.rows), data.rows < regression.rows];
    const onAll = isPart ? ` On all ${every}, it gives ${write(ofAll.candidates[0].error)}.` : "";
    return {
      words: [
        `Here are ${isPart ? `${n} of the` : "all"} ${every}, with a ${shape}. Done the long way, leave-one-out must fit the ${shape} ${n} times.`,
        `${n} refits give an error of ${write(runningErrors.at(-1))}. Each stalk is the miss of a ${shape} that never saw that ${noun}.`,
        `One fit and its leverages give ${write(error)}: the same.${onAll} The shortcut works for lines and for smooth ${shape}s like this one. Most other models must pay for every refit. The next lesson cuts that cost.`,
      ],
      spoken: `${isPart ? `${n} of` : "All"} the ${noun}s${isShortcut ? ", each sized by its leverage." : `. ${whole(count)} have had their turn.`}`,
      scene(stage) {
        const scatter = plot("data", stage, data.axes);
        const car = (/** @type {number} */ x, /** @type {number} */ row) => {
          const at = scatter.at(x, ys[row]);
          const isScored = row < count && !isShortcut;
          const radius = isShortcut ? Math.min(1, 0.08 + 1.6 * Math.sqrt(leverages[row] * leverageScale(data))) : 0.2;
          return [
            dot(`car ${row}`, at, radius * stage.em, { ...(isScored ? HIDDEN : TRAINING), style: "soft" }),
            isScored &&
              line(`miss ${row}`, [at, scatter.at(x, predictions[row])], {
                tone: "validation",
                style: "thin soft",
                within: scatter,
              }),
          ];
        };
        const [name, value] = isShortcut ? ["1 fit", error] : [`${whole(count)} fits`, runningErrors[count - 1]];
        return [
          scatter.axes,
          xs.map(car),
          fitted("curve", scatter, guide, lineLook(regression)),
          count > 0 && headline(stage, name, write(value), { tone: "validation" }),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: TWELVE_CARS,
    steps: [liftOne, staircase, leverage, smoother, diagonal, allCars],
  },
);
