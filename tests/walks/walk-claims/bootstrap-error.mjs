import { formulaOf, said } from "../player.mjs";
import { count, fitsOf, isNear, mean, numbersIn } from "./measures.mjs";

export default [
  [
    said("With R = # it says #%"),
    (screen, _, plus) =>
      ((a, low, b, high) => isNear(a * low + b * high, plus, 1.3))(...numbersIn(formulaOf(screen)).slice(-5)),
  ],
  [said("less is learnt by heart\\. With R = #"), (_, rate) => rate < 0.5],
  [said("It gets #% wrong\\. A point in the bag"), (_, error) => error === 0],
  [
    said("# of those # gets? the wrong answer"),
    (screen, wrong, out) => count(screen, / ring$/) === wrong && count(screen, /^asks/) === out,
  ],
  [
    said("# of the \\d+ hidden points ha(?:s|ve) a copy in training, and 1-NN gets #"),
    (_, twins, right) => right === twins,
  ],
  [said("gets #% wrong on its own bag, and #% on all"), (_, own, all) => all >= own],
  [
    said("the mean gap is #%"),
    (screen, gap) =>
      isNear(gap, 100 * mean(fitsOf(screen).map(({ losses, trainError }) => mean(losses) - trainError)), 0.51),
  ],
  [
    said("to the error out of the bag: here, to #%"),
    (screen, blend) =>
      ((_, training, __, out) => isNear(training + 0.632 * (out - training), blend, 1.01))(
        ...numbersIn(formulaOf(screen)),
      ),
  ],
  [said("\\.632 says #% and \\.632\\+ says #%, against a true #%"), (_, fixed, plus) => plus >= fixed],
];
