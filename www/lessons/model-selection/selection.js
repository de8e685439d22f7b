/** One three-way split of the reader's fruit: compete, choose, refit and unseal. */
import { counted, modelName, range } from "../../text/format.js";
import { beside, centreOf, columns, inset, pack, rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { box, dot, label } from "../../stage/marks.js";
import { lanes, rule } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { step, through } from "../../walk/step.js";
import { fitsOf, oneSplit } from "../ask.js";
import { trays } from "../scenes/fold-board.js";
import { FINE, classPlot, mistakesOf, regions, ringed } from "../scenes/plane.js";
import { wholePercent } from "../scenes/trend.js";

/** @import { Model } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { PointSet } from "../../walk/points.js" */

/** @type {Model[]} */
export const CANDIDATES = [
  { type: "knn", k: 3 },
  { type: "tree", maxLeaves: 2 },
  { type: "logistic", lambda: 0.01 },
  { type: "knn", k: 1 },
  { type: "tree", maxLeaves: 4 },
  { type: "knn", k: 5 },
  { type: "logistic", lambda: 0.1, degree: 2 },
  { type: "knn", k: 7 },
];
/** The share of the rows in the validation pile, and again in the test pile. */
export const SHARE = 4 / 15;

/** @param {Model} model */
export function nameOf(model) {
  if (model.type === "tree") return counted(Number(model.maxLeaves), "leaf", "leaves");
  if (model.type === "logistic") return model.degree === 2 ? "curved" : "straight";
  return modelName(model);
}

/**
 * @param {Session} lab
 * @param {PointSet} points
 * @param {number} seed
 * @returns {Promise<import("../../../pkg/engine.js").Trial & { training: number[], winner: number }>}
 */
async function trialOf(lab, { source, roles, rows }, seed) {
  const [trial] = (
    await lab.run("selectModel", source, { ...roles, models: CANDIDATES, validation: SHARE, test: SHARE, seed })
  ).trials;
  const training = rows.filter((row) => !trial.validationRows.includes(row) && !trial.testRows.includes(row));
  return { ...trial, training, winner: Number(trial.chosen) };
}

/** What a sealed row shows: that it is there, and nothing else. */
const SEALED = /** @type {const} */ ({ tone: "test", shape: "circle", style: "ring", isSealed: true });

export const threePiles = step({
  title: "Three piles, one sealed",
  defines: ["candidate", "test set"],
  start: { dealt: 0 },
  acts: [{ label: "Deal three piles", frames: through("dealt", [1, 2, 3]), pace: 800 }],
  async show({ state: { dealt }, points, settings: { seed }, lab }) {
    const { training, validationRows, testRows } = await trialOf(lab, points, seed);
    const piles = [training, validationRows, testRows];
    return {
      words: [
        `We have ${points.size} fruit, and ${CANDIDATES.length} models that might sort them: our candidates. We want to pick the best, and then say how good it is. Those are two jobs, and each needs its own rows.`,
        `The ${training.length} training fruit are for fitting. The ${validationRows.length} validation fruit are for choosing. The last ${testRows.length} are the test set. They stay sealed until the choice is made: we may not even look.`,
      ],
      spoken:
        dealt < 3
          ? "Apples and pears, beside three piles."
          : `Piles of ${piles.map(({ length }) => length).join(", ")} fruit.`,
      scene(stage) {
        const [main, side] = beside(stage, [1.15, 1], [1.6, 1]);
        const scatter = classPlot(main, points);
        const board = trays(side.isNarrow ? side : inset(side, { top: 8, bottom: 12 }), piles, {
          names: ["training", "validation", "test"],
          tones: ["train", "validation", "test"],
        });
        const look = (/** @type {number} */ row) => {
          const pile = piles.findIndex((members) => members.includes(row));
          return pile < dealt ? { away: board.seats[row], radius: board.radius, ...(pile === 2 && SEALED) } : {};
        };
        return [scatter.axes, board.marks, points.dots(scatter, look)];
      },
    };
  },
});

/**
 * The training and validation fruit on the plane, and the sealed ones in a box beneath it.
 * @param {Box} main
 * @param {PointSet} points
 * @param {{ judged: number[], sealed: number[] }} roles
 */
function planeWithSeal(main, points, { judged, sealed }) {
  const scatter = classPlot(main, points);
  const vault = {
    ...scatter,
    left: scatter.right - 9.5 * main.em,
    top: scatter.bottom + 0.2 * main.em,
    bottom: scatter.bottom + 1.7 * main.em,
  };
  const { places, radius } = pack(
    inset(vault, { left: 3.6, right: 0.2, top: 0.1, bottom: 0.1 }),
    Math.max(1, sealed.length),
  );
  const look = (/** @type {number} */ row) =>
    sealed.includes(row)
      ? { ...SEALED, away: places[sealed.indexOf(row)], radius }
      : judged.includes(row)
        ? { radius: 0.58 * main.em }
        : { radius: 0.3 * main.em, style: "soft" };
  const seal = [
    box("seal", vault, { tone: "test", style: "tray" }),
    label("seal", [vault.left + 0.3 * main.em, centreOf(vault)[1]], "sealed", {
      tone: "test",
      style: "small strong plain",
    }),
  ];
  return { scatter, marks: [scatter.axes, points.dots(scatter, look), sealed.length > 0 && seal] };
}

export const compete = step({
  title: "The candidates compete",
  start: { count: 1, current: 0 },
  acts: [
    {
      label: "Try the others",
      frames: range(2, CANDIDATES.length).map((count) => ({ count, current: count - 1 })),
      pace: 850,
    },
    { label: "Pick the winner", frames: [{ current: -1 }] },
  ],
  async show({ state: { count, ...state }, done, points, settings: { seed }, lab, set }) {
    const { training, validationRows, testRows, validationErrors, winner } = await trialOf(lab, points, seed);
    const current = state.current < 0 ? winner : state.current;
    const scheme = oneSplit(training, validationRows);
    const [fits, [shown]] = await Promise.all([
      fitsOf(lab, points, CANDIDATES, { scheme, points: 2 }),
      fitsOf(lab, points, [CANDIDATES[current]], { scheme, points: FINE }),
    ]);
    const ties = validationErrors.filter((error) => error === validationErrors[winner]).length - 1;
    return {
      words: [
        `Each candidate is fitted to the training fruit, drawn pale, and scored on the validation fruit, drawn bold. The first, ${nameOf(CANDIDATES[0])}, gets ${mistakesOf(fits[0], validationRows).length} of ${validationRows.length} wrong.`,
        "Neighbours, trees and logistic boundaries have all faced the same fruit. Each ring is a mistake.\nPoint at a candidate to see its boundary.",
        `The winner is “${nameOf(CANDIDATES[winner])}”, with ${wholePercent(validationErrors[winner])} wrong.${ties > 0 ? ` It ties with ${counted(ties, "other")}, so we take the first.` : ""} It may be the best model. Or it may just have been lucky with these ${validationRows.length} fruit.`,
      ],
      spoken: `The validation errors so far: ${validationErrors.slice(0, count).map(wholePercent).join(", ")}.`,
      scene(stage) {
        const [main, side] = beside(stage, [1.3, 1], [1.35, 1]);
        const { scatter, marks } = planeWithSeal(main, points, { judged: validationRows, sealed: testRows });
        const strips = rows(side.isNarrow ? side : inset(side, { top: 2, bottom: 3 }), CANDIDATES.length, 0.1);
        /** @type {(strip: Box, i: number) => Marks} */
        const entry = (strip, i) => {
          const level = centreOf(strip)[1];
          const seats = columns(inset(strip, { left: 6, right: 3.6 }), validationRows.length);
          const radius = Math.min(0.42 * stage.em, 0.38 * (seats[0].right - seats[0].left));
          const grip = {
            group: "candidates",
            name: `${nameOf(CANDIDATES[i])}: ${wholePercent(validationErrors[i])}`,
            pick: () => set({ current: i }),
          };
          const answers = validationRows.map((row, j) =>
            dot(`answer ${i} ${j}`, centreOf(seats[j]), fits[i].losses[row] > 0 ? radius : 0.55 * radius, {
              ...(fits[i].losses[row] > 0 ? { tone: "validation", style: "ring" } : CLASS_LOOKS[points.classes[row]]),
              from: scatter.at(points.xs[row], points.ys[row]),
            }),
          );
          const style = done > 1 && i === winner ? "strong plain" : "plain";
          return [
            label(`name ${i}`, [strip.left + 0.4 * stage.em, level], nameOf(CANDIDATES[i]), {
              tone: i < count ? "truth" : "muted",
              style,
            }),
            i < count && [
              box(`candidate ${i}`, strip, { tone: "validation", style: i === current ? "tray" : "hit", grip }),
              [
                answers,
                label(`score ${i}`, [strip.right - 0.4 * stage.em, level], wholePercent(validationErrors[i]), {
                  tone: "validation",
                  style: `end ${style}`,
                }),
              ],
            ],
          ];
        };
        return [
          marks,
          regions("fit", scatter, shown),
          ringed(scatter, points, mistakesOf(shown, validationRows), { tone: "validation" }),
          strips.map(entry),
        ];
      },
    };
  },
});

export const unseal = step({
  title: "Break the seal",
  start: { guess: NO_GUESS, phase: 0 },
  acts: [{ label: "Refit, and unseal", frames: through("phase", [1, 2, 3]), pace: 1000 }],
  async show({ state: { guess, phase }, points, settings: { seed }, lab, set }) {
    const { training, validationRows, testRows, validationErrors, testError, winner } = await trialOf(
      lab,
      points,
      seed,
    );
    const scheme =
      phase > 0 ? oneSplit([...training, ...validationRows], testRows) : oneSplit(training, validationRows);
    const [fit] = await fitsOf(lab, points, [CANDIDATES[winner]], { scheme, points: FINE });
    const before = Number(validationErrors[winner]);
    const after = Number(testError);
    const verdict =
      after > before
        ? "That is worse, as it tends to be for a winner."
        : "That is no worse, this time. But so few fruit prove little.";
    return {
      words: [
        `The winner scored ${wholePercent(before)} on the fruit that chose it. Now we refit it on both open piles, and try it once on the test set.\nDrag the marker to guess its test score.`,
        `${youGuessed(guess, wholePercent)}It gets ${wholePercent(after)} of the test set wrong, against ${wholePercent(before)} in the contest. ${verdict} Only the test score is honest, since those fruit had no say in the choice.`,
      ],
      spoken:
        phase > 2
          ? "The winner's boundary, with the test fruit and its mistakes on them."
          : "The winner's boundary. The test fruit are still sealed.",
      scene(stage) {
        const [main, bottom] = rows(stage, [2.1, 1], 0.2);
        const { scatter, marks } = planeWithSeal(main, points, {
          judged: phase === 0 ? validationRows : phase > 1 ? testRows : [],
          sealed: phase > 1 ? [] : testRows,
        });
        const [lane] = lanes(bottom, { label: "share wrong", domain: [0, 0.8], format: wholePercent }, [
          { key: "scores" },
        ]);
        return [
          [
            marks,
            regions("fit", scatter, fit),
            lane.axes,
            rule("validation", lane, before, `validation ${wholePercent(before)}`, {
              tone: "validation",
              top: lane.bottom - 1.1 * stage.em,
            }),
          ],
          guessMarker(lane, {
            guess,
            start: 0.6,
            isOpen: phase === 0,
            write: wholePercent,
            set: (guess) => set({ guess }),
          }),
          phase > 2 && [
            ringed(scatter, points, mistakesOf(fit, testRows), { tone: "test" }),
            rule("test", lane, after, `test ${wholePercent(after)}`, { tone: "test" }),
          ],
        ];
      },
    };
  },
});
