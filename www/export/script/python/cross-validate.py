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
    overlap = test_sizes[counted].sum() / train_sizes[counted].sum()

    for candidate in task["candidates"]:
        sums, train_errors, row_sums, times_tested = [], [], np.zeros(len(y)), np.zeros(len(y))
        wants_train_error, held_out_predictions = "splitTrainError" in candidate["page"], []
        for i, (train, test) in enumerate(splits()):
            model = candidate["picks"][i] if "picks" in candidate else candidate["model"]
            rows = np.r_[test, train] if wants_train_error else test
            predictions = predict(model, data, y, train, rows)
            held_out, own = np.split(loss(task["loss"], predictions, y[rows]), [len(test)])
            if len(test) and task["metrics"]:
                held_out_predictions.append((predictions[: len(test)], y[test]))
            sums.append(held_out.sum())
            train_errors.append(own.sum() / len(train))
            row_sums[test] += held_out
            times_tested[test] += 1
        folds, points = sums / test_sizes, (row_sums / times_tested)[times_tested > 0]
        error, mean = sum(sums) / test_sizes.sum(), folds[test_sizes > 0].mean()
        evidence = folds[np.concatenate(blocks)]
        margin = stats.t.ppf([0.025, 0.975], len(evidence) - 1) * corrected_se(evidence, overlap)
        found = dict(
            error=error,
            meanOfFolds=mean,
            interval=mean + margin,
            logInterval=error * np.exp(margin / (mean or 1)),
            foldErrors=folds,
            se=np.mean([stats.sem(folds[block]) if len(block) > 1 else nan for block in blocks]),
            pointSe=points.std() / len(points) ** 0.5,
            splitTrainError=np.mean(train_errors),
        )
        if "trainError" in candidate["page"]:
            found["trainError"] = loss(task["loss"], predict(candidate["model"], data, y, every, every), y).mean()
        for name in task["metrics"]:
            found[name + ".mean"], found[name + ".pooled"] = mean_and_pooled(name, held_out_predictions, task)
        show(candidate, found)
        summed_losses.append(np.array(sums)[counted])
    if "tests" in task:
        paired_tests(task["tests"], *summed_losses, test_sizes[counted], overlap, is_new.sum())
