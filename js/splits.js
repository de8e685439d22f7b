import { RawSplits } from "../pkg/engine.js";
import { toEngine } from "./arguments.js";
import { requireStarted } from "./boundary.js";
import { Table } from "./table.js";

/** @import * as Engine from "../pkg/engine.js" */

/**
 * Gives the splits of `split` one at a time. A bad request is refused at once, not at the first split.
 * @param {Table} table
 * @param {Engine.SplitRequest} request
 * @returns {Generator<Engine.RowSplit, void> & Engine.Usage}
 */
export function eachSplit(table, request) {
  requireStarted();
  const raw = new RawSplits(Table.raw(table), toEngine(request));
  return Object.assign(drain(raw), raw.usage());
}

/** @param {RawSplits} raw */
function* drain(raw) {
  try {
    for (let split = raw.take(); split; split = raw.take()) yield split;
  } finally {
    raw.free();
  }
}
