import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from edumetrics import datasets
from edumetrics.datasets.bundled import DATA

NAMES = ["heart", "spam", "cancer", "penguins", "zoo"]


@pytest.mark.parametrize(
    ("name", "shape", "positives", "auc", "credit"),
    [
        ("heart", (5251, 10), 444, 0.828, "NHANES"),
        ("spam", (4207, 57), 1679, 0.970, "Hopkins"),
        ("cancer", (569, 30), 212, 0.995, "Wolberg"),
        ("penguins", (333, 2), 165, 0.961, "Gorman"),
    ],
)
def test_two_class_sets(name, shape, positives, auc, credit):
    data = getattr(datasets, name)()
    assert (data.features.shape, data.actual.sum(), round(data.scores("logistic").auc, 3)) == (shape, positives, auc)
    assert all(0.75 < data.scores(model).auc < 1 for model in ("knn", "tree", "naive_bayes"))
    assert credit in repr(data)


@pytest.mark.parametrize("name", ["heart", "spam"])
def test_the_parts_are_stratified_halves(name):
    sizes = getattr(datasets, name)().table.groupby(["actual", "part"]).size().unstack()
    assert (sizes["validation"] - sizes["test"]).abs().max() <= 1


@pytest.mark.parametrize("name", NAMES)
def test_the_table_is_what_pandas_reads(name):
    expected = pd.read_csv(DATA / f"{name}.csv")
    expected = expected.astype({column: float for column in expected if column.startswith("score:")})
    table = getattr(datasets, name)().table
    pd.testing.assert_frame_equal(table, expected, rtol=0, atol=1e-15)  # pandas 2 may misread a last digit


@pytest.mark.parametrize("name", NAMES)
def test_a_data_set_works_without_pandas(name, monkeypatch):
    table = getattr(datasets, name)().table
    monkeypatch.setitem(sys.modules, "pandas", None)  # so that importing it fails
    data = getattr(datasets, name)()
    assert list(data.table) == list(table)
    assert data.table["actual"].tolist() == table["actual"].tolist()
    assert np.mean(data.predicted() == data.actual) > 0.8


def test_changing_a_data_set_does_not_change_the_next_one():
    datasets.heart().columns["age"][:] = 0
    assert datasets.heart().table["age"].min() == 20


def test_zoo():
    zoo = datasets.zoo()
    assert (zoo.features.shape, len(set(zoo.actual))) == ((101, 16), 7)
    assert len(zoo.scores("knn", positive="fish").positives) == 13
    with pytest.raises(ValueError, match=r"'mammal'.*positive="):
        zoo.scores("knn")


def test_an_unknown_model_lists_the_known():
    with pytest.raises(ValueError, match="'naive_bayes'"):
        datasets.heart().scores("forest")


@pytest.mark.parametrize(("separation", "spread"), [(0, 1), (1.4, 1), (-2, 1), (1.7, 2.2)])
def test_simulated_scores_have_the_auc_of_their_bells(separation, spread):
    expected = norm.cdf(separation / np.hypot(1, spread))
    assert datasets.simulated(separation, spread=spread).auc == pytest.approx(expected, abs=1e-3)


def test_the_word_ratings_name_only_a_few_words():
    words = datasets.word_ratings()
    assert (words.ratings.shape, words.ratings.min(), words.ratings.max()) == ((7520, 10), -4, 4)
    assert (len(words.examples), words.examples["cruel"][:4].tolist()) == (10, [-2, -4, -1, -4])
    assert "Hutto and Gilbert" in repr(words)
