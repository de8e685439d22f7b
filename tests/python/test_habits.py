"""What pandas and scikit-learn users write by habit gives the number that they mean."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import resample_lab as rl
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LassoCV, LinearRegression, LogisticRegression
from sklearn.metrics import average_precision_score, recall_score
from sklearn.model_selection import KFold

pytestmark = pytest.mark.filterwarnings("ignore::resample_lab.ResampleWarning")
FOLDS = {"method": "kfold", "k": 5}
LINE = {"type": "linear"}
RNG = np.random.default_rng(0)
PANEL = pd.DataFrame(
    {"subject": np.repeat(np.arange(20), 6), "y": np.repeat(RNG.normal(size=20), 6) + RNG.normal(size=120) / 5}
)
SERIES = pd.DataFrame(
    {"day": pd.date_range("2020", periods=150), "x": RNG.normal(size=150), "y": RNG.normal(size=150).cumsum()}
)


def replicates(frame, statistic, call=rl.bootstrap, **roles):
    return call(frame, statistic=statistic, repeats=60, seed=1, **roles).terms[0].replicates


@pytest.mark.parametrize("kind", [int, str, "category", "datetime64[s]"])
@pytest.mark.parametrize("is_index", [False, True])
def test_groupby_keeps_apart_a_subject_that_was_drawn_twice(kind, is_index):
    frame = PANEL.astype({"subject": kind})
    frame = frame.set_index("subject") if is_index else frame
    by_subject = replicates(frame, lambda own: own.groupby("subject").y.mean().mean(), groups="subject")
    assert by_subject == pytest.approx(replicates(frame, lambda own: own.y.mean(), groups="subject"))


def test_that_holds_in_polars_and_for_subjects_that_estimate_finds():
    assert set(replicates(pl.from_pandas(PANEL), lambda own: own["subject"].n_unique(), groups="subject")) == {20}
    named = PANEL.assign(subject="s" + PANEL.subject.astype(str))
    assert set(replicates(named, lambda own: own.subject.nunique(), rl.estimate)) == {20}


@pytest.mark.parametrize(
    "index", [range(150), [f"r{row}" for row in range(150)], SERIES.day.dt.tz_localize("Europe/Berlin")]
)
def test_aligning_columns_does_not_multiply_copies(plain, index):
    frame = plain.set_axis(index)
    aligned = replicates(frame, lambda own: own.y[own.a > 0].corr(own.b))
    assert aligned == pytest.approx(replicates(plain, lambda own: own.y[own.a > 0].corr(own.b[own.a > 0])))


def test_an_index_can_be_shuffled(plain):
    gap = lambda own: own.groupby("site").y.mean().std()
    statistic = {"type": "custom", "of": gap, "shuffle": "site"}
    in_column, in_index = (
        rl.permutation_test(own, statistic=statistic, repeats=49, seed=1) for own in (plain, plain.set_index("site"))
    )
    assert in_index.replicates == in_column.replicates and len(set(in_index.replicates)) > 40


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%Y-%m-%d %H:%M:%S", "%d %b %Y"])
def test_dates_that_are_still_text_give_the_order_in_time(form):
    newest_first = SERIES.iloc[::-1]
    parsed, written = (
        rl.assess(own, target="y", models=[LINE], seed=1)
        for own in (newest_first, newest_first.assign(day=newest_first.day.dt.strftime(form)))
    )
    assert written.plan["time"] == "day" and written.estimate == parsed.estimate


def test_unclear_dates_and_codes_stay_text():
    with pytest.warns(rl.ResampleWarning, match="to_datetime"):
        table = rl.Table({"day": ["01/02/2020", "03/04/2020", "05/07/2020"], "code": ["A-1234", "B-2020", "C-0007"]})
    assert [column.type for column in table.describe().columns] == ["category", "category"]


def test_an_estimator_is_not_handed_dates_unasked():
    with pytest.warns(rl.ResampleWarning, match="holds dates"):
        answer = rl.assess(SERIES, target="y", models=[LinearRegression()], seed=1)
    assert answer.plan["time"] == "day" and "day" not in answer.plan["features"]


def test_a_plans_table_pairs_an_estimators_rows_with_their_own_targets(plain):
    gappy = plain.assign(y=plain.y.mask(plain.index < 3))
    planned = rl.plan_table(gappy, rl.plan_assessment(gappy, target="y", seed=1).plan)
    result = rl.cross_validate(
        planned, target="y", features=["a"], models=[LinearRegression(), LINE], scheme=FOLDS, seed=1
    )
    assert result.candidates[0].error == pytest.approx(result.candidates[1].error)


def test_the_subjects_of_an_inner_scheme_are_no_feature(plain):
    tuned = {"type": "tuned", "models": [LinearRegression()], "scheme": {**FOLDS, "k": 3, "groups": "site"}}
    model = rl.fit(plain, target="y", models=[tuned], seed=1)
    assert list(model.estimator.feature_names_in_) == ["a", "b", "flag"]


def test_a_model_gives_its_estimator_and_the_targets_own_classes(plain):
    frame = plain.assign(flag=plain.flag + 1)
    model = pickle.loads(
        pickle.dumps(rl.fit(frame, target="flag", features=["a"], models=[LogisticRegression()], scheme=FOLDS))
    )
    direct = LogisticRegression().fit(frame[["a"]], frame.flag)
    assert model.estimator.coef_ == pytest.approx(direct.coef_)
    assert model.predict(frame).labels == list(direct.predict(frame[["a"]]))


def test_a_pickle_is_of_the_request_as_it_was_and_may_hold_a_lambda(plain):
    ridge = {"type": "ridge", "lambda": 0.01}
    model = rl.fit(
        plain, target="y", features=["a"], models=[ridge], scheme=FOLDS, metrics=[lambda y, said: max(y - said)]
    )
    ridge["lambda"] = 1e4
    assert pickle.loads(pickle.dumps(model)).predict(plain).values == model.predict(plain).values


def test_a_metric_is_told_the_positive_class(plain):
    metrics = [recall_score, average_precision_score, "averagePrecision"]
    result = rl.cross_validate(
        plain,
        target="flag",
        features=["a"],
        models=[LogisticRegression()],
        scheme=FOLDS,
        positive=0,
        metrics=metrics,
        keep=["predictions"],
    )
    (candidate,) = result.candidates
    assert candidate.metrics["average_precision_score"].folds == pytest.approx(
        candidate.metrics["averagePrecision"].folds
    )
    assert candidate.metrics["recall_score"].pooled == pytest.approx(
        candidate.confusion[0][0] / sum(candidate.confusion[0])
    )


def test_an_ordered_category_sets_the_reference(plain):
    frame = plain.assign(site=pd.Categorical(plain.site, ["unused", "west", "north", "south"], ordered=True))
    assert [own.level for own in rl.compare_groups(frame, column="y", by="site", seed=1).contrasts] == [
        "north",
        "south",
    ]


def test_a_shuffled_search_inside_an_estimator_repeats(plain):
    fit = lambda: rl.fit(plain, target="y", features=["a", "b"], models=[LassoCV(cv=KFold(3, shuffle=True))], seed=1)
    assert (fit().estimator.mse_path_ == fit().estimator.mse_path_).all()


def test_what_would_mislead_is_refused(plain):
    frozen = FrozenEstimator(LinearRegression().fit(plain[["a"]], plain.y))
    for request, words in [
        ({"models": [frozen]}, "frozen"),
        ({"exclude": "ab"}, "give a list"),
        ({"models": LinearRegression()}, "in a list"),
    ]:
        with pytest.raises(rl.Error, match=words):
            rl.assess(plain, target="y", **request)
