"""Metrics, their curves and intervals, and choosing by them."""

import numpy as np
from common import FIVE_FOLDS, MADE_UP, case, design, in_five_folds, logistic, scaled
from scipy import special, stats
from sklearn import metrics
from sklearn import model_selection as ms
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

X = design("made-up", ["u", "v"])


def interval(values, tested, trained):
    margin = stats.t.ppf(0.975, len(values) - 1) * np.sqrt(np.var(values, ddof=1) * (1 / len(values) + tested / trained))
    return [np.mean(values) - margin, np.mean(values) + margin]


def expected(scorers, y, held_out):
    expect = {}
    for name, score in scorers.items():
        folds = [score(y[test], held_out[test]) for _, test in FIVE_FOLDS.split(X)]
        values = dict(folds=folds, mean=np.mean(folds), pooled=score(y, held_out), interval=interval(folds, 1, 4))
        expect |= {f"candidates.0.metrics.{name}.{field}": value for field, value in values.items()}
    return expect


def numbers():
    scorers = dict(rmse=metrics.root_mean_squared_error, mae=metrics.mean_absolute_error, r2=metrics.r2_score)
    held_out = ms.cross_val_predict(LinearRegression(), X, MADE_UP["y"], cv=FIVE_FOLDS)
    request = in_five_folds("y", ["u", "v"], dict(type="linear"), metrics=list(scorers))
    case("RMSE, MAE and R²", "made-up", "crossValidate", request, expected(scorers, MADE_UP["y"], held_out))
    for k, repeats in [(2, 1), (3, 7), (4, 300)]:
        folds = ms.RepeatedKFold(n_splits=k, n_repeats=repeats, random_state=3)
        errors = -ms.cross_val_score(LinearRegression(), X, MADE_UP["y"], cv=folds, scoring="neg_mean_squared_error")
        own = request | dict(scheme=dict(method="kfold", k=k, repeats=repeats), metrics=[])
        case(f"the error's interval from {k * repeats} splits", "made-up", "crossValidate", own, {"candidates.0.interval": interval(errors, 1, k - 1)})


def classes():
    for target, positive in [("two", "yes"), ("two", "no"), ("three", "mid")]:
        y, names = MADE_UP[target], np.unique(MADE_UP[target])
        event = list(names).index(positive)
        held_out = ms.cross_val_predict(scaled(logistic(1)), X, y, cv=FIVE_FOLDS, method="predict_proba")
        ranked = slice(None) if target == "three" else event
        scorers = dict(
            auc=lambda y, p: metrics.roc_auc_score((y[:, None] == names)[:, ranked], p[:, ranked]),
            averagePrecision=lambda y, p: metrics.average_precision_score((y[:, None] == names)[:, ranked], p[:, ranked]),
            balancedAccuracy=lambda y, p: metrics.balanced_accuracy_score(y, names[p.argmax(axis=1)]),
            calibrationSlope=lambda y, p: logistic(0).fit(special.logit(p[:, [event]]), y == positive).coef_[0, 0],
        )
        false, true, thresholds = metrics.roc_curve(y == positive, held_out[:, event], drop_intermediate=False)
        observed, predicted = calibration_curve(y == positive, held_out[:, event], n_bins=10, strategy="quantile")
        curves = {
            "thresholds": thresholds[1:],
            "falsePositiveRate": false[1:],
            "truePositiveRate": true[1:],
            "precision": metrics.precision_recall_curve(y == positive, held_out[:, event])[0][-2::-1],
            "calibration.*.observed": observed,
            "calibration.*.predicted": predicted,
        }
        expect = expected(scorers, y, held_out) | {f"candidates.0.curves.{name}": value for name, value in curves.items()}
        model = {"type": "logistic", "lambda": 1}
        request = in_five_folds(target, ["u", "v"], model, metrics=list(scorers), positive=positive, keep=["curves", "probabilities"])
        case(f"metrics and curves of {positive}", "made-up", "crossValidate", request, expect | {"candidates.0.probabilities": held_out}, 1e-6)


def choosing():
    y, grid = MADE_UP["two"], dict(n_neighbors=[1, 3, 9, 27])
    model = dict(type="knn", k=grid["n_neighbors"], scale="none")
    search = ms.GridSearchCV(KNeighborsClassifier(), grid, cv=FIVE_FOLDS, scoring="average_precision")
    means = search.fit(X, y == "yes").cv_results_["mean_test_score"]
    expect = {"ranking": np.argsort(-means), "best": search.best_index_, "candidates.*.metrics.averagePrecision.mean": means}
    request = in_five_folds("two", ["u", "v"], model, selectBy="averagePrecision")
    case("choosing by a metric with ties", "made-up", "crossValidate", request, expect)
    search.set_params(scoring="roc_auc")
    chosen = [search.fit(X[train], y[train]).best_index_ for train, _ in FIVE_FOLDS.split(X)]
    tuned = dict(type="tuned", models=[model], scheme=dict(method="kfold", k=5))
    for whose, request in [
        ("its own", in_five_folds("two", ["u", "v"], tuned | dict(selectBy="auc"))),
        ("the request's", in_five_folds("two", ["u", "v"], tuned, selectBy="auc")),
    ]:
        case(f"tuning by {whose} metric", "made-up", "crossValidate", request, {"candidates.0.choices.*.index": chosen})


def optimism():
    y, rng = MADE_UP["two"], np.random.default_rng(3)
    auc = lambda fit, rows: metrics.roc_auc_score(y[rows], fit.predict_proba(X[rows])[:, 1])
    resamples, everyone = [rng.integers(0, len(y), len(y)) for _ in range(12)], slice(None)
    fits = [logistic(0).fit(X[rows], y[rows]) for rows in resamples]
    gap = np.mean([auc(fit, rows) - auc(fit, everyone) for fit, rows in zip(fits, resamples)])
    apparent = auc(logistic(0).fit(X, y), everyone)
    values = dict(apparent=apparent, optimism=gap, corrected=apparent - gap)
    request = dict(target="two", features=["u", "v"], models=[dict(type="logistic")], metrics=["auc"], repeats=12, seed=3, rng="python")
    case("AUC corrected for optimism", "made-up", "bootstrapError", request, {f"candidates.0.metrics.auc.{k}": v for k, v in values.items()})


GROUPS = [numbers, classes, choosing, optimism]
