import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";
import { LAMBDAS } from "./farm.js";

/** @import { Page } from "../../questions/question.js" */

const METHODS = ["lasso", "ridge"];

/** @type {(page: Page) => number[]} The λ of the minimum and of the one-SE choice, on the first shuffle. */
const choicesOf = (page) => page.column(4, "shuffle 1");

export default questions([
  {
    name: "simplest",
    title: "The price of the simplest good model",
    moves: ["n", "features", "lambda"],
    pose(pick) {
      const [n, features] = [pick([40, 100, 200]), pick([10, 15])];
      return {
        ask: `Use the lasso on ${n} rows and ${features} features, with shuffle 1. You want the simplest model that scores within a standard error of the best. What is that model's true error?`,
        async solve(look) {
          const lambdas = choicesOf(await look({ n, features }));
          const least = await look({ n, features, lambda: lambdas[0] });
          const simplest = await look({ n, features, lambda: lambdas[1] });
          return {
            answer: simplest.stat("True error"),
            because: `That is the one-SE choice, λ = ${lambdas[1]}. The minimum's true error is ${least.stat("True error")}. The one-SE choice aims at a simple model, and often gives up some accuracy for it.`,
            mistakes: [
              {
                answer: least.stat("True error"),
                because: "That is the model with the lowest score. A stronger penalty scores nearly as well.",
              },
              {
                answer: simplest.stat("Cross-validated error"),
                because: "That is the right model, but it is 10-fold's estimate, and not the true error.",
              },
            ],
            hint: "Find the strongest penalty whose 10-fold error is under the dashed line, and move Penalty there.",
          };
        },
      };
    },
  },
  {
    name: "weeding",
    title: "The penalty that drops every useless feature",
    moves: ["n", "lambda"],
    pose(pick) {
      const n = pick([40, 100, 200]);
      return {
        ask: `Use the lasso on ${n} rows and 20 features. Turn the penalty up from its weakest. At which λ does the model first hold no useless feature?`,
        async solve(look) {
          const page = await look({ n });
          const useless = page.column(1, "useless features kept");
          const lambda = LAMBDAS[useless.indexOf(0)];
          const [least, simplest] = choicesOf(page);
          return {
            answer: String(lambda),
            // Neighbouring notches differ by a quarter, and 0.2 must not pass for 0.16 or 0.25.
            tolerance: lambda / 20,
            because: `At the minimum, λ = ${least}, the number of useless features kept is ${useless[LAMBDAS.indexOf(least)]}. Cross-validation looks for good predictions, which is not the same as finding the real features.`,
            mistakes: [
              { answer: String(least), because: "That λ has the lowest 10-fold error, which is another question." },
              { answer: String(simplest), because: "That is the one-SE choice, which cannot see what is useless." },
            ],
            hint: "Step Penalty up until the grey paths have all reached zero. “Useless features kept” counts those that have not.",
          };
        },
      };
    },
  },
  {
    name: "stillness",
    title: "Which choice depends less on the shuffle",
    moves: ["method", "n"],
    pose(pick) {
      const [method, n] = [pick(METHODS), pick([30, 40, 100])];
      const options = ["The minimum", "The one-SE choice"];
      return {
        ask: `Use ${method === "lasso" ? "the lasso" : "ridge"} on ${n} rows and 20 features. Two colleagues tune it on these same rows, but shuffle the folds differently. Here, which rule tends to give them closer values of λ?`,
        options,
        async solve(look) {
          const page = await look({ method, n });
          const shown = page.column(4, "SD in notches").map((sd) => fixed(sd));
          const isStiller = (/** @type {number} */ i) => numberOf(shown[i]) <= numberOf(shown[1 - i]);
          return {
            answer: options.filter((_, i) => isStiller(i)),
            because: `Over the shuffles, the minimum has an SD of ${shown[0]} notches, and the one-SE choice ${shown[1]}. On other rows it can go the other way, so reshuffle before you trust either.`,
            mistakes: options.map((answer) => ({
              answer,
              because: "Look at how widely each rule's choices are spread, and not at where they lie.",
            })),
            hint: "The last figure shows what each rule chose on every shuffle.",
          };
        },
      };
    },
  },
]);
