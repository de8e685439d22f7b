import { fixed, range } from "../../text/format.js";
import { numberOf, questions } from "../../questions/question.js";

/** Cars at the ends of the range of horsepower, which pull hard on a curve. The default is not among them. */
const OUTER_ROWS = [7, 8, 9, 14, 20, 26, 28, 67, 94, 95, 102];

export default questions([
  {
    name: "honest-miss",
    title: "A row's miss when the fit has not seen it",
    moves: ["row", "degree"],
    pose(pick) {
      const [row, degree] = [pick(OUTER_ROWS), pick([3, 4, 5, 6])];
      return {
        ask: `Use least squares of degree ${degree}. If the car in row ${row} were new to the curve, by how many miles per gallon would the curve miss it? Give two decimals, and no sign.`,
        async solve(look) {
          const page = await look({ row, degree });
          const [residual, leverage, loss] = ["residual", "leverage", "held-out loss"].map(
            (name) => page.column(1, name)[row - 1],
          );
          const [seen, miss] = [Math.abs(residual), Math.sqrt(loss)].map((size) => fixed(size));
          return {
            answer: miss,
            because: `The refit without it misses by ${miss}. With the car in, the miss is ${seen}, because the car pulls the curve towards itself. Dividing by 1 − its leverage undoes that pull, with no refit.`,
            mistakes: [
              {
                answer: seen,
                because: "That is the miss of the curve that was fitted with this car, and pulled by it.",
              },
              { answer: fixed(-Math.sqrt(loss)), because: "Give the size of the miss, without its sign." },
              { answer: fixed(loss), because: "That is the miss squared. Give the miss itself." },
              { answer: fixed(leverage), because: "That is the car's leverage: how hard it pulls, and not its miss." },
            ],
            hint: `Set Degree to ${degree} and Row left out to ${row}. The text under the figures works that row through.`,
          };
        },
      };
    },
  },
  {
    name: "hardest-pull",
    title: "Which row pulls the fit hardest",
    moves: ["row", "degree"],
    pose(pick) {
      const degree = pick([1, 3, 4]);
      const rows = [pick(OUTER_ROWS), ...[1, 100, 200].map((first) => first + pick(range(30, 60)))].sort(
        (a, b) => a - b,
      );
      const option = (/** @type {number} */ row) => `Row ${row}`;
      return {
        ask: `Use least squares of degree ${degree}. One car's miles per gallon will be mistyped, 10 too high. For which of these would the curve, at that car, be dragged furthest?`,
        options: rows.map(option),
        async solve(look) {
          const leverages = (await look({ degree })).column(1, "leverage");
          const shown = (/** @type {number} */ row) => fixed(leverages[row - 1], 3);
          const most = fixed(Math.max(...rows.map((row) => leverages[row - 1])), 3);
          return {
            answer: rows.filter((row) => shown(row) === most).map(option),
            because: `It has the most leverage, ${most}, so the curve there would rise by about ${fixed(10 * numberOf(most), 1)}. Leverage comes from horsepower alone: a car with few others near it pulls hardest.`,
            mistakes: rows
              .filter((row) => shown(row) !== most)
              .map((row) => ({
                answer: option(row),
                because: `That row's leverage is ${shown(row)}, so the curve follows it only that share of the way. Another pulls harder.`,
              })),
            hint: "Leave each of these rows out in turn, and compare their leverages.",
          };
        },
      };
    },
  },
  {
    name: "gain-over-line",
    title: "What a curve gains on new rows",
    moves: ["model", "degree"],
    pose(pick) {
      const [model, name] = pick([
        ["linear", "least squares"],
        ["ridge", "ridge"],
      ]);
      const degree = pick(range(3, 10));
      return {
        ask: `Use ${name}. By how much should the mean squared error on new cars fall, if you swap degree 1 for degree ${degree}?`,
        async solve(look) {
          const page = await look({ model, degree });
          const line = page.stat(`${model === "ridge" ? "Ridge" : "Least squares"}, degree 1`);
          const curve = page.stat("Closed form");
          const training = page.column(2, "training error");
          const gain = fixed(numberOf(line) - numberOf(curve));
          return {
            answer: gain,
            tolerance: 0.011,
            because: `Leave-one-out gives ${line} at degree 1 and ${curve} at degree ${degree}, a fall of ${gain}. The closed form is that error exactly, though it takes one fit.`,
            mistakes: [
              { answer: curve, because: `That is the error at degree ${degree}. How far is it below degree 1's?` },
              {
                answer: fixed(training[0] - training[degree - 1]),
                because: "That is the fall in training error. New cars are like the held-out ones.",
              },
            ],
            hint: `Set Model and Degree. The closed form is the leave-one-out error at the degree that you set.`,
          };
        },
      };
    },
  },
]);
