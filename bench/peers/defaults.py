"""For each line of JSON read, what SciPy's defaults give on its data sets: a BCa interval, or a p-value."""

import json
import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats

Columns = dict[str, np.ndarray]


def slope(x: np.ndarray, y: np.ndarray, axis: int) -> np.ndarray:
    centred = x - x.mean(axis, keepdims=True)
    return (centred * y).sum(axis) / (centred * centred).sum(axis)


def interval(columns: Columns, request: dict[str, Any], seed: int) -> list[float]:
    """SciPy resamples rows, so it is not told of clusters or time."""
    kind, y = request["statistic"]["type"], columns["y"]
    of_one: dict[str, Callable[..., Any]] = {
        "mean": np.mean,
        "proportion": np.mean,
        "median": np.median,
        "quantile": lambda y, axis: np.quantile(y, request["statistic"]["p"], axis),
        "sd": lambda y, axis: y.std(axis, ddof=1),
    }
    statistic: Callable[..., Any]
    if "weights" in request:
        data, statistic = [y, columns["w"]], lambda y, w, axis: np.average(y, axis, w)
    elif kind in of_one:
        data, statistic = [y], of_one[kind]
    elif kind == "correlation":
        data, statistic = [columns["x"], y], lambda x, y, axis: stats.pearsonr(x, y, axis=axis).statistic
    elif len(set(y)) > 2:
        data, statistic = [columns["x"], y], slope
    else:
        return []
    return list(stats.bootstrap(data, statistic, paired=True, n_resamples=1999, random_state=seed).confidence_interval)


def p_value(columns: Columns, request: dict[str, Any]) -> list[float]:
    arms = [columns["y"][columns["arm"] == arm] for arm in np.unique(columns["arm"])]
    if request.get("of") == "median":
        return [stats.median_test(*arms).pvalue]
    if request.get("of") == "proportion":
        table = np.array([[arm.sum(), len(arm) - arm.sum()] for arm in arms])
        return [stats.chi2_contingency(table).pvalue if table.sum(0).all() else 1]
    return [stats.f_oneway(*arms).pvalue]


warnings.simplefilter("ignore")
for line in sys.stdin:
    request, datasets = json.loads(line)
    tables = [{name: np.array(values) for name, values in dataset.items()} for dataset in datasets]
    found = [p_value(own, request) if "by" in request else interval(own, request, i) for i, own in enumerate(tables)]
    print(json.dumps([[None if np.isnan(value) else float(value) for value in own] for own in found]), flush=True)
