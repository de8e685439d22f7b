/** One split's tree, drawn in the way that its table allows. */
import { dotPlot } from "../../charts/dot-plot.js";
import { plane, scatter } from "../../charts/scatter.js";
import { percent, range, shortened, whole } from "../../text/format.js";
import { columns, inset, pack, rows } from "../../stage/boxes.js";
import { dot, label } from "../../stage/marks.js";
import { curve, plot } from "../../stage/plot.js";
import { CLASS_LOOKS } from "../../walk/points.js";
import { classMap, mapAxes, mapRegions, mapRows, quoted, rowsToDraw, thinning } from "../scenes/class-map.js";
import { HIDDEN, TRAINING } from "../scenes/fits.js";
import { classDots, mistakesOf } from "../scenes/plane.js";

/** @import { PredictResult } from "../../../pkg/engine.js" */
/** @import { Modelled } from "../scenes/class-map.js" */
/**
 * @typedef {object} Picture
 * @property {import("../../charts/frame.js").Chart} chart
 * @property {string} note how to read the chart, if that needs saying
 * @property {() => import("../lesson.js").Working} [working]
 * @property {import("../../stage/marks.js").Scene} scene
 * @property {string} caption the same for the scene
 *
 * @typedef {(table: Modelled, fit: PredictResult, data: Record<string, any[]>) => Picture} Painter
 */

const BLOCK = 100;

/** @param {Modelled} table Whether its features can be a picture's axes. */
export const hasAxes = ({ features }) => features.length <= 2 && features.every(({ levels }) => !levels);

/** @type {Painter} */
function boxes(table, fit, data) {
  const map = classMap(table, fit, data);
  const note = thinning(map.xs.length, fit.rows, table.noun);
  return {
    chart: plane(map),
    note,
    caption: note,
    scene(box) {
      const own = plot("shoppers", box, mapAxes(map, 20));
      return [own.axes, mapRegions("tree", own, map), classDots("everyone", own, mapRows(map), 0.13)];
    },
  };
}

/** @type {Painter} For a number: the fit along its one feature, or else each prediction against the truth. */
function predictions(table, fit, data) {
  const [{ fitted, grid }] = fit.candidates;
  const { features, y: target, noun } = table;
  const isAlong = hasAxes(table) && features.length === 1;
  const [shown, held] = [rowsToDraw(fit.rows), new Set(fit.test)];
  const [x, y] = isAlong ? [features[0], target] : [target, { ...target, label: "predicted" }];
  const [xs, ys] = [data[x.column], isAlong ? data[y.column] : fitted].map((all) => shown.map((row) => all[row]));
  const line = isAlong
    ? /** @type {const} */ ({ xs: fit.axes[0], ys: grid, tone: "train" })
    : /** @type {const} */ ({ xs: x.domain, ys: x.domain, tone: "truth", dash: true });
  const reading = isAlong ? "" : "A dot on the dashed line is predicted exactly.";
  const note = `${reading} ${thinning(shown.length, fit.rows, noun)}`.trim();
  return {
    chart: scatter({
      x,
      y,
      xs,
      ys,
      key: [
        { label: "training", tone: "train", shape: "dot" },
        { label: "validation", tone: "validation" },
      ],
      heldOut: shown.flatMap((row, i) => (held.has(row) ? i : [])),
      radius: () => (shown.length > 500 ? 1.6 : 2.6),
      curves: [line],
    }),
    note,
    caption: note,
    scene(box) {
      const [across, up] = [x, y].map((axis) => ({ ...axis, label: shortened(axis.label, 24) }));
      const own = plot("rows", box, { x: across, y: up });
      const radius = (shown.length > 200 ? 0.15 : 0.3) * box.em;
      return [
        own.axes,
        shown.map((row, i) =>
          dot(`row ${row}`, own.at(xs[i], ys[i]), radius, { ...(held.has(row) ? HIDDEN : TRAINING), style: "soft" }),
        ),
        curve("fit", own, line.xs, line.ys, { tone: line.tone, style: isAlong ? "bold" : "dash", front: true }),
      ];
    },
  };
}

/** @type {Painter} For classes with no plane to draw them in: which rows the tree gets wrong. */
function mistakes({ y, noun }, { classes, test, rows: size, candidates: [tree] }, data) {
  const held = new Set(test);
  const sets = /** @type {const} */ ([
    { name: "training", tone: "train", all: range(0, size - 1).filter((row) => !held.has(row)) },
    { name: "validation", tone: "validation", all: test },
  ]);
  const tallies = classes.flatMap((level) =>
    sets.map(({ name, tone, all }) => {
      const own = all.filter((row) => data[y.column][row] === level);
      return { level, name, tone, wrong: mistakesOf(tree, own).length, count: own.length };
    }),
  );
  return {
    chart: dotPlot({
      x: { label: "misclassified", domain: [0, 1], format: (share) => percent(share, 0) },
      bars: true,
      rows: tallies.map(({ level, name, tone, wrong, count }) => ({
        label: `${quoted(level, 10)}, ${name}`,
        value: count > 0 ? wrong / count : null,
        tone,
        note: count > 0 ? percent(wrong / count) : "no rows",
      })),
    }),
    note: "These features make no plane to draw, so here is how much of each class the tree gets wrong.",
    working: () => ({
      head: ["class", "set", "mistakes", "rows"],
      rows: tallies.map(({ level, name, wrong, count }) => [level, name, wrong, count]),
    }),
    caption: `The picture rings the tree's mistakes among up to ${BLOCK} ${noun}s of each kind.`,
    scene(box) {
      const below = inset(box, { top: 1.6 });
      const cells = box.isNarrow ? columns(below, 2, 1) : rows(below, 2, 0.6);
      return sets.map(({ name, tone, all }, i) => {
        const shown = rowsToDraw(all.length, BLOCK).map((place) => all[place]);
        const { places, radius } = pack(inset(cells[i], { top: 1.6 }), shown.length);
        const heading = `${whole(shown.length)} ${i === 0 ? "training" : "new"}${box.isNarrow ? "" : " rows"}: ${mistakesOf(tree, shown).length} wrong`;
        return [
          label(`${name} heading`, [cells[i].left, cells[i].top + 0.8 * box.em], heading, { tone, style: "strong" }),
          shown.map((row, place) => [
            dot(`row ${row}`, places[place], 0.6 * radius, CLASS_LOOKS[classes.indexOf(data[y.column][row])]),
            tree.losses[row] > 0 && dot(`wrong ${row}`, places[place], 1.15 * radius, { tone: "truth", style: "ring" }),
          ]),
        ];
      });
    },
  };
}

/** @type {Painter} */
export const pictureOf = (table, fit, data) =>
  (fit.classes.length === 0 ? predictions : hasAxes(table) ? boxes : mistakes)(table, fit, data);
