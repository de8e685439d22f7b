import numpy as np

nan = np.nan
np.seterr(all="ignore")
random = np.random.default_rng(1)


def numbers(text):
    return np.array(text.split(), float)


def category(levels, codes):
    """A category is held as whole numbers, each a position in `levels`. A gap is one more level."""
    return np.nan_to_num(codes, nan=len(levels)).astype(int)


def is_category(x):
    return x.dtype == int


def unpack(n, lines):
    """A split has one mark for each row: a dot if the row is tested, or else its number of copies in training."""
    marks = np.frombuffer("".join(map("".join, lines)).encode("utf-32-le"), "<i4").reshape(-1, n) - ord("0")
    return lambda: ((np.repeat(np.arange(n), m.clip(0)), np.flatnonzero(m < 0)) for m in marks)


def leave_one_out(n):
    return lambda: ((np.delete(np.arange(n), i), np.array([i])) for i in range(n))


def dummies(x, train):
    """One column for each level but the first. A level that training lacks counts as an average row."""
    D = np.eye(x.max() + 1)[x]
    D[~np.isin(x, x[train])] = D[train].mean(0)
    return D[:, 1:]


def independent(X):
    """The columns that earlier ones do not explain, and the R of their QR factorization."""
    kept = list(range(X.shape[1]))
    while True:
        R = np.linalg.qr(X[:, kept], "r")
        is_weak = abs(R.diagonal()) <= 1e-9 * np.linalg.norm(R, axis=0)[: len(R)]
        if not is_weak.any():
            return kept[: len(R)], R[:, : len(R)]
        del kept[is_weak.argmax()]


def in_time_order(data, time, rows):
    """Ties keep their order, as all rows do if no column holds the time."""
    return rows if time is None else rows[np.argsort(data[time][rows], kind="stable")]


def heading(item):
    print(item["name"])
    if item.get("note"):
        print("  Note:", item["note"])


def show(item, found, noise={}):
    """Prints the numbers found here beside the page's. A rough one's tolerance is its `within` plus its `noise`."""
    heading(item)
    for key, page in item["page"].items():
        mine, page = (np.array(values, float).ravel() for values in (found.get(key), page))
        if len(page) == 1 and not np.isfinite(mine).all():
            mine = np.array([nan])
        within = item.get("within", {}).get(key, 0) + np.nan_to_num(noise.get(key, 0))
        verdict = "close" if all(abs(mine - page) <= within) else "DIFFERS"
        verdict += f" (tolerance {within:.2g})" if within else ""
        if np.allclose(mine, page, rtol=1e-5, atol=1e-12, equal_nan=True):
            verdict = "same"
        mine, page = (" ".join(f"{x:.7g}" for x in v[:3]) + " ..." * (len(v) > 3) for v in (mine, page))
        print(f"  {key:23} script {mine:26} page {page:26} {verdict}")
