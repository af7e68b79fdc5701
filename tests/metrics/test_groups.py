import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from statsmodels.stats.proportion import confint_proportions_2indep

from edumetrics import Confusion, compare_groups, datasets

ACTUAL, PREDICTED = [1, 1, 0, 0, 1], [1, 0, 1, 0, 1]
shares = st.integers(1, 300).flatmap(lambda whole: st.tuples(st.integers(0, whole), st.just(whole)))


def groups_with(**counts):
    """From each group's (tn, fp, fn, tp)."""
    cells = np.concatenate([np.repeat(range(4), each) for each in counts.values()])
    return compare_groups(cells // 2, cells % 2, np.repeat(list(counts), [sum(each) for each in counts.values()]))


def recall_gap(first, second, level=0.95, **options):
    a, b = ((0, 0, whole - part, part) for part, whole in (first, second))
    return groups_with(a=a, b=b).gap("recall", "a", "b", level, **options)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [((56, 70), (48, 80), (0.2, 0.0524, 0.3339)), ((0, 10), (0, 20), (0, -0.1611, 0.2775))],
)
def test_method_10_in_newcombe_1998(first, second, expected):
    gap = recall_gap(first, second)
    assert (gap.difference, *gap.interval) == pytest.approx(expected, abs=5e-5)


def test_propublicas_compas_tables():
    groups = groups_with(black=(990, 805, 532, 1369), white=(1139, 349, 461, 505))
    rates = [[each.false_positive_rate, 1 - each.recall] for each in groups.values()]
    np.testing.assert_allclose(rates, [[0.4485, 0.2799], [0.2345, 0.4772]], atol=5e-5)


@given(shares, shares, st.sampled_from([0.8, 0.95, 0.99]))
def test_the_interval_is_statsmodels(first, second, level):
    theirs = confint_proportions_2indep(*first, *second, method="newcomb", alpha=1 - level)
    assert recall_gap(first, second, level, method="wilson").interval == pytest.approx(theirs, abs=1e-9)


@pytest.mark.parametrize(
    ("truths", "sizes", "expected"),
    [
        ((0.95, 0.3), (260, 37), 0.95),
        ((0.8, 0.6), (100, 100), 0.94),
        ((0.5, 0.5), (10, 10), 0.95),
        ((0.8, 0.8), (500, 5), 0.94),
        ((0.8, 0.97), (1000, 5), 0.985),  # 0.90 with the textbook formula
    ],
)
def test_coverage(truths, sizes, expected):
    drawn, times = np.unique(np.random.default_rng(0).binomial(sizes, truths, (4000, 2)), axis=0, return_counts=True)
    intervals = np.array([recall_gap(*zip(each, sizes, strict=True)).interval for each in drawn])
    covered = (intervals[:, 0] <= truths[0] - truths[1]) & (truths[0] - truths[1] <= intervals[:, 1])
    assert np.average(covered, weights=times) == pytest.approx(expected, abs=0.01)


def test_the_heart_data_by_age_in_the_order_of_its_categories():
    heart = datasets.heart()
    ages, flagged = (
        pd.cut(heart.table["age"], [0, 49, 64, 120], labels=["young", "middle", "aged"]),
        heart.scores().values >= 0.08,
    )
    groups = compare_groups(heart.actual, flagged, ages)
    assert (list(groups), groups["young"]) == (["young", "middle", "aged"], Confusion(tp=11, fp=56, fn=26, tn=2269))
    for name, counts in groups.items():
        np.testing.assert_array_equal(
            counts.matrix, confusion_matrix(heart.actual[ages == name], flagged[ages == name])
        )
        assert counts.flag_rate == pytest.approx(flagged[ages == name].mean())


