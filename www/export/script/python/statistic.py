def statistic_of(data, asked):
    """The statistic as a function of two columns, and those columns. One that needs only x is given it twice."""
    x = data[asked.get("column", asked.get("x"))]
    y = data.get(asked.get("y", asked.get("by")), x)
    if "value" in asked:
        x = 1.0 * (x == asked["value"])
    if "by" in asked:
        y = y == asked["first"]
    summary = np.median if asked.get("of") == "median" else np.mean

    def groups(x, y):
        return np.array([summary(own) if len(own) else nan for own in (x[y], x[~y])])

    measure = dict(
        mean=lambda x, y: x.mean(),
        median=lambda x, y: np.median(x),
        sd=lambda x, y: x.std(ddof=1),
        quantile=lambda x, y: np.quantile(x, asked["p"]),
        proportion=lambda x, y: x.mean(),
        difference=lambda x, y: np.subtract(*groups(x, y)),
        ratio=lambda x, y: np.divide(*groups(x, y)),
        paired=lambda x, y: np.mean(x - y),
        correlation=lambda x, y: np.corrcoef(x, y)[0, 1] if np.ptp(x) and np.ptp(y) else nan,
        portfolio=lambda x, y: np.cov(y, y - x)[0, 1] / np.var(x - y, ddof=1),
    )[asked["type"]]
    return measure, x, y
