import { marksOf, said } from "../player.mjs";
import { count, isNear, resultOf } from "./measures.mjs";

export default [
  [
    said("# of # wrong is a training error of #%"),
    (screen, wrong, rows, error) => isNear((100 * wrong) / rows, error, 0.51) && count(screen, / ring$/) === wrong,
  ],
  [
    said("makes # mistakes? in all, so .* is #%"),
    (screen, wrong, error) => isNear((100 * wrong) / screen.points.size, error, 0.51),
  ],
  [
    said("Of its # nearest, # say (apple|pear)"),
    (screen, k, votes, kind) =>
      votes > k / 2 &&
      marksOf(screen).filter(({ key, tone }) => key.endsWith("vote") && tone === (kind === "apple" ? "a" : "b"))
        .length === votes,
  ],
  [said("With k = 1, the training error is #%"), (_, error) => error === 0],
  [said("true error is #%, against the Bayes error of #%"), (_, own, bayes) => own >= bayes],
  [said("cannot follow .* true error is #%"), (screen, error) => error > 100 * resultOf(screen, "study").floor + 3],
];
