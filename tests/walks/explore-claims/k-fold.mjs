import { drawn, labelsIn } from "../explorer.mjs";
import { said, valueOf } from "../player.mjs";
import { column, isLeast, leastAt, stat } from "./measures.mjs";

/** k-fold's degrees that are within one standard error of the best. */
function nearBest({ figures }) {
  const [errors, ses] = [column(figures[2], "held-out error"), column(figures[2], "SE")];
  return errors.flatMap((error, i) => (error <= errors[leastAt(errors)] + ses[leastAt(errors)] ? [i + 1] : []));
}

export default [
  [said("Degree # scores lowest"), ({ figures }, degree) => isLeast(column(figures[2], "held-out error"), degree - 1)],
  [said("degree # is the simplest within one standard error"), (page, degree) => nearBest(page)[0] === degree],
  [said("Degree # scores lowest, and no simpler one"), (page, degree) => nearBest(page)[0] === degree],
  [
    said("average is steady: over \\d+ shuffles it lies between # and #"),
    (page, low, high) => {
      const own = stat(page, "Cross-validated error");
      return high <= 1.11 * low && low <= own && own <= high;
    },
  ],
  [said("average swings.*between # and #"), (_, low, high) => high > 1.09 * low],
  [/run wild/, ({ settings }) => settings.degree > 3],
  [
    said("That estimate, #, is (above|below|within) the range.*between # and #"),
    ({ figures }, own, place, low, high) =>
      place === (own > high ? "above" : own < low ? "below" : "within") &&
      labelsIn(drawn(figures[3].chart)).some((label) => valueOf(label.split(" ")[0]) === own),
  ],
  [said("Shuffling now changes nothing.*which gives #"), (page, loo) => stat(page, "Cross-validated error") === loo],
  [
    said("# shuffles? against leave-one-out"),
    ({ figures }, shuffles) =>
      figures[3].working().head.filter((name) => name.startsWith("shuffle")).length === shuffles,
  ],
];
