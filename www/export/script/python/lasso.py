def fit_lasso(model, X, y, train, rows):
    if not model["lambda"] * model["mix"]:
        return fit_linear({"lambda": model["lambda"] * len(train)}, X, y, train, rows)
    learner = linear_model.ElasticNet(model["lambda"], l1_ratio=model["mix"], tol=1e-12, max_iter=10**6)
    learner.set_params(precompute=True)
    return learner.fit(X[train], y[train]).predict(X[rows])
