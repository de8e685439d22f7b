/** Gathers what a script needs to repeat one call: its rows, its splits and the page's numbers. */
import { STEPS } from "./steps.js";

/** @import { BootstrapCandidate, Candidate, Model, Scheme, Usage } from "../../../pkg/engine.js" */
/** @import { Calls } from "../../../js/job.js" */
/** @import { Call, Engine } from "../script.js" */

/**
 * @template {keyof Calls} Name
 * @typedef {{ call: Name, source: Call["source"], request: Calls[Name][0], result: Calls[Name][1] }} Finished
 */
/** @typedef {Finished<"crossValidate"> | Finished<"compare"> | Finished<"bootstrapError">} ModelCall */
/** @typedef {ModelCall | Finished<"bootstrap">} SupportedCall */
/**
 * A model as a script takes it. Options that are not listed here pass through.
 * @typedef {object} ScriptModel
 * @property {string} type
 * @property {string[]} [features]
 * @property {ScriptModel} [model]
 * @property {unknown} [degree]
 * @property {unknown} [lambda]
 * @property {unknown} [maxDepth]
 * @property {unknown} [maxLeaves]
 * @property {boolean} [maySeparate]
 */

/** @param {number} bytes */
export function requireRoom(bytes) {
  if (bytes <= 30e6) return;
  const message = "The script would be larger than 30 MB; use fewer rows, features, folds or repeats.";
  throw Object.assign(new Error(message), { code: "limit" });
}

/**
 * The columns that some part of a request names, at any depth.
 * @param {object} part
 * @param {string[]} keys
 * @returns {string[]}
 */
function named(part, keys) {
  const fields = new Map(Object.entries(part));
  /** @type {(keys: string[]) => unknown[]} */
  const valuesOf = (keys) => keys.flatMap((key) => fields.get(key) ?? []);
  const own = valuesOf(keys).filter((name) => typeof name === "string");
  const inner = valuesOf(["statistic", "scheme", "model", "models"]).filter((item) => item instanceof Object);
  return [...new Set([...own, ...inner.flatMap((item) => named(item, keys))])];
}

/** @param {Model} model @returns {boolean} */
function hasTree(model) {
  if (model.type === "tuned") return model.models.some(hasTree);
  if (model.type === "screened") return hasTree(model.model);
  return model.type === "tree";
}

/** A request's features count only where a model inherits them. @param {Model} model */
const inherits = (model) => !model.features;

