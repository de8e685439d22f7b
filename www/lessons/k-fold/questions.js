import { fixed, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

export default questions([
  {
    name: "estimate",
    title: "Which error to expect on new rows",
    moves: ["k", "degree"],
    pose(pick) {
      const [k, degree] = [pick(range(4, 8)), pick([1, 3, 4, 5])];
      return {
        ask: `A garage will use the degree-${degree} curve on cars that it has never seen. Going by ${k} folds, what mean squared error should it expect?`,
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
              {
                answer: page.stat(`Leave-one-out, degree ${degree}`),
                because: `That is leave-one-out's estimate, with a fold for every car. You were asked for that of ${k} folds.`,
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
    moves: ["k"],
    pose(pick) {
      const k = pick(range(5, 9));
      return {
        ask: `Use ${k} folds. Suppose that you had held out just one of them, and had the worst luck. What error would you have reported?`,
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
  {
    name: "simplest-degree",
    title: "Choose a degree by the one-SE rule",
    moves: ["k"],
    pose(pick) {
      const k = pick([2, 3, 4, 5, 6, 20]);
      const option = (/** @type {number} */ gap) => (gap === 0 ? "The same" : `${gap} lower`);
      return {
        ask: `Use ${k} folds. A friend takes the degree that scores lowest. You take the simplest that is not clearly worse: within one standard error of it. How does your degree compare with your friend's?`,
        options: range(0, 9).map(option),
        async solve(look) {
          const page = await look({ k });
          const [errors, ses] = ["held-out error", "SE"].map((name) => page.column(3, name));
          const best = errors.indexOf(Math.min(...errors));
          const simplest = errors.findIndex((error) => error <= errors[best] + ses[best]);
          const reasons = new Map([
            [9 - simplest, "Degree 10 has the lowest training error, but your friend goes by the held-out error."],
            [best, "That would be degree 1, whose error is more than a standard error above the lowest."],
            [0, "The lowest score may owe its lead to luck. A simpler degree is within a standard error of it."],
          ]);
          reasons.delete(best - simplest);
          return {
            answer: option(best - simplest),
            because: `Your friend takes degree ${best + 1}, at ${fixed(errors[best])} with a standard error of ${fixed(ses[best])}. You take degree ${simplest + 1}, at ${fixed(errors[simplest])}. A gap smaller than the standard error could be luck, so it does not pay for more bends.`,
            mistakes: [...reasons].map(([gap, because]) => ({ answer: option(gap), because })),
            hint: "The figure of error by degree rings both the minimum and the one-SE choice.",
          };
        },
      };
    },
  },
]);
