import { counted, fixed, pValue, percent, range } from "../../text/format.js";
import { heapPlaces } from "../../stage/heap.js";
import { lanes, pinned, rule } from "../../stage/plot.js";
import { quickening, step, stepSlider, through } from "../../walk/step.js";
import { walkInto } from "../lesson.js";
import { everyArrangement } from "./exact.js";
import { EXPERIMENTS, studyOf } from "./experiments.js";
import code from "./code.js";
import explore from "./explore.js";
import { GAP, aboveAPile, pOn, pileWithTail, twoGroups } from "./scenes.js";
import { SEEDLINGS, oneGap, oneShuffle, thePile, theTail } from "./shuffle.js";

const PLANTS = 8;
const SIZES = [4, PLANTS, 20, 40];

const howOften = step({
  title: "How often is it found?",
  defines: ["power"],
  ownData: true,
  start: { count: 0, effect: 0, n: PLANTS },
  sliders: {
    effect: stepSlider(range(0, 8), "The food adds", (effect) => `${effect} cm`),
    n: stepSlider(SIZES, "Plants a group"),
  },
  acts: [
    { label: `Run ${EXPERIMENTS} experiments`, frames: through("count", quickening(1, EXPERIMENTS)), pace: 110 },
    {
      label: "Let the food work",
      options: ["Nearly all", "Most", "Under half"],
      frames: through("effect", [1, 2, 3]),
      pace: 900,
    },
  ],
  async show({ state: { effect, n, ...state }, done, settings: { seed }, lab }) {
    const { findings, found, rate } = await studyOf(lab, { effect, n, seed });
    // A slider takes the place of the acts.
    const count = done > 0 ? EXPERIMENTS : state.count;
    const alarms = `With a useless food, ${found} of ${EXPERIMENTS} experiments get p below 0.05. Such false alarms come at most 1 time in 20, in the long run.`;
    const isAsStaged = effect === 3 && n === PLANTS;
    return {
      words: [
        `Now we make the plants up, so we know the truth. First, the food does nothing. We will run ${EXPERIMENTS} experiments with ${n} plants a group, and test each. Each will be one dot. A p below 0.05 counts as finding an effect.`,
        `${alarms}\nNext, the food will really add 3 cm. Guess: how many experiments will find that?`,
        effect === 0
          ? `${alarms}\nSlide the effect up.`
          : `The food adds ${effect} cm, and with ${n} plants a group, ${percent(rate)} of the experiments find it. That share estimates the test's power.${found < EXPERIMENTS ? " The rest miss a real effect, so a large p does not show that there is none." : ""}\nWhat does it take to reach 80%?`,
      ],
      rightOption: isAsStaged ? (rate < 0.5 ? 2 : rate < 0.85 ? 1 : 0) : undefined,
      spoken: `The gaps of ${counted(count, "experiment")}, in two piles: those with p below 0.05, and the rest.`,
      scene(stage) {
        const piles = [true, false].map((side) => range(0, count - 1).filter((i) => findings[i].isFound === side));
        const names = [effect > 0 ? "found" : "false alarms", effect > 0 ? "missed" : "nothing found"];
        const strips = lanes(
          stage,
          { label: GAP, domain: [-8, 16] },
          names.map((name, which) => ({
            key: `pile ${which}`,
            name: `${name}: ${piles[which].length}`,
            tone: which ? "muted" : "validation",
          })),
        );
        const dots = strips.map((lane, which) => {
          // Each lane is laid out for all the dots, with its own at the bottom, so that a dot has one size in both.
          const others = range(0, EXPERIMENTS - 1).filter((i) => !piles[which].includes(i));
          const { places, radius } = heapPlaces(
            lane,
            [...piles[which], ...others].map((i) => findings[i].gap),
          );
          return piles[which].map((i, place) =>
            pinned(
              `experiment ${i}`,
              lane,
              places[place],
              radius,
              which ? { tone: "muted", style: "soft" } : { tone: "validation" },
            ),
          );
        });
        return [
          strips.map(({ axes }) => axes),
          dots,
          rule("effect", { ...strips[0], bottom: strips[1].bottom }, effect, `true effect ${effect}`, {
            style: "dash",
          }),
        ];
      },
    };
  },
});

const startToFinish = step({
  title: "One experiment, start to finish",
  ownData: true,
  start: { isShuffled: false, isCounted: false },
  acts: [
    { label: "Shuffle the labels", frames: [{ isShuffled: true }] },
    { label: "Count the tail", frames: [{ isCounted: true }] },
  ],
  async show({ state: { isShuffled, isCounted }, settings, lab }) {
    // Explore's study fills in later, and these words need it whole.
    const { n, effect, statistic, skewed, seed } = settings;
    const study = await studyOf(lab, { n, effect, statistic, skewed, seed });
    const { plants, test, centres } = await explore.compute(settings, lab);
    const truth =
      effect > 0
        ? `The food really adds ${effect} cm, and ${percent(study.rate)} of ${EXPERIMENTS} such experiments find it.`
        : `The food really does nothing, and ${percent(study.rate)} of ${EXPERIMENTS} such experiments raise a false alarm.`;
    return {
      words: [
        `In life we get one experiment. This one has ${n} plants a group, and a gap of ${fixed(test.gap)} cm. Is that the food, or luck? The whole test takes two moves.`,
        "We suppose that the food does nothing, deal the labels out afresh, and pile up the gaps. That needs no bell curve, only labels that were given by lot.",
        `Twice the tail's share${test.p === 1 ? ", stopping at 1," : ""} gives p = ${pValue(test.p)}, so this experiment ${test.isFound ? "finds" : "does not find"} an effect. ${truth} Report the gap as well as p: a small p does not say that an effect is large.`,
      ],
      spoken: `Two groups of ${n} plants${isShuffled ? `, above a pile of ${counted(test.gaps.length, "gap")}` : ""}.`,
      scene(stage) {
        const [top, lane] = aboveAPile(stage, isShuffled ? counted(test.gaps.length, "shuffle") : "shuffles", [
          test.gap,
          ...test.gaps,
        ]);
        return [
          twoGroups(top, plants, { centres, gap: test.gap, statistic }),
          pileWithTail(lane, isShuffled ? test : { ...test, gaps: [] }, isCounted),
          isCounted && pOn(lane, test),
        ];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  {
    points: SEEDLINGS,
    steps: [oneGap, oneShuffle, thePile, theTail, everyArrangement, howOften, startToFinish],
  },
);
