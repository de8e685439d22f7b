import { numberOf, questions } from "../../questions/question.js";
import { range } from "../../text/format.js";

export default questions([
  {
    name: "as-well",
    title: "How many coins do as well",
    moves: ["n", "right"],
    pose(pick) {
      const [n, right] = pick([
        [12, 8],
        [12, 9],
        [16, 11],
        [24, 15],
        [24, 16],
        [32, 20],
      ]);
      return {
        ask: `She gets ${right} of ${n} cups right. How many of the 1,000 coins count against her, as having done just as well by luck?`,
        async solve(look) {
          const page = await look({ n, right });
          const answer = page.stat("Coins that did as well");
          const same = page.column(1, "coins")[right];
          return {
            answer,
            because: `${answer} coins got ${right} or more, so the p-value is about ${page.stat("Their share")}.`,
            mistakes: [
              { answer: String(same), because: "Those got exactly her score. Coins that did better count too." },
              {
                answer: String(numberOf(answer) - same),
                because: "Those beat her. Coins that tied with her count too.",
              },
            ],
            hint: "Set the cups and her right answers, and add up the orange columns.",
          };
        },
      };
    },
  },
  {
    name: "enough-right",
    title: "The lowest score that rules luck out",
    moves: ["n", "right"],
    pose(pick) {
      const [n, bar] = [pick([12, 24, 32, 48]), pick([0.05, 0.01])];
      return {
        ask: `You agree beforehand to believe her if the exact p-value is below ${bar}. What is the fewest of ${n} cups that she must get right?`,
        async solve(look) {
          const needed = (await look({ n })).column(2, "p-value").findIndex((p) => p < bar);
          const [at, below] = await Promise.all(
            [needed, needed - 1].map(async (right) => (await look({ n, right })).stat("Exact p-value")),
          );
          return {
            answer: String(needed),
            because: `${needed} right give ${at}, where ${needed - 1} give ${below}.`,
            mistakes: range(n / 2, n).map((score) => ({
              answer: String(score),
              because: score < needed ? "Coins do that well too often." : "That is enough, but fewer would do.",
            })),
            hint: `Set Cups to ${n}, and raise Right answers until the exact p-value falls below ${bar}.`,
          };
        },
      };
    },
  },
  {
    name: "what-p-means",
    title: "What a large p-value shows",
    moves: ["n", "right"],
    pose(pick) {
      const [n, right] = pick([
        [8, 6],
        [12, 8],
        [16, 11],
        [16, 10],
      ]);
      const options = ["She was guessing", "She can tell", "Luck could explain it"];
      return {
        ask: `Set the page to ${right} right of ${n} cups, and read the exact p-value. What does it show?`,
        options,
        async solve(look) {
          const p = (await look({ n, right })).stat("Exact p-value");
          return {
            answer: options[2],
            because: `A coin does as well with a chance of ${p}. That leaves luck as an explanation, and does not prove it.`,
            mistakes: [
              { answer: options[0], because: "Someone with real skill could score this too, on so few cups." },
              { answer: options[1], because: "She got most of them right, but look at how many coins did too." },
            ],
            hint: "The p-value is the chance that a coin does at least as well.",
          };
        },
      };
    },
  },
]);
