import { extent } from "../../charts/frame.js";
import { fromColumns, simulated } from "../../engine/sources.js";
import { compared, counted, fixed, range, whole } from "../../text/format.js";
import { centreOf, inset, pack, rows } from "../../stage/boxes.js";
import { heap, swarm } from "../../stage/heap.js";
import { box, dot, label } from "../../stage/marks.js";
import { aside, lanes, legend, rule } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { quickening, step, through } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { walkInto } from "../lesson.js";
import { quoted } from "../scenes/class-map.js";
import { trays } from "../scenes/fold-board.js";
import { wholePercent } from "../scenes/trend.js";
import code from "./code.js";
import explore, { dealsBothWays, short, spreadOf } from "./explore.js";

/** @import { Session } from "../../engine/session.js" */

const K = 5;
const DEALS = 100;
const ROWS = range(0, 29);
const BANDS = ROWS.length / K;
const ILL = [3, 10, 14, 22, 27];
const PATIENTS = fromColumns({ class: ROWS.map((row) => (ILL.includes(row) ? "ill" : "well")) });
const LOOKS = /** @type {const} */ ([
  { text: "well", tone: "muted", style: "soft" },
  { text: "ill", ...CLASS_LOOKS[1] },
]);

/** @type {(fold: number[]) => number} */
const illIn = (fold) => fold.filter((row) => ILL.includes(row)).length;

/**
 * @param {Session} lab
 * @param {number} seed
 * @param {string} [strata]
 * @returns {Promise<{ folds: number[][], scores: (number | null)[] }[]>}
 */
async function dealsOf(lab, seed, strata) {
  const scheme = /** @type {const} */ ({ method: "kfold", k: K, repeats: DEALS, strata });
  const [{ splits }, { candidates }] = await Promise.all([
    lab.run("split", PATIENTS, { scheme, seed }),
    lab.run("crossValidate", PATIENTS, { target: "class", models: [{ type: "baseline" }], scheme, seed }),
  ]);
  return range(0, DEALS - 1).map((deal) => ({
    folds: splits.slice(deal * K, (deal + 1) * K).map(({ test }) => test),
    scores: candidates[0].foldErrors.slice(deal * K, (deal + 1) * K),
  }));
}

/**
 * The plain deals in which some fold has no one ill.
 * @type {(lab: Session, seed: number) => ReturnType<typeof dealsOf>}
 */
const unluckyDeals = async (lab, seed) =>
  (await dealsOf(lab, seed)).filter(({ folds }) => folds.some((fold) => illIn(fold) === 0));

/** @type {(folds: number[][]) => number[]} The order in which cards would land in these piles. */
const roundTheTable = (folds) => folds[0].flatMap((_, i) => folds.map((fold) => fold[i]));

/**
 * A deck above five trays.
 * @param {{ deck: number[], folds: number[][], dealt: number, scores?: (number | null)[] }} deal `deck` is in the order shown
 * @returns {import("../../stage/marks.js").Scene}
 */
const dealScene =
  ({ deck, folds, dealt, scores = [] }) =>
  (stage) => {
    const [top, bottom] = rows(stage, [1, 2.6], 0.6);
    const stack = pack(inset(top, { top: 1.8 }), deck.length, 0.95);
    const isDealt = dealt >= deck.length;
    const tones = folds.map((fold) => (isDealt && illIn(fold) === 0 ? "validation" : "muted"));
    const piles = trays(inset(bottom, { bottom: 4.2 }), folds, {
      names: folds.map((_, j) => `fold ${j + 1}`),
      tones,
      largest: 1.3,
    });
    const order = roundTheTable(folds);
    const patients = deck.map((row, place) => {
      const [at, radius] =
        order.indexOf(row) < dealt ? [piles.seats[row], piles.radius] : [stack.places[place], stack.radius];
      const { tone, shape, style } = { shape: undefined, style: "", ...LOOKS[Number(ILL.includes(row))] };
      const outline = dot(`place ${place}`, stack.places[place], stack.radius, {
        tone,
        shape,
        style: "guide ring thin faint",
      });
      return [order.indexOf(row) < dealt && outline, dot(`patient ${row}`, at, radius, { tone, shape, style })];
    });
    const notes = piles.boxes.map((tray, j) => [
      isDealt &&
        label(`ill ${j}`, [centreOf(tray)[0], tray.bottom + stage.em], `${illIn(folds[j])} ill`, {
          tone: "b",
          style: "middle strong",
        }),
      j < scores.length &&
        label(`score ${j}`, [centreOf(tray)[0], tray.bottom + 3 * stage.em], wholePercent(scores[j]), {
          tone: "validation",
          style: "middle large",
        }),
    ]);
    return [legend("classes", stage, [...LOOKS]), piles.marks, patients, notes];
  };

