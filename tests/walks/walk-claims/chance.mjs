import { formulaOf, marksOf, said } from "../player.mjs";
import { count, isNear, mean, resultOf } from "./measures.mjs";

/** Each coin's score, from the engine's own tosses. */
function scoresOf(screen, cups) {
  const { right } = resultOf(screen, "columns");
  return Array.from(
    { length: right.length / cups },
    (_, i) => right.slice(i * cups, (i + 1) * cups).filter(Boolean).length,
  );
}
const atLeast = (screen, score, cups = 16) => scoresOf(screen, cups).filter((own) => own >= score).length;
const marked = (screen) =>
  marksOf(screen).filter(({ key, tone }) => /^coin \d/.test(key) && tone === "validation").length;

export default [
  [said("She got # of 16 right"), (screen, score) => score === 14 && count(screen, /^cup \d+$/) === 16],
  [said("The coin got # right"), (screen, score) => score === scoresOf(screen, 16)[0]],
  [/pile up round 8/, (screen) => isNear(mean(scoresOf(screen, 16)), 8, 0.25)],
  [said("coins, # got # or more\\."), (screen, coins, score) => coins === atLeast(screen, score)],
  [
    said("coins, # got # or more of #"),
    (screen, coins, score, cups) => coins === atLeast(screen, score, cups) && coins === marked(screen),
  ],
  [said("Here it is about #"), (screen, p) => p === marked(screen) / 1000 && formulaOf(screen).endsWith(p.toFixed(3))],
  // SciPy's binom.sf gives 0.038 for 12 of 16, and 0.105 for 11.
  [said("got # or more\\. Luck rarely"), (_, score) => score >= 12],
  [said("got # or more\\. Luck does that too often"), (_, score) => score <= 11],
  [
    said("Of all # ways, # get 14 or more\\. So the p-value is #"),
    (_, all, some, p) => all === 65_536 && some === 137 && p === 0.00209,
  ],
];
