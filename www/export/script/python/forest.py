def fit_forest(model, columns, y, train, rows):
    X, count = tree_features(columns, y, train), len(columns)
    tries = model.get("tries", max(1, int(count**0.5) if is_category(y) else count // 3))
    learner = ensemble.RandomForestClassifier if is_category(y) else ensemble.RandomForestRegressor
    # A leaf's weight counts the copies of a row, as the page's minLeaf does.
    least = min(0.5, (model["minLeaf"] - 0.5) / len(train))
    forest = learner(max(model["stages"]), max_features=min(tries, count), min_weight_fraction_leaf=least)
    forest.set_params(random_state=random.integers(2**31)).fit(X[train], y[train])
    each = [(tree.predict_proba if is_category(y) else tree.predict)(X[rows]) for tree in forest]
    return [np.mean(each[:trees], axis=0) for trees in model["stages"]]
