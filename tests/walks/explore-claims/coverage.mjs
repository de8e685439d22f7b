import { drawn, shapesIn } from "../explorer.mjs";
import { said } from "../player.mjs";
import { column, isNear, stat } from "./measures.mjs";

const coverageOf = ({ figures }, name) => 100 * figures[1].working().rows.find(([own]) => own === name)[1];

export default [
  [
    said("holds it #% of the time: of # intervals?, # f[ae]ll below the true \\w+ and # above it\\.(?: Another #)?"),
    (_, share, all, low, high, unmade = 0) => isNear((100 * (all - low - high - unmade)) / all, share, 0.05),
  ],
  // Each miss is a bold line of some length within the chart, or a cross of two strokes.
  [
    said("The first # intervals?, with # miss"),
    ({ figures }, _, misses) => {
      const svg = drawn(figures[0].chart, 800, 380);
      const lines = shapesIn(svg, "line", "bold", "test").map((line) => line.split(/[ V]/).map(Number));
      const crosses = shapesIn(svg, "line", "test").length - lines.length;
      return (
        lines.length + crosses === misses && lines.every(([, low, high]) => high > 0 && low < 345 && low - high > 2.9)
      );
    },
  ],
  [/here it does, with/, (page) => coverageOf(page, "BCa") > coverageOf(page, "Percentile")],
  [/only matches/, (page) => isNear(coverageOf(page, "BCa"), coverageOf(page, "Percentile"), 0.05)],
  [/less often than the percentile/, (page) => coverageOf(page, "BCa") < coverageOf(page, "Percentile")],
  [/too low and too short/, ({ settings }) => settings.skew > 0],
  [
    said("its coverage is #% against the percentile interval's #%, and its mean width is # against #\\."),
    (page, own, plain, ownWidth, plainWidth) =>
      [
        ["Studentized", own, ownWidth],
        ["Percentile", plain, plainWidth],
      ].every(
        ([name, coverage, width]) =>
          isNear(coverageOf(page, name), coverage, 0.05) &&
          isNear(page.figures[1].working().rows.find(([own]) => own === name)[4], width, 0.005),
      ),
  ],
  [/which here only the mean has/, ({ figures }) => !column(figures[1], "interval").includes("Studentized")],
  [
    /so this is the percentile interval/,
    (page) =>
      page.settings.method === "studentized" &&
      page.settings.statistic !== "mean" &&
      isNear(stat(page, "Coverage"), coverageOf(page, "Percentile"), 0.05),
  ],
  // Without that notice, the numbers are those of the chosen recipe.
  [
    said("^Here it holds it #%"),
    ({ settings, data }, share) =>
      isNear(100 * data.methods.find(({ method }) => method === settings.method).coverage, share, 0.05),
  ],
];
