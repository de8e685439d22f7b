/** Whatever falls outside a chart's axes is marked at their edge. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { summarize } from "../../js/index.js";
import { drawn, labelsIn, shapesIn } from "./explorer.mjs";
import { frontEnd } from "./player.mjs";

const { columns, dotPlot, errorCurve, histogram, ladder, plane, scatter } = frontEnd;
const [x, y] = ["x", "y"].map((label) => ({ label, domain: [0, 10] }));

/** The way that each arrowhead points, from its tip and its base. */
const arrowsOf = (chart) =>
  shapesIn(drawn(chart), "beyond").map((shape) => {
    const [tipX, tipY, toX, toY, alongX, alongY] = shape.split(/[ lz]/).map(Number);
    assert.ok(tipX >= 0 && tipX <= 600 && tipY >= 0 && tipY <= 300, shape);
    const [across, down] = [toX + alongX / 2, toY + alongY / 2];
    return across ? (across > 0 ? "left" : "right") : down > 0 ? "up" : "down";
  });

test("an error curve marks its points, its ring and its levels", () => {
  const series = [{ ys: [12, 10, null, -1], tone: "train", marks: [{ index: 3, label: "minimum" }] }];
  const chart = errorCurve({ x, y, xs: [1, 2, 3, 4], series, levels: [{ at: 11, label: "noise" }] });
  assert.deepEqual(arrowsOf(chart), ["up", "down", "up"]);
  assert.ok(labelsIn(drawn(chart)).includes("minimum ↓"));
});

test("a scatter marks its rows, and where a curve leaves", () => {
  const curves = [{ xs: [1, 2, 3, 4], ys: [5, 20, 30, 40], tone: "train" }];
  const chart = scatter({ x, y, xs: [-1, 5, 11, 5], ys: [5, 5, 5, -3], heldOut: [3], curves });
  assert.deepEqual(arrowsOf(chart), ["left", "right", "down", "up"]);
});

test("a plane marks the rows of both classes", () => {
  const rows = { xs: [2, 0.5, 0.5], ys: [0.5, 0.5, -1], classes: ["a", "b"], targets: ["a", "a", "b"] };
  const axes = [x, y].map(() => [0, 1]);
  assert.deepEqual(arrowsOf(plane({ labels: ["x", "y"], axes, votes: [0, 0, 1, 1], ...rows })), ["right", "down"]);
});

test("a dot plot marks its dots, spreads, bars and rules", () => {
  const row = { label: "", note: "", tone: "train" };
  const rows = [
    { ...row, value: 11 },
    { ...row, value: 1, spread: 2 },
  ];
  assert.deepEqual(arrowsOf(dotPlot({ x, rows })), ["right", "left"]);
  const bars = dotPlot({ x, rows, bars: true, rules: [{ at: -1, label: "truth" }] });
  assert.deepEqual(arrowsOf(bars), ["right", "left"]);
  assert.ok(labelsIn(drawn(bars)).includes("truth ←"));
});

test("a ladder marks intervals that leave it, wholly or in part", () => {
  const intervals = [[-3, -2], [4, 12], null];
  assert.deepEqual(arrowsOf(ladder({ y, intervals, count: 3, truth: 5 })), ["up", "down", "down"]);
});

test("a histogram counts what it leaves out, on its side, and never cuts a bar", () => {
  const chartOf = (values, extras) =>
    histogram({ summary: summarize({ series: [values], range: [0, 10] }), label: "", series: [{}], ...extras });
  assert.deepEqual(arrowsOf(chartOf([-1, -2, 5])), ["left"]);
  assert.ok(labelsIn(drawn(chartOf([-1, -2, 5]))).includes("2 off the scale"));
  assert.deepEqual(arrowsOf(chartOf([-1, 11])), ["left", "right"]);
  assert.deepEqual(arrowsOf(chartOf([5], { intervals: [{ label: "", interval: [4, 12] }] })), ["right"]);
  assert.ok(labelsIn(drawn(chartOf(Array(7).fill(5), { tallest: 5 }))).includes("7"));
});

test("columns mark one that is too tall", () => {
  assert.deepEqual(arrowsOf(columns({ x, y, stacks: [[3], [11]], key: [{ label: "", tone: "a" }] })), ["up"]);
});

const baselineOf = (svg, label) => Number(new RegExp(`y="([\\d.]+)">${label}<`).exec(svg)[1]);

test("a ring's label keeps off the other lines, on either side", () => {
  const levelWith = (other) => {
    const series = [
      { ys: [5, 5, 5], tone: "validation", marks: [{ index: 1, label: "minimum" }] },
      { ys: [other, other, other], tone: "train" },
    ];
    const svg = drawn(errorCurve({ x, y, xs: [0, 5, 10], series }));
    return baselineOf(svg, "minimum") - Number(/class="ring" cx="[\d.]+" cy="([\d.]+)"/.exec(svg)[1]);
  };
  assert.ok(levelWith(5.7) > 0 && levelWith(4.3) < 0);
});

test("a ring's label keeps off the bars of standard error", () => {
  const series = [{ ys: [5, 5, 5], ses: [1, 1, 1], tone: "validation", marks: [{ index: 1, label: "minimum" }] }];
  const svg = drawn(errorCurve({ x, y, xs: [0, 5, 10], series }));
  const [low, high] = /M[\d.]+ ([\d.]+)V([\d.]+)M/.exec(svg).slice(1).map(Number);
  const baseline = baselineOf(svg, "minimum");
  assert.ok(baseline < high || baseline - 10 > low, `${baseline} is on a bar from ${high} to ${low}`);
});

test("a ring that is off the scale becomes its value", () => {
  const svg = drawn(errorCurve({ x, y, xs: [1], series: [{ ys: [-6.34], tone: "a", marks: [{ index: 0 }] }] }));
  assert.ok(labelsIn(svg).includes("−6.34 ↓") && !svg.includes('class="ring"'));
});

test("a histogram's rule breaks at a label, and only there", () => {
  const summary = summarize({ series: [[-1, 5, 11]], range: [0, 10] });
  const svgAt = (at) => drawn(histogram({ summary, label: "", series: [{ label: "Wilcoxon" }], rules: [{ at }] }));
  assert.deepEqual(
    [0.5, 5, 9].map((at) => shapesIn(svgAt(at), "line", "thin").length),
    [2, 1, 2],
  );
  assert.ok(labelsIn(svgAt(5)).includes("2 in all off the scale"));
});

test("crowded columns keep the tallest's count, and empty ones have none", () => {
  const stacks = Array.from({ length: 60 }, (_, i) => [{ 29: 7, 30: 392, 31: 8, 50: 3 }[i] ?? 0]);
  const [wide, tall] = [
    [0, 61],
    [0, 450],
  ].map((domain) => ({ label: "", domain, ticks: [] }));
  assert.deepEqual(labelsIn(drawn(columns({ x: wide, y: tall, stacks, key: [{ label: "", tone: "a" }] }))), [
    "392",
    "3",
  ]);
});
