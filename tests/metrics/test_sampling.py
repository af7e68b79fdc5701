"""Counts, weights and clusters: estimates against scikit-learn, and intervals against equivalent plain data."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import metrics

from edumetrics import (
    Confusion,
    MulticlassConfusion,
    Scores,
    bootstrap,
    compare_auc,
    compare_groups,
    compare_labels,
    corrected_rate,
)
from edumetrics.metrics.formulas import PROPORTIONS
from tests.sweeps import size

SEEDS = range(size(8, 200))


def draw(seed, rows=120):
    """Classes, two models' scores with ties, groups, weights that include 0, and counts that include 0."""
    random = np.random.default_rng(seed)
    actual = random.random(rows) < 0.4
    first, second = np.clip(0.35 + 0.25 * actual + random.normal(0, 0.2, (2, rows)), 0.01, 0.99).round(1 + seed % 3)
    first, second = first.clip(0.01, 0.99), second.clip(0.01, 0.99)
    weights = random.lognormal(0, 0.6, rows) * (random.random(rows) > 0.05)
    return actual, first, second, random.integers(2, size=rows), weights, random.integers(0, 5, rows)


def grades(scores):
    return (3 * scores).astype(int)


def estimates(actual, first, second, groups, **sampling):
    scores = Scores(actual, first, **sampling)
    counts, classes = scores.at(0.5), MulticlassConfusion.from_labels(grades(first), grades(second), **sampling)
    return [
        *(scores.auc, scores.average_precision, scores.brier, scores.log_loss, scores.prevalence),
        *np.concatenate([*scores.roc, *scores.pr, *scores.reliability(5)[:2]]),
        *(scores.cheapest_threshold(1, math.pi), counts.precision, counts.f1, counts.mcc, counts.kappa),
        *(classes.accuracy, classes.kappa, classes.weighted_kappa(), classes.average("f1", "weighted")),
        compare_groups(actual, first >= 0.5, groups, **sampling)[1].recall,
    ]


def intervals(actual, first, second, groups, *, resampled=True, **sampling):
    scores, other = Scores(actual, first, **sampling), Scores(actual, second, **sampling)
    counts = Confusion.from_labels(actual, first >= 0.5, **sampling)
    classes = MulticlassConfusion.from_labels(grades(first), grades(second), **sampling)
    by_auc, by_labels = compare_auc(scores, other), compare_labels(actual, first >= 0.5, second >= 0.5, **sampling)
    found = [
        *(each.interval(metric) for metric in PROPORTIONS for each in (counts, scores.at(0.4), classes.one_vs_rest(1))),
        *(scores.auc_interval(), scores.auc_interval(method="delong"), by_auc.interval, by_labels.interval),
        (by_auc.p_value, by_labels.p_value),
        compare_groups(actual, first >= 0.5, groups, **sampling).gap("recall", 0, 1).interval,
    ]
    if resampled:
        named = [(scores, "average_precision"), (counts, "f1"), (classes, "kappa")]
        found += [bootstrap(data, metric, resamples=100).interval for data, metric in named]
    return np.ravel(found)


@pytest.mark.parametrize("seed", SEEDS)
def test_weighted_estimates_equal_scikit_learns(seed):
    actual, first, second, _, weights, _ = draw(seed)
    scores, given = Scores(actual, first, weights=weights), {"sample_weight": weights}
    of_scores = {"auc": "roc_auc_score", "average_precision": "average_precision_score", "log_loss": "log_loss"}
    for name, theirs in (of_scores | {"brier": "brier_score_loss"}).items():
        assert getattr(scores, name) == pytest.approx(getattr(metrics, theirs)(actual, first, **given))
    assert np.allclose(scores.roc, metrics.roc_curve(actual, first, drop_intermediate=False, **given))
    precision, recall, thresholds = metrics.precision_recall_curve(actual, first, **given)
    assert np.allclose(scores.pr, [precision[-2::-1], recall[-2::-1], thresholds[::-1]])

    of_labels = {name: f"{name}_score" for name in ("accuracy", "balanced_accuracy", "precision", "recall", "f1")}
    for counts in (scores.at(0.5), Confusion.from_labels(actual, first >= 0.5, weights=weights)):
        assert np.allclose(counts.matrix, metrics.confusion_matrix(actual, first >= 0.5, **given))
        for name, theirs in (of_labels | {"mcc": "matthews_corrcoef", "kappa": "cohen_kappa_score"}).items():
            assert getattr(counts, name) == pytest.approx(getattr(metrics, theirs)(actual, first >= 0.5, **given))

    pair = grades(first), grades(second)
    classes = MulticlassConfusion.from_labels(*pair, weights=weights)
    assert np.allclose(classes.matrix, metrics.confusion_matrix(*pair, **given))
    assert classes.kappa == pytest.approx(metrics.cohen_kappa_score(*pair, **given))
    for how in ("macro", "micro", "weighted"):
        theirs = metrics.precision_recall_fscore_support(*pair, average=how, **given)[:3]
        assert [classes.average(name, how) for name in ("precision", "recall", "f1")] == pytest.approx(theirs)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("with_weights", [False, True])
