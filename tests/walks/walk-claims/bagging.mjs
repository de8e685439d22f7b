import { Table, split } from "../../../js/index.js";
import { formulaOf, marksOf, said } from "../player.mjs";
import { count, fitsOf, isNear, mean, numbersIn, resultOf, resultsOf, sd } from "./measures.mjs";

/** A full tree on one feature gives the mean of the nearest rows in its bag, and the lower ones in a tie. */
function treeOn({ xs, ys }, bag, x) {
  const [nearest] = bag.map((row) => xs[row]).sort((a, b) => Math.abs(a - x) - Math.abs(b - x) || a - b);
  return mean(bag.filter((row) => xs[row] === nearest).map((row) => ys[row]));
}

/** Only the resamples come from the engine: the trees, their means and the errors are worked out here. */
function bagsOf({ points, settings: { seed } }) {
  const table = Table.fromColumns({ x: points.xs });
  const { splits } = split(table, { scheme: { method: "bootstrap", repeats: 20 }, seed });
  table.free();
  return splits.map(({ train }) => train);
}

const answersOf = (screen) => bagsOf(screen).map((bag) => treeOn(screen.points, bag, 150));
const votesOn = (screen, row) =>
  bagsOf(screen)
    .filter((bag) => !bag.includes(row))
    .map((bag) => treeOn(screen.points, bag, screen.points.xs[row]));
const markedRow = (screen) =>
  screen.points.rows.find((row) => marksOf(screen).some(({ key, shape }) => key === screen.points.key(row) && shape));
const isShown = (shown, value, digits = 1) => isNear(shown, value, 0.5001 * 10 ** -digits);

const forestWith = (screen, option, value) =>
  resultsOf(screen, "fit")
    .filter(({ model }) => model[option] === value)
    .sort((a, b) => b.model.trees - a.model.trees)[0].outOfBagError;

export default [
  [said("follows every bump\\. It says #"), ({ points }, says) => isShown(says, treeOn(points, points.rows, 150))],
  [
    said("missed the # hollow cars?, and its tree says #"),
    (screen, missed, says) =>
      missed === screen.points.size - new Set(bagsOf(screen)[0]).size && isShown(says, answersOf(screen)[0]),
  ],
  [
    said("answers run from # to #"),
    (screen, low, high) =>
      isShown(low, Math.min(...answersOf(screen))) && isShown(high, Math.max(...answersOf(screen))),
  ],
  [said("run from # to #\\. A tree hangs"), (_, low, high) => high - low >= 0.9],
  [said("For our new car it says #"), (screen, says) => isShown(says, mean(answersOf(screen).slice(0, 2)))],
  [said("The mean of all 20 says #"), (screen, says) => isShown(says, mean(answersOf(screen)))],
  [
    /So their steps line up/,
    (screen) => {
      const [{ test, grid }, { horsepower }] = [fitsOf(screen)[1], resultOf(screen, "columns")];
      const drawn = [...new Set(horsepower.filter((_, row) => !test.includes(row)))].sort((a, b) => a - b);
      const cuts = drawn.slice(1).map((x, i) => (x + drawn[i]) / 2);
      const [xs] = resultOf(screen, "predict").axes;
      const steps = xs.filter((_, i) => Math.abs(grid[i + 1] - grid[i]) > 1e-9);
      return steps.length > 5 && steps.every((x) => cuts.some((cut) => isNear(cut, x + 0.5, 0.501)));
    },
  ],
  [
    said("an SD of # on average, and the bagged ones #"),
    (screen, ...shown) =>
      shown[1] < shown[0] &&
      ["tree", "forest"].every((type, i) => {
        const grids = fitsOf(screen).flatMap(({ model, grid }) => (model.type === type ? [grid] : []));
        return isShown(shown[i], mean(grids[0].map((_, x) => sd(grids.map((grid) => grid[x])))));
      }),
  ],
  [
    said("error averages #, and the bagged trees' #\\. Bagging won in # of"),
    (screen, single, bagged, wins) => {
      const [trees, bags] = ["tree", "forest"].map((type) =>
        fitsOf(screen)
          .filter(({ model }) => model.type === type)
          .map(({ test, losses }) => mean(test.map((row) => losses[row]))),
      );
      const won = bags.filter((error, i) => error < trees[i]).length;
      return isShown(single, mean(trees)) && isShown(bagged, mean(bags)) && wins === won && bagged < single;
    },
  ],
  [
    said("out of the bag for # of the 20 trees"),
    (screen, out) => out === votesOn(screen, markedRow(screen)).length && out === count(screen, /^vote /),
  ],
  [
    said("It says # where the car does #, a miss of #"),
    (screen, says, does, miss) => {
      const verdict = mean(votesOn(screen, markedRow(screen)));
      return isShown(says, verdict) && isShown(miss, Math.abs(does - verdict));
    },
  ],
  [
    said("The mean squared miss, #, is the out-of-bag error"),
    (screen, error) => {
      const { rows, ys } = screen.points;
      const judged = rows.filter((row) => votesOn(screen, row).length > 0);
      const squares = judged.map((row) => (ys[row] - mean(votesOn(screen, row))) ** 2);
      return isShown(error, mean(squares)) && numbersIn(formulaOf(screen)).at(-2) === judged.length;
    },
  ],
  [
    said("the training error is # and the out-of-bag error is #\\. More trees do not overfit: the curves level off"),
    (screen, training, error) => {
      const [first, half] = [1, 50].map((trees) => forestWith(screen, "trees", trees));
      return training < error / 3 && Math.abs(error - half) < (first - error) / 4;
    },
  ],
  [
    said("10-fold says #, close to the out-of-bag #"),
    (screen, folded, error) =>
      isShown(folded, resultOf(screen, "crossValidate").candidates.at(-1).error, 2) &&
      isShown(error, forestWith(screen, "trees", 100), 2) &&
      isNear(error / folded, 1, 0.2),
  ],
  [
    said("Bagging 100 trees gives an out-of-bag error of #"),
    (screen, error) => isShown(error, forestWith(screen, "tries", 6), 2),
  ],
  [
    said("among # features.*its out-of-bag error is #"),
    (screen, tries, error) => isShown(error, forestWith(screen, "tries", tries), 2),
  ],
  [
    said("The lowest is #, with # offered.* plain tree scores # by .* far better than one, needs little tuning"),
    (screen, error, tries, plain) => {
      const errors = [1, 2, 3, 4, 5, 6].map((offer) => forestWith(screen, "tries", offer));
      return (
        errors[tries - 1] === Math.min(...errors) &&
        isShown(error, errors[tries - 1], 2) &&
        errors.every((own) => own < 0.8 * plain && own < 1.25 * error)
      );
    },
  ],
];
