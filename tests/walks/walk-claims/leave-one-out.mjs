import { formulaOf, said } from "../player.mjs";
import { count, fitsOf, isNear, mean, numbersIn, resultsOf, scoreOf } from "./measures.mjs";

export default [
  [
    said("The mean of all # scores is #"),
    (screen, _, error) => isNear(error, mean(fitsOf(screen).map((fit) => scoreOf(screen, fit))), 0.051),
  ],
  [said("hidden car by #\\. Squared, that is a score of #"), (_, miss, score) => isNear(miss ** 2, score, 0.0501)],
  [said("misses it by #\\. Without it, by #"), (_, residual, miss) => residual <= miss],
  [
    /ŷ = Sy/,
    (screen) =>
      ((fits) =>
        screen.points.rows.every((row) =>
          isNear(
            screen.points.ys.reduce(
              (sum, y, column) => sum + y * fits.filter(({ grid }) => grid.length === 0)[column].fitted[row],
              0,
            ),
            fits.find(({ grid }) => grid.length > 0).fitted[row],
            1e-8,
          ),
        ))(fitsOf(screen)),
  ],
  [
    /Divide the car's residual|It holds for every car/,
    (screen) =>
      ((residual, _, leverage, miss) => isNear(residual / (1 - leverage), miss, 0.02 + 0.01 * miss))(
        ...numbersIn(formulaOf(screen).replace("1 −", "1")),
      ),
  ],
  [
    said("One fit and its leverages give #: the same"),
    (screen, error) =>
      resultsOf(screen, "crossValidate")
        .filter(({ rows }) => rows === count(screen, /^car \d+$/))
        .every(({ candidates }) => isNear(candidates[0].error, error, screen.table ? error / 1999 : 0.0051)) &&
      count(screen, /^car \d+$/) > 0,
  ],
];
