/** Every estimate of the winner's error, side by side. */
import { dotPlot } from "../../charts/dot-plot.js";
import { extent } from "../../charts/frame.js";
import { modelName } from "../../text/format.js";
import { codeOf } from "../failures.js";
import { short } from "../phrases.js";
import { LOSSES } from "../predict/words.js";
import { resultWarnings } from "../wording.js";

/** @import { Caution } from "../../ui/figure.js" */
/** @import { Figure } from "../../lessons/lesson.js" */
/** @import { Results } from "./calls.js" */

const TOO_LARGE =
  "Some of these estimates are more than the lab can compute. Tick fewer Features or Models, or use a table with fewer rows.";

const NOT_NESTED = {
  code: "not-nested",
  message:
    "There is no nested estimate, because some training sets have too few rows, groups or times to choose a model on. Hold out less, or use a larger table.",
};

/** @type {(model: import("../../../pkg/engine.js").Model | undefined) => string} The nested estimate depends on it. */
function innerScheme(model) {
  const scheme = model?.type === "tuned" ? model.scheme : undefined;
  if (scheme?.method === "kfold") return `By up to ${scheme.k}-fold inside each training set`;
  return "By rolling origin inside each training set";
}

/** @type {(results: Results) => Figure} */
export function estimatesFigure(results) {
  const {
    main,
    ranking: [winner],
    nested,
    bagged,
  } = results;
  const tuned = nested?.result?.candidates[0];
  const bag = bagged?.result?.candidates[0];
  /** @type {[string, number | null | undefined, import("../../charts/frame.js").Tone][]} */
  const estimates = [
    ["training", winner.trainError, "train"],
    ["held out", winner.error, "validation"],
    ["nested", tuned?.error ?? undefined, "test"],
    ["optimism-corrected", bag?.corrected, "a"],
    ["out-of-bag", bag?.outOfBag, "a"],
    ["LOO bootstrap", bag?.leaveOneOut, "a"],
    [".632", bag?.e632, "a"],
    [".632+", bag?.e632plus, "a"],
  ];
  const rows = estimates.flatMap(([label, value, tone]) =>
    value === undefined ? [] : [{ label, value, tone, note: short(value) }],
  );
  const error = nested?.error ?? bagged?.error;
  const failed = error ? [{ code: "failed", message: codeOf(error) === "limit" ? TOO_LARGE : error.message }] : [];
  const own = [nested, bagged].flatMap((call) => call?.result?.warnings ?? []);
  const isNews = (/** @type {Caution} */ { code }, /** @type {number} */ i) =>
    code !== "partial-metric" &&
    !(code === "failed-fit" && tuned?.error === null) &&
    ![...main.warnings, ...own.slice(0, i)].some((known) => known.code === code);
  const picks = tuned?.choices
    .slice(0, 20)
    .map((choice) => (choice ? modelName(choice.model) : "nothing"))
    .join("; ");
  return {
    title: `Estimates of error for ${modelName(winner.model)}`,
    height: 260,
    warnings: [...(tuned?.error === null ? [NOT_NESTED] : []), ...failed, ...resultWarnings(own.filter(isNews))],
    chart: dotPlot({
      x: {
        label: LOSSES[main.loss],
        domain: extent(
          rows.map(({ value }) => value),
          0.2,
        ),
      },
      rows,
    }),
    working: () => ({
      head: ["estimate", "value"],
      rows: rows.map(({ label, value }) => [label, value]),
      note: picks && `${innerScheme(tuned?.model)}, the outer splits chose: ${picks}.`,
    }),
  };
}
