import { sum } from "d3-array";
import { counted, range, whole } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { NO_GUESS, guessMarker, youGuessed } from "../../stage/guess.js";
import { box, label } from "../../stage/marks.js";
import { fraction, symbol } from "../../walk/formula.js";
import { step, stepSlider, through } from "../../walk/step.js";
import { walkInto } from "../lesson.js";
import { inARush, oneByOne, recall } from "../scenes/piles.js";
import code from "./code.js";
import { COINS, CUPS, RARE, exactP, scoreOf, tossed, waysOf, writeExact, writeShare } from "./coins.js";
import explore from "./explore.js";
import { cups, pile, scoreLane } from "./scenes.js";

/** Whether she got each cup right. */
const HERS = range(0, CUPS - 1).map((cup) => cup !== 4 && cup !== 10);
const EACH_CUP = through("marked", range(1, CUPS));

/** @type {(matching: number) => import("../../walk/formula.js").Formula} */
const shareFormula = (matching) => [
  [
    "p ≈",
    fraction([symbol(whole(matching), "tail", "validation")], [symbol(whole(COINS), "coins")]),
    "=",
    writeShare(matching),
  ],
];

const tasteTest = step({
  title: "A taste test",
  start: { marked: 0, answers: HERS },
  acts: [{ label: "Mark her answers", frames: EACH_CUP, pace: 170 }],
  async show({ state: { marked, answers }, done, set }) {
    const score = scoreOf(answers);
    return {
      words: [
        `A friend says that she can tell tap water from bottled. We pour ${CUPS} cups, choosing the water for each at random. She tastes them, and names each one.`,
        `She got ${score} of ${CUPS} right. But even someone with no skill gets some right. Could ${score} be luck?\nYou can drag a cup to the other tray, to change her score.`,
      ],
      spoken: `${CUPS} cups. Of the ${marked} that are marked, ${scoreOf(answers.slice(0, marked))} went to the tray of right answers.`,
      scene: (stage) =>
        cups(stage, answers, { who: "her cups", marked, set: done > 0 ? (answers) => set({ answers }) : undefined }),
    };
  },
});

