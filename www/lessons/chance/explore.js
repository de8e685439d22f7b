import { errorCurve } from "../../charts/error-curve.js";
import { columns } from "../../charts/histogram.js";
import { counted, range, whole } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { COINS, CUPS, RARE, exactP, tossed, waysOf, writeExact, writeShare } from "./coins.js";

export const SIZES = [8, 12, CUPS, 24, 32, 48];

export default lesson({
  controls: {
    n: slider("Cups, n", SIZES, CUPS),
    right: { ...slider("Right answers", range(0, Math.max(...SIZES)), 14), most: ({ n }) => n },
    coins: process("Coins", [10, 20, 50, 100, 200, 500, COINS, 2000, 5000], COINS),
    seed: seed(),
  },

  compute: ({ n, coins, seed }, lab) => tossed(lab, { n, coins, seed }),

  view({ scores, matching }, { n, right, coins }) {
    const possible = range(0, n);
    const counts = possible.map((score) => scores.filter((own) => own === score).length);
    const [asGood, p, ways] = [matching(right), exactP(n, right), waysOf(n)];
    const tails = possible.map((score) => exactP(n, score));
    const needed = tails.findIndex((tail) => tail < RARE);
    const x = {
      label: "cups right",
      domain: [-0.6, n + 0.6],
      ticks: possible.filter((score) => score % (n / 4) === 0),
    };
    const usualTallest = (coins * Math.max(...ways)) / 2 ** n;
    return {
      answer: `${p < RARE ? "Hardly" : "Yes"}. Of ${counted(coins, "coin")}, ${whole(asGood)} got at least ${right} of ${n} right. The exact chance of that is ${writeExact(p)}.`,
      stats: [
        { label: "Exact p-value", value: writeExact(p), tone: "validation" },
        { label: "Coins that did as well", value: whole(asGood), tone: "validation" },
        { label: "Their share", value: writeShare(asGood, coins) },
      ],
      figures: [
        {
          title: `The scores of ${counted(coins, "coin")}`,
          span: 7,
          height: 380,
          picks: "right",
          chart: columns({
            x,
            y: { label: "coins", domain: [0, 1.12 * Math.max(usualTallest, ...counts)] },
            first: 0,
            key: [
              { label: "did worse", tone: "muted" },
              { label: `got ${right} or more`, tone: "validation" },
            ],
            tones: possible.map((score) => (score < right ? "muted" : "validation")),
            stacks: counts.map((count) => [count]),
          }),
          working: () => ({
            head: ["cups right", "coins", "ways"],
            rows: possible.map((score) => [score, counts[score], ways[score]]),
            note: `There are ${whole(2 ** n)} ways to answer ${n} cups, all equally likely for a coin.`,
          }),
        },
        {
          title: "The exact p-value of each score",
          controls: ["n", "right"],
          span: 5,
          height: 380,
          picks: "right",
          chart: errorCurve({
            x,
            y: { label: "p-value", domain: [-0.03, 1.03] },
            xs: possible,
            picks: possible,
            cursor: right,
            levels: [{ at: RARE, label: String(RARE), tone: "muted" }],
            series: [{ ys: tails, tone: "validation", marks: [{ index: right, label: writeExact(p) }] }],
          }),
          working: () => ({ head: ["cups right", "p-value"], rows: possible.map((score) => [score, tails[score]]) }),
        },
      ],
      text: [
        `A friend says that she can tell tap water from bottled, and gets ${right} of ${n} cups right. Someone who only guesses is a coin: right half the time. The p-value is the chance that a coin does at least as well as she did.`,
        p < RARE
          ? `That is below ${RARE}, so luck alone is a poor explanation. It is not the chance that she was guessing, and it does not say how good she is.`
          : `That is not below ${RARE}, so luck could well explain it. It does not show that she was guessing: with ${n} cups, she would need ${needed} right to rule luck out.`,
        "The coins' share only estimates the p-value, and more coins bring it closer. For coins it can also be counted exactly. Most tests have no such count, and rely on the pile.",
      ],
    };
  },
  formulas: [tex`p = \frac{1}{2^n} \sum_{j \ge k} \binom{n}{j}`],
  tries: [
    "Lower the right answers one at a time. Where does luck become a fair explanation?",
    "Keep three quarters right, and go from 8 cups to 48. What happens to the p-value?",
  ],
});
