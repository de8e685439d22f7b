"""Writes python.json: what scikit-learn, SciPy and exact arithmetic give for the engine's requests.

Run `python3 tests/reference/generate.py`. It also needs `arch`. The tests read only the JSON.
"""

import json
from fractions import Fraction

import inference
import learners
import numpy as np
import scipy
import scores
import sklearn
from common import HERE, INLINE, MADE_UP, TABLES, case, cases, design, logistic, polynomial, row_losses, scaled
from scipy import stats
from scipy.interpolate import make_smoothing_spline
from sklearn import metrics
from sklearn import model_selection as ms
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


class Spline:
    """SciPy's smoothing spline, with tied x merged and straight lines beyond the knots."""

    def __init__(self, penalty):
        self.penalty = penalty

    def fit(self, x, y):
        knots, knot_of, counts = np.unique(x[:, 0], return_inverse=True, return_counts=True)
        self.ends = knots[[0, -1]]
        self.curve = make_smoothing_spline(knots, np.bincount(knot_of, y) / counts, counts, self.penalty)
        return self

    def predict(self, x):
        inside = x[:, 0].clip(*self.ends)
        return self.curve(inside) + self.curve(inside, 1) * (x[:, 0] - inside)


class KernelRidgeWithIntercept:
    """Solves the bordered system, since scikit-learn's KernelRidge has no intercept."""

    def __init__(self, penalty, gamma, scaler):
        self.penalty, self.gamma, self.scaler = penalty, gamma, scaler

    def kernel(self, x):
        return metrics.pairwise.rbf_kernel(self.scaler.transform(x), self.scaler.transform(self.x), self.gamma)

    def fit(self, x, y):
        self.x, ones = x, np.ones((len(y), 1))
        system = np.block([[self.kernel(x) + self.penalty * np.eye(len(y)), ones], [ones.T, 0]])
        self.solution = np.linalg.solve(system, np.append(y, 0))
        return self

    def predict(self, x):
        return self.kernel(x) @ self.solution[:-1] + self.solution[-1]


class ExactRidge:
    """Ridge on raw powers of one feature, in rational arithmetic."""

    def __init__(self, degree, penalty):
        self.degree, self.penalty = degree, Fraction(penalty)

    def powers(self, x):
        return np.array([[Fraction(value) ** power for power in range(self.degree + 1)] for value in x[:, 0]])

    def fit(self, x, y):
        powers = self.powers(x)
        system = powers.T @ np.column_stack([powers, [Fraction(value) for value in y]])
        for i in range(1, self.degree + 1):
            system[i, i] += self.penalty
        for i in range(self.degree + 1):
            pivot = system[i] / system[i, i]
            system -= np.outer(system[:, i], pivot)
            system[i] = pivot
        self.coefficients = system[:, -1]
        return self

    def predict(self, x):
        return (self.powers(x) @ self.coefficients).astype(float)


FOLDS = dict(method="kfold", k=5), ms.KFold(5, shuffle=True, random_state=7)
LOO = dict(method="loo"), ms.LeaveOneOut()
PYTHON = dict(seed=7, rng="python")


def cross_validation(name, target, features, model, fits, loss="squared", scheme=FOLDS, data="made-up", tolerance=1e-8):
    x, y = design(data, features), TABLES[data][target]
    expect, errors, spreads = {}, [], []
    for i, fit in enumerate(fits):
        losses = [row_losses(fit.fit(x[a], y[a]), x[b], y[b], loss) for a, b in scheme[1].split(x, y)]
        folds, pooled = [own.mean() for own in losses], np.concatenate(losses)
        errors.append(pooled.mean())
        spreads.append(stats.sem(folds))
        fields = dict(
            error=errors[-1],
            meanOfFolds=np.mean(folds),
            se=spreads[-1],
            pointSe=pooled.std() / len(pooled) ** 0.5,
            trainError=row_losses(fit.fit(x, y), x, y, loss).mean(),
        )
        expect |= {f"candidates.{i}.{field}": value for field, value in fields.items()}
    best = np.argmin(errors)
    expect |= dict(best=best, oneSe=np.argmax(errors <= errors[best] + spreads[best]))
    request = dict(target=target, features=features, models=[model], loss=loss, scheme=scheme[0], **PYTHON)
    case(name, data, "crossValidate", request, expect, tolerance)


