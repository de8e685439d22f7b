/** What the Python package asks about a result. Each function takes and gives JSON. */
import "./bare-host.js";
import { notebookHtml } from "../../results/notebook.js";
import { outcomeOf } from "../../results/outcome.js";
import * as drawn from "../figures.js";

/** @param {string} json */
export function figures(json) {
  const { result, width } = JSON.parse(json);
  return JSON.stringify(drawn.figures(result, { width }));
}

/** @param {string} json */
export const report = (json) => JSON.stringify(outcomeOf(JSON.parse(json)) ? drawn.report(JSON.parse(json)) : null);

/** @param {string} json */
export function html(json) {
  const outcome = outcomeOf(JSON.parse(json));
  return JSON.stringify(outcome ? notebookHtml(outcome) : null);
}
