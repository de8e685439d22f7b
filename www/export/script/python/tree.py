# CART, written out because scikit-learn's trees cannot divide a category's levels into two sets, and
# settle ties at random. Gini impurity is the squared error of the class indicators, so one gain serves both.


def first_best(gains):
    """Of gains that differ only by rounding, the first wins."""
    gains = np.asarray(gains)
    return np.argmax(gains * (1 + 1e-11) >= gains.max())


def level_subsets(means):
    """Each row is a set of levels to send left. `means` has a row for each level, and a column for each class."""
    levels, classes = means.shape
    if classes > 2 and levels <= 10:
        return (np.arange(1, 2 ** (levels - 1))[:, None] >> np.arange(levels)) % 2 == 1
    ranks = means.argsort(0, kind="stable").argsort(0).T
    return np.vstack([rank < np.arange(1, levels)[:, None] for rank in (ranks if classes > 2 else ranks[-1:])])


def best_cut(x, Y, min_leaf):
    """The best gain from one feature, and a function that says which of its values go left."""
    values, at, counts = np.unique(x, return_inverse=True, return_counts=True)
    if len(values) == 1:
        return -1, None
    n, sums = len(x), np.column_stack([np.bincount(at, y) for y in Y.T])
    if is_category(x):
        subsets = level_subsets(sums / counts[:, None])
        sizes, left = subsets @ counts, subsets @ sums
    else:
        sizes, left = counts.cumsum()[:-1], sums.cumsum(0)[:-1]
    gains = ((left * n - sizes[:, None] * sums.sum(0)) ** 2).sum(1) / (float(n) * sizes * (n - sizes))
    gains[np.minimum(sizes, n - sizes) < min_leaf] = -1
    if gains.max() < 0:
        return -1, None
    i = first_best(gains)
    if is_category(x):  # A level that this node lacks follows the larger side.
        return gains[i], lambda v: np.where(np.isin(v, values), np.isin(v, values[subsets[i]]), 2 * sizes[i] >= n)
    middle = values[i] / 2 + values[i + 1] / 2
    return gains[i], lambda v: (v <= middle) & (v < values[i + 1])


def fit_tree(model, columns, y, train, rows):
    Y = indicators(y) if is_category(y) else y[:, None]

    def leaf(train, asked, depth):
        """Holds its training rows, the positions in `rows` that reach it, and its best cut."""
        own = dict(train=train, asked=asked, depth=depth, gain=-1)
        if depth < model.get("maxDepth", np.inf) and len(train) >= model["minSplit"] and np.ptp(y[train]) > 0:
            targets = Y[train] if is_category(y) else Y[train] - Y[train[0]]  # The shift keeps digits.
            gains, rules = zip(*(best_cut(x[train], targets, model["minLeaf"]) for x in columns))
            best = first_best(gains)
            own.update(gain=gains[best], x=columns[best], goes_left=rules[best])
        return own

    leaves = [leaf(train, np.arange(len(rows)), 0)]
    while len(leaves) < model.get("maxLeaves", np.inf):
        gains = [own["gain"] for own in leaves]
        if max(gains) < 0:
            break
        parent = leaves.pop(first_best(gains))
        trained, asked = (parent["goes_left"](parent["x"][i]) for i in (parent["train"], rows[parent["asked"]]))
        for side in (True, False):
            leaves.append(leaf(parent["train"][trained == side], parent["asked"][asked == side], parent["depth"] + 1))

    predictions = np.zeros((len(rows), Y.shape[1]))
    for own in leaves:
        predictions[own["asked"]] = Y[own["train"]].mean(0)
    return predictions if is_category(y) else predictions[:, 0]
