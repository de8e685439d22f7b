import { said } from "../player.mjs";
import { mean } from "./measures.mjs";

export default [
  [
    said("Yes, if held-out rows leak.*true error is #%?\\. The leaky estimate averages #"),
    (_, truth, leaky) => leaky < truth,
  ],
  [said("not flattered.*true error is #%?\\. The leaky estimate averages #"), (_, truth, leaky) => leaky >= truth],
  [
    /usually has its yesterday and tomorrow/,
    ({ data: { plans } }) =>
      mean(
        plans[0].splits.flatMap(({ roles }) =>
          roles.flatMap((role, day) => (role === 0 ? [roles[day - 1] > 0 && roles[day + 1] > 0] : [])),
        ),
      ) > 0.45,
  ],
];
