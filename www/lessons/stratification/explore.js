import { extent, sum } from "d3-array";
import { columns, histogram } from "../../charts/histogram.js";
import { binWorking } from "../../charts/workings.js";
import { simulated } from "../../engine/sources.js";
import { compared, counted, range, significant, whole } from "../../text/format.js";
import { choice, seed, slider } from "../../settings/settings.js";
import { summaryOf } from "../ask.js";
import { lesson, tex } from "../lesson.js";
import { quoted, rolesOf } from "../scenes/class-map.js";
import { all } from "../shared.js";
import { worded } from "../warnings.js";

/** @import { Summary } from "../../../pkg/engine.js" */
/** @import { LessonTable } from "../../data/needs.js" */
/** @import { Session } from "../../engine/session.js" */
/** @import { Settings } from "../../settings/settings.js" */

export const ROWS = 200;
export const SHUFFLES = 50;
const NAMES = ["plain", "stratified"];
const MOST_BINS = 45;

/** @param {LessonTable} table Each fold keeps a few rows, and a long table's fits take a few seconds. */
const mostFolds = ({ rows }) => Math.min(Math.floor(rows / 3), rows > 20_000 ? 10 : 20);

/**
 * What is predicted, and which rows count as unusual.
 * @param {Settings} settings
 * @param {LessonTable} [table]
 */
function caseOf({ target, seed }, table) {
  if (table) {
    const { source, rows, y } = table;
    const rare = y.levels?.[Number(y.levels[1].count <= y.levels[0].count)].name;
    return {
      source,
      rows,
      roles: rolesOf(table),
      rare,
      part: rare === undefined ? "the top tenth" : `class ${quoted(rare, 16)}`,
    };
  }
  const isRare = target === "rare";
  return {
    source: simulated({
      population: isRare ? { type: "mixture", share: 0.1 } : { type: "skewed", skew: 0.6 },
      n: ROWS,
      seed,
    }),
    rows: ROWS,
    roles: { target: "y", features: isRare ? ["x1", "x2"] : ["x"] },
    rare: isRare ? "b" : undefined,
    part: isRare ? "the rare class" : "the top tenth",
  };
}

/**
 * Bins centred on each multiple of a step, or on a few together. A share of mistakes takes only such values, so its bar
 * stands on its tick.
 * @type {(step: number, ends: number[]) => { bins: number, range: [number, number] }}
 */
function centredBins(step, ends) {
  const [first, last] = ends.map((end) => Math.round(end / step));
  const together = Math.ceil((last - first + 1) / MOST_BINS);
  const bins = Math.ceil((last - first + 1) / together);
  return { bins, range: [(first - 0.5) * step, (first + bins * together - 0.5) * step] };
}

/**
 * Where the errors of the smallest folds can be expected, so that their axis holds still as k moves.
 * @type {(lab: Session, table: LessonTable, request: import("../../../pkg/engine.js").PredictRequest) => Promise<[number, number]>}
 */
async function reachOf(lab, table, request) {
  const { candidates } = await lab.run("predict", table.source, request);
  const { mean, sd } = await summaryOf(lab, candidates[0].losses);
  const reach = 4 * sd * Math.sqrt(mostFolds(table) / table.rows) || 0.1;
  return [Math.max(0, mean - reach), Math.min(table.y.levels ? 1 : Infinity, mean + reach)];
}

/**
 * Many deals of each kind.
 * @param {Settings} settings
 * @param {Session} lab
 * @param {LessonTable} [table]
 */
export async function dealsBothWays(settings, lab, table) {
  const { k, seed } = settings;
  const { source, rows, roles, rare } = caseOf(settings, table);
  const isClasses = rare !== undefined;
  /** @type {import("../../../pkg/engine.js").PredictRequest} */
  const fitting = {
    ...roles,
    models: [{ type: isClasses ? "lda" : "linear" }],
    loss: isClasses ? undefined : "absolute",
    seed,
  };
  const arm = (/** @type {string | undefined} */ strata) => {
    const scheme = /** @type {const} */ ({ method: "kfold", k, repeats: SHUFFLES, strata });
    return all({
      plan: lab.run("describeSplits", source, { scheme, seed, by: roles.target, splits: k }),
      validation: lab.run("crossValidate", source, { ...fitting, scheme }),
    });
  };
  const [reach, ...arms] = await Promise.all([
    table && reachOf(lab, table, fitting),
    arm(undefined),
    arm(roles.target),
  ]);
  const candidates = arms.map(({ validation }) => validation.candidates[0]);
  const estimates = candidates.map((c) => c.repeatErrors);
  const [foldBins, pooledBins] = isClasses
    ? [centredBins(k / rows, reach ?? [0, 0.4]), centredBins(1 / rows, extent(estimates.flat(), Number).map(Number))]
    : [{ bins: 24, range: reach }, { bins: 24 }];
  return all({
    arms,
    reach,
    folds: lab.run("summarize", null, { series: candidates.map((c) => c.foldErrors), ...foldBins }),
    pooled: lab.run("summarize", null, { series: estimates, ...pooledBins }),
  });
}

