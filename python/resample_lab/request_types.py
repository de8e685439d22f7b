"""The parts of requests. Made by `npm run python-types`; do not edit."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from .protocols import Estimates

Alternative: TypeAlias = Literal["greater", "less", "two-sided"]


BlockType: TypeAlias = Literal["circular", "stationary"]


BootstrapEstimate: TypeAlias = Literal["corrected", "outOfBag", "leaveOneOut", "e632", "e632plus"]


Cell: TypeAlias = float | str


Decimal: TypeAlias = Literal["point", "comma"]


Effort: TypeAlias = Literal["full", "quick"]


Extra: TypeAlias = Literal["leverages", "predictions", "probabilities", "curves", "splitTrainError", "runningErrors"]


GroupSummary: TypeAlias = Literal["mean", "median", "proportion"]


HorizonUnit: TypeAlias = Literal["rows", "times"]


InferenceMethod: TypeAlias = Literal["studentized", "jackknife", "binomial", "order-statistics", "sandwich", "wald", "percentile", "permutation", "welch", "fisher", "mcnemar"]


Loss: TypeAlias = Literal["squared", "absolute", "misclassification", "log", "brier"]


Missing: TypeAlias = Literal["drop", "impute"]


NamedMetric: TypeAlias = Literal["rmse", "mae", "r2", "auc", "averagePrecision", "balancedAccuracy", "calibrationSlope"] | Callable[..., Any]


OwnCode: TypeAlias = Estimates | Callable[..., Any]


ReadAs: TypeAlias = Literal["number", "category", "dayFirstDate", "monthFirstDate", "yearFirstDate", "text"]


Rng: TypeAlias = Literal["default", "r", "python"]


Rule: TypeAlias = Literal["min", "oneSe"]


Scale: TypeAlias = Literal["train", "all", "none"]


ScoreMetric: TypeAlias = Literal["rmse", "mae", "r2", "accuracy", "auc", "logLoss", "brier"]


Shape: TypeAlias = Literal["nearlyLinear", "moderate", "wiggly"]


SplittingMethod: TypeAlias = Literal["kfold", "holdout", "monteCarlo", "loo", "bootstrap", "rollingOrigin", "custom"]


class AssessRequest(TypedDict):
    """What is left out is judged from the table."""

    target: str
    ask: NotRequired[Mapping[str, bool]]
    balance: NotRequired[bool]
    classes: NotRequired[bool | None]
    copies: NotRequired[bool | None]
    counts: NotRequired[str | None]
    effort: NotRequired[Effort]
    exclude: NotRequired[Sequence[str]]
    features: NotRequired[Sequence[str] | None]
    groups: NotRequired[str | None]
    horizon: NotRequired[int | None]
    include: NotRequired[Sequence[str]]
    lags: NotRequired[bool | None]
    loss: NotRequired[Loss | None]
    missing: NotRequired[Missing | None]
    models: NotRequired[Sequence[Model] | None]
    places: NotRequired[Sequence[str] | None]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    scheme: NotRequired[Splitting | None]
    seasons: NotRequired[Sequence[float] | None]
    seed: NotRequired[int | None]
    time: NotRequired[str | None]
    winner: NotRequired[Model | None]


class Block(TypedDict):
    type: BlockType
    length: NotRequired[float | None]


class BootstrapErrorRequest(TypedDict):
    target: str
    models: Sequence[Model]
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    groups: NotRequired[str | None]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    positive: NotRequired[Cell | None]
    repeats: NotRequired[int | None]
    resamples: NotRequired[Sequence[Sequence[int]] | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    strata: NotRequired[str | None]


class BootstrapRequest(TypedDict):
    statistic: Statistic
    repeats: int
    block: NotRequired[Block | None]
    groups: NotRequired[str | None]
    level: NotRequired[float | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    strata: NotRequired[str | None]
    time: NotRequired[str | None]


class CheckFeaturesRequest(TypedDict):
    target: str
    features: Sequence[str]


class CompareGroupsRequest(TypedDict):
    """What is left out is judged from the table."""

    column: str
    by: str
    adjust: NotRequired[Sequence[str]]
    categories: NotRequired[Sequence[str] | None]
    copies: NotRequired[bool | None]
    counts: NotRequired[str | None]
    groups: NotRequired[str | None]
    level: NotRequired[float | None]
    levels: NotRequired[Sequence[Cell] | None]
    method: NotRequired[InferenceMethod | None]
    of: NotRequired[GroupSummary | None]
    ratio: NotRequired[bool]
    reference: NotRequired[Cell | None]
    repeats: NotRequired[int | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    series: NotRequired[bool | None]
    time: NotRequired[str | None]
    value: NotRequired[Cell | None]
    weights: NotRequired[str | None]


class ComparisonStudyRequest(TypedDict):
    population: Population
    n: int
    datasets: int
    models: Sequence[Model]
    scheme: Scheme
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class CoverageRequest(TypedDict):
    population: Population
    n: int
    datasets: int
    statistic: Statistic
    level: NotRequired[float | None]
    repeats: NotRequired[int | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class CrossValidateRequest(TypedDict):
    target: str
    models: Sequence[Model]
    scheme: Scheme
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    keep: NotRequired[Sequence[Extra]]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    per_split: NotRequired[bool | None]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    shortcut: NotRequired[bool | None]
    train_error: NotRequired[bool | None]


class DescribeSplitsRequest(TypedDict):
    scheme: Scheme
    balance: NotRequired[str | None]
    by: NotRequired[str | None]
    columns: NotRequired[Sequence[str]]
    inner: NotRequired[InnerScheme | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    splits: NotRequired[int | None]


class EstimateRequest(TypedDict):
    """What is left out is judged from the table."""

    statistic: Statistic
    against: NotRequired[float | None]
    classes: NotRequired[bool | None]
    copies: NotRequired[bool | None]
    counts: NotRequired[str | None]
    groups: NotRequired[str | None]
    level: NotRequired[float | None]
    method: NotRequired[InferenceMethod | None]
    repeats: NotRequired[int | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    series: NotRequired[bool | None]
    time: NotRequired[str | None]
    weights: NotRequired[str | None]


class TrainingEstimator(TypedDict):
    type: Literal["training"]


class CrossValidationEstimator(TypedDict):
    type: Literal["crossValidation"]
    scheme: Scheme


class BootstrapEstimator(TypedDict):
    """Estimators with equal `repeats` share their resamples."""

    type: Literal["bootstrap"]
    estimate: BootstrapEstimate
    repeats: int


Estimator: TypeAlias = TrainingEstimator | CrossValidationEstimator | BootstrapEstimator


class FitRequest(TypedDict):
    target: str
    models: Sequence[Model]
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    scheme: NotRequired[Scheme | None]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]


class ForwardSelectRequest(TypedDict):
    target: str
    features: Sequence[str]
    model: NotRequired[Model | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    steps: NotRequired[int | None]


class Grid(TypedDict):
    points: int
    ranges: NotRequired[Sequence[Sequence[float]]]


class ImportanceRequest(TypedDict):
    target: str
    models: Sequence[Model]
    scheme: Scheme
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    keep: NotRequired[Sequence[Extra]]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    per_split: NotRequired[bool | None]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    shortcut: NotRequired[bool | None]
    shuffles: NotRequired[int | None]
    train_error: NotRequired[bool | None]


class InnerScheme(TypedDict):
    split: int
    scheme: Scheme


class LearningCurveRequest(TypedDict):
    target: str
    models: Sequence[Model]
    scheme: Scheme
    sizes: Sequence[float]
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    keep: NotRequired[Sequence[Extra]]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    per_split: NotRequired[bool | None]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    shortcut: NotRequired[bool | None]
    shuffle: NotRequired[bool | None]
    train_error: NotRequired[bool | None]


class ListModelsRequest(TypedDict):
    target: str
    features: Sequence[str]


class BaselineModel(TypedDict):
    """The training mean, or the commonest class."""

    type: Literal["baseline"]
    features: NotRequired[Sequence[str] | None]


class LinearModel(TypedDict):
    """Least squares on every monomial of the numeric features up to `degree`, and on dummies."""

    type: Literal["linear"]
    degree: NotRequired[int | Sequence[int] | None]
    features: NotRequired[Sequence[str] | None]


LogisticModel = TypedDict("LogisticModel", {
    "type": Literal["logistic"],
    "degree": NotRequired[int | Sequence[int] | None],
    "features": NotRequired[Sequence[str] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
})


RidgeModel = TypedDict("RidgeModel", {
    "type": Literal["ridge"],
    "degree": NotRequired[int | Sequence[int] | None],
    "features": NotRequired[Sequence[str] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
    "scale": NotRequired[Scale | Sequence[Scale] | None],
})


PenalizedModel = TypedDict("PenalizedModel", {
    "type": Literal["penalized"],
    "features": NotRequired[Sequence[str] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
})


LassoModel = TypedDict("LassoModel", {
    "type": Literal["lasso"],
    "features": NotRequired[Sequence[str] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
    "mix": NotRequired[float | Sequence[float] | None],
    "scale": NotRequired[Scale | Sequence[Scale] | None],
})


class LdaModel(TypedDict):
    """Linear discriminant analysis."""

    type: Literal["lda"]
    features: NotRequired[Sequence[str] | None]


class QdaModel(TypedDict):
    """Quadratic discriminant analysis."""

    type: Literal["qda"]
    features: NotRequired[Sequence[str] | None]


class KnnModel(TypedDict):
    """The mean or the vote of the `k` nearest training rows."""

    type: Literal["knn"]
    features: NotRequired[Sequence[str] | None]
    k: NotRequired[int | Sequence[int] | None]
    scale: NotRequired[Scale | Sequence[Scale] | None]


class TreeModel(TypedDict):
    """A regression or classification tree, grown best cut first."""

    type: Literal["tree"]
    features: NotRequired[Sequence[str] | None]
    max_depth: NotRequired[int | Sequence[int] | None]
    max_leaves: NotRequired[int | Sequence[int] | None]
    min_leaf: NotRequired[int | Sequence[int] | None]
    min_split: NotRequired[int | Sequence[int] | None]


class ForestModel(TypedDict):
    """Trees on bootstrap samples, each cut chosen among `tries` features drawn afresh."""

    type: Literal["forest"]
    features: NotRequired[Sequence[str] | None]
    min_leaf: NotRequired[int | Sequence[int] | None]
    trees: NotRequired[int | Sequence[int] | None]
    tries: NotRequired[int | Sequence[int] | None]


class BoostModel(TypedDict):
    """Adds `trees` shallow trees, each fitted to the residuals so far and shrunk by `rate`."""

    type: Literal["boost"]
    features: NotRequired[Sequence[str] | None]
    max_depth: NotRequired[int | Sequence[int] | None]
    min_leaf: NotRequired[int | Sequence[int] | None]
    rate: NotRequired[float | Sequence[float] | None]
    trees: NotRequired[int | Sequence[int] | None]


KernelRidgeModel = TypedDict("KernelRidgeModel", {
    "type": Literal["kernelRidge"],
    "features": NotRequired[Sequence[str] | None],
    "gamma": NotRequired[float | Sequence[float] | None],
    "intercept": NotRequired[bool | Sequence[bool] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
    "scale": NotRequired[Scale | Sequence[Scale] | None],
})


SplineModel = TypedDict("SplineModel", {
    "type": Literal["spline"],
    "df": NotRequired[float | Sequence[float] | None],
    "features": NotRequired[Sequence[str] | None],
    "lambda": NotRequired[float | Sequence[float] | None],
})


class LastValueModel(TypedDict):
    """The target of the latest training row. Only under `rollingOrigin`."""

    type: Literal["lastValue"]
    features: NotRequired[Sequence[str] | None]


class PersistenceModel(TypedDict):
    """The value of its one feature. For classes, the shares that followed that value in training."""

    type: Literal["persistence"]
    features: NotRequired[Sequence[str] | None]


class TunedModel(TypedDict):
    """Picks among `models` by resampling its own training rows, then refits. Without `select_by` it chooses as the
    request does.
    """

    type: Literal["tuned"]
    models: Sequence[Model]
    features: NotRequired[Sequence[str] | None]
    rule: NotRequired[Rule]
    scheme: NotRequired[TunerScheme | None]
    select_by: NotRequired[NamedMetric | None]


class ScreenedModel(TypedDict):
    """Fits `model` on the `keep` features most correlated with the target. With `leak`, they are chosen once from all
    rows, which is the mistake.
    """

    type: Literal["screened"]
    model: Model
    keep: int
    features: NotRequired[Sequence[str] | None]
    leak: NotRequired[bool]


class CustomModel(TypedDict):
    """In Python, an estimator may stand alone."""

    type: Literal["custom"]
    fit: OwnCode
    features: NotRequired[Sequence[str] | None]


Model: TypeAlias = BaselineModel | LinearModel | LogisticModel | RidgeModel | PenalizedModel | LassoModel | LdaModel | QdaModel | KnnModel | TreeModel | ForestModel | BoostModel | KernelRidgeModel | SplineModel | LastValueModel | PersistenceModel | TunedModel | ScreenedModel | CustomModel | Estimates


class PermutationTestRequest(TypedDict):
    statistic: Statistic
    repeats: int
    alternative: NotRequired[Alternative]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    strata: NotRequired[str | None]


class CurvePopulation(TypedDict):
    """A function of `x`, uniform on 0 to 1, plus normal noise of SD `noise` (1)."""

    type: Literal["curve"]
    shape: Shape
    noise: NotRequired[float | None]


class MixturePopulation(TypedDict):
    """Classes a and b in the plane of `x1` and `x2`, each a mixture of normals. `share` (0.5) is b's."""

    type: Literal["mixture"]
    share: NotRequired[float | None]


