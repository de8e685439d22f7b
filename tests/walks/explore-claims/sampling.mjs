import { said } from "../player.mjs";
import { column, isNear, stat } from "./measures.mjs";

export default [
  [said("rule gives #, which is near the #"), (_, rule, se) => isNear(se / rule, 1, 0.21)],
  [said("rule gives #, which is some way from the #"), (_, rule, se) => !isNear(se / rule, 1, 0.19)],
  [said("rule gives #"), (page, rule) => isNear(rule, stat(page, "The town's SD") / Math.sqrt(page.settings.n), 0.01)],
  [
    said("of # samples of # people run from # to # minutes"),
    ({ figures }, samples, _, low, high) => {
      const means = column(figures[1], "mean");
      return (
        means.length === samples && isNear(Math.min(...means), low, 0.05) && isNear(Math.max(...means), high, 0.05)
      );
    },
  ],
];
