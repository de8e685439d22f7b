/** The first steps: choosing features by leave-one-out. */
import { minIndex } from "d3-array";
import { extent } from "../../charts/frame.js";
import { fromColumns } from "../../engine/sources.js";
import { compared, counted, fixed, listed, range } from "../../text/format.js";
import { cells, inset, rows } from "../../stage/boxes.js";
import { box, label, token } from "../../stage/marks.js";
import { curve, legend, panel, pinned, plot } from "../../stage/plot.js";
import { step, through } from "../../walk/step.js";
import { lineOf } from "../ask.js";
import { fitted } from "../scenes/fits.js";
import { trend } from "../scenes/trend.js";
import { EFFECTS, farmOf, forwardOf, matters } from "./farm.js";

export const SMALL = { n: 30, features: 10 };
export const AXES = {
  x: { label: "feature B", domain: [-3, 3] },
  y: { label: "harvest, above average", domain: [-9, 9] },
};
export const FEATURE_KEY = /** @type {const} */ ([
  { text: "real", tone: "a" },
  { text: "useless", tone: "muted" },
]);

export const tenFeatures = step({
  title: "Ten things to go on",
  ownData: true,
  start: { tried: 0 },
  acts: [{ label: "Try each on its own", frames: through("tried", range(1, SMALL.features)), pace: 350 }],
  async show({ state: { tried }, settings: { seed }, lab }) {
    const { names, columns } = await farmOf(lab, { ...SMALL, seed });
    const source = fromColumns(columns);
    const [fits, { candidates }] = await Promise.all([
      Promise.all(names.map((name) => lineOf(lab, { source, axes: AXES, roles: { target: "y", features: [name] } }))),
      lab.run("crossValidate", source, {
        target: "y",
        features: names,
        models: names.map((name) => ({ type: "linear", features: [name] })),
        scheme: { method: "loo" },
        seed: 0,
      }),
    ]);
    const scores = candidates.map(({ error }) => fixed(error, 1));
    const best = minIndex(candidates, ({ error }) => error);
    return {
      words: [
        `A farmer wants to predict a field's harvest. She has measured ${SMALL.n} fields, and ten features of each, A to J. Each picture shows the harvest against one feature. Some are useless.\nWhich would you start with?`,
        `Each feature got its own line, scored by leave-one-out. Feature ${names[best]} has the lowest error, ${scores[best]}, so we keep it. But a model can use several features at once, with a slope for each.`,
      ],
      spoken: `Ten scatter plots of harvest against a feature. Their errors so far: ${scores.slice(0, tried).join(", ") || "none"}.`,
      scene(stage) {
        const { em, isNarrow } = stage;
        const boxes = cells(
          inset(stage, { top: 0.3, bottom: 0.3, right: 0.3 }),
          isNarrow ? 4 : 5,
          isNarrow ? 3 : 2,
          isNarrow ? 0.5 : 1,
        );
        return names.map((name, i) => {
          const own = panel(name, inset(boxes[i], { top: 0.4 }), AXES, "");
          const isBest = tried === names.length && i === best;
          const level = own.top - em;
          return [
            [own.axes, isBest && box("best", own, { tone: "train", style: "tray" })],
            token(`feature ${name}`, [own.left + 0.8 * em, level], 0.8 * em, name, {
              tone: isBest ? "train" : "muted",
            }),
            columns[name].map((x, row) =>
              pinned(`${name} ${row}`, own, own.at(x, columns.y[row]), (isNarrow ? 0.17 : 0.23) * em, {
                tone: "muted",
                style: "soft",
              }),
            ),
            i < tried && [
              fitted(`fit ${name}`, own, fits[i], { style: isBest ? "bold" : "" }),
              label(`score ${name}`, [own.right, level], scores[i], { tone: "validation", style: "end strong" }),
            ],
          ];
        });
      },
    };
  },
});

const COUNTS = range(1, SMALL.features);

