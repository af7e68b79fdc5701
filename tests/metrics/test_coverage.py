"""A sample of the simulation that `make coverage` runs, and exact coverage where it can be computed."""

import numpy as np
import pytest
from scipy import stats

from edumetrics import Confusion
from tests.metrics.test_groups import recall_gap
from tests.sweeps import size
from tools.coverage import sampling_settings, settings
from tools.coverage.sampling_settings import Clustered, Weighted


@pytest.mark.parametrize(("level", "lowest"), [(0.95, 0.9), (0.99, 0.95)])
def test_a_share_keeps_its_level_for_every_true_value(level, lowest):
    for cases in [*range(1, size(25, 200)), 500]:
        counts = np.arange(cases + 1)
        low, high = np.transpose([Confusion(tp=k, fn=cases - k, fp=0, tn=0).interval("recall", level) for k in counts])
        truths = low[1:, np.newaxis] - 1e-9  # the coverage is lowest just outside an interval
        coverage = np.sum(stats.binom.pmf(counts, cases, truths) * ((low <= truths) & (truths <= high)), axis=1)
        assert coverage.min() >= lowest, cases


@pytest.mark.parametrize("sizes", [(1, 6), (2, 20), (4, 50), (5, 6), (6, 6), (7, 7), (10, 10)])
def test_a_gap_keeps_its_level_for_all_true_values(sizes):
    m, n = sizes
    ends = np.array([[recall_gap((a, m), (b, n)).interval for b in range(n + 1)] for a in range(m + 1)])
    truths = np.linspace(0.001, 0.999, 60)
    first, second = (stats.binom.pmf(np.arange(cases + 1), cases, truths[:, np.newaxis]) for cases in sizes)
    gaps = np.subtract.outer(truths, truths)[..., np.newaxis, np.newaxis]
    covered = (ends[..., 0] <= gaps) & (gaps <= ends[..., 1])
    assert np.einsum("pa,qb,pqab->pq", first, second, covered).min() >= 0.9


# The textbook methods cover too rarely in each of these. The last number is how many test sets to draw.
HARD = [
    (settings.one_auc, ("equal spreads", 0.98, 30, 30), 300),
    (settings.one_auc, ("equal spreads", 0.98, 30, 970), 300),
    (settings.one_auc, ("wide positives", 0.85, 5, 45), 300),
    (settings.one_auc, ("some positives missed", 0.98, 30, 30), 300),
    (settings.one_auc, ("two grades", 0.98, 10, 10), 300),
    (settings.two_aucs, ("equal spreads", (0.99, 0.93), 5, 5), 300),
    (settings.two_aucs, ("two grades", (0.99, 0.93), 10, 200), 300),
    (settings.similar_aucs, (0.008, 0.03, 200, 500), 300),
    (settings.of_counts, ("f1", 0.97, 0.03, 0.5, 40), 40),
    (settings.of_scores, ("auc", "wide positives", 0.98, 0.5, 30), 30),
    (settings.of_classes, (3, 30, 0.95), 30),
]


@pytest.mark.slow
@pytest.mark.parametrize(("make", "arguments", "test_sets"), HARD, ids=[str(each[1]) for each in HARD])
def test_hard_settings_are_covered(make, arguments, test_sets):
    for coverage, withheld in make(*arguments).run(size(test_sets, None)).values():
        assert coverage >= 0.9
        assert withheld < 0.1


@pytest.mark.slow
@pytest.mark.parametrize(("design", "units"), [(Weighted("score band", 1.5), 1000), (Clustered(20, 0.9, False, 3), 30)])
def test_weights_and_clusters_are_covered(design, units):
    for measure in (sampling_settings.shares, sampling_settings.aucs, sampling_settings.differences):
        for coverage, withheld in sampling_settings.with_sampling(design, units, measure).run(size(100, None)).values():
            assert coverage >= 0.9
            assert withheld < 0.1


@pytest.mark.slow
def test_biased_averages_over_many_small_classes_are_withheld():
    results = settings.of_classes(100, 1000, 0.7).run(size(4, None))
    assert results["weighted_precision"].withheld == results["macro_f1"].withheld == 1
    assert results["kappa"].withheld == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "setting",
    [settings.one_auc("wide positives", 0.85, 100, 100), settings.two_aucs("five grades", (0.9, 0.8), 100, 100)],
)
def test_ordinary_settings_are_not_covered_too_often(setting):
    ((coverage, withheld),) = setting.run().values()
    assert 0.93 <= coverage <= 0.98
    assert withheld == 0
