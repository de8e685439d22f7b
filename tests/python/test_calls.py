"""Every call is there, gives wasm's bits on any number of threads, and speaks Python."""

import inspect
import math
import os
import pickle
import signal
import sys
import threading
import warnings

import numpy as np
import pytest
import resample_lab as rl
from resample_lab.casing import snake

FOLDS = {"method": "kfold", "k": 5}
NUMBERS = {"target": "y", "features": ["a", "b", "site"]}
CLASSES = {"target": "kind", "features": ["a", "b", "site"]}
MODELS = [
    {"type": "linear", "degree": [1, 2]},
    {"type": "ridge", "lambda": [0.1, 1, 10, 100, 1000], "scale": "all"},
    {"type": "lasso", "lambda": [0.01, 0.1]},
    {"type": "kernelRidge", "lambda": 1, "gamma": 0.5},
    {"type": "knn", "k": [1, 7]},
    {"type": "tree", "maxLeaves": 6},
    {"type": "forest", "trees": 10},
    {"type": "boost", "trees": 20},
]
CLASSIFIERS = [{"type": "logistic", "lambda": [0, 1]}, {"type": "lda"}, {"type": "qda"}, *MODELS[4:]]
MEAN = {"type": "mean", "column": "y"}
WORLD = {"population": {"type": "twins"}, "n": 30, "datasets": 6}
ON_A_TABLE = [
    ("assess", {"target": "y", "exclude": ["flag", "kind"]}),
    ("assess", CLASSES),
    ("planAssessment", {"target": "y"}),
    ("fitPlan", NUMBERS),
    ("estimate", {"statistic": {"type": "coefficients", **NUMBERS}}),
    ("compareGroups", {"column": "y", "by": "site"}),
    ("score", {"target": "y", "predictions": "a"}),
    ("split", {"scheme": {"method": "bootstrap", "repeats": 3}, "rng": "r"}),
    ("describeSplits", {"scheme": FOLDS}),
    (
        "crossValidate",
        {**NUMBERS, "models": MODELS, "scheme": {**FOLDS, "repeats": 3}, "rng": "python", "metrics": ["r2"]},
    ),
    ("crossValidate", {**NUMBERS, "models": MODELS[:2], "scheme": {"method": "loo"}}),
    ("crossValidate", {**CLASSES, "models": CLASSIFIERS, "scheme": FOLDS, "loss": "log", "keep": ["curves"]}),
    ("compare", {**NUMBERS, "models": MODELS[:1], "scheme": FOLDS}),
    ("bootstrap", {"statistic": MEAN, "repeats": 5000, "rng": "python"}),
    ("bootstrap", {"statistic": {"type": "coefficients", **CLASSES}, "repeats": 200}),
    ("replicate", {"statistic": MEAN, "scheme": FOLDS}),
    ("bootstrapError", {**NUMBERS, "models": MODELS[4:6], "repeats": 20}),
    ("selectModel", {**NUMBERS, "models": MODELS[:1], "validation": 0.2, "test": 0.2, "repeats": 3}),
    ("forwardSelect", NUMBERS),
    ("predict", {**NUMBERS, "models": MODELS[:1]}),
    ("fit", {**NUMBERS, "models": MODELS[-1:], "scheme": FOLDS}),
    ("importance", {**NUMBERS, "models": MODELS[-2:-1], "scheme": FOLDS}),
    ("learningCurve", {**NUMBERS, "models": MODELS[:1], "scheme": FOLDS, "sizes": [30, 1]}),
    ("permutationTest", {"statistic": {"type": "correlation", "x": "b", "y": "y"}, "repeats": 3000}),
    ("checkFeatures", NUMBERS),
    ("listModels", NUMBERS),
]
ALONE = [
    ("study", {**WORLD, "models": MODELS[:1], "estimators": [{"type": "crossValidation", "scheme": FOLDS}]}),
    ("coverage", {**WORLD, "population": {"type": "skewed", "skew": 1}, "statistic": MEAN, "repeats": 200}),
    ("comparisonStudy", {**WORLD, "models": MODELS[:1], "scheme": FOLDS}),
    ("trueFunction", {"population": {"type": "twins"}, "grid": {"points": 3, "ranges": [[0, 1], [0, 1]]}}),
    ("summarize", {"series": [[1, 2, 2.5]], "bins": 2}),
    ("wilcoxon", [1, -2, 3, 4]),
]