class NoisePopulation(TypedDict):
    """Coin-flip classes a and b, beside normal features `x1`, `x2`, …"""

    type: Literal["noise"]
    features: int


class TwinsPopulation(TypedDict):
    """y = x1 + x2 + noise, all standard normal: each feature alone is equally good."""

    type: Literal["twins"]


class RivalsPopulation(TypedDict):
    """As `Twins`, but x1 counts for more: the best line on it errs `gap` less than the best on x2."""

    type: Literal["rivals"]
    gap: float


class SubjectsPopulation(TypedDict):
    """Each `subject` has a coin-flip class and `size` near-identical rows of `x1` and `x2`."""

    type: Literal["subjects"]
    size: int


class WalkPopulation(TypedDict):
    """A random walk in `t`. Its true error is that of the next tenth."""

    type: Literal["walk"]


class ReturnsPopulation(TypedDict):
    """Returns `X` and `Y` with variances 1 and 1.25 and covariance 0.5. No target."""

    type: Literal["returns"]


class SkewedPopulation(TypedDict):
    """`y` is (exp(skew·Z) − 1)/skew, or Z at skew 0; `x` is a normal with correlation 0.5 to Z."""

    type: Literal["skewed"]
    skew: float


Population: TypeAlias = CurvePopulation | MixturePopulation | NoisePopulation | TwinsPopulation | RivalsPopulation | SubjectsPopulation | WalkPopulation | ReturnsPopulation | SkewedPopulation


