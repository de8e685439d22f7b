"""The tables, the list of cases, and what several groups of cases share."""

import csv
from pathlib import Path

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

HERE = Path(__file__).parent
cases = []


def made_up():
    """Continuous features, so that no answer depends on how a library breaks ties."""
    rng = np.random.default_rng(2024)
    u, v, w = rng.normal(size=(3, 83)).round(4)
    site = rng.choice(["east", "north", "west"], 83)
    y = (np.sin(2 * u) + v * v + (site == "west") + rng.normal(size=83) / 2).round(4)
    two = np.where(u - v / 2 + 1.5 * rng.normal(size=83) > 0, "yes", "no")
    three = np.array(["low", "mid", "top"])[np.digitize(v + 1.5 * rng.normal(size=83), [-0.7, 0.7])]
    return dict(u=u, v=v, w=w, site=site, y=y, two=two, three=three)


def read(name):
    with open(HERE / "../../data" / name) as file:
        header, *rows = csv.reader(file)

    def typed(cells):
        try:
            return np.array(cells, dtype=float)
        except ValueError:
            return np.array(cells)

    return dict(zip(header, map(typed, zip(*rows))))


INLINE = {
    "made-up": made_up(),
    "years": dict(year=np.arange(1995.0, 2013), y=np.array([2.0, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5, 9, 0, 4, 5, 2, 3])),
}
TABLES = INLINE | {"Auto.csv": read("Auto.csv")}
MADE_UP = TABLES["made-up"]


def case(name, data, call, request, expect, tolerance=1e-8, **more):
    cases.append(dict(name=name, data=data, call=call, request=request, expect=expect, tolerance=tolerance, **more))


def design(data, features):
    """Numeric features as they are; a category as dummies without its first level."""
    lines = []
    for name in features:
        cells = TABLES[data][name]
        lines += [cells] if cells.dtype.kind == "f" else [cells == level for level in np.unique(cells)[1:]]
    return np.column_stack(lines).astype(float)


def row_losses(fit, x, y, loss):
    if loss in ("log", "brier"):
        shares, hits = fit.predict_proba(x), y[:, None] == fit.classes_
        if loss == "brier":
            return ((shares - hits) ** 2).sum(axis=1) / 2
        losses = -np.log(np.maximum(shares[hits], np.finfo(float).eps))
        assert np.isclose(losses.mean(), metrics.log_loss(y, shares, labels=fit.classes_))
        return losses
    if loss == "misclassification":
        return (fit.predict(x) != y).astype(float)
    return np.abs(fit.predict(x) - y) ** (2 if loss == "squared" else 1)


def scaled(*steps):
    return make_pipeline(StandardScaler(), *steps)


def polynomial(degree, model):
    return scaled(PolynomialFeatures(degree, include_bias=False), model)


def logistic(penalty):
    return LogisticRegression(C=1 / penalty if penalty else np.inf, solver="newton-cg", tol=1e-12, max_iter=1000)


FIVE_FOLDS = KFold(5, shuffle=True, random_state=3)


def in_five_folds(target, features, model, **more):
    """The request that splits as FIVE_FOLDS does."""
    return dict(target=target, features=features, models=[model], scheme=dict(method="kfold", k=5), seed=3, rng="python", **more)
