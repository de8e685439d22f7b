/** Choosing a feature before splitting, and after. */
import { leastIndex } from "d3-array";
import { simulated } from "../../engine/sources.js";
import { counted, range } from "../../text/format.js";
import { beside, centreOf, columns, inset, pack, rows, widthOf } from "../../stage/boxes.js";
import { heap, swarm } from "../../stage/heap.js";
import { box, dot, label } from "../../stage/marks.js";
import { lanes, rule } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { step, through } from "../../walk/step.js";
import { HIDDEN, TRAINING } from "../scenes/fits.js";
import { mistakesOf } from "../scenes/plane.js";
import { wholePercent } from "../scenes/trend.js";
import { validatedBy } from "../shared.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */

const ROWS = 20;
const FEATURES = 100;
const SAMPLES = 100;
const population = /** @type {const} */ ({ type: "noise", features: FEATURES });
const GENES = range(1, FEATURES).map((number) => `x${number}`);
const FOLDS = /** @type {const} */ ({ method: "kfold", k: 5 });
const LEVELS = [-3.5, 3.5];
const EVERYONE = range(0, ROWS - 1);

export const pureNoise = step({
  title: "A pattern in pure noise",
  start: { searched: 1, current: 0 },
  acts: [
    {
      label: `Search all ${FEATURES} genes`,
      frames: [
        ...[2, 3, 4, 10, 20, 35, 50, 75, FEATURES].map((searched) => ({ searched, current: searched - 1 })),
        { current: -1 },
      ],
      pace: 380,
    },
  ],
  async show({ state: { searched, ...state }, settings: { seed }, lab, set }) {
    const source = simulated({ population, n: ROWS, seed });
    const [table, { candidates }] = await Promise.all([
      lab.run("columns", source, { names: [...GENES, "y"] }),
      lab.run("predict", source, {
        target: "y",
        models: GENES.map((gene) => ({ type: "lda", features: [gene] })),
        seed,
      }),
    ]);
    const best = Number(leastIndex(candidates, ({ trainError }) => trainError));
    const current = state.current < 0 ? best : state.current;
    const grid = { points: 281, ranges: /** @type {[number, number][]} */ ([LEVELS]) };
    const {
      axes,
      candidates: [{ grid: answers }],
    } = await lab.run("predict", source, {
      target: "y",
      features: [GENES[current]],
      models: [{ type: "lda" }],
      grid,
      seed,
    });
    const cut = axes[0][answers.findIndex((answer) => answer !== answers[0])];
    const wrongIn = (/** @type {number} */ gene) => mistakesOf(candidates[gene], EVERYONE);
    return {
      words: [
        `We measure ${FEATURES} genes in ${ROWS} patients. Secretly, it is all noise: a coin flip decided who is ill. Take gene 1. Our model cuts its values into low and high, and gets ${wrongIn(0).length} of ${ROWS} wrong.`,
        `Gene ${best + 1} gets only ${wrongIn(best).length} wrong. A discovery? No: among ${FEATURES} tries, some will match the coin flips by luck. On fresh patients it would be wrong half the time.\nPoint at any gene.`,
      ],
      spoken: `A grid of genes, and the patients' values of gene ${current + 1}, with ${counted(wrongIn(current).length, "mistake")} ringed.`,
      scene(stage) {
        const [left, right] = beside(stage, [1, 1.3], [1, 1.25]);
        const grid = pack(inset(left, { top: 1.7, bottom: left.isNarrow ? 0 : 2.8 }), FEATURES, 1.1);
        const tile = (/** @type {number} */ gene) => {
          const merit = Math.max(0, 1 - Number(candidates[gene].trainError) / 0.5);
          const grip = {
            group: "genes",
            name: `Gene ${gene + 1}: ${wrongIn(gene).length} wrong`,
            pick: () => set({ current: gene }),
          };
          return dot(
            `gene ${gene}`,
            grid.places[gene],
            grid.radius,
            gene < searched
              ? { tone: "train", shape: "square", opacity: Math.min(1, 0.1 + 2.2 * merit ** 1.6), grip }
              : { tone: "muted", shape: "square", style: "ring thin faint" },
          );
        };
        const groups = lanes(
          right,
          { label: `level of gene ${current + 1}`, domain: LEVELS },
          ["well", "ill"].map((name, i) => ({ key: name, name, tone: CLASS_LOOKS[i].tone })),
        );
        const patients = groups.map((lane, which) => {
          const members = EVERYONE.filter((row) => table.y[row] === "ab"[which]);
          const { places, radius } = swarm(
            lane,
            members.map((row) => table[GENES[current]][row]),
            0.62 * stage.em,
          );
          return members.map((row, i) => [
            dot(`patient ${row}`, places[i], 0.68 * radius, CLASS_LOOKS[which]),
            wrongIn(current).includes(row) &&
              dot(`wrong ${row}`, places[i], radius + 1, { tone: "truth", style: "ring thin" }),
          ]);
        });
        return [
          label("genes", [left.left, left.top + 0.8 * stage.em], "genes: darker looks better", { style: "guide" }),
          [
            range(0, FEATURES - 1).map(tile),
            dot("current", grid.places[current], 1.25 * grid.radius, { tone: "truth", shape: "square", style: "ring" }),
          ],
          [groups.map(({ axes }) => axes), patients],
          cut !== undefined && rule("cut", { ...groups[0], bottom: groups[1].bottom }, cut, "cut", { style: "dash" }),
        ];
      },
    };
  },
});