class PredictRequest(TypedDict):
    target: str
    models: Sequence[Model]
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    grid: NotRequired[Grid | None]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    positive: NotRequired[Cell | None]
    rng: NotRequired[Rng]
    scheme: NotRequired[Scheme | None]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    split: NotRequired[int]


class ReadOptions(TypedDict):
    """Corrections to what reading would guess."""

    decimal: NotRequired[Decimal | None]
    delimiter: NotRequired[str | None]
    header: NotRequired[bool | None]
    missing: NotRequired[Sequence[str]]
    not_missing: NotRequired[Sequence[str]]
    skip_bottom: NotRequired[int | None]
    skip_lines: NotRequired[Sequence[int]]
    skip_top: NotRequired[int | None]
    types: NotRequired[Mapping[str, ReadAs]]


class ReplicateRequest(TypedDict):
    statistic: Statistic
    scheme: Scheme
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class RowSplit(TypedDict):
    """A split as row numbers of the table as read."""

    train: Sequence[int]
    test: Sequence[int]


class HoldoutScheme(TypedDict):
    method: Literal["holdout"]
    test: float
    groups: NotRequired[str | None]
    strata: NotRequired[str | None]


class MonteCarloScheme(TypedDict):
    method: Literal["monteCarlo"]
    test: float
    repeats: int
    groups: NotRequired[str | None]
    strata: NotRequired[str | None]