def as_json(value):
    if isinstance(value, dict):
        return {key: as_json(own) for key, own in value.items()}
    if isinstance(value, list):
        return [as_json(own) for own in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def with_seed(call, request):
    return {**request, "seed": 3} if "seed" in inspect.signature(getattr(rl, snake(call))).parameters else request


@pytest.mark.filterwarnings("ignore::resample_lab.ResampleWarning")
def test_every_call_gives_the_bits_of_wasm_on_any_number_of_threads(plain, in_wasm):
    plain["kind"] = plain.flag.map({0: "no", 1: "yes"})
    calls = [(call, with_seed(call, request), (call, request) in ALONE) for call, request in ON_A_TABLE + ALONE]
    assert {snake(call) for call, _, _ in calls} == set(rl.calls.__all__)
    for (call, request, is_alone), expected in zip(calls, in_wasm(plain.to_dict("list"), calls), strict=True):
        function = getattr(rl, snake(call))
        for options in [{"n_jobs": 1}, {"n_jobs": 3}] if "n_jobs" in inspect.signature(function).parameters else [{}]:
            result = function(*([] if is_alone else [plain]), request, **options)
            assert as_json(result._raw) == expected, call
            # Every field converts, and none of the engine's is missing from the types.
            assert set(result.to_dict()) >= set(map(snake, expected)), call
            assert pickle.loads(pickle.dumps(result)) == result
            assert str(result) and function.__doc__
            if isinstance(result, rl.Result):
                assert len(result.to_pandas()) > 0, call


def test_names_are_in_snake_case_both_ways(plain):
    result = rl.cross_validate(
        plain, **NUMBERS, models=[{"type": "tree", "max_depth": np.arange(1, 4)}], scheme=FOLDS, per_split=False, seed=1
    )
    best = result.candidates[result.best]
    assert (best.model["max_depth"], best.model.min_leaf, best.fold_errors) == (result.best + 1, 1, [])
    assert isinstance(result.rows, int) and isinstance(best.mean_of_folds, float)
    assert "mean_of_folds" in dir(best)
    with pytest.raises(AttributeError):
        best.meanOfFolds
    with pytest.raises(AttributeError):
        best.error = 0


def test_the_keys_of_the_callers_own_columns_are_left_alone(plain):
    frame = plain.rename(columns={"a": "my_dose", "b": "bodyMass"})
    statistic = {
        "type": "prediction",
        "target": "y",
        "features": ["my_dose", "bodyMass"],
        "at": {"my_dose": 1, "bodyMass": 0},
    }
    answer = rl.estimate(frame, statistic=statistic, seed=1)
    assert answer.plan.statistic.at == statistic["at"]
    assert rl.estimate(frame, answer.plan).terms == answer.terms
    assert frame.iloc[answer.used_rows].equals(frame)


def test_none_says_that_there_are_no_groups_and_leaving_them_out_finds_them(subjects):
    found = rl.assess(subjects, target="weight", seed=1)
    assert found.plan["groups"] == "subject"
    (decision,) = [own for own in found.decisions if own.code == "repeated-measures"]
    with warnings.catch_warnings(action="ignore"):
        assert rl.assess(subjects, target="weight", seed=1, **decision.changes).estimate == decision.estimate
        assert rl.assess(subjects, target="weight", seed=1, groups=None).plan.groups is None
    assert rl.assess(subjects, **found.plan).estimate == found.estimate


def test_an_error_carries_its_fields_in_pythons_names(plain):
    with pytest.raises(rl.Error) as raised:
        rl.cross_validate(plain, **NUMBERS, models=[{"type": "tree", "max_depth": "deep"}], scheme=FOLDS)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.reason, error.path, error.values["value"]) == (
        "invalid-request",
        "wrong-type",
        "models[0].max_depth",
        "deep",
    )
    assert isinstance(error, ValueError) and str(error).startswith("models[0].max_depth is")
    with pytest.raises(rl.Error, match='"maxDepth"'):
        rl.estimate(plain, statistic={"type": "mean", "column": "maxDepth"})


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"level": math.nan}, "not-finite"),
        ({"strata": {"site"}}, "not-plain-data"),
        ({"n_jobs": 0}, "not-a-count"),
        ({"repeats": -1}, "wrong-type"),
    ],
)
def test_what_json_would_bend_is_refused(plain, fields, reason):
    with pytest.raises(rl.Error) as raised:
        rl.bootstrap(plain, statistic=MEAN, **{"repeats": 500, **fields})
    assert raised.value.reason == reason


