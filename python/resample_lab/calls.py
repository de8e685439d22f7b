"""Every call of the engine. Made by `npm run python-types`; do not edit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from . import request_types as asked
from . import result_types as given
from .calling import call
from .model import FittedModel
from .progress import Progress
from .protocols import TableLike
from .request import UNSET

__all__ = [
    "assess", "bootstrap", "bootstrap_error", "check_features", "compare", "compare_groups", "comparison_study",
    "coverage", "cross_validate", "describe_splits", "estimate", "fit", "fit_plan", "forward_select", "importance",
    "learning_curve", "list_models", "permutation_test", "plan_assessment", "predict", "replicate", "score",
    "select_model", "split", "study", "summarize", "true_function", "wilcoxon",
]


def assess(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    ask: Mapping[str, bool] = UNSET,
    balance: bool = UNSET,
    classes: bool | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    effort: asked.Effort = UNSET,
    exclude: Sequence[str] = UNSET,
    features: Sequence[str] | None = UNSET,
    groups: str | None = UNSET,
    horizon: int | None = UNSET,
    include: Sequence[str] = UNSET,
    lags: bool | None = UNSET,
    loss: asked.Loss | None = UNSET,
    missing: asked.Missing | None = UNSET,
    models: Sequence[asked.Model] | None = UNSET,
    places: Sequence[str] | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    scheme: asked.Splitting | None = UNSET,
    seasons: Sequence[float] | None = UNSET,
    seed: int | None = UNSET,
    time: str | None = UNSET,
    winner: asked.Model | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.AssessResult:
    """How well can the target be predicted? Chooses the splits, compares models by nested resampling, and gives one
    estimate with its range.

    It needs `target`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict.
    ask
        False settles a question, by its code, in favour of what the answer assumes.
    balance
        Undersamples the classes to the size of the rarest.
    classes
        False takes a target of two numbers as amounts.
    copies
        Whether rows that are the same are copies, which stay together.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects. None says that there are none.
    horizon
        How many of the table's times to look ahead. 0 cuts the whole record into equal blocks.
    include
        Columns to add to the features, and to take from them.
    lags
        Whether a series' earlier values are features.
    models
        The line-up. The baselines are always added.
    places
        Two columns of coordinates, by which whole areas are held out.
    positive
        The class to look for; the rarest unless given.
    seasons
        The periods of a series, in steps.
    seed
        Drawn afresh when left out, and echoed in the result.
    time
        The column that holds the time. None says that none does.
    winner
        What `fit_plan` fits. `assess` ignores it, and writes it into its plan.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("assess", given.AssessResult, table, request, locals())


def plan_assessment(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    ask: Mapping[str, bool] = UNSET,
    balance: bool = UNSET,
    classes: bool | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    effort: asked.Effort = UNSET,
    exclude: Sequence[str] = UNSET,
    features: Sequence[str] | None = UNSET,
    groups: str | None = UNSET,
    horizon: int | None = UNSET,
    include: Sequence[str] = UNSET,
    lags: bool | None = UNSET,
    loss: asked.Loss | None = UNSET,
    missing: asked.Missing | None = UNSET,
    models: Sequence[asked.Model] | None = UNSET,
    places: Sequence[str] | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    scheme: asked.Splitting | None = UNSET,
    seasons: Sequence[float] | None = UNSET,
    seed: int | None = UNSET,
    time: str | None = UNSET,
    winner: asked.Model | None = UNSET,
) -> given.AssessmentPlan:
    """Makes the choices of `assess`, and fits nothing.

    It needs `target`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict.
    ask
        False settles a question, by its code, in favour of what the answer assumes.
    balance
        Undersamples the classes to the size of the rarest.
    classes
        False takes a target of two numbers as amounts.
    copies
        Whether rows that are the same are copies, which stay together.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects. None says that there are none.
    horizon
        How many of the table's times to look ahead. 0 cuts the whole record into equal blocks.
    include
        Columns to add to the features, and to take from them.
    lags
        Whether a series' earlier values are features.
    models
        The line-up. The baselines are always added.
    places
        Two columns of coordinates, by which whole areas are held out.
    positive
        The class to look for; the rarest unless given.
    seasons
        The periods of a series, in steps.
    seed
        Drawn afresh when left out, and echoed in the result.
    time
        The column that holds the time. None says that none does.
    winner
        What `fit_plan` fits. `assess` ignores it, and writes it into its plan.
    """
    return call("planAssessment", given.AssessmentPlan, table, request, locals())


