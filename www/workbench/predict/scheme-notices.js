/** What the reader should know of how the scheme meets the rows. */
import { counted } from "../../text/format.js";
import { CONTROLS, NONE } from "../choices.js";
import { reserving } from "../features.js";
import { thatApply } from "../outcome.js";
import { paragraph } from "../phrases.js";
import { seriesFinding, subjectsFinding } from "../structure.js";
import { columnsOfScheme } from "./scheme.js";

/** @import { Scheme } from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Notice } from "../outcome.js" */
/** @import { Structure } from "../structure.js" */

/** @type {(structure: Structure, scheme: Scheme) => Record<"heeded" | "ignored", Structure>} */
export function underScheme({ series, subjects }, scheme) {
  const keepsTime = scheme.method === "rollingOrigin";
  const keepsSubjects = !!subjects && columnsOfScheme(scheme).groups === subjects.column;
  return {
    heeded: { series: keepsTime ? series : undefined, subjects: keepsSubjects ? subjects : undefined },
    ignored: { series: keepsTime ? undefined : series, subjects: keepsSubjects ? undefined : subjects },
  };
}

/**
 * Why the rows were not shuffled.
 * @param {Choices} choices
 * @param {Structure} heeded
 * @param {Scheme} scheme
 * @param {string | undefined} claim what shuffling would have given, once it is known
 */
export function safeSchemeDecisions({ without }, { series, subjects }, scheme, claim) {
  const shuffled = claim && `Shuffling the rows would have claimed ${claim}.`;
  // The subjects' column stays out of the features, as it was for that claim.
  const features = subjects?.column && { without: [...new Set([...(without ?? []), subjects.column])] };
  const action = { label: "Shuffle anyway", changes: { scheme: "kfold", groups: NONE, ...features } };
  const ahead = "horizon" in scheme && scheme.horizon ? `the next ${counted(scheme.horizon, "row")}` : "later rows";
  return thatApply({
    "time-order": series && {
      column: series.column,
      message: paragraph(
        `${seriesFinding(series)}, so models were trained on the past and tested on ${ahead}.`,
        shuffled,
      ),
      action,
    },
    "repeated-measures": subjects && {
      column: subjects.column,
      message: paragraph(
        `${subjectsFinding(subjects)}, so each "${subjects.column}" was held out whole, as a new one would be.`,
        shuffled,
      ),
      action,
    },
  });
}

/** @type {(choices: Choices, ignored: Structure, scheme: Scheme) => Notice[]} */
export function leakCautions(choices, { series, subjects }, scheme) {
  const takesGroups = !["rollingOrigin", "custom"].includes(scheme.method);
  return thatApply({
    "time-order": series && {
      column: series.column,
      message: `${seriesFinding(series)}. If you will predict later rows, this result is probably too good.`,
      action: { label: "Test on later rows", changes: { scheme: "rollingOrigin", time: series.column ?? NONE } },
    },
    "repeated-measures": subjects && {
      column: subjects.column,
      message: `${subjectsFinding(subjects)}, so training on some gives away the others. If you will predict for a new "${subjects.column}", this result is probably too good.`,
      action: {
        label: `Hold out each "${subjects.column}" whole`,
        changes: { ...reserving("groups")(String(subjects.column), choices), ...(!takesGroups && { scheme: "kfold" }) },
      },
    },
  });
}

/**
 * What the scheme does not use, though the reader may think that it does.
 * @param {Choices} choices
 * @param {string | undefined} groups the column chosen, whether or not the scheme uses it
 * @param {Record<string, string | undefined>} roles the columns that the scheme uses
 * @param {boolean} isSeries whether the rows have been found to be one
 */
export function unusedRoles({ scheme, time }, groups, roles, isSeries) {
  const name = CONTROLS.scheme.name?.(scheme);
  return thatApply({
    "groups-unused":
      groups &&
      groups !== roles.folds &&
      !("groups" in roles) &&
      `${name} does not use Groups, so rows with the same "${groups}" may be both trained on and held out. These errors may be too low for a new "${groups}"; for that, set Scheme to k-fold.`,
    "file-order":
      "time" in roles &&
      !roles.time &&
      `${isSeries ? "This is" : "Rolling origin is"} using the file's order as time, with the first line oldest. If that is wrong, choose a column under Time, in More.`,
    "time-unused":
      !("time" in roles) &&
      !["", NONE].includes(time) &&
      `${name} does not use Time, so it may train on rows with a later "${time}" than those held out.`,
  });
}
