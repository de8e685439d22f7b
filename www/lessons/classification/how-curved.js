/** The last step: the first few degrees, side by side. */
import { minIndex } from "d3-array";
import { percent, range, shortened } from "../../text/format.js";
import { cells, inset } from "../../stage/boxes.js";
import { label } from "../../stage/marks.js";
import { panel } from "../../stage/plot.js";
import { step, through } from "../../walk/step.js";
import { classMap, gridOf, mapAxes, mapRegions, mapRows, quoted, rolesOf, thinning } from "../scenes/class-map.js";
import { boundary, classDots, classKey } from "../scenes/plane.js";
import { all } from "../shared.js";
import { FRUIT, classedRows } from "../tables.js";
import { ROWS, againstGuessing, degreesFor, orchard, scorer } from "./scores.js";

const PANELS = 4;
/** In each panel. */
const MOST_DOTS = 250;

export const BAYES_LOOK = /** @type {const} */ ({ tone: "truth", style: "ring dash", front: true });

/**
 * @param {import("../../engine/session.js").Session} lab
 * @returns {Promise<import("../../../pkg/engine.js").TrueFunction>}
 */
export const bayesOf = (lab) =>
  lab.run("trueFunction", null, {
    population: FRUIT.population,
    grid: { points: 64, ranges: /** @type {[number, number][]} */ ([FRUIT.x.domain, FRUIT.y.domain]) },
  });

export const howCurved = step({
  title: "How curved?",
  ownData: true,
  start: { shown: 1 },
  acts: [{ label: "Let it bend", frames: through("shown", range(2, PANELS)), pace: 1000 }],
  async show({ state: { shown }, settings: { seed }, table: other, lab }) {
    const table = other ?? orchard(seed);
    const [roles, score, degrees] = [rolesOf(table), scorer(lab, seed, other), degreesFor(other).slice(0, PANELS)];
    const { fits, data, errors, guess, bayes, fruit } = await all({
      fits: lab.run("predict", table.source, {
        ...roles,
        models: [{ type: "logistic", degree: degrees }],
        grid: gridOf(table, 48),
        seed,
      }),
      data: lab.run("columns", table.source, { names: [...roles.features, roles.target] }),
      errors: Promise.all(degrees.map((degree) => score.now({ type: "logistic", degree }))),
      guess: other && score.now({ type: "baseline" }),
      bayes: other ? undefined : bayesOf(lab),
      fruit: other ? undefined : classedRows(lab, { population: FRUIT.population, n: ROWS, seed }),
    });
    const maps = fits.candidates.map((fit) => classMap(table, { ...fits, candidates: [fit] }, data, MOST_DOTS));
    const rows = fruit ?? mapRows(maps[0]);
    const best = minIndex(errors, ({ folds }) => folds);
    const chosen = errors[best];
    const isAsGoodStraight = best > 0 && Number(errors[0].folds) - Number(chosen.folds) <= Number(chosen.se);
    const [across, up] = table.features.map(({ label }) => quoted(label, 16));
    const words = other
      ? [
          `Across is ${across}, and up is ${up ?? maps[0].labels[1].replace("chance", "the fitted chance")}. We have only this table, so the Bayes boundary and the true error are unknown. A straight boundary has a 10-fold error of ${percent(errors[0].folds)}. ${thinning(rows.length, other.rows, other.noun)}`.trim(),
          `Of these, 10-fold picks degree ${best + 1}, with an error of ${percent(chosen.folds)}${isAsGoodStraight ? ", though degree 1 does about as well" : ""}. ${againstGuessing(other, chosen, guess?.training)}`,
        ]
      : [
          `A straight boundary cannot follow the dashed Bayes boundary: its true error is ${percent(errors[0].truth)}. Logistic regression can bend too, with a higher degree.`,
          `Of these four, 10-fold picks degree ${best + 1}, using only the fruit. Its true error is ${percent(chosen.truth)}, against the Bayes error of ${percent(chosen.bayes)}. Explore goes on to degree 10.`,
        ];
    return {
      words,
      spoken: `Boundaries of degree 1 to ${Math.min(shown, degrees.length)}${bayes ? ", each beside the Bayes boundary" : ""}.`,
      scene(stage) {
        const room = inset(stage, { top: other ? 1.4 : 0 });
        const panels = cells(room, 2, degrees.length > 2 ? 2 : 1, stage.isNarrow ? 0.4 : 1);
        const pictures = maps.map((map, i) => {
          const own = panel(`degree ${i}`, inset(panels[i], { bottom: 1.4 }), mapAxes(map), `degree ${degrees[i]}`);
          const below = own.bottom + 0.8 * stage.em;
          const { folds, training, truth } = errors[i];
          return [
            [
              own.axes,
              classDots(i ? `fruit ${i}` : "fruit", own, rows, 0.15),
              bayes && boundary(i ? `bayes ${i}` : "bayes small", own, bayes.axes, bayes.grid, BAYES_LOOK),
            ],
            i < shown && [
              mapRegions(`fit ${i}`, own, map),
              label(`estimate ${i}`, [own.left, below], `10-fold ${percent(folds)}`, {
                tone: "validation",
                style: "small strong",
              }),
              label(
                `truth ${i}`,
                [own.right, below],
                other ? `${stage.isNarrow ? "train" : "training"} ${percent(training)}` : `true ${percent(truth)}`,
                {
                  tone: other ? "train" : "test",
                  style: "small strong end",
                },
              ),
            ],
          ];
        });
        return [
          pictures,
          other &&
            classKey(
              stage,
              fits.classes.map((name) => shortened(name, 16)),
            ),
        ];
      },
    };
  },
});
