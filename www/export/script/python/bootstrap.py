from scipy import stats


def acceleration(jackknife):
    jackknife = jackknife[np.isfinite(jackknife)]
    if not len(jackknife) or np.ptp(jackknife) <= 2e-15 * abs(jackknife).max():
        return 0
    influences = jackknife.mean() - jackknife
    return sum(influences**3) / (6 * sum(influences**2) ** 1.5)


def quantiles(values, shares):
    ends = np.quantile(values.clip(-1e300, 1e300), shares)
    return np.where(abs(ends) < 1e280, ends, nan)


def intervals(estimate, replicates, a, level):
    """An infinite replicate has no part in the bias or the se, but keeps its place in the tails."""
    tails, finite = np.array([1 - level, 1 + level]) / 2, replicates[np.isfinite(replicates)]
    z, ends = stats.norm.ppf(tails), quantiles(replicates, tails)
    bias, se = finite.mean() - estimate, finite.std(ddof=1)
    # A replicate that equals the estimate, up to rounding, counts as half below it.
    is_tied = abs(replicates - estimate) <= 1e-15 * abs(estimate) + 1e-11 * stats.iqr(finite)
    z0 = stats.norm.ppf(np.where(is_tied, 0.5, replicates < estimate).mean())
    stretch = 1 - a * (z0 + z)
    has_bca = se > 1e-15 * abs(estimate) and np.isfinite(z0) and all(stretch > 0)
    return dict(
        estimate=estimate,
        bias=bias,
        se=se,
        acceleration=a,
        normal=estimate - bias + z * se if np.isfinite(ends).all() else nan,
        basic=2 * estimate - ends[::-1],
        percentile=ends,
        bca=quantiles(replicates, stats.norm.cdf(z0 + (z0 + z) / stretch)) if has_bca else nan,
    )


def bootstrap(data, splits, task):
    print()
    heading(task)
    n, asked = task["rows"], task["statistic"]
    if asked["type"] == "coefficients":
        statistic, formula_se = regression(data, asked["target"], asked["features"])
    else:
        measure, x, y = statistic_of(data, asked)
        statistic = lambda rows: measure(x[rows], y[rows])
        formula_se = [stats.sem(x - y if asked["type"] == "paired" else x)]

    def over(samples):
        return np.column_stack([statistic(train) for train, _ in samples()])

    estimates = np.ravel(statistic(np.arange(n)))
    replicates = over(blocks(data, n, task["block"]) if "block" in task else splits)
    jackknife = over(leave_one_out(n)) if task["jackknife"] else None
    for j, term in enumerate(task["terms"]):
        found = dict(estimate=estimates[j])
        if np.isfinite(estimates[j]) and np.isfinite(replicates[j]).any():
            a = acceleration(jackknife[j]) if task["jackknife"] else term["acceleration"]
            found = intervals(estimates[j], replicates[j][~np.isnan(replicates[j])], a, task["level"])
        show(term, {**found, "formulaSe": formula_se[j]})
