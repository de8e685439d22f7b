/** An encoding is guessed afresh at each reading, and the guess can change between releases. Stored names must outlast that. */
import { sampleOf } from "../../../js/encoding-sample.js";
import { ENCODINGS } from "../../ui/encoding.js";
import { corrected, optionsOf, ownSource } from "./source.js";

/** @import { Session } from "../../engine/session.js" */
/** @import { Settings } from "../../settings/settings.js" */
/** @import { OwnTable } from "./source.js" */

/**
 * The `reading` under which a table has the names that were stored with it.
 * @param {Omit<OwnTable, "columns">} table
 * @param {Settings} settings
 * @param {Session} session
 * @returns {Promise<string>}
 */
export async function readingFor(table, { reading = "", ...settings }, session) {
  const texts = Object.values({ ...settings, file: "", formulas: "", simulate: "" }).flat();
  const names = texts.map(String).filter((text) => /\P{ASCII}/u.test(text));
  if (names.length === 0 || optionsOf(reading).encoding) return reading;

  const guessed = (await session.once("describe", ownSource(table, reading), {})).reading?.encoding;
  const sample = sampleOf(table.content);
  const hasNames = (/** @type {string} */ encoding) => {
    const text = new TextDecoder(encoding).decode(sample, { stream: true });
    return names.every((name) => text.includes(name));
  };
  if (!guessed || guessed.startsWith("UTF") || hasNames(guessed)) return reading;
  return corrected(reading, { encoding: Object.keys(ENCODINGS).find(hasNames) });
}
