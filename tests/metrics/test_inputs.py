import numpy as np
import pandas as pd
import pytest

from edumetrics import Confusion, Scores

ACTUAL, PREDICTED = [1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0]
EXPECTED = Confusion(tp=1, fp=1, fn=2, tn=3)
CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "objects": lambda values: np.array(values, dtype=object),
    "column": lambda values: [[value] for value in values],
    "shuffled index": lambda values: pd.Series(values, index=[16, 2, 4, 0, 11, 5, 3]),
    "nullable": lambda values: pd.Series(values).convert_dtypes(),
    "categorical": lambda values: pd.Series(values, dtype="category"),
    "frame": lambda values: pd.DataFrame({"label": values}),
}


@pytest.mark.parametrize("container", CONTAINERS.values(), ids=CONTAINERS)
@pytest.mark.parametrize(
    ("classes", "positive"),
    [((0, 1), None), ((False, True), None), ((-1, 1), None), ((0.0, 1.0), None), (("z", "a"), "a"), ((1, 0), 0)],
)
def test_every_form_of_label_gives_the_same_counts(container, classes, positive):
    actual, predicted = ([classes[each] for each in labels] for labels in (ACTUAL, PREDICTED))
    assert Confusion.from_labels(container(actual), pd.Series(predicted), positive) == EXPECTED
    assert Scores(container(actual), container([0.2 + each / 2 for each in PREDICTED]), positive).at(0.5) == EXPECTED


def test_the_positive_class_follows_the_rule_for_spellings():
    assert Confusion.from_labels([1, 1], [1, 1], "1").tp == Confusion.from_labels(["a", "a"], ["a", "a"], "A").tp == 2


def test_one_class_still_has_four_cells():
    assert Confusion.from_labels([0, 0, 0], [0, 0, 0]) == Confusion(tp=0, fp=0, fn=0, tn=3)
    assert Confusion.from_labels(["ok"], ["ok"], positive="fraud") == Confusion(tp=0, fp=0, fn=0, tn=1)


@pytest.mark.parametrize(
    ("actual", "predicted", "positive", "message"),
    [
        ([1, 0], [1], None, "2 rows and predicted has 1"),
        ([], [], None, "no rows"),
        ([1, None, None], [1, 0, 0], None, "2 missing values, the first at position 1"),
        (["a", np.nan], ["a", "a"], "a", "1 missing value, the first at position 1"),
        (["a", " "], ["a", "a"], "a", "missing"),
        (pd.Series([True, None], dtype="boolean"), [1, 0], None, "missing"),
        (pd.Series([1, None], dtype="Int64"), [1, 0], None, "missing"),
        (pd.Series(["a", None], dtype="category"), ["a", "a"], "a", "missing"),
        (pd.Series(["a", None], dtype="string"), ["a", "a"], "a", "missing"),
        (np.ma.array([1, 0], mask=[0, 1]), [1, 0], None, "missing"),
        ([0, 1, 2], [0, 1, 1], 1, "3 classes"),
        ([-1, 1], [0, 1], None, "not among the actual classes, the first being 0"),
        (["fraud", "ok"], ["ok", "ok"], None, "'fraud' and 'ok'.*positive="),
        ([1, 2], [1, 2], None, "positive="),
        (["a", "b"], ["a", "b"], "c", "positive='c' is not among"),
        ([1, 1], [1, 1], "yes", "positive='yes' is not among"),
        (["spam"], ["spam"], "spma", "not among"),
        ([0, 1], [0, 1], [1], "not among"),
        (["1", "0"], [1, 0], None, "text .* numbers"),
        ([1, "0"], [1, 0], None, "int and str"),
        ([1, 0], [0.8, 0.3], None, "look like scores"),
        ("10", "10", None, "one str"),
        ({0, 1}, [0, 1], None, "one set"),
    ],
)
def test_unusable_labels(actual, predicted, positive, message):
    with pytest.raises(ValueError, match=message):
        Confusion.from_labels(actual, predicted, positive)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([0.1, None, 0.3], "1 missing value, the first at position 1"),
        (pd.Series([0.1, 0.2, None], dtype="Float64"), "position 2"),
        ([0.1, np.inf, 0.3], "infinite"),
        ([[0.8, 0.2], [0.3, 0.7], [0.4, 0.6]], r"\[:, 1\]"),
        (["0.1", "0.2", "0.3"], "text"),
        ([0.1, 0.2], "3 rows and scores has 2"),
        ([2**60, 2**60 + 1, 0], "too large"),
    ],
)
def test_unusable_scores(values, message):
    with pytest.raises(ValueError, match=message):
        Scores([0, 1, 1], values)


@pytest.mark.parametrize("count", [-1, 0.5, np.nan, np.inf, "3", None, True])
def test_unusable_counts(count):
    with pytest.raises(ValueError, match=r"fn is .* whole number"):
        Confusion(tp=1, fp=1, fn=count, tn=1)


def test_unusable_arguments():
    with pytest.raises(ValueError, match="threshold is nan"):
        Scores([0, 1], [0.1, 0.2]).at(np.nan)
    with pytest.raises(ValueError, match="beta is -1"):
        EXPECTED.fbeta(-1)
    with pytest.raises(ValueError, match=r"no metric called 'recal'.*'recall'"):
        EXPECTED.explain("recal")


def test_labels_given_as_scores_get_a_warning():
    with pytest.warns(UserWarning, match="these look like labels, not scores"):
        assert Scores([0, 0, 1, 1], [0, 0, 0, 1]).auc == 0.75


def test_the_callers_array_stays_theirs():
    values = np.array([0.1, 0.9])
    scores = Scores([0, 1], values)
    values[:] = 0.5
    assert scores.values.tolist() == [0.1, 0.9]
