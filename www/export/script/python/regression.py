def log_odds(A, y, beta):
    """Logistic regression by Newton's method from `beta`, and its covariance, which is vast where classes separate."""
    def objective(beta):
        return np.logaddexp(0, (1 - 2 * y) * (A @ beta)).sum()

    for _ in range(100):
        p = 1 / (1 + np.exp(-A @ beta))
        covariance = np.linalg.inv(A.T * (p * (1 - p)) @ A + 1e-13 * np.eye(len(beta)))
        downhill, most = A.T @ (y - p), objective(beta) + 1e-9
        step = covariance @ downhill
        share = next((share for share in 0.5 ** np.arange(50) if objective(beta + share * step) <= most), 0)
        beta = beta + share * step
        if step @ downhill < 1e-11:
            break
    return beta, covariance


def regression(data, target, features):
    """The coefficients as a function of the rows that they are fitted to, and their textbook standard errors."""
    y = data[target]
    every = np.arange(len(y))
    terms = [dummies(data[name], every) if is_category(data[name]) else data[name] for name in features]
    X = np.column_stack([np.ones(len(y))] + terms)
    # Centred terms keep their digits when a feature is far from zero, as a date is.
    centres = np.r_[0, np.median(X[:, 1:], axis=0)]
    X = X - centres
    kept, R = independent(X)
    uncentre = np.full((X.shape[1], len(kept)), nan)
    uncentre[kept] = np.eye(len(kept))
    uncentre[0] -= centres[kept]
    # The orthonormal terms Q have coefficients that `to_units` turns into the features' own.
    X, to_units = X[:, kept], uncentre @ np.linalg.inv(R)
    Q, unit = np.linalg.solve(R.T, X.T).T, np.linalg.norm(to_units, axis=1)

    def least_squares(rows):
        """All are undefined on rows that lose a term."""
        if len(independent(X[rows])[0]) < len(kept):
            return nan * unit
        Q, R = np.linalg.qr(X[rows])
        return uncentre @ np.linalg.solve(R, Q.T @ y[rows])

    if not is_category(y):
        residuals = y - Q @ (Q.T @ y)
        return least_squares, unit * np.sqrt(residuals @ residuals / (len(y) - len(kept)))

    def logistic(rows, start):
        """A coefficient of vast variance is infinite if it ran away from its start, and otherwise undefined."""
        beta, covariance = log_odds(Q[rows], y[rows], start)
        se = np.sqrt(abs((to_units @ covariance * to_units).sum(1)))
        moved = to_units @ (beta - start) / (unit * len(rows) ** 0.5)
        is_known = se < 1e3 * unit
        values = np.where(is_known, to_units @ beta, np.where(abs(moved) > 1, moved * np.inf, nan))
        return values, np.where(is_known, se, nan), beta

    values, se, beta = logistic(every, np.zeros(len(kept)))
    start = 0 * beta if np.isinf(values).any() else beta
    return lambda rows: logistic(rows, start)[0], se
