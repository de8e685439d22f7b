/** A fitted model cannot leave its worker, so one call both fits it and predicts another file. */
import { Job } from "../../js/job.js";
import { readTable } from "../../js/read.js";

/** @typedef {{ plan: import("../../pkg/engine.js").AssessRequest, file: import("./sources.js").UserFile, level?: number }} NewRowsRequest */

/**
 * @param {import("../../js/table.js").Table | null} table
 * @param {NewRowsRequest} request
 */
export async function predictRows(table, { plan, file, level }) {
  /** @type {{ free(): void }[]} */
  const held = [];
  /** @type {<T extends { free(): void }>(owner: T) => T} */
  const hold = (owner) => {
    held.push(owner);
    return owner;
  };
  try {
    const rows = hold(await readTable(file.content, file.options));
    const job = hold(new Job("fitPlan", table, plan));
    job.advance();
    return hold(job.result()).predict(rows, { level });
  } finally {
    for (const owner of held) owner.free();
  }
}
