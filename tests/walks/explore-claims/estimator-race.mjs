import { drawn, labelsIn } from "../explorer.mjs";
import { said, valueOf } from "../player.mjs";
import { column, isLeast, isNear } from "./measures.mjs";

export default [
  [
    /Here, (.+?)(?:, narrowly)?: over.* for (.+?)\.(?: |$)/,
    ({ figures }, winner, loser) => {
      const [names, misses] = [column(figures[0], "estimator"), column(figures[0], "RMSE")];
      const placeOf = (name) => names.findIndex((own) => valueOf(own) === name);
      return (
        isLeast(misses, placeOf(winner)) &&
        isLeast(
          misses.map((miss) => -miss),
          placeOf(loser),
        )
      );
    },
  ],
  [
    /star marks the lowest RMSE, that of (.+?)\. (?:No other comes|Within 5% .*? (?:is|are) (.+?)\. The order)/,
    ({ figures, answer }, winner, rivals) => {
      const [names, misses] = [column(figures[0], "estimator"), column(figures[0], "RMSE")];
      const close = names.filter((_, i) => misses[i] <= 1.05 * Math.min(...misses)).map(valueOf);
      const named = [
        winner,
        ...(rivals === undefined
          ? []
          : String(rivals)
              .split(/, | and /)
              .map(valueOf)),
      ];
      const starred = labelsIn(drawn(figures[1].chart)).filter((label) => label.startsWith("★"));
      return (
        String(named.toSorted()) === String(close.toSorted()) &&
        valueOf(starred[0].slice(2)) === winner &&
        answer.includes("narrowly") === close.length > 1
      );
    },
  ],
  [said("ratio of the two is #, so here it does\\."), (_, ratio) => ratio > 1],
  [said("ratio of the two is #, so here it does not"), (_, ratio) => ratio < 1],
  [said("ratio of the two is #, so here they are level"), (_, ratio) => ratio === 1],
  [said("gloomy: 2-fold's bias is #"), (_, bias) => bias > 0],
  [said("though not here: 2-fold's bias is #"), (_, bias) => bias <= 0],
  [said("makes it noisy: the hold-out's SD is #, against #"), (_, own, other) => own > other],
  [said("though not here: the hold-out's SD is #, against #"), (_, own, other) => own <= other],
  [
    said("has # times the variance"),
    ({ figures }, ratio) =>
      isNear(column(figures[0], "variance")[4] / column(figures[0], "variance")[3] / ratio, 1, 0.005),
  ],
];
