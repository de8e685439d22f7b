import { said } from "../player.mjs";
import { column, isLeast, isNear, leastAt, mean } from "./measures.mjs";

const placeOf = ({ figures }, lambda) => column(figures[2], "λ").indexOf(lambda);

/** How many slopes of the first figure are not zero. */
const keptAt = (page, lambda) =>
  page.figures[0]
    .working()
    .rows[placeOf(page, lambda)].slice(2)
    .filter((slope) => slope !== 0).length;

function oneSeOf({ figures }) {
  const errors = column(figures[2], "10-fold");
  const reach = Math.min(...errors) + column(figures[2], "SE")[leastAt(errors)];
  return errors.findLastIndex((error) => error <= reach);
}

/** The variance of each choice's notch, over the shuffles. */
const variancesOf = (page) =>
  page.figures[3].working().rows.map((row) => {
    const places = row.slice(2).map((lambda) => placeOf(page, lambda));
    return mean(places.map((place) => (place - mean(places)) ** 2));
  });

export default [
  [
    said("is lowest, #, at λ = #, which keeps # of"),
    (page, least, lambda, kept) => {
      const errors = column(page.figures[2], "10-fold");
      const place = placeOf(page, lambda);
      return isLeast(errors, place) && isNear(errors[place], least, 0.005) && keptAt(page, lambda) === kept;
    },
  ],
  [
    said("The one-SE choice is λ = #, which keeps #"),
    (page, lambda, kept) => oneSeOf(page) === placeOf(page, lambda) && keptAt(page, lambda) === kept,
  ],
  [/The one-SE choice is the same/, (page) => isLeast(column(page.figures[2], "10-fold"), oneSeOf(page))],
  [
    /The penalty pulls the slopes towards zero/,
    ({ figures, settings: { method } }) => {
      const sizes = figures[0]
        .working()
        .rows.map((row) => mean(row.slice(2).map((slope) => Math.abs(slope) ** (method === "lasso" ? 1 : 2))));
      return sizes.at(-1) < sizes[12] && sizes[12] < sizes[0];
    },
  ],
  [/the minimum holds stiller/, (page) => variancesOf(page)[0] < variancesOf(page)[1]],
  [/the one-SE choice holds stiller/, (page) => variancesOf(page)[1] < variancesOf(page)[0]],
  [
    /the (minimum|one-SE choice) holds stiller, though often stuck at an end/,
    ({ figures }, name) =>
      figures[3]
        .working()
        .rows.find(([own]) => own === name)
        .slice(2)
        .filter((lambda) => lambda === 0.02 || lambda === 5).length >= 10,
  ],
  [
    said("minimum's true error is #, and the one-SE choice's is #"),
    (page, ...shown) =>
      [leastAt(column(page.figures[2], "10-fold")), oneSeOf(page)].every(
        (place, i) => shown[i] > 4 && isNear(column(page.figures[2], "true")[place], shown[i], 0.005),
      ),
  ],
  [
    said("stops at # features?, where leave-one-out says # and the true error is #"),
    ({ figures }, count, own, truth) => {
      const [, , ownError, trueError] = figures[1].working().rows[count - 1];
      return (
        isLeast(column(figures[1], "leave-one-out"), count - 1) &&
        isNear(ownError, own, 0.005) &&
        isNear(trueError, truth, 0.005)
      );
    },
  ],
];
