import { fixed } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";
import { OFFERS, TREE_COUNTS } from "./forests.js";

export default questions([
  {
    name: "free-score",
    title: "Score a forest without refitting it",
    moves: ["trees", "tries"],
    pose(pick) {
      const [trees, tries] = [pick([20, 50, 200]), pick([1, 2, 4, 5])];
      return {
        ask: `Grow ${trees} trees, and set Features offered to ${tries}. You set no cars aside, and have no time to grow more trees. What is your best estimate of the error on new cars?`,
        async solve(look) {
          const page = await look({ trees, tries });
          const error = page.stat("Out-of-bag error");
          return {
            answer: error,
            because: `It is the out-of-bag error, ${error}. Each car is predicted by the trees that missed it, and those are already grown.`,
            mistakes: [
              {
                answer: page.stat("Cross-validated error"),
                because: "That is a fair estimate, but cross-validation grows a whole new forest for every fold.",
              },
              {
                answer: page.stat("Training error"),
                because: "That costs nothing, but most of the trees behind each prediction have seen that very car.",
              },
            ],
            hint: "Move both sliders. Which number uses only the trees that you have, and still judges each car fairly?",
          };
        },
      };
    },
  },
  {
    name: "enough-trees",
    title: "How many trees are enough",
    moves: ["trees", "tries"],
    pose(pick) {
      const [tries, goal] = [pick([2, 4, 5]), pick([9, 10, 12])];
      return {
        ask: `Set Features offered to ${tries}. What is the smallest number of trees whose cross-validated error is below ${goal}?`,
        options: TREE_COUNTS.map(String),
        async solve(look) {
          const page = await look({ tries });
          const errors = page.column(1, "10-fold").map((error) => fixed(error));
          const first = errors.findIndex((error) => numberOf(error) < goal);
          return {
            answer: String(TREE_COUNTS[first]),
            because: `The error is ${errors[first]} there, and ${errors.at(-1)} with ${TREE_COUNTS.at(-1)} trees. The first few trees buy the most; later ones cost time, but do not overfit.`,
            mistakes: TREE_COUNTS.map((trees, i) => ({
              answer: String(trees),
              because:
                i < first
                  ? "That is too few. Make sure that you read the cross-validated error: the training error flatters."
                  : "Fewer trees already reach the goal.",
            })),
            hint: "Move Trees up from 1, and watch the cross-validated error.",
          };
        },
      };
    },
  },
  {
    name: "best-offer",
    title: "Choose how many features to offer",
    moves: ["trees"],
    pose(pick) {
      const trees = pick([10, 20, 50]);
      return {
        ask: `Grow ${trees} trees. Going by the out-of-bag error, how many features should each cut be offered?`,
        options: OFFERS.map(String),
        async solve(look) {
          const errors = (await look({ trees })).column(2, "out of bag").map((error) => numberOf(fixed(error)));
          const [lowest, highest] = [Math.min(...errors), Math.max(...errors)];
          return {
            answer: OFFERS.filter((_, i) => errors[i] === lowest).map(String),
            because: `It has the lowest error, ${fixed(lowest)}. Small gaps are luck, though, and like any winner's own score, this one flatters a little.`,
            mistakes: [
              {
                answer: String(OFFERS[errors.indexOf(highest)]),
                because: "That one scores worst. With an error, lower is better.",
              },
            ],
            hint: `Set Trees to ${trees}, and compare the bars of the second figure.`,
          };
        },
      };
    },
  },
]);
