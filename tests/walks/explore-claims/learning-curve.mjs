import { said } from "../player.mjs";
import { column, isNear, stat } from "./measures.mjs";

const at = ({ figures }, name, rows) => column(figures[1], name)[column(figures[1], "rows").indexOf(rows)];
/** The first few samples are too few to judge a long-run claim by. */
const isEarly = ({ data }) => data.places.datasets < 30;
const leadOf = (page) => stat(page, "Line's true error") - stat(page, "Tree's true error");
const gapOf = (page, model, rows) => at(page, `${model}, true`, rows) - at(page, `${model}, training`, rows);

export default [
  [/the tree has the lower true error/, (page) => leadOf(page) > 0],
  [/the line has the lower true error/, (page) => leadOf(page) < 0],
  [
    said("With # rows, .* tree's from # to #, and the line's from # to #"),
    (page, n, ...shown) =>
      ["tree, true", "line, true"]
        .flatMap((name) => [at(page, name, n), at(page, name, 2 * n)])
        .every((error, i) => isNear(error, shown[i], 0.005)),
  ],
  [
    said("At # rows, the gap .* is about # for the tree, and # for the line\\. More rows close that gap"),
    (page, n, ...gaps) =>
      ["tree", "line"].every(
        (model, i) =>
          isNear(gapOf(page, model, n), gaps[i], 0.05) &&
          (isEarly(page) || gapOf(page, model, 320) < gapOf(page, model, 10) / 4),
      ),
  ],
  [
    /or take a true error below the noise/,
    (page) =>
      ["tree, true", "line, true"].every(
        (name) => Math.min(...column(page.figures[1], name)) > stat(page, "Noise's variance"),
      ),
  ],
  [
    said("reports the tree's curve at # rows.* reports it at # rows.* belongs near # rows"),
    ({ figures, settings: { n }, data }, half, most, bag) => {
      const isRight = half === n / 2 && most === (9 * n) / 10 && isNear(bag, n * (1 - (1 - 1 / n) ** n), 1);
      if (isEarly({ data })) return isRight;
      const isPlaced = ([name, , truth, mean, se]) =>
        isNear(mean, truth, 5 * se + (name === "bootstrap" ? 0.1 * truth : 0));
      return isRight && figures[2].working().rows.every(isPlaced);
    },
  ],
  [/stops short of the rows/, ({ figures, settings }) => Math.max(...column(figures[3], "rows")) < settings.n],
];
