import { dotPlot } from "../../charts/dot-plot.js";
import { errorCurve } from "../../charts/error-curve.js";
import { PENDING, compared, counted, fixed } from "../../text/format.js";
import { process, seed, slider } from "../../settings/settings.js";
import { lesson, tex } from "../lesson.js";
import { AUTO } from "../shared.js";
import {
  FEATURES,
  FOLDS,
  OFFERS,
  TREE_COUNTS,
  byOfferCall,
  byTreesCall,
  fitRequest,
  foldErrors,
  foldsCall,
  outOfBagErrors,
} from "./forests.js";

/** With fewer trees than this, it is usual for some car to be in every bag. */
const ENOUGH_TREES = 20;
/** @type {(tries: number) => string} */
const offerName = (tries) => (tries === FEATURES.length ? `all ${tries}: bagging` : String(tries));
const ERROR = { label: "mean squared error", domain: [0, 26] };

export default lesson({
  controls: {
    trees: process("Trees", TREE_COUNTS, 100),
    tries: slider("Features offered", OFFERS, 3, offerName),
    seed: seed(),
  },

  async compute(forest, lab) {
    const fit = await lab.run("fit", AUTO, fitRequest(forest));
    // These take thousands of trees, so the figures fill in.
    const byTrees = lab.later(...byTreesCall(TREE_COUNTS, forest));
    const folds = lab.later(...foldsCall(TREE_COUNTS, forest));
    const byOffer = lab.later(...byOfferCall(forest));
    return {
      fit,
      outOfBag: outOfBagErrors(byTrees.result ?? []),
      folds: folds.result && foldErrors(folds.result),
      byOffer: outOfBagErrors(byOffer.result ?? []),
      error: byTrees.error ?? folds.error ?? byOffer.error,
    };
  },

  view({ fit: { rows, outOfBagError }, outOfBag, folds, byOffer, error }, { trees, tries }) {
    const { folded = [], training = [], oneTree = null } = folds ?? {};
    const index = TREE_COUNTS.indexOf(trees);
    const out = fixed(outOfBagError);
    const [held, own, plain] = [folded[index], training[index], oneTree].map((error) =>
      folds ? fixed(error) : PENDING,
    );
    const isBagging = tries === FEATURES.length;
    const grown = counted(trees, "tree");
    const name = isBagging ? `bagging ${grown}` : `a forest of ${grown}`;
    const verdict =
      trees === 1
        ? "One tree is not yet an average."
        : compared(folded[index], oneTree, fixed) === "lower"
          ? "Yes."
          : "Not with so few.";
    const best = byOffer.indexOf(Math.min(...byOffer.map(Number)));
    const lowest =
      best < 0
        ? ""
        : ` Here the out-of-bag error is lowest with ${OFFERS[best]} offered, at ${fixed(byOffer[best])}. Small gaps change with the seed.`;
    const few =
      trees < ENOUGH_TREES
        ? `With ${grown}, a car has very few judges, and one that is in every bag is not scored at all. So this estimate is rough${trees > 1 ? ", and tends to be harsh" : ""}.`
        : `It needs no trees beyond these ${trees}, where ${FOLDS}-fold grows ${counted(FOLDS * trees, "more tree")}.`;
    return {
      error,
      answer: !folds
        ? `The out-of-bag error of ${name}, which needs no refitting, is ${out}. Cross-validation, which refits it ${FOLDS} times, has not finished.`
        : `${verdict} By ${FOLDS}-fold cross-validation, ${name} scores ${held}, against ${plain} for a plain tree. The out-of-bag error, which needs no refitting, is ${out}.`,
      stats: [
        { label: "Out-of-bag error", value: out, tone: "validation" },
        { label: "Cross-validated error", value: held, tone: "a" },
        { label: "Training error", value: own, tone: "train" },
        { label: "A plain tree", detail: `by ${FOLDS}-fold`, value: plain },
      ],
      figures: [
        {
          title: `Errors as trees are added, on ${FEATURES.length} features`,
          span: 7,
          height: 360,
          picks: "trees",
          chart: errorCurve({
            x: { label: "trees", domain: [0.85, 235], log: true, ticks: TREE_COUNTS },
            y: ERROR,
            xs: TREE_COUNTS,
            picks: TREE_COUNTS,
            cursor: trees,
            levels: [{ at: oneTree, label: "plain tree" }],
            series: [
              { ys: training, tone: "train", style: "plain", label: "training" },
              { ys: folded, tone: "a", style: "dash", label: `${FOLDS}-fold` },
              { ys: outOfBag, tone: "validation", label: "out of bag" },
            ],
          }),
          working: () => ({
            head: ["trees", "out of bag", `${FOLDS}-fold`, "training"],
            rows: TREE_COUNTS.map((count, i) => [count, outOfBag[i], folded[i], training[i]]),
          }),
        },
        {
          title: `${grown}, by the features offered to each cut`,
          span: 5,
          height: 360,
          picks: "tries",
          chart: dotPlot({
            bars: true,
            x: { ...ERROR, label: "out-of-bag error" },
            current: tries,
            rules: [{ at: byOffer[best] ?? null, label: "lowest", dash: true }],
            rows: OFFERS.map((offer, i) => ({
              label: offerName(offer),
              pick: offer,
              value: byOffer[i] ?? null,
              note: best < 0 ? PENDING : fixed(byOffer[i]),
              tone: "validation",
            })),
          }),
          working: () => ({
            head: ["features offered", "out of bag"],
            rows: OFFERS.map((offer, i) => [offer, byOffer[i]]),
          }),
        },
      ],
      text: [
        `Each tree is grown on its own resample of the ${rows} cars, and their predictions of miles per gallon are averaged. A plain tree is grown once, on the cars themselves. Adding trees steadies the average, and does not make it overfit: the errors level off.`,
        `The out-of-bag error predicts each car by the mean of the trees that missed it. ${few} The training error${folds ? `, ${own},` : ""} lets the trees that learnt a car by heart vote on it too.`,
        `${isBagging ? `Every cut is offered all ${tries} features, which is plain bagging. A random forest offers fewer` : `Each cut is offered ${tries} of the ${FEATURES.length} features, drawn afresh, which makes this a random forest. It offers fewer than bagging`}, so its trees are less alike, though each may be weaker.${lowest}`,
      ],
    };
  },
  formulas: [
    tex`\hat f_{\text{bag}}(x) = \frac{1}{B} \sum_{b=1}^{B} \hat f_b(x)`,
    tex`\text{OOB} = \frac{1}{n} \sum_{i} (y_i - \underset{b \text{ missed } i}{\text{mean}} \, \hat f_b(x_i))^2`,
  ],
  tries: [
    "Go from 1 tree to 10, and then from 20 to 200. Which tenfold rise buys more?",
    "With 5 trees, draw several new seeds. Does the best number of features hold still? Does it matter as much with 200?",
  ],
});
