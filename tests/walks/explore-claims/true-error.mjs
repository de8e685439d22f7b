import { drawn } from "../explorer.mjs";
import { said } from "../player.mjs";
import { column, isLeast, isNear } from "./measures.mjs";

export default [
  [
    said("picks # df, which is the best"),
    ({ figures }, df) =>
      ["true", "10-fold"].every((name) => isLeast(column(figures[1], name), column(figures[1], "df").indexOf(df))),
  ],
  [
    said("picks # df, where the best is #\\."),
    ({ figures }, df, best) =>
      df !== best && isLeast(column(figures[1], "true"), column(figures[1], "df").indexOf(best)),
  ],
  [
    said("At # df it estimates an error of #, against a true #"),
    ({ figures }, df, estimate, truth) => {
      const [, ownTruth, , ownEstimate] = figures[1].working().rows.find(([own]) => own === df);
      return isNear(ownEstimate, estimate, 0.005) && isNear(ownTruth, truth, 0.005);
    },
  ],
  [said("costs #% more"), (_, cost) => cost > 0],
  [
    said("No true error can be below the noise, #"),
    ({ figures }, noise) => Math.min(...column(figures[1], "true")) >= noise,
  ],
  [/rings mark/, ({ figures }) => drawn(figures[1].chart).match(/<circle class="ring"|[↑↓]/g).length === 3],
];
