"""Permutation tests, the studentized interval, logistic coefficients and the length of blocks."""

from itertools import permutations, product

import numpy as np
from arch.bootstrap import optimal_block_length
from common import INLINE, MADE_UP, case, design, logistic
from scipy import stats

SMALL = INLINE["small"] = dict(
    arm=np.array(list("abcabbabcaab")),
    ward=np.array(list("xxxxxxyyyyyy")),
    before=np.array([0.3, 0.1, 9, 0.7, 0.2, 0.4, 0.6, 0.3, 8, 0.9, 0.5, 0.6]),
    after=np.array([0.4, 0.3, 9, 0.6, 0.5, 0.7, 0.9, 0.2, 8.5, 1.2, 0.6, 0.4]),
)
SEVEN = INLINE["seven"] = dict(x=np.array([1.0, 2, 3, 5, 8, 13, 21]), y=np.array([0.2, 0.1, 0.2, 0.7, 0.1, 0.7, 0.9]))


def exact_tests():
    a, b = (SMALL["before"][SMALL["arm"] == arm] for arm in "ab")
    groups = dict(column="before", by="arm", levels=["b", "a"])
    for name, data, statistic, samples, value, kind in [
        ("means", "small", dict(type="difference", **groups), (b, a), lambda b, a: b.mean() - a.mean(), "independent"),
        ("a ratio of medians", "small", dict(type="ratio", of="median", **groups), (b, a), lambda b, a: np.median(b) / np.median(a), "independent"),
        ("pairs", "small", dict(type="paired", x="after", y="before"), (SMALL["after"] - SMALL["before"],), np.mean, "samples"),
        ("a correlation", "seven", dict(type="correlation", x="x", y="y"), (SEVEN["y"],), lambda y: np.corrcoef(SEVEN["x"], y)[0, 1], "pairings"),
    ]:
        for side in ["two-sided", "greater", "less"]:
            test = stats.permutation_test(samples, value, permutation_type=kind, n_resamples=np.inf, alternative=side)
            request = dict(statistic=statistic, repeats=5000, alternative=side)
            case(f"an exact test of {name}, {side}", data, "permutationTest", request, dict(estimate=test.statistic, p=test.pvalue))
    kept = SMALL["arm"] != "c"
    arms, wards, tenths = SMALL["arm"][kept], SMALL["ward"][kept], np.rint(10 * SMALL["before"][kept])
    total = lambda arms: tenths[np.array(arms) == "b"].sum()
    totals = [total(x + y) for x, y in product(*(set(permutations(arms[wards == ward])) for ward in "xy"))]
    request = dict(statistic=dict(type="difference", **groups), repeats=100, strata="ward", alternative="less")
    expect = {"p": np.mean(np.array(totals) <= total(arms)), "replicates.length": len(totals), "rows": 10}
    case("an exact test within strata", "small", "permutationTest", request, expect)


def least_squares(x, y):
    values, rss = np.linalg.lstsq(x, y)[:2]
    return values, np.sqrt(np.diag(np.linalg.inv(x.T @ x)) * rss / (len(y) - x.shape[1]))


def log_odds(x, y):
    fit = logistic(0).fit(x[:, 1:], y)
    curvatures = fit.predict_proba(x[:, 1:]).prod(axis=1)
    return np.append(fit.intercept_, fit.coef_), np.sqrt(np.diag(np.linalg.inv(x.T * curvatures @ x)))


def studentized():
    features = ["u", "site", "v"]
    n = len(MADE_UP["y"])
    x = np.column_stack([np.ones(n), design("made-up", features)])
    for name, statistic, x, y, fit in [
        ("a mean", dict(type="mean", column="y"), x[:, :1], MADE_UP["y"], least_squares),
        ("pairs", dict(type="paired", x="u", y="v"), x[:, :1], MADE_UP["u"] - MADE_UP["v"], least_squares),
        ("least squares", dict(type="coefficients", target="y", features=features), x, MADE_UP["y"], least_squares),
        ("logistic regression", dict(type="coefficients", target="two", features=features), x, MADE_UP["two"], log_odds),
    ]:
        rng = np.random.default_rng(3)
        values, ses = fit(x, y)
        replicates, own_ses = np.stack([fit(x[rows], y[rows]) for rows in rng.integers(0, n, (200, n))], axis=1)
        ends = values - np.quantile((replicates - values) / own_ses, [0.95, 0.05], axis=0) * ses
        without = np.array([fit(np.delete(x, row, axis=0), np.delete(y, row))[0] for row in range(n)])
        terms = dict(estimate=values, se=replicates.std(axis=0, ddof=1), formulaSe=ses, studentized=ends.T, jackknifeSe=np.sqrt((n - 1) * without.var(axis=0)))
        request = dict(statistic=statistic, repeats=200, level=0.9, seed=3, rng="python")
        case(f"three SEs and the studentized interval of {name}", "made-up", "bootstrap", request, {f"terms.*.{k}": v for k, v in terms.items()}, 1e-6)


def blocks():
    rng, series = np.random.default_rng(8), {}
    for memory in [0.3, 0.7, 0.97]:
        values = [0]
        for shock in rng.normal(size=199):
            values.append(round(memory * values[-1] + shock, 2))
        series[str(memory)] = np.array(values)
    INLINE["series"] = series
    for column, values in series.items():
        best = optimal_block_length(values).iloc[0]
        for kind, length in [("stationary", best.stationary), ("circular", round(best.circular))]:
            request = dict(statistic=dict(type="mean", column=column), block=dict(type=kind), repeats=1)
            case(f"the length of {kind} blocks at a memory of {column}", "series", "bootstrap", request, dict(blockLength=length))


GROUPS = [exact_tests, studentized, blocks]
