/** The last steps: choosing the penalty by cross-validation. */
import { extent } from "../../charts/frame.js";
import { counted, fixed, range } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { heap } from "../../stage/heap.js";
import { label, line } from "../../stage/marks.js";
import { aside, curve, lanes, legend, pinned, plot } from "../../stage/plot.js";
import { symbol } from "../../walk/formula.js";
import { step } from "../../walk/step.js";
import { counting, recall } from "../scenes/piles.js";
import { level, lowest, trend } from "../scenes/trend.js";
import { errorsOf } from "../shared.js";
import { CHOICES, LAMBDAS, SHUFFLES, farmOf, matters, pathOf, shufflesOf, spreadOf } from "./farm.js";
import { SMALL } from "./features.js";
import { BARE_AXIS, WIDE_AXIS, pathChart, twoWide } from "./path-chart.js";
import { stillness } from "./words.js";

const [SCORED, MEASURED, SIMPLIFIED] = [1, 2, 3];

export const chooseLambda = step({
  title: "How strong a penalty?",
  defines: ["one-SE choice"],
  ownData: true,
  start: { phase: 0 },
  acts: [
    { label: "Cross-validate each λ", frames: [{ phase: SCORED }] },
    { label: "How sure is that?", frames: [{ phase: MEASURED }] },
    { label: "Take the simplest", frames: [{ phase: SIMPLIFIED }] },
  ],
  async show({ state: { phase }, settings: { seed }, lab }) {
    const farm = await farmOf(lab, { ...SMALL, seed });
    const [path, [result]] = await Promise.all([pathOf(lab, farm, "lasso"), shufflesOf(lab, farm, "lasso", seed, 1)]);
    const errors = errorsOf(result).map(Number);
    const notches = CHOICES.map(({ field }) => Number(result[field]));
    const [best, oneSe] = notches;
    const se = Number(result.candidates[best].se);
    const reach = errors[best] + se;
    const truths = path.map(({ trueError }) => trueError);
    const { kept } = path[best];
    const real = kept.filter(matters).length;
    return {
      words: [
        "Here are the lasso's whole paths. Each λ is a candidate, and the training error would always pick the weakest penalty. A real farmer cannot see which features are useless, either. How can she choose?",
        `She scores every λ by 10-fold, on the same folds. The minimum, ${fixed(errors[best])}, is at λ = ${LAMBDAS[best]}. Looking straight up, that model keeps ${real} of the 3 real features, and ${kept.length - real} useless.`,
        `The folds disagree, which gives the minimum a standard error of ${fixed(se)}. As a rule of thumb, her ${SMALL.n} fields are too few to tell it from any λ under the dashed line. That is ${errors.filter((error) => error <= reach).length} of the ${LAMBDAS.length} that she tried.`,
        `The one-SE choice is the strongest of those: λ = ${LAMBDAS[oneSe]}. It keeps ${counted(path[oneSe].kept.length, "feature")}, against the minimum's ${kept.length}. Here that costs ${truths[oneSe] > truths[best] ? "some" : "no"} accuracy: its true error is ${fixed(truths[oneSe])}, against ${fixed(truths[best])}. Take it when you want few features to measure or explain. If only predictions matter, take the minimum.`,
      ],
      formula: phase >= MEASURED && [
        [
          symbol(fixed(errors[best]), "best", "validation"),
          "+",
          symbol(fixed(se), "se"),
          "≈",
          symbol(fixed(reach), "reach", "b"),
        ],
      ],
      spoken: `The lasso's slopes against the penalty${phase >= SCORED ? ", above its 10-fold error" : ""}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.35], -0.8);
        const marks = pathChart("lasso", phase < SCORED ? stage : top, farm.names, path, {
          name: "slope",
          hasAxis: phase < SCORED,
        });
        if (phase < SCORED) return marks;
        const chart = plot("errors", bottom, {
          x: WIDE_AXIS,
          y: {
            label: "error",
            domain: extent([...errors, ...truths, reach], 0.25),
            ticks: range(0, 30).map((i) => 2 * i),
            format: twoWide,
          },
        });
        const choice = (/** @type {(typeof CHOICES)[number]} */ { field, tone }, /** @type {number} */ i) => {
          const [lambda, error] = [LAMBDAS[notches[i]], errors[notches[i]]];
          const truth = truths[notches[i]];
          const ends = [chart.at(lambda, error), [chart.x(lambda), top.top + 1.9 * stage.em]];
          return [
            line(field, ends, { tone, style: "thin", from: ends[0] }),
            lowest(field, chart, lambda, error, { tone, parts: field }),
            phase === SIMPLIFIED && [
              pinned(`${field} truth`, chart, chart.at(lambda, truth), 0.35 * stage.em, { tone: "test" }),
              label(`${field} truth`, [chart.x(lambda), chart.y(truth) + stage.em], fixed(truth), {
                tone: "test",
                style: `small strong ${i ? "" : "end"}`,
              }),
            ],
          ];
        };
        const shown = CHOICES.slice(0, phase < SIMPLIFIED ? 1 : 2);
        return [
          [marks, chart.axes, trend("folds", chart, LAMBDAS, errors, { tone: "validation" }), shown.map(choice)],
          legend(
            "choices",
            top,
            shown.map(({ name, tone }) => ({ text: name, tone })),
          ),
          phase === SIMPLIFIED && [
            curve("true", chart, LAMBDAS, truths, { tone: "test" }),
            legend("true", bottom, [{ text: "true error", tone: "test" }]),
          ],
          phase >= MEASURED && [
            line(
              "se",
              [errors[best], reach].map((error) => chart.at(LAMBDAS[best], error)),
              { tone: "truth", style: "bold", parts: "se", front: true },
            ),
            level("reach", chart, reach, "", { tone: "b", parts: "reach" }),
          ],
        ];
      },
    };
  },
});

export const reshuffle = step({
  title: "Which choice holds still?",
  ownData: true,
  start: { count: 1, current: 0 },
  acts: [
    { label: "Reshuffle the folds", frames: counting([2]) },
    { label: "Reshuffle", options: ["Less", "More", "Alike"], frames: counting(range(3, SHUFFLES)), pace: 220 },
  ],
  async show({ state: { count, current }, settings: { method, n, features, shuffle, seed }, lab, set }) {
    const farm = await farmOf(lab, { n, features, seed });
    const all = await shufflesOf(lab, farm, method, seed, SHUFFLES);
    const spread = await spreadOf(lab, all);
    const picks = CHOICES.map(({ field }) => all.map((result) => LAMBDAS[Number(result[field])]));
    const curves = all.map(errorsOf);
    const [least, most] = extent(curves.flat(), 0);
    const { order, words } = stillness(spread);
    const opening = all[shuffle - 1];
    return {
      words: [
        `Now a larger farm, with ${n} fields and ${features} features, and ${method === "lasso" ? "the lasso" : "ridge"}. We try ${LAMBDAS.length} values of λ, and call each step up a notch. On one shuffle of the folds, the minimum is at ${picks[0][0]}, and the one-SE choice at ${picks[1][0]}.`,
        `The same fields, in new folds, give ${picks[0][1]} and ${picks[1][1]}.\nGuess: over ${SHUFFLES} shuffles, will the one-SE choice move less than the minimum, or more?`,
        `${words} Other farms differ. Any chosen λ is partly luck, so reshuffle before trusting it. Explore's lowest error is ${fixed(opening.candidates[Number(opening.best)].error)}.\nPoint at a dot to see its shuffle.`,
      ],
      rightOption: { lower: 0, higher: 1, same: 2 }[order],
      spoken: `The error curves of ${counted(count, "shuffle")}, above the penalties that they choose. On shuffle ${current + 1}, they are ${picks[0][current]} and ${picks[1][current]}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 1.25], -1);
        const chart = plot("errors", top, {
          x: BARE_AXIS,
          y: { label: "error", domain: [0.85 * least, 1.05 * most], log: true, ticks: [1, 2, 3, 5, 10, 20, 50] },
        });
        // A lane's own margins are undone, so that it lines up with the chart.
        const margin = 0.9 * stage.em;
        const piles = lanes(
          { ...bottom, left: chart.left - margin, right: chart.right + margin },
          WIDE_AXIS,
          CHOICES.map(({ field, name, tone }) => ({ key: field, name, tone })),
        );
        const choice = (/** @type {(typeof CHOICES)[number]} */ { field, name, tone }, /** @type {number} */ i) => {
          const error = curves[current][Number(all[current][field])];
          const shown = picks[i].slice(0, count);
          return [
            [piles[i].axes, lowest(field, chart, picks[i][current], error, { tone })],
            heap(field, piles[i], shown, {
              tone,
              current,
              peers: picks,
              fallsFrom: chart.y(error),
              each: recall(name, shown, set),
            }),
            count === SHUFFLES && aside(`${field} spread`, piles[i], `SD ${fixed(spread.series[i].sd)}`),
          ];
        };
        return [
          [chart.axes, CHOICES.map(choice)],
          curves
            .slice(0, count)
            .map((errors, i) => curve(`shuffle ${i}`, chart, LAMBDAS, errors, { tone: "muted", style: "thin faint" })),
          curve("current", chart, LAMBDAS, curves[current], { tone: "validation", style: "bold", front: true }),
        ];
      },
    };
  },
});
