import { fixed, percent } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";
import { neighboursFor } from "./scores.js";

const NEIGHBOURS = neighboursFor();
const withNeighbours = (/** @type {number} */ k) => ({ model: "knn", level: NEIGHBOURS.indexOf(k) + 1 });

export default questions([
  {
    name: "honest-report",
    title: "The error that you could report in real life",
    moves: ["model", "level"],
    pose(pick) {
      const k = pick([1, 3, 5]);
      return {
        ask: `Use KNN with Neighbours at ${k}. Suppose that these 200 points were all that you knew, as in real life. What error, in percent, should you report for new points?`,
        async solve(look) {
          const page = await look(withNeighbours(k));
          const [folds, truth] = [page.stat("10-fold error"), page.stat("True error")];
          return {
            answer: folds,
            because: `The 10-fold error, ${folds}, needs only the points, and judges each by a model that never saw it. It estimates the true error, ${truth}, which we know only because these data are made up.`,
            mistakes: [
              {
                answer: page.stat("Training error"),
                because:
                  "That is the training error. Each point is among its own neighbours there, and votes for itself.",
              },
              {
                answer: truth,
                because: "That is the true error. It needs the population, which real life does not give you.",
              },
              {
                answer: page.stat("Bayes error"),
                because: "That is the best that any model could do, and not what this one does.",
              },
            ],
            hint: `Choose KNN, and set Neighbours to ${k}. Which error is both fair and computed from the points alone?`,
          };
        },
      };
    },
  },
  {
    name: "room-to-improve",
    title: "How much of an error could be avoided",
    moves: ["model", "level"],
    pose(pick) {
      const k = pick([150, 100, 3, 1]);
      return {
        ask: `Use KNN with Neighbours at ${k}. By how many percentage points, at most, could any other model lower its true error?`,
        async solve(look) {
          const page = await look(withNeighbours(k));
          const [truth, bayes, folds] = ["True error", "Bayes error", "10-fold error"].map(page.stat);
          const above = (/** @type {string} */ error) => `${fixed(numberOf(error) - numberOf(bayes), 1)}%`;
          return {
            answer: above(truth),
            tolerance: 0.11,
            because: `Its true error is ${truth}, and no model can go below the Bayes error, ${bayes}. Only the gap is the model's fault. The rest comes from the overlap of the classes.`,
            mistakes: [
              {
                answer: truth,
                because: "That would bring the error to zero. The classes overlap, so no model can do that.",
              },
              { answer: bayes, because: "That is the part of the error that no model can remove. How much is left?" },
              {
                answer: above(folds),
                because: "That starts from the 10-fold error, which only estimates the true one.",
              },
            ],
            hint: `Choose KNN, and set Neighbours to ${k}. What is the lowest true error that there can be?`,
          };
        },
      };
    },
  },
  {
    name: "how-many-neighbours",
    title: "Let cross-validation choose the neighbours",
    moves: ["model", "level"],
    pose(pick) {
      const counts = [pick([150, 100]), pick([60, 40, 25]), pick([15, 9, 5]), 1];
      const options = counts.map((k) => `${k}-NN`);
      return {
        ask: "Use KNN. Knowing only the points, and not the population, which of these should you choose?",
        options,
        async solve(look) {
          const page = await look({ model: "knn" });
          const [training, folds] = ["training", "10-fold"].map((name) =>
            counts.map((k) => page.column(2, name)[NEIGHBOURS.indexOf(k)]),
          );
          const least = percent(Math.min(...folds));
          const isBest = folds.map((error) => percent(error) === least);
          return {
            answer: options.filter((_, i) => isBest[i]),
            because: `Its 10-fold error, ${least}, is the least of the four. That may not be the truly best one, but it is the best evidence that the points can give.`,
            mistakes: options
              .map((answer, i) => ({
                answer,
                because: `Its training error is ${percent(training[i])}, and its 10-fold error is ${percent(folds[i])}. Another does better on points that it has not seen.`,
              }))
              .filter((_, i) => !isBest[i]),
            hint: "Set Neighbours to each of them in turn. The true error would be unknown, and the training error flatters.",
          };
        },
      };
    },
  },
]);
