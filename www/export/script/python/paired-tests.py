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


def paired_tests(item, first, second, test_sizes, overlap, repeats):
    """The corrected t-test and Wilcoxon's, from two models' summed losses on each split."""
    gaps = np.where(np.isclose(first, second, rtol=1e-12, atol=0), 0, first - second)
    if np.isnan(gaps).any():
        return show(item, {})
    d = (gaps / test_sizes)[test_sizes > 0]
    se = corrected_se(d, overlap)
    t = d.mean() and d.mean() / se
    t = t if np.isfinite(t) else nan
    pooled = gaps.reshape(repeats, -1).sum(1) / test_sizes.reshape(repeats, -1).sum(1)
    statistic, wilcoxon_p = signed_rank(pooled[np.isfinite(pooled)])
    # A rough p may move as far as the tolerance of t takes it.
    reach = item.get("within", {}).get("t", 0)
    p = 2 * stats.t.sf(np.maximum(abs(t) + np.array([0, -reach, reach]), 0), len(d) - 1)
    found = dict(mean=d.mean(), se=se, t=t, p=p[0], wilcoxon=statistic, wilcoxonP=wilcoxon_p)
    show(item, found, dict(p=abs(p - p[0]).max()))
