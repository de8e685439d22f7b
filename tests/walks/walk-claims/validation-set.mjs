import { said } from "../player.mjs";
import { fitsOf, isNear, mean, replicatesOf, resultOf, resultsOf, scoreOf } from "./measures.mjs";

export default [
  [
    said("On the hidden cars its error is #"),
    (screen, error) => isNear(error, scoreOf(screen, fitsOf(screen)[0]), 0.051),
  ],
  [
    said("give scores from # to #"),
    (screen, low, high) =>
      resultOf(screen, "crossValidate").candidates[0].foldErrors.every((error) =>
        isNear(error, (low + high) / 2, (high - low) / 2 + 0.051),
      ),
  ],
  [
    said("its error is #\\. Piles of # stray from that by about #"),
    (screen, truth, size, spread) =>
      isNear(mean(replicatesOf(screen)), truth, spread / 2) && spread < (2.5 * truth) / Math.sqrt(size),
  ],
  [
    /Hide many, and we score a starved line/,
    (screen) =>
      ((errors) => errors[0] < errors.at(-1))(
        resultsOf(screen, "crossValidate").map(({ candidates }) => candidates[0].error),
      ),
  ],
  [said("anywhere from # to #\\. .* owes much to luck"), (_, low, high) => high > 1.049 * low],
];
