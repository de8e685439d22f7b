import { significant } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const MODELS = { knn: "5-NN", lda: "LDA", line: "least squares" };
/** From the cheapest to the costliest, at these numbers of rows. */
const SPLITTERS = ["30% hold-out", "2-fold", "5-fold", "10-fold", "leave-one-out"];

/** @param {Parameters<import("../../questions/question.js").Question["pose"]>[0]} pick */
function raceOf(pick) {
  const [[model, name], n] = [pick(Object.entries(MODELS)), pick([20, 30])];
  return { race: { model, n }, setUp: `Use ${name} and ${n} rows.` };
}

/**
 * As the headline numbers show them.
 * @type {(page: import("../../questions/question.js").Page, name: string) => string[]}
 */
const shown = (page, name) => page.column(1, name).map((value) => significant(value, 2));

export default questions([
  {
    name: "typical-miss",
    title: "Bias and spread together",
    moves: ["model", "n", "estimator"],
    pose(pick) {
      const [{ race, setUp }, estimator] = [raceOf(pick), pick(["2-fold", "5-fold", "10-fold"])];
      return {
        ask: `${setUp} You will run ${estimator} on just one data set. All told, how far will its estimate typically be from the true error?`,
        async solve(look) {
          const page = await look({ ...race, estimator });
          const [rmse, bias] = [page.stat("Its RMSE"), page.stat(`Bias of ${estimator}`)];
          return {
            answer: rmse,
            because: `It is the RMSE, ${rmse}. The bias, ${bias}, is an average in which misses on either side cancel. With one data set, nothing cancels.`,
            mistakes: [
              { answer: bias, because: "That is its miss on average, in which high and low misses cancel." },
              {
                answer: page.stat("Its variance"),
                because: "That is its spread, squared, and takes no account of where the truth lies.",
              },
            ],
            hint: `Look closer at ${estimator}, and wait for all the data sets. Which number counts both bias and spread?`,
          };
        },
      };
    },
  },
  {
    name: "budget",
    title: "The best estimator that you can afford",
    moves: ["model", "n"],
    pose(pick) {
      const [{ race, setUp }, budget] = [raceOf(pick), pick([3, 8, 15])];
      return {
        ask: `${setUp} Fitting is slow, and you can afford at most ${budget} fits. Which estimator that you can afford has the smallest typical miss?`,
        options: SPLITTERS,
        async solve(look) {
          const page = await look(race);
          const [fits, misses] = [page.column(1, "fits"), shown(page, "RMSE")];
          const affordable = SPLITTERS.filter((_, i) => fits[i] <= budget);
          const least = Math.min(...affordable.map((_, i) => numberOf(misses[i])));
          return {
            answer: affordable.filter((_, i) => numberOf(misses[i]) === least),
            because: `Its RMSE is ${significant(least, 2)}. Leave-one-out needs ${fits[4]} fits, and has ${misses[4]}. Each extra fit tends to buy less than the one before.`,
            mistakes: SPLITTERS.map((answer, i) => ({
              answer,
              because:
                fits[i] > budget
                  ? `That needs ${fits[i]} fits, which is more than you can afford.`
                  : "You can afford that, but also another whose bar is shorter.",
            })),
            hint: "The second figure gives each estimator's typical miss, and its cost in fits.",
          };
        },
      };
    },
  },
  {
    name: "kindest",
    title: "Which estimator flatters most",
    moves: ["model", "n", "estimator"],
    pose(pick) {
      const { race, setUp } = raceOf(pick);
      return {
        ask: `${setUp} Find the estimator that makes the model look best, on average. What is its bias, with its sign?`,
        async solve(look) {
          const page = await look(race);
          const biases = page.column(1, "bias");
          const [kindest, harshest] = [Math.min(...biases), Math.max(...biases)];
          return {
            answer: significant(kindest, 2),
            because: `It is ${page.column(1, "estimator")[biases.indexOf(kindest)]}, at ${significant(kindest, 2)}. Bias is the estimate less the truth, so the lowest bias promises the least error. That makes it the kindest, which is not the same as the most accurate.`,
            mistakes: [
              { answer: significant(harshest, 2), because: "That one makes the model look worst: it adds error." },
              { answer: significant(-kindest, 2), because: "Check the sign. Bias is the estimate less the truth." },
            ],
            hint: "In the first figure, find the dot furthest to the left. Look closer at it, once all the data sets are in.",
          };
        },
      };
    },
  },
]);
