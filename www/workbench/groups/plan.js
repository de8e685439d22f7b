/** "Do these groups differ?": turns the choices into a bootstrap for the interval, and a permutation test for p. */
import { CONTROLS, isNumber, namesOf, offer, offerTarget, only } from "../choices.js";
import { accountForRows } from "../rows.js";
import { offerDependence, resample, provisional, unitsAmong } from "../statistic/dependence.js";
import { distinctValues } from "../values.js";
import { MOST_ARMS, armsOf, isCrossed, offerArms, offerBy, pairedArms } from "./arms.js";
import { groupsOutcome } from "./view.js";

/** @import * as Engine from "../../../pkg/engine.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Source } from "../../engine/sources.js" */
/** @import { Choices } from "../choices.js" */
/**
 * @typedef {import("../statistic/plan.js").Resampled & {
 *   of: "mean" | "median" | "proportion" | "paired", isRatio: boolean, column: string, event: string | undefined,
 *   arms: import("./arms.js").Arm[], arm: string, reference: string,
 *   shuffles: number, test: { result?: Engine.PermutationTestResult, error?: Error } | undefined,
 * }} Comparison `test` is absent where shuffling rows would mislead
 */

/** @param {number} rows */
const shufflesFor = (rows) => (rows <= 2000 ? 19_999 : rows <= 20_000 ? 4999 : 999);

/**
 * @param {Choices} choices
 * @param {Session} lab
 * @param {Source} source
 * @param {Engine.Description} table
 * @returns {Promise<import("../outcome.js").Plan>}
 */
export async function planGroups(choices, lab, source, table) {
  const { seed, rng } = choices;
  const target = offerTarget(
    choices,
    table,
    namesOf(table.columns, ({ date }) => !date),
  );
  const column = target.value ?? "";
  const rest = table.columns.filter(({ name }) => name !== column);
  const values = column ? await distinctValues(lab, source, column) : [];
  const hasNumbers = typeof values[0] === "number";
  const ways = [
    ...(hasNumbers ? ["mean", "median", "paired"] : []),
    ...(values.length <= MOST_ARMS || !hasNumbers ? ["proportion"] : []),
  ];
  const way = offer(choices.of, ways, values.length === 2 ? "proportion" : ways[0]);
  const of = /** @type {Comparison["of"]} */ (way.value);
  const isPaired = of === "paired";
  const value = offer(choices.value, values.map(String), String(values.at(-1)));
  const event = of === "proportion" ? values.find((own) => String(own) === value.value) : undefined;
  const other = isPaired ? offer(choices.other, namesOf(rest, isNumber)) : await offerBy(choices, lab, source, rest);
  // With both signs, the reference's value may be as near 0 as can be.
  const allowsRatio = !isPaired && (of === "proportion" || Number(values[0]) >= 0);
  const by = isPaired ? undefined : other.value;
  const sides = by ? await offerArms(choices, lab, source, by) : undefined;
  const dependence = await offerDependence(choices, lab, source, table, { column, by });
  const plan = {
    controls: only(
      {
        of: { ...way, name: CONTROLS.of.name },
        target: { ...target, label: "Of" },
        value: { ...value, label: "Being" },
        other: { ...other, label: isPaired ? "Paired with" : "By" },
        arm: sides?.arm,
        reference: { ...sides?.reference, label: "Against" },
        ...dependence.offers,
      },
      [
        ...["of", "target", ...dependence.shown.filter((name) => name !== "rng" || rng !== "default")],
        !!other.value && "other",
        of === "proportion" && "value",
        ...(sides ? ["arm", "reference", allowsRatio && "effect"] : []),
      ],
    ),
    decisions: [],
    cautions: [],
    error: undefined,
    outcome: undefined,
  };
  if (!other.value || values.length === 0 || (sides && !sides.arm.value)) {
    const message = isPaired
      ? "Pairs need a second column of numbers."
      : `This table has no column of groups: one with 2 to ${MOST_ARMS} different values. To compare two columns row by row, set Compare to Pairs.`;
    return { ...plan, error: new Error(values.length === 0 ? "Choose a column that has values." : message) };
  }

  const [arm, reference] = sides ? [sides.arm.value, sides.reference.value] : [column, other.value];
  const levels = [arm, reference].map((name) => sides?.levels.find((level) => String(level) === name));
  const statistic = /** @type {Engine.Statistic} */ (
    isPaired
      ? { type: "paired", x: column, y: other.value }
      : { type: allowsRatio ? choices.effect : "difference", column, by, of, value: event, levels }
  );
  const { result, error, isOver, naive } = resample(choices, lab, source, { statistic, dependence });
  if (!result || error) return { ...plan, error };
  const { groups, time, hasBlocks } = dependence;
  const shuffles = shufflesFor(result.rows);
  const columns = [column, other.value, groups, time].filter((name) => name !== undefined);
  const rows = await accountForRows(lab, source, table, result, columns);
  // Rows may trade labels within a subject, but not between subjects, nor along a series.
  const canShuffle = groups ? !!by && (await isCrossed(lab, source, rows.used, { groups, by, levels })) : !hasBlocks;
  const test = canShuffle
    ? lab.later("permutationTest", source, { statistic, repeats: shuffles, strata: groups, seed, rng })
    : undefined;
  const arms =
    by && sides
      ? await armsOf(lab, source, rows.used, { column, by, levels: sides.levels, event })
      : await pairedArms(lab, source, rows.used, [reference, arm]);
  const compared = arms.filter(({ name }) => name === arm || name === reference);
  const units = await Promise.all(compared.map((own) => unitsAmong(lab, source, dependence, own.rows)));
  const outcome = await groupsOutcome({
    ...{ choices, lab, result, naive, dependence, by, rows },
    ...{ of, column, arms, arm, reference, shuffles },
    units: Math.min(...units),
    isRatio: statistic.type === "ratio",
    event: event === undefined ? undefined : String(event),
    test,
  });
  return { ...plan, error: test?.error, outcome: provisional(outcome, isOver) };
}
