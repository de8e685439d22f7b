"""Whole analyses by the native engine: against the same line-up nested by hand, on two threads, and round an estimator."""

import time

import lightgbm
import numpy as np
import pandas as pd
import resample_lab as rl
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_validate
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

_rng = np.random.default_rng(1)
X = pd.DataFrame(_rng.uniform(size=(5000, 20))).add_prefix("x")
Y = X @ (1 / np.arange(1, 21)) + _rng.uniform(size=5000)
FRAME = X.assign(y=Y)
FIVE_FOLDS = {"method": "kfold", "k": 5}

# For each kind of model in a plan, its peer and that peer's grid.
PEERS = {
    "linear": lambda model: (LinearRegression(), {}),
    "ridge": lambda model: (Ridge(), {"alpha": model["lambda"]}),
    "lasso": lambda model: (Lasso(), {"alpha": model["lambda"]}),
    "knn": lambda model: (KNeighborsRegressor(), {"n_neighbors": model["k"]}),
    "tree": lambda model: (
        DecisionTreeRegressor(min_samples_split=model["min_split"]),
        {"max_leaf_nodes": model["max_leaves"]},
    ),
    "forest": lambda model: (RandomForestRegressor(max_features=1 / 3), {"n_estimators": model["trees"]}),
    "boost": lambda model: (
        lightgbm.LGBMRegressor(max_depth=3, num_leaves=8, min_child_samples=1, n_jobs=1, verbose=-1),
        {"n_estimators": model["trees"]},
    ),
}


def race(rounds, *contenders):
    """They take turns. Gives each one's best time in seconds, and its answer."""
    best = [(np.inf, None)] * len(contenders)
    for _ in range(rounds):
        for place, work in enumerate(contenders):
            start = time.perf_counter()
            answer = work()
            best[place] = min(best[place][0], time.perf_counter() - start), answer
    return best


def assessed(n_jobs):
    return rl.assess(FRAME, target="y", seed=0, n_jobs=n_jobs, progress=False)


def assess():
    """The peer gives the nested error and the winner. The engine also gives its figures and tries other readings."""
    [(own, result)] = race(3, lambda: assessed(1))
    scheme = result.plan["scheme"]
    peers = [PEERS[model["type"]](model) for model in result.plan["models"]]
    grids = [{"model": [peer], **{f"model__{name}": values for name, values in grid.items()}} for peer, grid in peers]
    pipeline = Pipeline([("scale", StandardScaler()), ("model", LinearRegression())])

    def nested():
        search = lambda k: GridSearchCV(
            pipeline, grids, cv=KFold(k, shuffle=True, random_state=0), scoring="neg_mean_squared_error"
        )
        outer = rl.Splitter({**FIVE_FOLDS, "k": scheme["k"], "repeats": scheme["repeats"]}, seed=0)
        scores = cross_validate(search(scheme["inner_folds"]), X, Y, cv=outer)["test_score"]
        search(scheme["k"]).fit(X, Y)
        return np.sqrt(-scores.mean())

    [(peer, error)] = race(1, nested)
    np.testing.assert_allclose(result.estimate.value, error, rtol=0.01)
    return f"assess, 5,000 × 20: {own:.2f} s; nested in scikit-learn and LightGBM: {peer:.1f} s; {peer / own:.1f}×"


def threads():
    forest = lambda n_jobs: rl.cross_validate(
        FRAME,
        target="y",
        features=list(X),
        models=[{"type": "forest"}],
        scheme=FIVE_FOLDS,
        seed=0,
        n_jobs=n_jobs,
        progress=False,
    )
    mean = lambda n_jobs: rl.bootstrap(
        FRAME, statistic={"type": "mean", "column": "y"}, repeats=50_000, seed=0, n_jobs=n_jobs, progress=False
    )
    lines = []
    for title, work in {"assess": assessed, "a forest, 5-fold": forest, "a mean, B = 50,000": mean}.items():
        (one, alone), (two, shared) = race(3, lambda: work(1), lambda: work(2))
        assert alone == shared
        lines.append(f"{title}: {one:.2f} s on one thread, {two:.2f} s on two; {one / two:.2f}×")
    return "\n".join(lines)


def overhead():
    splitter = rl.Splitter({**FIVE_FOLDS, "k": 10}, seed=0)
    splits = list(splitter.split(X))
    lines = []
    for title, estimator in {
        "a scaled ridge": make_pipeline(StandardScaler(), Ridge()),
        "a tree of depth 5": DecisionTreeRegressor(max_depth=5, random_state=0),
    }.items():
        (own, result), (peer, scores) = race(
            10,
            lambda: rl.cross_validate(
                FRAME, target="y", models=[estimator], scheme=splitter.scheme, seed=0, progress=False
            ),
            lambda: cross_validate(estimator, X, Y, cv=splits, scoring="neg_mean_squared_error")["test_score"],
        )
        np.testing.assert_allclose(result.candidates[0].fold_errors, -scores)
        lines.append(
            f"{title}, 10-fold: {1000 * own:.0f} ms; by cross_validate: {1000 * peer:.0f} ms; overhead {own / peer - 1:+.0%}"
        )
    return "\n".join(lines)