const plainDeal = step({
  title: "An unlucky deal",
  defines: ["class"],
  start: { dealt: 0, deal: 0 },
  acts: [{ label: "Shuffle and deal", frames: through("dealt", range(1, ROWS.length)), pace: 90 }],
  async show({ state: { dealt, deal }, settings: { seed }, lab, set }) {
    const unlucky = await unluckyDeals(lab, seed);
    const { folds } = unlucky[deal % unlucky.length];
    const empty = folds.findIndex((fold) => illIn(fold) === 0) + 1;
    return {
      words: [
        `Of these ${ROWS.length} patients, ${ILL.length} are ill. We want a model that predicts each one's class: ill or well. To score it, we deal them into ${K} folds as usual.`,
        `In this deal, fold ${empty} has no ill patient at all. That is no freak. We tried ${DEALS} deals, and ${unlucky.length} of them left some fold with none.`,
      ],
      buttons: [{ label: "Another such deal", press: () => set({ deal: deal + 1 }) }],
      spoken:
        dealt < ROWS.length
          ? "A deck of patients, above five empty folds."
          : `The folds hold ${folds.map(illIn).join(", ")} ill patients.`,
      scene: dealScene({ deck: ROWS, folds, dealt }),
    };
  },
});

const emptyScore = step({
  title: "A score that means little",
  start: { scored: 0 },
  acts: [
    { label: "Score it", options: ["0% wrong", "17%", "100%"], frames: through("scored", range(1, K)), pace: 450 },
  ],
  async show({ state: { scored }, settings: { seed }, lab }) {
    const [{ folds, scores }] = await unluckyDeals(lab, seed);
    const empty = folds.findIndex((fold) => illIn(fold) === 0) + 1;
    const { max } = await summaryOf(lab, scores);
    return {
      words: [
        `Here is a useless model: it calls everyone well. Its error is the share of patients that it gets wrong.\nGuess: what will it score on fold ${empty}?`,
        `On fold ${empty} the useless model looks perfect, because that fold never asks the question that matters. On another fold, the same model gets ${wholePercent(max)} wrong. These scores describe the deal, not the model.`,
      ],
      rightOption: 0,
      spoken: `The folds hold ${folds.map(illIn).join(", ")} ill patients. Their scores so far: ${scores.slice(0, scored).map(wholePercent).join(", ") || "none"}.`,
      scene: dealScene({ deck: ROWS, folds, dealt: ROWS.length, scores: scores.slice(0, scored) }),
    };
  },
});

