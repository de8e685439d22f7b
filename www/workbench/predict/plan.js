/** "How well can I predict this?": turns the choices into a scheme, a line-up of models and their shared request. */
import { listed, whole } from "../../text/format.js";
import { AUTO, CONTROLS, named, namesOf, offer, offerTarget, only } from "../choices.js";
import { compareEstimates } from "../comparison/calls.js";
import { offerFeatures } from "../features.js";
import { thatApply } from "../outcome.js";
import { quoted } from "../phrases.js";
import { structureOf } from "../structure.js";
import { readTarget } from "../target.js";
import { tally } from "../values.js";
import { findAnswer } from "./answer.js";
import { effortFor } from "./effort.js";
import { lineUp } from "./lineup.js";
import { leakCautions, safeSchemeDecisions, underScheme, unusedRoles } from "./scheme-notices.js";
import { SCHEME_CONTROLS, fitScheme, offerRoles, offerScheme, withSafeScheme } from "./scheme-plan.js";
import { fewerFolds, isTooManyFolds } from "./splitting.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Choices, Offers } from "../choices.js" */
/** @import { Notice, Outcome, Plan } from "../outcome.js" */
/** @import { FileSource } from "../table/source.js" */
/**
 * @typedef {object} Problem What both ways of showing the result start from.
 * @property {Choices} choices
 * @property {Session} lab
 * @property {FileSource} source
 * @property {Engine.Description} table
 * @property {Omit<Engine.CrossValidateRequest, "models" | "scheme"> & { features: string[], loss: Engine.Loss }} common
 * @property {Engine.SplitRequest & { columns: string[] }} splitting
 * @property {ReturnType<typeof lineUp>} lineup
 * @property {import("./effort.js").Effort} effort
 * @property {number} width the features, with a dummy for each level but one
 * @property {ReturnType<typeof underScheme>} structure
 * @property {boolean} isPanel whether several series run side by side, so that no one row has the last value
 * @property {{ name: string, share: number } | undefined} event the class that is looked for
 *
 * @typedef {object} Findings
 * @property {Outcome} [outcome]
 * @property {Error} [error]
 * @property {string} [claim] what shuffling would have given
 * @property {string[]} [skipped] the figures that would be slow
 * @property {Offers} [offers] for the figures' own controls
 */

/** @type {(choices: Choices, kind: Engine.ColumnType) => ReturnType<typeof offer>} */
function offerLoss({ loss }, kind) {
  if (kind === "number") return offer(loss, ["squared", "absolute"]);
  // Where one class is rare, counting mistakes cannot tell a useful model from the baseline.
  return offer(loss, ["log", "brier", "misclassification"], "log");
}

/** @type {(table: Engine.Description, features: string[]) => number} */
const widthOf = ({ columns }, features) =>
  columns.filter(({ name }) => features.includes(name)).reduce((sum, { levels }) => sum + Math.max(1, levels - 1), 0);

/** @type {(problem: Problem, skippedFigures: string[]) => Notice[]} */
function omissions({ table, common, lineup }, skippedFigures) {
  const gappy = namesOf(table.columns, ({ name, missing }) => missing > 0 && common.features.includes(name));
  const skipped = [
    ...lineup.skipped.map(({ label }) => label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())),
    ...skippedFigures,
  ];
  return thatApply({
    imputed: common.missing === "impute" &&
      gappy.length > 0 && {
        message: `Gaps in ${listed(gappy.map(quoted), 6)} were filled in, each time from the training rows alone.`,
      },
    "kept-quick": skipped.length > 0 && {
      message: `To stay quick on ${whole(table.rows)} rows, this leaves out ${listed(skipped)}.`,
      action: { label: "Run everything", changes: { effort: "full" } },
    },
  });
}

