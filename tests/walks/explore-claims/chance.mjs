import { said } from "../player.mjs";
import { column, isNear } from "./measures.mjs";

const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const tail = (n, k) => (k > n ? 0 : choose(n, k) / 2 ** n + tail(n, k + 1));
const exact = ({ settings: { n, right } }) => tail(n, right);

export default [
  [/^Hardly/, (page) => exact(page) < 0.05],
  [/^Yes/, (page) => exact(page) >= 0.05],
  [/chance of that is (\S+)\.$/m, (page, p) => isNear(Number(String(p).replace("−", "-")) / exact(page), 1, 0.006)],
  [
    said("coins, # got at least #"),
    ({ figures }, coins, score) =>
      coins ===
      column(figures[0], "coins")
        .slice(score)
        .reduce((a, b) => a + b),
  ],
  [
    said("with # cups, she would need # right"),
    (_, n, needed) => tail(n, needed) < 0.05 && tail(n, needed - 1) >= 0.05,
  ],
];
