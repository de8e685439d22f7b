import { marksOf, said } from "../player.mjs";
import { isNear, mean, resultsOf, resultOf } from "./measures.mjs";

/** A recipe's coverage in points, and its widths, worked out from its intervals. */
function recipe(screen, name) {
  const [{ methods, trueValue, estimates }] = resultsOf(screen, "coverage");
  const { intervals } = methods.find(({ method }) => method === name);
  const coverage = 100 * mean(intervals.map(([low, high]) => Number(low <= trueValue && trueValue <= high)));
  return { coverage, estimates, widths: intervals.map(([low, high]) => high - low) };
}

export default [
  [
    said("# of them hold it\\."),
    (screen, held) =>
      marksOf(screen).filter(({ kind, parts }) => kind === "line" && parts === "missed").length === 100 - held,
  ],
  [said("coverage is #%: short of the promise"), (_, coverage) => coverage < 95],
  [said("# are too low and # too high\\. A sample that lacks"), (_, low, high) => low > high],
  [
    said("With # buses the coverage is #%.* only having few buses"),
    (_, n, coverage) => n < 50 || isNear(coverage, 95, 3.5),
  ],
  [
    said("and # to # remains"),
    (screen, low, high) =>
      isNear(
        resultOf(screen, "bootstrap").terms[0].replicates.filter((value) => value >= low && value <= high).length,
        950,
        8,
      ),
  ],
  [
    said("so this interval (holds|misses) it"),
    (screen, verdict) =>
      marksOf(screen).find(({ key }) => key === "interval 0").tone === (verdict === "holds" ? "train" : "test"),
  ],
  [
    /None of these four reaches 95%/,
    (screen) =>
      resultOf(screen, "coverage")
        .methods.slice(0, 4)
        .every(({ coverage }) => coverage < 0.95),
  ],
  [
    said("Of all 500 Percentile intervals for the mean, #% hold"),
    (screen, shown) => isNear(recipe(screen, "percentile").coverage, shown, 0.051),
  ],
  [
    /Low samples tend to have short intervals/,
    (screen) => {
      const { estimates, widths } = recipe(screen, "percentile");
      const [low, high] = [true, false].map((side) => widths.filter((_, i) => estimates[i] < mean(estimates) === side));
      const rungs = marksOf(screen).filter(({ kind, key }) => kind === "line" && /^interval \d+$/.test(key));
      const upwards = rungs.toSorted((a, b) => b.at[1] - a.at[1]).map(({ key }) => estimates[key.split(" ")[1]]);
      return mean(low) < mean(high) && upwards.every((value, i) => i === 0 || value >= upwards[i - 1]);
    },
  ],
  [
    said("it holds the truth #% of the time, against #%"),
    (screen, own, plain) =>
      isNear(recipe(screen, "studentized").coverage, own, 0.051) &&
      isNear(recipe(screen, "percentile").coverage, plain, 0.051),
  ],
  [said("#% of the time, against #%\\. That is a real gain"), (_, own, plain) => own - plain > 1.9],
  [said("holds the truth #% .* still short of the promise"), (_, own) => own < 93],
  [said("holds the truth #% .* about keeps the promise"), (_, own) => own >= 93],
  [
    said("The price is width: # on average, against #\\."),
    (screen, own, plain) =>
      own > plain &&
      isNear(mean(recipe(screen, "studentized").widths), own, 0.0051) &&
      isNear(mean(recipe(screen, "percentile").widths), plain, 0.0051),
  ],
];