def fit_plan(
    table: TableLike,
    plan: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    ask: Mapping[str, bool] = UNSET,
    balance: bool = UNSET,
    classes: bool | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    effort: asked.Effort = UNSET,
    exclude: Sequence[str] = UNSET,
    features: Sequence[str] | None = UNSET,
    groups: str | None = UNSET,
    horizon: int | None = UNSET,
    include: Sequence[str] = UNSET,
    lags: bool | None = UNSET,
    loss: asked.Loss | None = UNSET,
    missing: asked.Missing | None = UNSET,
    models: Sequence[asked.Model] | None = UNSET,
    places: Sequence[str] | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    scheme: asked.Splitting | None = UNSET,
    seasons: Sequence[float] | None = UNSET,
    seed: int | None = UNSET,
    time: str | None = UNSET,
    winner: asked.Model | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> FittedModel:
    """Fits the winner of an assessment's plan to all rows, as a model whose intervals adapt their width.

    It needs `target`. Give the fields by keyword, or in `plan`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict.
    ask
        False settles a question, by its code, in favour of what the answer assumes.
    balance
        Undersamples the classes to the size of the rarest.
    classes
        False takes a target of two numbers as amounts.
    copies
        Whether rows that are the same are copies, which stay together.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects. None says that there are none.
    horizon
        How many of the table's times to look ahead. 0 cuts the whole record into equal blocks.
    include
        Columns to add to the features, and to take from them.
    lags
        Whether a series' earlier values are features.
    models
        The line-up. The baselines are always added.
    places
        Two columns of coordinates, by which whole areas are held out.
    positive
        The class to look for; the rarest unless given.
    seasons
        The periods of a series, in steps.
    seed
        Drawn afresh when left out, and echoed in the result.
    time
        The column that holds the time. None says that none does.
    winner
        What `fit_plan` fits. `assess` ignores it, and writes it into its plan.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("fitPlan", FittedModel, table, plan, locals())


def estimate(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    statistic: asked.Statistic = UNSET,
    against: float | None = UNSET,
    classes: bool | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    groups: str | None = UNSET,
    level: float | None = UNSET,
    method: asked.InferenceMethod | None = UNSET,
    repeats: int | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    series: bool | None = UNSET,
    time: str | None = UNSET,
    weights: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.EstimateResult:
    """How sure is this number? Gives a statistic with the one interval that suits it and the rows.

    It needs `statistic`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    against
        A value to test each term against.
    classes
        False takes a regression's target of two numbers as amounts.
    copies
        Whether rows that are the same are copies, which count once.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects or clusters. None says that there are none.
    level
        0.95 unless given.
    repeats
        How many resamples to draw.
    seed
        Drawn afresh when left out, and echoed in the result.
    series
        Whether the rows are a series, in order of `time` or else of the table.
    time
        The column that holds the time. None says that none does.
    weights
        A column of survey weights.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("estimate", given.EstimateResult, table, request, locals())


def compare_groups(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    column: str = UNSET,
    by: str = UNSET,
    adjust: Sequence[str] = UNSET,
    categories: Sequence[str] | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    groups: str | None = UNSET,
    level: float | None = UNSET,
    levels: Sequence[asked.Cell] | None = UNSET,
    method: asked.InferenceMethod | None = UNSET,
    of: asked.GroupSummary | None = UNSET,
    ratio: bool = UNSET,
    reference: asked.Cell | None = UNSET,
    repeats: int | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    series: bool | None = UNSET,
    time: str | None = UNSET,
    value: asked.Cell | None = UNSET,
    weights: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.CompareGroupsResult:
    """Do these groups differ? Gives one overall p-value, and each group against a reference.

    It needs `column`, `by`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    column
        The outcome.
    by
        The column of arms.
    adjust
        Columns to allow for, such as a baseline or a block.
    categories
        Those of them whose numbers are only labels.
    copies
        Whether rows that are the same are copies, which count once.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects or clusters. None says that there are none.
    level
        0.95 unless given.
    levels
        Only these arms are compared, and other rows are not used.
    of
        A proportion for a category or two numbers, and otherwise a mean.
    ratio
        Divides by the reference, in place of subtracting it.
    reference
        The arm that the others are compared with; a control or a placebo, or else the first.
    repeats
        How many resamples to draw.
    seed
        Drawn afresh when left out, and echoed in the result.
    series
        Whether the rows are a series, in order of `time` or else of the table.
    time
        The column that holds the time. None says that none does.
    value
        The event of a proportion; the later of two values unless given.
    weights
        A column of survey weights.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("compareGroups", given.CompareGroupsResult, table, request, locals())


def score(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    against: float | None = UNSET,
    copies: bool | None = UNSET,
    counts: str | None = UNSET,
    groups: str | None = UNSET,
    level: float | None = UNSET,
    method: asked.InferenceMethod | None = UNSET,
    metric: asked.ScoreMetric | None = UNSET,
    predictions: Any = UNSET,
    probabilities: Any = UNSET,
    repeats: int | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    series: bool | None = UNSET,
    time: str | None = UNSET,
    weights: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.ScoreResult:
    """Scores predictions that were made elsewhere, with an interval.

    It needs `target`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column that holds the truth.
    against
        A value to test the score against.
    copies
        Whether rows that are the same are copies, which count once.
    counts
        A column that says how many cases a row stands for. None says that each row is one.
    groups
        The column of subjects or clusters. None says that there are none.
    level
        0.95 unless given.
    metric
        The RMSE of numbers, the accuracy of classes or the AUC of probabilities, unless given.
    predictions
        The column of predicted numbers or classes.
    probabilities
        In its place: by class, the column of its probability. Of two classes, one will do.
    repeats
        How many resamples to draw.
    seed
        Drawn afresh when left out, and echoed in the result.
    series
        Whether the rows are a series, in order of `time` or else of the table.
    time
        The column that holds the time. None says that none does.
    weights
        A column of survey weights.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("score", given.ScoreResult, table, request, locals())


def split(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    scheme: asked.Scheme = UNSET,
    balance: str | None = UNSET,
    columns: Sequence[str] = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
) -> given.SplitResult:
    """Lists each split's training and test rows.

    It needs `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    columns
        Further columns that a row must have a value in, to match a call that uses them.
    seed
        Drawn afresh when left out, and echoed in the result.
    """
    return call("split", given.SplitResult, table, request, locals())


def describe_splits(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    scheme: asked.Scheme = UNSET,
    balance: str | None = UNSET,
    by: str | None = UNSET,
    columns: Sequence[str] = UNSET,
    inner: asked.InnerScheme | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    splits: int | None = UNSET,
) -> given.SplitsDescription:
    """Describes a scheme's splits, in a result that stays small however large the table is.

    It needs `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    by
        A column to break each test set down by: its classes, or else its lower 90% and top 10%.
    columns
        As in `split`.
    inner
        Describes instead how a tuned model would divide one split's training rows.
    seed
        Drawn afresh when left out, and echoed in the result.
    splits
        How many splits to describe, from the first. At most 400.
    """
    return call("describeSplits", given.SplitsDescription, table, request, locals())


def cross_validate(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    scheme: asked.Scheme = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    keep: Sequence[asked.Extra] = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    per_split: bool | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    shortcut: bool | None = UNSET,
    train_error: bool | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.CrossValidateResult:
    """Estimates each candidate's error on rows that it was not fitted to.

    It needs `target`, `models`, `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    keep
        Further results for `cross_validate` to report.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    per_split
        False leaves the lists that have an entry for each split empty, which is quicker for leave-one-out.
    positive
        The class that counts as an event; the last in sorted order unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    shortcut
        False has it refit for each left-out row even where a closed form exists.
    train_error
        False spares the fit to all rows, and so leaves `train_error` out.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("crossValidate", given.CrossValidateResult, table, request, locals())


def compare(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    scheme: asked.Scheme = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    keep: Sequence[asked.Extra] = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    per_split: bool | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    shortcut: bool | None = UNSET,
    train_error: bool | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.CompareResult:
    """Cross-validates two candidates on the same splits, and tests their difference.

    It needs `target`, `models`, `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    keep
        Further results for `cross_validate` to report.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    per_split
        False leaves the lists that have an entry for each split empty, which is quicker for leave-one-out.
    positive
        The class that counts as an event; the last in sorted order unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    shortcut
        False has it refit for each left-out row even where a closed form exists.
    train_error
        False spares the fit to all rows, and so leaves `train_error` out.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("compare", given.CompareResult, table, request, locals())


def bootstrap(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    statistic: asked.Statistic = UNSET,
    repeats: int = UNSET,
    block: asked.Block | None = UNSET,
    groups: str | None = UNSET,
    level: float | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    strata: str | None = UNSET,
    time: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.BootstrapResult:
    """Bootstraps a statistic, and gives the textbook's intervals.

    It needs `statistic`, `repeats`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    block
        Resample runs of neighbouring rows.
    groups
        Resample whole groups of this column.
    level
        0.95 unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    strata
        Resample within each stratum of this column.
    time
        The column that puts the rows of blocks in order; their own order unless given.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("bootstrap", given.BootstrapResult, table, request, locals())


def replicate(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    statistic: asked.Statistic = UNSET,
    scheme: asked.Scheme = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.ReplicateResult:
    """Measures a statistic on the training rows of each split.

    It needs `statistic`, `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    seed
        Drawn afresh when left out, and echoed in the result.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("replicate", given.ReplicateResult, table, request, locals())


def bootstrap_error(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    groups: str | None = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    positive: asked.Cell | None = UNSET,
    repeats: int | None = UNSET,
    resamples: Sequence[Sequence[int]] | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    strata: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.BootstrapErrorResult:
    """Estimates each candidate's error by the bootstrap: by its optimism, out of bag, .632 and .632+.

    It needs `target`, `models`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    positive
        The class that counts as an event; the last in sorted order unless given.
    resamples
        Explicit resamples, as row numbers, in place of `repeats`.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("bootstrapError", given.BootstrapErrorResult, table, request, locals())


def select_model(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    validation: float = UNSET,
    test: float = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    groups: str | None = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    positive: asked.Cell | None = UNSET,
    repeats: int | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    strata: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.SelectModelResult:
    """Chooses a candidate on validation rows, and scores it on test rows.

    It needs `target`, `models`, `validation`, `test`. Give the fields by keyword, or in `request`, which keywords
    overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    validation
        Each is a count, or a share of all rows.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    positive
        The class that counts as an event; the last in sorted order unless given.
    repeats
        Repeats the whole procedure on fresh splits. 1 unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("selectModel", given.SelectModelResult, table, request, locals())


def forward_select(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    features: Sequence[str] = UNSET,
    model: asked.Model | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    steps: int | None = UNSET,
) -> given.ForwardSelectResult:
    """Adds one feature at a time, by leave-one-out error.

    It needs `target`, `features`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    model
        One candidate with a closed-form leave-one-out; least squares unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    steps
        The most features to add.
    """
    return call("forwardSelect", given.ForwardSelectResult, table, request, locals())


def predict(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    grid: asked.Grid | None = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    scheme: asked.Scheme | None = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    split: int = UNSET,
) -> given.PredictResult:
    """Gives each candidate's fit to all rows or to one split, at the rows and on a grid.

    It needs `target`, `models`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    grid
        Spans `features`, which must then be numeric.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    positive
        The class that counts as an event; the last in sorted order unless given.
    scheme
        Fit on the training rows of this scheme's split number `split`; otherwise on all rows.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    """
    return call("predict", given.PredictResult, table, request, locals())


def fit(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    scheme: asked.Scheme | None = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> FittedModel:
    """Fits one candidate to all rows, as a model that predicts new ones.

    It needs `target`, `models`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    positive
        The class that counts as an event; the last in sorted order unless given.
    scheme
        Cross-validates the model too. Folds, leave-one-out or a rolling origin let it give prediction intervals.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("fit", FittedModel, table, request, locals())


def importance(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    scheme: asked.Scheme = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    keep: Sequence[asked.Extra] = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    per_split: bool | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    shortcut: bool | None = UNSET,
    shuffles: int | None = UNSET,
    train_error: bool | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.ImportanceResult:
    """Measures how much the held-out loss rises when each feature is shuffled.

    It needs `target`, `models`, `scheme`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    keep
        Further results for `cross_validate` to report.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    per_split
        False leaves the lists that have an entry for each split empty, which is quicker for leave-one-out.
    positive
        The class that counts as an event; the last in sorted order unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    shortcut
        False has it refit for each left-out row even where a closed form exists.
    shuffles
        How often each feature is shuffled in each split. 5 unless given.
    train_error
        False spares the fit to all rows, and so leaves `train_error` out.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("importance", given.ImportanceResult, table, request, locals())


def learning_curve(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    models: Sequence[asked.Model] = UNSET,
    scheme: asked.Scheme = UNSET,
    sizes: Sequence[float] = UNSET,
    balance: str | None = UNSET,
    features: Sequence[str] = UNSET,
    keep: Sequence[asked.Extra] = UNSET,
    loss: asked.Loss | None = UNSET,
    metrics: Sequence[asked.NamedMetric] = UNSET,
    missing: asked.Missing = UNSET,
    per_split: bool | None = UNSET,
    positive: asked.Cell | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    select_by: asked.NamedMetric | None = UNSET,
    shortcut: bool | None = UNSET,
    shuffle: bool | None = UNSET,
    train_error: bool | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.LearningCurveResult:
    """Gives the held-out and the training error at several sizes of training set.

    It needs `target`, `models`, `scheme`, `sizes`. Give the fields by keyword, or in `request`, which keywords
    overrule.

    Parameters
    ----------
    target
        The column to predict. A category means classification.
    sizes
        Numbers of training rows. One up to 1 is a share of the smallest training set.
    balance
        A column whose classes are undersampled to the size of the rarest, before splitting.
    features
        The columns to predict from, for each model that names none of its own.
    keep
        Further results for `cross_validate` to report.
    metrics
        Scores to report beside the loss.
    missing
        What becomes of a row that lacks a feature.
    per_split
        False leaves the lists that have an entry for each split empty, which is quicker for leave-one-out.
    positive
        The class that counts as an event; the last in sorted order unless given.
    seed
        Drawn afresh when left out, and echoed in the result.
    select_by
        A metric to choose by, in place of the loss.
    shortcut
        False has it refit for each left-out row even where a closed form exists.
    shuffle
        False takes each training set's first rows.
    train_error
        False spares the fit to all rows, and so leaves `train_error` out.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("learningCurve", given.LearningCurveResult, table, request, locals())


def permutation_test(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    statistic: asked.Statistic = UNSET,
    repeats: int = UNSET,
    alternative: asked.Alternative = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    strata: str | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.PermutationTestResult:
    """Tests by rearranging the rows whether groups differ, columns are related, or pairs differ.

    It needs `statistic`, `repeats`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    statistic
        A difference, a ratio, a correlation, a paired difference, or your own with a column to `shuffle`.
    repeats
        The most arrangements to take.
    seed
        Drawn afresh when left out, and echoed in the result.
    strata
        Rearrange only among rows that have the same value of this column.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("permutationTest", given.PermutationTestResult, table, request, locals())


def check_features(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    features: Sequence[str] = UNSET,
) -> given.FeatureCheck:
    """Finds features that look like identifiers or copies of the target, and rows that depend on each other.

    It needs `target`, `features`. Give the fields by keyword, or in `request`, which keywords overrule.
    """
    return call("checkFeatures", given.FeatureCheck, table, request, locals())


def list_models(
    table: TableLike,
    request: Mapping[str, Any] | None = None,
    *,
    target: str = UNSET,
    features: Sequence[str] = UNSET,
) -> given.ModelList:
    """Lists the models that suit the target, each with a grid for the table's size.

    It needs `target`, `features`. Give the fields by keyword, or in `request`, which keywords overrule.
    """
    return call("listModels", given.ModelList, table, request, locals())


def study(
    request: Mapping[str, Any] | None = None,
    *,
    population: asked.Population = UNSET,
    n: int = UNSET,
    datasets: int = UNSET,
    models: Sequence[asked.Model] = UNSET,
    estimators: Sequence[asked.Estimator] = UNSET,
    loss: asked.Loss | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.StudyResult:
    """Sets estimators of error against the truth, on data sets from a known population.

    It needs `population`, `n`, `datasets`, `models`, `estimators`. Give the fields by keyword, or in `request`,
    which keywords overrule.

    Parameters
    ----------
    seed
        Drawn afresh when left out, and echoed in the result.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("study", given.StudyResult, None, request, locals())


def coverage(
    request: Mapping[str, Any] | None = None,
    *,
    population: asked.Population = UNSET,
    n: int = UNSET,
    datasets: int = UNSET,
    statistic: asked.Statistic = UNSET,
    level: float | None = UNSET,
    repeats: int | None = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.CoverageResult:
    """Counts how often each bootstrap interval holds the true value, on data sets from a known population.

    It needs `population`, `n`, `datasets`, `statistic`. Give the fields by keyword, or in `request`, which keywords
    overrule.

    Parameters
    ----------
    repeats
        Without it, only the estimates are made: the statistic's sampling distribution.
    seed
        Drawn afresh when left out, and echoed in the result.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("coverage", given.CoverageResult, None, request, locals())


def comparison_study(
    request: Mapping[str, Any] | None = None,
    *,
    population: asked.Population = UNSET,
    n: int = UNSET,
    datasets: int = UNSET,
    models: Sequence[asked.Model] = UNSET,
    scheme: asked.Scheme = UNSET,
    rng: asked.Rng = UNSET,
    seed: int | None = UNSET,
    n_jobs: int | None = None,
    progress: Progress = True,
) -> given.ComparisonStudyResult:
    """Counts how often tests tell two models apart, on data sets from a known population.

    It needs `population`, `n`, `datasets`, `models`, `scheme`. Give the fields by keyword, or in `request`, which
    keywords overrule.

    Parameters
    ----------
    models
        Two candidates.
    seed
        Drawn afresh when left out, and echoed in the result.
    n_jobs
        Threads for our models, and joblib's workers for yours.
    progress
        False for no bar, or a function of the units done and their number.
    """
    return call("comparisonStudy", given.ComparisonStudyResult, None, request, locals())


def true_function(
    request: Mapping[str, Any] | None = None,
    *,
    population: asked.Population = UNSET,
    grid: asked.Grid = UNSET,
) -> given.TrueFunction:
    """Gives a population's regression function, or its probability of a class, on a grid.

    It needs `population`, `grid`. Give the fields by keyword, or in `request`, which keywords overrule.
    """
    return call("trueFunction", given.TrueFunction, None, request, locals())


def summarize(
    request: Mapping[str, Any] | None = None,
    *,
    series: Sequence[Sequence[float | None]] = UNSET,
    bins: int | None = UNSET,
    range: Sequence[float] | None = UNSET,
) -> given.Summary:
    """Puts lists of numbers on shared bins.

    It needs `series`. Give the fields by keyword, or in `request`, which keywords overrule.

    Parameters
    ----------
    series
        Missing values are skipped.
    bins
        30 unless given.
    range
        The span of the bins; the values' extent unless given.
    """
    return call("summarize", given.Summary, None, request, locals())


def wilcoxon(
    values: Sequence[float],
) -> given.Wilcoxon:
    """Wilcoxon's signed-rank test of whether differences centre on zero."""
    return call("wilcoxon", given.Wilcoxon, None, values, locals())
