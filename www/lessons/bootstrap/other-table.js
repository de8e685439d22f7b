/** The last step on another table: a summary of one column, or a correlation or a coefficient of two. */
import { counted, shortened, whole } from "../../text/format.js";
import { rows } from "../../stage/boxes.js";
import { heap, heapPlaces } from "../../stage/heap.js";
import { dot } from "../../stage/marks.js";
import { aside, lanes, plot, rule } from "../../stage/plot.js";
import { summaryOf } from "../ask.js";
import { rowsToDraw, thinning } from "../scenes/class-map.js";
import { recall, spread } from "../scenes/piles.js";
import { resamplesOf, scaleOf, subjectOf, termOf } from "./subject.js";

/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Context } from "../../walk/step.js" */

/**
 * @param {Context<{ count: number, current: number }>} context
 * @param {LessonTable} table
 * @param {number} wanted how many resamples to pile up
 */
export async function showOtherTable({ state: { count, current }, done, settings, lab, set }, table, wanted) {
  const { repeats, seed, rng } = settings;
  const { source, noun } = table;
  const subject = subjectOf(settings, table);
  const columns = table.y && !table.y.levels ? [table.x, table.y] : [table.x];
  const [result, resamples, data] = await Promise.all([
    lab.run("bootstrap", source, { statistic: subject.statistic, repeats, seed, rng }),
    resamplesOf(lab, { repeats, seed, rng }, table),
    lab.run("columns", source, { names: columns.map(({ column }) => column) }),
  ]);
  const term = termOf(subject, result);
  const { estimate, replicates, se, formulaSe } = term;
  const { domain, write } = await scaleOf(lab, subject, term, table);
  const piled = replicates.slice(0, wanted);
  const summary = await summaryOf(lab, piled);
  // A resample with no value is dropped, and then a dot's place no longer says which resample it is.
  const isInStep = replicates.length === repeats;
  const canRecall = isInStep && resamples.count === repeats;
  const chosen = canRecall ? Math.max(0, Math.min(current, piled.length - 1)) : 0;
  const places = rowsToDraw(resamples.rows.length, columns.length > 1 ? 200 : 100);
  const copies = count > 0 ? resamples.copiesIn(chosen) : undefined;
  const [xs, ys] = columns.map(({ column }) => places.map((place) => data[column][resamples.rows[place]]));
  const first = isInStep
    ? `This resample has its own ${subject.noun}: ${write(replicates[0])}.`
    : `Some resamples hold only one value of a column. They have no ${subject.noun}, and are left out.`;
  const ending =
    se === null
      ? "So few resamples have no spread; Explore can draw more."
      : `The pile's SD is its standard error: ${write(se)}.${formulaSe === null ? "" : ` The formula for a ${subject.noun} gives ${write(formulaSe)}.`}`;
  const prompt = canRecall ? "\nPoint at a dot to see its resample." : "";
  return {
    title: "On another table",
    actLabels: [`Find the ${subject.noun}`, `Resample the ${noun}s once`],
    words: [
      `Each dot is one ${noun}. ${thinning(places.length, table.rows, noun) || `There are ${whole(table.rows)}.`} We want the ${subject.name}${subject.kind === "correlation" ? ": how closely they follow a straight line, from −1 to 1" : ""}.`,
      `The ${subject.noun} is ${write(estimate)}. Other ${noun}s would have given another answer. But we have only this table, and cannot draw fresh samples to see how different.`,
      `So we resample all ${whole(table.rows)} ${noun}s. A bigger dot means more copies, and a ring means none. ${first}`,
      `Our estimate of the ${subject.noun} is ${write(estimate)}. ${ending}${prompt}`,
    ],
    spoken: `${counted(places.length, noun)} as dots, and a pile of ${counted(piled.length, subject.noun)}.`,
    /** @type {import("../../stage/marks.js").Scene} */
    scene(stage) {
      const [top, bottom] = count === 0 ? [stage, stage] : rows(stage, [columns.length > 1 ? 1.2 : 1, 1], 0.3);
      const [x, y] = columns.map((axis) => ({ ...axis, label: shortened(axis.label, stage.isNarrow ? 18 : 40) }));
      const own = y ? plot("rows", top, { x, y }) : lanes(top, x, [{ key: "rows" }])[0];
      const dots = y ? { places: xs.map((x, i) => own.at(x, ys[i])), radius: 0.25 * stage.em } : heapPlaces(own, xs);
      const [lane] = lanes(bottom, { label: subject.noun, domain }, [
        { key: "best", name: `${subject.noun} in ${counted(piled.length, "resample")}`, tone: "train" },
      ]);
      const marks = dots.places.map((at, i) => {
        const times = copies?.[places[i]] ?? 1;
        if (times === 0) return dot(`row ${i}`, at, 0.6 * dots.radius, { tone: "validation", style: "ring thin" });
        const radius = dots.radius * (copies ? 0.75 * Math.sqrt(times) : 1);
        return dot(`row ${i}`, at, radius, { tone: copies ? "train" : "muted", style: "soft" });
      });
      const now = copies ? piled[chosen] : estimate;
      const isFound = count > 0 ? isInStep : done > 0;
      const text = `${copies ? "resample" : subject.noun}: ${write(now)}`;
      const grip = recall("Resample", piled, set, write);
      return [
        [own.axes, marks],
        isFound && (table.y ? aside("found", own, text) : rule("found", own, now, text)),
        count > 0 && [
          lane.axes,
          heap("alpha", lane, piled, {
            peers: [replicates],
            tone: "train",
            current: isInStep ? chosen : undefined,
            each: canRecall ? grip : undefined,
          }),
        ],
        done > 2 && se !== null && spread("spread", lane, summary, write),
      ];
    },
  };
}
