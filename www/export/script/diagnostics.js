/** The steps that look into a model with shuffles of their own: `importance` and `learningCurve`. */
import { pick } from "./literal.js";
import { modelling, refits, timeOf, warns } from "./models.js";
import { MEASURED_REACH, closeness, lossSe, metricSe, tolerances } from "./tolerance.js";

/** @import { Engine } from "../script.js" */
/** @import { Finished, Step } from "./analysis.js" */
/** @import { Peer } from "./literal.js" */
/** @import { Sample } from "./sample.js" */

/** With fewer draws than this in all, a script could not measure their noise. */
const FEWEST_DRAWS = 30;

/** @param {Sample} sample */
function sizesOf({ columns, splits }) {
  const rows = columns[0].values.length;
  const tests = splits?.reduce((sum, marks) => sum + marks.split(".").length - 1, 0) ?? rows;
  return { count: splits?.length ?? rows, tests, rows: Math.min(rows, tests) };
}

/**
 * @param {Finished<"importance">} call
 * @param {Sample} sample
 * @param {Peer} peer
 * @param {Engine} engine
 * @returns {Promise<Step>}
 */
export async function importanceStep(call, sample, peer, engine) {
  const { shuffles: asked = 5, ...request } = call.request;
  const { result } = call;
  // Only this call states the model with its defaults, and a tuned one's choices.
  const again = { ...request, keep: [], perSplit: true, seed: result.seed };
  const [candidate] = (await engine.run("crossValidate", call.source, again)).candidates;
  const [fit] = refits([candidate], call, sample, peer);
  const { slack, packages } = fit;
  const shared = modelling(call, sample);
  const { count, rows } = sizesOf(sample);
  const shuffles = Math.max(asked, 5, 1 + Math.ceil(FEWEST_DRAWS / count));
  const se = lossSe({ ...result, rows }, result.error, candidate.pointSe);
  const features = result.features.map(({ name, increase, se: own, metrics }) => {
    /** @type {Record<string, unknown>} */
    const page = { increase, ...pick(metrics, shared.metrics) };
    if (count > 1 && !warns(result, "identical-repeats")) page.se = own;
    // Rough fits also share importance out differently among features that carry the same information.
    const of = (/** @type {string} */ key) =>
      (key in metrics ? metricSe(key, candidate.metrics[key].mean, rows) : se) +
      Math.abs(Number(key === "se" ? own : page[key])) / 5;
    // A count of mistakes moves in steps, which a few shuffles may all miss.
    const isCount = (/** @type {string} */ key) =>
      key in metrics ? key === "balancedAccuracy" : result.loss === "misclassification";
    const within = tolerances(page, (key) => slack * of(key) + (isCount(key) ? 2 / rows : 0));
    const note = "The shuffles are the script's own, so this agrees only up to simulation noise.";
    const neverShuffled = increase === null || undefined;
    return { name: JSON.stringify(name), note, column: name, neverShuffled, packages, page, within };
  });
  const page = { error: result.error };
  const within = slack ? tolerances(page, () => slack * se) : undefined;
  return {
    name: "importance",
    uses: ["models", "importance", ...fit.uses, ...(shared.metrics.length > 0 ? ["metrics"] : [])],
    task: {
      ...shared,
      ...pick(fit, ["model", "picks"]),
      shuffles,
      reach: MEASURED_REACH * (1 / asked + 1 / shuffles) ** 0.5,
      unshuffled: { name: JSON.stringify(candidate.model), note: fit.note, packages, page, within },
      features,
    },
  };
}

/**
 * @param {Finished<"learningCurve">} call
 * @param {Sample} sample
 * @param {Peer} peer
 * @returns {Step}
 */
export function learningCurveStep(call, sample, peer) {
  const { request, result } = call;
  const shared = modelling(call, sample);
  const { count, tests, rows } = sizesOf(sample);
  // Splits of one row are scored all at once, which leaves no spread to judge by.
  const metrics = tests > count ? shared.metrics : [];
  const takes = request.shuffle === false ? "first" : request.scheme.method === "rollingOrigin" ? "latest" : "random";
  const isRandom = takes === "random";
  const draws = isRandom ? Math.ceil(FEWEST_DRAWS / count) : 1;
  const drawn = isRandom
    ? "The training rows are the script's own draw, so this agrees only up to simulation noise."
    : "";
  const fits = refits(result.candidates, call, sample, peer);
  const points = result.candidates.flatMap((curve, i) => {
    const { model, slack, note, packages } = fits[i];
    const name = JSON.stringify(curve.model);
    if (model.type === "tuned") return [{ name, note, model, size: 1, page: {} }];
    return result.sizes.map((size, at) => {
      /** @type {Record<string, number | null>} */
      const page = { error: curve.errors[at], trainError: curve.trainErrors[at] };
      for (const metric of metrics) page[metric] = curve.metrics[metric][at];
      const of = (/** @type {string} */ key) =>
        slack * (key in curve.metrics ? metricSe(key, page[key], rows) : lossSe({ ...result, rows }, page.error)) +
        (key === "trainError" ? closeness(page.error, page.trainError) : 0);
      const within = slack ? tolerances(page, of) : undefined;
      return { name: `${name} on ${size} rows`, note: `${note} ${drawn}`.trim(), model, size, packages, page, within };
    });
  });
  const reach = isRandom ? MEASURED_REACH * ((1 + 1 / draws) / count) ** 0.5 : 0;
  return {
    name: "learning_curve",
    uses: ["models", "learningCurve", ...fits.flatMap((fit) => fit.uses), ...(metrics.length > 0 ? ["metrics"] : [])],
    task: { ...shared, metrics, takes, time: timeOf(call), draws, reach, points },
  };
}
