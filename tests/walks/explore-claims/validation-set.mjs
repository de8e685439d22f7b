import { said } from "../player.mjs";
import { column, isNear, leastAt } from "./measures.mjs";

const validationCurves = ({ figures }) => Array.from({ length: 10 }, (_, i) => column(figures[1], `split ${i + 1}`));
const parabolaWins = (page, margin = 0) =>
  validationCurves(page).filter(([line, parabola]) => parabola < line - margin).length;

export default [
  [said("Not far.*from # to #"), (_, low, high) => high > 1.049 * low],
  [said("Quite far.*from # to #"), (_, low, high) => high <= 1.051 * low],
  [/agree on the broad lesson/, (page) => parabolaWins(page) === 10],
  [
    said("beats a straight line on # of the 10"),
    (page, wins) => parabolaWins(page, 0.01) <= wins && wins <= parabolaWins(page),
  ],
  [/straight line on none/, (page) => parabolaWins(page, 0.01) === 0],
  [/and on which degree is best/, (page) => new Set(validationCurves(page).map(leastAt)).size > 1],
  [/all favour the same degree/, (page) => new Set(validationCurves(page).map(leastAt)).size === 1],
  [
    said("degree \\d+: # / # = #(%?)"),
    (_, total, rows, error, percent) =>
      percent ? isNear((100 * total) / rows, error, 0.05) : isNear(total / rows, error, 0.006 + error / 1000),
  ],
];
