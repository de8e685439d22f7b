"""A result draws itself, with no browser."""

import pickle
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
import resample_lab as rl

MODELLING = dict(target="y", features=["a", "b"], seed=1)
FOLDS = {"method": "kfold", "k": 5}
LINE = {"type": "linear"}
MEAN = {"type": "mean", "column": "y"}
DRAWN = {
    "assess": dict(target="flag", features=["a", "site"], models=[{"type": "logistic"}], seed=1),
    "estimate": dict(statistic=MEAN, seed=1),
    "compare_groups": dict(column="y", by="site", seed=1),
    "score": dict(target="y", predictions="a", seed=1),
    "cross_validate": dict(**MODELLING, models=[{"type": "knn", "k": [1, 5, 25]}], scheme=FOLDS),
    "compare": dict(**MODELLING, models=[LINE, {"type": "tree"}], scheme=FOLDS),
    "bootstrap_error": dict(**MODELLING, models=[LINE], repeats=30),
    "learning_curve": dict(**MODELLING, models=[LINE], scheme=FOLDS, sizes=[0.5, 1]),
    "importance": dict(**MODELLING, models=[LINE], scheme=FOLDS),
    "bootstrap": dict(statistic=MEAN, repeats=500, seed=1),
    "permutation_test": dict(statistic={"type": "correlation", "x": "a", "y": "y"}, repeats=499, seed=1),
}


@pytest.mark.parametrize("call", DRAWN)
def test_a_result_has_figures_a_frame_and_a_report_even_after_pickling(plain, call, tmp_path):
    result = pickle.loads(pickle.dumps(getattr(rl, call)(plain, **DRAWN[call])))
    figures = result.plots()
    assert figures
    for figure in figures:
        assert ElementTree.fromstring(figure.svg).tag.endswith("svg")
        assert not re.search(r"NaN|undefined|var\(--", figure.svg + figure.title + figure.note)
    images = re.findall(r"src='data:image/svg\+xml;charset=utf-8,([^']*)'", result._repr_html_())
    assert len([ElementTree.fromstring(unquote(image)) for image in images]) == len(figures)
    assert len(result.to_pandas()) > 0
    result.save(tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "<svg" in report and "<script" not in report


def test_a_table_has_p_values_only_where_they_were_asked_for(plain):
    slopes = {"type": "coefficients", "target": "y", "features": ["a", "b"]}
    assert "<th>p</th>" not in rl.estimate(plain, statistic=slopes, seed=1)._repr_html_()
    assert "<th>p</th>" in rl.estimate(plain, statistic=slopes, against=0, seed=1)._repr_html_()


def test_a_columns_name_stays_text(plain, tmp_path):
    name = "<img src=x onerror=alert(1)>'\"$"
    result = rl.assess(plain.rename(columns={"y": name}), target=name, features=["a"], models=[LINE], seed=1)
    result.save(tmp_path / "report.html")
    for text in [
        result._repr_html_(),
        (tmp_path / "report.html").read_text("utf-8"),
        *(figure.svg for figure in result.plots()),
    ]:
        assert "<img src=x" not in text
    assert "&#60;img src=x" in result._repr_html_()


def test_a_result_with_nothing_to_draw_prints_and_saves_no_empty_report(plain, tmp_path):
    result = rl.split(plain, scheme=FOLDS, seed=1)
    assert result._repr_html_() is None and result.plots() == []
    with pytest.raises(TypeError, match="no figures"):
        result.save(tmp_path / "report.html")
    assert not list(tmp_path.iterdir())