export const oneAtATime = step({
  title: "Add them one at a time",
  defines: ["forward selection"],
  ownData: true,
  start: { added: 1, isRevealed: false },
  acts: [
    { label: "Add the best partner", frames: [{ added: 2 }] },
    { label: "Add the rest", options: ["All ten", "Fewer"], frames: through("added", COUNTS.slice(2)), pace: 600 },
    { label: "Reveal the truth", frames: [{ isRevealed: true }] },
  ],
  async show({ state: { added, isRevealed }, settings: { seed }, lab }) {
    const farm = await farmOf(lab, { ...SMALL, seed });
    const { order, errors, trueErrors, best } = await forwardOf(lab, farm);
    const score = (/** @type {import("../../text/format.js").Maybe} */ error) => fixed(error, 1);
    const strays = order.slice(0, best + 1).filter((name) => !matters(name)).length;
    const real = best + 1 - strays;
    const usesAll = best === order.length - 1;
    const moral =
      compared(errors[best], trueErrors[best], score) === "lower"
        ? "The score that made the choice flatters it."
        : "Usually a score that makes the choice flatters it, but not here.";
    return {
      words: [
        `We have feature ${order[0]}, with an error of ${score(errors[0])}. Now try each of the other nine beside it, and keep whichever scores best.`,
        `The best partner is ${order[1]}, and the pair scores ${score(errors[1])}. Carrying on like this is forward selection.\nGuess: will the lowest error need all ten features, or fewer?`,
        `The error is lowest, ${score(errors[best])}, with ${counted(best + 1, "feature")}. ${usesAll ? "That is rare: a useless slope mostly follows noise." : "Any more score worse, as extra slopes can follow noise. So we stop at the ring."} But did we pick the right ones?`,
        `We made this farm up, and only ${listed(Object.keys(EFFECTS))} matter. We picked ${real === 3 ? "all " : ""}${real} of those, and ${strays || "none"} of the useless ones. Our pick scored ${score(errors[best])}, and its true error is ${score(trueErrors[best])}. ${moral}`,
      ],
      rightOption: usesAll ? 0 : 1,
      spoken: `Leave-one-out error as features are added: ${order
        .slice(0, added)
        .map((name, i) => `${name} ${score(errors[i])}`)
        .join(", ")}.`,
      scene(stage) {
        const [tray, main] = rows(stage, [1, 7], 0.2);
        const chart = plot("errors", main, {
          x: { label: "number of features", domain: [0.5, COUNTS.length + 0.5], ticks: COUNTS },
          y: { label: "error", domain: extent([...errors, ...trueErrors], 0.15) },
        });
        const radius = (stage.isNarrow ? 0.8 : 1) * stage.em;
        const waiting = farm.names.filter((name) => order.indexOf(name) >= added);
        const seat = (/** @type {number} */ i) => [
          tray.left + 6 * stage.em + 2.2 * radius * i,
          (tray.top + tray.bottom) / 2,
        ];
        const feature = (/** @type {string} */ name) => {
          const place = order.indexOf(name);
          const at = place < added ? chart.at(place + 1, errors[place]) : seat(waiting.indexOf(name));
          const tone = isRevealed ? FEATURE_KEY[matters(name) ? 0 : 1].tone : place < added ? "train" : "muted";
          return token(`feature ${name}`, at, radius, name, { tone, front: true });
        };
        const key = isRevealed ? [...FEATURE_KEY, { text: "true error", tone: /** @type {const} */ ("test") }] : [];
        return [
          [chart.axes, curve("errors", chart, COUNTS, errors.slice(0, added), { tone: "validation", style: "bold" })],
          legend("errors", main, [{ text: "leave-one-out", tone: "validation" }, ...key.slice(2)]),
          legend("features", inset(tray, { top: 0.8 }), key.slice(0, 2)),
          waiting.length > 0 && label("waiting", seat(-0.7), "waiting", { style: "end" }),
          farm.names.map(feature),
          added === order.length &&
            pinned("lowest", chart, chart.at(best + 1, errors[best]), 1.45 * radius, {
              tone: "validation",
              style: "ring",
            }),
          isRevealed && trend("true", chart, COUNTS, trueErrors, { tone: "test" }),
        ];
      },
    };
  },
});
