/** The saved analysis: settings, the engine's plan and the user's file, in one versioned JSON document. */
import { fromBase64, toBase64 } from "../text/base64.js";
import { versionOf } from "./migrations.js";

/** @import * as Engine from "../../pkg/engine.js" */
/** @typedef {Engine.AssessRequest | Engine.EstimateRequest | Engine.CompareGroupsRequest} StoredPlan */
/** @import { UserFile } from "../engine/sources.js" */

const FORMAT = "resample-lab-analysis";
/** An analysis has the version of its settings. */
const VERSION = Number(versionOf("workbench"));

/**
 * @param {import("../settings/settings.js").Settings} settings
 * @param {UserFile} file
 * @param {StoredPlan} [plan] by which it repeats whatever later releases would choose
 */
export async function writeAnalysis(settings, { name, content, options }, plan) {
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    // The file's own options say how it is read.
    settings: { ...settings, reading: undefined },
    plan,
    file: { name, options, base64: await toBase64(content) },
  });
}

/**
 * @param {string} text
 * @returns {{ settings: import("../settings/settings.js").Settings, file: UserFile, plan?: StoredPlan }}
 */
export function readAnalysis(text) {
  let version;
  try {
    const { format, settings, file, plan, ...rest } = JSON.parse(text);
    version = format === FORMAT ? rest.version : undefined;
    if (Number.isInteger(version) && version >= 1 && version <= VERSION)
      return {
        settings: { ...settings, v: String(version) },
        plan,
        file: { name: String(file.name), options: { ...file.options }, content: fromBase64(file.base64) },
      };
  } catch {
    // Reported below.
  }
  if (version > VERSION)
    throw new Error(`This analysis has format version ${version}; open it in a newer Resample Lab.`);
  throw new Error(
    "This JSON file is not a saved analysis, or it is damaged. Choose a table, or a file from Save analysis.",
  );
}
