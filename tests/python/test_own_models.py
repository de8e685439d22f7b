"""The caller's estimator gets what ours get, and scikit-learn's own numbers."""

import os
import pickle
import signal
import sys

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import resample_lab as rl
from sklearn import metrics
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import LinearSVC

FOLDS = {"method": "kfold", "k": 5}
AS_SKLEARN = {"scheme": FOLDS, "seed": 0, "rng": "python"}
SKLEARN_FOLDS = KFold(5, shuffle=True, random_state=0)
NUMBERS = {"target": "y", "features": ["a", "b", "site"]}


def coding(model):
    return make_pipeline(
        make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["site"]), remainder=SimpleImputer()), model
    )


class Spy(RegressorMixin, BaseEstimator):
    fitted, asked = [], []

    def fit(self, X, y):
        assert not hasattr(self, "mean_"), "each fit has its own clone"
        self.mean_ = np.mean(np.asarray(y))
        Spy.fitted.append((X, y))
        return self

    def predict(self, X):
        Spy.asked.append(X)
        return np.full(len(X), self.mean_)


@pytest.fixture
def spy():
    Spy.fitted, Spy.asked = [], []
    return Spy()


def test_a_pipeline_has_the_errors_of_cross_val_score_gaps_and_all(plain):
    plain.loc[::7, "a"] = np.nan
    expected = -cross_val_score(
        coding(Ridge()), plain[NUMBERS["features"]], plain.y, cv=SKLEARN_FOLDS, scoring="neg_mean_squared_error"
    )
    result = rl.cross_validate(plain, **NUMBERS, models=[coding(Ridge())], missing="impute", **AS_SKLEARN)
    assert result.candidates[0].fold_errors == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    "labels", [[0, 1], [2, 10], [False, True], ["no", "yes"], [0.0, 1.0], pd.array([False, True])], ids=str
)
def test_a_classifier_is_scored_as_scikit_learn_scores_it(plain, labels):
    plain["flag"] = pd.Series(labels).iloc[plain.flag].array
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.8)
    own = [metrics.roc_auc_score, metrics.matthews_corrcoef]
    (candidate,) = rl.cross_validate(
        plain, target="flag", features=["a", "b"], models=[model], metrics=["auc", *own], **AS_SKLEARN
    ).candidates
    expected = lambda scoring: pytest.approx(
        cross_val_score(model, plain[["a", "b"]], plain.flag, cv=SKLEARN_FOLDS, scoring=scoring)
    )
    assert 1 - np.array(candidate.fold_errors) == expected("accuracy")
    assert candidate.metrics["auc"].folds == expected("roc_auc")
    assert candidate.metrics["roc_auc_score"].folds == expected("roc_auc")
    assert candidate.metrics["matthews_corrcoef"].folds == expected("matthews_corrcoef")


def test_many_numbered_classes_keep_their_probabilities_even_where_training_lacks_one(plain):
    plain["grade"] = np.select([plain.a < -0.5, plain.a < 0.5], [2, 10], 33)
    request = {"target": "grade", "features": ["a"], "models": [LogisticRegression()], "loss": "log", **AS_SKLEARN}
    (candidate,) = rl.cross_validate(plain, **request, metrics=[metrics.log_loss]).candidates
    assert candidate.fold_errors == pytest.approx(candidate.metrics["log_loss"].folds)
    plain.loc[0, "grade"] = 1
    with pytest.warns(rl.ResampleWarning, match="class"):
        result = rl.cross_validate(plain, **request, keep=["probabilities"])
    assert result.candidates[0].probabilities[0][result.classes.index("1")] == 0


def test_classes_alone_are_never_scored_as_probabilities(plain):
    request = {"target": "flag", "features": ["a"], "models": [LinearSVC()]}
    assert rl.cross_validate(plain, **request, scheme=FOLDS, metrics=["balancedAccuracy"]).candidates[0].error < 0.4
    tuned = [{"type": "tuned", "models": [LinearSVC()], "select_by": "auc"}]
    for more in [
        {"loss": "log"},
        {"metrics": ["auc"]},
        {"metrics": [metrics.roc_auc_score]},
        {"keep": ["curves"]},
        {"models": tuned},
    ]:
        with pytest.raises(rl.Error, match="predicts classes alone"):
            rl.cross_validate(plain, **{**request, **more}, scheme=FOLDS)
    with pytest.raises(rl.Error, match="predicts classes alone"):
        rl.assess(plain, **request)


