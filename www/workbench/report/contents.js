/** What the report says: the page's answer, without whatever would show a row. */
import { counted, listed } from "../../text/format.js";
import { FEWEST_ROWS } from "./small-cells.js";

/** @import { Outcome } from "../outcome.js" */
/** @import { Loaded } from "../table/panel.js" */
/**
 * @typedef {object} Withholding What a question's answer must leave out of a report.
 * @property {string[]} names of the levels or terms that rest on too few rows. No sentence or figure may speak of them
 * @property {boolean} [isWhole] whether the answer itself does
 * @property {Outcome["table"]} [table] in place of the page's
 * @property {Outcome["figures"]} [figures] the same
 */

const WITHHELD = "[a rare level]";
const NO_ANSWER = "This answer rests on so few rows that it would show one, so the report leaves it out.";
const RARE_LEVELS =
  "Levels with very few rows are part of the analysis, but the report gives neither their names nor their numbers, which would show a row.";
/** By code, the decisions that leave something out. */
const OMISSIONS = [
  "id-like",
  "copies-target",
  "mostly-missing",
  "many-levels",
  "unticked",
  "kept-quick",
  "model-left-out",
];
/** By code. The reader's own messages quote cells and lines, which a report must not. */
const OF_READING = new Map([
  ["skipped-lines", "Lines that are not data, such as titles, notes or totals, were skipped"],
  ["row-numbers", "An unnamed first column was left out as row numbers"],
  ["several-sheets", "The workbook's other sheets were not read"],
  ["mixed-column", "Text stood among the numbers"],
  ["flagged-numbers", "Flags after the numbers were ignored"],
  ["ambiguous-number", "Numbers could be read in more than one way"],
  ["ambiguous-date", "Dates could be read in more than one way"],
  ["similar-levels", "Categories with nearly the same spelling were kept apart"],
]);
const OMITTED_IN_READING = ["skipped-lines", "row-numbers", "several-sheets"];

/** @param {import("../../../pkg/engine.js").Warning} warning */
const withoutCells = ({ code, column }) =>
  `${OF_READING.get(code) ?? `Reading the file gave the warning “${code.replaceAll("-", " ")}”`}${column ? ` in "${column}"` : ""}.`;

/** @param {Loaded} loaded */
function skippedByChoice({ file: { options } }) {
  const { skipTop, skipBottom, skipLines = [], missing = [] } = options;
  const parts = [
    skipTop && `the file's first ${counted(skipTop, "line")}`,
    skipBottom && `its last ${counted(skipBottom, "row")}`,
    skipLines.length > 0 && `${counted(new Set(skipLines).size, "line")} chosen by number`,
  ].filter((part) => typeof part === "string");
  return [
    parts.length > 0 && `By the analyst's choice, reading skipped ${listed(parts)}.`,
    missing.length > 0 && `By the analyst's choice, ${counted(missing.length, "further value")} counted as missing.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** @type {(names: string[]) => (text: string) => string} Sentences put a name in quotes, and cut a long one short. */
const maskOf = (names) => (text) =>
  names
    .reduce((rest, name) => rest.replaceAll(`"${name}"`, WITHHELD), text)
    .replace(/"([^"]+)…"/g, (quoted, start) => (names.some((name) => name.startsWith(start)) ? WITHHELD : quoted));

/**
 * @typedef {object} Origin What is known of the table.
 * @property {string} source its name and size
 * @property {import("../../../pkg/engine.js").Warning[]} warnings from reading it
 * @property {string[]} leftOut why rows of it went unused
 */

/** @param {Loaded} loaded */
const addedBy = ({ file: { formulas } }) => (formulas ? `, with ${listed(formulas, Infinity)}` : "");

/** @type {(loaded: Loaded, ofRows: { message: string }[]) => Origin} */
export const originOf = (loaded, ofRows) => ({
  source: `${loaded.file.name}, ${counted(loaded.table.rows, "row")} and ${counted(loaded.table.columns.length, "column")}${addedBy(loaded)}`,
  warnings: loaded.table.warnings,
  leftOut: [...skippedByChoice(loaded), ...ofRows.map(({ message }) => message)],
});

/**
 * @param {Outcome & { report: {} }} outcome
 * @param {Origin} origin
 */
export function reportContents(outcome, origin) {
  const { report, questions = [], decisions = [], cautions = [], asides = [] } = outcome;
  const { names, isWhole, table = outcome.table, figures = outcome.figures } = report.withhold();
  const mask = maskOf(names);
  const isOpen = (/** @type {string | undefined} */ text = "") => mask(text) === text;
  const hasAnswer = !isWhole && report.cases >= FEWEST_ROWS.inAll && isOpen(outcome.lead);
  /** @param {{ message: string }[]} notices */
  const messages = (notices) => (hasAnswer ? notices.map(({ message }) => mask(message)) : []);
  const ofReading = (/** @type {boolean} */ areOmissions) =>
    origin.warnings.filter(({ code }) => OMITTED_IN_READING.includes(code) === areOmissions).map(withoutCells);
  const sentences = mask(outcome.detail ?? "").split(/(?<=\.) (?=[A-Z"[])/);
  const shown = figures.filter(
    ({ showsRows, title, note }) => hasAnswer && !showsRows && isOpen(title) && isOpen(note),
  );
  return {
    question: mask(report.question),
    source: origin.source,
    lead: hasAnswer ? outcome.lead : NO_ANSWER,
    detail: hasAnswer ? sentences.filter((sentence) => !sentence.includes(WITHHELD)).join(" ") : undefined,
    stats: hasAnswer ? outcome.stats : [],
    table: hasAnswer ? table : undefined,
    open: messages(questions),
    decided: messages(decisions.filter(({ code }) => !OMISSIONS.includes(code))),
    leftOut: [
      ...ofReading(true),
      ...origin.leftOut,
      ...messages(decisions.filter(({ code }) => OMISSIONS.includes(code))),
      ...(names.length > 0 ? [RARE_LEVELS] : []),
    ],
    methods: mask(report.methods),
    seed: report.seed,
    figures: shown,
    lacksFigures: shown.length < outcome.figures.length || outcome.figures.some(({ showsRows }) => showsRows),
    caveats: [...messages([...cautions, ...asides]), ...ofReading(false), ...report.limits],
    hasAnswer,
  };
}
