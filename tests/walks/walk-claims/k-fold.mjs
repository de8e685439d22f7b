import { said } from "../player.mjs";
import { count, fitsOf, isNear, mean, scoreOf } from "./measures.mjs";

export default [
  [
    /as evenly as they go.* every car is in exactly one/,
    (screen) =>
      ((folds) =>
        folds
          .flat()
          .toSorted((a, b) => a - b)
          .join() === screen.points.rows.join() && folds[0].length - folds[4].length <= 1)(
        fitsOf(screen).map(({ test }) => test),
      ),
  ],
  [
    said("fold 1 scores #"),
    (screen, score) =>
      isNear(
        score,
        scoreOf(
          screen,
          fitsOf(screen).find(({ test }) =>
            test.includes(Number(/miss-(\d+)/.exec(JSON.stringify(screen.formula))[1])),
          ),
        ),
        0.051,
      ),
  ],
  [
    said("The mean over all the turns, #,"),
    (screen, error) =>
      isNear(error, mean(fitsOf(screen).flatMap((fit) => fit.test.map(() => scoreOf(screen, fit)))), 0.051),
  ],
  [
    said("With k = # we fit.* the estimate is #\\. (Larger)?"),
    (screen, k, estimate, isWeighted) => {
      const scores = fitsOf(screen).map(({ testError }) => testError);
      return isWeighted ? !!screen.formula : isNear(mean(scores), estimate, 0.051);
    },
  ],
  [said("With k = # we fit # lines"), (screen, k, lines) => k === lines && count(screen, /^fit \d+$/) === k],
  [said("SD of #, and \\d+-fold has #\\. When every \\w+ is scored"), (_, holdOut, folds) => folds < holdOut],
];
