import { said } from "../player.mjs";
import { MOST_ALARMS, everyGap, isLikeTheory, tailOf } from "../walk-claims/permutation.mjs";
import { column, isNear, mean, stat } from "./measures.mjs";

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

const groupsOf = ({ figures }) => ["fed", "unfed"].map((name) => column(figures[0], name));
const centreOf = ({ settings }) => ({ mean, median })[settings.statistic];
const gapOf = (page) =>
  groupsOf(page)
    .map(centreOf(page))
    .reduce((fed, unfed) => fed - unfed);
const foundGaps = ({ figures }) => figures[2].working().rows.flatMap(([, gap, p]) => (p < 0.05 ? [gap] : []));

export default [
  [
    said("Experiment # has a gap of # cm and p = #, so it (finds|does not find) an effect"),
    (page, experiment, gap, p, which) =>
      isNear(gapOf(page), gap, 0.005) &&
      isNear(column(page.figures[2], "p")[experiment - 1], p, 0.0005) &&
      p < 0.05 === (which === "finds"),
  ],
  [
    said("Of all # ways to deal the labels, # gave"),
    (page, ways, reached) => {
      const gaps = everyGap(groupsOf(page).flat(), page.settings.n, centreOf(page));
      return (
        gaps.length === ways &&
        tailOf(gaps, gapOf(page)) === reached &&
        isNear(stat(page, "p-value"), Math.min(1, (2 * reached) / ways), 0.0005)
      );
    },
  ],
  [
    said("Of # shuffles, # gave a gap of # or (more|less)"),
    (page, shuffles, reached, _, side) =>
      column(page.figures[1], "gap").filter((gap) => (side === "more" ? 1 : -1) * (gap - gapOf(page)) > -1e-9)
        .length === reached && isNear(stat(page, "p-value"), Math.min(1, (2 * (reached + 1)) / (shuffles + 1)), 0.0005),
  ],
  [
    said("really adds # cm, and #% of 200"),
    (page, effect, share) => {
      const { n, statistic, skewed } = page.settings;
      return (
        foundGaps(page).length === 2 * share &&
        (skewed || statistic === "median" || n === 3 || isLikeTheory(share, effect, n))
      );
    },
  ],
  [
    said("really does nothing, and #% of 200"),
    (page, share) => page.settings.effect === 0 && foundGaps(page).length === 2 * share && 2 * share <= MOST_ALARMS,
  ],
  [
    said("Here # do and # miss it"),
    (page, found, missed) => foundGaps(page).length === found && missed === 200 - found,
  ],
  [/every one finds the effect/, (page) => foundGaps(page).length === 200],
  [
    said("a mean gap of # cm, against the true #"),
    (page, gap, effect) => isNear(mean(foundGaps(page)), gap, 0.005) && gap > effect,
  ],
  [/no heights at all could give p below/, (page) => page.settings.n === 3 && foundGaps(page).length === 0],
];
