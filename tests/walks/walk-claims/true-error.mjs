import { said } from "../player.mjs";
import { falls, mean, resultOf, resultsOf, sd } from "./measures.mjs";

/** For each x of the grid: the stiff and the wiggly fits' bias and variance. */
function faultsOf(screen) {
  const [truth, samples] = [resultOf(screen, "trueFunction").grid, resultsOf(screen, "predict")];
  return [0, 1].map((model) => {
    const at = (i) => samples.map(({ candidates }) => candidates[model].grid[i]);
    return {
      bias: mean(truth.map((value, i) => (mean(at(i)) - value) ** 2)),
      variance: mean(truth.map((_, i) => sd(at(i)) ** 2)),
    };
  });
}

export default [
  [
    said("costs little: at worst, #% more"),
    (screen, cost) =>
      resultsOf(screen, "study").every(
        ({ candidates, best, favoured }) =>
          candidates[favoured[1]].trueError / candidates[best].trueError < 1.001 + cost / 100,
      ),
  ],
  [
    /The stiff fits agree with each other/,
    (screen) =>
      (([stiff, wiggly]) => stiff.variance < wiggly.variance / 2 && stiff.bias > 2 * wiggly.bias)(faultsOf(screen)),
  ],
  [
    /the training error only falls/,
    (screen) => falls(resultOf(screen, "study").candidates.map(({ estimators }) => estimators[0].estimates[0])),
  ],
  [
    said("where it is #\\..* below the noise, #,"),
    (screen, least, noise) =>
      least >= noise && resultOf(screen, "study").candidates.every(({ trueErrors }) => trueErrors[0] >= least - 0.0051),
  ],
  [
    said("truth in # of the 20 .* best in # of the 20\\. It chooses better"),
    (_, measures, chooses) => chooses > measures,
  ],
];