def schemes():
    for scheme, splitter in [
        FOLDS,
        (dict(method="kfold", k=4, shuffle=False), ms.KFold(4)),
        (dict(method="kfold", k=3, repeats=2), ms.RepeatedKFold(n_splits=3, n_repeats=2, random_state=7)),
        (dict(method="kfold", k=4, strata="three"), ms.StratifiedKFold(4, shuffle=True, random_state=7)),
        (dict(method="kfold", k=4, strata="three", shuffle=False), ms.StratifiedKFold(4)),
        (
            dict(method="kfold", k=3, repeats=2, strata="three"),
            ms.RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=7),
        ),
        (dict(method="holdout", test=20), ms.ShuffleSplit(1, test_size=20, random_state=7)),
        (dict(method="monteCarlo", test=9, repeats=3), ms.ShuffleSplit(3, test_size=9, random_state=7)),
        (dict(method="rollingOrigin", k=4, gap=3), ms.TimeSeriesSplit(4, gap=3)),
        (dict(method="loo", groups="site"), ms.LeaveOneGroupOut()),
        (dict(method="custom", column="site"), ms.LeaveOneGroupOut()),
    ]:
        groups = MADE_UP["site"] if isinstance(splitter, ms.LeaveOneGroupOut) else None
        train, test = zip(*splitter.split(MADE_UP["u"], MADE_UP["three"], groups))
        expect = {"splits.*.train": list(map(sorted, train)), "splits.*.test": list(map(sorted, test))}
        case(f"rows of {json.dumps(scheme)}", "made-up", "split", dict(scheme=scheme, **PYTHON), expect)
    for seed in [0, 2**32 - 1]:
        rng = np.random.default_rng(seed)
        request = dict(scheme=dict(method="bootstrap", repeats=2), seed=seed, rng="python")
        expect = {"splits.*.train": [sorted(rng.integers(0, 83, 83)) for _ in range(2)]}
        case(f"NumPy's resamples at seed {seed}", "made-up", "split", request, expect)


def regression():
    mixed, lambdas = ["u", "site", "v"], [1e3, 100, 30, 10, 3, 1, 0.1, 0.01, 1e-4]
    check = cross_validation
    for loss in ["squared", "absolute"]:
        fits = [polynomial(degree, LinearRegression()) for degree in [1, 2, 3]]
        check(f"polynomials, {loss} loss", "y", ["u", "v"], dict(type="linear", degree=[1, 2, 3]), fits, loss)
    check("least squares with a category", "y", mixed, dict(type="linear"), [LinearRegression()], scheme=LOO)
    check("the mean", "y", mixed, dict(type="baseline"), [DummyRegressor()])
    fits = [scaled(Ridge(penalty)) for penalty in lambdas]
    check("a ridge path with a category", "y", mixed, dict(type="ridge", **{"lambda": lambdas}), fits)
    model = dict(type="ridge", degree=3, **{"lambda": [10, 0.1]})
    fits = [polynomial(3, Ridge(penalty)) for penalty in [10, 0.1]]
    check("cubic ridge, scaled in each fold", "y", ["u", "v"], model, fits, scheme=LOO)
    model = dict(type="ridge", scale="none", **{"lambda": lambdas})
    check("unscaled ridge, closed form", "y", mixed, model, list(map(Ridge, lambdas)), scheme=LOO)
    model = dict(type="kernelRidge", gamma=0.3, intercept=False, scale="train", **{"lambda": lambdas})
    fits = [scaled(KernelRidge(penalty, kernel="rbf", gamma=0.3)) for penalty in lambdas]
    check("kernel ridge without an intercept", "y", mixed, model, fits)
    fits = [KernelRidgeWithIntercept(penalty, 0.3, StandardScaler().fit(design("made-up", mixed))) for penalty in lambdas]
    model = dict(type="kernelRidge", gamma=0.3, **{"lambda": lambdas})
    check("kernel ridge, closed form", "y", mixed, model, fits, scheme=LOO)
    model = dict(type="spline", **{"lambda": [10, 0.1, 1e-3]})
    check("splines", "y", ["u"], model, list(map(Spline, [10, 0.1, 1e-3])), scheme=LOO, tolerance=1e-6)
    model = dict(type="spline", **{"lambda": [1e5, 100]})
    check("splines with tied x", "mpg", ["horsepower"], model, [Spline(1e5), Spline(100)], data="Auto.csv")
    fits = [scaled(KNeighborsRegressor(k)) for k in [40, 6, 1]]
    check("KNN with a category", "y", mixed, dict(type="knn", k=[40, 6, 1]), fits)
    check("unscaled KNN", "y", ["u", "v", "w"], dict(type="knn", k=4, scale="none"), [KNeighborsRegressor(4)], scheme=LOO)
    fits = [DecisionTreeRegressor(max_leaf_nodes=leaves, min_samples_leaf=4, random_state=0) for leaves in [2, 5, 9]]
    check("trees by leaves", "y", ["u", "v"], dict(type="tree", maxLeaves=[2, 5, 9], minLeaf=4), fits)
    fits = [DecisionTreeRegressor(max_depth=depth, min_samples_split=20, random_state=0) for depth in [1, 4]]
    check("trees by depth", "y", ["u"], dict(type="tree", maxDepth=[1, 4], minSplit=20), fits)