class KfoldScheme(TypedDict):
    method: Literal["kfold"]
    k: int
    groups: NotRequired[str | None]
    repeats: NotRequired[int | None]
    shuffle: NotRequired[bool | None]
    strata: NotRequired[str | None]


class LooScheme(TypedDict):
    method: Literal["loo"]
    groups: NotRequired[str | None]


class BootstrapScheme(TypedDict):
    method: Literal["bootstrap"]
    repeats: int
    groups: NotRequired[str | None]
    strata: NotRequired[str | None]


class RollingOriginScheme(TypedDict):
    """`horizon` is the length of each test block, in rows unless `unit` says times, and `window` the most rows to train
    on.
    """

    method: Literal["rollingOrigin"]
    k: int
    gap: NotRequired[int | None]
    horizon: NotRequired[int | None]
    time: NotRequired[str | None]
    unit: NotRequired[HorizonUnit | None]
    window: NotRequired[int | None]


class CustomScheme(TypedDict):
    method: Literal["custom"]
    column: NotRequired[str | None]
    splits: NotRequired[Sequence[RowSplit] | None]


Scheme: TypeAlias = HoldoutScheme | MonteCarloScheme | KfoldScheme | LooScheme | BootstrapScheme | RollingOriginScheme | CustomScheme


class ScoreRequest(TypedDict):
    """What is left out is judged from the table."""

    target: str
    against: NotRequired[float | None]
    copies: NotRequired[bool | None]
    counts: NotRequired[str | None]
    groups: NotRequired[str | None]
    level: NotRequired[float | None]
    method: NotRequired[InferenceMethod | None]
    metric: NotRequired[ScoreMetric | None]
    predictions: NotRequired[str | None]
    probabilities: NotRequired[Mapping[str, str]]
    repeats: NotRequired[int | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    series: NotRequired[bool | None]
    time: NotRequired[str | None]
    weights: NotRequired[str | None]


class SelectModelRequest(TypedDict):
    target: str
    models: Sequence[Model]
    validation: float
    test: float
    balance: NotRequired[str | None]
    features: NotRequired[Sequence[str]]
    groups: NotRequired[str | None]
    loss: NotRequired[Loss | None]
    metrics: NotRequired[Sequence[NamedMetric]]
    missing: NotRequired[Missing]
    positive: NotRequired[Cell | None]
    repeats: NotRequired[int | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]
    select_by: NotRequired[NamedMetric | None]
    strata: NotRequired[str | None]


class SimulateFormulasRequest(TypedDict):
    formulas: Sequence[str]
    n: int
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class SimulateRequest(TypedDict):
    population: Population
    n: int
    dataset: NotRequired[int]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class SplitRequest(TypedDict):
    scheme: Scheme
    balance: NotRequired[str | None]
    columns: NotRequired[Sequence[str]]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class Splitting(TypedDict):
    """A scheme, of which any part may be left to the table. Its groups and time are the request's."""

    column: NotRequired[str | None]
    inner_folds: NotRequired[int | None]
    k: NotRequired[int | None]
    method: NotRequired[SplittingMethod | None]
    repeats: NotRequired[int | None]
    strata: NotRequired[str | None]
    test: NotRequired[float | None]


class MeanStatistic(TypedDict):
    """The mean of `column`."""

    type: Literal["mean"]
    column: str


class MedianStatistic(TypedDict):
    """The median of `column`."""

    type: Literal["median"]
    column: str


class QuantileStatistic(TypedDict):
    """The quantile at the share `p`, of type 7."""

    type: Literal["quantile"]
    column: str
    p: float


class SdStatistic(TypedDict):
    """The standard deviation, with divisor n − 1."""

    type: Literal["sd"]
    column: str


class ProportionStatistic(TypedDict):
    """The share of rows whose cell is `value`."""

    type: Literal["proportion"]
    column: str
    value: Cell


class DifferenceStatistic(TypedDict):
    """A summary of `column` in the first group, less that in the second. Without `levels`, those are the two values of
    `by` in sorted order.
    """

    type: Literal["difference"]
    column: str
    by: str
    levels: NotRequired[Sequence[Cell] | None]
    of: NotRequired[GroupSummary]
    value: NotRequired[Cell | None]


class RatioStatistic(TypedDict):
    """A summary of `column` in the first group, over that in the second. Without `levels`, those are the two values of
    `by` in sorted order.
    """

    type: Literal["ratio"]
    column: str
    by: str
    levels: NotRequired[Sequence[Cell] | None]
    of: NotRequired[GroupSummary]
    value: NotRequired[Cell | None]


class PairedStatistic(TypedDict):
    """The mean of `x` − `y`."""

    type: Literal["paired"]
    x: str
    y: str


class CorrelationStatistic(TypedDict):
    """Pearson's r."""

    type: Literal["correlation"]
    x: str
    y: str


class PortfolioStatistic(TypedDict):
    """The share in `x` that minimizes a two-asset portfolio's variance."""

    type: Literal["portfolio"]
    x: str
    y: str


class CoefficientsStatistic(TypedDict):
    """One term for the intercept, each numeric feature, each dummy, and each product of numeric features up to
    `degree`. A category is compared with its level in `references`, or else its first. A target of two classes makes
    it logistic, for the second.
    """

    type: Literal["coefficients"]
    target: str
    features: Sequence[str]
    degree: NotRequired[int | None]
    references: NotRequired[Mapping[str, Cell]]


class PredictionStatistic(TypedDict):
    """The target's mean `at` these values of the features; for two classes, the probability of the second."""

    type: Literal["prediction"]
    target: str
    features: Sequence[str]
    at: NotRequired[Mapping[str, Cell]]
    degree: NotRequired[int | None]
    references: NotRequired[Mapping[str, Cell]]


class CustomStatistic(TypedDict):
    type: Literal["custom"]
    of: OwnCode
    shuffle: NotRequired[str | None]


Statistic: TypeAlias = MeanStatistic | MedianStatistic | QuantileStatistic | SdStatistic | ProportionStatistic | DifferenceStatistic | RatioStatistic | PairedStatistic | CorrelationStatistic | PortfolioStatistic | CoefficientsStatistic | PredictionStatistic | CustomStatistic | Callable[..., Any]


class StudyRequest(TypedDict):
    population: Population
    n: int
    datasets: int
    models: Sequence[Model]
    estimators: Sequence[Estimator]
    loss: NotRequired[Loss | None]
    rng: NotRequired[Rng]
    seed: NotRequired[int | None]


class SummarizeRequest(TypedDict):
    series: Sequence[Sequence[float | None]]
    bins: NotRequired[int | None]
    range: NotRequired[Sequence[float] | None]


class TrueFunctionRequest(TypedDict):
    population: Population
    grid: Grid


TunerScheme: TypeAlias = Scheme
