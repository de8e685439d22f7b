import { labelsOf, marksOf, said } from "../player.mjs";
import { isNear, mean, numbersIn, resultOf, resultsOf, sd } from "./measures.mjs";

export default [
  [said("estimate of the best α is #\\. "), (screen, alpha) => labelsOf(screen).includes(alpha.toFixed(3))],
  [said("Our estimate is # minutes"), (screen, estimate) => isNear(estimate, mean(screen.points.xs), 0.051)],
  [
    said("# answers? never came up\\. Its mean is #,"),
    (screen, missed, own) =>
      isNear(mean(numbersIn(screen.spoken)), own, 0.051) &&
      marksOf(screen).filter(({ kind, style }) => kind === "dot" && style === "ring").length === missed,
  ],
  [
    said("The pile's SD, # minutes"),
    (screen, se) => isNear(se, sd(resultOf(screen, "bootstrap").terms[0].replicates), 0.051),
  ],
  [said("SD of #, and ours #\\. The widths are much alike"), (_, fresh, ours) => isNear(ours / fresh, 1, 0.36)],
  [
    said("SD of #, and ours #\\. Ours is too (wide|narrow)"),
    (screen, fresh, ours, side) => ours > fresh === (side === "wide"),
  ],
  [/Our pile centres on our own mean/, (screen) => isNear(resultOf(screen, "bootstrap").terms[0].bias, 0, 0.8)],
  [
    said("resamples of # rows, we measure #%"),
    (_, n, share) => isNear(share, 100 * (1 - (1 - 1 / n) ** n), 12 / Math.sqrt(n) / 2 + 0.3),
  ],
  [
    said("That gives a standard error of #,"),
    (screen, se) => isNear(se, sd(screen.points.xs) / Math.sqrt(screen.points.size), 0.051),
  ],
  [
    said("It is lowest at α = #"),
    (screen) =>
      (([least, ...others]) => others.every(({ sd }) => sd >= least.sd))(
        resultsOf(screen, "summarize").find(({ series }) => series.length === 22).series,
      ),
  ],
];
