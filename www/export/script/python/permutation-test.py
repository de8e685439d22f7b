from itertools import combinations, product


def orders(values):
    """Every distinct order of some values."""
    is_first = values == values[0]
    if is_first.all():
        return [values]
    found, rests = [], orders(values[~is_first])
    for places, rest in product(combinations(range(len(values)), len(rests[0])), rests):
        found.append(np.full_like(values, values[0]))
        found[-1][list(places)] = rest
    return found


def permutation_test(data, splits, task):
    print()
    heading(task)
    measure, x, y = statistic_of(data, task["statistic"])
    kind, is_exact, draws = task["statistic"]["type"], task["exact"], range(task["repeats"])
    strata = data.get(task.get("strata"), np.zeros(len(x)))
    by_stratum = np.argsort(strata, kind="stable")
    x, y, strata = x[by_stratum], y[by_stratum], strata[by_stratum]
    if kind == "paired":
        signs = product([1, -1], repeat=len(x)) if is_exact else (random.choice([1, -1], len(x)) for _ in draws)
        values = [np.mean((x - y) * own) for own in signs]
    elif is_exact:
        choices = [orders(y[strata == stratum]) for stratum in np.unique(strata)]
        values = [measure(x, np.concatenate(own)) for own in product(*choices)]
    else:
        values = [measure(x, y[np.lexsort((random.random(len(x)), strata))]) for _ in draws]

    # Random arrangements may miss the data's own, so it is added to them.
    estimate = measure(x, y)
    values = np.array(values + [estimate] * (not is_exact))
    values = values[~np.isnan(values)]
    is_tied = np.isclose(values, estimate, 1e-12, 1e-14 * (abs(x).mean() if kind in ("difference", "paired") else 1))
    greater, less = np.mean(is_tied | (values > estimate)), np.mean(is_tied | (values < estimate))
    p = {"greater": greater, "less": less, "two-sided": min(1, 2 * greater, 2 * less)}[task["alternative"]]
    show(task["term"], dict(estimate=estimate, p=nan if np.isnan(estimate) else p))
