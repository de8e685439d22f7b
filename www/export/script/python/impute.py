def imputed(model, data, train):
    """A number's gaps take the training median. If training has any, a further feature marks them."""
    filled, marks = {}, {}
    for name in model["features"]:
        x = data[name]
        is_gap = np.isnan(x)
        known = x[train][~is_gap[train]]
        filled[name] = np.where(is_gap, np.median(known) if len(known) else 0.0, x) if is_gap.any() else x
        if is_gap[train].any():
            marks[name, "missing"] = 1.0 * is_gap
    return {**model, "features": [*filled, *marks]}, {**filled, **marks}