def ill_conditioned():
    def check(name, model, fits, data="years", target="y", feature="year", scheme=LOO):
        cross_validation(name, target, [feature], model, fits, scheme=scheme, data=data, tolerance=1e-6)

    check("degrees 4 and 9 in calendar years", dict(type="linear", degree=[4, 9]), [ExactRidge(4, 0), ExactRidge(9, 0)])
    auto = dict(data="Auto.csv", target="mpg", feature="horsepower", scheme=FOLDS)
    check("degree 12 in horsepower", dict(type="linear", degree=12), [ExactRidge(12, 0)], **auto)
    model = dict(type="ridge", degree=15, **{"lambda": 0})
    check("unpenalized ridge of degree 15", model, [ExactRidge(15, 0)], **auto)
    for degree in [2, 3, 4]:
        model = dict(type="ridge", degree=degree, scale="none", **{"lambda": [1, 1e-6]})
        check(f"unscaled ridge of degree {degree} in calendar years", model, [ExactRidge(degree, 1), ExactRidge(degree, 1e-6)])
    model = dict(type="ridge", degree=8, scale="none", **{"lambda": 1})
    check("unscaled ridge of degree 8 in horsepower", model, [ExactRidge(8, 1)], **auto)


def classification():
    mixed, check = ["u", "site", "v"], cross_validation
    for target in ["two", "three"]:
        for loss in ["misclassification", "log", "brier"]:
            model = dict(type="logistic", **{"lambda": [20, 0.5, 0]})
            fits = [scaled(logistic(penalty)) for penalty in [20, 0.5, 0]]
            check(f"logistic for {target} classes, {loss}", target, mixed, model, fits, loss, tolerance=1e-6)
        model = dict(type="logistic", degree=2, **{"lambda": [2, 0]})
        fits = [polynomial(2, logistic(penalty)) for penalty in [2, 0]]
        check(f"quadratic logistic for {target} classes", target, ["u", "v"], model, fits, "log", tolerance=1e-6)
        fits = [scaled(KNeighborsClassifier(k)) for k in [15, 4]]
        check(f"KNN for {target} classes", target, mixed, dict(type="knn", k=[15, 4]), fits, "log")
        fits = [DecisionTreeClassifier(max_depth=depth, min_samples_leaf=9, random_state=0) for depth in [1, 2]]
        check(f"trees for {target} classes", target, ["u", "v"], dict(type="tree", maxDepth=[1, 2], minLeaf=9), fits, "brier")
        check(f"the shares of {target} classes", target, mixed, dict(type="baseline"), [DummyClassifier()], "brier")
    fits = [scaled(KNeighborsClassifier(k)) for k in [9, 1]]
    check("KNN's votes", "two", mixed, dict(type="knn", k=[9, 1]), fits, "misclassification", LOO)


