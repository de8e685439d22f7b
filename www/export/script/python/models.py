import warnings
from functools import cache

from scipy import interpolate, linalg, optimize, special, stats
from sklearn import kernel_ridge, linear_model, metrics, neighbors, preprocessing

# Each fit learns from the rows `train`, and gives for `rows` either numbers or each class's probability.
# Features may have rows beyond the last of y, which are only ever predicted.


def indicators(y):
    return np.eye(y.max() + 1)[y]


def design_matrix(model, columns, y, train):
    """The numeric features, the dummies, and then the higher powers and products of the scaled features."""
    numeric = [x for x in columns if not is_category(x)]
    numeric = [np.full_like(x, x[0]) if np.allclose(x, x[0], rtol=2.0**-50, atol=0) else x for x in numeric]
    X = np.column_stack(numeric + [dummies(x, train) for x in columns if is_category(x)])
    if X.size and model.get("scale") != "none":
        X = preprocessing.StandardScaler().fit(X[: len(y)] if model.get("scale") == "all" else X[train]).transform(X)
    if numeric and model.get("degree", 1) > 1:
        powers = preprocessing.PolynomialFeatures((2, model["degree"]), include_bias=False)
        X = np.hstack([X, powers.fit_transform(X[:, : len(numeric)])])
    return X


def fit_baseline(y, train, rows):
    return np.array([(indicators(y) if is_category(y) else y)[train].mean(0)] * len(rows))


def newton(A, Y):
    """Logistic coefficients, with a column for each class. Where classes separate there is no best fit, so this takes
    the page's steps, and stops as it does: at the third that gains nothing."""
    classes = range(1, Y.shape[1])

    def objective(B):
        return -(special.log_softmax(A @ B, axis=1) * Y).sum()

    B, idle_steps = np.zeros((A.shape[1], Y.shape[1])), 0
    for _ in range(100):
        P = special.softmax(A @ B, axis=1)
        downhill = (A.T @ (Y - P))[:, 1:].T.ravel()
        hessian = np.block([[A.T * (P[:, a] * ((a == b) - P[:, b])) @ A for b in classes] for a in classes])
        step = np.linalg.lstsq(hessian, downhill, rcond=1e-15)[0]
        gain, step = step @ downhill, np.column_stack([np.zeros(len(B)), *np.split(step, len(classes))])
        idle_steps += gain <= 1e-10
        most = objective(B) * (1 + 1e-12) + (1e-7 if gain < 1e-7 else 0)
        share = next((share for share in 0.5 ** np.arange(30) if objective(B + share * step) <= most), 0)
        if idle_steps > 2 or not share:
            break
        B = B + share * step
    return B


def fit_linear(model, X, y, train, rows):
    """Least squares, ridge or logistic regression."""
    penalty = model.get("lambda", 0)
    if not penalty:  # Orthonormal terms give the same fit, with less rounding.
        X = np.column_stack([np.ones(len(X)), X])
        kept, R = independent(X[train])
        if len(kept) == 1:
            return fit_baseline(y, train, rows)
        X = np.linalg.solve(R.T, X[:, kept].T).T[:, 1:] * len(train) ** 0.5
    if not is_category(y):
        learner = linear_model.Ridge(penalty, solver="svd") if penalty else linear_model.LinearRegression()
        return learner.fit(X[train], y[train]).predict(X[rows])
    classes = np.unique(y[train])
    all_classes = np.eye(y.max() + 1)[classes]
    if model.get("maySeparate"):
        X = np.column_stack([np.ones(len(X)), X])
        return special.softmax(X[rows] @ newton(X[train], indicators(y)[train][:, classes]), axis=1) @ all_classes
    learner = linear_model.LogisticRegression(C=1 / penalty if penalty else np.inf, solver="newton-cg", tol=1e-10)
    return learner.fit(X[train], y[train]).predict_proba(X[rows]) @ all_classes


def fit_kernel_ridge(model, X, y, train, rows):
    K, centre = metrics.pairwise.rbf_kernel(X, X[train], model["gamma"]), 0
    if model["intercept"]:
        K, centre = preprocessing.KernelCenterer().fit(K[train]).transform(K), y[train].mean()
    learner = kernel_ridge.KernelRidge(model["lambda"], kernel="precomputed")
    return learner.fit(K[train], y[train] - centre).predict(K[rows]) + centre


@cache
def spline_penalty(x, df):
    """The lambda at which the smoother's trace, on all rows, is `df`."""
    knots, counts = np.unique(x, return_counts=True)
    if df >= len(knots):
        return 0
    Q = linalg.null_space([counts**0.5, counts**0.5 * (knots - knots.mean())]) * counts[:, None] ** 0.5
    eigenvalues = np.linalg.eigvalsh(Q.T @ abs(knots[:, None] - knots) ** 3 @ Q / 12).clip(1e-300)
    return np.exp(optimize.brentq(lambda t: 2 + sum(eigenvalues / (eigenvalues + np.exp(t))) - df, -200, 200))


