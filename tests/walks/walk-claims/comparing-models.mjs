import { marksOf, said } from "../player.mjs";
import { isNear, resultOf } from "./measures.mjs";

export default [
  [
    said("error of #, and sun #\\. So (rain|sun) wins"),
    (_, rain, sun, winner) => rain === sun || rain < sun === (winner === "rain"),
  ],
  [
    said("Rain wins # of the 5"),
    (screen, wins) =>
      (([rain, sun]) => rain.foldErrors.filter((error, i) => error < sun.foldErrors[i]).length === wins)(
        resultOf(screen, "compare").candidates,
      ),
  ],
  [said("New samples have an SD of #, against #"), (_, fresh, reshuffled) => fresh > reshuffled],
  [
    said("p-value is (?:< )?#\\. It (calls|does not call)"),
    (_, p, verdict) => (verdict === "calls" ? p <= 0.05 : p >= 0.05),
  ],
  [
    said("Wilcoxon lights #%, and the corrected t #%"),
    (screen, wilcoxon) =>
      isNear(
        marksOf(screen).filter(({ key, tone }) => key.startsWith("sample 0") && tone === "test").length / 3,
        wilcoxon,
        0.51,
      ),
  ],
];