def nested():
    x, y, ks = design("made-up", ["u", "v"]), MADE_UP["y"], [20, 8, 3, 1]
    # Inner folds of equal size, where the pooled error is GridSearchCV's mean of folds.
    outer = ms.ShuffleSplit(4, test_size=23, random_state=7)
    grid = {"kneighborsregressor__n_neighbors": ks}
    inner = ms.KFold(3, shuffle=True, random_state=7)
    search = ms.GridSearchCV(scaled(KNeighborsRegressor()), grid, cv=inner, scoring="neg_mean_squared_error")
    errors, choices, inner_errors = [], [], []
    for train, test in outer.split(x):
        search.fit(x[np.sort(train)], y[np.sort(train)])
        errors.append(-search.score(x[test], y[test]))
        choices.append(ks[search.best_index_])
        inner_errors.append(-search.best_score_)
    model = dict(type="tuned", models=[dict(type="knn", k=ks)], scheme=dict(method="kfold", k=3))
    scheme = dict(method="monteCarlo", test=23, repeats=4)
    request = dict(target="y", features=["u", "v"], models=[model], scheme=scheme, **PYTHON)
    expect = {"foldErrors": errors, "choices.*.model.k": choices, "choices.*.innerError": inner_errors}
    case("nested resampling", "made-up", "crossValidate", request, {f"candidates.0.{k}": v for k, v in expect.items()})


def bootstrap_errors():
    for target, loss, model, fit in [
        ("y", "squared", dict(type="ridge", **{"lambda": 3}), scaled(Ridge(3))),
        ("y", "absolute", dict(type="knn", k=3), scaled(KNeighborsRegressor(3))),
        ("two", "misclassification", dict(type="knn", k=1), scaled(KNeighborsClassifier(1))),
        ("three", "log", dict(type="logistic", **{"lambda": 1}), scaled(logistic(1))),
        ("three", "brier", dict(type="knn", k=7), scaled(KNeighborsClassifier(7))),
    ]:
        x, y, rng = design("made-up", ["u", "site", "v"]), MADE_UP[target], np.random.default_rng(7)
        bags = [rng.integers(0, 83, 83) for _ in range(25)]
        losses = np.array([row_losses(fit.fit(x[bag], y[bag]), x, y, loss) for bag in bags])
        left_out = np.ma.array(losses, mask=[np.isin(range(83), bag) for bag in bags])
        err, err1 = row_losses(fit.fit(x, y), x, y, loss).mean(), left_out.mean(axis=0).mean()
        gamma = np.mean([row_losses(fit, x, np.roll(y, shift), loss) for shift in range(83)])
        rate = min(1, (err1 - err) / (gamma - err)) if min(err1, gamma) > err else 0
        optimism = np.mean([own.mean() - own[bag].mean() for own, bag in zip(losses, bags)])
        e632 = 0.368 * err + 0.632 * err1
        fields = dict(
            trainError=err,
            optimism=optimism,
            corrected=err + optimism,
            outOfBag=left_out.mean(axis=1).mean(),
            leaveOneOut=err1,
            noInformation=gamma,
            overfitRate=rate,
            e632=e632,
            e632plus=e632 + (min(err1, gamma) - err) * 0.368 * 0.632 * rate / (1 - 0.368 * rate),
        )
        request = dict(target=target, features=["u", "site", "v"], models=[model], loss=loss, repeats=25, **PYTHON)
        expect = {f"candidates.0.{field}": value for field, value in fields.items()}
        case(f"bootstrap estimates of {loss} loss", "made-up", "bootstrapError", request, expect, 1e-7)


