/** Finds the table that a link, or an entry of the browser's history, was made for. */
import { checksumOf } from "../../stored/checksum.js";

/** @import { Keeper, KeptTable } from "./keeper.js" */
/** @import { OwnTable } from "./source.js" */
/** @typedef {{ id?: string, checksum?: string }} Wish An entry knows the id. A link from the last release has no checksum. */

/**
 * @param {Wish & { name: string }} wish with no name, the last table used will do
 * @param {OwnTable[]} inMemory
 * @param {Keeper | undefined} keeper
 * @returns {Promise<{ table?: OwnTable | KeptTable, doubt?: string }>} `doubt` says why none of that name was opened
 */
export async function wantedTable({ id, checksum, name }, inMemory, keeper) {
  const all = [...inMemory, ...(keeper?.tables ?? [])];
  const known = all.filter((table, i) => all.findIndex((other) => other.id === table.id) === i);
  const same = known.find((table) => table.id === id);
  if (same || !name) return { table: same ?? (id ? undefined : known[0]) };

  const namesakes = known.filter((table) => table.name === name);
  if (namesakes.length === 0) return {};
  if (!checksum && !id && namesakes.length === 1) return { table: namesakes[0] };
  for (const table of checksum ? namesakes : []) {
    const content = "content" in table ? table.content : await keeper?.content(table.id);
    if (content && checksumOf(content) === checksum) return { table };
  }
  const cause =
    checksum || id
      ? `This link was made for another ${name} than this browser has.`
      : `This browser has ${namesakes.length} tables named ${name}, and the link does not say which it was made for.`;
  return { doubt: `${cause} Choose the file, or open one of the earlier tables.` };
}