const oneCoin = step({
  title: "Let a coin answer",
  start: { marked: 0, answers: HERS, guess: NO_GUESS },
  keeps: ["answers"],
  acts: [{ label: "Toss it for each cup", frames: EACH_CUP, pace: 220 }],
  async show({ state: { marked, answers, guess }, done, settings: { seed }, lab, set }) {
    const { answersOf, scores } = await tossed(lab, { seed });
    return {
      words: [
        "To see what luck alone can do, we let a coin take the same test: heads for tap, tails for bottled. A coin knows nothing about water.\nDrag the marker to guess how many cups it gets right.",
        `${youGuessed(guess, whole)}The coin got ${scores[0]} right, and she got ${scoreOf(answers)}. But one coin may be lucky or unlucky. We need to see what coins do as a rule.`,
      ],
      spoken: `The coin has answered ${counted(marked, "cup")}, and got ${scoreOf(answersOf(0).slice(0, marked))} right.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1.25, 1], 0.5);
        const lane = scoreLane(bottom, CUPS, "scores");
        const guessed = (/** @type {number} */ at) => set({ guess: at });
        return [
          cups(top, answersOf(0), { who: "the coin", marked }),
          pile(lane, scores.slice(0, done), scoreOf(answers), { current: 0, fallsFrom: top.bottom }),
          guessMarker(lane, { guess, start: 4, isOpen: marked === 0, write: whole, set: guessed }),
        ];
      },
    };
  },
});

const manyCoins = step({
  title: "A thousand coins",
  start: { count: 1, current: 0, answers: HERS },
  keeps: ["answers"],
  acts: [
    oneByOne("Go on to ten coins", 2),
    { ...inARush("Now a thousand", 11, COINS), options: ["Under ten", "Dozens", "Hundreds"] },
  ],
  async show({ state: { count, current, answers }, settings: { seed }, lab, set }) {
    const { answersOf, scores, matching } = await tossed(lab, { seed });
    const [hers, shown] = [scoreOf(answers), scores.slice(0, count)];
    const asGood = matching(hers);
    return {
      words: [
        "From each coin we keep only its score, as one dot. Every dot is a guesser with no skill at all.",
        `These ten score from ${Math.min(...shown)} to ${Math.max(...shown)}.\nGuess: of a thousand coins, how many will get ${hers} or more?`,
        `The scores pile up round ${CUPS / 2}, which is half. Of ${whole(COINS)} coins, ${whole(asGood)} got ${hers} or more.\nPoint at any dot to bring its cups back.`,
      ],
      rightOption: asGood < 10 ? 0 : asGood < 200 ? 1 : 2,
      spoken: `Coin ${whole(current + 1)} got ${scores[current]} right. Below it is a pile of ${counted(count, "score")}.`,
      scene(stage) {
        const [top, bottom] = rows(stage, [1, 2.1], 0.5);
        return [
          cups(top, answersOf(current), { who: `coin ${whole(current + 1)}` }),
          pile(scoreLane(bottom, CUPS, counted(count, "coin")), shown, hers, {
            current,
            peers: [scores],
            fallsFrom: top.bottom,
            each: recall("Coin", shown, set, whole),
          }),
        ];
      },
    };
  },
});

/** @type {(n: number, score: number) => string} From the exact chance, so that it is the same at every seed. */
const verdictOn = (n, score) =>
  exactP(n, score) < RARE
    ? "Luck rarely does so well, so we believe her."
    : "Luck does that too often to be ruled out.";

const theTail = step({
  title: "How often does luck match her?",
  defines: ["p-value"],
  start: { showsTail: false, answers: HERS },
  keeps: ["answers"],
  acts: [{ label: "Count the coins that did", frames: [{ showsTail: true }] }],
  async show({ state: { showsTail, answers }, settings: { seed }, lab }) {
    const { scores, matching } = await tossed(lab, { seed });
    const hers = scoreOf(answers);
    const asGood = matching(hers);
    const share =
      asGood > 0 ? `Here it is about ${writeShare(asGood)}.` : "Here it is too small for these coins to measure.";
    return {
      words: [
        `If she was only guessing, she is just one more coin, and her ${hers} belongs in this pile. A coin that got more would have impressed us too, so it counts as well.`,
        `The chance that luck alone does at least as well as she did is called the p-value. ${share} ${verdictOn(CUPS, hers)} It is not the chance that she was guessing.`,
      ],
      formula: showsTail && shareFormula(asGood),
      spoken: `The pile of ${whole(COINS)} scores.${showsTail ? ` The ${whole(asGood)} from ${hers} up are marked.` : ""}`,
      scene: (stage) => pile(scoreLane(stage, CUPS, counted(COINS, "coin")), scores, hers, { showsTail }),
    };
  },
});

const WEAKER = 11;

const aWeakerScore = step({
  title: "A weaker score",
  start: { hers: 14 },
  sliders: { hers: stepSlider(range(8, CUPS), "Her right answers") },
  acts: [
    {
      label: `Lower it to ${WEAKER}`,
      options: ["1 in 100", "1 in 10", "1 in 3"],
      frames: through("hers", [13, 12, WEAKER]),
      pace: 900,
    },
  ],
  async show({ state: { hers }, done, settings: { seed }, lab }) {
    const { scores, matching } = await tossed(lab, { seed });
    const asGood = matching(hers);
    const doubt = exactP(CUPS, hers) < RARE ? "" : " That does not show that she has no skill.";
    return {
      words: [
        `Suppose that she had got only ${WEAKER} right. That is still over two thirds of the cups.\nGuess: about how many coins get ${WEAKER} or more?`,
        `Of ${whole(COINS)} coins, ${whole(asGood)} got ${hers} or more. ${verdictOn(CUPS, hers)}${doubt} By custom, the line is drawn at a p-value of ${RARE}.\nSlide her score to find where that lies.`,
      ],
      formula: done > 0 && shareFormula(asGood),
      rightOption: hers === WEAKER ? 1 : undefined,
      spoken: `The pile of scores, with the ${whole(asGood)} from ${hers} up marked.`,
      scene: (stage) => pile(scoreLane(stage, CUPS, counted(COINS, "coin")), scores, hers, { showsTail: true }),
    };
  },
});

const MORE_CUPS = [8, CUPS, 24, 32, 48];

const moreCups = step({
  title: "Pour more cups",
  start: { n: 8 },
  sliders: { n: stepSlider(MORE_CUPS, "Cups, n") },
  acts: [
    {
      label: "Go up to 48 cups",
      options: ["It falls", "It stays", "It rises"],
      frames: through("n", MORE_CUPS.slice(1)),
      pace: 1000,
    },
  ],
  async show({ state: { n }, settings: { seed }, lab }) {
    const { scores, matching } = await tossed(lab, { seed, n });
    const hers = 0.75 * n;
    const asGood = matching(hers);
    const count = `Of ${whole(COINS)} coins, ${whole(asGood)} got ${hers} or more of ${n}.`;
    return {
      words: [
        `Suppose that she gets three cups in every four. ${count}\nGuess: if she keeps that up over more cups, what happens to the p-value?`,
        `${count} The more cups, the closer a coin's share stays to half. So the same skill gives a smaller p-value. A small one says that luck is a poor explanation, not that the skill is great.`,
      ],
      formula: shareFormula(asGood),
      rightOption: 0,
      spoken: `A pile of scores out of ${n}, with the ${whole(asGood)} from ${hers} up marked.`,
      scene: (stage) => pile(scoreLane(stage, n, counted(COINS, "coin")), scores, hers, { showsTail: true }),
    };
  },
});