def intervals():
    u, y, is_yes = MADE_UP["u"], MADE_UP["y"], MADE_UP["two"] == "yes"

    def share(rows):
        (xx, xy), (_, yy) = np.cov(u[rows], y[rows])
        return (yy - xy) / (xx + yy - 2 * xy)

    x = np.column_stack([np.ones(83), design("made-up", ["site", "u"])])
    coefficients = dict(type="coefficients", target="y", features=["site", "u"])
    for statistic, term, measure in [
        (dict(type="mean", column="y"), 0, lambda rows: y[rows].mean()),
        (dict(type="median", column="y"), 0, lambda rows: np.median(y[rows])),
        (dict(type="quantile", column="y", p=0.8), 0, lambda rows: np.quantile(y[rows], 0.8)),
        (dict(type="sd", column="y"), 0, lambda rows: y[rows].std(ddof=1)),
        (dict(type="proportion", column="two", value="yes"), 0, lambda rows: is_yes[rows].mean()),
        (
            dict(type="difference", column="y", by="two"),
            0,
            lambda rows: y[rows][~is_yes[rows]].mean() - y[rows][is_yes[rows]].mean(),
        ),
        (dict(type="correlation", x="u", y="y"), 0, lambda rows: np.corrcoef(u[rows], y[rows])[0, 1]),
        (dict(type="portfolio", x="u", y="y"), 0, share),
        *[(coefficients, i, lambda rows, i=i: np.linalg.lstsq(x[rows], y[rows])[0][i]) for i in range(4)],
    ]:
        estimate = measure(np.arange(83))
        expect = dict(estimate=estimate)
        for method in ["basic", "percentile", "bca"]:
            options = dict(n_resamples=600, confidence_level=0.9, method=method, vectorized=False)
            result = stats.bootstrap([np.arange(83)], lambda rows: measure(rows.astype(int)), rng=np.random.default_rng(7), **options)
            expect[method] = list(result.confidence_interval)
        expect |= dict(se=result.standard_error, bias=result.bootstrap_distribution.mean() - estimate)
        request = dict(statistic=statistic, repeats=600, level=0.9, **PYTHON)
        expect = {f"terms.{term}.{field}": value for field, value in expect.items()}
        case(f"intervals of {statistic['type']}, term {term}", "made-up", "bootstrap", request, expect)


def comparisons():
    x, y = design("made-up", ["u", "v"]), MADE_UP["y"]
    splits = list(ms.RepeatedKFold(n_splits=4, n_repeats=8, random_state=7).split(x))
    first, second = [
        -ms.cross_val_score(scaled(KNeighborsRegressor(k)), x, y, cv=splits, scoring="neg_mean_squared_error") for k in [2, 4]
    ]
    gaps, sizes = first - second, np.array([len(test) for _, test in splits])
    t = gaps.mean() / np.sqrt((1 / 32 + 1 / 3) * gaps.var(ddof=1))
    by_repeat = (gaps * sizes).reshape(8, 4).sum(axis=1) / 83
    expect = {
        "differences": gaps,
        "correctedT.t": t,
        "correctedT.df": 31,
        "correctedT.p": 2 * stats.t.sf(abs(t), 31),
        "wilcoxon.statistic": stats.wilcoxon(by_repeat, alternative="greater").statistic,
        "wilcoxon.p": stats.wilcoxon(by_repeat).pvalue,
        "candidates.0.se": stats.sem(first.reshape(8, 4), axis=1).mean(),
    }
    scheme = dict(method="kfold", k=4, repeats=8)
    request = dict(target="y", features=["u", "v"], models=[dict(type="knn", k=[2, 4])], scheme=scheme, **PYTHON)
    case("two models on shared folds", "made-up", "compare", request, expect)
    rng = np.random.default_rng(3)
    for name, gaps, method in [
        ("exact", rng.normal(0.3, size=45).round(6), "exact"),
        ("with ties and zeros", np.array([3, -1, 1, 0, 2, 2, -3, 5, 3, 0, 4.0]), stats.PermutationMethod(np.inf)),
        ("beyond 200 pairs", rng.integers(-6, 9, 300), "asymptotic"),
    ]:
        positive = stats.wilcoxon(gaps, alternative="greater", method=method).statistic
        case(f"Wilcoxon {name}", None, "wilcoxon", gaps, dict(statistic=positive, p=stats.wilcoxon(gaps, method=method).pvalue))


for group in [schemes, regression, ill_conditioned, classification, nested, bootstrap_errors, intervals, comparisons]:
    group()
for group in scores.GROUPS + learners.GROUPS + inference.GROUPS:
    group()


def plain(value):
    return json.dumps(value, default=lambda array: array.tolist(), separators=(",", ":"), allow_nan=False)


source = f"scikit-learn {sklearn.__version__}, SciPy {scipy.__version__}, NumPy {np.__version__}"
lines = ",\n".join(map(plain, cases))
(HERE / "python.json").write_text(f'{{"source":{plain(source)},\n"tables":{plain(INLINE)},\n"cases":[\n{lines}\n]}}\n')
