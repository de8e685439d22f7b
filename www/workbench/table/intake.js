/** Reads a file that the reader has chosen, and finds the settings that it starts with. */
import { writeSettings } from "../../settings/settings.js";
import { CONTROLS, namesOf, withTarget } from "../choices.js";
import { isAboutReading } from "../failures.js";
import { earlierVersionOf } from "./earlier-version.js";
import { asReading, corrected, optionsOf, ownSource } from "./source.js";
import { readingFor } from "./stored-encoding.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { OwnTable } from "./source.js" */
/**
 * @typedef {import("../../engine/sources.js").UserFile & { saved?: Settings, plan?: import("../../stored/analysis.js").StoredPlan }} ChosenFile
 *   `saved` and `plan` came with it in a saved analysis
 *
 * @typedef {object} EarlierWork
 * @property {OwnTable | undefined} own
 * @property {Settings | undefined} settings the latest for a table of the reader's
 * @property {import("./keeper.js").Keeper | undefined} keeper
 *
 * @typedef {{ settings: Settings, notice?: string }} Start
 */

/** @type {(a: Uint8Array, b: Uint8Array | undefined) => boolean} */
const isSameContent = (a, b) => a.length === b?.length && a.every((byte, i) => byte === b[i]);

/**
 * A file that is known keeps its id.
 * @type {(name: string, content: Uint8Array, work: EarlierWork) => Promise<string>}
 */
async function idOf(name, content, { own, keeper }) {
  if (own?.name === name && isSameContent(content, own.content)) return own.id;
  for (const kept of keeper?.tables ?? []) {
    const isAlike = kept.name === name && kept.size === content.length;
    if (isAlike && isSameContent(content, await keeper?.content(kept.id))) return kept.id;
  }
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @type {(name: string, earlier: { settings: Settings, name?: string }) => Start} */
function takeOver(name, { settings, name: earlierName }) {
  const chosen = writeSettings(CONTROLS, settings).filter(([setting]) => setting in settings);
  const areDefaults = chosen.every(([setting]) => ["data", "file", "task"].includes(setting));
  if (!earlierName || areDefaults) return { settings };
  // The same numbers would name other rows here.
  const reading = corrected(settings.reading, { skipLines: undefined });
  const also = reading ? ", and the corrections to how it was read" : "";
  const except = optionsOf(settings.reading).skipLines ? " The lines under Also skip lines are no longer skipped." : "";
  const notice = `${name} takes over the settings of the earlier ${earlierName}${also}.${except}`;
  return { settings: { ...settings, reading }, notice };
}

/**
 * Rejects if the file cannot be read.
 * @type {(file: ChosenFile, work: EarlierWork, session: Session, signal: AbortSignal) => Promise<{ table: OwnTable, reading: string } & Partial<Start>>}
 */
export async function takeIn(file, work, session, signal) {
  const content = typeof file.content === "string" ? new TextEncoder().encode(file.content) : file.content;
  const outline = { id: await idOf(file.name, content, work), name: file.name, content };
  const read = async (/** @type {string} */ reading) => {
    signal.throwIfAborted();
    const { columns } = await session.once("describe", ownSource(outline, reading), {});
    return { table: { ...outline, columns: namesOf(columns) }, reading };
  };
  const earlierFor = (/** @type {string[]} */ columns) =>
    earlierVersionOf({ ...outline, columns }, work.own, work.settings, work.keeper?.tables ?? []);

  const asked = asReading(file.options);
  if (file.saved) {
    const reading = await readingFor(outline, { ...file.saved, reading: asked }, session);
    return { ...(await read(reading)), settings: withTarget(file.saved) };
  }
  const first = await read(asked).catch((error) => {
    // This very file, or a link that waits for it, may already have the corrections that it needs.
    const known = earlierFor([])?.settings.reading;
    if (asked || !known || !isAboutReading(error)) throw error;
    return read(known);
  });
  const earlier = earlierFor(first.table.columns);
  if (!earlier) return first;
  const uncorrected = takeOver(file.name, { ...earlier, settings: { ...earlier.settings, reading: "" } });
  // What the reader has just corrected stands.
  if (asked) return { ...first, ...uncorrected };
  const start = takeOver(file.name, earlier);
  try {
    return { ...(await read(start.settings.reading ?? "")), ...start };
  } catch (error) {
    if (!isAboutReading(error)) throw error;
    const unread = "Your corrections to how it was read do not fit this file, so check them again.";
    return { ...first, ...uncorrected, notice: `${uncorrected.notice ?? ""} ${unread}` };
  }
}
