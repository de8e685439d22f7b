/**
 * What each Explore page asserts, as [a pattern of its sentences, what must then be true].
 * The check gets the page, and then the pattern's groups, as numbers where they are numbers.
 * A claim marked RARE need not turn up in a short sweep.
 */
import { drawn, labelsIn, shapesIn } from "./explorer.mjs";
import { ask, said, valueOf } from "./player.mjs";

export const RARE = true;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const isNear = (value, target, margin) => Math.abs(value - target) <= margin + 1e-9;
const stat = ({ stats }, name) => valueOf(stats.find(({ label }) => label === name).value.replace("%", ""));
const column = (figure, name) => {
  const { head, rows } = figure.working();
  return rows.map((row) => row[head.indexOf(name)]);
};
const sourceOf = (calls) => calls.find(({ call }) => call === "bootstrap").source;
const leastAt = (values) => values.indexOf(Math.min(...values));
/** Whether the value at this place is the least, allowing for ties that rounding has parted. */
const isLeast = (values, place) => values[place] <= Math.min(...values) + 1e-12;

/** Overfitting's trees, from the first figure's Working alone. */
function treesOf({ figures: [figure] }) {
  const [errors, ses] = [column(figure, "validation error"), column(figure, "SE")];
  const sizes = column(figure, "candidate").map((name) => Number(/\d+/.exec(name)));
  const ceiling = errors[leastAt(errors)] + ses[leastAt(errors)];
  const training = column(figure, "training error");
  return { sizes, errors, training, ceiling, isWithin: errors.map((error) => error <= ceiling + 1e-12) };
}

function plateauOf(page) {
  const [, from, to = from] = /(?:plateau, from|wide here, at) (\d+)(?: to (\d+))?/.exec(page.text[1]);
  return [from, to].map((size) => treesOf(page).sizes.indexOf(Number(size)));
}

const validationCurves = ({ figures }) => Array.from({ length: 10 }, (_, i) => column(figures[1], `split ${i + 1}`));
const parabolaWins = (page) => validationCurves(page).filter(([line, parabola]) => parabola < line - 0.005).length;

/** k-fold's degrees that are within one standard error of the best. */
function nearBest({ figures }) {
  const [errors, ses] = [column(figures[2], "held-out error"), column(figures[2], "SE")];
  return errors.flatMap((error, i) => (error <= errors[leastAt(errors)] + ses[leastAt(errors)] ? [i + 1] : []));
}

/** How far apart the fullest and the emptiest of stratification's folds are. */
function unevenness({ figures }, arm) {
  const counts = figures[arm].working().rows.map((row) => row[2]);
  return Math.max(...counts) - Math.min(...counts);
}

const coverageOf = ({ figures }, name) => 100 * figures[1].working().rows.find(([own]) => own === name)[1];

