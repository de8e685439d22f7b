/** Settings of version 1 keep their meaning: they open with that version's defaults spelt out. */
import { writeSettings } from "../settings.js";
import { CONTROLS } from "./choices.js";

/** @import { Settings } from "../settings.js" */

/** Wherever today's differ. */
const FIRST_DEFAULTS = {
  rules: "first",
  show: "comparison",
  scheme: "kfold",
  k: 10,
  repeats: 1,
  horizon: 0,
  missing: "drop",
  binary: "numbers",
  dependence: "rows",
};

/** @type {(texts: [string, string][]) => [string, string][]} Settings without a version are of version 1. */
export function upgrade(texts) {
  const version = new Map(texts).get("v") ?? (texts.length > 0 ? "1" : CONTROLS.v.value);
  if (version !== "1") return texts;
  /** @type {[string, string][]} */
  const defaults = Object.entries(FIRST_DEFAULTS).map(([name, value]) => [name, String(value)]);
  return [...defaults, ...texts.filter(([name]) => name !== "v")];
}

/** @type {(settings: Settings) => string[]} The names of those that differ from their own version's defaults. */
export function chosenIn(settings) {
  const first = new Map(settings.rules === "first" ? Object.entries(FIRST_DEFAULTS) : []);
  return writeSettings(CONTROLS, settings)
    .map(([name]) => name)
    .filter((name) => name in settings && settings[name] !== first.get(name));
}

/** @type {(settings: Settings) => Settings} What a new table starts with. An embed of version 1 stays one. */
export const freshSettings = ({ task, rules }) => ({ v: rules === "first" ? "1" : CONTROLS.v.value, task });

/** @type {(choices: import("./choices.js").Choices) => import("./outcome.js").Notice[]} */
export function versionNotices(choices) {
  if (choices.rules !== "first") return [];
  const names = /** @type {(keyof typeof FIRST_DEFAULTS)[]} */ (Object.keys(FIRST_DEFAULTS));
  const unchanged = names.filter((name) => choices[name] === FIRST_DEFAULTS[name]);
  return [
    {
      code: "first-defaults",
      message: "These settings are from version 1, and keep its defaults so that the numbers stay the same.",
      action: {
        label: "Use today's defaults",
        changes: Object.fromEntries(unchanged.map((name) => [name, CONTROLS[name].value])),
      },
    },
  ];
}
