import { fixed, percent } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

const NAMES = ["training", "optimism-corrected", "LOO bootstrap", ".632", ".632+"];

export default questions([
  {
    name: "shortfall",
    title: "How far .632 is fooled by memorizing",
    moves: ["k", "repeats"],
    pose(pick) {
      const [k, repeats] = [pick([1, 3, 5]), pick([10, 25])];
      return {
        ask: `Keep the coin flips. Set Neighbours to ${k} and Resamples to ${repeats}. On average over the data sets, by how many percentage points does .632 fall short of the true error?`,
        async solve(look) {
          const page = await look({ k, repeats });
          const [truth, blend, plus] = ["True error", ".632", ".632+"].map((label) => page.stat(label));
          const short = (/** @type {string} */ shown) => `${fixed(numberOf(truth) - numberOf(shown), 1)}%`;
          return {
            answer: short(blend),
            because: `It says ${blend}, against a true ${truth}. It always gives the training error the same share, even when that was earned by memorizing. .632+ checks first, and says ${plus}.`,
            mistakes: [
              { answer: blend, because: "That is the estimate itself. How far is it from the truth?" },
              { answer: short(plus), because: "That is the shortfall of .632+, which corrects for overfitting." },
              {
                answer: short(percent(page.column(1, "value")[3])),
                because: "That is for one data set, which has its own luck. Use the mean over all of them.",
              },
            ],
            hint: "Wait for all the data sets, and take the mean of .632 from the true error.",
          };
        },
      };
    },
  },
  {
    name: "optimism",
    title: "How much the training error flatters",
    moves: ["labels", "k", "repeats"],
    pose(pick) {
      const k = pick([1, 3, 5]);
      return {
        ask: `Switch to real structure. Set Neighbours to ${k} and Resamples to 25. On the one data set, how many percentage points do the resamples say to add to the training error, to undo its flattery?`,
        async solve(look) {
          const page = await look({ labels: "signal", k, repeats: 25 });
          const [training, corrected, held] = page.column(1, "value");
          return {
            answer: percent(corrected - training),
            tolerance: 0.1,
            because: `That is the optimism: how much worse a resample's fit does on all the rows than on its own. It takes the training error from ${percent(training)} to ${percent(corrected)}.`,
            mistakes: [
              { answer: percent(corrected), because: "That is the total after adding. How much was added?" },
              {
                answer: percent(held - training),
                because: "That reaches the leave-one-out bootstrap, which is another estimate, and adds nothing on.",
              },
            ],
            hint: "In the first figure, compare the training error with the estimate that corrects it.",
          };
        },
      };
    },
  },
  {
    name: "nearest",
    title: "Which estimate is nearest the truth",
    moves: ["labels", "k", "repeats"],
    pose(pick) {
      const k = pick([1, 3, 9, 25]);
      return {
        ask: `Switch to real structure. Set Neighbours to ${k} and Resamples to 25. On average over the data sets, which estimate lands nearest the true error?`,
        options: NAMES,
        async solve(look) {
          const page = await look({ labels: "signal", k, repeats: 25 });
          const truth = page.stat("True error");
          const means = page.column(2, "mean").map((mean) => percent(mean));
          const gaps = means.map((mean) => Math.round(10 * Math.abs(numberOf(mean) - numberOf(truth))));
          const least = Math.min(...gaps);
          return {
            answer: NAMES.filter((_, i) => gaps[i] === least),
            because: `It averages ${means[gaps.indexOf(least)]}, against a true ${truth}. The winner depends on how much the model memorizes, and on any one data set it can still miss widely.`,
            mistakes: [
              { answer: NAMES[0], because: "That tends to be the lowest, but we want the one nearest the truth." },
            ],
            hint: "Wait for all the data sets. Then compare the second figure's means with the true error.",
          };
        },
      };
    },
  },
]);
