import { said } from "../player.mjs";
import { fitsOf, isNear, resultOf } from "./measures.mjs";

export default [
  [said("too kind, by #\\. The hold-out is too gloomy, by #"), (_, kind, gloomy) => kind > 0 && gloomy > 0],
  [
    /pile is narrow, but its bias/,
    (screen) =>
      (([training, ...others]) => others.every(({ sd }) => training.sd < sd))(
        resultOf(screen, "study").candidates[0].estimators,
      ),
  ],
  [
    said("Most of the gain comes early\\. The bias is # with 2 folds, # with 8, and # with"),
    (_, two, eight, last) => two - eight > 3 * Math.abs(eight - last),
  ],
  [said("SD levels off too: #, and then #"), (_, eight, last) => isNear(last / eight, 1, 0.15)],
  [
    said("share # of the first one's # training rows"),
    (screen, shared, rows) =>
      (([a, b]) => 16 - new Set([...a.test, ...b.test]).size === shared && rows >= shared)(fitsOf(screen)),
  ],
  [
    said("RMSE of #, and .* with #\\."),
    (screen, best, worst) =>
      resultOf(screen, "study").candidates[0].estimators.every(
        ({ rmse }) => rmse >= 0.95 * best && rmse <= 1.05 * worst,
      ),
  ],
];
