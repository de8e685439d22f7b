import { formulaOf, said } from "../player.mjs";
import { count, isNear, mean, numbersIn, replicatesOf, sd } from "./measures.mjs";

export default [
  [
    said("standard error is #[.,].*\\s.*rule below comes close"),
    (screen, se) => isNear(numbersIn(formulaOf(screen)).at(-1) / se, 1, 0.17),
  ],
  [
    said("mean, # minutes, is our estimate of the town's mean, #\\. It is too (high|low)"),
    (_, own, truth, side) => own > truth === (side === "high"),
  ],
  [
    said("Their mean, # minutes"),
    (screen, own) => isNear(own, replicatesOf(screen)[0], 0.051) && count(screen, /^person/) === 400,
  ],
  [
    /pile up round the town's mean\. Most land near it/,
    (screen) =>
      isNear(mean(replicatesOf(screen)), 24.7, 0.4) &&
      replicatesOf(screen).filter((value) => isNear(value, 24.7, 3)).length > 600,
  ],
  [said("A typical dot lies # minutes"), (screen, spread) => isNear(spread, sd(replicatesOf(screen)), 0.051)],
  [said("only halve it, roughly\\. With 40 .* is #, against #"), (_, forty, ten) => isNear(forty / ten, 0.5, 0.1)],
];