/**
 * The pipeline as cards. "Select" can be dragged to either side of "split".
 * @param {Box} strip
 * @param {boolean} isLeaky
 * @param {(changes: { isLeaky: boolean }) => void} set
 * @returns {Marks}
 */
function cards(strip, isLeaky, set) {
  const slots = columns(inset(strip, { top: 0.3, bottom: 0.3 }), 4, 1.4);
  const order = [...(isLeaky ? ["select", "split"] : ["split", "select"]), "fit", "score"];
  const [first, second] = slots.map((slot) => centreOf(slot)[0]);
  const move = (/** @type {number[]} */ [x]) => {
    const isBefore = x < (first + second) / 2;
    if (isBefore !== isLeaky) set({ isLeaky: isBefore });
  };
  return order.map((name, i) => {
    const grip =
      name === "select"
        ? {
            group: "card",
            name: `The select card, ${isLeaky ? "before" : "after"} the split`,
            move,
            stride: second - first,
          }
        : undefined;
    return [
      box(`card ${name}`, slots[i], grip ? { tone: "guess", grip, front: true } : { tone: "muted", style: "faint" }),
      label(`card ${name}`, centreOf(slots[i]), grip ? "↔ select" : name, {
        style: grip ? "middle reversed" : "middle strong plain",
      }),
      i < 3 &&
        label(`arrow ${i}`, [slots[i].right + 0.7 * strip.em, centreOf(slots[i])[1]], "→", { style: "guide middle" }),
    ];
  });
}

