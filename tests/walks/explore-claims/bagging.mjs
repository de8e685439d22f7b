import { Table, predict } from "../../../js/index.js";
import { said, tableOf } from "../player.mjs";
import { column, isLeast, isNear, mean, stat } from "./measures.mjs";

const FEATURES = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"];

/** Each tree's predictions. A smaller forest is the first trees of a larger one, so they are differences of sums. */
function treesOf(table, { target, features, trees, tries, seed }) {
  const counts = Array.from({ length: trees }, (_, i) => i + 1);
  const { candidates } = predict(table, { target, features, models: [{ type: "forest", tries, trees: counts }], seed });
  table.free();
  return candidates.map(({ fitted }, i) =>
    fitted.map((y, row) => (i + 1) * y - i * (candidates[i - 1]?.fitted[row] ?? 0)),
  );
}

/**
 * The out-of-bag predictions of each car, without the engine's own. A forest draws its bags from the rows in order of
 * their values, so one on the cars' ranks has the same bags, and its trees get right exactly the ranks that they drew.
 */
async function votesOf(settings) {
  const auto = await tableOf({ example: "Auto" });
  const columns = ["mpg", ...FEATURES].map((name) => auto.column(name));
  const [ys] = columns;
  const order = [...ys.keys()].sort((a, b) => columns.map((values) => values[a] - values[b]).find(Boolean) ?? 0);
  const ranks = ys.map((_, row) => order.indexOf(row));
  const trees = treesOf(auto, { ...settings, target: "mpg", features: FEATURES });
  const ranked = Table.fromColumns({ x: ranks, y: ranks });
  const tracers = treesOf(ranked, { ...settings, target: "y", features: ["x"], tries: 1 });
  return ys.map((y, row) => ({
    y,
    votes: trees.filter((_, i) => Math.abs(tracers[i][row] - ranks[row]) > 0.5).map((tree) => tree[row]),
  }));
}

export default [
  [
    said("needs no refitting, is #"),
    async ({ settings }, error) => {
      const judged = (await votesOf(settings)).filter(({ votes }) => votes.length > 0);
      return isNear(error, mean(judged.map(({ y, votes }) => (y - mean(votes)) ** 2)), 0.005);
    },
  ],
  [said("^Yes\\..* scores #, against # for a plain tree"), (_, forest, tree) => forest < tree],
  [said("^Not with so few\\..* scores #, against # for a plain tree"), (_, forest, tree) => forest >= tree],
  [/^One tree is not yet/, ({ settings }) => settings.trees === 1],
  [
    /the errors level off/,
    ({ figures }) =>
      ["out of bag", "10-fold"].every((name) => {
        const errors = column(figures[0], name);
        return Math.abs(errors.at(-1) - errors.at(-2)) < (errors[0] - errors.at(-1)) / 8;
      }),
  ],
  [
    /a car has very few judges/,
    async ({ settings }) => mean((await votesOf(settings)).map(({ votes }) => votes.length)) < 4,
  ],
  [said("beyond these #, where 10-fold grows # more"), (_, trees, more) => more === 10 * trees],
  [said("The training error, #, lets"), (page, error) => error < stat(page, "Out-of-bag error")],
  [/which is plain bagging/, ({ settings }) => settings.tries === FEATURES.length],
  [
    said("lowest with # offered, at #"),
    ({ figures }, tries, error) => {
      const errors = column(figures[1], "out of bag");
      return isLeast(errors, tries - 1) && isNear(error, errors[tries - 1], 0.005);
    },
  ],
];
