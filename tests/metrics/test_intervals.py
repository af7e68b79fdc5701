import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from edumetrics import Confusion, MulticlassConfusion, Scores, bootstrap, compare_auc, datasets
from edumetrics.metrics.formulas import PROPORTIONS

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
        ours = Confusion(tp=part, fn=whole - part, fp=0, tn=0).interval("recall", level, method="wilson")
        assert ours == pytest.approx(
            tuple(stats.binomtest(part, whole).proportion_ci(level, "wilson")), rel=1e-12, abs=0
        )
        assert (ours.low == 0, ours.high == 1) == (part == 0, part == whole)


@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
def test_the_default_differs_from_wilson_only_where_the_exact_bound_is_needed(level):
    for whole in [*range(1, 12), 444]:
        for part in {*range(min(whole, 11) + 1)}:
            counts = Confusion(tp=part, fn=whole - part, fp=0, tn=0)
            expected = counts.interval("recall", level, method="wilson").low
            if part in (1, 2) or whole in (4, 7):
                expected = min(expected, stats.binomtest(part, whole, alternative="greater").proportion_ci(level).low)
            assert counts.interval("recall", level).low == pytest.approx(expected)
            assert counts.interval("false_negative_rate", level).high == pytest.approx(1 - expected)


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
    assert Scores(np.repeat([0, 1], [58, 51]), ratings).auc_interval(method="delong") == pytest.approx(
        (0.83295, 0.95339), abs=5e-6
    )


@given(pairs_of_scores, pairs_of_scores)
def test_delong_against_its_definition_pair_by_pair(positives, negatives):
    wins = np.array([[[(p[m] > n[m]) + (p[m] == n[m]) / 2 for n in negatives] for p in positives] for m in (0, 1)])
    covariance = np.cov(wins.mean(axis=2)) / len(positives) + np.cov(wins.mean(axis=1)) / len(negatives)
    aucs, margin = wins.mean(axis=(1, 2)), stats.norm.ppf([0.025, 0.975])
    order = np.random.default_rng(0).permutation(len(positives) + len(negatives))
    actual = np.repeat([1, 0], [len(positives), len(negatives)])[order]
    a, b = (Scores(actual, values[order]) for values in np.array(positives + negatives).T)
    assert a.auc_interval(method="delong") == pytest.approx(
        np.clip(aucs[0] + margin * covariance[0, 0] ** 0.5, 0, 1), abs=1e-7
    )
    gap, error, result = (
        aucs[0] - aucs[1],
        max(0, [1, -1] @ covariance @ [1, -1]) ** 0.5,
        compare_auc(a, b, method="delong"),
    )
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


def test_near_an_auc_of_one_delong_falls_short_as_the_course_says():
    random, separation = np.random.default_rng(0), 2**0.5 * stats.norm.ppf(0.99)
    intervals = [simulated(random, 100, separation).auc_interval(method="delong") for _ in range(1000)]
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


@pytest.mark.filterwarnings("error")
def test_a_perfect_result_is_not_certainty():
    perfect = datasets.simulated(20, each=50)
    assert perfect.auc_interval(method="delong") == (1, 1)
    assert perfect.auc_interval() == pytest.approx((0.05 ** (1 / 50), 1))
    assert Scores(~perfect.actual, perfect.values).auc_interval() == pytest.approx((0, 1 - 0.05 ** (1 / 50)))
    assert compare_auc(perfect, perfect, method="delong") == (0, (0, 0), 1)
    difference, (low, high), p_value = compare_auc(perfect, perfect)
    assert (difference, low, p_value) == (0, -high, 1)
    assert 0.01 < high < 0.06
    for data, metric in [
        (perfect, "auc"),
        (perfect.at(0.5), "f1"),
        (MulticlassConfusion(["a", "b", "c"], 30 * np.eye(3)), "kappa"),
    ]:
        low, high = bootstrap(data, metric).interval
        assert 0.9 < low < 0.99 < high == 1


