import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from edumetrics import Confusion, Scores, bootstrap, compare_auc, datasets
from edumetrics.metrics.formulas import PROPORTIONS

small_classes = pytest.mark.filterwarnings("ignore:The smaller class", "ignore:The estimated variance")
pairs_of_scores = st.lists(st.tuples(st.integers(2, 6), st.integers(2, 6)), min_size=2, max_size=25)


def simulated(random, each, separation=1.0):
    actual = np.repeat([0, 1], each)
    return Scores(actual, random.normal(separation * actual))


@pytest.mark.parametrize(("tp", "total", "expected"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_wilson_in_newcombe_1998(tp, total, expected):
    assert Confusion(tp=tp, fn=total - tp, fp=0, tn=0).interval("recall") == pytest.approx(expected, abs=5e-5)


DENOMINATORS = {"precision": 22, "recall": 28, "specificity": 75, "false_positive_rate": 75, "npv": 81}
DENOMINATORS |= {"false_negative_rate": 28}
DENOMINATORS |= dict.fromkeys(["accuracy", "error_rate", "prevalence", "flag_rate"], 103)


def test_the_proportions_are_the_expected_metrics():
    assert set(PROPORTIONS) == set(DENOMINATORS), "Add the new metric's denominator for TP 17, FP 5, FN 11 and TN 70."


@pytest.mark.parametrize("metric", DENOMINATORS)
def test_wilson_ends_are_where_the_result_becomes_a_surprise(metric):
    counts = Confusion(tp=17, fp=5, fn=11, tn=70)
    whole = DENOMINATORS[metric]
    ends = np.array(counts.interval(metric, level=0.9))
    surprise = (getattr(counts, metric) - ends) / np.sqrt(ends * (1 - ends) / whole)
    assert surprise == pytest.approx(stats.norm.ppf([0.95, 0.05]))


@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 0.999])
@pytest.mark.parametrize("whole", [1, 2, 7, 444, 10**9])
def test_wilson_agrees_with_scipy_and_reaches_0_and_1_exactly(whole, level):
    for part in {0, 1, whole // 3, whole - 1, whole}:
        ours = Confusion(tp=part, fn=whole - part, fp=0, tn=0).interval("recall", level)
        assert ours == pytest.approx(
            tuple(stats.binomtest(part, whole).proportion_ci(level, "wilson")), rel=1e-12, abs=0
        )
        assert (ours.low == 0, ours.high == 1) == (part == 0, part == whole)


def test_wilson_refusals():
    counts = Confusion(tp=0, fp=0, fn=3, tn=4)
    assert np.isnan(counts.interval("precision")).all()
    for metric in ("f1", "mcc", "balanced_accuracy"):
        with pytest.raises(ValueError, match="bootstrap"):
            counts.interval(metric)
    with pytest.raises(ValueError, match=r"0\.95"):
        counts.interval("recall", level=95)


def test_delong_on_hanley_and_mcneil_1982():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    assert Scores(np.repeat([0, 1], [58, 51]), ratings).auc_interval() == pytest.approx((0.83295, 0.95339), abs=5e-6)


@small_classes
@given(pairs_of_scores, pairs_of_scores)
def test_delong_against_its_definition_pair_by_pair(positives, negatives):
    wins = np.array([[[(p[m] > n[m]) + (p[m] == n[m]) / 2 for n in negatives] for p in positives] for m in (0, 1)])
    covariance = np.cov(wins.mean(axis=2)) / len(positives) + np.cov(wins.mean(axis=1)) / len(negatives)
    aucs, margin = wins.mean(axis=(1, 2)), stats.norm.ppf([0.025, 0.975])
    order = np.random.default_rng(0).permutation(len(positives) + len(negatives))
    actual = np.repeat([1, 0], [len(positives), len(negatives)])[order]
    a, b = (Scores(actual, values[order]) for values in np.array(positives + negatives).T)
    assert a.auc_interval() == pytest.approx(np.clip(aucs[0] + margin * covariance[0, 0] ** 0.5, 0, 1), abs=1e-7)
    gap, error, result = aucs[0] - aucs[1], max(0, [1, -1] @ covariance @ [1, -1]) ** 0.5, compare_auc(a, b)
    assert [result.difference, *result.interval] == pytest.approx([gap, *(gap + margin * error).clip(-1, 1)], abs=1e-7)
    if error > 1e-6:
        assert result.p_value == pytest.approx(2 * stats.norm.sf(abs(gap) / error))


@pytest.mark.parametrize("each", [100, 400])
@pytest.mark.slow
def test_95_per_cent_intervals_cover_about_95_per_cent(each):
    random, true_auc, true_recall, covered = (
        np.random.default_rng(each),
        stats.norm.cdf(0.5**0.5),
        stats.norm.sf(-0.5),
        [],
    )
    for _ in range(1000):
        a = simulated(random, each)
        b = Scores(a.actual, a.values + random.normal(size=len(a)))  # the same cases, with more noise
        intervals = a.auc_interval(), a.at(0.5).interval("recall"), compare_auc(a, b).interval
        truths = true_auc, true_recall, true_auc - stats.norm.cdf(0.5)
        covered.append([low <= truth <= high for (low, high), truth in zip(intervals, truths, strict=True)])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.02)


