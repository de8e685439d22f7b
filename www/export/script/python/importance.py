def importance(data, splits, task):
    print()
    heading(task)
    y, features, shuffles = data[task["target"]], task["features"], task["shuffles"]
    sizes, errors, rises, trained = [], [], [], 0
    for i, (train, test) in enumerate(splits()):
        trained += len(train)
        if not len(test):
            continue
        # Shuffled copies of the test rows go after the table's own rows, so that one fit predicts them all.
        copies = {name: np.tile(test, (len(features), shuffles, 1)) for name in data}
        for j, feature in enumerate(features):
            for own in copies[feature["column"]][j]:
                cycle = random.permutation(len(test))  # In a cycle, no row keeps its value.
                own[cycle] = test[np.roll(cycle, 1)]
        longer = {name: np.r_[x, x[copies[name].ravel()]] for name, x in data.items()}
        rows = np.r_[test, len(y) + np.arange(len(features) * shuffles * len(test))]
        predictions = predict(task["picks"][i] if "picks" in task else task["model"], longer, y, train, rows)
        scores = np.array([
            [loss(task["loss"], own, y[test]).mean()] + [score(name, own, y[test], task) for name in task["metrics"]]
            for own in np.split(predictions, len(rows) // len(test))
        ])
        sizes.append(len(test))
        errors.append(scores[0, 0])
        rises.append((scores[1:] - scores[0]).reshape(len(features), shuffles, -1))
    show(task["unshuffled"], dict(error=np.average(errors, weights=sizes)))

    sizes, rises = np.array(sizes), np.array(rises)
    for j, feature in enumerate(features):
        found, noise = {}, {}
        for k, key in enumerate(["increase"] + task["metrics"]):
            is_used = (sizes > 1) & (k == 0 or np.isfinite(rises[:, j, 0, k]))
            own, weights = rises[is_used, j, :, k], sizes[is_used] ** (k == 0)
            if is_used.any() and not feature.get("neverShuffled"):
                found[key] = np.average(own.mean(1), weights=weights)
                noise[key] = task["reach"] * np.sqrt(weights**2 @ own.var(1, ddof=1)) / weights.sum()
                if k == 0:
                    overlap = sizes.sum() / trained
                    found["se"] = corrected_se(own.mean(1), overlap)
                    noise["se"] = noise[key] * np.sqrt(1 + len(own) * overlap)
        show(feature, found, noise)
