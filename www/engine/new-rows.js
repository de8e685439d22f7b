/** A fitted model cannot leave its worker, so one call both fits it and predicts another file. */
import { Job } from "../../js/job.js";
import { readTable } from "../../js/read.js";
import { using, withFormulas } from "./tables.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @import { Table } from "../../js/table.js" */
/**
 * @typedef {{ content: Uint8Array | string }} NewFile It is read like the table that the call is made on.
 * @typedef {NewFile & { plan: Engine.AssessRequest, formulas: string[], level?: number }} NewRowsRequest
 * @typedef {{ table: Engine.Description, cells: unknown[][] }} NewRows `cells` has each column as the file spells it
 */

/** @type {(like: Table, request: NewFile) => Promise<NewRows>} */
export async function readRows(like, { content }) {
  const table = await using(readTable(content, { like }), (rows) => rows.describe());
  const names = table.columns.map(({ name }) => name);
  const types = Object.fromEntries(names.map((name) => [name, /** @type {const} */ ("text")]));
  const cells = await using(readTable(content, { like, types }), (rows) => names.map((name) => rows.column(name)));
  return { table, cells };
}

/** @type {(table: Table, request: NewRowsRequest) => Promise<Engine.NewPredictions>} */
export const predictRows = (table, { plan, content, formulas, level }) =>
  using(new Job("fitPlan", table, plan), (job) => {
    job.advance();
    return using(job.result(), (model) =>
      using(withFormulas(readTable(content, { like: model }), formulas), (rows) => model.predict(rows, { level })),
    );
  });
