import { drawn, labelsIn, shapesIn } from "../explorer.mjs";
import { said } from "../player.mjs";
import { column, isNear, stat } from "./measures.mjs";

export default [
  [
    said("After # fits? each, Monte Carlo says # and repeated \\d+-fold says #"),
    ({ figures, table }, fits, ...errors) =>
      errors.every((error, i) =>
        isNear(figures[0].working().rows[fits - 1][i + 1], error, table ? error / 1999 : 0.005),
      ),
  ],
  [
    said("count of tests runs from # to #"),
    (page, fewest, most) =>
      (fewest === 0) === stat(page, "Rows Monte Carlo never tested") > 0 &&
      column(page.figures[2], "times tested").at(-1) === most,
  ],
  // Each line's latest estimate has a ring, or its value if it is off the axis, where every estimate has an arrow.
  [
    /The estimate so far/,
    ({ figures: [figure], stats, table }) => {
      const off = column(figure, "Monte Carlo").filter((error) => !table && (error < 11.9 || error > 28.1));
      const svg = drawn(figure.chart);
      const latest = stats
        .slice(0, 2)
        .filter(({ value }) => labelsIn(svg).some((label) => label.startsWith(`${value} `)));
      return (
        svg.split('<circle class="ring"').length + latest.length === 3 &&
        shapesIn(svg, "beyond", "validation").length >= off.length
      );
    },
  ],
];
