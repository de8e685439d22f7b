import { histogram } from "../../charts/histogram.js";
import { scatter } from "../../charts/scatter.js";
import { listWorking } from "../../charts/workings.js";
import { PENDING, counted, fixed, pValue, percent, range } from "../../text/format.js";
import { choice, process, seed, slider, toggle } from "../../settings/settings.js";
import { summaryOf } from "../ask.js";
import { lesson, tex } from "../lesson.js";
import { all } from "../shared.js";
import { EXPERIMENTS, GROUPS, LEVEL, experimentsOf, groupsOf, studyFrom, studyCall, testOf } from "./experiments.js";
import { GAP, HEIGHT } from "./scenes.js";

const GAPS = { label: GAP, domain: [-6, 12] };
const P_VALUES = { label: "p-value", domain: [0.0014, 1.3], log: true, ticks: [0.002, 0.01, LEVEL, 0.2, 1] };

export default lesson({
  cover: 1,
  controls: {
    effect: slider("True effect", range(0, 8), 3, (effect) => `${effect} cm`),
    n: slider("Plants a group", [3, 4, 6, 8, 12, 20, 30, 40], 20),
    statistic: choice("Compare", { mean: "Means", median: "Medians" }),
    skewed: toggle("Skewed heights"),
    experiment: process("Experiment", range(1, EXPERIMENTS), 1),
    seed: seed(),
  },

  async compute(settings, lab) {
    const { experiment, statistic, seed } = settings;
    const plantsOf = await experimentsOf(lab, settings);
    const plants = plantsOf(experiment - 1);
    const { test, heights } = await all({
      test: testOf(lab, plants, seed, statistic),
      heights: lab.run("summarize", null, { series: groupsOf(plants), range: [8, 44], bins: 24 }),
    });
    const reach = 4 * Math.ceil(Math.max(8, Math.abs(test.gap), ...test.gaps.map(Math.abs)) / 4);
    const pile = await lab.run("summarize", null, { series: [test.gaps], range: [-reach, reach], bins: 40 });
    // All the experiments take a while, so their figure fills in.
    const { result: results = [], error } = lab.later(...studyCall(plantsOf, settings));
    const study = studyFrom(results);
    const foundGaps = study.findings.flatMap(({ gap, isFound }) => (isFound ? [gap] : []));
    return all({
      plants,
      test,
      heights,
      study,
      centres: heights.series.map((group) => Number(group[statistic])),
      pile,
      error,
      foundGap: study.found > 0 ? summaryOf(lab, foundGaps).then(({ mean }) => mean) : undefined,
    });
  },

  view({ plants, test, heights, study, centres, pile, foundGap, error }, { effect, n, statistic, skewed, experiment }) {
    const { findings, found, rate } = study;
    const hasStudy = findings.length > 0;
    const tried = test.isExact ? `all ${test.gaps.length} ways to deal the labels` : `${test.gaps.length} shuffles`;
    const share = test.isExact
      ? `${test.reached} / ${test.gaps.length}`
      : `(${test.reached} + 1) / (${test.gaps.length} + 1)`;
    const overAll =
      effect > 0
        ? `The food really adds ${effect} cm, and ${percent(rate)} of ${EXPERIMENTS} such experiments get p below 0.05.`
        : `The food really does nothing, and ${percent(rate)} of ${EXPERIMENTS} such experiments raise a false alarm, with p below 0.05.`;
    const moral =
      effect === 0
        ? "With no true effect, every find is a false alarm. In the long run they come at most 5% of the time, whatever the shape of the heights."
        : found === EXPERIMENTS
          ? "Here every one finds the effect."
          : `The share that find the effect estimates the power. Here ${found} do and ${EXPERIMENTS - found} miss it, so a large p does not show that there is no effect.`;
    const isFlattered = effect > 0 && Number(foundGap) > 1.1 * effect;
    return {
      error,
      answer: `Experiment ${experiment} has a gap of ${fixed(test.gap)} cm and p = ${pValue(test.p)}, so it ${test.isFound ? "finds" : "does not find"} an effect. ${hasStudy ? overAll : `The other ${EXPERIMENTS - 1} experiments have not finished.`}`,
      stats: [
        { label: "Gap", detail: "cm", value: fixed(test.gap) },
        { label: "Shuffles in the tail", value: String(test.reached), tone: "train" },
        { label: "p-value", detail: test.isExact ? "two-sided, exact" : "two-sided", value: pValue(test.p) },
        { label: "Experiments with p below 0.05", value: hasStudy ? percent(rate) : PENDING, tone: "validation" },
      ],
      figures: [
        {
          title: `Experiment ${experiment}: the two groups`,
          span: 4,
          height: 360,
          chart: histogram({
            summary: heights,
            label: HEIGHT.label,
            series: [...GROUPS],
            rules: GROUPS.map(({ tone }, i) => ({ at: centres[i], label: `${statistic} ${fixed(centres[i])}`, tone })),
          }),
          working: () => ({
            ...listWorking(["plant", "fed", "unfed"], groupsOf(plants)),
            note: `Gap = ${fixed(centres[0], 3)} − ${fixed(centres[1], 3)} ≈ ${fixed(test.gap)}.`,
          }),
        },
        {
          title: `Its gaps in ${tried}`,
          span: 4,
          height: 360,
          chart: histogram({
            summary: pile,
            label: GAP,
            series: [{ tone: "train" }],
            rules: [{ at: test.gap, label: `real gap ${fixed(test.gap)}` }],
          }),
          working: () => ({
            ...listWorking(["shuffle", "gap"], [test.gaps]),
            note: `p = 2 × ${share}${test.p === 1 ? ", but at most 1" : ` = ${pValue(test.p)}`}.`,
          }),
        },
        {
          title: `${counted(EXPERIMENTS, "experiment")}: gap and p`,
          span: 4,
          height: 360,
          picks: "experiment",
          chart: scatter({
            x: GAPS,
            y: P_VALUES,
            key: [
              { label: "p below 0.05", tone: "validation" },
              { label: "true effect", tone: "truth", shape: "dash" },
              { label: "on show", tone: "train" },
            ],
            xs: findings.map(({ gap }) => gap),
            ys: findings.map(({ p }) => p),
            tone: "muted",
            heldOut: [...findings.keys()].filter((i) => findings[i].isFound),
            radius: (i) => (i === experiment - 1 ? 5 : 2.4),
            pickable: true,
            curves: [
              { xs: [effect, effect], ys: [0.0015, 1.2], tone: "truth", dash: true },
              { xs: GAPS.domain, ys: [LEVEL, LEVEL], tone: "validation", dash: true },
              // A box, since a line across from its p would pass for the cut-off.
              {
                xs: [-1, 1, 1, -1, -1].map((side) => test.gap + 0.5 * side),
                ys: [-1, -1, 1, 1, -1].map((side) => test.p * 1.2 ** side),
                tone: "train",
              },
            ],
          }),
          working: () => ({
            head: ["experiment", "gap", "p"],
            rows: findings.map(({ gap, p }, i) => [i + 1, gap, p]),
            note: hasStudy ? `With p below 0.05: ${found} / ${EXPERIMENTS} = ${percent(rate)}.` : undefined,
          }),
        },
      ],
      text: [
        `We draw lots to feed ${n} of ${2 * n} made-up seedlings, and compare the groups' ${statistic}s. If the food did nothing, the labels could be shuffled without changing any height. Of ${tried}, ${test.reached} gave a gap of ${fixed(test.gap)} ${test.side}. That is the lesser tail, and p is twice its share${test.isExact ? "" : ", with the real labels counted as one more shuffle"}.${test.p === 1 ? " It stops at 1." : ""}`,
        "The p-value says how unusual our gap would be if the food did nothing at all. It is not the chance that the food does nothing, and it does not measure how much the food does.",
        [
          "The last figure repeats the whole experiment on new plants.",
          hasStudy && moral,
          isFlattered &&
            `Those that find it have a mean gap of ${fixed(foundGap)} cm, against the true ${effect}: picking by p favours the lucky gaps.`,
          2 / test.gaps.length >= LEVEL && "With so few plants, no heights at all could give p below 0.05.",
          skewed && "A few very tall plants can swing a mean, but they hardly move a median.",
        ]
          .filter(Boolean)
          .join(" "),
      ],
    };
  },
  formulas: [
    tex`p = 2 \times \frac{\text{in the tail} + 1}{\text{shuffles} + 1}`,
    tex`p_{\text{exact}} = 2 \times \frac{\text{in the tail}}{\text{all ways}}`,
  ],
  tries: [
    "Play through the experiments. The truth never changes, so how far does p wander?",
    "Set the true effect to zero, then add plants. Do false alarms become rarer?",
    "Skew the heights. Do means or medians find the effect more often?",
  ],
});
