/** Gathers what a script needs to repeat one call: its rows, its splits and the page's numbers. */

/** @import { Call, Engine } from "../script.js" */

/** @type {Record<string, { step: string, parts: string[] }>} The function that repeats a call, and what it needs. */
const STEPS = {
  crossValidate: { step: "cross_validate", parts: ["common", "models", "crossValidate"] },
  compare: { step: "cross_validate", parts: ["common", "models", "crossValidate"] },
  bootstrapError: { step: "bootstrap_error", parts: ["common", "models", "bootstrapError"] },
  bootstrap: { step: "bootstrap", parts: ["common", "bootstrap"] },
};

/** @param {{ call: string }} call */
export const isSupported = ({ call }) => Object.hasOwn(STEPS, call);

/** @param {number} bytes */
export function requireRoom(bytes) {
  if (bytes <= 30e6) return;
  const message = "The script would be larger than 30 MB; use fewer rows, features, folds or repeats.";
  throw Object.assign(new Error(message), { code: "limit" });
}

/**
 * The columns that some part of a request names, at any depth.
 * @param {any} part
 * @param {string[]} keys
 * @returns {string[]}
 */
function named(part, keys) {
  const own = keys.flatMap((key) => part[key] ?? []);
  const inner = [part.statistic, part.scheme, part.model, part.models].flat().filter(Boolean);
  return [...new Set([...own, ...inner.flatMap((item) => named(item, keys))])];
}

/** @param {any} model @returns {boolean} */
const hasTree = (model) => model.type === "tree" || [model.model ?? [], model.models ?? []].flat().some(hasTree);

/** A request's features count only where a model inherits them. @param {any} model @returns {boolean} */
const inherits = (model) => !model.features;

/** The engine's order, by code point. @param {string} a @param {string} b */
function byCodePoint(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** @param {string} name @param {any[]} cells */
function coded(name, cells) {
  if (typeof cells[0] === "number") return { name, values: cells };
  const levels = [...new Set(cells)].sort(byCodePoint);
  const codes = new Map(levels.map((level, code) => [level, code]));
  return { name, levels, values: cells.map((cell) => codes.get(cell)) };
}

/** @param {any} from @param {string} keys */
const pick = (from, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, from[key]]));

/**
 * A model with its features spelt out, and the baseline where it comes to that.
 * @param {any} model
 * @param {string[]} inherited
 * @returns {any}
 */
function explicit(model, inherited) {
  const { type, degree, maxDepth, maxLeaves, features = inherited } = model;
  if (type === "tuned") return { type };
  if (type === "baseline" || degree === 0 || maxDepth === 0 || maxLeaves === 1 || features.length === 0) {
    return { type: "baseline" };
  }
  return { ...model, features, model: model.model && explicit(filled(model.model), features) };
}

/** The engine echoes a screened model's inner model as it was asked for. @param {any} model */
function filled(model) {
  const scale = model.type === "kernelRidge" ? "all" : "train";
  const defaults = { degree: 1, scale, intercept: true, minLeaf: 1, minSplit: 2 };
  return { ...defaults, ...Object.fromEntries(Object.entries(model).map(([key, value]) => [key, [value].flat()[0]])) };
}