def test_a_regressor_takes_two_numbers_as_amounts_and_refuses_classes(plain):
    assert rl.assess(plain, target="flag", features=["a"], models=[Ridge()], seed=1).estimate.metric == "rmse"
    with pytest.raises(rl.Error, match="use a classifier"):
        rl.cross_validate(plain, target="site", features=["a"], models=[Ridge()], scheme=FOLDS)


def test_it_is_handed_the_frames_own_rows_also_when_a_feature_is_shuffled(plain, spy):
    frame = plain.assign(
        site=pd.Categorical(plain.site, ["west", "south", "north", "unused"], ordered=True),
        whole=pd.array(range(150), "Int64"),
        when=pd.Timestamp("2020-01-01", tz="Asia/Tokyo")
        + pd.to_timedelta(np.random.default_rng(0).integers(1e15, size=150)),
    ).set_axis(np.arange(150)[::-1] * 10)
    frame.loc[0, "whole"] = None
    features = ["when", "site", "whole", "a"]
    rl.importance(
        frame, target="y", features=features, models=[spy], scheme=FOLDS, shuffles=1, missing="impute", seed=1
    )
    assert len(Spy.fitted) == 5 and not hasattr(spy, "mean_")
    for X, y in Spy.fitted:
        pd.testing.assert_frame_equal(X, frame.loc[X.index, features])
        pd.testing.assert_series_equal(y, frame.y[X.index])
    tested = Spy.asked[0]
    for name, shuffled in zip(features, Spy.asked[2:6], strict=True):
        pd.testing.assert_frame_equal(
            shuffled.drop(columns=name).reset_index(drop=True), tested.drop(columns=name).reset_index(drop=True)
        )
        assert not shuffled[name].reset_index(drop=True).equals(tested[name].reset_index(drop=True))
        pd.testing.assert_extension_array_equal(shuffled[name].sort_values().array, tested[name].sort_values().array)


def test_polars_stays_polars(plain, spy):
    frame = pl.from_pandas(plain)
    rl.importance(frame, **NUMBERS, models=[spy], scheme=FOLDS)
    assert all(X.schema == frame.select(NUMBERS["features"]).schema for X in [Spy.fitted[0][0], *Spy.asked])


def test_without_features_it_gets_every_column_that_has_no_other_role(subjects, spy):
    rl.cross_validate(subjects, target="weight", models=[spy], scheme={**FOLDS, "groups": "subject"})
    assert list(Spy.fitted[0][0]) == ["trait", "dose"]


def test_it_gets_what_our_own_least_squares_gets(plain):
    def both(call, **more):
        return [
            call(plain, **NUMBERS, models=[model], seed=1, **more)
            for model in (coding(LinearRegression()), {"type": "linear"})
        ]

    own, ours = both(rl.importance, scheme=FOLDS)
    assert [feature.increase for feature in own.features] == pytest.approx(
        [feature.increase for feature in ours.features]
    )
    own, ours = both(rl.learning_curve, scheme=FOLDS, sizes=[40, 1])
    assert own.candidates[0].errors == pytest.approx(ours.candidates[0].errors)
    own, ours = both(rl.bootstrap_error, repeats=30)
    assert own.candidates[0].e632plus == pytest.approx(ours.candidates[0].e632plus)
    own, ours = (model.predict(plain.tail(3), level=0.9) for model in both(rl.fit, scheme=FOLDS))
    assert own.low + own.high == pytest.approx(ours.low + ours.high)


def test_assess_keeps_subjects_whole_inside_and_out_and_its_plan_repeats(subjects, spy):
    subjects = subjects.set_index("subject")
    rl.assess(subjects, target="weight", models=[spy], seed=1, scheme={"repeats": 1}, ask={"known-in-advance": False})
    # The last splits are those of the shuffled reading, which the decision quotes.
    whole = [X for X, _ in Spy.fitted if (X.index.value_counts() == 8).all()]
    assert len({len(X) for X in whole}) > 1 and len(whole) >= 20

    forest = RandomForestRegressor(5)
    answer = rl.assess(subjects, target="weight", models=[forest], seed=1, scheme={"repeats": 1})
    assert answer.estimate.value > 2 and answer.figures.learning and len(answer.figures.importance) == 2
    assert answer.plan.models == [{"type": "custom", "fit": forest}]
    assert rl.assess(subjects, pickle.loads(pickle.dumps(answer)).plan).estimate == answer.estimate