export const wrongOrder = step({
  title: "Select, then split?",
  defines: ["pipeline", "leakage"],
  start: { isLeaky: true },
  acts: [
    { label: "Cross-validate", options: ["About 50%", "About 25%", "Near 0%"], frames: [] },
    { label: "Move select after split", frames: [{ isLeaky: false }] },
  ],
  async show({ state: { isLeaky }, done, settings: { seed }, lab, setByHand }) {
    const models = [true, false].map(
      (leak) => /** @type {const} */ ({ type: "screened", keep: 1, leak, model: { type: "lda" } }),
    );
    const { candidates } = await lab.run("study", null, {
      population,
      n: ROWS,
      seed,
      datasets: SAMPLES,
      models,
      estimators: [validatedBy(FOLDS)],
    });
    const [leaky, sound] = candidates.map(({ estimators }) => estimators[0]);
    const own = isLeaky ? leaky : sound;
    const isAsked = done === 0 && isLeaky;
    return {
      rightOption: isLeaky ? 1 : undefined,
      words: isAsked
        ? `Surely cross-validation will catch this? Here is our pipeline: select the best gene, then split, fit and score.\nGuess: on ${SAMPLES} samples of pure noise, how many will it say are wrong?`
        : isLeaky
          ? `On average it reports ${wholePercent(leaky.mean)} wrong. It has been fooled: no model can beat 50% on coin flips.\nDrag “select” past “split”.`
          : `Now each turn selects its own gene, from its training rows only. The estimates centre on ${wholePercent(sound.mean)}, where the truth is 50%. Before, the hidden rows helped to pick the gene. That is leakage.`,
      spoken: `Four cards, with select ${isLeaky ? "before" : "after"} split, above a pile of estimates.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 5], 0.8);
        const [lane] = lanes(
          bottom,
          { label: "share wrong, by 5-fold", domain: [-0.025, 1.025], format: wholePercent },
          [{ key: "estimates", name: isAsked ? "" : `mean ${wholePercent(own.mean)}`, tone: "validation" }],
        );
        return [
          [
            cards(top, isLeaky, setByHand),
            lane.axes,
            heap("estimate", lane, isAsked ? [] : own.estimates, {
              tone: "validation",
              peers: [leaky.estimates, sound.estimates],
            }),
          ],
          rule("truth", lane, 0.5, "truth", { tone: "test", style: "dash" }),
          !isAsked && rule("mean", lane, own.mean, ""),
        ];
      },
    };
  },
});

const JOBS = ["select", "fit", "score"];

export const whoTouchesWhat = step({
  title: "Who saw the hidden rows?",
  start: { isLeaky: true, shown: 0 },
  acts: [
    { label: "Follow one turn", frames: through("shown", [1, 2, 3]), pace: 900 },
    { label: "Move select after split", frames: [{ isLeaky: false }] },
  ],
  async show({ state: { isLeaky, shown }, settings: { seed }, lab, setByHand }) {
    const [{ test }] = (await lab.run("split", simulated({ population, n: ROWS, seed }), { scheme: FOLDS, seed }))
      .splits;
    const verdict = isLeaky
      ? `The fit never touches the ${test.length} hidden patients, so all looks well. But select read their answers first. The gene was picked partly because it suits them.`
      : "Now nothing touches the hidden patients until they are scored. That is the rule: every step that learns from the data belongs inside the split, above all any that sees the answers.";
    return {
      words: [
        `Take one turn of 5-fold, with ${test.length} of the ${ROWS} patients hidden. Let us see which patients each card reads.`,
        verdict,
      ],
      spoken:
        shown > 0
          ? `Select reads ${isLeaky ? ROWS : ROWS - test.length} patients, fit reads ${ROWS - test.length}, and score reads ${test.length}.`
          : "The patients, above three empty strips.",
      scene(stage) {
        const [top, rest] = rows(stage, [1, 5], 0.8);
        const strips = rows(rest, 4, 0.4);
        const seats = strips.map((strip) =>
          columns(inset(strip, { top: 1.5, left: 0.4, right: 0.4 }), ROWS).map(centreOf),
        );
        const radius = Math.min(0.7 * stage.em, widthOf(stage) / ROWS / 3);
        const reads = (/** @type {string} */ job, /** @type {number} */ row) =>
          (job === "select" && isLeaky) || test.includes(row) === (job === "score");
        const names = ["the patients", ...JOBS.map((job) => `${job} reads`)];
        const copies = JOBS.slice(0, shown).map((job, i) =>
          EVERYONE.filter((row) => reads(job, row)).map((row) => [
            dot(`${job} ${row}`, seats[i + 1][row], radius, {
              ...(test.includes(row) ? HIDDEN : TRAINING),
              from: seats[0][row],
            }),
            job === "select" &&
              test.includes(row) &&
              dot(`leak ${row}`, seats[i + 1][row], 2.1 * radius, { tone: "test", style: "faint", delay: 500 }),
          ]),
        );
        return [
          cards(top, isLeaky, (changes) => setByHand({ ...changes, shown: JOBS.length })),
          strips.map((strip, i) => [
            box(`strip ${i}`, strip, { tone: "muted", style: "guide band" }),
            label(`strip ${i}`, [strip.left + 0.6 * stage.em, strip.top + 0.95 * stage.em], names[i], {
              style: "strong plain",
            }),
          ]),
          [
            EVERYONE.map((row) => dot(`patient ${row}`, seats[0][row], radius, test.includes(row) ? HIDDEN : TRAINING)),
            copies,
          ],
          isLeaky &&
            shown > 0 &&
            label("leak", [stage.right - 0.6 * stage.em, strips[1].top + 0.95 * stage.em], "the leak", {
              tone: "test",
              style: "end strong plain",
            }),
        ];
      },
    };
  },
});
