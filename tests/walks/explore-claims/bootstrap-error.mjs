import { said } from "../player.mjs";
import { column, isNear } from "./measures.mjs";

export default [
  [said("here #%, is too kind"), ({ data }, own) => own < 100 * data.study.candidates[0].trueErrors[0]],
  [said("not on this data set: it is #%, and the true error is #%"), (_, own, truth) => own >= truth],
  [
    said("the true error is #%.*gives #%, which here is (below|level with|above) the true error"),
    (_, truth, own, side) => side === (own < truth ? "below" : own > truth ? "above" : "level with"),
  ],
  [/coin flips leave nothing to learn/, ({ settings }) => settings.labels === "noise"],
  [
    said("optimism, #%, is.*gives #%\\. The leave"),
    ({ figures }, optimism, corrected) => isNear(100 * figures[0].working().rows[0][1] + optimism, corrected, 0.11),
  ],
  [
    said("R = # is how far.*γ = #, the error of guessing"),
    ({ figures }, rate, gamma) => {
      const [training, , held] = column(figures[0], "value");
      return isNear(training + rate * (gamma - training), Math.min(held, gamma), 0.002);
    },
  ],
  [
    said("γ = #, the error of guessing. Here R is 0"),
    ({ figures }, gamma) => {
      const [training, , held] = column(figures[0], "value");
      return Math.min(held, gamma - 0.0005) <= training;
    },
  ],
];
