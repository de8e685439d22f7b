import { said } from "../player.mjs";
import { falls, fitsOf, isNear, resultOf, resultsOf, sd } from "./measures.mjs";

const TRUTH = { B: 2, E: -1.5, H: 1 };
const NAMES = [..."ABCDEFGHIJ"];
const ROWS = 30;

/** A straight fit's slopes, intercept and true error, by the textbook's formula and not by the engine's score. */
function coefficientsOf({ fitted }) {
  const ends = NAMES.map((_, i) => [fitted[ROWS + 4 * i], fitted[ROWS + 4 * i + 2]]);
  const slopes = ends.map(([up, down]) => (up - down) / (2 * Math.sqrt(NAMES.length)));
  const intercept = (ends[0][0] + ends[0][1]) / 2;
  const trueError = slopes.reduce((sum, slope, i) => sum + (slope - (TRUTH[NAMES[i]] ?? 0)) ** 2, 4 + intercept ** 2);
  return { kept: NAMES.filter((_, i) => Math.abs(slopes[i]) > 1e-12), trueError };
}

const fitAt = (screen, type, lambda) =>
  coefficientsOf(fitsOf(screen).find(({ model }) => model.type === type && model.lambda === lambda));
const errorsOf = ({ candidates }) => candidates.map(({ error }) => error);
const leastAt = (values) => values.indexOf(Math.min(...values));
const stepErrors = (screen) => resultOf(screen, "forwardSelect").steps.map(({ error }) => error);

/** The places of the least error, and of the strongest penalty within one standard error of it. */
function choicesOf(result) {
  const errors = errorsOf(result);
  const best = leastAt(errors);
  return [best, errors.findLastIndex((error) => error <= errors[best] + result.candidates[best].se)];
}

/** The least-squares slope less each penalized one, as shares of it: ridge's, and then the lasso's. */
function shrinkings(screen) {
  const rise = ({ grid }) => grid[1] - grid[0];
  const own = (type) => fitsOf(screen).filter(({ model }) => model.type === type);
  return { free: rise(own("linear")[0]), ridge: own("ridge").map(rise), lasso: own("lasso").map(rise) };
}

export default [
  [
    /Feature (\w) has the lowest error/,
    (screen, name) => NAMES[leastAt(errorsOf(resultOf(screen, "crossValidate")))] === name,
  ],
  [
    said("The error is lowest, #, with # features?\\. Any more score worse"),
    (screen, least, count) =>
      leastAt(stepErrors(screen)) === count - 1 && count < 10 && isNear(stepErrors(screen)[count - 1], least, 0.051),
  ],
  [
    said("only B, E and H matter\\. We picked (?:all )?# of those, and (\\w+) of the useless .* true error is #\\."),
    (screen, real, useless, trueError) => {
      const { selected } = resultOf(screen, "forwardSelect");
      return (
        selected.filter((name) => name in TRUTH).length === real &&
        selected.length === real + (useless === "none" ? 0 : useless) &&
        isNear(coefficientsOf(fitsOf(screen)[selected.length - 1]).trueError, trueError, 0.051)
      );
    },
  ],
  [
    said("scored #, and its true error is #\\. The score that made the choice flatters"),
    (_, own, truth) => own < truth,
  ],
  [
    /Ridge only shrinks a slope by a share\. The lasso takes an amount off/,
    (screen) => {
      const { free, ridge, lasso } = shrinkings(screen);
      // The first penalties are evenly spaced, so the lasso's steps are equal until it reaches zero.
      const steps = [free, ...lasso.slice(0, 3)].flatMap((rise, i) => (lasso[i] === 0 ? [] : [rise - lasso[i]]));
      return (
        ridge.every((rise) => rise / free > 0 && rise / free < 1) &&
        lasso.at(-1) === 0 &&
        steps.every((step) => isNear(step, steps[0], 1e-6))
      );
    },
  ],
  [
    said("At λ = #, ridge keeps # of the ten\\. The lasso keeps (\\w+) of the real features, and (\\w+) of"),
    (screen, lambda, ridge, ...counts) => {
      const [real, useless] = counts.map((count) => (count === "none" ? 0 : count));
      const { kept } = fitAt(screen, "lasso", lambda);
      return ridge === 10 && kept.length === real + useless && kept.filter((name) => name in TRUTH).length === real;
    },
  ],
  [
    /even useless features get slopes/,
    (screen) => fitAt(screen, "lasso", 0.02).kept.filter((name) => !(name in TRUTH)).length >= 3,
  ],
  [
    /the training error would always pick the weakest penalty/,
    (screen) => falls(fitsOf(screen).map(({ trainError }) => -trainError)),
  ],
  [
    said("is at λ = #\\. .* keeps # of the 3 real features, and # useless"),
    (screen, lambda, real, useless) => {
      const { kept } = fitAt(screen, "lasso", lambda);
      return kept.length === real + useless && kept.filter((name) => name in TRUTH).length === real;
    },
  ],
  [
    said("strongest of those: λ = #\\. It keeps # .* minimum's #\\. Here that costs (some|no) .* is #, against #"),
    (screen, lambda, kept, keptByMinimum, cost, ...trueErrors) => {
      const result = resultOf(screen, "crossValidate");
      const lambdas = choicesOf(result).map((place) => result.candidates[place].model.lambda);
      const fits = lambdas.toReversed().map((own) => fitAt(screen, "lasso", own));
      return (
        lambdas[1] === lambda &&
        fits[0].kept.length === kept &&
        fits[1].kept.length === keptByMinimum &&
        fits[0].trueError > fits[1].trueError === (cost === "some") &&
        fits.every(({ trueError }, i) => isNear(trueError, trueErrors[i], 0.0051))
      );
    },
  ],
  ...[/the minimum holds stiller/, /the one-SE choice holds stiller/].map((pattern, stiller) => [
    pattern,
    (screen) => {
      const choices = resultsOf(screen, "crossValidate").map(choicesOf);
      const spreads = [0, 1].map((i) => sd(choices.map((own) => own[i])));
      return spreads[stiller] < spreads[1 - stiller];
    },
  ]),
];