export const EXPLORE_CLAIMS = {
  sampling: [
    [said("rule gives #, which is near the #"), (_, rule, se) => isNear(se / rule, 1, 0.21)],
    [said("rule gives #, which is some way from the #"), (_, rule, se) => !isNear(se / rule, 1, 0.19)],
    [
      said("rule gives #"),
      (page, rule) => isNear(rule, stat(page, "The town's SD") / Math.sqrt(page.settings.n), 0.01),
    ],
    [
      said("of # samples of # people run from # to # minutes"),
      ({ figures }, samples, _, low, high) => {
        const means = column(figures[1], "mean");
        return (
          means.length === samples && isNear(Math.min(...means), low, 0.05) && isNear(Math.max(...means), high, 0.05)
        );
      },
    ],
  ],
  overfitting: [
    [
      said("Only up to a point. Validation error is least at # lea"),
      (page, size) => isLeast(treesOf(page).errors, treesOf(page).sizes.indexOf(size)) && size < 192,
    ],
    [/but here it does/, (page) => isLeast(treesOf(page).errors, treesOf(page).sizes.length - 1)],
    [
      /both errors fall/,
      (page) => [treesOf(page).errors, treesOf(page).training].every((own) => own[plateauOf(page)[0]] < own[0]),
    ],
    [
      said("from # to # leaves, validation error is within one standard error of its minimum"),
      (page, from, to) => {
        const { sizes, isWithin } = treesOf(page);
        return from < to && sizes.every((size, i) => size < from || size > to || isWithin[i]);
      },
    ],
    [said("so at most #%"), (page, most) => isNear(100 * treesOf(page).ceiling, most, 0.05)],
    [/only one tree wide/, (page) => [-1, 1].every((side) => !treesOf(page).isWithin[plateauOf(page)[0] + side]), RARE],
    [
      said("From # leaves on.*training error falls further, while predictions for anyone else get worse"),
      (page, size) => {
        const { sizes, training, isWithin } = treesOf(page);
        return !isWithin.includes(true, sizes.indexOf(size)) && training.at(-1) < training[plateauOf(page)[1]];
      },
    ],
    [/Even the largest tree is within/, (page) => treesOf(page).isWithin.at(-1)],
    [
      /wanders in and out/,
      (page) => treesOf(page).isWithin.filter(Boolean).length > plateauOf(page)[1] - plateauOf(page)[0] + 1,
    ],
    [
      /plateau/,
      (page) => {
        const [{ sizes, isWithin }, [first, last]] = [treesOf(page), plateauOf(page)];
        const place = sizes.indexOf(page.settings.leaves);
        return {
          learning: place < isWithin.indexOf(true),
          plateau: first <= place && place <= last,
          overfitting: place > isWithin.lastIndexOf(true),
          unclear: page.text[1].includes("unclear") && (place < first || place > last),
        }[stat(page, "Phase")];
      },
    ],
    [/phase there is unclear/, ({ figures }) => labelsIn(drawn(figures[0].chart)).includes("unclear")],
    [said("its SE: #% \\+ #% ≈ #%"), (_, least, se, sum) => isNear(least + se, sum, 0.06)],
  ],
  "validation-set": [
    [said("Not far.*from # to #"), (_, low, high) => high - low > 0.5],
    [/agree on the broad lesson/, (page) => parabolaWins(page) === 10],
    [said("beats a straight line on # of the 10"), (page, wins) => isNear(parabolaWins(page), wins, 1), RARE],
    [/and on which degree is best/, (page) => new Set(validationCurves(page).map(leastAt)).size > 1],
    [/all favour the same degree/, (page) => new Set(validationCurves(page).map(leastAt)).size === 1, RARE],
    [said("degree \\d+: # / # = #"), (_, total, rows, error) => isNear(total / rows, error, 0.006)],
  ],
  "leave-one-out": [
    [said("leverages give #, and 392 refits give #"), (_, closed, refits) => closed === refits],
    [said("the refits are at # of 392"), (_, done) => done < 392],
    [
      said("misses it by #\\..*dividing by 1 − # gives #\\. The refit without it misses by #"),
      (_, residual, leverage, result, refit) => result === refit && isNear(residual / (1 - leverage), result, 0.015),
    ],
  ],
  "k-fold": [
    [
      said("Degree # scores lowest"),
      ({ figures }, degree) => isLeast(column(figures[2], "held-out error"), degree - 1),
    ],
    [said("degree # is the simplest within one standard error"), (page, degree) => nearBest(page)[0] === degree],
    [said("Degree # scores lowest, and no simpler one"), (page, degree) => nearBest(page)[0] === degree],
    [
      said("average is steady: over \\d+ shuffles it lies between # and #"),
      (page, low, high) => {
        const own = stat(page, "Cross-validated error");
        return high < 1.11 * low && low <= own && own <= high;
      },
    ],
    [said("average swings.*between # and #"), (_, low, high) => high > 1.09 * low],
    [/run wild/, ({ settings }) => settings.degree > 3],
    [
      said("That estimate, #, is (above|below|within) the range.*between # and #"),
      ({ figures }, own, place, low, high) =>
        place === (own > high ? "above" : own < low ? "below" : "within") &&
        labelsIn(drawn(figures[3].chart)).some((label) => label.startsWith(own.toFixed(2))),
    ],
    [said("Shuffling now changes nothing.*which gives #"), (page, loo) => stat(page, "Cross-validated error") === loo],
    [
      said("# shuffles? against leave-one-out"),
      ({ figures }, shuffles) =>
        figures[3].working().head.filter((name) => name.startsWith("shuffle")).length === shuffles,
    ],
  ],
  stratification: [
    [/Not by chance alone/, (page) => unevenness(page, 0) > unevenness(page, 1)],
    [/This time, by luck/, (page) => unevenness(page, 0) <= 1],
    [said("their SD (?:falls|goes) from # to #"), (_, plain, stratified) => stratified < plain],
    [said("their SD rises from # to #"), (_, plain, stratified) => stratified > plain, RARE],
    [
      /their SD stays/,
      (page) => stat(page, "SD of one fold, plain") === stat(page, "SD of one fold, stratified"),
      RARE,
    ],
    [
      /so it varies (?:far )?less/,
      (page) =>
        ["plain", "stratified"].every(
          (arm) => stat(page, `SD of the estimate, ${arm}`) < stat(page, `SD of one fold, ${arm}`),
        ),
    ],
    [
      said("simulated rows, # are in"),
      ({ figures }, count) => figures[1].working().rows.reduce((sum, row) => sum + row[2], 0) === count,
    ],
    // Bars are centred on the shares that a whole number of mistakes can give.
    [
      /of the rare class/,
      ({ figures, settings: { k } }) =>
        [k, 1].every((folds, i) =>
          figures[2 + i].working().rows.every(([from, to]) => {
            const mistakes = (((from + to) / 2) * 200) / folds;
            return to === "" || isNear(mistakes, Math.round(mistakes), 0);
          }),
        ),
    ],
    [said("has only # rows.*each of # folds"), ({ settings }, rows, k) => rows < k && k === settings.k],
  ],
  "repeated-cv": [
    [
      said("After # fits? each, Monte Carlo says # and repeated \\d+-fold says #"),
      ({ figures }, fits, ...errors) =>
        errors.every((error, i) => isNear(figures[0].working().rows[fits - 1][i + 1], error, 0.005)),
    ],
    [
      said("count of tests runs from # to #"),
      (page, fewest, most) =>
        (fewest === 0) === stat(page, "Rows Monte Carlo never tested") > 0 &&
        column(page.figures[2], "times tested").at(-1) === most,
    ],
    // Each line's latest estimate has a ring, or its value if it is off the axis, where every estimate has an arrow.
    [
      /The estimate so far/,
      ({ figures: [figure], stats }) => {
        const off = column(figure, "Monte Carlo").filter((error) => error < 11.9 || error > 28.1);
        const svg = drawn(figure.chart);
        const latest = stats
          .slice(0, 2)
          .filter(({ value }) => labelsIn(svg).some((label) => label.startsWith(`${value} `)));
        return (
          svg.split('<circle class="ring"').length + latest.length === 3 &&
          shapesIn(svg, "beyond", "validation").length >= off.length
        );
      },
    ],
  ],
  "true-error": [
    [
      said("picks # df, which is the best"),
      ({ figures }, df) =>
        ["true", "10-fold"].every((name) => isLeast(column(figures[1], name), column(figures[1], "df").indexOf(df))),
    ],
    [
      said("picks # df, where the best is #\\."),
      ({ figures }, df, best) =>
        df !== best && isLeast(column(figures[1], "true"), column(figures[1], "df").indexOf(best)),
    ],
    [
      said("At # df it estimates an error of #, against a true #"),
      ({ figures }, df, estimate, truth) => {
        const [, ownTruth, , ownEstimate] = figures[1].working().rows.find(([own]) => own === df);
        return isNear(ownEstimate, estimate, 0.005) && isNear(ownTruth, truth, 0.005);
      },
    ],
    [said("costs #% more"), (_, cost) => cost > 0],
    [
      said("No true error can be below the noise, #"),
      ({ figures }, noise) => Math.min(...column(figures[1], "true")) >= noise,
    ],
    [/rings mark/, ({ figures }) => drawn(figures[1].chart).match(/<circle class="ring"|[↑↓]/g).length === 3],
  ],
  classification: [
    [
      said("(?<!So far, )10-fold picks (.+?), whose true error is #%"),
      ({ figures }, name) => {
        const path = figures[1].working().rows.slice(0, -1);
        return (
          path.length === 10 &&
          isLeast(
            path.map((row) => row[2]),
            path.findIndex(([own]) => own === name),
          )
        );
      },
    ],
    [/still scoring/, ({ figures }) => figures[1].working().rows.length === 1],
    [
      said("below the Bayes error, #%"),
      ({ figures }, bayes) => 100 * Math.min(...column(figures[1], "true")) >= bayes - 0.05,
    ],
    [said("With one neighbour, training error is #%"), (_, error) => error === 0],
    [said("# mistakes / # rows = #%"), (_, mistakes, rows, error) => isNear((100 * mistakes) / rows, error, 0.05)],
  ],
  "model-selection": [
    [said("it flatters.*averages #% on the rows that chose it, and #%"), (_, own, test) => own < test],
    [said("does not flatter.*averages #% on the rows that chose it, and #%"), (_, own, test) => own >= test],
    [
      said("learning from # rows where the candidates had #"),
      ({ figures }, refit, before) => {
        const parts = column(figures[0], "part");
        return (
          parts.filter((part) => part !== "test").length === refit &&
          parts.filter((part) => part === "train").length === before
        );
      },
    ],
    [
      said("winner \\((.+?)\\) scores #%"),
      ({ figures }, name) =>
        isLeast(column(figures[1], "validation error"), column(figures[1], "candidate").indexOf(name)),
    ],
  ],
  "comparing-models": [
    [said("partly cancels: the differences have an SD of #.*against #"), (_, shared, separate) => shared < separate],
    [said("it does not: the differences have an SD of #.*against #"), (_, shared, separate) => shared >= separate],
    [/and it usually does/, (page) => stat(page, "Wilcoxon false alarms") > 50],
    [said("it does in #% of the data sets"), (page, rate) => stat(page, "Wilcoxon false alarms") === rate, RARE],
    [/cannot reach 0\.05|can never convince it/, ({ data }) => data.alarms.wilcoxon.p.every((p) => p > 0.05)],
  ],
  bootstrap: [
    // The tiles give the last resample's value, so they are its rows.
    [
      said("Resample #: copies of each row"),
      async ({ figures, settings, calls }, number) => {
        const { X, Y } = await ask("columns", sourceOf(calls), { names: ["X", "Y"] });
        const rows = column(figures[0], "copies").flatMap((copies, row) => Array(copies).fill(row));
        const covariance = (a, b) =>
          mean(rows.map((row) => a[row] * b[row])) - mean(rows.map((row) => a[row])) * mean(rows.map((row) => b[row]));
        const [xx, yy, xy] = [covariance(X, X), covariance(Y, Y), covariance(X, Y)];
        return (
          number === settings.repeats &&
          isNear((yy - xy) / (xx + yy - 2 * xy), column(figures[1], "resampled").at(-1), 0)
        );
      },
    ],
    [
      said("holds # different rows and misses #"),
      ({ figures }, held, missed) =>
        held + missed === 100 && column(figures[0], "copies").filter((copies) => copies === 0).length === missed,
    ],
    [
      said("the average resample holds #%"),
      async (page, share) => {
        const { repeats, seed, rng } = page.settings;
        const { splits } = await ask("split", sourceOf(page.calls), {
          scheme: { method: "bootstrap", repeats },
          seed,
          rng,
        });
        return (
          isNear(mean(splits.map(({ train }) => new Set(train).size)), share, 0.05) &&
          isNear(stat(page, "Rows drawn") + stat(page, "Rows left out"), 100, 0)
        );
      },
    ],
    [
      said("in # samples? of each kind"),
      ({ figures }, count) => column(figures[1], "fresh").filter((value) => value !== undefined).length === count,
    ],
  ],
  "bootstrap-error": [
    [said("here #%, is too kind"), ({ data }, own) => own < 100 * data.study.candidates[0].trueErrors[0]],
    [said("not on this data set: it is #%, and the true error is #%"), (_, own, truth) => own >= truth, RARE],
    [
      said("the true error is #%.*gives #%, which here is (below|level with|above) the true error"),
      (_, truth, own, side) => side === (own < truth ? "below" : own > truth ? "above" : "level with"),
    ],
    [/coin flips leave nothing to learn/, ({ settings }) => settings.labels === "noise"],
    [
      said("optimism, #%, is.*gives #%\\. The leave"),
      ({ figures }, optimism, corrected) => isNear(100 * figures[0].working().rows[0][1] + optimism, corrected, 0.11),
    ],
    [
      said("R = # is how far.*γ = #, the error of guessing"),
      ({ figures }, rate, gamma) => {
        const [training, , held] = column(figures[0], "value");
        return isNear(training + rate * (gamma - training), Math.min(held, gamma), 0.002);
      },
    ],
    [
      said("γ = #, the error of guessing. Here R is 0"),
      ({ figures }, gamma) => {
        const [training, , held] = column(figures[0], "value");
        return Math.min(held, gamma - 0.0005) <= training;
      },
      RARE,
    ],
  ],
  "estimator-race": [
    [
      /Here, (.+?)(?:, narrowly)?: over.* for (.+?)\.(?: |$)/,
      ({ figures }, winner, loser) => {
        const [names, misses] = [column(figures[0], "estimator"), column(figures[0], "RMSE")];
        const placeOf = (name) => names.findIndex((own) => valueOf(own) === name);
        return (
          isLeast(misses, placeOf(winner)) &&
          isLeast(
            misses.map((miss) => -miss),
            placeOf(loser),
          )
        );
      },
    ],
    [
      /star marks the lowest RMSE, that of (.+?)\. (?:No other comes|Within 5% .*? (?:is|are) (.+?)\. The order)/,
      ({ figures, answer }, winner, rivals) => {
        const [names, misses] = [column(figures[0], "estimator"), column(figures[0], "RMSE")];
        const close = names.filter((_, i) => misses[i] <= 1.05 * Math.min(...misses)).map(valueOf);
        const named = [
          winner,
          ...(rivals === undefined
            ? []
            : String(rivals)
                .split(/, | and /)
                .map(valueOf)),
        ];
        const starred = labelsIn(drawn(figures[1].chart)).filter((label) => label.startsWith("★"));
        return (
          String(named.toSorted()) === String(close.toSorted()) &&
          valueOf(starred[0].slice(2)) === winner &&
          answer.includes("narrowly") === close.length > 1
        );
      },
    ],
    [said("ratio of the two is #, so here it does\\."), (_, ratio) => ratio > 1],
    [said("ratio of the two is #, so here it does not"), (_, ratio) => ratio < 1],
    [said("ratio of the two is #, so here they are level"), (_, ratio) => ratio === 1, RARE],
    [said("gloomy: 2-fold's bias is #"), (_, bias) => bias > 0],
    [said("though not here: 2-fold's bias is #"), (_, bias) => bias <= 0, RARE],
    [said("makes it noisy: the hold-out's SD is #, against #"), (_, own, other) => own > other],
    [said("though not here: the hold-out's SD is #, against #"), (_, own, other) => own <= other, RARE],
    [
      said("has # times the variance"),
      ({ figures }, ratio) =>
        isNear(column(figures[0], "variance")[4] / column(figures[0], "variance")[3] / ratio, 1, 0.005),
    ],
  ],
  leakage: [
    [
      said("Yes, if held-out rows leak.*true error is #%?\\. The leaky estimate averages #"),
      (_, truth, leaky) => leaky < truth,
    ],
    [
      said("not flattered.*true error is #%?\\. The leaky estimate averages #"),
      (_, truth, leaky) => leaky >= truth,
      RARE,
    ],
    [
      /usually has its yesterday and tomorrow/,
      ({ data: { plans } }) =>
        mean(
          plans[0].splits.flatMap(({ roles }) =>
            roles.flatMap((role, day) => (role === 0 ? [roles[day - 1] > 0 && roles[day + 1] > 0] : [])),
          ),
        ) > 0.45,
    ],
  ],
  coverage: [
    [
      said("holds it #% of the time: of # intervals?, # f[ae]ll below the true \\w+ and # above it\\.(?: Another #)?"),
      (_, share, all, low, high, unmade = 0) => isNear((100 * (all - low - high - unmade)) / all, share, 0.05),
    ],
    [/could not be made/, ({ figures }) => column(figures[0], "low").includes(null), RARE],
    // Each miss is a bold line of some length within the chart, or a cross of two strokes.
    [
      said("The first # intervals?, with # miss"),
      ({ figures }, _, misses) => {
        const svg = drawn(figures[0].chart, 800, 380);
        const lines = shapesIn(svg, "line", "bold", "test").map((line) => line.split(/[ V]/).map(Number));
        const crosses = shapesIn(svg, "line", "test").length - lines.length;
        return (
          lines.length + crosses === misses && lines.every(([, low, high]) => high > 0 && low < 345 && low - high > 2.9)
        );
      },
    ],
    [/here it does, with/, (page) => coverageOf(page, "BCa") > coverageOf(page, "Percentile")],
    [/only matches/, (page) => isNear(coverageOf(page, "BCa"), coverageOf(page, "Percentile"), 0.05)],
    [/less often than the percentile/, (page) => coverageOf(page, "BCa") < coverageOf(page, "Percentile")],
    [/too low and too short/, ({ settings }) => settings.skew > 0],
  ],
};
