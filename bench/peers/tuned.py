"""Each workload in hand-vectorised NumPy. These compute only the answer that is checked."""

import numpy as np
from scipy.spatial import cKDTree
from scipy.special import ndtr, ndtri
from sklearn.tree import DecisionTreeClassifier
from usual import PENALTIES, e632plus


def test_sets(n, repeats=1):
    """The test rows of scikit-learn's shuffled 10-fold splits."""
    rng = np.random.RandomState(0)
    return [rows for _ in range(repeats) for rows in np.array_split(rng.permutation(n), 10)]


def resamples(n, count, batch):
    """In batches that stay in cache."""
    rng = np.random.default_rng(0)
    return (rng.integers(0, n, (batch, n)) for _ in range(count // batch))


def polynomials(x, y):
    """One orthonormal basis, and one Cholesky factor per fold for all degrees, batched over folds."""
    x = x[:, 0]
    basis = np.linalg.qr(np.polynomial.legendre.legvander(2 * (x - x.min()) / np.ptp(x) - 1, 10))[0]
    folds = test_sets(len(y), 10)
    # Short folds are padded with a row of zeros.
    rows = np.full((len(folds), len(folds[0])), len(y))
    for padded, fold in zip(rows, folds):
        padded[: len(fold)] = fold
    held, targets = np.vstack([basis, np.zeros(11)])[rows], np.append(y, 0)[rows][:, :, None]
    inverse = np.linalg.inv(np.linalg.cholesky(np.eye(11) - held.mT @ held))
    effects = inverse @ ((y @ basis)[:, None] - held.mT @ targets)
    residuals = held @ np.cumsum(inverse * effects, axis=1).mT - targets
    sizes = np.array([len(fold) for fold in folds])
    return (np.einsum("fid,fid->fd", residuals, residuals) / sizes[:, None]).mean(axis=0)[1:]


def neighbours(x, y):
    """One k-d tree query per fold for all k."""
    errors = []
    for test in test_sets(len(y)):
        train = np.ones(len(y), bool)
        train[test] = False
        nearest = cKDTree(x[train], balanced_tree=False).query(x[test], 50)[1]
        predictions = np.cumsum(y[train][nearest], axis=1) / np.arange(1, 51)
        errors.append(np.mean((predictions - y[test, None]) ** 2, axis=0))
    return np.mean(errors, axis=0)


def logistic(x, y):
    """Newton's method, each fold starting from the fit to all rows."""
    x = np.ascontiguousarray(x.T)
    terms = np.vstack([np.ones(len(y)), (x - x.mean(axis=1)[:, None]) / x.std(axis=1)[:, None]])

    def fit(weights, beta):
        while True:
            p = 1 / (1 + np.exp(-beta @ terms))
            step = np.linalg.solve(terms * (weights * p * (1 - p)) @ terms.T, terms @ (weights * (y - p)))
            beta = beta + step
            if np.abs(step).max() < 1e-4:
                return beta

    start, errors = fit(1.0, np.zeros(len(terms))), []
    for test in test_sets(len(y)):
        weights = np.ones(len(y))
        weights[test] = 0
        scores = fit(weights, start) @ terms[:, test]
        errors.append(np.mean(np.log1p(np.exp(scores)) - y[test] * scores))
    return [np.mean(errors)]


def tree(x, y):
    """NumPy cannot beat scikit-learn's compiled tree, so this calls it without its input checks."""
    x, model = np.ascontiguousarray(x, np.float32), DecisionTreeClassifier(min_samples_leaf=5, random_state=0)
    return e632plus(y, lambda rows: model.fit(x[rows], y[rows], check_input=False).predict(x, check_input=False))


def mean(_, y):
    """The jackknife of a mean has a closed form."""
    means = np.concatenate([y.take(rows).mean(axis=1) for rows in resamples(len(y), 10_000, 50)])
    offsets, shift = y - y.mean(), ndtri(np.mean(means < y.mean()))
    acceleration = np.sum(offsets**3) / (6 * np.sum(offsets**2) ** 1.5)
    z = shift + ndtri([0.025, 0.975])
    return [means.std(ddof=1), *np.quantile(means, ndtr(shift + z / (1 - acceleration * z)))]


def coefficients(x, y):
    """Counts times each row's cross-products give every resample's normal equations."""
    n, terms = len(y), np.column_stack([np.ones(len(y)), x])
    size, offsets = terms.shape[1], n * np.arange(100)[:, None]
    products = (terms[:, :, None] * np.column_stack([terms, y])[:, None, :]).reshape(n, -1)
    counts = (np.bincount((rows + offsets).ravel(), minlength=100 * n) for rows in resamples(n, 2000, 100))
    sums = np.vstack([batch.reshape(100, n) @ products for batch in counts]).reshape(-1, size, size + 1)
    return np.linalg.solve(sums[:, :, :size], sums[:, :, size:])[:, :, 0].std(axis=0, ddof=1)


def ridge(x, y):
    """One eigendecomposition, and one matrix product each for the fits and the leverages."""
    x, y = x - x.mean(axis=0), y - y.mean()
    values, vectors = np.linalg.eigh(x.T @ x)
    rotated, shrink = x @ vectors, 1 / (values[:, None] + PENALTIES)
    residuals = (y[:, None] - rotated @ (shrink * (y @ rotated)[:, None])) / (1 - 1 / len(y) - rotated**2 @ shrink)
    return np.einsum("ij,ij->j", residuals, residuals) / len(y)
