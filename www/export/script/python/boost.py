def fit_boost(model, columns, y, train, rows):
    # With indicators too, one cut can set any level apart.
    levels = [indicators(x) for x in columns if is_category(x) and x.max() > 1]
    X = np.hstack([tree_features(columns, y, train), *levels])
    learner = ensemble.GradientBoostingClassifier if is_category(y) else ensemble.GradientBoostingRegressor
    fitted = learner(
        n_estimators=max(model["stages"]), learning_rate=model["rate"], max_depth=model["maxDepth"],
        min_samples_leaf=model["minLeaf"], random_state=1,
    ).fit(X[train], y[train])
    each = list((fitted.staged_predict_proba if is_category(y) else fitted.staged_predict)(X[rows]))
    return [each[trees - 1] for trees in model["stages"]]
