import { said } from "../player.mjs";
import { isNear, stat } from "./measures.mjs";

/** How far apart the fullest and the emptiest of stratification's folds are. */
function unevenness({ figures }, arm) {
  const counts = figures[arm].working().rows.map((row) => row[2]);
  return Math.max(...counts) - Math.min(...counts);
}

export default [
  [/Not by chance alone/, (page) => unevenness(page, 0) > unevenness(page, 1)],
  [/This time, by luck/, (page) => unevenness(page, 0) <= 1],
  [said("their SD (?:falls|goes) from # to #"), (_, plain, stratified) => stratified < plain],
  [said("their SD rises from # to #"), (_, plain, stratified) => stratified > plain],
  [/their SD stays/, (page) => stat(page, "SD of one fold, plain") === stat(page, "SD of one fold, stratified")],
  [
    /so it varies (?:far )?less/,
    (page) =>
      ["plain", "stratified"].every(
        (arm) => stat(page, `SD of the estimate, ${arm}`) < stat(page, `SD of one fold, ${arm}`),
      ),
  ],
  [
    said("simulated rows, # are in"),
    ({ figures }, count) => figures[1].working().rows.reduce((sum, row) => sum + row[2], 0) === count,
  ],
  // Bars are centred on the shares that a whole number of mistakes can give.
  [
    /of the rare class/,
    ({ figures, settings: { k } }) =>
      [k, 1].every((folds, i) =>
        figures[2 + i].working().rows.every(([from, to]) => {
          const mistakes = (((from + to) / 2) * 200) / folds;
          return to === "" || isNear(mistakes, Math.round(mistakes), 0);
        }),
      ),
  ],
  [said("has only # rows.*each of # folds"), ({ settings }, rows, k) => rows < k && k === settings.k],
];
