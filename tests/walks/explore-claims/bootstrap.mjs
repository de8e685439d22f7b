import { ask, said } from "../player.mjs";
import { column, isNear, mean, stat } from "./measures.mjs";

const sourceOf = (calls) => calls.find(({ call }) => call === "bootstrap").source;

export default [
  // The tiles give the last resample's value, so they are its rows.
  [
    said("Resample #: copies of each row"),
    async ({ figures, settings, calls }, number) => {
      const { X, Y } = await ask("columns", sourceOf(calls), { names: ["X", "Y"] });
      const rows = column(figures[0], "copies").flatMap((copies, row) => Array(copies).fill(row));
      const covariance = (a, b) =>
        mean(rows.map((row) => a[row] * b[row])) - mean(rows.map((row) => a[row])) * mean(rows.map((row) => b[row]));
      const [xx, yy, xy] = [covariance(X, X), covariance(Y, Y), covariance(X, Y)];
      return (
        number === settings.repeats && isNear((yy - xy) / (xx + yy - 2 * xy), column(figures[1], "resampled").at(-1), 0)
      );
    },
  ],
  [
    said("holds # different rows and misses #"),
    ({ figures }, held, missed) =>
      held + missed === 100 && column(figures[0], "copies").filter((copies) => copies === 0).length === missed,
  ],
  [
    said("the average resample holds #%"),
    async (page, share) => {
      const { repeats, seed, rng } = page.settings;
      const { splits } = await ask("split", sourceOf(page.calls), {
        scheme: { method: "bootstrap", repeats },
        seed,
        rng,
      });
      return (
        isNear(mean(splits.map(({ train }) => new Set(train).size)), share, 0.05) &&
        isNear(stat(page, "Rows drawn") + stat(page, "Rows left out"), 100, 0)
      );
    },
  ],
  [
    said("in # samples? of each kind"),
    ({ figures }, count) => column(figures[1], "fresh").filter((value) => value !== undefined).length === count,
  ],
];