@pytest.mark.slow
def test_bootstrap_intervals_cover_about_95_per_cent():
    random, true_f1, true_auc, covered = np.random.default_rng(1), stats.norm.sf(-0.5), stats.norm.cdf(0.5**0.5), []
    for seed in range(400):
        actual = random.random(260) < 0.5
        scores = Scores(actual, random.normal(1.0 * actual))
        f1, auc = (
            bootstrap(*pair, resamples=200, seed=seed).interval for pair in [(scores.at(0.5), "f1"), (scores, "auc")]
        )
        covered.append([f1.low <= true_f1 <= f1.high, auc.low <= true_auc <= auc.high])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 2, abs=0.03)


@pytest.mark.filterwarnings("ignore:The estimated variance is zero")
def test_near_an_auc_of_one_delong_falls_short_as_the_course_says():
    random, separation = np.random.default_rng(0), 2**0.5 * stats.norm.ppf(0.99)
    intervals = [simulated(random, 100, separation).auc_interval() for _ in range(1000)]
    assert 0.8 < np.mean([low <= 0.99 <= high for low, high in intervals]) < 0.92


def test_the_bootstrap_is_seeded_and_agrees_with_scipy():
    scores = datasets.penguins().scores()

    def f1(actual, values, axis):
        actual, flagged = actual.astype(bool), values >= 0.5
        return 2 * np.sum(actual & flagged, axis) / (np.sum(actual, axis) + np.sum(flagged, axis))

    theirs = stats.bootstrap((scores.actual, scores.values), f1, paired=True, method="percentile", random_state=0)
    for data, metric in [(scores.at(0.5), "f1"), (scores, lambda each: each.at(0.5).f1)]:
        ours = bootstrap(data, metric).interval
        assert ours == pytest.approx(tuple(theirs.confidence_interval), abs=0.004)
        assert ours == bootstrap(data, metric).interval != bootstrap(data, metric, seed=1).interval


def test_too_little_to_go_on_is_warned_of():
    with pytest.warns(UserWarning, match="only 10 cases"):
        assert simulated(np.random.default_rng(2), 10, separation=2.5).auc_interval().high == 1
    with pytest.warns(UserWarning, match="only 1 case, so there is no interval"):
        assert np.isnan(Scores([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.6]).auc_interval()).all()
    perfect = datasets.simulated(20, each=50)
    with pytest.warns(UserWarning, match="variance is zero"):
        assert perfect.auc_interval() == (1, 1)
    with pytest.warns(UserWarning, match="variance is zero"):
        assert compare_auc(perfect, perfect) == (0, (0, 0), 1)
    with pytest.warns(UserWarning, match="zero variance"):
        assert bootstrap(perfect, "auc").interval == (1, 1)
    with pytest.warns(UserWarning, match="undefined on"):
        assert len(bootstrap(Confusion(tp=1, fp=1, fn=40, tn=40), "precision").values) < 2000


def test_models_on_different_cases_are_not_compared():
    heart = datasets.heart().scores()
    for other in (heart.take(np.arange(len(heart))[::-1]), heart.take(np.arange(100))):
        with pytest.raises(ValueError, match="same labels"):
            compare_auc(heart, other)