/** The engine's order, by code point. @param {string} a @param {string} b */
function byCodePoint(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** @param {string} name @param {(number | string | null)[]} cells */
function coded(name, cells) {
  if (typeof cells[0] === "number") return { name, values: cells };
  const levels = [...new Set(cells)].map(String).sort(byCodePoint);
  const codes = new Map(levels.map((level, code) => [level, code]));
  return { name, levels, values: cells.map((cell) => codes.get(String(cell))) };
}

/**
 * @template T
 * @param {T} from
 * @param {(keyof T)[]} keys
 * @returns {Record<string, unknown>}
 */
const pick = (from, keys) => Object.fromEntries(keys.map((key) => [key, from[key]]));

/**
 * A model with its features spelt out, and the baseline where it comes to that.
 * @param {ScriptModel} model
 * @param {string[]} inherited
 * @returns {ScriptModel}
 */
function explicit(model, inherited) {
  const { type, degree, maxDepth, maxLeaves, features = inherited } = model;
  if (type === "tuned") return { type };
  if (type === "baseline" || degree === 0 || maxDepth === 0 || maxLeaves === 1 || features.length === 0) {
    return { type: "baseline" };
  }
  return { ...model, features, model: model.model && explicit(filled(model.model), features) };
}

/**
 * The engine echoes a screened model's inner model as it was asked for.
 * @param {ScriptModel} model
 * @returns {ScriptModel}
 */
function filled(model) {
  const scale = model.type === "kernelRidge" ? "all" : "train";
  const defaults = { degree: 1, scale, intercept: true, minLeaf: 1, minSplit: 2 };
  const asked = Object.fromEntries(Object.entries(model).map(([key, value]) => [key, [value].flat()[0]]));
  return { ...defaults, ...asked, type: model.type };
}

/** The page's numbers for a candidate. @param {Candidate | BootstrapCandidate} candidate */
function estimatesOf(candidate) {
  if (!("foldErrors" in candidate)) {
    return pick(candidate, [
      "trainError",
      "optimism",
      "corrected",
      "outOfBag",
      "leaveOneOut",
      "noInformation",
      "e632",
      "e632plus",
    ]);
  }
  const page = pick(candidate, ["trainError", "error", "meanOfFolds", "se", "pointSe"]);
  if (candidate.foldErrors.length <= 200) page.foldErrors = candidate.foldErrors;
  page.splitTrainError = candidate.splitTrainError ?? undefined;
  return page;
}

/** @param {Candidate | BootstrapCandidate} candidate @param {ModelCall} call */
function candidateTask(candidate, { request, result }) {
  const { model } = candidate;
  const choices = "choices" in candidate ? candidate.choices : undefined;
  const features = model.features ?? request.features ?? [];
  const isTuned = model.type === "tuned";
  const picks = isTuned ? choices?.map((choice) => explicit(choice?.model ?? model, features)) : [];
  const own = explicit(model, features);
  const isSeparated = warns(result, "separation");
  const unbounded = [own, ...(picks ?? [])]
    .map((fit) => fit.model ?? fit)
    .filter(({ type, lambda }) => isSeparated && type === "logistic" && !lambda);
  for (const fit of unbounded) fit.maySeparate = true;
  const notes = [];
  if (unbounded.length > 0) {
    notes.push("Where the classes separate, no best fit exists, and rounding can change where the search stops.");
  }
  const page = estimatesOf(candidate);
  if (isTuned && picks) delete page.trainError;
  if (isTuned) {
    notes.push(
      picks
        ? "The inner splits are not exported: each outer split refits the model that the page chose there."
        : "No equal model: the inner splits are not exported.",
    );
  }
  return { name: JSON.stringify(model), note: notes.join(" "), model: own, picks: isTuned ? picks : undefined, page };
}

/** @param {Finished<"bootstrap">} call @param {ReturnType<typeof coded>[]} columns */
function statisticTask({ request, result }, columns) {
  const statistic = { ...request.statistic };
  if ("value" in statistic) {
    statistic.value = columns[0].levels?.findIndex((level) => level === statistic.value) ?? Number(statistic.value);
  }
  const jackknife = !request.strata && !request.groups && result.rows <= 20000;
  return {
    name: `Bootstrap of ${JSON.stringify(request.statistic)}`,
    note: jackknife ? "" : "BCa uses the page's acceleration, as the jackknife is not repeated here.",
    statistic,
    rows: result.rows,
    jackknife,
    level: result.level,
    terms: result.terms.map((term) => ({
      name: JSON.stringify(term.name),
      acceleration: jackknife ? undefined : term.acceleration,
      page: {
        ...pick(term, ["estimate", "bias", "se"]),
        acceleration: jackknife ? term.acceleration : undefined,
        ...pick(term, ["normal", "basic", "percentile", "bca"]),
      },
    })),
  };
}

/** @type {(result: Usage, code: string) => boolean} */
const warns = (result, code) => result.warnings.some((warning) => warning.code === code);

/**
 * For each repeat, whether its splits differ, in any order, from those of every earlier one.
 * @param {string[]} splits
 * @param {number} repeats
 */
function novelty(splits, repeats) {
  const seen = new Set();
  const size = splits.length / repeats;
  return Array.from({ length: repeats }, (_, repeat) => {
    const own = splits.slice(repeat * size, (repeat + 1) * size);
    return seen.size < seen.add(own.sort().join()).size;
  });
}

/** @param {ModelCall} call @param {string[]} [splits] */
function modelTask(call, splits) {
  const { request, result } = call;
  const { loss, candidates } = result;
  const { correctedT, wilcoxon } = call.call === "compare" ? call.result : {};
  const repeats = call.call === "bootstrapError" ? undefined : call.result.candidates[0].repeatErrors.length;
  const isNew = splits && repeats && warns(result, "identical-repeats") ? novelty(splits, repeats) : undefined;
  return {
    name: `${call.call} of ${JSON.stringify(request.target)}: ${result.rows} rows, ${loss} loss, seed ${result.seed}`,
    target: request.target,
    loss,
    note: isNew && "Some repeats gave the same splits, which standard errors and tests count once.",
    repeats,
    isNew,
    candidates: candidates.map((candidate) => candidateTask(candidate, call)),
    tests: correctedT
      ? {
          name: "First minus second",
          page: { t: correctedT.t, p: correctedT.p, wilcoxon: wilcoxon?.statistic, wilcoxonP: wilcoxon?.p },
        }
      : undefined,
  };
}

/**
 * The scheme of a call, and its number of splits. A bootstrap may list its `resamples` instead.
 * @param {SupportedCall} call
 * @returns {{ scheme: Scheme, count: number, resamples?: number[][] }}
 */
function splittingOf({ call, request, result }) {
  if (call === "crossValidate" || call === "compare") return { scheme: request.scheme, count: result.testSizes.length };
  const resamples = call === "bootstrapError" ? request.resamples : undefined;
  const repeats = resamples?.length ?? request.repeats ?? 0;
  const { strata, groups } = request;
  return { scheme: { method: "bootstrap", repeats, strata, groups }, count: repeats, resamples };
}

/**
 * @param {SupportedCall} call
 * @param {Engine} engine
 */
export async function analysis(call, engine) {
  const { source, request, result } = call;
  const { models = [], features, balance } = call.call === "bootstrap" ? {} : call.request;
  const asked = { ...request, features: models.some(inherits) ? features : [] };
  const column = "statistic" in request && "column" in request.statistic ? [request.statistic.column] : [];
  const names = [...new Set([...column, ...named(asked, ["target", "features", "x", "y", "by"])])];
  const used = [...names, ...named(asked, ["strata", "groups", "time", "column"])];
  const split = async (/** @type {Scheme} */ scheme) =>
    (await engine.run("split", source, { scheme, columns: used, balance, rng: request.rng, seed: result.seed })).splits;

  const { scheme, count, resamples } = splittingOf(call);
  const isLoo = scheme.method === "loo" && !scheme.groups;
  requireRoom(result.rows * ((isLoo ? 0 : count) + 2 * names.length));

  // Any hold-out lists every row that is left after gaps and balancing.
  const [{ train, test }] = await split({ method: "holdout", test: 1 });
  const rows = [...train, ...test].sort((a, b) => a - b);
  const places = new Map(rows.map((row, place) => [row, place]));
  const cells = await engine.columns(source, names);
  const columns = names.map((name) =>
    coded(
      name,
      rows.map((row) => cells[name][row]),
    ),
  );
  /** @param {{ train: number[], test?: number[] }} split */
  const marks = ({ train, test = [] }) => {
    const codes = new Array(rows.length + 1).fill(48);
    for (const row of train) codes[places.get(row) ?? rows.length]++;
    for (const row of test) codes[places.get(row) ?? rows.length] = 46;
    return rows.map((_, place) => String.fromCodePoint(codes[place])).join("");
  };
  const listed = resamples?.map((train) => ({ train }));
  const splits = isLoo ? undefined : (listed ?? (await split(scheme))).map(marks);
  const { step, parts } = STEPS[call.call];
  return {
    step,
    parts: models.some(hasTree) ? [...parts, "tree"] : parts,
    columns,
    splits,
    task: call.call === "bootstrap" ? statisticTask(call, columns) : modelTask(call, splits),
  };
}
