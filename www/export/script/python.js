/** The Python side of a script. */

const library = String.raw`import warnings
from functools import cache
import numpy as np
from scipy import interpolate, linalg, optimize, stats
from sklearn import kernel_ridge, linear_model, metrics, neighbors, preprocessing, tree

nan = np.nan
np.seterr(all="ignore")

def numbers(text):
    return np.array(text.split(), float)

def category(levels, codes):
    return codes.astype(int)

def unpack(n, lines):
    marks = np.frombuffer("".join(lines).encode("utf-32-le"), "<i4").reshape(-1, n) - 48
    return lambda: ((np.repeat(np.arange(n), m.clip(0)), np.flatnonzero(m < 0)) for m in marks)

def leave_one_out(n):
    return lambda: ((np.delete(np.arange(n), i), [i]) for i in range(n))

def show(task, mine, page):
    print(task["name"], task.get("note", ""), sep="\n  Note: " if task.get("note") else "")
    for key in page:
        a, b = (np.array(v, float).ravel() for v in (mine[key], page[key]))
        same = np.allclose(a, b, 1e-5, 1e-12, True)
        a, b = (" ".join(f"{x:.7g}" for x in v[:3]) + " ..." * (len(v) > 3) for v in (a, b))
        print(f"  {key:16} script {a:26} page {b:26}", "same" if same else "DIFFERS")

def dummies(x, train):
    D = np.eye(x.max() + 1)[x]
    D[~np.isin(x, x[train])] = D[train].mean(0)
    return D[:, 1:]

def independent(X):
    kept = list(range(X.shape[1]))
    while True:
        R = np.linalg.qr(X[:, kept], "r")
        weak = np.append(abs(R.diagonal()) <= 1e-9 * np.linalg.norm(R, axis=0)[: len(R)], True).argmax()
        if weak == len(kept):
            return kept, R
        del kept[weak]

@cache
def spline_lambda(x, df):
    u, w = np.unique(x, return_counts=True)
    Q = linalg.null_space([w**0.5, w**0.5 * (u - u.mean())]) * w[:, None] ** 0.5
    e = np.linalg.eigvalsh(Q.T @ abs(u[:, None] - u) ** 3 @ Q / 12).clip(1e-300)
    return 0 if df >= len(u) else np.exp(optimize.brentq(lambda t: 2 + sum(e / (e + np.exp(t))) - df, -200, 200))

def fit(m, data, y, train, rows):
    "Predicts numbers, or each class's probability."
    kind, lam, Y, classify = m["type"], m.get("lambda", 0), y[train], y.dtype == int
    if kind == "tuned":
        raise ValueError("no equal model")
    if kind == "baseline" or classify and np.ptp(Y) == 0:
        return np.array([np.bincount(Y, minlength=y.max() + 1) / len(Y) if classify else Y.mean()] * len(rows))
    columns = [data[name] for name in m["features"]]
    if kind == "screened":
        seen = slice(None) if m["leak"] else train
        best = np.argsort([-abs(np.corrcoef(x[seen], y[seen])[0, 1]) for x in columns], kind="stable")
        return fit({**m["model"], "features": [m["features"][i] for i in best[: m["keep"]]]}, data, y, train, rows)
    if kind == "spline" and m.get("df") != 2:
        x = columns[0]
        u, at, w = np.unique(x[train], return_inverse=True, return_counts=True)
        lam = spline_lambda(tuple(x), m["df"]) if "df" in m else lam
        spline = interpolate.RBFInterpolator(u[:, None], np.bincount(at, Y) / w, smoothing=12 * lam / w, kernel="cubic")
        return spline(x[rows, None])
    numeric = [x for x in columns if x.dtype != int]
    X = np.column_stack(numeric + [dummies(x, train) for x in columns if x.dtype == int])
    if m.get("scale") != "none" and kind != "tree":
        X = preprocessing.StandardScaler().fit(X if m.get("scale") == "all" else X[train]).transform(X)
    if numeric and m.get("degree", 1) > 1:
        powers = preprocessing.PolynomialFeatures((2, m["degree"]), include_bias=False)
        X = np.hstack([X, powers.fit_transform(X[:, : len(numeric)])])
    classes = np.unique(Y)
    P = np.zeros((len(rows), y.max() + 1 if classify else 0))
    if kind in ("lda", "qda"):
        means = np.array([X[train][Y == c].mean(0) for c in classes])
        E = X[train] - means[np.searchsorted(classes, Y)]
        kept = independent(E.round(14))[0]
        P -= np.inf
        for c, mean in zip(classes, means):
            own, lost = (E[Y == c], 1) if kind == "qda" else (E, len(classes))
            normal = stats.multivariate_normal(mean[kept], own[:, kept].T @ own[:, kept] / (len(own) - lost))
            P[:, c] = normal.logpdf(X[rows][:, kept]) + np.log(np.mean(Y == c))
        P = np.exp(P - P.max(1)[:, None])
        return P / P.sum(1)[:, None]
    if kind == "kernelRidge":
        K, centre = metrics.pairwise.rbf_kernel(X, X[train], m["gamma"]), 0
        if m["intercept"]:
            K, centre = preprocessing.KernelCenterer().fit(K[train]).transform(K), Y.mean()
        return kernel_ridge.KernelRidge(lam, kernel="precomputed").fit(K[train], Y - centre).predict(K[rows]) + centre
    if kind == "knn":
        model = (neighbors.KNeighborsClassifier if classify else neighbors.KNeighborsRegressor)(min(m["k"], len(Y)))
    elif kind == "tree":
        model = (tree.DecisionTreeClassifier if classify else tree.DecisionTreeRegressor)(
            max_depth=m.get("maxDepth"), max_leaf_nodes=m.get("maxLeaves"), random_state=0,
            min_samples_leaf=m["minLeaf"], min_samples_split=max(2, m["minSplit"]))
    else:
        if not lam:  # Orthonormal terms give the same fit, with less rounding.
            X = np.column_stack([np.ones(len(X)), X])
            kept, R = independent(X[train])
            if len(kept) == 1:
                return fit({"type": "baseline"}, data, y, train, rows)
            X = np.linalg.solve(R.T, X[:, kept].T).T[:, 1:] * len(Y) ** 0.5
        if classify:
            model = linear_model.LogisticRegression(C=1 / lam if lam else np.inf, solver="newton-cg", tol=1e-10)
        else:
            model = linear_model.Ridge(lam, solver="svd") if lam else linear_model.LinearRegression()
    model.fit(X[train], Y)
    if not classify:
        return model.predict(X[rows])
    P[:, classes] = model.predict_proba(X[rows])
    return P

def predict(m, data, y, train, rows):
    try:
        return fit(m, data, y, train, rows) if len(rows) else np.zeros(0)
    except ValueError as error:
        warnings.warn(f"A fit failed: {error}")
        return np.full(len(rows), nan)

def loss(kind, p, y):
    if p.ndim == 1:
        return (p - y) ** 2 if kind == "squared" else abs(p - y)
    hit = np.eye(p.shape[1])[y]
    if kind == "log":
        return -np.log((p * hit).sum(1).clip(2.0**-52))
    return ((p - hit) ** 2).sum(1) / 2 if kind == "brier" else 1.0 * (p.argmax(1) != y)

def signed_rank(d):
    d = np.round(d / (abs(d).max() or 1), 10)
    d = d[d != 0]
    ranks = stats.rankdata(abs(d))
    W, chance = ranks[d > 0].sum(), np.ones(1)
    low = min(W, ranks.sum() - W)
    if len(d) > 200:
        return W, 2 * stats.norm.cdf(low, ranks.sum() / 2, np.linalg.norm(ranks) / 2)
    for rank in (2 * ranks).astype(int):  # Exact even with ties, unlike stats.wilcoxon.
        chance = (np.pad(chance, (0, rank)) + np.pad(chance, (rank, 0))) / 2
    return W, min(1, 2 * chance[: int(2 * low) + 1].sum())

def cross_validate(data, splits, task):
    print("\n" + task["name"])
    y, repeats, found = data[task["target"]], task["repeats"], []
    every = np.arange(len(y))
    trained, sizes = np.array([(len(train), len(test)) for train, test in splits()]).T
    for c in task["candidates"]:
        score = lambda m, train, rows: loss(task["loss"], predict(m, data, y, train, rows), y[rows])
        sums, own, by_row, times = [], [], np.zeros(len(y)), np.zeros(len(y))
        for i, (train, test) in enumerate(splits()):
            m = c["picks"][i] if "picks" in c else c["model"]
            L = score(m, train, test)
            sums.append(L.sum())
            by_row[test] += L
            times[test] += 1
            if "splitTrainError" in c["page"]:
                own.append(score(m, train, train).mean())
        folds, points = sums / sizes, (by_row / times)[times > 0]
        blocks = np.array_split(np.arange(len(sums)), 1 if repeats == len(sums) else repeats)
        show(c, dict(
            trainError="picks" in c or score(c["model"], every, every).mean(),
            error=sum(sums) / sum(sizes), meanOfFolds=folds[sizes > 0].mean(), foldErrors=folds,
            se=np.mean([stats.sem(folds[b][sizes[b] > 0]) for b in blocks]) if len(sums) > 1 else nan,
            pointSe=points.std() / len(points) ** 0.5, splitTrainError=own and np.mean(own)), c["page"])
        found.append(np.array(sums))
    if "tests" in task:
        gaps = np.where(np.isclose(*found, 1e-12, 0), 0, found[0] - found[1])
        d = (gaps / sizes)[sizes > 0]
        t = d.mean() and d.mean() / np.sqrt((1 / len(d) + sum(sizes) / sum(trained)) * d.var(ddof=1))
        pooled = gaps.reshape(repeats, -1).sum(1) / sizes.reshape(repeats, -1).sum(1)
        W, p = signed_rank(pooled[np.isfinite(pooled)])
        mine = dict(t=t, p=2 * stats.t.sf(abs(t), len(d) - 1), wilcoxon=W, wilcoxonP=p)
        show({"name": "First minus second"}, mine, task["tests"])

def bootstrap_error(data, splits, task):
    print("\n" + task["name"])
    y = data[task["target"]]
    every = np.arange(len(y))
    for c in task["candidates"]:
        p = predict(c["model"], data, y, every, every)
        err = loss(task["loss"], p, y).mean()
        values, counts = np.unique(y, return_counts=True)
        gamma = np.average([loss(task["loss"], p, np.full(len(y), v)).mean() for v in values], weights=counts)
        optimism, bags, by_row, times = [], [], 0, 0
        for train, _ in splits():
            L, out = loss(task["loss"], predict(c["model"], data, y, train, every), y), ~np.isin(every, train)
            optimism.append(L.mean() - L[train].mean())
            bags += [L[out].mean()] if out.any() else []
            by_row, times = by_row + L * out, times + out
        err1 = (by_row / times)[times > 0].mean()
        R = min(1, (err1 - err) / (gamma - err)) if min(err1, gamma) > err else 0
        e632 = 0.368 * err + 0.632 * err1
        show(c, dict(
            trainError=err, optimism=np.mean(optimism), corrected=err + np.mean(optimism), outOfBag=np.mean(bags),
            leaveOneOut=err1, noInformation=gamma, e632=e632,
            e632plus=e632 + (min(err1, gamma) - err) * 0.368 * 0.632 * R / (1 - 0.368 * R)), c["page"])

def bootstrap(data, splits, task):
    print("\n" + task["name"], task["note"])
    s = task["statistic"]
    x = data[s.get("column", s.get("x", s.get("target")))]
    y, every = data.get(s.get("y", s.get("by"))), np.arange(len(x))
    if "features" in s:
        columns = [data[name] for name in s["features"]]
        X = np.column_stack([np.ones(len(x))] + [dummies(v, every) if v.dtype == int else v for v in columns])
        kept = independent(X)[0]
    def coefficients(i):
        b = np.full(X.shape[1], nan)
        if len(independent(X[i][:, kept])[0]) == len(kept):
            b[kept] = np.linalg.lstsq(X[i][:, kept], x[i], rcond=0)[0]
        return b
    statistic = dict(
        mean=lambda i: x[i].mean(), median=lambda i: np.median(x[i]), sd=lambda i: x[i].std(ddof=1),
        quantile=lambda i: np.quantile(x[i], s["p"]), proportion=lambda i: np.mean(x[i] == s["value"]),
        difference=lambda i: x[i][y[i] == y.min()].mean() - x[i][y[i] == y.max()].mean(),
        correlation=lambda i: np.corrcoef(x[i], y[i])[0, 1], coefficients=coefficients,
        portfolio=lambda i: np.cov(y[i], y[i] - x[i])[0, 1] / np.var(x[i] - y[i], ddof=1))[s["type"]]
    over = lambda plan: np.column_stack([statistic(train) for train, _ in plan])
    estimates, replicates = np.ravel(statistic(every)), over(splits())
    jackknife = task["jackknife"] and over(leave_one_out(len(x))())
    tails = np.array([1 - task["level"], 1 + task["level"]]) / 2
    z = stats.norm.ppf(tails)
    for j, term in enumerate(task["terms"]):
        t0, t, a = estimates[j], replicates[j][np.isfinite(replicates[j])], term["page"]["acceleration"]
        if not np.isfinite(t0) or not len(t):
            show(term, dict(estimate=t0), dict(estimate=term["page"]["estimate"]))
            continue
        if task["jackknife"]:
            u = jackknife[j][np.isfinite(jackknife[j])]
            u = u.mean() - u
            a = sum(u**3) / (6 * sum(u**2) ** 1.5) if np.ptp(u) > 1e-15 * abs(t0) else 0
        bias, se, q = t.mean() - t0, t.std(ddof=1), np.quantile(t, tails)
        z0 = stats.norm.ppf(np.where(abs(t - t0) <= 1e-15 * abs(t0) + 1e-11 * se, 0.5, t < t0).mean())
        stretch = 1 - a * (z0 + z)
        defined = se > 1e-15 * abs(t0) and np.isfinite(z0) and all(stretch > 0)
        show(term, dict(
            estimate=t0, bias=bias, se=se, acceleration=a, normal=t0 - bias + z * se, basic=2 * t0 - q[::-1],
            percentile=q, bca=np.quantile(t, stats.norm.cdf(z0 + (z0 + z) / stretch)) if defined else nan), term["page"])
`;

/** @type {Record<string, string>} */
const CAVEATS = {
  knn: "scikit-learn breaks ties in distance and in votes differently, so the numbers may differ.",
  tree: "scikit-learn breaks ties differently and splits categories one level at a time, so the numbers may differ.",
};

/** @type {import("./literal.js").Peer} */
export const python = {
  library,
  assign: "=",
  quotes: '"""',
  words: { null: "nan", true: "True", false: "False" },
  list: (items) => `[${items}]`,
  record: (entries) => `{${entries.map((entry) => entry.join(": ")).join(", ")}}`,
  table: (names, columns) => `dict(zip(${names}, [\n${columns}]))`,
  caveat: ({ type }) => CAVEATS[type],
};