const everyWay = step({
  title: "Every way that a coin can fall",
  start: { isCounted: false },
  acts: [{ label: "Count every way", frames: [{ isCounted: true }] }],
  async show({ state: { isCounted }, settings: { n, right, coins, seed }, lab }) {
    const { scores, matching } = await tossed(lab, { seed, n, coins });
    const ways = waysOf(n);
    const asGood = sum(ways.slice(right));
    return {
      words: [
        `Back to ${right} right of ${n}. Of ${counted(coins, "coin")}, ${whole(matching(right))} did as well, but other coins would give another count. For coins, we can do without luck: every way to answer is equally likely.`,
        `Of all ${whole(2 ** n)} ways, ${whole(asGood)} ${asGood === 1 ? "gets" : "get"} ${right} or more. So the p-value is ${writeExact(exactP(n, right))}. Most questions are too tangled to count like this, but we can always build the pile. The next lesson does.`,
      ],
      spoken: isCounted
        ? `A bar for the ways to get each score. Those from ${right} up are marked.`
        : `A pile of ${counted(coins, "score")}.`,
      scene(stage) {
        const lane = scoreLane(stage, n, isCounted ? "every way" : counted(coins, "coin"));
        if (!isCounted) return pile(lane, scores, right, { showsTail: true });
        const bar = (/** @type {number} */ count, /** @type {number} */ score) => {
          const top = lane.bottom - Math.max(1, ((lane.bottom - lane.top) * count) / Math.max(...ways));
          const tone = score < right ? "muted" : "validation";
          const isLabelled = score >= right && count < (stage.isNarrow ? 1000 : 10_000) && n <= CUPS;
          return [
            box(
              `ways ${score}`,
              { left: lane.x(score - 0.42), right: lane.x(score + 0.42), top, bottom: lane.bottom },
              { tone },
            ),
            isLabelled &&
              label(`ways ${score}`, [lane.x(score), top - 0.7 * stage.em], whole(count), {
                tone,
                style: "middle small strong",
              }),
          ];
        };
        return [pile(lane, [], right, { showsTail: true }), ways.map(bar)];
      },
    };
  },
});

export default walkInto(
  { ...explore, code },
  { steps: [tasteTest, oneCoin, manyCoins, theTail, aWeakerScore, moreCups, everyWay] },
);
