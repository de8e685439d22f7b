import { labelsOf, said } from "../player.mjs";
import { falls, fitsOf, isNear, mean, resultOf, resultsOf, sd } from "./measures.mjs";

const curvesOf = (screen) => resultOf(screen, "learningCurve").candidates;
const gapsOf = ({ errors, trainErrors }) => errors.map((error, i) => error - trainErrors[i]);
const errorAt = (screen, cars) => curvesOf(screen)[0].errors[resultOf(screen, "learningCurve").sizes.indexOf(cars)];

const waysOf = (screen) =>
  resultsOf(screen, "study").find(({ candidates }) => candidates.length === 1).candidates[0].estimators;

/** The first step's change in error, from the fit before to the one on show. */
const changeOf = (screen) =>
  (([before, after]) => after.testError - before.testError)(fitsOf(screen).slice(screen.done - 2));

export default [
  [/the error falls to/, (screen) => changeOf(screen) < 0],
  [/the error rises to/, (screen) => changeOf(screen) > 0],
  [
    said("then flattens: from # to # with the first .* from # to # with the last"),
    (screen, a, b, c, d) => falls(curvesOf(screen)[0].errors) && a - b > 5 * (c - d),
  ],
  [/More cars bring the hidden error down/, (screen) => falls(curvesOf(screen)[0].errors)],
  [
    /It rises, from .* close in on one level/,
    (screen) => {
      const [line] = curvesOf(screen);
      return falls(line.trainErrors.toReversed()) && isNear(gapsOf(line).at(-1), 0, gapsOf(line)[0] / 10);
    },
  ],
  [said("the line has the lower error: # against #"), (_, line, tree) => line < tree],
  [
    said("The tree overtakes, with # against #\\. Its wide gap"),
    (screen, tree, line) => {
      const [stiff, flexible] = curvesOf(screen).map(gapsOf);
      return tree < line && flexible[1] > 3 * stiff[1] && falls(flexible);
    },
  ],
  [
    said("reports the curve at #, which is #, not #\\. That rise of #"),
    (screen, cars, there, aim, rise) =>
      isNear(errorAt(screen, cars), there, 0.051) && rise > 0 && isNear(there - aim, rise, 0.101),
  ],
  [
    said("This one holds # different cars, (which|where 13) is typical"),
    (screen, own, which) =>
      new Set(resultsOf(screen, "split")[1].splits[0].train).size === own &&
      isNear(20 * (1 - (19 / 20) ** 20), which === "which" ? own : 13, 0.5),
  ],
  [
    said("10-fold trains on # cars.* bias is only #"),
    (screen, cars, bias) => cars === 18 && bias >= 0 && bias < (errorAt(screen, 10) - errorAt(screen, 20)) / 3,
  ],
  [
    said("(On one sample|over ten samples), hold-out says #, the bootstrap # and 10-fold #"),
    (screen, which, ...shown) =>
      waysOf(screen).every(({ estimates }, i) =>
        isNear(mean(estimates.slice(0, which === "On one sample" ? 1 : 10)), shown[i], 0.0051),
      ),
  ],
  [
    said(
      "of 1,000\\. (.*) the curve\\. All three aim.* with 40 rows, #\\. Fitting on fewer rows tends to make them too gloomy",
    ),
    (screen, landings, aim) => {
      const estimators = waysOf(screen);
      const means = estimators.map(({ estimates }) => mean(estimates));
      const rings = resultsOf(screen, "study").flatMap(({ candidates }) => candidates[1]?.trueError ?? []);
      // The ring is a mean of samples too, but of a steadier number.
      const margins = estimators.map(({ estimates }) => (5 * sd(estimates)) / Math.sqrt(estimates.length));
      const isSaidToMiss = (name) => /all three bars miss/.test(landings) || landings.includes(name);
      return (
        ["hold-out", "bootstrap", "10-fold"].every(
          (name, i) => isSaidToMiss(name) === Math.abs(means[i] - rings[i]) > 0.4 * margins[i],
        ) &&
        means.every((_, i) => labelsOf(screen).includes(means[i].toFixed(2)) && rings[i] > aim) &&
        [0, 2].every((i) => isNear(means[i], rings[i], margins[i])) &&
        isNear(means[1] / rings[1], 1, 0.1)
      );
    },
  ],
];
