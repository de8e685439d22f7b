import { said } from "../player.mjs";
import { isNear } from "./measures.mjs";

export default [
  [said("leverages give #, and 392 refits give #"), (_, closed, refits) => closed === refits],
  [said("the refits are at # of 392"), (_, done) => done < 392],
  [
    said("misses it by #\\..*dividing by 1 − # gives #\\. The refit without it misses by #"),
    (_, residual, leverage, result, refit) => result === refit && isNear(residual / (1 - leverage), result, 0.015),
  ],
];
