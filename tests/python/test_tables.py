"""Frames of every library read alike, and keep their categories, dates, gaps and index."""

import datetime as dt
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import resample_lab as rl

COLUMNS = {
    "number": [1.5, None, -2.0],
    "whole": [1, None, 3],
    "text": ["b", None, "NA"],
    "truth": [True, None, False],
    "day": [dt.date(1970, 1, 2), None, dt.date(1969, 12, 31)],
    "instant": [
        dt.datetime(1970, 1, 1, 7, tzinfo=dt.timezone(dt.timedelta(hours=1))),
        None,
        dt.datetime(1970, 1, 3, 1, tzinfo=dt.timezone(dt.timedelta(hours=1))),
    ],
    "span": [dt.timedelta(hours=12), None, dt.timedelta(days=2)],
    "money": [Decimal("0.25"), None, Decimal("1.00")],
    "id": [2**60, None, 2**60 + 1],
}
HELD = {
    "number": [1.5, None, -2],
    "whole": [1, None, 3],
    "text": ["b", None, "NA"],
    "truth": ["true", None, "false"],
    "day": [1, None, -1],
    "instant": [0.25, None, 2],
    "span": [0.5, None, 2],
    "money": [0.25, None, 1],
    "id": [str(2**60), None, str(2**60 + 1)],
}
LIBRARIES = {
    "dict": lambda columns: columns,
    "rows": lambda columns: [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
    "objects": lambda columns: pd.DataFrame(columns, dtype=object),
    "nullable": lambda columns: pd.DataFrame({name: pd.array(values) for name, values in columns.items()}),
    "pandas on Arrow": lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "arrow": pa.table,
    "batch": pa.record_batch,
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_every_kind_of_column_reads_alike(library):
    table = pickle.loads(pickle.dumps(rl.Table(LIBRARIES[library](COLUMNS))))
    assert {name: table.column(name) for name in COLUMNS} == HELD
    assert [column.name for column in table.describe().columns if column.date] == ["day", "instant"]


def test_a_categorical_of_numbers_stays_a_category():
    for frame in [
        pd.DataFrame({"dose": pd.Categorical([10, None, 2])}),
        {"dose": pd.Series([10, None, 2], dtype="category")},
        pa.table({"dose": pa.array([10, None, 2]).dictionary_encode()}),
        pl.DataFrame({"dose": pl.Series(["10", None, "2"], dtype=pl.Categorical)}),
    ]:
        assert rl.Table(frame).column("dose") == ["10", None, "2"]


def test_pandas_own_kinds():
    frame = pd.DataFrame(
        {
            "month": pd.period_range("1970-01", periods=2, freq="M"),
            "band": pd.cut([1, 5], [0, 2, 9]),
            7: np.float32([0.5, np.nan]),
        }
    )
    table = rl.Table(frame)
    assert [table.column(name) for name in ("month", "band", "7")] == [[0, 31], ["(0, 2]", "(2, 9]"], [0.5, None]]


def test_subjects_in_the_index_are_found_and_are_no_feature(subjects):
    as_column = rl.assess(subjects, target="weight", seed=1)
    in_index = rl.assess(subjects.set_index("subject"), target="weight", seed=1)
    assert (in_index.plan.groups, in_index.plan.features, in_index.estimate) == (
        "subject",
        ["trait", "dose"],
        as_column.estimate,
    )


def test_dates_in_the_index_are_the_time():
    days = pd.date_range("2020-01-01", periods=200)
    frame = pd.DataFrame({"level": np.random.default_rng(0).normal(size=200).cumsum()}, index=days).sample(
        frac=1, random_state=0
    )
    assert rl.plan_assessment(frame, target="level").plan.time == "index"


def test_predictions_keep_the_index_and_the_targets_own_classes(plain):
    model = rl.fit_plan(plain, target="flag", features=["a"], seed=1)
    new = pd.DataFrame({"a": [-2.0, 2.0]}, index=["low", "high"])
    predicted = model.predict(new, level=0.8)
    assert [predicted.classes[place] for place in predicted.values] == ["0", "1"]
    frame = predicted.to_pandas()
    assert (frame.prediction.to_dict(), frame["set"].tolist()) == ({"low": 0, "high": 1}, [[0], [1]])
    assert frame["probability of 1"]["high"] > 0.8


@pytest.mark.parametrize(
    ("cells", "reason"),
    [([[1]] * 150, "mixed-cells"), ([1, "a"] * 75, "mixed-cells"), ([np.inf] * 150, "infinite-cell")],
)
def test_a_column_that_cannot_be_held_stops_only_a_call_that_uses_it(plain, cells, reason):
    plain["odd"] = cells
    assert rl.estimate(plain, statistic={"type": "mean", "column": "y"}).rows == 150
    assert "odd" not in rl.plan_assessment(plain, target="y", exclude=["odd"]).features
    with pytest.warns(rl.ResampleWarning, match='"odd".*left out'):
        rl.plan_assessment(plain, target="y")
    with pytest.raises(rl.Error, match='"odd"') as raised:
        rl.estimate(plain, statistic={"type": "mean", "column": "odd"})
    assert raised.value.reason == reason


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (np.zeros((3, 2)), "ndarray"),
        (pl.LazyFrame({"a": [1]}), "collect"),
        (pd.Series([1]), "Series"),
        ({}, "no columns"),
        ({"a": 1}, "not a list"),
        ({"a": [1], "b": [1, 2]}, "make them equal"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "share a name"),
    ],
)
def test_what_is_no_table_is_refused_by_its_cause(data, words):
    with pytest.raises(rl.Error, match=words):
        rl.Table(data)


def test_a_file_is_read_as_the_workbench_reads_it(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("région;prix\nNîmes;1,5\nLyon;2,25\n", "cp1252")
    with pytest.raises(rl.Error, match="encoding"):
        rl.read_table(path)
    table = rl.read_table(path, encoding="cp1252")
    assert pickle.loads(pickle.dumps(table)).to_pandas().to_dict("list") == {
        "région": ["Nîmes", "Lyon"],
        "prix": [1.5, 2.25],
    }
    assert rl.read_table("région;prix\nLyon;1,000\n", like=table).column("prix") == [1]


def test_a_simulated_table_and_a_plans_table_pickle(subjects):
    table = rl.simulate(population={"type": "twins"}, n=5)
    assert pickle.loads(pickle.dumps(table)).column("y") == table.column("y")
    planned = rl.plan_table(subjects, rl.plan_assessment(subjects, target="weight").plan)
    assert pickle.loads(pickle.dumps(planned)).column("weight") == subjects.weight.tolist()
