"""Workloads that NumPy cannot do well, each by the fastest library that does."""

import lightgbm
import numpy as np
from scipy import stats
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LassoCV
from sklearn.model_selection import KFold
from usual import TEN_FOLDS

FIVE_FOLDS = KFold(5, shuffle=True, random_state=0)


def cv_error(fit, x, y):
    folds = FIVE_FOLDS.split(x)
    return [np.mean([np.mean((fit(x[train], y[train]).predict(x[test]) - y[test]) ** 2) for train, test in folds])]


def forest(x, y):
    return cv_error(RandomForestRegressor(100, max_features=1 / 3, random_state=0).fit, x, y)


def boosting(x, y):
    options = dict(max_depth=3, num_leaves=8, min_data_in_leaf=1, num_threads=1, force_col_wise=True, verbose=-1)
    return cv_error(lambda x, y: lightgbm.train(options, lightgbm.Dataset(x, y), 100), x, y)


def lasso(x, y):
    # LassoCV lists its penalties downwards, as the engine's workload does.
    return LassoCV(alphas=np.logspace(0, -3, 100), cv=TEN_FOLDS).fit(x, y).mse_path_.mean(axis=1)


def permutation(x, y):
    """The arrangements differ from the engine's, so the answer is the estimate and the spread under the null."""
    difference = lambda a, b, axis: a.mean(axis=axis) - b.mean(axis=axis)
    groups = y[x[:, 0] == 0], y[x[:, 0] == 1]
    test = stats.permutation_test(groups, difference, vectorized=True, n_resamples=10_000, batch=100, rng=0)
    return [test.statistic, test.null_distribution.std(ddof=1)]