@pytest.mark.parametrize(
    "groups",
    [
        ["a", None, "a", math.nan, " "],
        [1, None, 1, math.nan, None],
        np.array([1, np.nan, 1, np.nan, np.nan]),
        np.ma.masked_equal([1, 9, 1, 9, 9], 9),
        pd.Series(["a", None, "a", pd.NA, ""], dtype="string"),
        pd.Series([True, None, True, None, None], dtype="boolean"),
        pd.cut(pd.Series([5, 50, 5, 50, None]), [0, 10, 20]),
        pd.DataFrame({"g": ["a", None, "a", "(missing)", None]}),
    ],
)
def test_cases_with_no_group_are_kept_with_a_warning(groups):
    with pytest.warns(UserWarning, match="missing for 3 of the 5"):
        found = compare_groups(ACTUAL, PREDICTED, groups)
    assert (len(found), found["(missing)"]) == (2, Confusion(tp=1, fp=0, fn=1, tn=1))


def test_a_gap_between_two_tiny_groups_has_no_interval():
    with pytest.warns(UserWarning, match="both groups have too few cases"):
        gap = recall_gap((4, 5), (1, 5))
    assert gap.difference == pytest.approx(0.6)
    assert np.isnan(gap.interval).all()


def test_a_group_with_no_positives_is_undefined():
    groups = compare_groups(["ill", "ill", "well"], ["ill", "well", "ill"], [1, 1, 2], positive="ill")
    gap = groups.gap("recall", 1, 2)
    assert np.isnan([groups[2].recall, gap.difference, *gap.interval]).all()
    assert repr(groups).splitlines()[2].split() == ["2", "1", "0.000", "undefined", "1.000", "0.000"]


def test_groups_follow_the_rule_for_labels():
    with pytest.warns(UserWarning, match="'F' and 'f ' were merged"):
        assert compare_groups(ACTUAL, PREDICTED, ["F", "f ", "M", "M", "F"])["F"].total == 3
    for names in (["B", "b", "B", "c", "c"], ["1", "01", "1", "2", "2"]):
        with pytest.raises(ValueError, match=r"could be different labels.*pd.Categorical"):
            compare_groups(ACTUAL, PREDICTED, names)
        assert list(compare_groups(ACTUAL, PREDICTED, pd.Categorical(names))) == sorted(set(names))


def test_ids_given_as_groups():
    with pytest.raises(ValueError, match="over 10,000 groups"):
        compare_groups([0] * 30_000, [0] * 30_000, range(30_000))


def test_groups_in_another_order_are_refused():
    with pytest.raises(ValueError, match="different orders"):
        compare_groups(ACTUAL, pd.Series(PREDICTED), pd.Series(list("aabbb"))[::-1])


def test_a_case_that_is_left_out_is_left_out_of_its_group():
    with pytest.warns(UserWarning, match="left out"):
        groups = compare_groups([1, 0, 1, 0], [1, None, 0, 0], list("aabb"), other_answers="drop")
    assert [(counts.tp, counts.total) for counts in groups.values()] == [(1, 1), (0, 2)]


@pytest.mark.parametrize(
    ("groups", "said"),
    [
        (list("ab"), "2 values, and there are 5"),
        ("age", "one column"),
        ([(1, 2)] * 5, "two columns"),
        ([1, "1", 1, 2, 2], "int and str"),
    ],
)
def test_bad_groups(groups, said):
    with pytest.raises(ValueError, match=said):
        compare_groups(ACTUAL, PREDICTED, groups)


def test_bad_gaps():
    groups = compare_groups(ACTUAL, PREDICTED, list("aabbb"))
    with pytest.raises(KeyError, match="'a' and 'b'"):
        groups.gap("recall", "a", "c")
    with pytest.raises(ValueError, match="two different"):
        groups.gap("recall", "a", "a")
    with pytest.raises(ValueError, match=r"not 'f1'.*'precision'"):
        groups.gap("f1", "a", "b")


def test_the_table_has_a_row_for_each_group():
    groups = compare_groups([1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 1], ["a", "a", "a", "b", "b", "b"])
    table = groups.table
    assert table[["group", "cases", "tp", "fp"]].to_numpy().tolist() == [["a", 3, 1, 0], ["b", 3, 0, 2]]
    assert table.loc[0, ["recall", "recall_low", "recall_high"]].tolist() == [0.5, *groups["a"].interval("recall")]
    assert table.loc[1, ["recall", "recall_low", "recall_high"]].isna().all()
