from scipy import stats


def regression(data, target, features):
    y = data[target]
    every = np.arange(len(y))
    terms = [dummies(data[name], every) if is_category(data[name]) else data[name] for name in features]
    X = np.column_stack([np.ones(len(y))] + terms)
    # Centred terms keep their digits when a feature is far from zero, as a date is.
    centres = np.r_[0, np.median(X[:, 1:], axis=0)]
    X = X - centres
    kept = independent(X)[0]

    def coefficients(rows):
        """All are undefined on rows that lose a term."""
        beta, A = np.full(X.shape[1], nan), X[rows][:, kept]
        if len(independent(A)[0]) == len(kept):
            Q, R = np.linalg.qr(A)
            beta[kept] = np.linalg.solve(R, Q.T @ y[rows])
            beta[0] -= beta[kept] @ centres[kept]
        return beta

    return coefficients


def statistic_of(data, asked):
    """The statistic, as a function of the rows that it is measured on."""
    if asked["type"] == "coefficients":
        return regression(data, asked["target"], asked["features"])
    x, y = data[asked.get("column", asked.get("x"))], data.get(asked.get("y", asked.get("by")))
    return dict(
        mean=lambda i: x[i].mean(),
        median=lambda i: np.median(x[i]),
        sd=lambda i: x[i].std(ddof=1),
        quantile=lambda i: np.quantile(x[i], asked["p"]),
        proportion=lambda i: np.mean(x[i] == asked["value"]),
        difference=lambda i: x[i][y[i] == y.min()].mean() - x[i][y[i] == y.max()].mean(),
        correlation=lambda i: np.corrcoef(x[i], y[i])[0, 1] if np.ptp(x[i]) and np.ptp(y[i]) else nan,
        portfolio=lambda i: np.cov(y[i], y[i] - x[i])[0, 1] / np.var(x[i] - y[i], ddof=1),
    )[asked["type"]]


def acceleration(jackknife):
    jackknife = jackknife[np.isfinite(jackknife)]
    if not len(jackknife) or np.ptp(jackknife) <= 2e-15 * abs(jackknife).max():
        return 0
    influences = jackknife.mean() - jackknife
    return sum(influences**3) / (6 * sum(influences**2) ** 1.5)


def intervals(estimate, replicates, a, level):
    tails = np.array([1 - level, 1 + level]) / 2
    z, ends = stats.norm.ppf(tails), np.quantile(replicates, tails)
    bias, se = replicates.mean() - estimate, replicates.std(ddof=1)
    # A replicate that equals the estimate, up to rounding, counts as half below it.
    is_tied = abs(replicates - estimate) <= 1e-15 * abs(estimate) + 1e-11 * stats.iqr(replicates)
    z0 = stats.norm.ppf(np.where(is_tied, 0.5, replicates < estimate).mean())
    stretch = 1 - a * (z0 + z)
    has_bca = se > 1e-15 * abs(estimate) and np.isfinite(z0) and all(stretch > 0)
    return dict(
        estimate=estimate,
        bias=bias,
        se=se,
        acceleration=a,
        normal=estimate - bias + z * se,
        basic=2 * estimate - ends[::-1],
        percentile=ends,
        bca=np.quantile(replicates, stats.norm.cdf(z0 + (z0 + z) / stretch)) if has_bca else nan,
    )


def bootstrap(data, splits, task):
    print()
    heading(task)
    n, statistic = task["rows"], statistic_of(data, task["statistic"])

    def over(samples):
        return np.column_stack([statistic(train) for train, _ in samples()])

    estimates, replicates = np.ravel(statistic(np.arange(n))), over(splits)
    jackknife = over(leave_one_out(n)) if task["jackknife"] else None
    for j, term in enumerate(task["terms"]):
        defined = replicates[j][np.isfinite(replicates[j])]
        if np.isfinite(estimates[j]) and len(defined):
            a = acceleration(jackknife[j]) if task["jackknife"] else term["acceleration"]
            show(term, intervals(estimates[j], defined, a, task["level"]))
        else:
            show(term, {**dict.fromkeys(term["page"], nan), "estimate": estimates[j]})
