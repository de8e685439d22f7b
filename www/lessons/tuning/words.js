/** Sentences that the walk-through and Explore share. */
import { compared, fixed } from "../../text/format.js";

/** @param {import("../../../pkg/engine.js").Summary} spread of the minimum and the one-SE choice */
export function stillness({ series }) {
  const [least, simplest] = series.map(({ sd }) => fixed(sd));
  const order = compared(series[1].sd, series[0].sd, fixed);
  // A choice that has run out of notches looks stiller than it is.
  const { counts, size } = series[order === "lower" ? 1 : 0];
  const caveat = Math.max(counts[0], counts[counts.length - 1]) >= size / 4 ? ", though often stuck at an end" : "";
  const verdict =
    order === "same"
      ? "they move alike"
      : `the ${order === "lower" ? "one-SE choice" : "minimum"} holds stiller${caveat}`;
  return {
    order,
    words: `In notches of λ, the minimum has an SD of ${least}, and the one-SE choice ${simplest}. So here ${verdict}.`,
  };
}
