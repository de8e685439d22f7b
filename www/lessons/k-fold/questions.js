import { fixed, range } from "../../format.js";
import { numberOf, questions } from "../../questions/question.js";

export default questions([
  {
    name: "estimate",
    title: "Read the cross-validated error",
    moves: ["k", "degree"],
    pose(pick) {
      const [k, degree] = [pick(range(4, 8)), pick([1, 3, 4, 5])];
      return {
        ask: `Use ${k} folds and degree ${degree}. What mean squared error should you expect on new cars?`,
        async solve(look) {
          const page = await look({ k, degree });
          const error = page.stat("Cross-validated error");
          return {
            answer: error,
            because: `It is the cross-validated error, ${error}: each car was predicted by a curve that had not seen it.`,
            mistakes: [
              {
                answer: page.stat("Training error"),
                because:
                  "That is the training error. It scores the cars that the curve was fitted to, which flatters it.",
              },
              {
                answer: page.stat("Standard error"),
                because: "That is the standard error. It says how unsure the estimate is, and is not the estimate.",
              },
            ],
            hint: `Set Folds to ${k} and Degree to ${degree}, and look for the error on cars that were held out.`,
          };
        },
      };
    },
  },
  {
    name: "worst-fold",
    title: "How far one fold can be from the average",
    moves: ["k", "fold"],
    pose(pick) {
      const k = pick(range(5, 9));
      return {
        ask: `Use ${k} folds. What is the error of the fold that scores worst?`,
        async solve(look) {
          const page = await look({ k });
          const errors = page.column(1, "mean loss");
          const [best, worst] = [Math.min(...errors), Math.max(...errors)].map((error) => fixed(error, 1));
          const pooled = page.stat("Cross-validated error");
          return {
            answer: worst,
            because: `The folds run from ${best} to ${worst}. Any one of them is a small hold-out, and can mislead, which is why we report their average, ${pooled}.`,
            mistakes: [
              { answer: best, because: "That fold scores best. With an error, lower is better." },
              {
                answer: fixed(numberOf(pooled), 1),
                because: "That is the average over all the folds. Each fold also has an error of its own.",
              },
            ],
            hint: "The first figure gives each fold's error at the end of its row.",
          };
        },
      };
    },
  },
]);
