import { said } from "../player.mjs";
import { column, isLeast, isNear } from "./measures.mjs";

export default [
  [
    said("(?<!So far, )10-fold picks (.+?), whose true error is #%"),
    ({ figures }, name) => {
      const path = figures[1].working().rows.slice(0, -1);
      return (
        path.length === 10 &&
        isLeast(
          path.map((row) => row[2]),
          path.findIndex(([own]) => own === name),
        )
      );
    },
  ],
  [/still scoring/, ({ figures }) => figures[1].working().rows.length === 1],
  [
    said("below the Bayes error, #%"),
    ({ figures }, bayes) => 100 * Math.min(...column(figures[1], "true")) >= bayes - 0.05,
  ],
  [said("With one neighbour, training error is #%"), (_, error) => error === 0],
  [said("# mistakes / # rows = #%"), (_, mistakes, rows, error) => isNear((100 * mistakes) / rows, error, 0.05)],
];
