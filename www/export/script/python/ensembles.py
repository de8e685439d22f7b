from sklearn import ensemble

staged_predictions = {}


def tree_features(columns, y, train):
    """scikit-learn's trees cut only numbers, so levels are put in order of their training targets."""
    Y = (indicators(y) if is_category(y) else y[:, None])[train]

    def ordered(x):
        D = indicators(x)[train]
        means = D.T @ (Y - Y.mean(0)) / D.sum(0).clip(1)[:, None]
        return (means @ np.linalg.svd(means[x[train]], full_matrices=False)[2][0])[x]

    X = np.column_stack([ordered(x) if is_category(x) else x for x in columns])
    return preprocessing.scale(X)  # They also work in single precision.


def fit_ensemble(grow, model, columns, y, train, rows):
    """`stages` lists the trees of candidates that differ in nothing else. The first one's fit serves them all."""
    key = model["type"], hash(train.tobytes()), hash(rows.tobytes())
    if model["trees"] == model["stages"][0] or key not in staged_predictions:
        staged_predictions[key] = grow(model, columns, y, train, rows)
    predictions = staged_predictions[key][model["stages"].index(model["trees"])]
    return predictions @ np.eye(y.max() + 1)[np.unique(y[train])] if is_category(y) else predictions
