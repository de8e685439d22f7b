import { marksOf, said } from "../player.mjs";
import { isNear, resultOf } from "./measures.mjs";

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
];
