/** The studentized interval: what it gains, and what it costs. */
import { extent } from "../../charts/frame.js";
import { compared, fixed, percent, range } from "../../text/format.js";
import { columns, inset } from "../../stage/boxes.js";
import { label, line } from "../../stage/marks.js";
import { panel } from "../../stage/plot.js";
import { step } from "../../walk/step.js";
import explore, { METHODS, recipeOf } from "./explore.js";
import { SAMPLES, ladder } from "./ladder.js";

/** @import { MethodCoverage } from "../../../pkg/engine.js" */

/** Coverages closer than this are within the luck of Explore's samples. */
const WOBBLE = 0.02;

/** @type {(coverage: number, gain: number) => string} */
function verdictOn(coverage, gain) {
  const help = gain >= WOBBLE ? "That is a real gain" : gain > -WOBBLE ? "That is little change" : "That is a loss";
  return `${help}. It ${coverage < 0.95 - WOBBLE ? "is still short of" : "about keeps"} the promise.`;
}

export const aRemedy = step({
  title: "A remedy, and its price",
  defines: ["studentized"],
  start: { isSorted: false, isTried: false, isPriced: false },
  acts: [
    { label: "Sort by the sample's mean", frames: [{ isSorted: true }] },
    { label: "Studentize them", options: ["Under 90%", "90% to 95%", "Over 95%"], frames: [{ isTried: true }] },
    { label: "See the price", frames: [{ isPriced: true }] },
  ],
  async show({ state: { isSorted, isTried, isPriced }, settings, lab }) {
    const [{ methods, trueValue, estimates }, asSet] = await Promise.all([
      explore.compute({ ...settings, statistic: "mean" }, lab),
      explore.compute(settings, lab),
    ]);
    const recipes = [settings.method === "studentized" ? "percentile" : settings.method, "studentized"].map((name) =>
      recipeOf(methods, name),
    );
    const [plain, remedy] = recipes;
    const nameOf = (/** @type {MethodCoverage} */ { method }) => METHODS[/** @type {keyof typeof METHODS} */ (method)];
    const coverage = Number(remedy.coverage);
    const samples = range(0, Math.min(SAMPLES, estimates.length) - 1);
    const ranked = samples.toSorted((a, b) => Number(estimates[a]) - Number(estimates[b]));
    const ends = recipes.flatMap(({ intervals }) => samples.flatMap((i) => intervals[i] ?? [])).sort((a, b) => a - b);
    const domain = extent([trueValue, ends[Math.floor(0.01 * ends.length)], ends[Math.floor(0.97 * ends.length)]]);
    const flaw =
      settings.skew > 0
        ? "Low samples tend to have short intervals: they lack the large values, so they look surest when they are wrong."
        : "A sample that is bunched by luck gets a short interval, and looks surer than it should.";
    const price = {
      higher: `The price is width: ${fixed(remedy.meanWidth)} on average, against ${fixed(plain.meanWidth)}. It knows no more, but owns up to more doubt.`,
      same: `Here it costs no width: both average ${fixed(plain.meanWidth)}.`,
      lower: `Here it costs no width: ${fixed(remedy.meanWidth)} on average, against ${fixed(plain.meanWidth)}.`,
    }[compared(remedy.meanWidth, plain.meanWidth, fixed)];
    const inExplore = recipeOf(asSet.methods, settings.method);
    const ending =
      settings.statistic === "mean"
        ? `For that, coverage goes from ${percent(plain.coverage)} to ${percent(coverage)}. It needs a formula for the standard error, which a mean has.`
        : `It needs a formula for the standard error. A mean has one, but we have none for the ${settings.statistic === "sd" ? "SD" : "median"}, where ${nameOf(inExplore)} stays at ${percent(inExplore.coverage)}.`;
    return {
      words: [
        `Can we do better? Of all ${estimates.length} ${nameOf(plain)} intervals for the mean, ${percent(plain.coverage)} hold the truth. Here are the first ${samples.length}. To mend the misses, look at what they have in common.`,
        `${flaw} Resamples can be too sure in the same way. The studentized recipe checks each one's standard error against how far its mean really strayed, and stretches the interval to match.\nGuess its coverage.`,
        `On the same ${estimates.length} samples, it holds the truth ${percent(coverage)} of the time, against ${percent(plain.coverage)}. ${verdictOn(coverage, coverage - Number(plain.coverage))}`,
        `${price} ${ending} No recipe recovers what a sample never saw.`,
      ],
      rightOption: coverage < 0.9 ? 0 : coverage <= 0.95 ? 1 : 2,
      spoken: `The first ${samples.length} intervals${isSorted ? ", with the lowest sample at the bottom" : ""}. ${recipes
        .slice(0, isTried ? 2 : 1)
        .map(
          (own) =>
            `${nameOf(own)}: coverage ${percent(own.coverage)}${isPriced ? `, mean width ${fixed(own.meanWidth)}` : ""}.`,
        )
        .join(" ")}`,
      scene: (stage) =>
        columns(inset(stage, { bottom: 3.9 }), isTried ? 2 : 1, 0.7).map((cell, i) => {
          const [own, name] = [recipes[i], nameOf(recipes[i])];
          const plot = panel(name, cell, { x: { label: "", domain }, y: { label: "", domain: [0, 1] } }, name);
          const levels = samples.map((sample) => (isSorted ? ranked.indexOf(sample) : sample));
          const intervals = samples.map((sample) => own.intervals[sample]);
          const below = (/** @type {number} */ ems) => plot.bottom + (ems + 1.1) * stage.em;
          const end = plot.x(domain[0] + Number(own.meanWidth));
          return [
            plot.axes,
            label(`${name} truth`, [plot.x(trueValue), below(-0.4)], "truth", { style: "middle small strong" }),
            i === 0 &&
              isSorted &&
              !isPriced &&
              label("order", [plot.left, below(1)], "lowest samples at the bottom", { style: "small" }),
            [
              ladder(i ? name : "interval", plot, { intervals, levels, room: SAMPLES, truth: trueValue }),
              label(
                `${name} coverage`,
                [plot.right, plot.top - 0.75 * stage.em],
                percent(own.coverage) + (stage.isNarrow && isTried ? "" : ` of all ${estimates.length}`),
                {
                  tone: "train",
                  style: "end strong",
                },
              ),
            ],
            isPriced && [
              line(
                `${name} width`,
                [plot.left, Math.min(end, plot.right)].map((x) => [x, below(0.7)]),
                { tone: "truth", style: "bold", from: [plot.left, below(0.7)] },
              ),
              label(
                `${name} width`,
                [plot.left, below(1.8)],
                `mean width ${fixed(own.meanWidth)}${end > plot.right ? " →" : ""}`,
                { style: "strong" },
              ),
            ],
          ];
        }),
    };
  },
});
