import { fixed, percent, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const SIZES = [20, 40, 60, 80];

export default questions([
  {
    name: "report",
    title: "Which score to report for a winner",
    moves: ["validation"],
    pose(pick) {
      const validation = pick(SIZES);
      return {
        ask: `Use ${validation} validation rows. Suppose that the first split is the only one that you made. What error, in percent, should you report for its winner?`,
        async solve(look) {
          const page = await look({ validation });
          const won = percent(Math.min(...page.column(2, "validation error")));
          const [, tested] = /test rows: ([\d.]+%)/.exec(String(page.view.text)) ?? [];
          return {
            answer: tested,
            because: `Report its test score, ${tested}. Its ${won} on validation is the lowest of many, and so holds some luck. The test rows had no say in the choice.`,
            mistakes: [
              { answer: won, because: "Those rows chose the winner, so its score on them tends to flatter it." },
              {
                answer: page.stat("Winner on test"),
                because: "That is the right kind of score, but averaged over many splits. You made only the first.",
              },
            ],
            hint: "At the last stage, the second figure shows the first split's winner on rows that took no part in the choice.",
          };
        },
      };
    },
  },
  {
    name: "flattery",
    title: "How much winning flatters",
    moves: ["validation"],
    pose(pick) {
      const validation = pick(SIZES.slice(0, 3));
      return {
        ask: `Use ${validation} validation rows. On average, by how many percentage points does the winner's own score flatter it? If it is too harsh instead, give a negative number.`,
        async solve(look) {
          const page = await look({ validation });
          const [own, tested] = [page.stat("Winner on validation"), page.stat("Winner on test")];
          const gap = numberOf(tested) - numberOf(own);
          return {
            answer: `${fixed(gap, 1)}%`,
            because: `It averages ${own} on the rows that chose it, and ${tested} on untouched rows. The fewer the validation rows, the more of a win is luck.`,
            mistakes: [
              { answer: `${fixed(-gap, 1)}%`, because: "Check the sign. A score flatters when its error is too low." },
              { answer: own, because: "That is the winner's own score. Compare it with an honest one." },
              { answer: tested, because: "That is the honest score. How far from it is the winner's own?" },
            ],
            hint: "Take the winner's average on validation from its average on test.",
          };
        },
      };
    },
  },
  {
    name: "nested-choices",
    title: "Whether the outer folds agree",
    moves: ["fold"],
    pose(pick) {
      const fold = pick(range(2, 5));
      return {
        ask: `Go to outer fold ${fold}. Its inner folds choose a model. How many of the five outer folds, this one included, end up with exactly that model?`,
        options: range(1, 5).map(String),
        async solve(look) {
          const page = await look({ fold });
          const chosen = page.column(4, "chosen");
          const count = chosen.filter((model) => model === chosen[fold - 1]).length;
          return {
            answer: String(count),
            because: `It chooses ${chosen[fold - 1]}, which wins in ${count} of the five. Each outer fold chooses afresh, so the nested ${page.stat("Nested cross-validation")} scores the way of choosing, and not any one model.`,
            mistakes: [
              { answer: "5", because: "They need not agree: each makes its own choice, from different rows." },
            ],
            hint: "The nested figure names each outer fold's choice at the end of its line. Another number of neighbours or leaves makes another model.",
          };
        },
      };
    },
  },
]);
