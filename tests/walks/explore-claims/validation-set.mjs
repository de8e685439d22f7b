import { said } from "../player.mjs";
import { RARE, column, isNear, leastAt } from "./measures.mjs";

const validationCurves = ({ figures }) => Array.from({ length: 10 }, (_, i) => column(figures[1], `split ${i + 1}`));
const parabolaWins = (page) => validationCurves(page).filter(([line, parabola]) => parabola < line - 0.005).length;

export default [
  [said("Not far.*from # to #"), (_, low, high) => high - low > 0.5],
  [/agree on the broad lesson/, (page) => parabolaWins(page) === 10],
  [said("beats a straight line on # of the 10"), (page, wins) => isNear(parabolaWins(page), wins, 1), RARE],
  [/and on which degree is best/, (page) => new Set(validationCurves(page).map(leastAt)).size > 1],
  [/all favour the same degree/, (page) => new Set(validationCurves(page).map(leastAt)).size === 1, RARE],
  [said("degree \\d+: # / # = #"), (_, total, rows, error) => isNear(total / rows, error, 0.006)],
];
