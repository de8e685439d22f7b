import { said } from "../player.mjs";
import { column, isNear, mean } from "./measures.mjs";

export default [
  // The guarantee itself. Ties among the cars, and 200 deals, leave a little room.
  [said("it holds #% on average"), ({ settings }, share) => isNear(share, settings.level, 2.5)],
  [
    said("it holds #% on average"),
    ({ figures }, share) => isNear(share, 100 * mean(column(figures[2], "share inside")), 0.05),
  ],
  [
    said("rounded up, is #, and the score in that place is #"),
    ({ figures, settings }, place, score) =>
      place === Math.ceil((settings.level * (settings.hidden + 1)) / 100) &&
      isNear(score, column(figures[0], "score").toSorted((a, b) => a - b)[place - 1], 0.005),
  ],
  [
    said("kinds of car get from #% to #%"),
    ({ figures }, least, most) =>
      isNear(least, 100 * Math.min(...column(figures[1], "share inside")), 0.05) &&
      isNear(most, 100 * Math.max(...column(figures[1], "share inside")), 0.05),
  ],
];
