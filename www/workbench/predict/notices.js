/** The engine's decisions, questions and warnings, each with the buttons that act on it. */
import { listed } from "../../text/format.js";
import { CONTROLS, NONE } from "../choices.js";
import { thatApply } from "../outcome.js";
import { quoted } from "../phrases.js";
import { resultWarnings } from "../wording.js";
import { settingsFor } from "./request.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Choices } from "../choices.js" */
/** @import { Notice, Question } from "../outcome.js" */

/** @type {Record<string, string | ((notice: Engine.Notice) => string)>} By reason, the button that makes a notice's changes. */
const BUTTONS = {
  "two-classes": "Take them as amounts",
  "two-amounts": "Take them as classes",
  "rare-event-by-mistakes": "Judge by probabilities",
  "copy-left-out": "Use it all the same",
  "gaps-left-out": "Use it all the same",
  "tied-left-out": "Use it all the same",
  "copy-used": "Leave it out",
  "tied-used": "Leave it out",
  "tested-on-later-times": "Shuffle anyway",
  "tested-on-later-rows": "Shuffle anyway",
  "subjects-held-out": "Shuffle anyway",
  "copies-kept-together": "Shuffle anyway",
  "times-shuffled": "Test on later rows",
  "rows-shuffled": "Test on later rows",
  "subjects-parted": ({ column }) => `Hold out each "${column}" whole`,
  "copies-parted": "Keep copies together",
  seasonal: "Ignore the season",
  "model-too-slow": "Run everything",
  "figures-left-out": "Run everything",
  "few-large-misses": "Judge by the average miss",
  "possibly-counts": "Count them so",
  "taken-as-counts": "Count each row once",
};

/** @type {Record<string, (question: Engine.Notice) => [string, string]>} By code: the answer assumed, and the other. */
const ANSWERS = {
  "new-group": ({ column }) => ["One of these", `A new "${column}"`],
  "later-time": ({ values }) => [`A new "${values.groups}"`, "Later times"],
  "new-place": () => ["Among these places", "A new area"],
  "known-in-advance": () => ["Known in advance", "Not known"],
};

/** By code, what happens in single fits, and does not bear on the answer. */
const ASIDES = ["rank-deficient", "unseen-level", "separation", "few-neighbours", "failed-fit"];

/** @type {(notice: Engine.Notice, choices: Choices) => Notice} */
function withButton(notice, choices) {
  const { code, column, message, reason, changes } = notice;
  const button = BUTTONS[reason];
  const label = typeof button === "function" ? button(notice) : button;
  return { code, column, message, ...(label && { action: { label, changes: settingsFor(changes, choices) } }) };
}

/** @type {(question: Engine.Notice, choices: Choices) => Question} */
export function withAnswers(question, choices) {
  const { code, column, message, changes } = question;
  const [assumed, other] = ANSWERS[code](question);
  const answers = [
    { label: assumed, changes: { settled: [...(choices.settled ?? []), code] } },
    { label: other, changes: settingsFor(changes, choices) },
  ];
  return { code, column, message, answers };
}

/**
 * What the reader chose, where no control in sight shows it.
 * @type {(choices: Choices, planned: Engine.AssessmentPlan) => Notice[]}
 */
function readersChoices({ settled, without, features, scheme }, { plan, usualFeatures }) {
  const used = new Set(plan.features);
  const unticked = features || without ? usualFeatures.filter((name) => !used.has(name)).map(quoted) : [];
  return thatApply({
    unticked:
      unticked.length > 0 && `${listed(unticked, 6)} ${unticked.length > 1 ? "are" : "is"} unticked under Features.`,
    "new-place": plan.places && {
      message: `Whole areas were held out, by ${listed(plan.places.map(quoted))}, as you chose.`,
      action: { label: "Predict among these places", changes: { places: null } },
    },
    "later-time": scheme === "rollingOrigin" &&
      !!plan.groups && {
        message: `Later times of each "${plan.groups}" were forecast, as you chose.`,
        action: {
          label: `Predict for a new "${plan.groups}"`,
          changes: { scheme: "kfold", groups: plan.groups, time: "" },
        },
      },
    settled: !!settled?.length && {
      message: "You have confirmed what this answer assumes.",
      action: { label: "Ask again", changes: { settled: null } },
    },
  });
}

/**
 * What the scheme does not use, though the reader may think that it does.
 * @type {(choices: Choices, plan: Engine.AssessRequest) => Notice[]}
 */
function unusedRoles({ groups, time }, plan) {
  const method = plan.scheme?.method ?? "kfold";
  const name = CONTROLS.scheme.name?.(method);
  const isNamed = (/** @type {string} */ column) => !["", NONE].includes(column);
  return thatApply({
    "groups-unused":
      method === "custom" &&
      isNamed(groups) &&
      groups !== plan.scheme?.column &&
      `${name} does not use Groups, so rows with the same "${groups}" may be both trained on and held out. These errors may be too low for a new "${groups}"; for that, set Scheme to k-fold.`,
    "file-order":
      method === "rollingOrigin" &&
      !plan.time &&
      "This is using the file's order as time, with the first line oldest. If that is wrong, choose a column under Time, in More.",
    "time-unused":
      method !== "rollingOrigin" &&
      isNamed(time) &&
      `${name} does not use Time, so it may train on rows with a later "${time}" than those held out.`,
  });
}

/**
 * @param {Choices} choices
 * @param {Engine.AssessmentPlan} planned
 * @param {Engine.Notices} latest those of the answer, or else of the plan
 */
export function noticesOf(choices, planned, { decisions, warnings, overruled }) {
  const buttoned = (/** @type {Engine.Notice[]} */ notices) => notices.map((notice) => withButton(notice, choices));
  const own = buttoned(resultWarnings(warnings));
  const isReading = (/** @type {Engine.Notice} */ { code }) => code === "two-values";
  return {
    decisions: [...buttoned([...decisions, ...overruled.filter(isReading)]), ...readersChoices(choices, planned)],
    cautions: [
      ...buttoned(overruled.filter((notice) => !isReading(notice))),
      ...own.filter(({ code }) => !ASIDES.includes(code)),
      ...unusedRoles(choices, planned.plan),
    ],
    asides: own.filter(({ code }) => ASIDES.includes(code)),
  };
}