def test_the_winner_is_fitted_and_sees_a_new_level_as_it_is(plain):
    answer = rl.assess(plain, **NUMBERS, models=[coding(Ridge()), coding(Ridge(1e4))], seed=1, scheme={"repeats": 1})
    assert [own.kind for own in answer.ranking[:2]] == ["Ridge pipeline", "Ridge(alpha=10000.0) pipeline"]
    new = plain.head(3).assign(site=["east", "west", "north"])
    with pytest.warns(rl.ResampleWarning) as caught:
        predicted = rl.fit_plan(plain, answer.plan).predict(new, level=0.9)
    assert predicted.values == pytest.approx(coding(Ridge()).fit(plain[NUMBERS["features"]], plain.y).predict(new))
    assert "handed to it as they are" in str(caught[0].message) and predicted.low[1] < predicted.values[1]


def test_free_text_reaches_a_vectorizer():
    texts = pd.DataFrame(
        {"text": [f"{word} number{row}" for row, word in enumerate(["good", "bad"] * 600)], "y": [1, 0] * 600}
    ).sample(frac=1, random_state=0)
    model = make_pipeline(make_column_transformer((CountVectorizer(), "text")), LogisticRegression())
    assert rl.cross_validate(texts, target="y", models=[model], scheme=FOLDS).candidates[0].error == 0


def test_a_forecast_hands_it_the_lags_as_numbers():
    rng = np.random.default_rng(0)
    months = pd.date_range("2000-01-01", periods=120, freq="MS", name="month")
    frame = pd.DataFrame({"sales": 10 * np.sin(np.arange(120) * np.pi / 6) + rng.normal(size=120)}, index=months)
    answer = rl.assess(frame, target="sales", models=[Ridge()], seed=1)
    assert answer.plan.seasons == [12] and answer.estimate.value < 2
    ahead = pd.DataFrame(index=pd.date_range("2010-01-01", periods=4, freq="MS", name="month"))
    assert rl.fit_plan(frame, answer.plan).predict(ahead).values == pytest.approx(
        10 * np.sin(np.arange(4) * np.pi / 6), abs=3
    )


def test_the_words_about_gaps_say_who_filled_them(plain):
    plain.loc[::7, "a"] = np.nan
    reason = lambda *models: [own.reason for own in rl.plan_assessment(plain, **NUMBERS, models=models).decisions]
    assert (reason(coding(Ridge())), reason(coding(Ridge()), {"type": "linear"})) == (
        ["gaps-handed-on"],
        ["imputed-for-some"],
    )


class Failing(Spy):
    def __init__(self, error=None):
        self.error = error

    def predict(self, X):
        raise self.error


@pytest.mark.parametrize("error", [ZeroDivisionError("mine"), KeyboardInterrupt()], ids=repr)
def test_its_exception_passes_through(plain, error):
    def failing(*_):
        raise error

    for call in [
        lambda: rl.assess(plain, **NUMBERS, models=[Failing(error)]),
        lambda: rl.cross_validate(
            plain, **NUMBERS, models=[{"type": "tuned", "models": [Failing(error)]}], scheme=FOLDS
        ),
        lambda: rl.cross_validate(plain, **NUMBERS, models=[{"type": "linear"}], scheme=FOLDS, metrics=[failing]),
        lambda: rl.bootstrap(plain, statistic=failing, repeats=9),
    ]:
        with pytest.raises(type(error)):
            call()
        assert rl.split(plain, scheme=FOLDS).rows == 150


@pytest.mark.skipif(sys.platform == "win32", reason="no signal can be sent to one's own process")
def test_ctrl_c_stops_our_model_beside_it(plain, spy):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    with pytest.raises(KeyboardInterrupt):
        rl.cross_validate(
            plain,
            **NUMBERS,
            models=[{"type": "forest", "trees": 50_000}, spy],
            scheme={**FOLDS, "repeats": 50},
            progress=False,
        )
    signal.signal(signal.SIGALRM, signal.SIG_DFL)


