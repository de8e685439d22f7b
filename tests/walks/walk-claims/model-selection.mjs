import { marksOf, said } from "../player.mjs";
import { falls, fitsOf, isNear, numbersIn, resultsOf } from "./measures.mjs";

export default [
  [
    /can only lower the winning score/,
    (screen) =>
      falls(
        marksOf(screen)
          .filter(({ key }) => /^validation \d/.test(key))
          .map(({ at }) => -at[1]),
      ),
  ],
  [
    said("With 1 candidate, the winner averages #% on validation and #%"),
    (_, validation, test) => isNear(validation, test, 6),
  ],
  [
    /candidates, and chose/,
    (screen) =>
      ((results) =>
        results.find(({ candidates }) => candidates.length > 1).best ===
        results.find(({ candidates }) => candidates.length === 1).candidates[0].choices[0].index)(
        resultsOf(screen, "crossValidate"),
      ),
  ],
  [said("with #% wrong\\."), (screen, least) => Math.min(...numbersIn(screen.spoken)) === least],
  [
    said("gets #% of the test set wrong, against #% in the contest\\. That is (worse|no worse)"),
    (screen, after, before, verdict) =>
      after > before === (verdict === "worse") && isNear(100 * fitsOf(screen)[0].testError, after, 0.51),
  ],
  [
    /The winner changes from turn to turn/,
    (screen) => new Set(resultsOf(screen, "crossValidate")[0].candidates[0].choices.map(({ index }) => index)).size > 1,
  ],
  [
    said("averages #% on the rows that chose it, and #% on sealed rows\\. Never"),
    (_, validation, test) => validation <= test,
  ],
];
