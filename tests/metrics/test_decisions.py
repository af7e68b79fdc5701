"""The PR curve, MCC, costs and calibration."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from edumetrics import Confusion, Scores
from tests.metrics.test_against_sklearn import labelled, same, sampled, scored

pytestmark = pytest.mark.filterwarnings("ignore:Every score is 0 or 1")
chances = st.lists(st.tuples(st.booleans(), st.integers(0, 20).map(lambda step: step / 20)), min_size=1, max_size=60)


@given(labelled)
@sampled
def test_npv_and_mcc(rows):
    actual, predicted = np.array(rows).T
    counts, both_vary = Confusion.from_labels(actual, predicted), np.ptp(1 * actual) and np.ptp(1 * predicted)
    same(counts.npv, sk.precision_score(~actual, ~predicted, zero_division=np.nan))
    same(counts.mcc, sk.matthews_corrcoef(actual, predicted) if both_vary else np.nan)


def test_known_values_of_mcc():
    assert round(Confusion(tp=90, fn=1, fp=9, tn=0).mcc, 2) == -0.03  # Chicco and Jurman (2020), use case A1
    many, few = np.int64(90_000), np.int64(10_000)
    assert Confusion(tp=many, fn=few, fp=few, tn=many).mcc == pytest.approx(0.8)


@given(scored)
@sampled
def test_pr_and_average_precision(rows):
    actual, values = zip(*rows, strict=True)
    assume(any(actual))
    scores, (precision, recall, thresholds) = Scores(actual, values), sk.precision_recall_curve(actual, values)
    same(scores.pr, [precision[-2::-1], recall[-2::-1], thresholds[::-1]])
    same(scores.average_precision, sk.average_precision_score(actual, values))


def test_average_precision_with_ties_and_with_no_positives():
    same(Scores([1, 0, 0, 1], [0.7, 0.7, 0.7, 0.2]).average_precision, 5 / 12)
    same(Scores([0, 0], [0.7, 0.2]).average_precision, np.nan)


@given(scored, *[st.sampled_from(["0", "0.1", "0.3", "1", "10"])] * 2)
def test_the_cheapest_threshold_is_the_highest_of_the_best(rows, fp_cost, fn_cost):
    def cost(threshold):
        return sum(Fraction(fn_cost if sick else fp_cost) for sick, score in rows if sick != (score >= threshold))

    scores, costs = Scores(*zip(*rows, strict=True)), {"fp_cost": float(fp_cost), "fn_cost": float(fn_cost)}
    best = min(sorted([np.inf, *scores.values], reverse=True), key=cost)
    assert scores.cheapest_threshold(**costs) == best
    same(scores.at(best).expected_cost(**costs), float(cost(best) / len(rows)))


@given(chances, st.sampled_from([1, 5, 10, 20]))
@sampled
def test_calibration(rows, bins):
    actual, values = np.array(rows).T
    scores = Scores(actual, values)
    same(scores.brier, sk.brier_score_loss(actual, values, pos_label=1))
    certain_and_wrong = np.any(values == 1 - actual)
    same(scores.log_loss, np.inf if certain_and_wrong else sk.log_loss(actual, values, labels=[0, 1]))
    share_positive, mean_score = calibration_curve(actual, values, n_bins=bins, pos_label=1)
    same(scores.reliability(bins)[:2], [mean_score, share_positive])
    assert scores.reliability(bins).cases.sum() == len(rows)


def test_a_probability_of_one_is_in_the_last_bin():
    assert Scores([1, 1, 1, 0], [0.85, 0.85, 0.9, 1.0]).reliability(5).cases.tolist() == [4]


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda scores: scores.brier, "not probabilities"),
        (lambda scores: scores.log_loss, "not probabilities"),
        (lambda scores: scores.reliability(), "not probabilities"),
        (lambda scores: scores.cheapest_threshold(-1, 1), "fp_cost"),
        (lambda scores: scores.cheapest_threshold(1, np.inf), "fn_cost"),
        (lambda scores: scores.take([4]), "from 0 to 3"),
        (lambda scores: scores.take([False] * 4), "at least one"),
    ],
)
def test_refusals(use, message):
    with pytest.raises(ValueError, match=message):
        use(Scores([0, 0, 1, 1], [50, 60, 70, 80]))
