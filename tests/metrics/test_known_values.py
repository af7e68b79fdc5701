import math
import re

import numpy as np
import pytest

from edumetrics import Confusion, Scores
from edumetrics._text import decimal, percent
from edumetrics.metrics.formulas import FORMULAS


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((48, 2, 1, 49), {"accuracy": 0.97, "error_rate": 0.03, "recall": 0.9796, "specificity": 0.9608, "f1": 0.9697}),
        ((500, 145, 125, 300), {"accuracy": 0.7477, "precision": 0.7752, "specificity": 0.6742, "f1": 0.7874}),
        ((1, 0, 14, 85), {"accuracy": 0.86, "precision": 1, "recall": 0.0667, "specificity": 1, "f1": 0.125}),
        ((90, 9, 1, 0), {"accuracy": 0.9, "f1": 0.9474}),  # Chicco and Jurman (2020), use case A1
        ((9, 89, 1, 901), {"precision": 0.0918}),  # Gigerenzer et al. (2007), mammography
    ],
)
def test_worked_examples(counts, expected):
    result = Confusion(**dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True)))
    assert {name: round(getattr(result, name), 4) for name in expected} == expected


def test_fawcett_2006_figure_3():
    actual = [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0]
    values = np.array([900, 800, 700, 600, 550, 540, 530, 520, 510, 505, *range(400, 329, -10), 300, 100]) / 1000
    scores = Scores(actual, values)
    assert scores.auc == pytest.approx(0.68)
    assert 10 * scores.roc.fpr == pytest.approx([0, 0, 0, 1, 1, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 10])
    assert 10 * scores.roc.tpr == pytest.approx([0, 1, 2, 2, 3, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 8, 8, 9, 9, 10, 10])


def test_hanley_and_mcneil_1982_table_1():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    assert round(Scores(np.repeat([0, 1], [58, 51]), ratings).auc, 4) == 0.8932


@pytest.mark.parametrize(
    ("actual", "values", "auc"),
    [
        ([1, 0, 0, 1, 0], [0.4, 0.1, 0.4, 0.8, 0.4], 5 / 6),
        ([1, 1, 0, 0], [0.1, 0.5, 0.4, 0.9], 0.25),
        ([0, 0, 1, 1], [50.0, 60.0, 70.0, 80.0], 1),
        ([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.6], 2 / 3),
        ([0, 0, 0], [0.2, 0.6, 0.4], math.nan),
    ],
)
def test_auc(actual, values, auc):
    assert Scores(actual, values).auc == pytest.approx(auc, nan_ok=True)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_score_on_the_threshold_is_flagged(dtype):
    scores = Scores([1, 0, 1, 0], np.array([0.7, 0.7, 0.9, 0.1], dtype=dtype))
    assert scores.at(0.7) == Confusion(tp=2, fp=1, fn=0, tn=1)


def test_nothing_flagged():
    counts = Confusion.from_labels([1, 0, 0, 1], [0, 0, 0, 0])
    assert (counts.recall, counts.f1, math.isnan(counts.precision)) == (0, 0, True)
    assert counts.explain("precision") == "precision = TP / (TP + FP) is undefined, because nothing was flagged"


@pytest.mark.parametrize("metric", FORMULAS)
def test_the_working_shown_gives_the_value(metric):
    counts = Confusion(tp=1700, fp=230, fn=510, tn=4100)
    *_, working, shown = counts.explain(metric).split(" = ")
    python = working.translate(str.maketrans({",": "", "×": "*", "−": "-", "√": "sqrt"})).replace(")(", ")*(")
    assert eval(python, {"sqrt": math.sqrt}) == pytest.approx(getattr(counts, metric), abs=1e-3)
    assert float(shown) == round(getattr(counts, metric), 3)
    assert re.search("undefined, because .", Confusion(tp=0, fp=0, fn=0, tn=0).explain(metric))


def test_small_numpy_integers_do_not_overflow():
    assert Confusion(tp=np.uint8(200), fp=np.uint8(100), fn=np.uint8(100), tn=np.uint8(0)).f1 == 2 / 3


def test_rounding_never_claims_none_or_all():
    assert [decimal(value) for value in (0, 0.0002, 0.99996, 1)] == ["0.000", "0.0002", "0.99996", "1.000"]
    assert [percent(value) for value in (0.86, 0.891, 0.99996, math.nan)] == ["86%", "89.1%", "99.996%", "undefined"]


def test_the_table_shows_labels_as_text():
    table = Confusion.from_labels(["<b>", "ok"], ["<b>", "<b>"], positive="<b>")._repr_html_()
    assert "actual: “&lt;b&gt;” cases" in table
    assert re.findall(r"<td>(\w\w) <b>(\d)", table) == [("TN", "0"), ("FP", "1"), ("FN", "0"), ("TP", "1")]
