/** The experiment on seedlings: its test, and made-up repeats of it. */
import { fromColumns, simulated } from "../../engine/sources.js";
import { range } from "../../text/format.js";

/** @import { Call } from "../../engine/task.js" */
/** @import { PermutationTestResult } from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/**
 * @typedef {{ heights: number[], isFed: boolean[] }} Plants
 * @typedef {{ effect: number, n: number, seed: number, statistic?: "mean" | "median", skewed?: boolean }} Design `n` plants in each group
 * @typedef {{ gap: number, p: number, isFound: boolean }} Finding
 * @typedef {{ findings: Finding[], found: number, rate: number }} Study
 */

/** With the real labels these make a thousand, so that p can be read from a count. */
export const SHUFFLES = 999;
export const EXPERIMENTS = 200;
export const LEVEL = 0.05;
export const GROUPS = /** @type {const} */ ([
  { label: "fed", tone: "a" },
  { label: "unfed", tone: "b" },
]);

/** @type {(plants: Plants, seed: number, of?: Design["statistic"]) => Call<"permutationTest">} */
const testCall = ({ heights, isFed }, seed, of = "mean") => [
  "permutationTest",
  fromColumns({ height: heights, group: isFed.map((is) => (is ? "fed" : "unfed")) }),
  { statistic: { type: "difference", column: "height", by: "group", of }, repeats: SHUFFLES, seed },
];

/** @type {(result: PermutationTestResult) => Finding} */
const findingOf = ({ estimate, p }) => ({ gap: Number(estimate), p: Number(p), isFound: Number(p) < LEVEL });

/** @type {(plants: Plants) => number[][]} The fed plants' heights, and the others'. */
export const groupsOf = ({ heights, isFed }) =>
  [true, false].map((side) => heights.filter((_, row) => isFed[row] === side));

/**
 * The test, with the lesser tail that its p comes from.
 * @param {Session} lab
 * @param {Plants} plants
 * @param {number} seed
 * @param {Design["statistic"]} [statistic]
 */
export async function testOf(lab, plants, seed, statistic) {
  const result = await lab.run(...testCall(plants, seed, statistic));
  const finding = findingOf(result);
  const gaps = result.replicates.map(Number);
  // Gaps that only rounding parts are ties, and a tie is in both tails.
  const [upper, lower] = [1, -1].map((side) => gaps.map((gap) => side * (gap - finding.gap) > -1e-9));
  const [above, below] = [upper, lower].map((tail) => tail.filter(Boolean).length);
  const tail = above <= below ? { inTail: upper, side: "or more" } : { inTail: lower, side: "or less" };
  return { ...finding, ...tail, reached: Math.min(above, below), gaps, isExact: result.exact };
}

/** @typedef {Awaited<ReturnType<typeof testOf>>} Test */

/**
 * Who is labelled fed in each of the test's arrangements. The engine gives only their gaps, but it shuffles any heights
 * alike. With heights of 1, 2, 4 and so on, the binary digits of the fed plants' total name them.
 * @type {(lab: Session, isFed: boolean[], seed: number) => Promise<(index: number) => boolean[]>}
 */
export async function arrangementsOf(lab, isFed, seed) {
  const heights = isFed.map((_, row) => 2 ** row);
  const { replicates } = await lab.run(...testCall({ heights, isFed }, seed));
  const [size, fed] = [isFed.length, isFed.filter(Boolean).length];
  return (index) => {
    const total = Math.round((fed * (Number(replicates[index]) * (size - fed) + 2 ** size - 1)) / size);
    return heights.map((digit) => (total & digit) > 0);
  };
}

/**
 * Made-up experiments, in which the food adds `effect` to each fed plant.
 * @type {(lab: Session, design: Design) => Promise<(index: number) => Plants>}
 */
export async function experimentsOf(lab, { effect, n, seed, skewed }) {
  const draws = simulated({ population: { type: "skewed", skew: skewed ? 1 : 0 }, n: 2 * n * EXPERIMENTS, seed });
  const { y } = await lab.run("columns", draws, { names: ["y"] });
  const isFed = range(1, 2 * n).map((plant) => plant <= n);
  return (index) => ({
    isFed,
    heights: isFed.map((is, row) => Math.round(10 * (22 + 4 * y[2 * n * index + row] + (is ? effect : 0))) / 10),
  });
}

/** @type {(plantsOf: (index: number) => Plants, design: Design) => Call<"batch">} Tests every experiment. */
export function studyCall(plantsOf, { seed, statistic }) {
  const calls = range(0, EXPERIMENTS - 1).map((index) => {
    const [call, source, request] = testCall(plantsOf(index), seed, statistic);
    return { call, source, request };
  });
  return ["batch", null, { calls, fields: ["estimate", "p"] }];
}

/** @type {(results: PermutationTestResult[]) => Study} */
export function studyFrom(results) {
  const findings = results.map(findingOf);
  const found = findings.filter(({ isFound }) => isFound).length;
  return { findings, found, rate: found / EXPERIMENTS };
}

/** @type {(lab: Session, design: Design) => Promise<Study>} */
export const studyOf = async (lab, design) =>
  studyFrom(await lab.run(...studyCall(await experimentsOf(lab, design), design)));
