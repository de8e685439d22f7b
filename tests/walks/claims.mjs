/**
 * What each walk-through asserts, as [a pattern of its words, what must then be true].
 * The check gets the screen, and then the pattern's groups, as numbers where they are numbers.
 */
import { formulaOf, marksOf, said } from "./player.mjs";

const resultsOf = ({ calls }, name) => calls.filter(({ call }) => call === name).map(({ result }) => result);
const resultOf = (screen, name) => resultsOf(screen, name).at(-1);
const fitsOf = (screen) =>
  resultsOf(screen, "predict").flatMap(({ candidates, test }) => candidates.map((fit) => ({ ...fit, test })));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const sd = (values) =>
  Math.sqrt((mean(values.map((value) => (value - mean(values)) ** 2)) * values.length) / (values.length - 1));
const isNear = (value, target, margin) => Math.abs(value - target) <= margin;
const falls = (values) => values.every((value, i) => i === 0 || value <= values[i - 1] + 1e-9);
const numbersIn = (text) =>
  text
    .replaceAll("−", "-")
    .match(/-?\d+(\.\d+)?/g)
    .map(Number);
const count = (screen, pattern) => marksOf(screen).filter(({ key }) => pattern.test(key)).length;
const replicatesOf = (screen) => resultsOf(screen, "replicate")[0].terms[0].replicates;

/** The mean of the squares of the fit's misses on its hidden rows, worked out from the points. */
const scoreOf = ({ points }, { test, fitted }) => mean(test.map((row) => (points.ys[row] - fitted[row]) ** 2));

/** For each x of the grid: the stiff and the wiggly fits' bias and variance. */
function faultsOf(screen) {
  const [truth, samples] = [resultOf(screen, "trueFunction").grid, resultsOf(screen, "predict")];
  return [0, 1].map((model) => {
    const at = (i) => samples.map(({ candidates }) => candidates[model].grid[i]);
    return {
      bias: mean(truth.map((value, i) => (mean(at(i)) - value) ** 2)),
      variance: mean(truth.map((_, i) => sd(at(i)) ** 2)),
    };
  });
}