def test_a_pickled_model_keeps_its_fits(plain, spy):
    model = rl.fit(plain, **NUMBERS, models=[spy], scheme=FOLDS)
    expected, fits = model.predict(plain.head(), level=0.9), len(Spy.fitted)
    assert pickle.loads(pickle.dumps(model)).predict(plain.head(), level=0.9) == expected
    assert len(Spy.fitted) == fits == 6


@pytest.fixture(params=["loky", "threading", "dask"])
def backend(request):
    if request.param != "dask":
        yield request.param
        return
    from dask.distributed import Client

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        yield "dask"


def test_joblibs_workers_give_the_same_bits(plain, backend):
    class Placed(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            self.process_ = os.getpid()
            return self

        def predict(self, X):
            return np.full(len(X), self.process_)

    # With threads of its own, a forest adds its trees up in any order.
    forest = coding(RandomForestRegressor(5, n_jobs=1))
    calls = [
        lambda **more: rl.assess(
            plain,
            **NUMBERS,
            models=[forest, {"type": "linear"}],
            scheme={"repeats": 1, "inner_folds": 2},
            seed=1,
            **more,
        ),
        lambda **more: rl.bootstrap(plain, statistic=lambda rows: rows.y.median(), repeats=999, seed=1, **more),
    ]
    alone = [call() for call in calls]
    with joblib.parallel_config(backend=backend, n_jobs=2):
        assert [call() for call in calls] == alone
        placed = rl.cross_validate(plain, **NUMBERS, models=[Placed()], scheme=FOLDS, keep=["predictions"])
        with pytest.raises(ValueError, match="could not convert"):
            rl.cross_validate(plain, **NUMBERS, models=[Ridge()], scheme=FOLDS)
    assert (os.getpid() in placed.candidates[0].predictions) == (backend == "threading")


def test_a_metric_chooses_only_once_it_says_which_way_is_better(plain):
    request = {"target": "y", "features": ["a"], "models": [Ridge(1e4), Ridge()], "scheme": FOLDS}
    with pytest.raises(rl.Error, match="higher_is_better"):
        rl.cross_validate(plain, **request, select_by=metrics.r2_score)
    best = lambda is_higher: (
        rl.cross_validate(plain, **request, select_by=rl.Metric(metrics.r2_score, higher_is_better=is_higher)).best
    )
    assert (best(True), best(False)) == (1, 0)
    with pytest.raises(rl.Error, match="scorer"):
        rl.cross_validate(plain, **request, metrics=[metrics.get_scorer("r2")])


def test_a_statistic_may_have_terms_and_be_permuted(plain):
    by_site = rl.bootstrap(plain, statistic=lambda rows: rows.groupby("site").y.mean()[::-1], repeats=999, seed=1)
    assert {term.name: term.estimate for term in by_site.terms} == plain.groupby("site").y.mean().to_dict()
    answer = rl.estimate(
        plain, statistic=lambda rows: {"mean": rows.y.mean(), "max": rows.b.std()}, repeats=999, seed=1
    )
    assert all(term.low < term.value < term.high for term in answer.terms) and '"max" is' in answer.summary

    pair = plain[plain.site != "north"].head(10)
    gap = lambda rows: rows.y[rows.site == "south"].mean() - rows.y[rows.site == "west"].mean()
    own = rl.permutation_test(pair, statistic={"type": "custom", "of": gap, "shuffle": "site"}, repeats=999)
    ours = rl.permutation_test(pair, statistic={"type": "difference", "column": "y", "by": "site"}, repeats=999)
    assert own.exact and own.p == ours.p


def test_predictions_made_elsewhere_are_scored(plain):
    model = LogisticRegression().fit(plain[["a"]], plain.flag)
    shares, classes = model.predict_proba(plain[["a"]])[:, 1], model.predict(plain[["a"]])
    for expected, request in [
        (metrics.roc_auc_score(plain.flag, shares), {"probabilities": {1: shares}}),
        (metrics.log_loss(plain.flag, shares), {"probabilities": {0: 1 - shares, 1: shares}, "metric": "logLoss"}),
        (metrics.brier_score_loss(plain.flag, shares), {"probabilities": {1: shares}, "metric": "brier"}),
        (metrics.accuracy_score(plain.flag, classes), {"predictions": classes}),
        (metrics.root_mean_squared_error(plain.y, plain.a), {"target": "y", "predictions": "a"}),
        (metrics.r2_score(plain.y, plain.a), {"target": "y", "predictions": plain.a, "metric": "r2"}),
    ]:
        estimate = rl.score(plain, **{"target": "flag", **request}, seed=1).estimate
        assert estimate.value == pytest.approx(expected) and estimate.low < expected < estimate.high
    with pytest.raises(rl.Error, match="another index"):
        rl.score(plain, target="y", predictions=plain.a[::-1])


def test_a_splitter_is_scikit_learns_cv_with_our_splits(subjects):
    scheme = {**FOLDS, "groups": "subject"}
    expected = [own.test for own in rl.split(subjects, scheme=scheme, seed=4).splits]
    X = subjects[["trait", "dose"]]
    for splitter, arguments in [
        (rl.Splitter(scheme, seed=4), [subjects]),
        (rl.Splitter(scheme, seed=4), [X.to_numpy(), None, subjects.subject]),
        (rl.Splitter(FOLDS, seed=4), [X, None, subjects.subject.to_numpy()]),
    ]:
        assert [test.tolist() for _, test in pickle.loads(pickle.dumps(splitter)).split(*arguments)] == expected
        assert splitter.get_n_splits() == splitter.get_n_splits(*arguments) == 5
    search = GridSearchCV(Ridge(), {"alpha": [1, 10]}, cv=rl.Splitter({"method": "loo"})).fit(
        X, subjects.weight, groups=subjects.subject
    )
    assert search.n_splits_ == 30
    with pytest.raises(rl.Error, match="pass groups"):
        rl.Splitter(scheme).split(X)


def test_a_splitter_stratifies_by_y_and_repeats_itself(plain):
    splitter = rl.Splitter({**FOLDS, "strata": "y"})
    y = np.array([1] * 10 + [0] * 140)
    assert [y[test].sum() for _, test in splitter.split(plain[["a"]], y)] == [2] * 5
    assert all(
        np.array_equal(one[1], other[1])
        for one, other in zip(splitter.split(plain), splitter.split(plain), strict=True)
    )


def test_every_reading_of_the_table_hands_it_the_same_columns(plain):
    rng = np.random.default_rng(5)
    plain["site"] = rng.choice(list("abcdefgh"), 150)
    plain["y"] = (
        plain.site.map(dict(zip("abcdefgh", 5 * rng.normal(size=8), strict=True))) + plain.a + rng.normal(size=150)
    )
    by_name = make_pipeline(
        make_column_transformer((OneHotEncoder(), ["site"]), ("passthrough", ["a", "b"])), LinearRegression()
    )
    own, ours = (
        rl.assess(plain, **NUMBERS, models=[model], seed=1, scheme={"repeats": 1})
        for model in (by_name, {"type": "linear"})
    )
    assert len(own.questions) > 0 and [question.code for question in own.questions] == [
        question.code for question in ours.questions
    ]
    assert [question.estimate.value for question in own.questions] == pytest.approx(
        [question.estimate.value for question in ours.questions], rel=0.1
    )


def test_failing_on_a_side_issue_leaves_the_answer_and_says_so(plain):
    class Fussy(LinearRegression):
        def fit(self, X, y):
            assert len(X) > 40 and X.site.nunique() > 1
            return super().fit(pd.get_dummies(X), y)

        def predict(self, X):
            return super().predict(pd.get_dummies(X))

    plain["site"] = pd.Categorical(np.random.default_rng(5).choice(list("abcdefgh"), 150))
    plain["y"] = 5 * np.sin(plain.site.cat.codes * 2.0) + plain.a + plain.b
    with pytest.warns(rl.ResampleWarning, match='tried on a new "site"'):
        answer = rl.assess(plain, target="y", features=["a", "site"], models=[Fussy()], seed=1, scheme={"repeats": 1})
    assert answer.stage == "done" and answer.estimate.value < 1.2
    assert answer.figures.learning.errors[0] is None and answer.figures.learning.errors[-1] < 1.2
    assert len(answer.plots()) > 3