/** @param {any} candidate @param {Call} call */
function candidateTask(candidate, { call, request, result }) {
  const { model, choices } = candidate;
  const features = model.features ?? request.features ?? [];
  const isTuned = model.type === "tuned";
  const picks = isTuned ? choices?.map((/** @type {any} */ choice) => explicit(choice?.model ?? model, features)) : [];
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
  const page =
    call === "bootstrapError"
      ? pick(candidate, "trainError optimism corrected outOfBag leaveOneOut noInformation e632 e632plus")
      : pick(candidate, "trainError error meanOfFolds se pointSe foldErrors");
  page.splitTrainError = candidate.splitTrainError ?? undefined;
  if (page.foldErrors?.length > 200) delete page.foldErrors;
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

/** @param {Call} call @param {ReturnType<typeof coded>[]} columns */
function statisticTask({ request, result }, columns) {
  const statistic = { ...request.statistic };
  if ("value" in statistic) statistic.value = columns[0].levels?.indexOf(statistic.value) ?? Number(statistic.value);
  const jackknife = !request.strata && !request.groups && result.rows <= 20000;
  return {
    name: `Bootstrap of ${JSON.stringify(request.statistic)}`,
    note: jackknife ? "" : "BCa uses the page's acceleration, as the jackknife is not repeated here.",
    statistic,
    rows: result.rows,
    jackknife,
    level: result.level,
    terms: result.terms.map((/** @type {any} */ term) => ({
      name: JSON.stringify(term.name),
      acceleration: jackknife ? undefined : term.acceleration,
      page: pick(term, `estimate bias se ${jackknife ? "acceleration " : ""}normal basic percentile bca`),
    })),
  };
}

/** @type {(result: any, code: string) => boolean} */
const warns = (result, code) => result.warnings.some((/** @type {any} */ warning) => warning.code === code);

/**
 * For each repeat, whether its splits differ, in any order, from those of every earlier one.
 * @param {string[]} splits
 * @param {number} repeats
 */
function novelty(splits, repeats) {
  const [seen, size] = [new Set(), splits.length / repeats];
  return Array.from({ length: repeats }, (_, repeat) => {
    const own = splits.slice(repeat * size, (repeat + 1) * size);
    return seen.size < seen.add(own.sort().join()).size;
  });
}

/** @param {Call} call @param {string[]} [splits] */
function modelTask(call, splits) {
  const { request, result } = call;
  const { correctedT, wilcoxon, loss, candidates } = result;
  const repeats = candidates[0].repeatErrors?.length;
  const isNew = splits && warns(result, "identical-repeats") ? novelty(splits, repeats) : undefined;
  return {
    name: `${call.call} of ${JSON.stringify(request.target)}: ${result.rows} rows, ${loss} loss, seed ${result.seed}`,
    target: request.target,
    loss,
    note: isNew && "Some repeats gave the same splits, which standard errors and tests count once.",
    repeats,
    isNew,
    candidates: candidates.map((/** @type {any} */ candidate) => candidateTask(candidate, call)),
    tests: correctedT
      ? {
          name: "First minus second",
          page: { t: correctedT.t, p: correctedT.p, wilcoxon: wilcoxon?.statistic, wilcoxonP: wilcoxon?.p },
        }
      : undefined,
  };
}

/**
 * @param {Call} call
 * @param {Engine} engine
 */
export async function analysis(call, engine) {
  const { source, request, result } = call;
  const { rng, balance, repeats, strata, groups, resamples } = request;
  const asked = { ...request, features: request.models?.some(inherits) ? request.features : [] };
  const measured = ["target", "features", "x", "y", "by"];
  const names = [...new Set([request.statistic?.column ?? [], named(asked, measured)].flat())];
  const used = [...names, ...named(asked, ["strata", "groups", "time", "column"])];
  /** @returns {Promise<{ train: number[], test: number[] }[]>} */
  const split = async (/** @type {unknown} */ scheme) =>
    (await engine.run("split", source, { scheme, columns: used, balance, rng, seed: result.seed })).splits;

  const scheme = request.scheme ?? { method: "bootstrap", repeats, strata, groups };
  const isLoo = scheme.method === "loo" && !scheme.groups;
  const count = isLoo ? 0 : (resamples?.length ?? result.testSizes?.length ?? repeats);
  requireRoom(result.rows * (count + 2 * names.length));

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
  /** @type {{ train: number[] }[] | undefined} */
  const listed = resamples?.map((/** @type {number[]} */ train) => ({ train }));
  const splits = isLoo ? undefined : (listed ?? (await split(scheme))).map(marks);
  const { step, parts } = STEPS[call.call];
  return {
    step,
    parts: request.models?.some(hasTree) ? [...parts, "tree"] : parts,
    columns,
    splits,
    task: request.statistic ? statisticTask(call, columns) : modelTask(call, splits),
  };
}
