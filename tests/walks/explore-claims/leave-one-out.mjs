import { said } from "../player.mjs";
import { isNear, stat } from "./measures.mjs";

export default [
  [said("give #, and # refits give #"), (_, closed, __, refits) => closed === refits],
  [said("the refits are at # of #"), (_, done, rows) => done < rows],
  [
    said("misses it by #\\..*dividing by 1 − # gives #\\. The refit without it misses by #"),
    (_, residual, leverage, result, refit) =>
      result === refit && isNear(residual / (1 - leverage), result, 0.015 + Math.abs(result) / 1000),
  ],
  [/leverage is all but 1/, (page) => stat(page, "This row's leverage") === 1],
];