const sortFirst = step({
  title: "Sort, then deal",
  defines: ["stratify"],
  start: { isSorted: false, dealt: 0, deal: 0 },
  acts: [
    { label: "Sort them by class", frames: [{ isSorted: true }] },
    { label: "Deal", frames: through("dealt", range(1, ROWS.length)), pace: 130 },
  ],
  async show({ state: { isSorted, dealt, deal }, settings: { seed }, lab, set }) {
    const own = (await dealsOf(lab, seed, "class"))[deal % DEALS];
    const folds = own.folds.map((fold) => fold.toSorted((a, b) => Number(ILL.includes(b)) - Number(ILL.includes(a))));
    return {
      words: [
        "The cure is simple. Gather the patients up again, and this time do not shuffle them all together.",
        "The ill patients come first, and then the well ones. Each class is shuffled within itself. Now we deal from the top, as before.",
        `This is called stratifying. Every fold has ${illIn(folds[0])} ill patient, like a small copy of the whole sample, and the useless model scores ${wholePercent(own.scores[0])} on each. Chance still picks who goes where.`,
      ],
      buttons: [{ label: "Deal again", press: () => set({ deal: deal + 1 }) }],
      spoken:
        dealt < ROWS.length
          ? `A deck of patients${isSorted ? ", with the ill ones first" : ""}.`
          : `The folds hold ${folds.map(illIn).join(", ")} ill patients.`,
      scene: dealScene({
        deck: isSorted ? roundTheTable(folds) : ROWS,
        folds,
        dealt,
        scores: dealt === ROWS.length ? own.scores : [],
      }),
    };
  },
});

const byQuantile = step({
  title: "The same for numbers",
  defines: ["quantile"],
  start: { phase: 0, bands: 0 },
  acts: [
    { label: "Sort them into bands", frames: [{ phase: 1 }] },
    { label: "Deal each band", frames: [...through("bands", range(1, BANDS)), { phase: 2 }], pace: 600 },
  ],
  async show({ state: { phase, bands }, settings: { seed }, lab }) {
    const { y } = await lab.run(
      "columns",
      simulated({ population: { type: "skewed", skew: 0.6 }, n: ROWS.length, seed: 24 }),
      { names: ["y"] },
    );
    const days = y.map((value) => 8 + 4.5 * value);
    const deal = async (/** @type {string | undefined} */ strata) => {
      const { splits } = await lab.run("split", fromColumns({ x: days }), {
        scheme: { method: "kfold", k: K, strata },
        seed,
      });
      const means = await Promise.all(
        splits.map(
          async ({ test }) =>
            (
              await summaryOf(
                lab,
                test.map((row) => days[row]),
              )
            ).mean,
        ),
      );
      return { folds: splits.map(({ test }) => test), means, ...(await summaryOf(lab, means)) };
    };
    const [plain, stratified] = await Promise.all([deal(undefined), deal("x")]);
    const sorted = ROWS.toSorted((a, b) => days[a] - days[b]);
    const bandOf = (/** @type {number} */ row) => Math.floor(sorted.indexOf(row) / K);
    const now = phase === 0 ? plain : stratified;
    const reach = (/** @type {typeof plain} */ { min, max }) => `from ${fixed(min, 1)} to ${fixed(max, 1)}`;
    const isCloser = stratified.max - stratified.min < plain.max - plain.min;
    return {
      words: [
        `Now we predict a number: days in hospital. There are no classes, but a few long stays still matter most. After a plain deal, the folds' means run ${reach(plain)} days.`,
        `So we make classes. We sort the stays, and cut them into ${BANDS} shaded bands of ${K}, from shortest to longest. Such cuts are called quantiles.`,
        `Every fold now has one stay from each band. Their means run ${reach(stratified)}; before, they ran ${reach(plain)}. ${isCloser ? "The folds are more alike." : "This time the plain deal was lucky. Stratifying does not need luck."}`,
      ],
      spoken:
        phase === 1
          ? "All the stays on one line, in bands."
          : `Five folds, whose means are ${now.means.map((mean) => fixed(mean, 1)).join(", ")}.`,
      scene(stage) {
        const names = [
          { key: "all", name: "all stays", share: 1.5 },
          ...now.folds.map((_, j) => ({ key: `fold ${j}`, name: `fold ${j + 1}` })),
        ];
        const [all, ...folds] = lanes(stage, { label: "days in hospital", domain: [0, 25] }, names);
        const roomy = (/** @type {typeof all} */ lane) => inset(lane, { top: -0.4 });
        const radius = (stage.isNarrow ? 0.36 : 0.45) * stage.em;
        const deck = swarm({ ...all, ...roomy(all) }, days, radius).places;
        const stays = now.folds.map((fold, j) => {
          const { places } = swarm(
            { ...folds[j], ...roomy(folds[j]) },
            fold.map((row) => days[row]),
            radius,
          );
          return fold.map((row, i) => {
            const look = /** @type {const} */ ({ tone: "muted" });
            const isDealt = phase === 0 || bandOf(row) < bands;
            const outline = dot(`stay ${row} place`, deck[row], radius, { ...look, style: "guide ring thin faint" });
            return [isDealt && outline, dot(`stay ${row}`, isDealt ? places[i] : deck[row], radius, look)];
          });
        });
        const means = folds.map((lane, j) => [
          rule(`mean ${j}`, lane, now.means[j], "", { top: lane.top - 1.2 * stage.em }),
          aside(`mean ${j} value`, lane, `mean ${fixed(now.means[j], 1)}`),
        ]);
        const cutAfter = (/** @type {number} */ band) =>
          all.x((days[sorted[band * K + K - 1]] + days[sorted[band * K + K]]) / 2);
        const stripes = range(0, BANDS - 1).map((band) => {
          const edges = {
            left: band === 0 ? all.left : cutAfter(band - 1),
            right: band === BANDS - 1 ? all.right : cutAfter(band),
            top: all.top,
            bottom: folds[K - 1].bottom,
          };
          return box(`band ${band}`, edges, {
            tone: band % 2 ? "a" : "train",
            opacity: band % 2 ? 0.16 : 0.07,
            delay: 80 * band,
          });
        });
        return [[all, ...folds].map(({ axes }) => axes), phase > 0 && stripes, stays, phase !== 1 && means];
      },
    };
  },
});

