import { histogram } from "../../charts/histogram.js";
import { binWorking, listWorking } from "../../charts/workings.js";
import { counted, fixed } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { MEAN } from "../ask.js";
import { lesson, tex } from "../lesson.js";
import { MINUTES, town } from "../tables.js";

export const SIZES = [5, 10, 20, 40];

/**
 * A split's training rows are a sample.
 * @type {(people: number, n: number, repeats: number) => import("../../../pkg/engine.js").Scheme}
 */
export const samplesOf = (people, n, repeats) => ({ method: "monteCarlo", test: people - n, repeats });

export default lesson({
  cover: 1,
  controls: {
    n: slider("People asked, n", [2, ...SIZES, 80], 10),
    samples: process("Samples", [2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000], 1000),
    seed: seed(),
  },

  async compute({ n, samples, seed }, lab) {
    const { minutes, source } = await town(lab);
    const scheme = samplesOf(minutes.length, n, samples);
    const [{ replicates }] = (await lab.run("replicate", source, { statistic: MEAN, scheme, seed })).terms;
    const range = /** @type {[number, number]} */ (MINUTES.domain);
    const [people, means] = await Promise.all([
      lab.run("summarize", null, { series: [minutes], range, bins: 30 }),
      lab.run("summarize", null, { series: [replicates], range, bins: 60 }),
    ]);
    return { people, means, replicates };
  },

  view({ people, means, replicates }, { n, samples }) {
    const [everyone] = people.series;
    const [pile] = means.series;
    const rules = [{ at: everyone.mean, label: `the town's mean, ${fixed(everyone.mean, 1)}`, dash: true }];
    const byRule = Number(everyone.sd) / Math.sqrt(n);
    const isNear = Math.abs(Number(pile.sd) / byRule - 1) <= 0.2;
    return {
      answer: `The means of ${counted(samples, "sample")} of ${n} people run from ${fixed(pile.min, 1)} to ${fixed(pile.max, 1)} minutes. Their SD puts the standard error at ${fixed(pile.sd)}.`,
      stats: [
        { label: "Standard error", value: fixed(pile.sd), tone: "train" },
        { label: "Mean of the means", value: fixed(pile.mean), tone: "train" },
        { label: "The town's mean", value: fixed(everyone.mean) },
        { label: "The town's SD", value: fixed(everyone.sd) },
      ],
      figures: [
        {
          title: `All ${everyone.size} people`,
          controls: [],
          height: 360,
          chart: histogram({ summary: people, label: MINUTES.label, series: [{ tone: "muted" }], rules }),
          working: () => binWorking(people, ["people"]),
        },
        {
          title: `The means of ${counted(samples, "sample")}`,
          height: 360,
          chart: histogram({
            summary: means,
            label: `mean of ${n} answers`,
            tallest: samples < 10 ? 5 : undefined,
            series: [{ tone: "train" }],
            rules,
          }),
          working: () => listWorking(["sample", "mean"], [replicates]),
        },
      ],
      text: [
        `We made up a town of ${everyone.size} people, so we know the whole population. Each sample is ${n} different people, picked at random, and its mean is one estimate of the town's mean.`,
        `The standard error is about the town's SD divided by the square root of n, so four times as many people roughly halve it. Here that rule gives ${fixed(byRule)}, ${isNear ? "which is near" : "which is some way from"} the ${fixed(pile.sd)} that ${counted(samples, "sample")} measure${isNear ? "" : "; more samples would measure it better"}. The largest samples beat the rule a little, because they take in a fair part of so small a town.`,
      ],
    };
  },
  formulas: [tex`\text{SE} \approx \frac{\text{SD}}{\sqrt{n}}`],
  tries: [
    "Go from 5 people to 20, and then to 80. What happens to the standard error each time?",
    "Take more samples. Does the pile get narrower, or only smoother?",
  ],
});
