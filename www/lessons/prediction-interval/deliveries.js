/** A made-up pizza shop, whose longer trips vary more, and the marks that draw its bands. */
import { simulated } from "../../engine/sources.js";
import { clamp } from "../../stage/boxes.js";
import { area } from "../../stage/marks.js";
import { curve } from "../../stage/plot.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */

export const AXES = {
  x: { label: "distance, km", domain: [0, 10.5], digits: 1 },
  y: { label: "minutes to deliver", domain: [0, 65], digits: 0 },
};

/**
 * @param {Session} lab
 * @param {{ n: number, seed: number, km?: number }} which at any distance, unless one is given
 * @returns {Promise<{ xs: number[], ys: number[] }>}
 */
export async function deliveries(lab, { n, seed, km }) {
  const formulas = [`km = ${km ?? "uniform(0.5, 10)"}`, "minutes = 12 + 3km + (0.5 + 0.75km) * noise"];
  const columns = await lab.run("columns", simulated({ formulas, n, seed }), { names: ["km", "minutes"] });
  return { xs: columns.km, ys: columns.minutes };
}

/** @type {import("../../walk/points-format.js").PointsSpec} */
export const TWENTY_TRIPS = {
  ...AXES,
  noun: "trip",
  fewest: 14,
  most: 26,
  async start(lab) {
    const { xs, ys } = await deliveries(lab, { n: 20, seed: 1_000_067 });
    return xs.map((km, row) => [Number(km.toFixed(1)), Math.round(ys[row])]);
  },
};

/** @type {(plot: Plot, band: import("./bands.js").Band) => Marks} */
export function bandMarks(plot, band) {
  const edges = band.edges();
  const xs = edges.map(({ at }) => at);
  const sides = [edges.map(({ low }) => low), edges.map(({ high }) => high)];
  const [lower, upper] = sides.map((ys) =>
    ys.map((y, i) => `${plot.x(xs[i])} ${clamp(plot.y(y), plot.top, plot.bottom)}`),
  );
  return [
    area("band", `M${[...lower, ...upper.reverse()].join("L")}z`, {
      tone: "validation",
      style: "tray",
      parts: "margin",
    }),
    sides.map((ys, side) => curve(`edge ${side}`, plot, xs, ys, { tone: "validation", parts: "margin" })),
  ];
}