def fit_spline(model, x, y, train, rows):
    knots, at, counts = np.unique(x[train], return_inverse=True, return_counts=True)
    if model.get("df") == 2 or len(knots) <= 2:
        return fit_linear({}, x[:, None] - x.mean(), y, train, rows)
    penalty = spline_penalty(tuple(x[: len(y)]), model["df"]) if "df" in model else model["lambda"]
    means = np.bincount(at, y[train]) / counts
    spline = interpolate.RBFInterpolator(knots[:, None], means, smoothing=12 * penalty / counts, kernel="cubic")
    return spline(x[rows, None])


def fit_knn(model, X, y, train, rows):
    """Rows tied for the last place share it, where scikit-learn's KNN would keep whichever came first."""
    X = X[:, np.ptp(X[train], axis=0) > 0]
    if not X.size:
        return fit_baseline(y, train, rows)
    k, tie, index = min(model["k"], len(train)), 1 + 5e-11, neighbors.KDTree(X[train])
    Y, predictions = (indicators(y) if is_category(y) else y)[train], []
    for points in np.array_split(X[rows], 1 + len(rows) // 500):
        edges = index.query(points, k)[0][:, -1]
        for edge, near, distances in zip(edges, *index.query_radius(points, edges * tie, return_distance=True)):
            is_inside = distances * tie < edge
            weights = np.where(is_inside, 1, (k - is_inside.sum()) / (~is_inside).sum())
            prediction = weights @ Y[near] / k
            if is_category(y):  # A nudge gives a tied vote to the class whose member is nearest.
                nearest = np.where(Y[near], distances[:, None], np.inf).min(0)
                prediction = prediction.round(10) * (1 - 1e-13 * (nearest[:, None] > nearest * tie).sum(1))
            predictions.append(prediction)
    return np.array(predictions)


def fit_discriminant(model, X, y, train, rows):
    Y, classes = y[train], np.unique(y[train])
    means = np.array([X[train][Y == c].mean(0) for c in classes])
    residuals = X[train] - means[np.searchsorted(classes, Y)]
    kept = independent(residuals.round(14))[0]
    if not kept:
        return fit_baseline(y, train, rows)
    scores = np.full((len(rows), y.max() + 1), -np.inf)
    for c, mean in zip(classes, means):
        own, fitted_means = (residuals[Y == c], 1) if model["type"] == "qda" else (residuals, len(classes))
        normal = stats.multivariate_normal(mean[kept], own[:, kept].T @ own[:, kept] / (len(own) - fitted_means))
        scores[:, c] = normal.logpdf(X[rows][:, kept]) + np.log(np.mean(Y == c))
    return special.softmax(scores, axis=1)


def fit(model, data, y, train, rows):
    kind = model["type"]
    if kind == "tuned":
        raise ValueError("the page's choice of model is not known")
    if kind == "baseline" or is_category(y) and np.ptp(y[train]) == 0:
        return fit_baseline(y, train, rows)
    if kind == "lastValue":
        return fit_baseline(y, in_time_order(data, model.get("time"), train)[-1:], rows)
    if model.get("impute"):
        model, data = imputed(model, data, train)
    columns = [data[name] for name in model["features"]]
    if kind == "tree":
        return fit_tree(model, columns, y, train, rows)
    if kind in ("forest", "boost"):
        return fit_ensemble(fit_forest if kind == "forest" else fit_boost, model, columns, y, train, rows)
    if kind == "spline":
        return fit_spline(model, columns[0], y, train, rows)
    X = design_matrix(model, columns, y, train)
    if not X.size:
        return fit_baseline(y, train, rows)
    if kind == "lasso":
        return fit_lasso(model, X, y, train, rows)
    learners = {
        "linear": fit_linear, "ridge": fit_linear, "logistic": fit_linear, "kernelRidge": fit_kernel_ridge,
        "knn": fit_knn, "lda": fit_discriminant, "qda": fit_discriminant,
    }
    if kind not in learners:
        raise ValueError(f"this script has no model {kind}")
    return learners[kind](model, X, y, train, rows)


def predict(model, data, y, train, rows):
    try:
        return fit(model, data, y, train, rows) if len(rows) else np.zeros(0)
    except ValueError as error:
        warnings.warn(f"A fit failed: {error}")
        return np.full(len(rows), nan)


def loss(kind, predictions, y):
    if predictions.ndim == 1:
        return (predictions - y) ** 2 if kind == "squared" else abs(predictions - y)
    truth = np.eye(predictions.shape[1])[y]
    if kind == "log":
        return -np.log((predictions * truth).sum(1).clip(2.0**-52))
    if kind == "brier":
        return ((predictions - truth) ** 2).sum(1) / 2
    return 1.0 * (predictions.argmax(1) != y)


def corrected_se(values, overlap):
    """Of a mean over splits whose training sets share rows. `overlap` is the test rows over the training rows."""
    return np.sqrt((1 / len(values) + overlap) * np.var(values, ddof=1)) if len(values) > 1 else nan
