import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from edumetrics import MulticlassConfusion
from tests.metrics.test_against_sklearn import same, sampled

animals = st.sampled_from(["fish", "bird", "<b>", "insect"])


@pytest.mark.filterwarnings("ignore:A single label")
@given(st.lists(st.tuples(animals, animals), min_size=1, max_size=40), st.sampled_from(["precision", "recall", "f1"]))
@sampled
def test_against_sklearn(rows, metric):
    actual, predicted = map(np.array, zip(*rows, strict=True))
    labels = np.union1d(actual, predicted)
    counts, theirs = MulticlassConfusion.from_labels(actual, predicted, labels), getattr(sk, f"{metric}_score")
    same(counts.matrix, sk.confusion_matrix(actual, predicted))
    same(counts.accuracy, sk.accuracy_score(actual, predicted))
    folded = [counts.one_vs_rest(label).matrix for label in counts.labels]
    same(folded, sk.multilabel_confusion_matrix(actual, predicted))
    each = theirs(actual, predicted, average=None, zero_division=np.nan)
    same(list(counts.per_class(metric).values()), each)
    for how, counted in {"micro": [], "macro": each, "weighted": each[np.isin(counts.labels, actual)]}.items():
        expected = np.nan if np.isnan(counted).any() else theirs(actual, predicted, average=how, zero_division=0)
        same(counts.average(metric, how), expected)


def test_an_average_says_which_classes_it_covers():
    counts = MulticlassConfusion.from_labels([0, 0, 1, 2], [0, 0, 1, 0])
    assert repr(counts.average("f1", "macro")) == "macro F1: 0.600\nclasses: 0, 1 and 2"
    assert "undefined, because for 2 nothing was flagged" in repr(counts.average("precision"))
    never_true = MulticlassConfusion.from_labels(["a", "b"], ["a", "c"], labels=["a", "b", "c"])
    assert [never_true.average("recall", how).classes for how in ("macro", "weighted")] == [["a", "b", "c"], ["a", "b"]]


def test_labels_stay_text():
    assert "<b>" not in MulticlassConfusion.from_labels(["<b>"], ["<b>"])._repr_html_()


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda counts: counts.one_vs_rest("cat"), "'a' and 'b'"),
        (lambda counts: counts.average("f1", "mean"), "'macro'"),
        (lambda counts: counts.average("auc"), "'recall'"),
        (lambda counts: counts.from_labels([0, 1, 2], [0.2, 0.7, 0.1]), "look like scores"),
        (lambda counts: counts.from_labels(range(6000), range(6000)), "more than 5,000"),
        (lambda _: MulticlassConfusion(["a", "b"], [[1, 2]]), "2 by 2"),
        (lambda _: MulticlassConfusion(["a"], [[-1]]), "whole number"),
    ],
)
def test_refusals(use, message):
    with pytest.raises(ValueError, match=message):
        use(MulticlassConfusion(["a", "b"], [[1, 2], [3, 4]]))


def test_thousands_of_classes_are_summarised_and_never_need_the_whole_matrix():
    actual = np.arange(10_000) % 5000
    predicted = np.where(np.arange(10_000) < 3000, actual + 1, actual)
    counts = MulticlassConfusion.from_labels(actual, predicted)
    for shown in (repr(counts), counts._repr_html_()):
        assert "10,000 cases in 5,000 classes, with an accuracy of 0.700" in shown
        assert len(shown) < 1000
    same(counts.average("f1"), sk.f1_score(actual, predicted, average="macro"))
    same(counts.kappa, (0.7 - 1 / 5000) / (1 - 1 / 5000))
    assert "matrix" not in vars(counts)
