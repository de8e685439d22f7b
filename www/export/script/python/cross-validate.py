def signed_rank(differences):
    """Wilcoxon's statistic and p. Up to 200 pairs it is exact even with ties, unlike stats.wilcoxon."""
    differences = np.round(differences / (abs(differences).max() or 1), 10)
    differences = differences[differences != 0]
    ranks = stats.rankdata(abs(differences))
    statistic = ranks[differences > 0].sum()
    lesser = min(statistic, ranks.sum() - statistic)
    if len(ranks) > 200:
        return statistic, 2 * stats.norm.cdf(lesser, ranks.sum() / 2, np.linalg.norm(ranks) / 2)
    chances = np.ones(1)
    for rank in (2 * ranks).astype(int):
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    return statistic, min(1, 2 * chances[: int(2 * lesser) + 1].sum())


def paired_tests(first, second, train_sizes, test_sizes, repeats):
    """The corrected t-test and Wilcoxon's, from two models' summed losses on each split."""
    gaps = np.where(np.isclose(first, second, rtol=1e-12, atol=0), 0, first - second)
    if np.isnan(gaps).any():
        return dict(t=nan, p=nan, wilcoxon=nan, wilcoxonP=nan)
    d = (gaps / test_sizes)[test_sizes > 0]
    t = d.mean() and d.mean() / np.sqrt((1 / len(d) + test_sizes.sum() / train_sizes.sum()) * d.var(ddof=1))
    t = t if np.isfinite(t) else nan
    pooled = gaps.reshape(repeats, -1).sum(1) / test_sizes.reshape(repeats, -1).sum(1)
    statistic, p = signed_rank(pooled[np.isfinite(pooled)])
    return dict(t=t, p=2 * stats.t.sf(abs(t), len(d) - 1), wilcoxon=statistic, wilcoxonP=p)


def cross_validate(data, splits, task):
    print()
    heading(task)
    y, repeats, summed_losses = data[task["target"]], task["repeats"], []
    every = np.arange(len(y))
    train_sizes, test_sizes = np.array([(len(train), len(test)) for train, test in splits()]).T
    is_new = np.array(task.get("isNew", [True] * repeats))
    counted = np.flatnonzero(is_new.repeat(len(test_sizes) // repeats))
    # Independent hold-outs count as one repeat in the standard error, as each alone has no spread.
    blocks = np.split(counted, 1 if repeats == len(test_sizes) else is_new.sum())
    blocks = [block[test_sizes[block] > 0] for block in blocks]

    def losses(model, train, rows):
        return loss(task["loss"], predict(model, data, y, train, rows), y[rows])

    for candidate in task["candidates"]:
        sums, train_errors, row_sums, times_tested = [], [], np.zeros(len(y)), np.zeros(len(y))
        wants_train_error = "splitTrainError" in candidate["page"]
        for i, (train, test) in enumerate(splits()):
            model = candidate["picks"][i] if "picks" in candidate else candidate["model"]
            held_out, own = np.split(
                losses(model, train, np.r_[test, train] if wants_train_error else test), [len(test)]
            )
            sums.append(held_out.sum())
            train_errors.append(own.sum() / len(train))
            row_sums[test] += held_out
            times_tested[test] += 1
        folds, points = sums / test_sizes, (row_sums / times_tested)[times_tested > 0]
        found = dict(
            trainError=nan if "picks" in candidate else losses(candidate["model"], every, every).mean(),
            error=sum(sums) / test_sizes.sum(),
            meanOfFolds=folds[test_sizes > 0].mean(),
            foldErrors=folds,
            se=np.mean([stats.sem(folds[block]) if len(block) > 1 else nan for block in blocks]),
            pointSe=points.std() / len(points) ** 0.5,
            splitTrainError=np.mean(train_errors),
        )
        show(candidate, found)
        summed_losses.append(np.array(sums)[counted])
    if "tests" in task:
        show(task["tests"], paired_tests(*summed_losses, train_sizes[counted], test_sizes[counted], is_new.sum()))
