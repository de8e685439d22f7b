/** The lines that read a lesson's table. Columns get fixed names, so that no formula holds a user's text. */
import { exampleText } from "../../engine/sources.js";
import { asCell } from "../../export/csv.js";
import { PYTHON, R } from "./languages.js";

/** @import { LessonTable, TableFile } from "../../data/needs.js" */
/**
 * @typedef {object} Reading
 * @property {TableFile} file
 * @property {string[]} features
 * @property {string} [target]
 * @property {boolean} [hasText] pandas would take a label such as "None" for a gap
 * @property {boolean} [hasFractionalClasses] scikit-learn would take them for amounts
 */

/** @type {(name: import("../../engine/sources.js").TableName, features: string[], target?: string) => Reading} */
export const exampleReading = (name, features, target) => ({
  file: { name: `${name}.csv`, content: () => exampleText(name) },
  features,
  target,
});

/** @type {(table: LessonTable) => Reading} */
export function tableReading(table) {
  const { features, y } = table;
  const file = table.file();
  const nameOf = (/** @type {{ column: string }} */ { column }) => (file.isRewritten ? asCell(column) : column);
  return {
    file,
    features: features.map(nameOf),
    target: y && nameOf(y),
    hasText: [...features, y].some((column) => column?.levels),
    hasFractionalClasses: y?.levels?.some(({ name }) => Number(name) % 1),
  };
}

/** @param {Reading} reading */
export const pythonRead = ({ file, hasText }) =>
  `table = pd.read_csv(${PYTHON.text(file.name)}${hasText ? ", keep_default_na=False" : ""})`;

/** @param {Reading} reading Makes `X` and `y`. */
export function pythonXy(reading) {
  const { features, target = "", hasFractionalClasses } = reading;
  const y = `table[${PYTHON.text(target)}]${hasFractionalClasses ? ".astype(str)" : ""}`;
  return `${pythonRead(reading)}\nX, y = table[${oneLine(PYTHON.list(features))}], ${y}`;
}

/** @param {Reading} reading */
export const rRead = ({ file }) => `table <- read.csv(${R.text(file.name)}, check.names = FALSE, encoding = "UTF-8")`;

/** @type {(reading: Reading, hasClasses?: boolean) => string} Makes `data`, with `y` and either `x` or `x1`, `x2`, … */
export function rData(reading, hasClasses = false) {
  const { features, target = "" } = reading;
  const column = (/** @type {string} */ name) => `table[[${R.text(name)}]]`;
  const xs = features.map((name, i) => `x${features.length > 1 ? i + 1 : ""} = ${column(name)}`);
  const y = hasClasses ? `factor(${column(target)})` : column(target);
  if (features.length > 2) {
    const all = `table[${oneLine(R.list(features))}]`;
    return `${rRead(reading)}\ndata <- ${all}\nnames(data) <- paste0("x", seq_along(data))\ndata$y <- ${y}`;
  }
  return `${rRead(reading)}\ndata <- data.frame(${xs.join(", ")},${features.length > 1 ? "\n                   " : " "}y = ${y})`;
}

/** @param {string} list However many features a table has, they must not lengthen the script. */
const oneLine = (list) => list.replaceAll("\n    ", " ");
