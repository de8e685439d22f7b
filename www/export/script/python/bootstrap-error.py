def bootstrap_error(data, splits, task):
    print()
    heading(task)
    y = data[task["target"]]
    every = np.arange(len(y))
    values, counts = np.unique(y, return_counts=True)
    for candidate in task["candidates"]:
        fitted = predict(candidate["model"], data, y, every, every)
        train_error = loss(task["loss"], fitted, y).mean()
        against_each = [loss(task["loss"], fitted, np.full(len(y), value)).mean() for value in values]
        no_information = np.average(against_each, weights=counts)

        optimisms, bag_errors, row_sums, times_out = [], [], 0, 0
        for train, _ in splits():
            losses = loss(task["loss"], predict(candidate["model"], data, y, train, every), y)
            is_out = ~np.isin(every, train)
            optimisms.append(losses.mean() - losses[train].mean())
            if is_out.any():
                bag_errors.append(losses[is_out].mean())
            row_sums, times_out = row_sums + losses * is_out, times_out + is_out
        left_out = (row_sums / times_out)[times_out > 0].mean()

        excess = min(left_out, no_information) - train_error
        overfit_rate = min(1, (left_out - train_error) / (no_information - train_error)) if excess > 0 else 0
        e632 = 0.368 * train_error + 0.632 * left_out
        found = dict(
            trainError=train_error,
            optimism=np.mean(optimisms),
            corrected=train_error + np.mean(optimisms),
            outOfBag=np.mean(bag_errors),
            leaveOneOut=left_out,
            noInformation=no_information,
            e632=e632,
            e632plus=e632 + excess * 0.368 * 0.632 * overfit_rate / (1 - 0.368 * overfit_rate),
        )
        show(candidate, found)
