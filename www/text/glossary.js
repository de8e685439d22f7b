/** The course's terms, in the order that it meets them. A meaning uses only terms that come before it. */

/**
 * `pattern` matches each form of the term.
 * @type {(pattern: string, meaning: string) => { pattern: string, meaning: string }}
 */
const term = (pattern, meaning) => ({ pattern, meaning });

/** The words that take the colour of a role. */
export const ROLES = {
  train: "training(?: (?:cars?|pile|points?|set))?",
  validation: "(?:hidden|held-out|validation)(?: (?:cars?|pile|points?|error))?|new (?:cars|shoppers)",
  test: "(?:test|sealed) (?:set|pile|points?|score|error)|true error",
};

/** @type {Record<string, ReturnType<typeof term>>} */
export const GLOSSARY = {
  population: term("populations?", "Everyone or everything that we would like to know about."),
  sample: term("samples?", "The few members of a population that we actually measure."),
  estimate: term("estimates?", "A number worked out from a sample, which stands in for one that we cannot know."),
  "standard deviation": term(
    "standard deviations?|SDs?",
    "A typical distance between some values and their mean: the usual measure of spread.",
  ),
  "standard error": term(
    "standard errors?|SE",
    "The standard deviation of an estimate from sample to sample: how far it typically lands from its own long-run mean.",
  ),
  resampling: term("resampling", "Reusing one sample in many ways, to learn what other samples would have shown."),

  row: term("rows?", "One member of a sample, such as one car: one line of a table, and one dot here."),
  model: term("models?", "A kind of rule for predicting one thing from others, such as a straight line."),
  residual: term("residuals?", "A miss: the real value less the predicted one."),
  error: term(
    "mean squared error|errors?",
    "One number for how badly a model predicts: the mean of its squared misses, or its share of wrong answers.",
  ),
  fit: term(
    "fit(?:s|ted|ting)?|refit(?:s|ted)?",
    "To fit a model is to pick the version of it that best matches some rows. That version is called the fit.",
  ),
  flexibility: term("flexibility|flexible", "How freely a model can bend to follow its rows."),
  "training error": term(
    "training errors?",
    "The error on the very rows that the model was fitted to, its training rows.",
  ),
  overfitting: term(
    "overfit(?:s|ting|ted)?",
    "Following the accidents of the training rows, so that predictions for others get worse.",
  ),
  "empirical risk": term("empirical risk", "Another name for the training error: the error that we can see."),
  risk: term(
    "risk",
    "The error over all the rows still to come, which is the one that matters. For money, it is the spread of the gains.",
  ),
  "true error": term("true errors?", "The plain name for a fit's risk: its error over the whole population."),
  tree: term("trees?", "A model that cuts the rows into boxes by yes-or-no questions, and gives one answer in each."),
  leaf: term("leaf|leaves(?= allowed| on\\b|[^\\w ]|$)", "One of a tree's final boxes."),

  split: term("splits?", "One way of parting the rows into some to fit on and some to hide."),
  "validation set": term(
    "validation (?:set|rows)",
    "The rows that are hidden while a model is fitted, and then used to score it.",
  ),
  "hold-out": term("hold-outs?", "Scoring a model on a single split."),
  "law of large numbers": term(
    "law of large numbers",
    "The mean of more and more rows, drawn at random, closes in on the mean of the whole population.",
  ),
  degree: term(
    "degrees?(?! of freedom)",
    "How far a curve may bend: degree 1 is a straight line, degree 2 may turn once, degree 3 twice.",
  ),

  "leave-one-out": term(
    "leave-one-out|LOO",
    "Hiding each row in turn, refitting on all the others, and taking the mean of the squared misses.",
  ),
  "cross-validation": term(
    "cross-validat(?:ion|es?|ed)|CV",
    "Scoring a model on several splits in turn, and taking the mean.",
  ),
  leverage: term("leverages?", "How hard a row pulls the fit towards itself, from 0 (not at all) to 1 (all the way)."),
  "smoother matrix": term("smoother matrix", "The table of how much each row's value counts in each row's prediction."),

  fold: term("folds?", "One of the piles that the rows are dealt into. Each is hidden once."),
  "k-fold": term(
    "(?:k|\\d+)-fold",
    "Cross-validation in which the rows are dealt into k folds, and each fold takes a turn at being hidden.",
  ),

  class: term("class(?:es)?", "One of the kinds that a row can be, such as ill or well."),
  stratify: term(
    "stratif(?:y|ied|ying|ication)",
    "To sort the rows into kinds before dealing, so that every fold gets its share of each.",
  ),
  quantile: term("quantiles?", "A value that cuts sorted numbers at a given share, such as the lowest fifth."),

  "Monte Carlo": term(
    "Monte Carlo",
    "Cross-validation on many splits, each drawn at random with no regard to the others.",
  ),

  noise: term("noise", "The part of a value that is pure chance, which no model can predict."),
  bias: term("bias(?:ed)?", "How far something lands from the truth on average, over many samples."),
  variance: term(
    "variances?",
    "The standard deviation squared: how much something changes from one sample or row to the next.",
  ),

  feature: term("features?", "Something that we know about a row, and predict from."),
  boundary: term(
    "(?:decision )?boundary|boundaries",
    "The line where a model's answer changes from one class to the other.",
  ),
  "logistic regression": term(
    "logistic(?: regression)?",
    "A model that gives each class a chance, which changes smoothly across its boundary.",
  ),
  "nearest neighbours": term(
    "nearest neighbours?|KNN|\\d+-NN",
    "A model that lets the k nearest training rows vote. With k = 1 it is called 1-NN.",
  ),
  Bayes: term(
    "Bayes(?: boundary| error)?",
    "The best possible boundary, which always picks the likelier class. Its error is the least that any model can have.",
  ),

  candidate: term("candidates?", "One of the models that we are choosing among."),
  "test set": term("test (?:set|rows)", "Rows that stay sealed until every choice is made, and are then used once."),
  nested: term(
    "nested|nesting",
    "One cross-validation inside another: the inner one chooses, and the outer one scores the choice.",
  ),

  loss: term("loss(?:es)?", "The cost of one row's miss, such as its square. An error is a mean of losses."),
  "p-value": term(
    "p-values?",
    "If only luck were at work, the chance of a score or a gap at least this large. Below 0.05, it is usual to say that luck is not enough.",
  ),
  Wilcoxon: term("Wilcoxon", "A test of whether some differences fall on one side of zero more than chance allows."),
  "corrected t": term(
    "corrected t",
    "A test that weighs the mean difference against its spread, and allows for folds sharing their rows.",
  ),

  "with replacement": term(
    "with replacement",
    "Putting each row back after drawing it, so that it can be drawn again.",
  ),
  resample: term("resampled?|resamples", "As many rows as the sample has, drawn from it with replacement."),
  bootstrap: term("bootstrap(?:ped)?", "Working an estimate out again on many resamples, to see how much it varies."),
  jackknife: term("jackknife", "Working an estimate out again with each row left out in turn."),

  "out of the bag": term(
    "out of (?:the )?bag|out-of-bag",
    "Left out of a resample. The rows that were drawn are in the bag.",
  ),
  "leave-one-out bootstrap": term(
    "(?:leave-one-out|LOO) bootstrap",
    "Scoring each row only by the fits whose resamples never drew it.",
  ),
  optimism: term("optimism", "How much better a fit looks on its own rows than on the rows that they were drawn from."),
  "no-information error": term(
    "no-information error",
    "The error that we would get by dealing the fit's answers out to the rows at random. It is written γ.",
  ),

  estimator: term("estimators?", "A recipe for making an estimate, such as 5-fold cross-validation."),
  RMSE: term("RMSE", "Root mean squared error: a typical miss, which counts bias and spread together."),

  leakage: term("leak(?:s|y|ed|age)?", "Anything that lets hidden rows shape the model that they are meant to score."),
  pipeline: term("pipeline", "Everything that is done to the rows, in order, on the way to a prediction."),

  interval: term(
    "(?:confidence )?intervals?",
    "A range round an estimate, made by a recipe that should catch the truth in a stated share of samples.",
  ),
  percentile: term("percentile", "The interval that holds the middle 95% of the resamples' estimates."),
  coverage: term("coverage", "The share of samples whose interval really holds the truth."),
  skew: term("skew(?:ed)?", "Lopsidedness: most values are small, and a few are very large."),
  BCa: term("BCa", "A percentile interval that is shifted to allow for bias and skew."),
  studentized: term(
    "studentized",
    "An interval that checks each resample's standard error against how far its estimate strayed, and stretches to match.",
  ),

  "learning curve": term(
    "learning curves?",
    "A model's average error on new rows, drawn against the number of rows that it is fitted to.",
  ),
  "forward selection": term(
    "forward selection",
    "Adding features one at a time, each time taking the one that gives the lowest error.",
  ),
  "least squares": term("least squares", "Fitting by making the mean of the squared misses as small as it can be."),
  ridge: term("ridge", "Least squares with a penalty that keeps the fit from swinging far."),
  "one-SE choice": term(
    "one-SE(?: choice)?",
    "The simplest candidate whose error is within one standard error of the lowest.",
  ),
  lasso: term("lasso", "Least squares with a penalty that can set slopes to exactly zero, and so drops features."),
  bagging: term("bagging|bagged", "Fitting a model to each of many resamples, and averaging their predictions."),
  "random forest": term(
    "(?:random )?forests?",
    "Bagged trees in which each cut may choose among only a few features, drawn at random.",
  ),
  "prediction interval": term(
    "prediction intervals?",
    "A range round a prediction, made by a recipe that should hold a stated share of new rows.",
  ),
  "null hypothesis": term(
    "null hypothesis",
    "What a test supposes, to see what luck alone would do: that there is no effect at all.",
  ),
  "permutation test": term(
    "permutation tests?",
    "Shuffling the groups' labels many times, to see how unusual the real gap would be if the labels meant nothing.",
  ),
  "exact test": term("exact test", "A permutation test that tries every way to deal the labels, once each."),
  power: term("power", "The share of experiments in which a test finds an effect that is really there."),

  // Only Explore uses these.
  seed: term("seeds?", "The number that starts the random draws. The same seed always gives the same draws."),
  "random stream": term("random stream", "Whose random numbers the seed gives: ours, R's or Python's."),
  polynomial: term("polynomials?|parabola", "A curve made of powers of x, up to its degree. Degree 2 is a parabola."),
  "kernel ridge": term("kernel ridge", "A smooth curve built from a small bump at each row, held back by a penalty."),
  spline: term("(?:smoothing )?splines?", "A smooth curve whose flexibility can be set to any level."),
  "degrees of freedom": term(
    "degrees of freedom|df",
    "A measure of flexibility: 2 for a straight line, and up to the number of rows.",
  ),
  "closed form": term("closed form", "A formula that gives the answer at once, with no refitting."),
  LDA: term(
    "LDA",
    "Linear discriminant analysis: a model that treats each class as a bell-shaped cloud, all of one shape. Its boundary is straight.",
  ),
  QDA: term(
    "QDA",
    "Quadratic discriminant analysis: like LDA, but each class's cloud has its own shape, so the boundary may curve.",
  ),
  median: term("median", "The middle value, once the values are sorted."),
  histogram: term("histograms?", "A chart whose bars count the values that fall in each stretch of an axis."),
};
