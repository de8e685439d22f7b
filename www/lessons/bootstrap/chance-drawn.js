/** The chance that a resample of n rows holds a given one. */
import { errorCurve } from "../../charts/error-curve.js";
import { counted, percent, range, whole } from "../../text/format.js";
import { shareTick } from "../scenes/class-map.js";

const MOST_ROWS = 1e9;
const LIMIT = 1 - 1 / Math.E;
const LISTED = [1, 2, 5, 10, 100, 1000, 10_000, 100_000];

/** @param {string} typed It may have commas between its thousands. */
const rowsIn = (typed) => (/^(\d+|\d{1,3}(,\d{3})+)$/.test(typed) ? Number(typed.replaceAll(",", "")) : NaN);

/** @type {import("../../settings/settings.js").Control<string>} Empty for the table's own number. It stands under its figure. */
export const ANY_ROWS = {
  kind: "number",
  label: "Any number of rows, n",
  value: "",
  absent: true,
  accepts: (typed) => typed === "" || (rowsIn(typed) >= 1 && rowsIn(typed) <= MOST_ROWS),
  wanted: `a whole number from 1 to ${whole(MOST_ROWS)}`,
};

/** @param {number} n */
const chanceDrawn = (n) => -Math.expm1(n * Math.log1p(-1 / n));

/**
 * @param {string} typed
 * @param {number} rows the table's
 */
export function chanceDrawnView(typed, rows) {
  const n = rowsIn(typed) || rows;
  const chance = percent(chanceDrawn(n), 2);
  const top = Math.max(n, LISTED[LISTED.length - 1]);
  const sorted = (/** @type {number[]} */ sizes) => [...new Set([...sizes, n])].sort((a, b) => a - b);
  const sizes = sorted(range(0, 60).map((i) => Math.round(top ** (i / 60))));
  /** @type {import("../lesson.js").Figure} */
  const figure = {
    title: `Of ${counted(n, "row")}, each is drawn with a chance of ${chance}`,
    span: 12,
    height: 190,
    controls: [],
    control: "n",
    chart: errorCurve({
      x: {
        label: "rows, n",
        domain: [0.9, 1.1 * top],
        log: true,
        ticks: range(0, 4).map((i) => (top > 1e5 ? 100 : 10) ** i),
        format: whole,
      },
      y: { label: "chance", domain: [0.55, 1.03], format: shareTick },
      xs: sizes,
      levels: [{ at: LIMIT, label: percent(LIMIT) }],
      series: [
        {
          ys: sizes.map(chanceDrawn),
          tone: "train",
          style: "plain",
          marks: [{ index: sizes.indexOf(n), label: chance }],
        },
      ],
    }),
    working: () => ({
      head: ["rows", "chance of being drawn", "chance of being left out"],
      rows: sorted(LISTED).map((size) => [size, chanceDrawn(size), 1 - chanceDrawn(size)]),
      note: `One draw misses a given row with a chance of 1 − 1/n, and all n draws with that to the power n.`,
    }),
  };
  return { figure, stat: { label: "Chance of being drawn", detail: `for n = ${whole(n)}`, value: chance } };
}
