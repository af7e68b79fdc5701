"""Kappa, McNemar's test, quantile bins, and the inputs that would mislead without a warning."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import cohen_kappa_score

from edumetrics import Confusion, MulticlassConfusion, Scores, bootstrap, compare_labels
from tests.metrics.test_against_sklearn import sampled


def paired(both, only_a, only_b, neither):
    a = np.repeat([1, 1, 0, 0], [both, only_a, only_b, neither])
    return np.ones_like(a), a, np.repeat([1, 0, 1, 0], [both, only_a, only_b, neither])


def test_published_values():
    assert round(Confusion(tp=27, fp=5, fn=30, tn=119).kappa, 4) == 0.4916  # the manual of the R package caret
    assert round(compare_labels(*paired(59, 6, 16, 80)).p_value, 6) == 0.052479  # the R package contingencytables


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
@sampled
def test_kappa_is_scikit_learns(rows):
    actual, predicted = np.array(rows).T
    for ours, columns in [(MulticlassConfusion, (actual, predicted)), (Confusion, (actual > 1, predicted > 1))]:
        assert ours.from_labels(*columns).kappa == pytest.approx(cohen_kappa_score(*columns), nan_ok=True)


def test_kappa_with_one_class_and_with_huge_counts():
    assert math.isnan(MulticlassConfusion(["a"], [[5]]).kappa)
    assert "labels are the same" in Confusion(tp=0, fp=0, fn=0, tn=5).explain("kappa")
    assert Confusion(tp=9 * 10**9, fp=10**9, fn=10**9, tn=9 * 10**9).kappa == 0.8


def test_kappas_formula_gives_its_value():
    counts = Confusion(tp=27, fp=5, fn=30, tn=119)
    written = counts.explain("kappa").split(" = ")[2].replace("×", "*").replace("−", "-").replace(")(", ")*(")
    assert eval(written) == pytest.approx(counts.kappa)


@pytest.mark.parametrize("wins", [(0, 0), (0, 1), (3, 3), (0, 9), (40, 21), (250_000, 251_500)])
def test_mcnemar_is_the_binomial_test(wins):
    difference, (low, high), p_value = compare_labels(*paired(10, *wins, 5))
    assert p_value == pytest.approx(binomtest(wins[0], sum(wins)).pvalue if sum(wins) else 1, rel=1e-7)
    assert low < difference == (wins[0] - wins[1]) / (15 + sum(wins)) < high


def test_comparing_many_classes():
    assert compare_labels(list("abcd"), list("abcc"), list("badd")).difference == 0.5


@pytest.mark.parametrize(("cases", "shares"), [(30, (0.1, 0.02)), (100, (0.01, 0.01)), (300, (0.2, 0.15))])
def test_the_gaps_interval_covers_the_truth(cases, shares):
    draws = np.random.default_rng(0).multinomial(cases, [1 - sum(shares), *shares, 0], size=2000)
    intervals = [compare_labels(*paired(*each)).interval for each in draws]
    assert np.mean([low <= shares[0] - shares[1] <= high for low, high in intervals]) > 0.935


def test_the_bootstrap_of_many_classes():
    counts = MulticlassConfusion(list("abc"), [[300, 50, 50], [40, 200, 60], [30, 70, 200]])
    wilson = binomtest(700, 1000).proportion_ci(method="wilson")
    assert bootstrap(counts, "accuracy").interval == pytest.approx(tuple(wilson), abs=0.004)


@pytest.mark.parametrize("places", [3, 15])
def test_quantile_bins_are_scikit_learns_and_keep_ties_together(places):
    random = np.random.default_rng(0)
    values = (random.random(2000) * 0.004).round(places)
    actual = random.random(2000) < 20 * values
    ours = Scores(actual, values).reliability(strategy="quantile")
    share, mean = calibration_curve(actual, values, n_bins=10, strategy="quantile")
    np.testing.assert_allclose([ours.share_positive, ours.mean_score], [share, mean])
    assert set(ours.cases.cumsum()) <= set(np.unique(values, return_counts=True)[1].cumsum())


@pytest.mark.filterwarnings("error")
def test_indexes_in_another_order():
    actual, values = pd.Series([1, 0, 1, 0]), pd.Series([0.9, 0.7, 0.4, 0.1])
    backwards = values.iloc[::-1]
    with pytest.raises(ValueError, match=r"different orders.*scores.reindex\(actual.index\).*scores.to_numpy\(\)"):
        Scores(actual, backwards)
    assert (Scores(actual, backwards.reindex(actual.index)).auc, Scores(actual, backwards.to_numpy()).auc) == (
        0.75,
        0.25,
    )
    for count in (Confusion.from_labels, MulticlassConfusion.from_labels, lambda *two: compare_labels(*two, actual)):
        with pytest.raises(ValueError, match="different orders"):
            count(actual, actual.iloc[::-1].to_frame())
    with pytest.raises(ValueError, match="share only some"):
        Scores(actual.set_axis([3, 4, 5, 6]), values.set_axis([4, 5, 6, 7]))
    with pytest.raises(ValueError, match="different orders"):
        Scores(actual, values).take(backwards > 0.5)
    assert Scores(actual, values).take([3, 0, 1]).take(values[[3, 0, 1]] > 0.5).values.tolist() == [0.9, 0.7]
    assert Scores(actual.set_axis(pd.MultiIndex.from_product([[1, 2], [3, 4]])), values).auc == 0.75
    assert Scores(actual.set_axis([7, 2, 9, 0]), values).auc == Scores(list(actual), values).auc == 0.75


@pytest.mark.filterwarnings("error")
def test_a_mask_of_zeros_and_ones():
    scores = Scores([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1])
    with pytest.raises(ValueError, match=r"np.asarray\(rows\) == 1.*as_positions=True"):
        scores.take([0, 1, 1, 0])
    assert scores.take([0, 1, 1, 0], as_positions=True).values.tolist() == [0.9, 0.7, 0.7, 0.9]
    assert len(scores.take([0, 1])) == len(scores.take([True, False, False, True])) == 2


def test_a_column_for_each_of_many_classes():
    with pytest.raises(ValueError, match=r"each of 5 classes.*MulticlassScores"):
        Scores([0, 1, 2], np.full((3, 5), 0.2))