export const CLAIMS = {
  sampling: [
    [
      said("standard error is #[.,].*\\s.*rule below comes close"),
      (screen, se) => isNear(numbersIn(formulaOf(screen)).at(-1) / se, 1, 0.17),
    ],
    [
      said("mean, # minutes, is our estimate of the town's mean, #\\. It is too (high|low)"),
      (_, own, truth, side) => own > truth === (side === "high"),
    ],
    [
      said("Their mean, # minutes"),
      (screen, own) => isNear(own, replicatesOf(screen)[0], 0.051) && count(screen, /^person/) === 400,
    ],
    [
      /pile up round the town's mean\. Most land near it/,
      (screen) =>
        isNear(mean(replicatesOf(screen)), 24.7, 0.4) &&
        replicatesOf(screen).filter((value) => isNear(value, 24.7, 3)).length > 600,
    ],
    [said("A typical dot lies # minutes"), (screen, spread) => isNear(spread, sd(replicatesOf(screen)), 0.051)],
    [said("only halve it, roughly\\. With 40 .* is #, against #"), (_, forty, ten) => isNear(forty / ten, 0.5, 0.1)],
  ],
  overfitting: [
    [said("error was #\\. No straight line can get below #"), (_, own, best) => best <= own],
    [
      said("the line's error, now #"),
      (screen, error) =>
        isNear(
          error,
          scoreOf(
            screen,
            fitsOf(screen).find(({ test }) => test.length > 0),
          ),
          0.051,
        ),
    ],
    [
      /It passes through every car/,
      (screen) => screen.points.ys.every((y, row) => isNear(y, fitsOf(screen)[0].fitted[row], 0.01)),
    ],
    [
      said("error goes from # to #\\. The gentle, dashed curve does better, with #"),
      (_, __, ours, gentle) => gentle <= ours,
    ],
    [
      /Bending can only lower the training error/,
      (screen) => falls(resultOf(screen, "crossValidate").candidates.map(({ splitTrainError }) => splitTrainError)),
    ],
    [
      said("true error is lowest at flexibility #, where it is #"),
      (screen, _, risk) => resultOf(screen, "crossValidate").candidates.every(({ error }) => error >= risk - 0.051),
    ],
    [
      said("it gets # of # wrong, so its training error is #%"),
      (screen, wrong, rows, error) => isNear((100 * wrong) / rows, error, 0.51) && count(screen, /^wrong/) === wrong,
    ],
    [
      said("First the tree learns.* lowest with # leaves, #%"),
      (screen, _, least) => 100 * resultOf(screen, "crossValidate").candidates[0].error > least + 5,
    ],
    [
      said("#%\\. Then it overfits: .* #% of its training rows wrong, and #%"),
      (_, least, training, others) => training < least && least < others,
    ],
  ],
  "validation-set": [
    [
      said("On the hidden cars its error is #"),
      (screen, error) => isNear(error, scoreOf(screen, fitsOf(screen)[0]), 0.051),
    ],
    [
      said("give scores from # to #"),
      (screen, low, high) =>
        resultOf(screen, "crossValidate").candidates[0].foldErrors.every((error) =>
          isNear(error, (low + high) / 2, (high - low) / 2 + 0.051),
        ),
    ],
    [
      said("its error is #\\. Piles of # stray from that by about #"),
      (screen, truth, size, spread) =>
        isNear(mean(replicatesOf(screen)), truth, spread / 2) && spread < (2.5 * truth) / Math.sqrt(size),
    ],
    [
      /Hide many, and we score a starved line/,
      (screen) =>
        ((errors) => errors[0] < errors.at(-1))(
          resultsOf(screen, "crossValidate").map(({ candidates }) => candidates[0].error),
        ),
    ],
    [said("anywhere from # to #\\. Even with 392"), (_, low, high) => high > 1.05 * low],
  ],
  "leave-one-out": [
    [
      said("misses the hidden car by #\\. Squared, that is a score of #"),
      (_, miss, score) => isNear(Math.sqrt(score), miss, 0.23),
    ],
    [
      said("The mean of all # scores is #"),
      (screen, _, error) => isNear(error, mean(fitsOf(screen).map((fit) => scoreOf(screen, fit))), 0.051),
    ],
    [said("misses it by #\\. Without it, by #"), (_, residual, miss) => residual <= miss],
    [
      /ŷ = Sy/,
      (screen) =>
        ((fits) =>
          screen.points.rows.every((row) =>
            isNear(
              screen.points.ys.reduce(
                (sum, y, column) => sum + y * fits.filter(({ grid }) => grid.length === 0)[column].fitted[row],
                0,
              ),
              fits.find(({ grid }) => grid.length > 0).fitted[row],
              1e-8,
            ),
          ))(fitsOf(screen)),
    ],
    [
      /Divide the car's residual|It holds for every car/,
      (screen) =>
        ((residual, _, leverage, miss) => isNear(residual / (1 - leverage), miss, 0.02 + 0.01 * miss))(
          ...numbersIn(formulaOf(screen).replace("1 −", "1")),
        ),
    ],
    [
      said("One fit and its leverages give #: the same"),
      (screen, error) =>
        resultsOf(screen, "crossValidate").every(({ candidates }) => isNear(candidates[0].error, error, 0.0051)),
    ],
  ],
  "k-fold": [
    [
      /as evenly as they go.* every car is in exactly one/,
      (screen) =>
        ((folds) =>
          folds
            .flat()
            .toSorted((a, b) => a - b)
            .join() === screen.points.rows.join() && folds[0].length - folds[4].length <= 1)(
          fitsOf(screen).map(({ test }) => test),
        ),
    ],
    [
      said("fold 1 scores #"),
      (screen, score) =>
        isNear(
          score,
          scoreOf(
            screen,
            fitsOf(screen).find(({ test }) =>
              test.includes(Number(/miss-(\d+)/.exec(JSON.stringify(screen.formula))[1])),
            ),
          ),
          0.051,
        ),
    ],
    [
      said("The mean over all the turns, #,"),
      (screen, error) =>
        isNear(error, mean(fitsOf(screen).flatMap((fit) => fit.test.map(() => scoreOf(screen, fit)))), 0.051),
    ],
    [said("With k = # we fit # lines"), (screen, k, lines) => k === lines && count(screen, /^fit \d+$/) === k],
    [said("SD of #, and \\d+-fold has #\\. When every car is scored"), (_, holdOut, folds) => folds < holdOut],
  ],
  stratification: [
    [
      said("fold # has no ill patient.* We tried 100 deals, and # of them"),
      (screen, fold, unlucky) => numbersIn(screen.spoken)[fold - 1] === 0 && unlucky > 80,
    ],
    [said("looks perfect.* gets #% wrong"), (screen, worst) => / 0%/.test(screen.spoken) && worst >= 33],
    [
      /Every fold has 1 ill patient.* 17% on each/,
      (screen) =>
        resultOf(screen, "crossValidate").candidates[0].foldErrors.every((error) => isNear(error, 1 / 6, 1e-9)),
    ],
    [
      /one stay from each band/,
      (screen) =>
        ((days) =>
          resultsOf(screen, "split").some(({ splits }) =>
            splits.every(
              ({ test }) =>
                new Set(test.map((row) => Math.floor(days.filter((day) => day < days[row]).length / 5))).size === 6,
            ),
          ))(resultOf(screen, "columns").y),
    ],
    [
      said("run from # to #; before, they ran from # to #\\. The folds are more alike"),
      (_, low, high, oldLow, oldHigh) => high - low <= oldHigh - oldLow + 0.2,
    ],
    [
      said("SD of # when dealt plainly, and # when stratified\\. Stratifying steadies"),
      (_, plain, stratified) => stratified < plain,
    ],
  ],
  "repeated-cv": [
    [
      said("# cars? ha(?:s|ve) never been hidden"),
      (screen, never) => marksOf(screen).filter(({ parts }) => parts === "never").length === never,
    ],
    [
      said("their mean settles.* between # and #"),
      (screen, low, high) => high - low < sd(resultOf(screen, "crossValidate").candidates[0].foldErrors) / 3,
    ],
    [
      /In rounds, every car has been hidden 5 times/,
      (screen) => screen.points.rows.every((row) => count(screen, new RegExp(`^tally 1 ${row} \\d+$`)) === 5),
    ],
    [said("moved by #, and the rounds by #\\. With equal turns, the mean"), (_, random, rounds) => rounds <= random],
    [said("Other samples .* from # to #"), (_, low, high) => high > 1.2 * low],
  ],
  "true-error": [
    [
      said("costs little: at worst, #% more"),
      (screen, cost) =>
        resultsOf(screen, "study").every(
          ({ candidates, best, favoured }) =>
            candidates[favoured[1]].trueError / candidates[best].trueError < 1.001 + cost / 100,
        ),
    ],
    [
      /The stiff fits agree with each other/,
      (screen) =>
        (([stiff, wiggly]) => stiff.variance < wiggly.variance / 2 && stiff.bias > 2 * wiggly.bias)(faultsOf(screen)),
    ],
    [
      /the training error only falls/,
      (screen) => falls(resultOf(screen, "study").candidates.map(({ estimators }) => estimators[0].estimates[0])),
    ],
    [
      said("where it is #\\..* below the noise, #,"),
      (screen, least, noise) =>
        least >= noise &&
        resultOf(screen, "study").candidates.every(({ trueErrors }) => trueErrors[0] >= least - 0.0051),
    ],
    [
      said("truth in # of the 20 .* best in # of the 20\\. It chooses better"),
      (_, measures, chooses) => chooses > measures,
    ],
  ],
  classification: [
    [
      said("# of # wrong is a training error of #%"),
      (screen, wrong, rows, error) => isNear((100 * wrong) / rows, error, 0.51) && count(screen, / ring$/) === wrong,
    ],
    [
      said("makes # mistakes? in all, so .* is #%"),
      (screen, wrong, error) => isNear((100 * wrong) / screen.points.size, error, 0.51),
    ],
    [
      said("Of its # nearest, # say (apple|pear)"),
      (screen, k, votes, kind) =>
        votes > k / 2 &&
        marksOf(screen).filter(({ key, tone }) => key.endsWith("vote") && tone === (kind === "apple" ? "a" : "b"))
          .length === votes,
    ],
    [said("With k = 1, the training error is #%"), (_, error) => error === 0],
    [said("true error is #%, against the Bayes error of #%"), (_, own, bayes) => own >= bayes],
    [said("cannot follow .* true error is #%"), (screen, error) => error > 100 * resultOf(screen, "study").floor + 3],
  ],
  "model-selection": [
    [
      /can only lower the winning score/,
      (screen) =>
        falls(
          marksOf(screen)
            .filter(({ key }) => /^validation \d/.test(key))
            .map(({ at }) => -at[1]),
        ),
    ],
    [
      said("With 1 candidate, the winner averages #% on validation and #%"),
      (_, validation, test) => isNear(validation, test, 6),
    ],
    [
      /candidates, and chose/,
      (screen) =>
        ((results) =>
          results.find(({ candidates }) => candidates.length > 1).best ===
          results.find(({ candidates }) => candidates.length === 1).candidates[0].choices[0].index)(
          resultsOf(screen, "crossValidate"),
        ),
    ],
    [said("with #% wrong\\."), (screen, least) => Math.min(...numbersIn(screen.spoken)) === least],
    [
      said("gets #% of the test set wrong, against #% in the contest\\. That is (worse|no worse)"),
      (screen, after, before, verdict) =>
        after > before === (verdict === "worse") && isNear(100 * fitsOf(screen)[0].testError, after, 0.51),
    ],
    [
      /The winner changes from turn to turn/,
      (screen) =>
        new Set(resultsOf(screen, "crossValidate")[0].candidates[0].choices.map(({ index }) => index)).size > 1,
    ],
    [
      said("averages #% on the rows that chose it, and #% on sealed rows\\. Never"),
      (_, validation, test) => validation <= test,
    ],
  ],
  "comparing-models": [
    [
      said("error of #, and sun #\\. So (rain|sun) wins"),
      (_, rain, sun, winner) => rain === sun || rain < sun === (winner === "rain"),
    ],
    [
      said("Rain wins # of the 5"),
      (screen, wins) =>
        (([rain, sun]) => rain.foldErrors.filter((error, i) => error < sun.foldErrors[i]).length === wins)(
          resultOf(screen, "compare").candidates,
        ),
    ],
    [said("New samples have an SD of #, against #"), (_, fresh, reshuffled) => fresh > reshuffled],
    [
      said("p-value is (?:< )?#\\. It (calls|does not call)"),
      (_, p, verdict) => (verdict === "calls" ? p <= 0.05 : p >= 0.05),
    ],
    [
      said("Wilcoxon lights #%, and the corrected t #%"),
      (screen, wilcoxon) =>
        isNear(
          marksOf(screen).filter(({ key, tone }) => key.startsWith("sample 0") && tone === "test").length / 3,
          wilcoxon,
          0.51,
        ),
    ],
  ],
  bootstrap: [
    [said("Our estimate is # minutes"), (screen, estimate) => isNear(estimate, mean(screen.points.xs), 0.051)],
    [
      said("# answers? never came up\\. Its mean is #,"),
      (screen, missed, own) =>
        isNear(mean(numbersIn(screen.spoken)), own, 0.051) &&
        marksOf(screen).filter(({ kind, style }) => kind === "dot" && style === "ring").length === missed,
    ],
    [
      said("The pile's SD, # minutes"),
      (screen, se) => isNear(se, sd(resultOf(screen, "bootstrap").terms[0].replicates), 0.051),
    ],
    [said("SD of #, and ours #\\. The widths are much alike"), (_, fresh, ours) => isNear(ours / fresh, 1, 0.36)],
    [
      said("SD of #, and ours #\\. Ours is too (wide|narrow)"),
      (screen, fresh, ours, side) => ours > fresh === (side === "wide"),
    ],
    [/Our pile centres on our own mean/, (screen) => isNear(resultOf(screen, "bootstrap").terms[0].bias, 0, 0.8)],
    [
      said("resamples of # rows, we measure #%"),
      (_, n, share) => isNear(share, 100 * (1 - (1 - 1 / n) ** n), 12 / Math.sqrt(n) / 2 + 0.3),
    ],
    [
      said("That gives a standard error of #,"),
      (screen, se) => isNear(se, sd(screen.points.xs) / Math.sqrt(screen.points.size), 0.051),
    ],
    [
      said("It is lowest at α = #"),
      (screen) =>
        (([least, ...others]) => others.every(({ sd }) => sd >= least.sd))(
          resultsOf(screen, "summarize").find(({ series }) => series.length === 22).series,
        ),
    ],
  ],
  "bootstrap-error": [
    [
      said("With R = # it says #%"),
      (screen, _, plus) =>
        ((a, low, b, high) => isNear(a * low + b * high, plus, 1.3))(...numbersIn(formulaOf(screen)).slice(-5)),
    ],
    [said("less is learnt by heart\\. With R = #"), (_, rate) => rate < 0.5],
    [said("It gets #% wrong\\. A point in the bag"), (_, error) => error === 0],
    [
      said("# of those # gets? the wrong answer"),
      (screen, wrong, out) => count(screen, / ring$/) === wrong && count(screen, /^asks/) === out,
    ],
    [
      said("# of the \\d+ hidden points ha(?:s|ve) a copy in training, and 1-NN gets #"),
      (_, twins, right) => right === twins,
    ],
    [said("gets #% wrong on its own bag, and #% on all"), (_, own, all) => all >= own],
    [
      said("the mean gap is #%"),
      (screen, gap) =>
        isNear(gap, 100 * mean(fitsOf(screen).map(({ losses, trainError }) => mean(losses) - trainError)), 0.51),
    ],
    [
      said("to the error out of the bag: here, to #%"),
      (screen, blend) =>
        ((_, training, __, out) => isNear(training + 0.632 * (out - training), blend, 1.01))(
          ...numbersIn(formulaOf(screen)),
        ),
    ],
    [said("\\.632 says #% and \\.632\\+ says #%, against a true #%"), (_, fixed, plus) => plus >= fixed],
  ],
  "estimator-race": [
    [said("too kind, by #\\. The hold-out is too gloomy, by #"), (_, kind, gloomy) => kind > 0 && gloomy > 0],
    [
      /pile is narrow, but its bias/,
      (screen) =>
        (([training, ...others]) => others.every(({ sd }) => training.sd < sd))(
          resultOf(screen, "study").candidates[0].estimators,
        ),
    ],
    [
      said("Most of the gain comes early\\. The bias is # with 2 folds, # with 8, and # with"),
      (_, two, eight, last) => two - eight > 3 * Math.abs(eight - last),
    ],
    [said("SD levels off too: #, and then #"), (_, eight, last) => isNear(last / eight, 1, 0.15)],
    [
      said("share # of the first one's # training rows"),
      (screen, shared, rows) =>
        (([a, b]) => 16 - new Set([...a.test, ...b.test]).size === shared && rows >= shared)(fitsOf(screen)),
    ],
    [
      said("RMSE of #, and .* with #\\."),
      (screen, best, worst) =>
        resultOf(screen, "study").candidates[0].estimators.every(
          ({ rmse }) => rmse >= 0.95 * best && rmse <= 1.05 * worst,
        ),
    ],
  ],
  leakage: [
    [
      said("gets only # wrong"),
      (screen, wrong) => wrong <= 6 && fitsOf(screen).every(({ trainError }) => 20 * trainError >= wrong - 1e-9),
    ],
    [said("it reports #% wrong\\. It has been fooled"), (_, error) => error < 35],
    [said("centre on #%, where the truth is 50%"), (_, error) => isNear(error, 50, 7)],
    [/select read their answers first/, (screen) => count(screen, /^leak \d/) === 4],
    [
      /nothing touches the hidden patients/,
      (screen) => count(screen, /^select \d/) === 16 && count(screen, /^fit \d/) === 16,
    ],
    [said("this kind of split reports #% wrong"), (_, error) => error < 12],
    [said("cross-validation reports #%, where the truth is 50%"), (_, error) => isNear(error, 50, 6)],
    [
      said("the error comes out as #"),
      (screen, error) => error < 0.75 * resultOf(screen, "study").candidates[0].trueError,
    ],
    [said("the estimate is #, against a true #"), (_, error, truth) => isNear(error, truth, 0.3)],
    [
      said("leaky estimate averages #%, and the sound one #%, against a true #%"),
      (_, leaky, sound, truth) => leaky < truth / 2 && isNear(sound, truth, 5),
    ],
  ],
  coverage: [
    [
      said("# of them hold it\\."),
      (screen, held) =>
        marksOf(screen).filter(({ kind, parts }) => kind === "line" && parts === "missed").length === 100 - held,
    ],
    [said("coverage is #%: short of the promise"), (_, coverage) => coverage < 95],
    [said("# are too low and # too high\\. A sample that lacks"), (_, low, high) => low > high],
    [
      said("With # buses the coverage is #%.* only having few buses"),
      (_, n, coverage) => n < 50 || isNear(coverage, 95, 3.5),
    ],
    [
      said("and # to # remains"),
      (screen, low, high) =>
        isNear(
          resultOf(screen, "bootstrap").terms[0].replicates.filter((value) => value >= low && value <= high).length,
          950,
          8,
        ),
    ],
    [
      said("so this interval (holds|misses) it"),
      (screen, verdict) =>
        marksOf(screen).find(({ key }) => key === "interval 0").tone === (verdict === "holds" ? "train" : "test"),
    ],
    [
      /None of these four reaches 95%/,
      (screen) =>
        resultOf(screen, "coverage")
          .methods.slice(0, 4)
          .every(({ coverage }) => coverage < 0.95),
    ],
  ],
};