def test_a_warning_is_pythons_own_and_points_at_the_call(subjects):
    with pytest.warns(rl.ResampleWarning) as caught:
        result = rl.bootstrap(subjects, statistic={"type": "mean", "column": "weight"}, repeats=999)
    (warning,) = caught
    assert (warning.message.code, warning.message.column, warning.filename) == (
        "repeated-measures",
        "subject",
        __file__,
    )
    assert result.warnings[0].message == str(warning.message)


LONG = {**NUMBERS, "models": [{"type": "forest", "trees": 20_000}], "scheme": {**FOLDS, "repeats": 200}}


@pytest.mark.skipif(sys.platform == "win32", reason="no signal can be sent to one's own process")
def test_a_long_call_lets_other_threads_run_and_stops_at_ctrl_c(plain):
    # The signal can come only if the timer's thread gets the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        rl.cross_validate(plain, **LONG, progress=False)
    assert rl.bootstrap(plain, statistic=MEAN, repeats=999).rows == 150


def test_progress_is_told_the_units_and_may_stop_the_call(plain):
    def stop_after_one(done, units):
        if done > 0:
            raise LookupError(units)

    with pytest.raises(LookupError, match="1001"):
        rl.cross_validate(plain, **{**LONG, "models": [{"type": "forest", "trees": 500}]}, progress=stop_after_one)


def test_a_bar_shows_only_once_a_call_is_long(plain, capsys, monkeypatch):
    rl.bootstrap(plain, statistic=MEAN, repeats=999)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("resample_lab.progress._SECONDS_UNSEEN", 0)
    rl.cross_validate(plain, **{**LONG, "scheme": FOLDS, "models": [{"type": "forest", "trees": 5000}]})
    assert "cross_validate" in capsys.readouterr().err


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
def test_a_forked_child_has_threads_of_its_own(plain):
    expected = rl.bootstrap(plain, statistic=MEAN, repeats=999, seed=1)
    if (child := os.fork()) == 0:
        signal.alarm(30)
        os._exit(int(rl.bootstrap(plain, statistic=MEAN, repeats=999, seed=1) != expected))
    assert os.waitpid(child, 0)[1] == 0


def test_a_model_pickles_and_predicts_as_before(plain):
    model = rl.fit(plain, **NUMBERS, models=[{"type": "forest", "trees": 20}], scheme=FOLDS)
    expected = model.predict(plain.head(), level=0.8)
    plain["y"] = 0
    twice = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(model))))
    assert twice.predict(plain.head(), level=0.8) == expected


def test_formulas_add_columns_and_draw_what_numpy_draws(plain):
    wider = rl.add_columns(plain, ["twice = 2a"])
    assert wider.column("twice") == pytest.approx(list(2 * plain.a))
    rng = np.random.default_rng(1)
    x = rng.normal(size=100)
    drawn = rl.simulate_formulas(formulas=["y = x - 2x^2 + noise"], n=100, seed=1, rng="python")
    assert drawn.column("y") == pytest.approx(list(x - 2 * x**2 + rng.normal(size=100)))
