def learning_curve(data, splits, task):
    print()
    heading(task)
    y = data[task["target"]]

    def ordered(train):
        if task["takes"] == "random":
            return random.permutation(train)
        return in_time_order(data, task.get("time"), train)[:: -1 if task["takes"] == "latest" else 1]

    draws = [(ordered(train), test) for train, test in splits() for _ in range(task["draws"])]
    for point in task["points"]:
        scores = []
        for train, test in draws:
            train = np.sort(train[: point["size"]])
            rows = np.r_[test, train]
            predictions = predict(point["model"], data, y, train, rows)
            held_out, own = np.split(loss(task["loss"], predictions, y[rows]), [len(test)])
            others = [score(name, predictions[: len(test)], y[test], task) for name in task["metrics"]]
            scores.append([held_out.sum() / max(len(test), 1), own.mean(), *others])
        found, noise = {}, {}
        for key, values in zip(["error", "trainError"] + task["metrics"], np.transpose(scores)):
            weights = np.array([len(test) if key == "error" else 1 for _, test in draws])
            weights = weights * (key not in task["metrics"] or np.isfinite(values))
            values, weights = values[weights > 0], weights[weights > 0]
            found[key] = values @ weights / weights.sum()
            noise[key] = task["reach"] * values.std(ddof=1) if len(values) > 1 else 0
        show(point, {} if np.isnan(found["error"]) else found, noise)
