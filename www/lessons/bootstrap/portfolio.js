/** The last step: the textbook's two assets. */
import { counted, fixed, range } from "../../text/format.js";
import { columns, rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { dot, label } from "../../stage/marks.js";
import { curve, lanes, pinned, plot } from "../../stage/plot.js";
import { quickening, step } from "../../walk/step.js";
import { summaryOf } from "../ask.js";
import { counting, recall, spread } from "../scenes/piles.js";
import { RETURNS, valuesOf } from "../tables.js";
import { showOtherTable } from "./other-table.js";
import { subjectOf } from "./subject.js";

const MIXES = range(0, 20).map((twentieths) => twentieths / 20);
/** The last count of the rush, which stands for all the resamples that Explore is set to draw. */
const ALL = 1000;
/** In place of a resample's number: the step ends on the days that we have, and on their α. */
const OUR_DAYS = -1;

export const twoAssets = step({
  title: "Beyond the mean",
  ownData: true,
  start: { isMixed: false, count: 0, current: 0 },
  acts: [
    { label: "Try every mix", frames: [{ isMixed: true }] },
    { label: "Resample the days once", frames: [{ count: 1 }] },
    {
      label: "Now many times",
      frames: [...counting(quickening(2, ALL)), { count: ALL, current: OUR_DAYS }],
      pace: 130,
    },
  ],
  async show(context) {
    const {
      state: { isMixed, count, current },
      settings: { repeats, seed, rng },
      table,
      lab,
      set,
    } = context;
    const wanted = count === 1 ? 1 : Math.ceil((count / ALL) * repeats);
    const { statistic } = subjectOf(context.settings, table);
    if (table && statistic.type !== "portfolio") return showOtherTable(context, table, wanted);
    const [x, y] = table?.x.column === RETURNS.y.column ? [RETURNS.y, RETURNS.x] : [RETURNS.x, RETURNS.y];
    const { source } = table ?? RETURNS;
    const alpha = { label: `share of our money in ${x.column}, α`, domain: [0, 1] };
    const [{ xs, ys }, { terms }] = await Promise.all([
      valuesOf(lab, { ...RETURNS, source, x, y }),
      lab.run("bootstrap", source, { statistic, repeats, seed, rng }),
    ]);
    const [{ estimate, replicates, se }] = terms;
    const shares = replicates.slice(0, wanted);
    const shown = Math.min(current, shares.length - 1);
    const days = range(0, xs.length - 1);
    const isOurs = count === 0 || current === OUR_DAYS;
    const drawn = isOurs
      ? days
      : (await lab.run("split", source, { scheme: { method: "bootstrap", repeats }, seed, rng })).splits[shown].train;
    const best = Number(isOurs ? estimate : shares[shown]);
    /** @type {(own: number[], mixes: number[]) => Promise<(number | null)[]>} */
    const risks = async (own, mixes) => {
      const series = mixes.map((share) => own.map((day) => share * xs[day] + (1 - share) * ys[day]));
      return (await lab.run("summarize", null, { series, bins: 1 })).series.map(({ sd }) => sd);
    };
    const [original, [least, ...now], summary] = await Promise.all([
      risks(days, MIXES),
      risks(drawn, [best, ...MIXES]),
      summaryOf(lab, shares),
    ]);
    const ending =
      se === null
        ? "One resample has no spread; Explore can draw more."
        : `The pile's SD is its standard error: ${fixed(se, 3)}.`;
    return {
      words: [
        `Each dot is one day's gains on two investments, X and Y. We want to share our money between them so that our gains swing as little as they can. Call the share in ${x.column} α (alpha).`,
        `The curve shows how much each mix swings: its SD, or risk. It is lowest at α = ${fixed(estimate, 3)}. But that rests on ${xs.length} days, and has no simple formula for its standard error.`,
        `The bootstrap needs no formula. In this resample, a bigger dot means more copies of a day, and a ring means none. It has its own curve, and its own best α: ${fixed(shares[0], 3)}.`,
        `Our estimate of the best α is ${fixed(estimate, 3)}${isOurs ? "" : ", from the dashed curve"}. ${ending} The recipe was just the same as for a mean.\nPoint at a dot to see its resample and its curve.`,
      ],
      spoken: `A scatter plot of the two gains, a curve of risk against the mix, and a pile of ${counted(shares.length, "best share")}.`,
      scene(stage) {
        const [top, bottom] = count === 0 ? [stage, stage] : rows(stage, [1.2, 1], 0.3);
        const [left, right] = columns(top, 2, 1);
        const scatter = plot("days", isMixed ? left : stage, { x, y });
        const risk = plot("risk", right, {
          x: { ...alpha, label: `share in ${x.column}, α` },
          y: { label: "risk", domain: [0.7, 1.35] },
        });
        const [lane] = lanes(bottom, alpha, [
          { key: "best", name: `best α in ${counted(shares.length, "resample")}`, tone: "train" },
        ]);
        const day = (/** @type {number} */ row) => {
          const at = scatter.at(xs[row], ys[row]);
          const copies = drawn.filter((other) => other === row).length;
          if (copies === 0) return dot(`day ${row}`, at, 0.16 * stage.em, { tone: "validation", style: "ring thin" });
          return dot(`day ${row}`, at, (isMixed ? 0.23 : 0.35) * stage.em * Math.sqrt(copies), {
            tone: isOurs ? "muted" : "train",
            style: "soft",
          });
        };
        const lowest = risk.at(best, least);
        const tone = /** @type {"train" | "truth"} */ (isOurs ? "truth" : "train");
        return [
          [scatter.axes, days.map(day)],
          isMixed && [
            [risk.axes, !isOurs && curve("original", risk, MIXES, original, { tone: "muted", style: "dash" })],
            curve("risk", risk, MIXES, now, { tone, style: "bold" }),
            pinned("lowest", risk, lowest, 0.45 * stage.em, { tone, style: "edged", front: true }),
            label(
              "lowest",
              [lowest[0], Math.min(lowest[1] + 1.2 * stage.em, risk.bottom - 0.7 * stage.em)],
              fixed(best, 3),
              { tone, style: "middle strong" },
            ),
          ],
          count > 0 && [
            lane.axes,
            heap("alpha", lane, shares, {
              peers: [replicates],
              tone: "train",
              current: isOurs ? undefined : shown,
              each: recall("Resample", shares, set),
              ...(count === 1 && { from: lowest, delay: 600 }),
            }),
          ],
          count === ALL && se !== null && spread("spread", lane, summary, 3),
        ];
      },
    };
  },
});
