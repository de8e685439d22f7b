"""Results and their parts. An undefined field is None, and an undefined entry of a list of numbers is NaN. Made by `npm run python-types`; do not edit."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from . import request_types as request
from .record import Record
from .result import Result


class Arm(Record):
    """Attributes
    ----------
    label
        The level as text, and a date as a date.
    value
        Its own summary, with no adjustment.
    written
        That as the summary has it.
    """

    level: request.Cell
    label: str
    rows: int
    value: float
    written: str


class AssessResult(Result):
    """What planning has to say.

    Attributes
    ----------
    stage
        How far a job has come. The estimates mean nothing before `checking`.
    headline
        The first sentence of the summary, which says what it assumes.
    methods
        A paragraph fit for a paper.
    estimate
        Of the whole procedure: each training set chose its own model.
    baseline
        Of the best baseline, on the same splits.
    written
        The values of those two as the summary has them.
    loss
        What models are chosen and compared by.
    classes
        Empty if the target holds amounts.
    ranking
        The best candidate of each kind, from the best down. Winning flatters the first.
    nested
        The procedure's own error, to set beside those.
    figures
        None until every split is done.
    plan
        Given back as the request, it repeats the answer.
    questions
        What the table cannot settle.
    decisions
        What was chosen for the caller, and why.
    warnings
        What limits the answer.
    overruled
        What the table suggests but the request denies, with the changes that would heed it.
    """

    stage: Stage
    headline: str
    summary: str
    methods: str
    estimate: Estimate
    baseline: Estimate
    written: list[str]
    verdict: Verdict
    loss: request.Loss
    classes: list[str]
    ranking: list[Ranked]
    nested: ErrorRange
    figures: Figures | None
    plan: request.AssessRequest
    questions: list[Notice]
    decisions: list[Notice]
    warnings: list[Notice]
    overruled: list[Notice]
    seed: int
    rows: int
    dropped_rows: list[int]


class AssessmentPlan(Result):
    """What `assess` would do, and what it could be told to do instead.

    Attributes
    ----------
    usual_features
        The features that the table suggests, before `include` and `exclude`.
    kinds
        The kinds of model that suit the table.
    classes
        The target's classes; empty if it holds amounts.
    used_rows
        The table's row for each row of `planTable`.
    features
        The parts of a plain call on `planTable`.
    categories
        The columns of `planTable` that are categories.
    decisions
        What was chosen for the caller, and why.
    warnings
        What limits the answer.
    overruled
        What the table suggests but the request denies, with the changes that would heed it.
    """

    plan: request.AssessRequest
    usual_features: list[str]
    kinds: list[Kind]
    classes: list[str]
    used_rows: list[int]
    features: list[str]
    categories: list[str]
    baselines: list[request.Model]
    scheme: request.Scheme
    inner_scheme: request.Scheme
    decisions: list[Notice]
    warnings: list[Notice]
    overruled: list[Notice]
    seed: int
    rows: int
    dropped_rows: list[int]


class Axis(Record):
    """The option that a grid varies.

    Attributes
    ----------
    trend
        What the candidates become along it.
    """

    option: str
    label: str
    trend: str


class Band(Record):
    at: float
    low: float
    high: float


class BootstrapCandidate(Record):
    """Attributes
    ----------
    e632plus_weight
        What .632+ gives to the leave-one-out bootstrap: from 0.632 with no overfitting, up to 1.
    """

    model: request.Model
    train_error: float | None
    optimism: float | None
    corrected: float | None
    out_of_bag: float | None
    leave_one_out: float | None
    no_information: float | None
    overfit_rate: float | None
    e632: float | None
    e632plus_weight: float | None
    e632plus: float | None
    metrics: dict[str, CorrectedMetric]


class BootstrapErrorResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    candidates: list[BootstrapCandidate]
    loss: request.Loss
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class BootstrapResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    block_length
        With `block`: as given, or as chosen.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    terms: list[Term]
    level: float
    block_length: float | None
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class CalibrationBin(Record):
    """The rows between two deciles of the probabilities.

    Attributes
    ----------
    predicted
        Their mean probability.
    observed
        The share of them that are events.
    """

    predicted: float
    observed: float
    rows: int


class Candidate(Record):
    """Attributes
    ----------
    interval
        A 95% interval about `mean_of_folds`; undefined for one split.
    log_interval
        The same, taken on the log scale and about `error`, so that it stays above 0.
    point_variance
        Of the rows' held-out losses, with divisor n.
    is_near_best
        Whether `error` is within one `point_se` of the least error.
    repeat_errors
        The pooled error of each repeat.
    choices
        For a tuned model, what it chose on each split.
    probabilities
        For each row used, its probability of each class.
    confusion
        Counts by true class, then by predicted class.
    """

    model: request.Model
    train_error: float | None
    error: float | None
    fold_errors: list[float]
    mean_of_folds: float | None
    interval: list[float] | None
    log_interval: list[float] | None
    se: float | None
    point_se: float | None
    point_variance: float | None
    is_near_best: bool
    metrics: dict[str, MetricScores]
    repeat_errors: list[float]
    choices: list[Chosen | None]
    split_train_error: float | None
    predictions: list[float]
    probabilities: list[list[float] | None]
    curves: Curves | None
    confusion: list[list[int]]
    leverages: list[float]
    running_errors: list[float]


class CandidateCurve(Record):
    """Each list has an entry for each size.

    Attributes
    ----------
    errors
        Pooled over the held-out rows.
    train_errors
        The mean over splits of the error on the rows trained on.
    metrics
        Held out, as `select_by` would judge them.
    """

    model: request.Model
    errors: list[float | None]
    train_errors: list[float | None]
    metrics: dict[str, list[float | None]]


class Chance(Record):
    """How far apart the arms are, as the normal deviate that has the same two-sided p-value as Welch's test.

    Attributes
    ----------
    shuffled
        The same for each shuffle of the units among the arms.
    """

    observed: float
    shuffled: list[float]


class Chosen(Record):
    """What a tuned model chose.

    Attributes
    ----------
    index
        A position among the inner candidates.
    """

    model: request.Model
    index: int
    inner_error: float


class Coefficient(Record):
    """In its feature's own units.

    Attributes
    ----------
    value
        Undefined if the term is constant, or a combination of earlier ones.
    """

    name: str
    value: float | None


class ColumnDescription(Record):
    """Attributes
    ----------
    levels
        How many levels a category has; 0 for numbers.
    date
        Whether the numbers are dates, as days since 1970-01-01.
    made_from
        If a formula made it, the columns that it rests on.
    """

    name: str
    type: ColumnType
    missing: int
    levels: int
    date: bool
    made_from: list[str] | None


ColumnType: TypeAlias = Literal["number", "category"]


class CompareGroupsResult(Result):
    """What planning has to say.

    Attributes
    ----------
    arms
        In sorted order.
    p
        Of any gap among the arms, whichever is the reference.
    contrasts
        Each other arm against the reference. Their intervals and p-values hold together.
    within_groups
        Whether arms were compared within each of the `groups`.
    chance
        Only from a permutation test.
    subject
        What was compared, such as `mean of 'weight'`.
    plan
        Given back as the request, it repeats the answer.
    headline
        The start of the summary.
    why
        The method and why it was chosen, in plain words.
    methods
        A paragraph fit for a paper.
    questions
        What the table cannot settle.
    decisions
        What was chosen for the caller, and why.
    warnings
        What limits the answer.
    overruled
        What the table suggests but the request denies, with the changes that would heed it.
    rows
        How many cases were used.
    used_rows
        The table's row for each case.
    units
        For each case, the number of its subject, block or set of copies. Empty if the cases are independent.
    level_sizes
        For each column of the question that has levels, how many cases hold each. The rows of one subject count as
        one.
    inflation
        What variances were multiplied by, since the blocks of a series are not quite independent.
    """

    arms: list[Arm]
    p: float | None
    contrasts: list[Contrast]
    method: request.InferenceMethod
    within_groups: bool
    chance: Chance | None
    subject: str
    plan: request.CompareGroupsRequest
    headline: str
    summary: str
    why: str
    methods: str
    level: float
    questions: list[Notice]
    decisions: list[Notice]
    warnings: list[Notice]
    overruled: list[Notice]
    seed: int
    rows: int
    dropped_rows: list[int]
    used_rows: list[int]
    units: list[int]
    level_sizes: dict[str, dict[str, int]]
    inflation: float


class CompareResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    differences
        First minus second, for each split.
    unpaired_differences
        The same with the second model scored on the next repeat's split: what not sharing would give.
    repeat_differences
        First minus second, for each repeat.
    ranking
        The candidates from the best to the worst; any that failed come last.
    classes
        The classes that predictions number; empty in regression.
    test_sizes
        For each split, its number of test rows.
    targets
        With `predictions` or `probabilities`: the target of each row used, and its number in the table.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    differences: list[float]
    unpaired_differences: list[float]
    repeat_differences: list[float]
    corrected_t: CorrectedT | None
    wilcoxon: Wilcoxon | None
    candidates: list[Candidate]
    best: int | None
    one_se: int | None
    ranking: list[int]
    loss: request.Loss
    classes: list[str]
    test_sizes: list[float]
    targets: list[float]
    used_rows: list[int]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class ComparisonStudyResult(Result):
    """Attributes
    ----------
    datasets
        How many data sets are done.
    """

    corrected_t: Rejections
    wilcoxon: Rejections
    datasets: int
    seed: int
    warnings: list[Warning]


class Contrast(Record):
    """Attributes
    ----------
    value
        This arm less the reference, or over it.
    low
        None where the rows cannot support that end.
    p
        Two-sided, allowing for the other contrasts.
    df
        Of the method's t, if it has one.
    written
        The value and its ends as the summary has them; a difference of shares is in percentage points.
    replicates
        The value on each resample, where it is defined.
    """

    level: request.Cell
    label: str
    value: float | None
    low: float | None
    high: float | None
    p: float | None
    df: float | None
    written: list[str]
    replicates: list[float]


class CorrectedMetric(Record):
    """A metric of the fit to all rows, with the bootstrap's correction (Harrell, Lee and Mark 1996).

    Attributes
    ----------
    optimism
        The mean of a resample's fit scored on that resample, less the same fit scored on all rows.
    corrected
        `apparent` − `optimism`
    """

    apparent: float | None
    optimism: float | None
    corrected: float | None


class CorrectedT(Record):
    """Attributes
    ----------
    mean
        The mean difference, and the standard error that divides it.
    """

    t: float | None
    df: int
    p: float | None
    mean: float
    se: float


class CoverageResult(Result):
    """Attributes
    ----------
    estimates
        One for each data set that is done.
    """

    true_value: float
    estimates: list[float]
    methods: list[MethodCoverage]
    seed: int
    warnings: list[Warning]


class CrossValidateResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    ranking
        The candidates from the best to the worst; any that failed come last.
    classes
        The classes that predictions number; empty in regression.
    test_sizes
        For each split, its number of test rows.
    targets
        With `predictions` or `probabilities`: the target of each row used, and its number in the table.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    candidates: list[Candidate]
    best: int | None
    one_se: int | None
    ranking: list[int]
    loss: request.Loss
    classes: list[str]
    test_sizes: list[float]
    targets: list[float]
    used_rows: list[int]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class Curves(Record):
    """The lists before `calibration` have one entry for each threshold.

    Attributes
    ----------
    thresholds
        Each distinct probability, downwards. A row at or above one is called an event.
    true_positive_rate
        Also called recall.
    """

    thresholds: list[float]
    true_positives: list[float]
    false_positives: list[float]
    true_positive_rate: list[float]
    false_positive_rate: list[float]
    precision: list[float]
    calibration: list[CalibrationBin]


class Description(Record):
    """Attributes
    ----------
    reading
        Absent unless the table was read from a file.
    """

    rows: int
    columns: list[ColumnDescription]
    warnings: list[Warning]
    reading: Reading | None


class ErrorRange(Record):
    """A mean loss, as its root if it is squared, with its 95% range."""

    error: float
    low: float | None
    high: float | None


class Estimate(Record):
    """The one number to report, with its range."""

    metric: EstimateMetric
    value: float
    low: float | None
    high: float | None
    rows: int


EstimateMetric: TypeAlias = Literal["rmse", "mae", "auc", "statistic"]


class EstimateResult(Result):
    """What planning has to say.

    Attributes
    ----------
    subject
        What was estimated, such as `mean of 'mpg'`.
    event
        The class whose odds a logistic regression is about.
    plan
        Given back as the request, it repeats the answer.
    headline
        The start of the summary.
    why
        The method and why it was chosen, in plain words.
    methods
        A paragraph fit for a paper.
    questions
        What the table cannot settle.
    decisions
        What was chosen for the caller, and why.
    warnings
        What limits the answer.
    overruled
        What the table suggests but the request denies, with the changes that would heed it.
    rows
        How many cases were used.
    used_rows
        The table's row for each case.
    units
        For each case, the number of its subject, block or set of copies. Empty if the cases are independent.
    level_sizes
        For each column of the question that has levels, how many cases hold each. The rows of one subject count as
        one.
    inflation
        What variances were multiplied by, since the blocks of a series are not quite independent.
    """

    terms: list[EstimatedTerm]
    subject: str
    event: str | None
    plan: request.EstimateRequest
    headline: str
    summary: str
    why: str
    methods: str
    level: float
    questions: list[Notice]
    decisions: list[Notice]
    warnings: list[Notice]
    overruled: list[Notice]
    seed: int
    rows: int
    dropped_rows: list[int]
    used_rows: list[int]
    units: list[int]
    level_sizes: dict[str, dict[str, int]]
    inflation: float


class EstimatedTerm(Record):
    """Attributes
    ----------
    low
        None where the rows cannot support that end.
    p
        Two-sided, for `against`.
    se
        The method's standard error, or else the spread of the replicates.
    df
        Of the method's t, if it has one.
    worth
        For a proportion or a quantile, how many independent rows its interval takes these to be worth.
    written
        The value and its ends as the summary has them: a share in percent, log-odds as odds, a date as a date.
    replicates
        The value on each resample, where it is defined.
    """

    name: str
    value: float | None
    low: float | None
    high: float | None
    p: float | None
    se: float | None
    df: float | None
    worth: float | None
    method: request.InferenceMethod
    written: list[str]
    replicates: list[float]


class FeatureCheck(Result):
    """Attributes
    ----------
    suspects
        The features that are best left out.
    """

    suspects: list[str]
    warnings: list[Warning]


class FeatureImportance(Record):
    """Attributes
    ----------
    metrics
        The mean change in each metric.
    """

    name: str
    increase: float | None
    se: float | None
    metrics: dict[str, float | None]


class FeatureUse(Record):
    """Attributes
    ----------
    rise
        How much the error, in its own units, rises when the feature is shuffled.
    increase
        The same in mean loss, and its standard error.
    is_clear
        Whether the model has skill, and the increase is over twice its standard error.
    """

    name: str
    rise: float
    increase: float
    se: float | None
    is_clear: bool


class Figures(Record):
    """Attributes
    ----------
    has_skill
        Whether there is a signal for importance and the learning curve to describe.
    folds
        For each repeat and each row of `planTable`, the split of that repeat that holds the row out, from 1; 0 if
        none.
    used_rows
        For each row of `planTable`, its row in the table, and its line if that was read from a file.
    dates
        The columns that hold dates, as days since 1970-01-01.
    level_sizes
        How many cases each class of the target has. The rows of one subject count as one.
    true_sizes
        If the classes were balanced, the rows that each had before.
    mean_miss
        Of those rows, for a target of amounts.
    explained
        R², unless later rows are forecast: no forecast could have known their mean.
    curves
        Of those rows, for a target of classes.
    roc_band
        The share caught, at even steps of the false alarms.
    calibration_bands
        The share of events in each bin of `curves.calibration`.
    confusion
        Counts by true class, then by predicted class.
    importance
        From the most used feature down; empty if it was not measured.
    splits
        Its row numbers are those of `planTable`.
    """

    has_skill: bool
    folds: list[list[int]]
    used_rows: list[int]
    lines: list[int] | None
    dates: list[str]
    level_sizes: dict[str, dict[str, int]]
    held_out: HeldOutRows
    true_sizes: list[float] | None
    mean_miss: float | None
    explained: float | None
    curves: Curves | None
    roc_band: list[Band]
    calibration_bands: list[Band]
    confusion: list[list[int]]
    importance: list[FeatureUse]
    learning: Learning | None
    fit: FittedCurve | None
    subgroups: list[Subgroups]
    splits: SplitsDescription


class Fit(Record):
    """A prediction is a number, or a position in `classes`.

    Attributes
    ----------
    fitted
        For each row used.
    losses
        For each row used, the loss of its fitted value.
    train_error
        The mean loss on the training rows, counting copies, and on the held-out rows.
    metrics
        On the held-out rows.
    grid
        For each grid point, with the first feature varying fastest.
    probabilities
        For each grid point in turn, the probability of each class.
    leaves
        Of a tree.
    """

    model: request.Model
    fitted: list[float]
    losses: list[float]
    train_error: float | None
    test_error: float | None
    metrics: dict[str, float | None]
    grid: list[float]
    probabilities: list[float]
    leaves: int | None


class FitSummary(Record):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    chosen
        What a tuned model chose.
    features
        The columns that a new table must have.
    coefficients
        Empty unless the model has any.
    out_of_bag_error
        Of a forest.
    error
        With a scheme, as `cross_validate` gives them.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    model: request.Model
    chosen: Chosen | None
    features: list[str]
    classes: list[str]
    coefficients: list[Coefficient]
    loss: request.Loss
    out_of_bag_error: float | None
    error: float | None
    metrics: dict[str, MetricScores]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class FittedCurve(Record):
    """The mean of the splits' fits along the one feature, and each case's value of it."""

    feature: str
    grid: list[float]
    curve: list[float]
    values: list[float]


class ForwardSelectResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    best
        The step with the least error, and the features up to it.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    steps: list[Step]
    best: int | None
    selected: list[str]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class HeldOutRows(Record):
    """Each tested row's first held-out prediction. A class is its position in `classes`.

    Attributes
    ----------
    cases
        As `planTable` numbers them.
    rows
        As the table does.
    probabilities
        Of the class that is looked for.
    times
        Empty unless later rows are forecast by a column of times.
    """

    cases: list[int]
    rows: list[int]
    splits: list[int]
    targets: list[float]
    predictions: list[float]
    probabilities: list[float]
    times: list[float]


class ImportanceResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    error
        The held-out error with nothing shuffled.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    features: list[FeatureImportance]
    error: float | None
    loss: request.Loss
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class Kind(Record):
    """A kind of model, with a grid of options for the table."""

    name: str
    label: str
    models: list[request.Model]
    axis: Axis | None


class Learning(Record):
    """Each list has an entry for each size. Errors are in their own units."""

    sizes: list[float]
    errors: list[float | None]
    train_errors: list[float | None]
    aucs: list[float | None]
    outlook: Outlook


class LearningCurveResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    sizes
        As numbers of rows.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    sizes: list[int]
    candidates: list[CandidateCurve]
    loss: request.Loss
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class MethodCoverage(Record):
    """Attributes
    ----------
    coverage
        A missing interval counts as a miss.
    se
        The Monte Carlo standard error of `coverage`.
    """

    method: str
    intervals: list[list[float] | None]
    coverage: float | None
    se: float | None
    too_low: int
    too_high: int
    mean_width: float | None


class MetricScores(Record):
    """Attributes
    ----------
    folds
        For each split. Undefined where, say, it tests one class only.
    mean
        Over the splits where it is defined; undefined if any fit failed.
    pooled
        Of all held-out predictions at once; undefined if any fit failed.
    interval
        A 95% interval about `mean`; undefined for one split, or for splits of one row.
    """

    folds: list[float]
    mean: float | None
    pooled: float | None
    interval: list[float] | None


class ModelList(Result):
    models: list[Suggestion]
    warnings: list[Warning]


class NewPredictions(Record):
    """The lists have an entry for each row of the new table, or else are empty.

    Attributes
    ----------
    values
        A number, or a position in `classes`.
    sets
        From `fit_plan`, with a level: the positions of the classes that each row may be.
    notes
        What was unseen, filled in or out of range in each row; empty if nothing was.
    """

    values: list[float]
    classes: list[str]
    probabilities: list[list[float] | None]
    low: list[float]
    high: list[float]
    sets: list[list[int] | None]
    notes: list[str]
    warnings: list[Warning]


class Notice(Record):
    """It has a warning's fields.

    Attributes
    ----------
    reason
        The particular cause, where a code has several.
    path
        The field of the request that would mend it; empty if none would.
    changes
        The fields to set in the request, to overrule a decision, give a question its other answer, or heed a
        warning.
    column
        The column that it concerns, if one.
    estimate
        What those changes give, where that was tried.
    """

    code: str
    reason: str
    path: str
    values: dict[str, Any]
    message: str
    changes: request.AssessRequest
    column: str | None
    estimate: Estimate | None


Outlook: TypeAlias = Literal["errorFalls", "aucRises", "levels", "noSkill", "unknown", "nearPerfect"]


class Performance(Record):
    """Attributes
    ----------
    bias
        The mean of estimate − true error.
    variance
        Of the estimates, across data sets.
    rmse
        Against each data set's own true error.
    fits
        For one data set, counting no shortcut.
    """

    estimates: list[float]
    mean: float | None
    bias: float | None
    variance: float | None
    sd: float | None
    rmse: float | None
    fits: int


class PermutationTestResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    p
        An exact one is undefined until the job is done.
    exact
        Whether every distinct arrangement is taken once.
    replicates
        For each arrangement. One that is infinite counts towards `p`, though JavaScript sees it as None.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    name: str
    estimate: float | None
    p: float | None
    exact: bool
    alternative: request.Alternative
    replicates: list[float]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class PredictResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    axes
        The grid's values along each feature.
    test
        The rows that the split holds out.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    axes: list[list[float]]
    candidates: list[Fit]
    test: list[int]
    classes: list[str]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class Ranked(Record):
    """A mean loss, as its root if it is squared, with its 95% range.

    Attributes
    ----------
    baseline
        What it does, if it is a baseline, such as 'always guessing the mean'.
    times_chosen
        In how many splits the training rows chose this kind.
    """

    kind: str
    model: request.Model
    baseline: str | None
    error: float
    low: float | None
    high: float | None
    times_chosen: int


class Reading(Record):
    """How a file was read, whether by guess or by option.

    Attributes
    ----------
    sheets
        A workbook's worksheets in order, even the hidden or empty; none for text.
    skip_top
        How many lines lie above the table.
    skip_bottom
        How many rows below the table were left out.
    first_lines
        The lines of the first five rows, for a preview.
    skipped
        The first 100 lines that a guess left out.
    missing_marks
        The usual spellings of a missing value that occur in categories, where they could be levels.
    decimal
        Absent if no number is written with a point or comma, or if the columns differ.
    delimiter
        Absent for a sheet, or for text of one column.
    encoding
        Absent unless JavaScript decoded bytes.
    """

    sheets: list[str]
    header: bool
    skip_top: int
    skip_bottom: int
    first_lines: list[int]
    skipped: list[SkippedLine]
    missing_marks: list[str]
    decimal: request.Decimal | None
    delimiter: str | None
    encoding: str | None
    sheet: str | None


class Rejections(Record):
    """Attributes
    ----------
    p
        One for each data set.
    rate
        The share of data sets with p below 0.05.
    """

    p: list[float | None]
    rate: float | None


class ReplicateResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    terms: list[ReplicatedTerm]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class ReplicatedTerm(Record):
    """Attributes
    ----------
    estimate
        On all rows.
    replicates
        One for each split, on its training rows.
    """

    name: str
    estimate: float | None
    replicates: list[float]


class ScoreResult(Result):
    """What planning has to say.

    Attributes
    ----------
    estimate
        Its name is the metric's.
    subject
        What was estimated, such as `RMSE of 'fitted' for 'mpg'`.
    plan
        Given back as the request, it repeats the answer.
    headline
        The start of the summary.
    why
        The method and why it was chosen, in plain words.
    methods
        A paragraph fit for a paper.
    questions
        What the table cannot settle.
    decisions
        What was chosen for the caller, and why.
    warnings
        What limits the answer.
    overruled
        What the table suggests but the request denies, with the changes that would heed it.
    rows
        How many cases were used.
    used_rows
        The table's row for each case.
    units
        For each case, the number of its subject, block or set of copies. Empty if the cases are independent.
    level_sizes
        For each column of the question that has levels, how many cases hold each. The rows of one subject count as
        one.
    inflation
        What variances were multiplied by, since the blocks of a series are not quite independent.
    """

    estimate: EstimatedTerm
    subject: str
    plan: request.ScoreRequest
    headline: str
    summary: str
    why: str
    methods: str
    level: float
    questions: list[Notice]
    decisions: list[Notice]
    warnings: list[Notice]
    overruled: list[Notice]
    seed: int
    rows: int
    dropped_rows: list[int]
    used_rows: list[int]
    units: list[int]
    level_sizes: dict[str, dict[str, int]]
    inflation: float


class SelectModelResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    validation_error
        Means over the trials, for each one's winner.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    candidates: list[request.Model]
    trials: list[Trial]
    validation_error: float | None
    test_error: float | None
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class SeriesSummary(Record):
    """Attributes
    ----------
    outside
        How many values fall outside the bins.
    """

    counts: list[int]
    outside: int
    size: int
    mean: float | None
    median: float | None
    sd: float | None
    min: float | None
    max: float | None


SkipReason: TypeAlias = Literal["title", "units", "subheading", "note", "repeated-header", "summary"]


class SkippedLine(Record):
    """Attributes
    ----------
    text
        The start of its first cell with content.
    """

    line: int
    reason: SkipReason
    text: str


class SplitDescription(Record):
    """Attributes
    ----------
    roles
        For each shown row: its copies in training, 0 if it is tested, or −1 if it is unused.
    make_up
        The test rows in each part of `by`.
    """

    roles: list[float]
    distinct_train_rows: int
    test_rows: int
    make_up: list[int]


class SplitResult(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    splits: list[request.RowSplit]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


class SplitsDescription(Result):
    """What every result says of the rows and the seed that it used.

    Attributes
    ----------
    shown_rows
        Up to 400 evenly spaced rows.
    times_tested
        Entry t is how many rows the described splits test t times.
    train_share
        The mean share of rows that a described split trains on.
    parts
        The parts of `by`, and the part of each shown row.
    rows
        How many rows were used.
    dropped_rows
        The rows that lacked a value in a column that the request uses.
    """

    shown_rows: list[int]
    splits: list[SplitDescription]
    total_splits: int
    times_tested: list[int]
    train_share: float
    parts: list[str]
    shown_parts: list[int]
    seed: int
    rows: int
    dropped_rows: list[int]
    warnings: list[Warning]


Stage: TypeAlias = Literal["comparing", "done", "firstLook", "checking"]


class Step(Record):
    feature: str
    error: float


class StudyCandidate(Record):
    """Attributes
    ----------
    true_errors
        For each data set, the true error of the fit to all its rows; and their mean.
    """

    model: request.Model
    true_errors: list[float]
    true_error: float | None
    estimators: list[Performance]


class StudyResult(Result):
    """Attributes
    ----------
    best
        The candidate with the least mean true error, and the one that each estimator's mean favours.
    regret
        For each estimator, by what share the true error of the candidate that it favours exceeds the best's.
    floor
        The least error that any model can have: the noise, or the Bayes error.
    datasets
        How many data sets are done.
    """

    candidates: list[StudyCandidate]
    best: int | None
    favoured: list[int | None]
    regret: list[float | None]
    floor: float
    datasets: int
    seed: int
    warnings: list[Warning]


class Subgroup(Record):
    """Attributes
    ----------
    level
        Of a category.
    span
        Of numbers, the least and the greatest.
    """

    level: str | None
    span: list[float] | None
    estimate: Estimate


class Subgroups(Record):
    """Attributes
    ----------
    groups
        Those with ten tested rows or more, and of many levels the sixty largest.
    """

    column: str
    groups: list[Subgroup]


class Suggestion(Record):
    """Attributes
    ----------
    model
        Its candidates run from the simplest to the most flexible.
    is_usual
        Whether it is worth trying unasked, and finishes soon on this table.
    """

    label: str
    model: request.Model
    axis: Axis | None
    is_usual: bool


class Summary(Result):
    """Attributes
    ----------
    edges
        One more than the bins. A bin holds its lower edge, and the last its upper edge too.
    """

    edges: list[float]
    series: list[SeriesSummary]
    warnings: list[Warning]


class Term(Record):
    """One bootstrapped quantity. Each interval is `[low, high]`.

    Attributes
    ----------
    jackknife_se
        From leaving out each row, or each group, in turn.
    formula_se
        The textbook's, for a mean or a coefficient.
    replicates
        In the order drawn, without those that were undefined.
    studentized
        Only where there is a `formula_se`.
    """

    name: str
    estimate: float | None
    bias: float | None
    se: float | None
    jackknife_se: float | None
    formula_se: float | None
    replicates: list[float]
    acceleration: float | None
    normal: list[float] | None
    basic: list[float] | None
    percentile: list[float] | None
    bca: list[float] | None
    studentized: list[float] | None


class Trial(Record):
    """One three-way split.

    Attributes
    ----------
    validation_rows
        The rows of the first trial; the other rows train. Empty in later trials.
    validation_errors
        One for each candidate.
    test_error
        Of the chosen candidate, refitted on the training and validation rows.
    test_metrics
        The same, by each metric.
    """

    validation_rows: list[int]
    test_rows: list[int]
    validation_errors: list[float | None]
    chosen: int | None
    test_error: float | None
    test_metrics: dict[str, float | None]


class TrueFunction(Result):
    """Attributes
    ----------
    grid
        The regression function, or the probability of class b, whose level ½ is the Bayes boundary.
    """

    axes: list[list[float]]
    grid: list[float]
    warnings: list[Warning]


Verdict: TypeAlias = Literal["better", "unclear", "no-better"]


class Warning(Record):
    """One cause for care in reading a result.

    Attributes
    ----------
    reason
        The particular cause, where a code has several.
    path
        The field of the request that would mend it; empty if none would.
    column
        The column that it concerns, if one.
    """

    code: str
    reason: str
    path: str
    values: dict[str, Any]
    message: str
    column: str | None


class Wilcoxon(Result):
    """Attributes
    ----------
    statistic
        The sum of the ranks of the positive differences.
    """

    statistic: float
    p: float
    warnings: list[Warning]
