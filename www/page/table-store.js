/**
 * The reader's tables, in IndexedDB. Each has two records, so that a change of settings does not rewrite the file:
 * `about:<id>` is `{ version: 1, id, name, size, columns, settings, usedAt }`, and `content:<id>` is the file's bytes.
 */
import { createStore, delMany, get, getMany, keys, setMany, update } from "idb-keyval";
import { withKeptVersion, withVersion } from "../stored/migrations.js";

/** @import { TableStore } from "../workbench/table/keeper.js" */

const NAME = "resample-lab";
const VERSION = 1;

function channel() {
  try {
    return new BroadcastChannel(NAME);
  } catch {
    // A browser may block this along with storage, and then there is no news to pass on.
  }
}

/** @returns {TableStore} Each method rejects where storage is blocked, full or failing. */
export function openTableStore() {
  const records = createStore(NAME, "tables");
  const otherTabs = channel();
  return {
    async list() {
      const wanted = (await keys(records)).filter((key) => String(key).startsWith("about:"));
      const tables = await getMany(wanted, records);
      return tables
        .filter((table) => table?.version === VERSION)
        .map((table) => ({ ...table, settings: withKeptVersion(table.settings) }))
        .sort((a, b) => b.usedAt - a.usedAt);
    },
    async content(id) {
      return get(`content:${id}`, records);
    },
    async add(table, content) {
      const about = {
        version: VERSION,
        ...table,
        settings: withVersion("workbench", table.settings),
        usedAt: Date.now(),
      };
      await setMany(
        [
          [`about:${table.id}`, about],
          [`content:${table.id}`, content],
        ],
        records,
      );
      otherTabs?.postMessage(null);
    },
    async revise(id, settings) {
      // Another tab may have forgotten the table, and it must stay forgotten.
      await update(
        `about:${id}`,
        (about) => about && { ...about, settings: withVersion("workbench", settings), usedAt: Date.now() },
        records,
      );
    },
    async remove(id) {
      await delMany([`about:${id}`, `content:${id}`], records);
      otherTabs?.postMessage(null);
    },
    watch: (listener) => otherTabs?.addEventListener("message", listener),
  };
}
