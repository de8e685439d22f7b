/**
 * The versions of stored settings, and how earlier ones are read. Links, attributes, saved analyses and kept tables all
 * pass through `migrated`, and nothing else knows what a version means.
 */

/** @import { Settings } from "../settings/settings.js" */
/** @typedef {[name: string, text: string][]} Pairs */

const RELEASED = ["1", "2", "3"];
/** Version 2 kept the defaults of version 1 alive under this setting, as `rules=first`. */
const RULES = "rules";

export const EARLIER =
  "This was made with an earlier version of the workbench. What it sets is kept, and the rest follows today's defaults, so the numbers may differ.";

/** @param {string} lesson Only the workbench's defaults have ever changed. */
export const versionOf = (lesson) => (lesson === "workbench" ? "3" : "1");

/**
 * With their version, where it matters, for whoever stores them.
 * @type {(lesson: string, settings: Settings) => Settings}
 */
export const withVersion = (lesson, settings) =>
  lesson === "workbench" ? { ...settings, v: versionOf(lesson) } : settings;

/** @param {Settings} settings of a kept table, which were written without a version only by version 1 */
export const withKeptVersion = (settings) => ({ v: "1", ...settings });

/** @param {string} name Whether it says how settings were stored, and is no setting itself. */
export const isVersionField = (name) => name === "v" || name === RULES;

/**
 * Keeps every setting that was written. An unknown version stays among them, and so is reported as ignored.
 * @param {string} lesson
 * @param {Pairs} stored
 * @returns {{ pairs: Pairs, earlierVersion?: string }} the version, if they were made under other defaults
 */
export function migrated(lesson, stored) {
  const isWorkbench = lesson === "workbench";
  const isVersionPair = (/** @type {Pairs[0]} */ [name, text]) =>
    name === "v" ? RELEASED.includes(text) : isWorkbench && name === RULES;
  const given = new Map(stored);
  const version = given.get(RULES) === "first" ? "1" : given.get("v");
  const isEarlier = isWorkbench && (version === "1" || version === "2");
  return { pairs: stored.filter((pair) => !isVersionPair(pair)), earlierVersion: isEarlier ? version : undefined };
}
