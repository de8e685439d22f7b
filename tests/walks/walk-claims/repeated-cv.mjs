import { marksOf, said } from "../player.mjs";
import { count, resultOf, sd } from "./measures.mjs";

export default [
  [
    said("# cars? ha(?:s|ve) never been hidden"),
    (screen, never) => marksOf(screen).filter(({ parts }) => parts === "never").length === never,
  ],
  [
    said("their mean settles.* between # and #"),
    (screen, low, high) => high - low < sd(resultOf(screen, "crossValidate").candidates[0].foldErrors) / 3,
  ],
  [
    /In rounds, every car has been hidden 5 times/,
    (screen) => screen.points.rows.every((row) => count(screen, new RegExp(`^tally 1 ${row} \\d+$`)) === 5),
  ],
  [said("moved by #, and the rounds by #\\. With equal turns, the mean"), (_, random, rounds) => rounds <= random],
  [said("Other samples .* from # to #"), (_, low, high) => high > 1.2 * low],
];
