/** What the workbench shows of a comparison of groups. */
import { pValue, whole } from "../../text/format.js";
import { AXIS_FORMATS, estimateOf, intervalName, methodStat, replicatesFigure, spanOf } from "../inference/terms.js";
import { capitalized } from "../phrases.js";
import { FEWEST_ROWS, rareIn, rareOutcomes, sizesOf } from "../report/small-cells.js";
import { chanceFigure, contrastsFigure, valuesFigure } from "./figures.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { View } from "../inference/terms.js" */

const NO_CAUSE = "Unless the groups were assigned at random, a difference between them does not show a cause.";

/** @type {(result: Engine.CompareGroupsResult, effect: string) => NonNullable<View["table"]>} */
function armsTable({ arms, contrasts, plan, level, subject, withinGroups }, effect) {
  const lineOf = (/** @type {Engine.Arm} */ arm) => {
    const contrast = contrasts.find((own) => own.level === arm.level);
    const against = contrast
      ? [contrast.written[0] || "none", spanOf(contrast), contrast.p === null ? "" : pValue(contrast.p)]
      : ["reference", "", ""];
    return [arm.label, whole(arm.rows), arm.written, ...against];
  };
  const isAdjusted = withinGroups || !!plan.adjust?.length;
  const notes = [
    plan.of === "proportion" && !plan.ratio && "Differences are in percentage points.",
    isAdjusted && `The ${effect}s are adjusted, and each group's own value is not.`,
    arms.length > 2 && "The intervals and p-values allow for there being several.",
  ];
  return {
    title: `The ${subject}, in each group`,
    head: [
      plan.by,
      plan.counts ? "Cases" : "Rows",
      plan.of === "proportion" ? "Share" : capitalized(plan.of ?? "mean"),
      capitalized(effect),
      intervalName(level),
      "p",
    ],
    rows: arms.map(lineOf),
    note: notes.filter(Boolean).join(" "),
  };
}

/**
 * Without the small arms. If the reference is one, every contrast would give its value away.
 * @param {Engine.CompareGroupsResult} result
 * @param {{ effect: string, figuresOf: (part: Engine.CompareGroupsResult, ofArms: Figure) => Figure[] }} drawing
 * @returns {import("../report/contents.js").Withholding}
 */
function withholdArms(result, { effect, figuresOf }) {
  const { plan } = result;
  const small = rareIn(sizesOf(result, plan.by), FEWEST_ROWS[plan.of ?? "mean"]);
  const arms = result.arms.filter(({ level }) => !small.includes(String(level)));
  const isShown = (/** @type {unknown} */ level) => arms.some((arm) => arm.level === level);
  const hasReference = isShown(plan.reference);
  const contrasts = result.contrasts.filter(({ level }) => hasReference && isShown(level));
  const part = { ...result, arms, contrasts };
  const table = armsTable(part, effect);
  const ownValues = {
    title: table.title,
    head: table.head.slice(0, 3),
    rows: table.rows.map((row) => row.slice(0, 3)),
    note: "The reference has so few rows that no group is set against it here. For those numbers, choose another under Against.",
  };
  const outcomes = plan.of === "proportion" ? rareOutcomes(sizesOf(result, plan.column)) : [];
  const smallArms = result.arms.filter((arm) => !arms.includes(arm)).map(({ label }) => label);
  return {
    names: [...smallArms, ...outcomes.filter((level) => level === String(plan.value))],
    isWhole: arms.length < 2,
    table: hasReference ? table : ownValues,
    figures: arms.length < 2 ? [] : figuresOf(part, valuesFigure(part)),
  };
}

/** @type {(result: Engine.CompareGroupsResult, shown?: string, ofArms?: Figure) => View} */
export function groupsView(result, shown, ofArms = valuesFigure(result)) {
  const { arms, contrasts, plan, chance, p, level, rows } = result;
  const effect = plan.ratio ? "ratio" : "difference";
  const isInPoints = plan.of === "proportion" && !plan.ratio;
  const axis = {
    label: `${effect}${isInPoints ? ", in percentage points" : ""}`,
    format: isInPoints ? AXIS_FORMATS.points : undefined,
  };
  const reference = arms.find((arm) => arm.level === plan.reference)?.label ?? "";
  const term = contrasts.find((own) => String(own.level) === shown) ?? contrasts[0];
  const areMany = contrasts.length > 1;
  const replicates = replicatesFigure(result, {
    ...{ term, axis: axis.label, format: axis.format },
    title: `"${term.label}" against "${reference}"`,
    all: contrasts.map((own) => [own.label, own]),
  });
  const others = [
    replicates && { ...replicates, ...(areMany && { control: "arm" }) },
    chance && chanceFigure(result, chance),
  ];
  /** @type {(part: Engine.CompareGroupsResult, ofArms: Figure) => Figure[]} */
  const figuresOf = (part, ofArms) => {
    const ofContrasts = areMany && part.contrasts.length > 0 && contrastsFigure(part, reference, axis);
    const all = [ofArms, ofContrasts, ...others].filter((figure) => !!figure);
    return all.map((figure) => ({ ...figure, span: all.length === 3 ? 4 : 6 }));
  };
  const ofTerm = [
    { label: capitalized(effect), value: term.written[0] || "none", detail: isInPoints ? "points" : "" },
    { label: intervalName(level), value: spanOf(term) },
  ];
  return {
    question: `Does "${plan.column}" differ by "${plan.by}"?`,
    limits: [NO_CAUSE, `The comparison is not adjusted for any ${plan.adjust?.length ? "further" : "other"} column.`],
    estimate: estimateOf(effect, term, rows),
    stats: [
      ...(areMany ? [{ label: "Groups", value: whole(arms.length) }] : ofTerm),
      { label: areMany ? "Overall p-value" : "p-value", value: p === null ? "none" : pValue(p) },
      { label: plan.counts ? "Cases" : "Rows used", value: whole(rows) },
      methodStat(result.method),
    ],
    table: armsTable(result, effect),
    figures: figuresOf(result, ofArms),
    withhold: () => withholdArms(result, { effect, figuresOf }),
  };
}