def test_counts_give_the_results_of_the_repeated_rows(seed, with_weights):
    *columns, weights, counts = draw(seed)
    repeated = [each.repeat(counts) for each in columns]
    short = {"counts": counts} | ({"weights": weights} if with_weights else {})
    long = {"weights": weights.repeat(counts)} if with_weights else {}
    assert estimates(*columns, **short) == pytest.approx(estimates(*repeated, **long))
    assert intervals(*columns, **short) == pytest.approx(intervals(*repeated, **long))
    for bins in (3, 7):
        ours, expected = Scores(*columns[:2], **short), Scores(*repeated[:2], **long)
        assert np.allclose(ours.reliability(bins, "quantile"), expected.reliability(bins, "quantile"))


def test_counts_in_the_billions():
    actual, first, second, groups, _, counts = draw(0)
    columns, billions = (actual, first, second, groups), counts * 10**10
    assert estimates(*columns, counts=billions) == pytest.approx(estimates(*columns, counts=counts))
    assert Scores(actual, first, counts=billions).at(0.5).total == billions.sum()
    widths = np.diff(intervals(*columns, counts=billions).reshape(-1, 2))
    assert np.all((widths >= 0) & (widths < 1e-4))


def test_a_class_or_a_group_with_a_count_of_0_is_absent():
    classes = MulticlassConfusion.from_labels(list("aabbc"), list("ababc"), counts=[3, 1, 1, 3, 0])
    assert (classes.labels, classes.matrix.tolist(), classes.average("f1")) == (["a", "b"], [[3, 1], [1, 3]], 0.75)
    assert list(compare_groups([1, 0, 1], [1, 0, 0], list("aab"), counts=[1, 1, 0])) == ["a"]
    assert Scores([1, 0, 1], [0.5, 0.5, 0], counts=[1, 1, 0]).log_loss == pytest.approx(math.log(2))


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.parametrize("clusters", [None, np.arange(120) // 3], ids=["independent", "clusters"])
def test_multiplying_the_weights_changes_no_interval(seed, clusters):
    *columns, weights, _ = draw(seed)
    expected = intervals(*columns, weights=weights, clusters=clusters)
    assert np.isfinite(expected).all()
    for factor in (1e-6, 3700):
        assert intervals(*columns, weights=factor * weights, clusters=clusters) == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_equal_weights_change_nothing(seed):
    columns = draw(seed)[:4]
    assert intervals(*columns, weights=np.full(120, 0.1)) == pytest.approx(intervals(*columns))


def test_a_weight_for_each_class_leaves_the_intervals_of_recall_and_auc_as_they_were():
    actual, first, *_ = draw(1)
    plain, weighted = Scores(actual, first), Scores(actual, first, weights=np.where(actual, 1, 10))
    assert weighted.auc_interval() == pytest.approx(plain.auc_interval())
    assert weighted.at(0.5).interval("recall") == pytest.approx(plain.at(0.5).interval("recall"))
    odds = [end / (1 - end) / 10 for end in plain.at(0.5).interval("precision")]
    assert weighted.at(0.5).interval("precision") == pytest.approx([each / (1 + each) for each in odds])


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.parametrize("copies", [1, 5])
def test_copies_within_a_cluster_add_no_information(seed, copies):
    columns = draw(seed)[:4]
    repeated, clusters = [each.repeat(copies) for each in columns], np.arange(120).repeat(copies)
    assert estimates(*repeated, clusters=clusters) == pytest.approx(estimates(*columns))
    expected = intervals(*columns, resampled=False)
    assert intervals(*repeated, resampled=False, clusters=clusters) == pytest.approx(expected)
    ours, plain = Scores(*repeated[:2], clusters=clusters), Scores(*columns[:2])
    assert bootstrap(ours.at(0.5), "f1").interval == pytest.approx(bootstrap(plain.at(0.5), "f1").interval, abs=0.02)


def test_with_many_clusters_a_share_has_the_width_that_statsmodels_gives():
    random = np.random.default_rng(0)
    clusters = np.arange(3000).repeat(random.integers(1, 9, 3000))
    is_right, weights = (
        random.random(len(clusters)) < random.beta(4, 2, 3000)[clusters],
        random.uniform(1, 4, len(clusters)),
    )
    fit = sm.WLS(is_right * 1.0, np.ones(len(clusters)), weights).fit(cov_type="cluster", cov_kwds={"groups": clusters})
    counts = Confusion.from_labels(np.ones(len(clusters), bool), is_right, weights=weights, clusters=clusters)
    assert counts.interval("recall") == pytest.approx(tuple(fit.conf_int()[0]), abs=3e-4)
    mixed = Confusion.from_labels(
        clusters % 2 == 0, (clusters % 2 == 0) == is_right, weights=weights, clusters=clusters
    )
    assert bootstrap(mixed, "accuracy").interval == pytest.approx(tuple(fit.conf_int()[0]), abs=2e-3)


def test_taking_rows_keeps_their_sampling():
    actual, first, _, groups, weights, counts = draw(2)
    sampling, rows = {"weights": weights, "counts": counts, "clusters": np.arange(120) // 2}, groups == 1
    expected = Scores(actual[rows], first[rows], **{name: each[rows] for name, each in sampling.items()})
    assert Scores(actual, first, **sampling).take(rows).auc_interval() == pytest.approx(expected.auc_interval())


def test_dropped_answers_take_their_weights_with_them():
    arguments = (["a", "b", "a", "b"], ["a", "unsure", "b", "b"])
    with pytest.warns(UserWarning, match="left out"):
        counts = Confusion.from_labels(*arguments, "a", other_answers="drop", weights=[1, 100, 2.5, 4])
    assert counts.matrix.tolist() == [[4, 0], [2.5, 1]]
    assert counts.explain("recall") == "recall = TP / (TP + FN) = 1 / (1 + 2.5) = 0.286"
    with pytest.warns(UserWarning, match="left out"):
        assert MulticlassConfusion.from_labels(*arguments, other_answers="drop", counts=[1, 100, 2, 4]).total == 7


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"weights": [1, -1, 1, 1]}, "weights has 1 negative value, the first at position 1"),
        ({"weights": [1, None, 1, 1]}, "weights has 1 missing value"),
        ({"weights": [1, math.nan, 1, 1]}, "weights has 1 missing value"),
        ({"weights": [1, math.inf, 1, 1]}, "weights has 1 infinite value"),
        ({"weights": [0, 0, 0, 0]}, "weights are 0 in every row"),
        ({"weights": [1e-200] * 4}, "Divide them all"),
        ({"weights": [1, 1]}, "actual has 4 rows and weights has 2"),
        ({"weights": list("1234")}, "weights holds text"),
        ({"weights": pd.Series([1, 2, 3, 4], [3, 2, 1, 0])}, "indexes of actual and weights"),
        ({"counts": [1, 1.5, 1, 1]}, "fractional.*weights="),
        ({"counts": [1, -1, 1, 1]}, "counts has 1 negative"),
        ({"counts": [0, 0, 0, 0]}, "counts are 0 in every row"),
        ({"counts": [2**62] * 4}, "limit"),
        ({"clusters": ["a", "a", None, "b"]}, "clusters has 1 missing value"),
    ],
)
@pytest.mark.parametrize("make", [Scores, Confusion.from_labels, MulticlassConfusion.from_labels])
def test_bad_sampling_is_refused(make, given, message):
    with pytest.raises(ValueError, match=message):
        make(pd.Series([0, 1, 0, 1]), [0.1, 0.2, 0.3, 0.4] if make is Scores else [0, 1, 1, 1], **given)


def test_what_cannot_use_the_sampling_refuses_it():
    actual, first, second, _, weights, _ = draw(0)
    with pytest.raises(ValueError, match="different weights"):
        compare_auc(Scores(actual, first, weights=weights), Scores(actual, second))
    with pytest.raises(ValueError, match="corrected_rate cannot allow for clusters"):
        corrected_rate(30, 100, Scores(actual, first, clusters=np.arange(120) // 2).at(0.5))


def test_too_few_clusters_give_no_interval():
    actual, first, *_ = draw(0)
    with pytest.warns(UserWarning, match="fewer than 2 clusters"):
        assert math.isnan(Scores(actual, first, clusters=np.zeros(120)).auc_interval().low)
    with pytest.warns(UserWarning, match="fewer than 5 independent clusters"):
        assert math.isnan(bootstrap(Scores(actual, first, clusters=np.arange(120) % 4), "brier").interval.low)
