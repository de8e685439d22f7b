import { fixed, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";
import { EXPERIMENTS } from "./experiments.js";

const RATE = "Experiments with p below 0.05";
const SIZES = [8, 12, 20, 30, 40];
const TOO_FEW = "Even 40 are too few";

export default questions([
  {
    name: "luck",
    title: "Say how unusual a gap would be by luck",
    moves: ["effect", "n", "experiment"],
    pose(pick) {
      const [n, experiment] = [pick([8, 12]), pick(range(2, 9))];
      return {
        ask: `Use a true effect of 1 cm and ${n} plants a group, and go to experiment ${experiment}. If the food did nothing, what would be the chance of a gap this far out in the pile, allowing for either direction?`,
        async solve(look) {
          const page = await look({ effect: 1, n, experiment });
          const p = page.stat("p-value");
          return {
            answer: p,
            because: `That is the p-value, ${p}. It starts by supposing that the food does nothing, so it cannot be the chance that this is so. Here we know that the food does work, whatever p says.`,
            mistakes: [
              {
                answer: page.stat("Shuffles in the tail"),
                because: "That is a count of shuffles, in one direction. We want a chance, which allows for both.",
              },
              {
                answer: fixed(numberOf(p) / 2, 3),
                because: "That is one tail's share. A gap the other way would have struck us too.",
              },
              {
                answer: page.stat(RATE),
                because: "That is how often the test finds this food's real effect. Here we suppose that it has none.",
              },
            ],
            hint: "Set all three controls. The shuffles show what happens if the food does nothing, and one number sums them up.",
          };
        },
      };
    },
  },
  {
    name: "plan",
    title: "Plan an experiment that is large enough",
    moves: ["effect", "n"],
    pose(pick) {
      const [effect, aim] = [pick([2, 3, 4, 5]), pick([70, 80, 90])];
      return {
        ask: `A food adds ${effect} cm. You want at least ${aim}% of experiments to find that. Going by the page's experiments, which is the smallest of these groups that will do?`,
        options: [...SIZES.map((n) => `${n} plants`), TOO_FEW],
        async solve(look) {
          const rates = [];
          for (const n of SIZES) {
            rates.push((await look({ effect, n })).stat(RATE));
            if (numberOf(rates[rates.length - 1]) >= aim) break;
          }
          const last = rates.length - 1;
          const isEnough = numberOf(rates[last]) >= aim;
          return {
            answer: isEnough ? `${SIZES[last]} plants` : TOO_FEW,
            because: `With ${SIZES[last]} plants a group, the power is ${rates[last]}. Power belongs to the plan, not to one experiment's p, and a smaller effect needs many more plants.`,
            mistakes: SIZES.map((n, i) => ({
              answer: `${n} plants`,
              because:
                i <= last
                  ? "Too many experiments of that size miss the effect. One of them may still get a small p, by luck."
                  : "A smaller experiment already reaches the aim.",
            })),
            hint: `Set the true effect to ${effect} cm, and watch the share of experiments with p below 0.05 as you add plants.`,
          };
        },
      };
    },
  },
  {
    name: "false-alarms",
    title: "Count the false alarms",
    moves: ["effect", "n", "skewed"],
    pose(pick) {
      const n = pick([8, 12, 30]);
      return {
        ask: `Use skewed heights and ${n} plants a group, and make the food useless. What percentage of the page's ${EXPERIMENTS} experiments still announced an effect?`,
        async solve(look) {
          const [useless, useful] = await Promise.all([
            look({ effect: 0, n, skewed: true }),
            look({ n, skewed: true }),
          ]);
          const rate = useless.stat(RATE);
          return {
            answer: rate,
            because: `Here it is ${rate}. In the long run it is at most 5%, for any size of group and any shape of heights: if the food does nothing, the real labels are just one more shuffle.`,
            mistakes: [
              {
                answer: useful.stat(RATE),
                because: "That is with a food that works. A useless one has a true effect of zero.",
              },
              {
                answer: useless.stat("p-value"),
                because: "That is one experiment's p-value. We want a share of all the experiments.",
              },
              { answer: "5.0%", because: "That is the long-run limit. Read what happened in these experiments." },
            ],
            hint: "Set the true effect to zero. An experiment announces an effect when its p is below 0.05.",
          };
        },
      };
    },
  },
]);
