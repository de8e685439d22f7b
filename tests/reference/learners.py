"""The lasso, boosting, forests, imputing and series; and what follows choosing a model."""

import numpy as np
from common import FIVE_FOLDS, INLINE, MADE_UP, TABLES, case, design, in_five_folds, logistic, polynomial, row_losses, scaled
from sklearn import model_selection as ms
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.feature_selection import SelectKBest, f_classif, f_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

MIXED = ["u", "site", "v"]


def pooled(fit, x, y, loss="squared"):
    return np.concatenate([row_losses(fit.fit(x[train], y[train]), x[test], y[test], loss) for train, test in FIVE_FOLDS.split(x)]).mean()


def net(penalty, mix=1):
    return ElasticNet(penalty, l1_ratio=mix, tol=1e-14, max_iter=1_000_000)


def lasso():
    rng = np.random.default_rng(5)
    wide = {f"x{i}": column for i, column in enumerate((rng.normal(size=(30, 20)) + 2 * rng.normal(size=20)).round(2))}
    INLINE["wide"] = TABLES["wide"] = wide | dict(y=(wide["x0"] - wide["x1"] + rng.normal(size=20)).round(2))
    lambdas = [0.03, 1, 0.3, 0.003]
    cars = ["cylinders", "displacement", "horsepower", "weight", "year"]
    for name, data, target, features, options in [
        ("with a category", "made-up", "y", MIXED, {}),
        ("mixed with ridge", "made-up", "y", MIXED, dict(mix=0.2)),
        ("of more features than rows", "wide", "y", list(wide), {}),
        ("of unscaled, correlated features", "Auto.csv", "mpg", cars, dict(scale="none")),
    ]:
        wrap = make_pipeline if "scale" in options else scaled
        errors = [pooled(wrap(net(penalty, options.get("mix", 1))), design(data, features), TABLES[data][target]) for penalty in lambdas]
        request = in_five_folds(target, features, {"type": "lasso", "lambda": lambdas} | options)
        case(f"a lasso path {name}", data, "crossValidate", request, {"candidates.*.error": errors}, 1e-7)


def screening():
    x = design("made-up", ["u", "v", "w"])
    for target, loss, score, fit, inner in [
        ("y", "squared", f_regression, scaled(Ridge(2)), {"type": "ridge", "lambda": 2}),
        ("two", "log", f_classif, scaled(logistic(0)), dict(type="logistic")),
    ]:
        y, select = MADE_UP[target], SelectKBest(score, k=2)
        errors = {False: pooled(make_pipeline(select, fit), x, y, loss), True: pooled(fit, select.fit_transform(x, y), y, loss)}
        for leak, error in errors.items():
            request = in_five_folds(target, ["u", "v", "w"], dict(type="screened", model=inner, keep=2, leak=leak), loss=loss)
            case(f"screening for {target} {'before' if leak else 'inside'} the folds", "made-up", "crossValidate", request, {"candidates.0.error": error})


def ensembles():
    x = design("made-up", ["u", "v"])
    for target, loss, kind in [("y", "squared", GradientBoostingRegressor), ("two", "log", GradientBoostingClassifier), ("three", "log", GradientBoostingClassifier)]:
        # Large leaves, since scikit-learn picks at random among equally good cuts.
        fit = lambda trees: kind(n_estimators=trees, learning_rate=0.2, max_depth=2, min_samples_leaf=9, random_state=0)
        model = dict(type="boost", trees=[3, 25], rate=0.2, maxDepth=2, minLeaf=9)
        expect = {"candidates.*.error": [pooled(fit(trees), x, MADE_UP[target], loss) for trees in [3, 25]]}
        case(f"boosting {target}", "made-up", "crossValidate", in_five_folds(target, ["u", "v"], model, loss=loss), expect, 1e-6)
    cars = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"]
    x, y = design("Auto.csv", cars), TABLES["Auto.csv"]["mpg"]
    for tries in [1, 2, 6]:
        fit = RandomForestRegressor(1000, max_features=tries, oob_score=True, random_state=0)
        expect = dict(error=pooled(fit, x, y), outOfBagError=np.mean((fit.fit(x, y).oob_prediction_ - y) ** 2))
        case(f"a forest of {tries} tries, roughly", "Auto.csv", "fit", in_five_folds("mpg", cars, dict(type="forest", trees=1000, tries=tries)), expect, 0.03)
    for target in ["two", "three"]:
        error = pooled(RandomForestClassifier(1000, random_state=0), design("made-up", ["u", "v", "w"]), MADE_UP[target], "brier")
        request = in_five_folds(target, ["u", "v", "w"], dict(type="forest", trees=1000), loss="brier")
        case(f"a forest of {target} classes, roughly", "made-up", "fit", request, dict(error=error), 0.03)


