import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu
from sklearn import metrics as sk

from edumetrics import Confusion, Scores
from edumetrics.metrics.pair_counting import count_wins_and_ties
from edumetrics.metrics.row_sorting import sort_with_rows
from tests.sweeps import size

pytestmark = pytest.mark.filterwarnings("ignore:Every score is 0 or 1")

sampled = settings(max_examples=size(50, 150))  # for the tests that spend their time in scikit-learn
labelled = st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40)
tied_score = st.one_of(st.integers(0, 4).map(lambda quarter: quarter / 4), st.sampled_from([-3.0, 0.1, 1e-300, 70.0]))
scored = st.lists(st.tuples(st.booleans(), tied_score), min_size=1, max_size=60)


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=1e-12)


@given(labelled, st.sampled_from([0.5, 2, 7]))
@sampled
def test_metrics_from_labels(rows, beta):
    actual, predicted = np.array(rows).T
    counts, undefined = Confusion.from_labels(actual, predicted), {"zero_division": np.nan}
    same(counts.matrix, sk.confusion_matrix(actual, predicted, labels=[False, True]))
    same(counts.accuracy, sk.accuracy_score(actual, predicted))
    same(counts.error_rate, sk.zero_one_loss(actual, predicted))
    same(counts.prevalence, actual.mean())
    same(counts.precision, sk.precision_score(actual, predicted, **undefined))
    same(counts.recall, sk.recall_score(actual, predicted, **undefined))
    same(counts.specificity, sk.recall_score(~actual, ~predicted, **undefined))
    same(counts.false_positive_rate, 1 - counts.specificity)
    same(counts.false_negative_rate, 1 - sk.recall_score(actual, predicted, **undefined))
    same(counts.f1, sk.f1_score(actual, predicted, **undefined))
    same(counts.fbeta(beta), sk.fbeta_score(actual, predicted, beta=beta, **undefined))
    both_classes = 0 < actual.sum() < len(actual)
    same(counts.balanced_accuracy, sk.balanced_accuracy_score(actual, predicted) if both_classes else np.nan)


@given(scored)
@sampled
def test_roc_and_auc(rows):
    actual, values = zip(*rows, strict=True)
    assume(len(set(actual)) == 2)
    scores = Scores(actual, values)
    same(scores.auc, sk.roc_auc_score(actual, values))
    for ours, theirs in zip(scores.roc, sk.roc_curve(actual, values, drop_intermediate=False), strict=True):
        same(ours, theirs)


@given(scored, st.one_of(tied_score, st.sampled_from([np.inf, -np.inf, 0.3])))
def test_counts_at_a_threshold(rows, threshold):
    actual, values = zip(*rows, strict=True)
    expected = sk.confusion_matrix(actual, np.array(values) >= threshold, labels=[False, True])
    same(Scores(actual, values).at(threshold).matrix, expected)


@pytest.mark.parametrize("places", [0, 2, 5, 15])
@pytest.mark.parametrize("separation", [-20, 1, 20])
def test_auc_of_many_cases(places, separation):
    random = np.random.default_rng(places)
    actual = random.random(30_000) < 0.6
    scores = random.normal(separation * actual).round(places)
    same(Scores(actual, scores).auc, sk.roc_auc_score(actual, scores))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("places", [0, 3, 15])
@pytest.mark.parametrize("prevalence", [0.02, 0.2, 0.5, 0.98])
def test_auc_is_exact(prevalence, places, dtype):
    random = np.random.default_rng(places)
    actual = random.random(30_000) < prevalence
    values = random.normal(actual).round(places).astype(dtype)
    positives, negatives = actual.sum(), (~actual).sum()
    u = mannwhitneyu(values[actual].astype(float), values[~actual].astype(float)).statistic
    assert Scores(actual, values).auc == u / (positives * negatives)


EDGES = st.sampled_from([0.0, -0.0, 5e-324, 1e-323, -5e-324, 1.0, np.nextafter(1, 2), np.nextafter(2, 0), 2.0, -2.0])


@pytest.mark.parametrize("power", [2, 4, 2**40])
def test_a_tie_just_below_a_power_of_two(power):
    assert Scores([0, 1, 0], [np.nextafter(power, 0)] * 2 + [0.3]).auc == 0.75


@pytest.mark.parametrize("dtype", [np.float64, np.longdouble])
@given(st.lists(st.tuples(st.booleans(), EDGES | st.floats(allow_nan=False, allow_infinity=False)), min_size=1))
def test_pairs_are_counted_exactly_over_every_float(dtype, rows):
    actual, values = np.array([row[0] for row in rows]), np.array([row[1] for row in rows], dtype)
    positives, negatives = values[actual, None], values[~actual]
    assert count_wins_and_ties(actual, values) == ((positives > negatives).sum(), (positives == negatives).sum())


@pytest.mark.parametrize("kind", [np.float32, np.float64, np.longdouble])
def test_weights_follow_scores_that_differ_only_in_their_last_digits(kind):
    random = np.random.default_rng(0)
    near = random.choice([-1e30, -1, -0.3, -0.0, 0, 0.3, 1, 1e30], size=3000).astype(kind)
    values = near + random.integers(-40, 41, size=3000).astype(kind) * np.spacing(near)
    chosen, weights = random.random(3000) < 0.5, random.lognormal(size=3000)
    in_order, rows = sort_with_rows(values, np.flatnonzero(chosen))
    np.testing.assert_array_equal(in_order, np.sort(values[chosen]))
    np.testing.assert_array_equal(values[rows], in_order)
    np.testing.assert_array_equal(np.sort(rows), np.flatnonzero(chosen))
    scores, ranks = Scores(chosen, values, weights=weights), np.unique(values, return_inverse=True)[1]
    same(scores.auc, sk.roc_auc_score(chosen, ranks, sample_weight=weights))
    same(scores.average_precision, sk.average_precision_score(chosen, ranks, sample_weight=weights))
