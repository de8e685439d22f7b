/** Coins that take the taste test, and what they would do in the long run. */
import { sum } from "d3-array";
import { simulated } from "../../engine/sources.js";
import { fixed, range, significant } from "../../text/format.js";

export const CUPS = 16;
export const COINS = 1000;
/** By custom, luck is ruled out below it. */
export const RARE = 0.05;

/**
 * @param {import("../../engine/session.js").Session} lab
 * @param {{ seed: number, n?: number, coins?: number }} which
 */
export async function tossed(lab, { seed, n = CUPS, coins = COINS }) {
  const source = simulated({ formulas: ["right = coin(0.5)"], n: n * coins, seed });
  const { right } = await lab.run("columns", source, { names: ["right"] });
  /** @type {(coin: number) => boolean[]} Whether it got each cup right. */
  const answersOf = (coin) => right.slice(coin * n, (coin + 1) * n).map(Boolean);
  const scores = range(0, coins - 1).map((coin) => scoreOf(answersOf(coin)));
  return { answersOf, scores, matching: (/** @type {number} */ score) => sum(scores, (own) => Number(own >= score)) };
}

/** @param {boolean[]} answers */
export const scoreOf = (answers) => answers.filter(Boolean).length;

/** @type {(n: number) => number[]} How many of the 2ⁿ ways to answer give each score: a row of Pascal's triangle. */
export const waysOf = (n) => (n === 0 ? [1] : [0, ...waysOf(n - 1)].map((left, i, row) => left + (row[i + 1] ?? 0)));

/** @type {(n: number, score: number) => number} */
export const exactP = (n, score) => sum(waysOf(n).slice(score)) / sum(waysOf(n));

/** @param {number} p */
export const writeExact = (p) => (p === 1 ? fixed(p) : significant(p, 3));

/** @type {(matching: number, coins?: number) => string} */
export const writeShare = (matching, coins = COINS) => fixed(matching / coins, coins > COINS ? 4 : 3);
