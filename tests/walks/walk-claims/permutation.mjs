import { labelsOf, marksOf, said } from "../player.mjs";
import { count, isNear, mean, resultsOf } from "./measures.mjs";

/** The gap of every way to label so many of the heights fed, counted without the engine. */
export function everyGap(heights, fed, centre = mean) {
  const deal = (row, ins, outs) => {
    if (ins.length > fed || outs.length > heights.length - fed) return [];
    if (row === heights.length) return [centre(ins) - centre(outs)];
    return deal(row + 1, [...ins, heights[row]], outs).concat(deal(row + 1, ins, [...outs, heights[row]]));
  };
  return deal(0, [], []);
}

/** How many of the gaps lie in the lesser tail, ties included. */
export const tailOf = (gaps, ours) =>
  Math.min(...[1, -1].map((side) => gaps.filter((gap) => side * (gap - ours) > -1e-9).length));

/** Whether a share of 200 experiments suits the power of a t-test, on normal heights with an SD of 4. */
export function isLikeTheory(share, effect, n) {
  const df = 2 * n - 2;
  const critical = 1.96 + 2.37 / df + 2.82 / df ** 2;
  const z = ((effect / 4) * Math.sqrt(n / 2) - critical) / Math.sqrt(1 + critical ** 2 / (2 * df));
  // The logistic curve is within 0.01 of the normal's. With few plants p comes in coarse steps, which costs power.
  return isNear(share, 100 / (1 + Math.exp(-1.702 * z)), n < 6 ? 25 : 14);
}

/** Of 200 experiments at 5%, more than this happens less than once in 10,000. */
export const MOST_ALARMS = 24;

const testOf = (screen) => resultsOf(screen, "permutationTest")[0];
const gapBy = (heights, isFed) =>
  mean(heights.filter((_, row) => isFed(row))) - mean(heights.filter((_, row) => !isFed(row)));
const realGap = ({ points }) => gapBy(points.xs, (row) => points.ids[row] % 2 === 0);
const dotsOf = (screen, pattern) => marksOf(screen).filter(({ kind, key }) => kind === "dot" && pattern.test(key));

/** The gap between the plants in the upper lane and those in the lower. */
function drawnGap(screen) {
  const floor = marksOf(screen).find(({ key }) => key === "fed axis").at[1];
  const dots = dotsOf(screen, /^row \d+$/);
  return gapBy(screen.points.xs, (row) => dots[row].at[1] < floor);
}

export default [
  [said("less the unfed mean is # cm"), (screen, gap) => isNear(realGap(screen), gap, 0.0051)],
  [said("(?:The gap is now|Another shuffle gives) # cm"), (screen, gap) => isNear(drawnGap(screen), gap, 0.0051)],
  [
    /Point at a dot to bring its shuffle back/,
    (screen) => isNear(drawnGap(screen), testOf(screen).replicates[screen.state.current], 1e-9),
  ],
  [
    said("Of # shuffles, # gave # cm or (more|less)"),
    (screen, all, reached, _, side) => {
      const { replicates } = testOf(screen);
      const beyond = replicates.filter((gap) => (side === "more" ? 1 : -1) * (gap - realGap(screen)) > -1e-9);
      return replicates.length === all && beyond.length === reached && count(screen, /^gap \d+$/) === all;
    },
  ],
  [
    said("and holds # shuffles?\\..* count too: # in #"),
    (screen, reached, withOurs, all) =>
      dotsOf(screen, /^gap \d+$/).filter(({ tone }) => tone === "test").length === reached &&
      isNear(Math.min(1, (2 * withOurs) / all), testOf(screen).p, 1e-12),
  ],
  [
    said("The p-value is #\\."),
    (screen, p) => {
      const { xs, ids } = screen.points;
      const gaps = everyGap(xs, ids.filter((id) => id % 2 === 0).length);
      const share = tailOf(gaps, realGap(screen)) / gaps.length;
      return isNear(p, Math.min(1, 2 * share), 8 * Math.sqrt((share * (1 - share)) / 999) + 0.004);
    },
  ],
  [said("p-value is #\\. That is below"), (_, p) => p < 0.05],
  [said("p-value is #\\. That is not below"), (_, p) => p >= 0.05],
  [
    said("There are # ways, and only ours gives # cm\\. Twice that share gives p = #\\."),
    (screen, ways, ours, p) => {
      const heights = [16, 19, 23, 26, 28, 34];
      const gaps = everyGap(heights, 3).sort((a, b) => b - a);
      const cards = gaps.map((_, i) => dotsOf(screen, new RegExp(`^way ${i} \\d$`)).map(({ style }) => !style));
      return (
        gaps.length === ways &&
        isNear(gaps[0], ours, 0.005) &&
        tailOf(gaps, gaps[0]) === 1 &&
        isNear(p, 2 / ways, 1e-9) &&
        new Set(cards.map(String)).size === ways &&
        cards.every((filled, i) =>
          isNear(
            gapBy(heights, (row) => filled[row]),
            gaps[i],
            1e-9,
          ),
        )
      );
    },
  ],
  [
    said("useless food, # of 200"),
    (screen, alarms) => alarms <= MOST_ALARMS && labelsOf(screen).includes(`false alarms: ${alarms}`),
  ],
  [
    said("adds # cm, and with # plants a group, #% of"),
    (screen, effect, n, share) =>
      isLikeTheory(share, effect, n) &&
      dotsOf(screen, /^experiment/).filter(({ tone }) => tone === "validation").length === 2 * share,
  ],
  [said("#% of the experiments find it.* The rest miss"), (_, share) => share < 100],
  [
    said("gives p = #, so this experiment (finds|does not find) an effect"),
    (screen, p, which) => isNear(testOf(screen).p, p, 0.0005) && p < 0.05 === (which === "finds"),
  ],
  [said("really adds # cm, and #% of"), ({ settings }, effect, share) => isLikeTheory(share, effect, settings.n)],
];