/**
 * Equal errors can differ by rounding, which is no spread.
 * @type {(summary: Summary, arm: number, table?: LessonTable) => number}
 */
export function spreadOf({ series }, arm, table) {
  const noise = 1e-13 * Math.max(...(table?.y.domain ?? [1]).map(Math.abs));
  return Number(series[arm].sd) > noise ? Number(series[arm].sd) : 0;
}

/** @param {import("../../text/format.js").Maybe} value */
export const short = (value) => significant(value && Number(value.toPrecision(2)), 2);

/** @type {(table: LessonTable, unusual: number, part: string) => string} */
function introductionTo({ rows, noun, features, y }, unusual, part) {
  const from = features.map(({ label }) => quoted(label)).join(" and ");
  const ties = y.levels || Math.abs(unusual - rows / 10) <= 1 ? "" : ", once those that tie at its edge are left out";
  return `We predict ${quoted(y.label)} from ${from}, with ${y.levels ? "LDA" : "linear regression"}. Of these ${whole(rows)} ${noun}s, ${whole(unusual)} ${unusual === 1 ? "is" : "are"} in ${part}${ties}.`;
}

export default lesson({
  needs: {
    x: { label: "From", takes: ["number"], most: 2 },
    y: { label: "Predict", takes: ["classes", "number"] },
    fewestRows: 30,
    fewestOfClass: 5,
  },
  controls: {
    target: {
      ...choice("Target", { rare: "A rare class", skewed: "A skewed number" }),
      forTable: () => ({ absent: true }),
    },
    k: { ...slider("Folds, k", range(2, 20), 10), forTable: (table) => ({ values: range(2, mostFolds(table)) }) },
    seed: seed(),
  },

  compute: dealsBothWays,

  view({ arms, reach, folds, pooled }, settings, table) {
    const { k } = settings;
    const { rows, rare, part } = caseOf(settings, table);
    const loss = rare === undefined ? "mean absolute error" : "share misclassified (0.05 is 5%)";
    const place = rare === undefined ? 1 : arms[0].plan.parts.indexOf(rare);
    const makeUps = arms.map(({ plan }) => plan.splits.map(({ makeUp }) => [makeUp[place], makeUp[1 - place]]));
    const counts = makeUps.map((own) => own.map(([count]) => count));
    const [plain, stratified] = counts.map((own) => /** @type {[number, number]} */ (extent(own)));
    const held = (/** @type {number[]} */ [fewest, most]) =>
      fewest === most ? counted(most, "row") : `${whole(fewest)} to ${counted(most, "row")}`;
    const verdict =
      plain[1] - plain[0] > stratified[1] - stratified[0]
        ? "Not by chance alone"
        : plain[1] - plain[0] <= 1
          ? "This time, by luck"
          : "Not here, where ties hinder even stratifying";
    const unusual = sum(counts[0]);
    const isUneven = rare === undefined && stratified[1] - stratified[0] > 1;
    const why = isUneven ? " A number is dealt in bands, and a band can straddle the edge of the top tenth." : "";
    const sd = (/** @type {Summary} */ summary, /** @type {number} */ arm) => short(spreadOf(summary, arm, table));
    const change = {
      lower: `here their SD falls from ${sd(folds, 0)} to ${sd(folds, 1)}`,
      same: `here it does not, and their SD stays at ${sd(folds, 0)}`,
      higher: `here it does not, and their SD rises from ${sd(folds, 0)} to ${sd(folds, 1)}`,
    }[compared(spreadOf(folds, 1, table), spreadOf(folds, 0, table), short)];
    const isPooledSteadier = [0, 1].every(
      (arm) => compared(spreadOf(pooled, arm, table), spreadOf(folds, arm, table), short) === "lower",
    );
    const series = /** @type {const} */ (["muted", "validation"]).map((tone, arm) => ({ tone, label: NAMES[arm] }));
    // The folds' axis is wide enough for the bins of any k, so that it holds still.
    const widestBin = table && rare !== undefined ? mostFolds(table) / rows : 0;
    const [foldAxis, pooledAxis] = reach
      ? [{ domain: [reach[0] - widestBin, reach[1] + widestBin] }]
      : rare === undefined
        ? []
        : [
            { domain: [-0.05, 0.5], ticks: [0, 0.1, 0.2, 0.3, 0.4, 0.5] },
            { ticks: range(0, ROWS).map((mistakes) => mistakes / ROWS) },
          ];
    return {
      answer:
        table && unusual === 0
          ? `No rows stand out here: over a tenth of them share the highest value of ${quoted(table.y.label)}. Stratifying still deals its values evenly.`
          : `${verdict}. Each plain fold holds ${held(plain)} of ${part}; each stratified fold holds ${held(stratified)}.${why}`,
      stats: [
        ...NAMES.map((name, arm) => ({
          label: `SD of one fold, ${name}`,
          value: sd(folds, arm),
          tone: series[arm].tone,
        })),
        ...NAMES.map((name, arm) => ({
          label: `SD of the estimate, ${name}`,
          value: sd(pooled, arm),
          tone: series[arm].tone,
        })),
      ],
      figures: [
        ...arms.map(({ plan }, arm) => ({
          title: `What each ${NAMES[arm]} fold holds`,
          height: 230,
          warnings: worded(plan.warnings, {
            "small-stratum": `${rare === undefined ? "Some values have too few rows" : `The rare class has only ${counted(unusual, "row")}`}, so even stratifying cannot give one to each of ${k} folds.`,
          }),
          chart: columns({
            x: { label: "fold", domain: [0.4, k + 0.6], ticks: range(1, k) },
            y: { label: "rows", domain: [0, Math.ceil(plan.rows / k) * 1.04] },
            key: [
              { label: part, tone: "b" },
              { label: "the others", tone: "muted", shape: "faint" },
            ],
            stacks: makeUps[arm],
          }),
          working: () => ({
            head: ["fold", "the others", part],
            rows: makeUps[arm].map(([own, others], i) => [i + 1, others, own]),
          }),
        })),
        {
          title: `The error of single folds, over ${SHUFFLES} shuffles`,
          height: 260,
          chart: histogram({ summary: folds, label: loss, axis: foldAxis, series }),
          working: () => binWorking(folds, NAMES),
        },
        {
          title: `The pooled estimate, over ${SHUFFLES} shuffles`,
          height: 260,
          chart: histogram({ summary: pooled, label: loss, axis: pooledAxis, series }),
          working: () => binWorking(pooled, NAMES),
        },
      ],
      text: [
        `${table ? introductionTo(table, unusual, part) : `Of these ${rows} simulated rows, ${unusual} are in ${part}, and such rows tend to be the hardest to predict.`} A plain shuffle may heap ${unusual > 1 ? "them" : "alike rows"} into one fold. Stratifying sorts the rows by class, or by quantile of a numeric target, and deals them round like cards.`,
        `This usually steadies single folds, and so a hold-out estimate; ${change}. The pooled estimate tests every row once either way${isPooledSteadier ? ", so it varies less than a single fold" : ""}: its SD is ${sd(pooled, 0)} with plain folds, and ${sd(pooled, 1)} with stratified ones.`,
      ],
      // A number is dealt by quantiles that need not end at the top tenth, so no formula bounds that count.
      formulas: rare === undefined ? [] : undefined,
      tries: table && [
        "Raise k. Do the plain folds grow more alike, or less?",
        "Change the seed a few times. Does stratifying reliably lower either kind of SD?",
      ],
    };
  },
  formulas: [tex`\left\lfloor \frac{n_c}{k} \right\rfloor \le n_{c,j} \le \left\lceil \frac{n_c}{k} \right\rceil`],
  tries: [
    "Raise k to 20. How many plain folds hold none of the rare class?",
    "Switch to the skewed number. What stands in for the classes?",
  ],
});
