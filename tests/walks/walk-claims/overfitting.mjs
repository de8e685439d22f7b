import { said } from "../player.mjs";
import { count, falls, fitsOf, isNear, resultOf, scoreOf } from "./measures.mjs";

export default [
  [said("With # leaves it gets"), (screen, leaves) => count(screen, /^cut \d+$/) === leaves - 1],
  [said("error was #\\. No straight line can get below #"), (_, own, best) => best <= own],
  [
    said("the line's error, now #"),
    (screen, error) =>
      isNear(
        error,
        scoreOf(
          screen,
          fitsOf(screen).find(({ test }) => test.length > 0),
        ),
        0.051,
      ),
  ],
  [
    /It passes through every car/,
    (screen) => screen.points.ys.every((y, row) => isNear(y, fitsOf(screen)[0].fitted[row], 0.01)),
  ],
  [
    said("error goes from # to #\\. The gentle, dashed curve does better, with #"),
    (_, __, ours, gentle) => gentle <= ours,
  ],
  [
    /Bending can only lower the training error/,
    (screen) => falls(resultOf(screen, "crossValidate").candidates.map(({ splitTrainError }) => splitTrainError)),
  ],
  [
    said("true error is lowest at flexibility #, where it is #"),
    (screen, _, risk) => resultOf(screen, "crossValidate").candidates.every(({ error }) => error >= risk - 0.051),
  ],
  [
    said("it gets # of # wrong, so its training error is #%"),
    (screen, wrong, rows, error) => isNear((100 * wrong) / rows, error, 0.51) && count(screen, /^wrong/) === wrong,
  ],
  [
    said("First the tree learns.* lowest with # leaves, #%"),
    (screen, _, least) => 100 * resultOf(screen, "crossValidate").candidates[0].error > least + 5,
  ],
  [
    said("#%\\. Then it overfits: .* #% of its training rows wrong, and #%"),
    (_, least, training, others) => training < least && least < others,
  ],
];