/** @type {(choices: Choices, lab: Session, source: FileSource, table: Engine.Description) => Promise<Plan>} */
export async function planPrediction(choices, lab, fileSource, fileTable) {
  const { seed, rng } = choices;
  const target = offerTarget(choices, fileTable, namesOf(fileTable.columns));
  const read = await readTarget(choices, lab, { source: fileSource, table: fileTable }, target.value);
  const { source, table, kind, rows, classes } = read;
  const found = await structureOf(lab, source, table, target.value);
  const safe = withSafeScheme(choices, found);
  const { roles, used } = offerRoles(safe, table, target.value, kind);
  const reserved = [named(roles.groups), used.folds];
  const chosen = await offerFeatures(lab, source, table, { target: target.value, asked: choices, reserved });
  const features = chosen.features.value;

  const width = widthOf(table, features);
  const effort = effortFor(choices, { rows, features: features.length, width, classSizes: [...classes.values()] });
  const { models } = await lab.run("listModels", source, { target: target.value, features });
  const imputes = choices.missing === "impute";
  // Filling gaps in adds a feature that marks them, and a spline takes only one.
  const fillsGaps = imputes && table.columns.some(({ name, missing }) => missing > 0 && features.includes(name));
  const usable = models.filter(({ model }) => !(fillsGaps && model.type === "spline"));
  const lineup = lineUp(choices, usable, effort, kind === "category");
  const kinds = lineup.compared.map(({ name }) => name);
  const loss = { ...offerLoss(choices, kind), name: CONTROLS.loss.name };
  const names = [...classes.keys()].sort(read.hasTwoNumbers ? (a, b) => a - b : undefined);
  const event = offer(choices.value, names, names.at(-1));
  const balance = choices.balance && kind === "category" ? target.value : undefined;

  const roleColumns = Object.values(used).filter((name) => name !== undefined);
  const selection = { columns: [target.value, ...(imputes ? [] : features), ...roleColumns], balance, seed, rng };
  const { scheme, refusal, sliders } = await fitScheme(safe, (scheme) => [lab, source, { ...selection, scheme }], {
    rows,
    effort,
    used,
  });
  const structure = underScheme(found, scheme);
  /** @type {Problem} */
  const problem = {
    choices,
    lab,
    source,
    table,
    common: {
      target: target.value,
      features,
      loss: /** @type {Engine.Loss} */ (loss.value),
      balance,
      ...(imputes && { missing: "impute" }),
      seed,
      rng,
    },
    splitting: { ...selection, scheme },
    lineup,
    effort,
    width,
    structure,
    isPanel: !!found.subjects || (!!used.time && (await tally(lab, source, used.time)).size < 0.9 * rows),
    event: kind === "category" ? { name: event.value, share: classes.get(event.value) / rows } : undefined,
  };
  const isComparison = choices.show === "comparison";
  const obstacle =
    (features.length === 0 && "There is no feature to predict from. Tick one, or ask how sure a number is.") ||
    (!isComparison &&
      read.isConstant &&
      `"${target.value}" never varies, so there is nothing to predict. Choose another column.`);
  /** @type {Findings} */
  const findings = obstacle
    ? { error: new Error(obstacle) }
    : await (isComparison ? compareEstimates : findAnswer)(problem);

  const shown = [
    ...["target", "scheme", "loss", "features", "missing", "models", "show", "seed", "rng"],
    // The slider has no stop for a single split.
    ...SCHEME_CONTROLS[safe.scheme].filter((name) => name !== "k" || sliders.k.value > 1),
    ...(isComparison ? ["shown", "deep"] : ["effort"]),
    kind === "category" && "balance",
    kind === "category" && !isComparison && "value",
    read.hasTwoNumbers && "binary",
    kinds.includes("tree") && "split",
  ];
  /** @type {Offers} */
  const offers = {
    // A threshold suits only the class that it was set for.
    target: { ...target, label: "Predict", changes: (target) => ({ target, threshold: AUTO }) },
    value: { ...event, label: "Looking for", changes: (value) => ({ value, threshold: AUTO }) },
    scheme: offerScheme(choices, safe),
    ...roles,
    ...sliders,
    loss,
    features: chosen.features,
    shown: { ...offer(choices.shown, ["", ...kinds]), name: lineup.labelOf },
    models: { values: lineup.offered.map(({ name }) => name), value: kinds, name: lineup.labelOf },
    ...findings.offers,
  };
  return {
    controls: only(offers, shown),
    decisions: [
      ...safeSchemeDecisions(choices, structure.heeded, scheme, findings.claim),
      ...read.decisions,
      ...chosen.decisions,
      ...omissions(problem, findings.skipped ?? []),
    ],
    cautions: [
      ...leakCautions(choices, structure.ignored, scheme),
      ...chosen.cautions,
      ...unusedRoles(safe, named(roles.groups), used, !!found.series),
      ...fewerFolds(scheme, choices.k),
    ],
    // Where fewer folds would not help, what still stands in the way is the thing to mend.
    error: isTooManyFolds(findings.error) ? (refusal ?? findings.error) : findings.error,
    outcome: findings.outcome,
  };
}
