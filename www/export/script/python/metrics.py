def ranking_score(name, p, is_event):
    """AUC or average precision. Probabilities that differ only by rounding are tied."""
    if is_event.all() or not is_event.any():
        return nan
    digits, power = np.frexp(p)
    p = np.where(p < 1 - 1e-9, np.ldexp(digits.round(11), power), p)
    events, others = np.sort(p[is_event]), np.sort(p[~is_event])
    if name == "auc":
        return np.mean(others.searchsorted(events, "left") + others.searchsorted(events, "right")) / (2 * len(others))
    hits, false_alarms = (len(own) - own.searchsorted(events) for own in (events, others))
    return np.mean(hits / (hits + false_alarms))


def score(name, predictions, y, task):
    if not len(y) or np.isnan(predictions).any():
        return nan
    if name in ("auc", "averagePrecision"):
        classes = [task["positive"]] if predictions.shape[1] == 2 else range(predictions.shape[1])
        return np.mean([ranking_score(name, predictions[:, c], y == c) for c in classes])
    if name == "balancedAccuracy":
        return np.mean([np.mean(predictions[y == c].argmax(1) == c) for c in np.unique(y)]) if np.ptp(y) else nan
    mse = np.mean((predictions - y) ** 2)
    return dict(rmse=mse**0.5, mae=abs(predictions - y).mean(), r2=1 - mse / y.var() if np.ptp(y) else nan)[name]


def mean_and_pooled(name, held_out, task):
    """From each split's predictions and targets. The mean is over the splits where the metric is defined."""
    if any(np.isnan(predictions).any() for predictions, _ in held_out):
        return nan, nan
    folds = np.array([score(name, *own, task) for own in held_out])
    return np.nansum(folds) / np.isfinite(folds).sum(), score(name, *map(np.concatenate, zip(*held_out)), task)
