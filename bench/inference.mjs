/** Times `estimate` and `compareGroups` on one thread: the whole answer, and the longest wait without progress. */
import { range } from "d3-array";
import { lab, madeUp } from "./measure.mjs";

/** @import { Calls } from "../js/job.js" */

for (const rows of [5000, 1_000_000]) {
  const { table: numbers, features } = madeUp(rows, 20);
  const y = numbers.column("y").map(Number);
  const table = lab.Table.fromColumns({
    ...Object.fromEntries(features.map((name) => [name, numbers.column(name)])),
    y,
    event: y.map((value, row) => value + (row % 7) / 7 > 2.7),
    arm: range(rows).map((row) => "abc"[Math.floor(Math.abs(Math.sin(row)) * 1000) % 3]),
    subject: range(rows).map((row) => Math.floor(row / 10)),
  });
  const mean = { statistic: /** @type {const} */ ({ type: "mean", column: "y" }) };
  const slopes = (/** @type {string} */ target) => ({
    statistic: /** @type {const} */ ({ type: "coefficients", target, features }),
  });
  const arms = { column: "y", by: "arm" };
  /** @type {[string, Calls["estimate" | "compareGroups"][0]][]} */
  const requests = [
    ["a mean", mean],
    ["a mean of a series", { ...mean, series: true }],
    ["a median", { statistic: { type: "median", column: "y" } }],
    ["20 slopes", slopes("y")],
    ["20 slopes, in clusters of 10", { ...slopes("y"), groups: "subject" }],
    ["20 odds ratios", slopes("event")],
    ["three arms' means", arms],
    ["their medians", { ...arms, of: "median" }],
    ["their proportions", { ...arms, column: "event" }],
    ["their means within subjects", { ...arms, groups: "subject", adjust: ["x1"] }],
  ];
  for (const [name, request] of requests) {
    const times = [performance.now()];
    const job = new lab.Job("by" in request ? "compareGroups" : "estimate", table, { ...request, seed: 1 });
    do times.push(performance.now());
    while (job.advance(25) < job.units);
    job.result();
    job.free();
    times.push(performance.now());
    const longest = Math.max(...times.slice(1).map((time, i) => time - times[i]));
    const seconds = [times[times.length - 1] - times[0], longest].map((time) => (time / 1000).toFixed(2).padStart(8));
    console.log(`${rows.toLocaleString("en-US")} rows: ${name}`.padEnd(48), ...seconds);
  }
  numbers.free();
  table.free();
}
