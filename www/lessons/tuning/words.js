/** Sentences that the walk-through and Explore share. */
import { compared, fixed } from "../../format.js";

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {import("../../../pkg/engine.js").Summary} spread of the minimum and the one-SE choice */
export function stillness({ series }) {
  const [least, simplest] = series.map(({ sd }) => fixed(sd));
  const order = compared(series[1].sd, series[0].sd, fixed);
  const verdict = {
    lower: "So here the one-SE choice holds stiller.",
    same: "So here they move alike.",
    higher: "So here the minimum holds stiller.",
  }[order];
  return {
    order,
    words: `In notches of λ, the minimum has an SD of ${least}, and the one-SE choice ${simplest}. ${verdict}`,
  };
}
