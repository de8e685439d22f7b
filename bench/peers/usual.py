"""Each workload as a course's script would write it, with scikit-learn or SciPy."""

import numpy as np
from scipy import stats
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeCV
from sklearn.model_selection import KFold, RepeatedKFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

TEN_FOLDS = KFold(10, shuffle=True, random_state=0)


def cv_error(model, x, y, folds, scoring="neg_mean_squared_error"):
    return -cross_val_score(model, x, y, cv=folds, scoring=scoring).mean()


def polynomials(x, y):
    folds = RepeatedKFold(n_splits=10, n_repeats=10, random_state=0)
    steps = lambda degree: (StandardScaler(), PolynomialFeatures(degree), LinearRegression(tol=1e-14))
    return [cv_error(make_pipeline(*steps(degree)), x, y, folds) for degree in range(1, 11)]


def neighbours(x, y):
    return [cv_error(KNeighborsRegressor(k), x, y, TEN_FOLDS) for k in range(1, 51)]


def logistic(x, y):
    model = make_pipeline(StandardScaler(), LogisticRegression(C=np.inf))
    return [cv_error(model, x, y, TEN_FOLDS, "neg_log_loss")]


def tree(x, y):
    model = DecisionTreeClassifier(min_samples_leaf=5, random_state=0)
    return e632plus(y, lambda rows: model.fit(x[rows], y[rows]).predict(x))


def e632plus(y, fit_and_predict):
    n, rng = len(y), np.random.default_rng(0)
    fitted = fit_and_predict(np.arange(n))
    train_error = np.mean(fitted != y)
    no_information = y.mean() * (1 - fitted.mean()) + (1 - y.mean()) * fitted.mean()
    wrong, times = np.zeros(n), np.zeros(n)
    for _ in range(100):
        rows = rng.integers(0, n, n)
        left_out = np.bincount(rows, minlength=n) == 0
        wrong += left_out & (fit_and_predict(rows) != y)
        times += left_out
    held_out = min(np.mean(wrong / times), no_information)
    weight = 0.632 / (1 - 0.368 * (held_out - train_error) / (no_information - train_error))
    return [(1 - weight) * train_error + weight * held_out]


def mean(_, y):
    result = stats.bootstrap((y,), np.mean, n_resamples=10_000, method="BCa", rng=np.random.default_rng(0))
    return [result.standard_error, *result.confidence_interval]


def coefficients(x, y):
    rng, fits = np.random.default_rng(0), []
    for _ in range(2000):
        rows = rng.integers(0, len(y), len(y))
        model = LinearRegression().fit(x[rows], y[rows])
        fits.append([model.intercept_, *model.coef_])
    return np.std(fits, axis=0, ddof=1)


PENALTIES = np.logspace(-2, 4, 100)


def ridge(x, y):
    return RidgeCV(alphas=PENALTIES, store_cv_results=True).fit(x, y).cv_results_.mean(axis=0)
