/** Two groups on a number line, and the pile of their shuffled gaps. */
import { fixed, pValue } from "../../text/format.js";
import { clamp, rows } from "../../stage/boxes.js";
import { heap, heapPlaces, swarm } from "../../stage/heap.js";
import { label, line, token } from "../../stage/marks.js";
import { aside, bracket, lanes, legend, pinned, plot, rule } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { GROUPS, groupsOf } from "./experiments.js";

/** @import { Box } from "../../stage/boxes.js" */
/** @import { Marks } from "../../stage/marks.js" */
/** @import { Plot } from "../../stage/plot.js" */
/** @import { PointSet } from "../../walk/points.js" */
/** @import { Plants, Test } from "./experiments.js" */

export const HEIGHT = { label: "height, cm", domain: [10, 40], digits: 0 };
export const GAP = "gap, cm: fed less unfed";

/**
 * Plants in the lanes that their labels name. Each keeps the look of its real group, so that a shuffle shows as a mix.
 * @param {Plot[]} strips fed and unfed
 * @param {Plants} plants
 * @param {{ labels?: boolean[], points?: PointSet, isLarge?: boolean }} how large ones have their heights written on them
 * @returns {Marks}
 */
function plantsOn(strips, { heights, isFed }, { labels = isFed, points, isLarge }) {
  const size = isLarge ? 0.85 : heights.length > 18 ? 0.35 : 0.48;
  const piles = groupsOf({ heights, isFed: labels }).map((own, which) =>
    own.length > 30 ? heapPlaces(strips[which], own) : swarm(strips[which], own, size * strips[which].em),
  );
  const places = labels.map((is) => /** @type {number[]} */ (piles[is ? 0 : 1].places.shift()));
  const radius = Math.min(...piles.map(({ radius }) => radius));
  const dots = places.map((at, row) => {
    const [key, lane] = [points?.key(row) ?? `plant ${row}`, strips[labels[row] ? 0 : 1]];
    const look = { ...CLASS_LOOKS[isFed[row] ? 0 : 1], grip: points?.grip(lane, row) };
    return isLarge ? token(key, at, radius, String(heights[row]), look) : pinned(key, lane, at, radius, look);
  });
  const both = { ...strips[0], bottom: strips[1].bottom };
  return [strips.map(({ axes }) => axes), points?.field(both, places, radius), dots];
}

/** @type {(stage: Box, plants: Plants, points: PointSet) => Marks} The plants as they stand, each on its stem. */
export function seedbed(stage, { heights, isFed }, points) {
  const [least, most] = HEIGHT.domain;
  const bed = plot("bed", stage, {
    x: { label: "our seedlings", domain: [-0.6, heights.length - 0.4], ticks: [] },
    y: { label: HEIGHT.label, domain: [0, most] },
  });
  const upright = { ...bed, valuesAt: (/** @type {number[]} */ to) => [clamp(bed.valuesAt(to)[1], least, most)] };
  // Slots alternate between the groups, which would not look like a lottery.
  const order = points.rows.toSorted((a, b) => ((7 * points.ids[a]) % 19) - ((7 * points.ids[b]) % 19));
  const places = heights.map((height, row) => bed.at(order.indexOf(row), height));
  const radius = 0.85 * stage.em;
  return [
    bed.axes,
    legend(
      "groups",
      stage,
      GROUPS.map(({ label }, which) => ({ text: label, ...CLASS_LOOKS[which] })),
    ),
    points.field(bed, places, radius),
    places.map((at, row) => {
      const look = CLASS_LOOKS[isFed[row] ? 0 : 1];
      return [
        line(`${points.key(row)} stem`, [[at[0], bed.bottom], at], { tone: look.tone, style: "bold soft" }),
        token(points.key(row), at, radius, String(heights[row]), { ...look, grip: points.grip(upright, row) }),
      ];
    }),
  ];
}

/**
 * The two groups, with the gap between their centres if those are given.
 * @param {Box} box
 * @param {Plants} plants
 * @param {Parameters<typeof plantsOn>[2] & { centres?: number[], gap?: number, statistic?: string }} [how] `labels` are shuffled ones
 * @returns {Marks}
 */
export function twoGroups(box, plants, { centres, gap, statistic = "mean", ...how } = {}) {
  const tone = how.labels ? "train" : "truth";
  const strips = lanes(
    box,
    HEIGHT,
    GROUPS.map(({ label, tone }) => ({
      key: label,
      ...(how.labels ? { name: `called ${label}` } : { name: label, tone }),
    })),
  );
  const level = strips[1].top - 0.75 * box.em;
  return [
    plantsOn(strips, plants, how),
    centres && [
      strips.map((lane, which) => {
        const parts = GROUPS[which].label;
        const x = clamp(lane.x(centres[which]), lane.left, lane.right);
        const ends = which ? [level, lane.bottom] : [lane.top, level];
        // The gap's name shares the lower line, and may need all of it.
        const isCrowded = lane.right - lane.x(Math.max(...centres)) < 14 * lane.em;
        const corner = which && (box.isNarrow || isCrowded) ? { ...lane, top: lane.top + 1.2 * lane.em } : lane;
        return [
          line(
            `${parts} centre`,
            ends.map((y) => [x, y]),
            { tone, parts, style: "thin" },
          ),
          aside(`${parts} centre`, corner, `${statistic} ${fixed(centres[which])}`, { tone, parts }),
        ];
      }),
      bracket(
        "gap",
        strips[1],
        centres.toSorted((a, b) => a - b),
        level,
        `gap ${fixed(gap)}`,
        { tone, parts: "gap" },
      ),
    ],
  ];
}

/**
 * Room for the groups, above a lane that holds all these gaps.
 * @type {(stage: Box, name: string, gaps: number[]) => [Box, Plot]}
 */
export function aboveAPile(stage, name, gaps) {
  const [top, bottom] = rows(stage, [1, stage.isNarrow ? 1 : 1.2], 0.2);
  // In steps, so that the axis holds still through most of a drag.
  const reach = 4 * Math.max(1, Math.ceil(Math.max(...gaps.map(Math.abs)) / 4));
  return [top, lanes(bottom, { label: GAP, domain: [-reach, reach] }, [{ key: "gaps", name, tone: "train" }])[0]];
}

/**
 * The whole pile, with our gap on it.
 * @param {Plot} lane
 * @param {Test} test
 * @param {boolean} showsTail
 * @returns {Marks}
 */
export function pileWithTail(lane, { gap, gaps, inTail, reached, side }, showsTail) {
  const isUpper = side === "or more";
  return [
    lane.axes,
    heap("gap", lane, gaps, {
      tone: "train",
      parts: "shuffles",
      each: (i) => (!showsTail ? {} : inTail[i] ? { tone: "test", parts: "shuffles tail" } : { style: "soft" }),
    }),
    rule("ours", lane, gap, `ours ${fixed(gap)}`, { parts: "ours" }),
    showsTail &&
      label("tail", [isUpper ? lane.right : lane.left, lane.top + lane.em], `tail: ${reached}`, {
        tone: "test",
        style: isUpper ? "strong end" : "strong",
        parts: "tail",
      }),
  ];
}

/** @type {(lane: Plot, test: Test) => Marks} In the corner that the tail leaves free. */
export const pOn = (lane, { p, side }) =>
  label("p", [side === "or more" ? lane.left : lane.right, lane.top + lane.em], `p = ${pValue(p)}`, {
    style: `${side === "or more" ? "" : "end"} ${lane.isNarrow ? "strong" : "large"}`,
    parts: "p",
  });
