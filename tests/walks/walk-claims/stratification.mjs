import { said } from "../player.mjs";
import { isNear, numbersIn, resultOf, resultsOf } from "./measures.mjs";

export default [
  [
    said("fold # has no ill patient.* We tried 100 deals, and # of them"),
    (screen, fold, unlucky) => numbersIn(screen.spoken)[fold - 1] === 0 && unlucky > 80,
  ],
  [said("looks perfect.* gets #% wrong"), (screen, worst) => / 0%/.test(screen.spoken) && worst >= 33],
  [
    /Every fold has 1 ill patient.* 17% on each/,
    (screen) => resultOf(screen, "crossValidate").candidates[0].foldErrors.every((error) => isNear(error, 1 / 6, 1e-9)),
  ],
  [
    /one stay from each band/,
    (screen) =>
      ((days) =>
        resultsOf(screen, "split").some(({ splits }) =>
          splits.every(
            ({ test }) =>
              new Set(test.map((row) => Math.floor(days.filter((day) => day < days[row]).length / 5))).size === 6,
          ),
        ))(resultOf(screen, "columns").y),
  ],
  [
    said("run from # to #; before, they ran from # to #\\. The folds are more alike"),
    (_, low, high, oldLow, oldHigh) => high - low <= oldHigh - oldLow + 0.2,
  ],
  [
    said("SD of # when dealt plainly, and # when stratified\\. Stratifying steadies"),
    (_, plain, stratified) => stratified < plain,
  ],
];