def test_with_many_cases_the_adjusted_methods_agree_with_delongs():
    a, b = (datasets.spam().scores(model, part="test") for model in ("logistic", "knn"))
    assert compare_auc(a, b) == compare_auc(a, b, method="delong")
    assert a.auc_interval() == pytest.approx(a.auc_interval(method="delong"), abs=0.002)


@given(pairs_of_scores, pairs_of_scores)
def test_an_auc_interval_contains_the_estimate_and_grows_with_the_level(positives, negatives):
    scores = Scores(np.repeat([1, 0], [len(positives), len(negatives)]), np.array(positives + negatives)[:, 0])
    inner, outer = scores.auc_interval(0.8), scores.auc_interval(0.99)
    assert 0 <= outer.low <= inner.low <= scores.auc <= inner.high <= outer.high <= 1
    assert inner.low < inner.high


def test_few_cases_give_no_p_value_below_that_of_an_exact_test():
    actual = [0, 0, 0, 1, 1, 1]
    with pytest.warns(UserWarning, match="fewer than 5 cases"):
        six = compare_auc(
            Scores(actual, [0.1, 0.2, 0.3, 0.7, 0.8, 0.9]), Scores(actual, [0.5, 0.6, 0.9, 0.1, 0.2, 0.55])
        )
    assert np.isnan([six.p_value, *six.interval]).all()
    actual = np.arange(10) >= 5
    assert compare_auc(Scores(actual, np.arange(10)), Scores(actual, -np.arange(10))).p_value == 2 / 2**10


def macro_precision(counts):
    return counts.average("precision")


RARELY_PREDICTED = MulticlassConfusion(list("abc"), [[50, 5, 0], [5, 50, 0], [20, 20, 1]])
SMALL_CLASSES = MulticlassConfusion(range(40), 7 * np.eye(40) + sum(np.roll(np.eye(40), k, 1) for k in (1, 2, 3)))
WITHHELD = {
    "fewer than 2 cases": lambda: Scores([0, 0, 0, 1], [0.1, 0.2, 0.7, 0.6]).auc_interval(),
    "a class has fewer": lambda: bootstrap(Confusion(tp=1, fp=9, fn=0, tn=40), "f1").interval,
    "the metric is undefined": lambda: bootstrap(Confusion(tp=0, fp=0, fn=40, tn=40), "precision").interval,
    "undefined or infinite": lambda: bootstrap(RARELY_PREDICTED, macro_precision, resamples=200).interval,
    "infinite in too many": lambda: bootstrap(Scores([0, 0, 1, 1] * 9, [0, 0.4, 0.6, 1] * 9), "log_loss").interval,
    "strongly biased": lambda: bootstrap(SMALL_CLASSES, lambda each: min(each._correct), resamples=200).interval,
    "the same in almost every": lambda: bootstrap(datasets.ten_people(), len, resamples=200).interval,
}


@pytest.mark.parametrize("reason", WITHHELD)
def test_a_withheld_interval_has_no_ends_and_says_why(reason):
    with pytest.warns(UserWarning, match=f"no confidence interval, because .*{reason}"):
        interval = pickle.loads(pickle.dumps(WITHHELD[reason]()))
    assert np.isnan(interval).all()
    assert reason in interval.reason
    assert repr(interval) == f"<No interval, because {interval.reason}>"


def test_an_unknown_method_is_refused():
    scores = datasets.ten_people()
    with pytest.raises(ValueError, match="'adjusted' and 'delong'"):
        scores.auc_interval(method="logit")
    with pytest.raises(ValueError, match="'adjusted' and 'delong'"):
        compare_auc(scores, scores, method="logit")
    with pytest.raises(ValueError, match="'adjusted' and 'wilson'"):
        scores.at(0.5).interval("recall", method="exact")


def test_models_on_different_cases_are_not_compared():
    heart = datasets.heart().scores()
    for other in (heart.take(np.arange(len(heart))[::-1]), heart.take(np.arange(100))):
        with pytest.raises(ValueError, match="same labels"):
            compare_auc(heart, other)
