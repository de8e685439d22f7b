/** Tables that come from the host page: assigned to `data`, or saved inside the element. */
import { readAnalysis } from "../stored/analysis.js";

/** @import { LessonRun } from "./run.js" */

/** @type {(run: LessonRun, data: unknown) => void} The columns that the page named stay as they are. */
export function giveData(run, data) {
  if (data === undefined) {
    if (run.data?.isGiven) run.showTable(undefined);
    return;
  }
  if (!run.data && !run.tables) return run.notify("This lesson does not take another table, so its data is unchanged.");
  const file = import("../data/as-file.js").then(({ fileOf }) => fileOf(data));
  if (run.data) run.data.isGiven = true;
  const turnTo = () => run.change({ data: "own" });
  run.attempt(async () => (run.data ? run.data.open(file, run.session, turnTo) : run.tables?.openGiven(await file)));
}

/** @type {(run: LessonRun, saved: string) => void} Unless the lesson has a table by now. */
export function openSaved(run, saved) {
  const { tables, data } = run;
  const read = async () => readAnalysis(saved).file;
  if (tables && !tables.own) run.attempt(async () => tables.openGiven(readAnalysis(saved).file));
  if (data) data.isGiven = true;
  if (data && !data.own && !data.opening) run.attempt(() => data.open(read(), run.session, () => run.refresh()));
}
