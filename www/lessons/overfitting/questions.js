import { percent } from "../../text/format.js";
import { questions } from "../../questions/question.js";
import { LEAVES, leafCount } from "./explore.js";

export default questions([
  {
    name: "new-shoppers",
    title: "The error to expect of a large tree",
    moves: ["leaves"],
    pose(pick) {
      const leaves = pick([48, 64, 96, 128, 192]);
      return {
        ask: `A shop will use the tree of ${leaves} leaves to predict what tomorrow's shoppers buy. What percentage should it expect to get wrong?`,
        async solve(look) {
          const page = await look({ leaves });
          const [training, validation] = [page.stat("Training error"), page.stat("Validation error")];
          return {
            answer: validation,
            because: `Tomorrow's shoppers are new to the tree, as the validation rows were, so expect ${validation}. Its training error, ${training}, is lower because it has fenced in those very shoppers.`,
            mistakes: [
              {
                answer: training,
                because: "That is its error on the shoppers that it learned from. Tomorrow's are new.",
              },
              {
                answer: percent(Math.min(...page.column(1, "validation error"))),
                because: "That is the least error of any tree. The shop has chosen a particular one.",
              },
            ],
            hint: `Set Leaves to ${leaves}. Which of the two errors is measured on shoppers that the tree has not seen?`,
          };
        },
      };
    },
  },
  {
    name: "which-tree",
    title: "Choose among four trees",
    moves: ["leaves"],
    pose(pick) {
      const sizes = [pick([1, 2]), pick([3, 4, 6, 8]), pick([12, 16, 24, 32]), pick([128, 192])];
      const options = sizes.map(leafCount);
      return {
        ask: "You must pick one of these trees to predict for new shoppers. Going by this page, which is best?",
        options,
        async solve(look) {
          const page = await look();
          const [training, validation] = ["training error", "validation error"].map((name) =>
            sizes.map((size) => page.column(1, name)[LEAVES.indexOf(size)]),
          );
          const least = percent(Math.min(...validation));
          const isBest = validation.map((error) => percent(error) === least);
          return {
            answer: options.filter((_, i) => isBest[i]),
            because: `Its validation error, ${least}, is the least of the four. Training error cannot choose, since it favours the largest tree.`,
            mistakes: options
              .map((answer, i) => ({
                answer,
                because: `That tree gets ${percent(training[i])} of its training rows wrong, and ${percent(validation[i])} of the others. Another does better where it counts.`,
              }))
              .filter((_, i) => !isBest[i]),
            hint: "Set Leaves to each of them in turn, and compare the errors on shoppers that the tree has not seen.",
          };
        },
      };
    },
  },
  {
    name: "simplest-good-tree",
    title: "The smallest tree that is about as good as the best",
    moves: ["splits", "leaves"],
    pose(pick) {
      const splits = pick([2, 5, 20]);
      return {
        ask: `Average ${splits} splits. You want a tree that is easy to explain. What is the fewest leaves whose validation error is within one standard error of the minimum?`,
        async solve(look) {
          const page = await look({ splits });
          const [errors, ses] = [page.column(1, "validation error"), page.column(1, "SE")];
          const best = errors.indexOf(Math.min(...errors));
          const first = errors.findIndex((error) => error <= errors[best] + ses[best]);
          return {
            answer: String(LEAVES[first]),
            because: `With ${leafCount(LEAVES[first])}, the error of ${percent(errors[first])} is under the dashed line, and no smaller tree's is. Differences within that margin may be luck, so the simpler tree is a fair choice.`,
            mistakes: [
              {
                answer: String(LEAVES[best]),
                because: "That tree has the minimum itself. Is a smaller one also under the dashed line?",
              },
              {
                answer: String(LEAVES[first - 1]),
                because: "That tree is still learning: its error is above the dashed line.",
              },
            ],
            hint: `Set Splits averaged to ${splits}, and raise Leaves from 1 until the phase is no longer learning.`,
          };
        },
      };
    },
  },
]);