def imputing():
    gaps = {"u": np.arange(83) % 6 == 0, "site": np.arange(83) % 9 == 1, "v": np.arange(83) == 40}
    INLINE["gappy"] = {name: np.where(gap, None, MADE_UP[name]) for name, gap in gaps.items()} | dict(y=MADE_UP["y"])
    TABLES["filled"] = {name: np.where(gap, "~" if name == "site" else np.nan, MADE_UP[name]) for name, gap in gaps.items()}
    for model, fit in [
        (dict(type="linear"), LinearRegression()),
        ({"type": "ridge", "lambda": 20}, Ridge(20)),
        (dict(type="knn", k=4), KNeighborsRegressor(4)),
    ]:
        error = pooled(make_pipeline(SimpleImputer(strategy="median", add_indicator=True), scaled(fit)), design("filled", MIXED), MADE_UP["y"])
        request = in_five_folds("y", MIXED, model, missing="impute")
        case(f"{model['type']} with its gaps filled in each fold", "gappy", "crossValidate", request, {"rows": 83, "candidates.0.error": error})


def series():
    y = MADE_UP["y"]
    splits = list(ms.TimeSeriesSplit(6, test_size=4, max_train_size=58, gap=2).split(y))
    scheme = dict(method="rollingOrigin", k=6, horizon=4, window=58, gap=2)
    case("a horizon and a window", "made-up", "split", dict(scheme=scheme), {"splits.*.train": [s[0] for s in splits], "splits.*.test": [s[1] for s in splits]})
    errors = [np.mean((y[test] - y[train[-1]]) ** 2) for train, test in splits]
    request = dict(target="y", models=[dict(type="lastValue")], scheme=scheme)
    case("the last value", "made-up", "crossValidate", request, {"candidates.0.foldErrors": errors})


def coefficients():
    x = design("made-up", ["u", "v"])
    monomials = PolynomialFeatures(2).fit_transform(x)
    # Whatever a fit scales, its predictions are a polynomial in the features, which least squares recovers.
    recovered = lambda terms, predictions: np.linalg.lstsq(terms, predictions)[0]
    for model, fit in [
        (dict(type="linear", degree=2), polynomial(2, LinearRegression())),
        ({"type": "ridge", "degree": 2, "lambda": 7}, polynomial(2, Ridge(7))),
    ]:
        expect = {"coefficients.*.value": recovered(monomials, fit.fit(x, MADE_UP["y"]).predict(x))}
        case(f"{model['type']}'s coefficients of degree 2", "made-up", "fit", dict(target="y", features=["u", "v"], models=[model]), expect)
    x = design("made-up", MIXED)
    terms = PolynomialFeatures(1).fit_transform(x)
    expect = {"coefficients.*.value": recovered(terms, scaled(net(0.1)).fit(x, MADE_UP["y"]).predict(x))}
    case("the lasso's coefficients", "made-up", "fit", dict(target="y", features=MIXED, models=[{"type": "lasso", "lambda": 0.1}]), expect)
    for target, penalty, positive in [("two", 0, "yes"), ("two", 2, "no"), ("three", 0, "top")]:
        logs = scaled(logistic(penalty)).fit(x, MADE_UP[target]).predict_log_proba(x)
        values = recovered(terms, logs[:, 1:] - logs[:, :1]).T.ravel() * (-1 if positive == "no" else 1)
        request = dict(target=target, features=MIXED, models=[{"type": "logistic", "lambda": penalty}], positive=positive)
        case(f"logistic coefficients for {positive}", "made-up", "fit", request, {"coefficients.*.value": values}, 1e-6)


def new_rows():
    x, y = design("made-up", MIXED), MADE_UP["y"]
    INLINE["new"] = dict(v=[0.5, -2], site=["west", "north"], u=[1, 0.25])
    new = np.array([[1, 0, 1, 0.5], [0.25, 1, 0, -2]])
    for scheme, folds in [(dict(method="kfold", k=5), FIVE_FOLDS), (dict(method="loo"), ms.LeaveOneOut())]:
        lows, highs = [], []
        for train, test in folds.split(x):
            fit = LinearRegression().fit(x[train], y[train])
            residuals = np.abs(y[test] - fit.predict(x[test]))[:, None]
            lows += list(fit.predict(new) - residuals)
            highs += list(fit.predict(new) + residuals)
        # With 83 rows and a level of 0.75, α(n + 1) is 21 and (1 − α)(n + 1) is 63.
        expect = dict(values=LinearRegression().fit(x, y).predict(new), low=np.sort(lows, axis=0)[20], high=np.sort(highs, axis=0)[62])
        request = in_five_folds("y", MIXED, dict(type="linear")) | dict(scheme=scheme)
        case(f"CV+ by {scheme['method']}", "made-up", "fit", request, expect, newRows="new", options=dict(level=0.75))


def learning_curve():
    x, y = design("made-up", ["u", "v"]), MADE_UP["y"]
    errors, train_errors = [], []
    for size in [10, 33, 66]:
        fits = [(LinearRegression().fit(x[train[:size]], y[train[:size]]), train[:size], test) for train, test in FIVE_FOLDS.split(x)]
        errors.append(np.concatenate([row_losses(fit, x[test], y[test], "squared") for fit, _, test in fits]).mean())
        train_errors.append(np.mean([row_losses(fit, x[train], y[train], "squared").mean() for fit, train, _ in fits]))
    request = in_five_folds("y", ["u", "v"], dict(type="linear"), sizes=[10, 0.5, 1], shuffle=False)
    expect = {"sizes": [10, 33, 66], "candidates.0.errors": errors, "candidates.0.trainErrors": train_errors}
    case("a learning curve", "made-up", "learningCurve", request, expect)


GROUPS = [lasso, screening, ensembles, imputing, series, coefficients, new_rows, learning_curve]