const manyDeals = step({
  title: "Over many deals",
  start: { deals: 1 },
  acts: [{ label: "Deal fifty times", frames: through("deals", quickening(2, 50)), pace: 160 }],
  async show({ state: { deals }, settings, table, lab }) {
    const { arms, folds } = await dealsBothWays(settings, lab, table);
    const { k, target } = settings;
    const all = arms.map(({ validation }) => validation.candidates[0].foldErrors);
    const shown = all.map((errors) => errors.slice(0, deals * k));
    const [plain, stratified] = [0, 1].map((arm) => spreadOf(folds, arm, table));
    const isRare = table ? !!table.y.levels : target === "rare";
    const verdict =
      compared(stratified, plain, short) === "lower"
        ? "Stratifying steadies them"
        : "Here stratifying does not steady them";
    const rows = table
      ? `${table.noun}s, and a model that really tries to predict ${quoted(table.y.label)}`
      : `patients, ${isRare ? "of whom a few are ill" : "of whom a few stay very long"}, and a model that really tries`;
    return {
      words: [
        `Now we have ${whole(arms[0].plan.rows)} ${rows}. Each dot is the score of one of ${k} folds${isRare ? ": 0.05 means 5% wrong" : ""}.`,
        `Single folds' scores have an SD of ${short(plain)} when dealt plainly, and ${short(stratified)} when stratified. ${verdict}. It matters most for a hold-out, which is like one fold alone.`,
      ],
      spoken: `Two piles of fold scores, from ${counted(deals, "deal")} of each kind.`,
      scene(stage) {
        const axis = { label: "one fold's error", domain: extent(all.flat()) };
        const kinds = /** @type {const} */ ([
          { key: "plain", name: "plain", tone: "muted" },
          { key: "stratified", name: "stratified", tone: "validation" },
        ]);
        return lanes(stage, axis, [...kinds]).map((lane, i) => [
          [lane.axes, heap(kinds[i].key, lane, shown[i], { tone: kinds[i].tone, peers: all })],
          deals === 50 && aside(`spread ${i}`, lane, `SD ${short([plain, stratified][i])}`),
        ]);
      },
    };
  },
});

export default walkInto({ ...explore, code }, { steps: [plainDeal, emptyScore, sortFirst, byQuantile, manyDeals] });
