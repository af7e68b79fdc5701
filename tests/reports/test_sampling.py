"""Reports on rows with counts, weights and clusters."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from edumetrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores, bootstrap
from edumetrics.reports import Report
from edumetrics.reports.report import large_samples
from edumetrics.reports.report.estimates import score_interval
from edumetrics.reports.report.holdout import halves
from tests.reports.pages import rows_of, text_of

RANDOM, ROWS = np.random.default_rng(0), 90
CLASSES = RANDOM.integers(3, size=ROWS)
PROBABILITIES = RANDOM.dirichlet([2, 2, 2], ROWS) * 0.8 + 0.2 * np.eye(3)[CLASSES]
ACTUAL, VALUES = CLASSES == 0, PROBABILITIES[:, 0].round(2)
TAGS = RANDOM.random((ROWS, 3)) < 0.4
GUESSED_TAGS = TAGS ^ (RANDOM.random((ROWS, 3)) < 0.2)
COUNTS, WEIGHTS, CLUSTERS = RANDOM.integers(4, size=ROWS), RANDOM.uniform(1, 9, ROWS), np.arange(ROWS) // 2
GROUPS = np.repeat(["north", "south", "west", "Zelda"], [34, 30, 24, 2])
KINDS = {
    "scores": lambda rows, **given: Scores(ACTUAL[rows], VALUES[rows], **given),
    "labels": lambda rows, **given: Confusion.from_labels(ACTUAL[rows], VALUES[rows] > 0.4, **given),
    "classes": lambda rows, **given: MulticlassConfusion.from_labels(
        CLASSES[rows], PROBABILITIES[rows].argmax(axis=1), **given
    ),
    "class scores": lambda rows, **given: MulticlassScores(CLASSES[rows], PROBABILITIES[rows], [0, 1, 2], **given),
    "label sets": lambda rows, **given: MultilabelConfusion.from_labels(TAGS[rows], GUESSED_TAGS[rows], **given),
}
ALL = np.arange(ROWS)
every_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)


@every_kind
def test_counts_give_the_report_of_the_repeated_rows(make):
    rows = ALL.repeat(COUNTS)
    counted, repeated = Report(make(ALL, counts=COUNTS), groups=GROUPS), Report(make(rows), groups=GROUPS[rows])
    pd.testing.assert_frame_equal(counted.table, repeated.table)
    assert counted.warnings == repeated.warnings
    assert rows_of(counted.html) == rows_of(repeated.html)
    assert f"The test set has {COUNTS.sum()} cases, written in 90 rows." in text_of(counted.html)


@every_kind
def test_the_scale_of_the_weights_changes_only_the_weighted_totals(make):
    light, heavy = (
        Report(make(ALL, weights=WEIGHTS * scale, clusters=CLUSTERS), groups=GROUPS) for scale in (1e-3, 1e6)
    )
    is_total = light.table["metric"].str.match("sum_of_weights|total_cost|[tf][pn] of")
    pd.testing.assert_frame_equal(light.table[~is_total], heavy.table[~is_total])
    assert light.warnings == heavy.warnings
    sizes = heavy.table.query("metric in ['cases', 'clusters']")["estimate"].tolist()
    assert sizes == [90, 45, 34, 17, 30, 15, 26, 13]
    text = text_of(light.html)
    for said in ("90 cases in 45 clusters", "are sums of weights", "There are 90 cases", "whole clusters"):
        assert said in text
    assert not re.search(r"\bnan\b", text)


def test_weighted_estimates_are_scikit_learns():
    report = Report(Scores(ACTUAL, VALUES, weights=WEIGHTS), 0.4, groups=GROUPS)
    table, north = report.table.set_index(["group", "metric"])["estimate"], GROUPS == "north"
    expected = {
        ("(all)", "mcc"): sk.matthews_corrcoef(ACTUAL, VALUES >= 0.4, sample_weight=WEIGHTS),
        ("(all)", "brier"): sk.brier_score_loss(ACTUAL, VALUES, sample_weight=WEIGHTS),
        ("(all)", "positives"): ACTUAL.sum(),
        ("north", "recall"): sk.recall_score(ACTUAL[north], VALUES[north] >= 0.4, sample_weight=WEIGHTS[north]),
    }
    assert {key: table[key] for key in expected} == pytest.approx(expected)
    prevalence, tables = np.average(ACTUAL, weights=WEIGHTS), rows_of(report.html)
    assert tables["Value"]["accuracy"][3] == f"{prevalence:.3f}"
    assert tables["Brier score"]["baseline: always predict the prevalence"][0] == f"{prevalence * (1 - prevalence):.3f}"


@pytest.mark.parametrize("kind", ["scores", "classes"])
def test_copies_within_a_cluster_do_not_make_an_interval_narrower(kind):
    rows = ALL.repeat(10)
    once, copied = Report(KINDS[kind](ALL)), Report(KINDS[kind](rows, clusters=rows))
    widths = [each.table.dropna().eval("high - low").to_numpy() for each in (once, copied)]
    assert widths[1] == pytest.approx(widths[0], rel=0.2)


def test_counts_in_the_billions_are_not_expanded():
    report = Report(Scores(ACTUAL, VALUES, counts=COUNTS * 10**10), groups=GROUPS)
    assert f"There are {COUNTS.sum() * 10**10:,} cases" in text_of(report.html)
    assert "no interval" not in str(rows_of(report.html)["AUC"])
    assert "jackknife" not in report.html


@pytest.mark.parametrize("count", [40, 10**12])
def test_the_halves_split_the_cases_of_a_row(count):
    for half in halves(Scores([0, 1], [0.2, 0.7], counts=[count, count])):
        assert half.sampling.counts == pytest.approx([count / 2] * 2, rel=1e-5)


def test_the_halves_never_split_a_cluster_and_each_has_both_classes():
    actual = np.isin(ALL, [3, 50])
    validation, test = halves(Scores(actual, VALUES, clusters=CLUSTERS))
    assert set(validation.sampling.clusters).isdisjoint(test.sampling.clusters)
    assert (len(validation) + len(test), validation.actual.sum(), test.actual.sum()) == (ROWS, 1, 1)


def test_a_few_heavy_cases_get_a_warning():
    weights = np.where(ALL < 3, 500, 1)
    assert "A few of the 90 cases have most of the weight" in Report(KINDS["labels"](ALL, weights=weights)).warnings[0]


@pytest.mark.parametrize("metric", ["average_precision", "brier"])
def test_the_jackknife_of_a_large_test_set_agrees_with_the_bootstrap(metric, monkeypatch):
    monkeypatch.setattr(large_samples, "MAX_BOOTSTRAP_ROWS", 100)
    random = np.random.default_rng(0)
    risks = random.random(1500)
    scores = Scores(random.random(1500) < risks, risks, weights=random.uniform(1, 9, 1500))
    (low, high), theirs = score_interval(scores, metric), bootstrap(scores, metric, resamples=300).interval
    assert (low, high) == pytest.approx(theirs, abs=0.25 * (high - low))
    with pytest.warns(UserWarning, match="too small for the jackknife"):
        assert score_interval(scores.take(range(150)), metric).reason


def test_a_large_test_set_of_label_sets_uses_the_jackknife_and_says_so(monkeypatch):
    monkeypatch.setattr(large_samples, "MAX_BOOTSTRAP_ROWS", 5)
    rows = ALL.repeat(COUNTS * 5)
    counted, repeated = Report(KINDS["label sets"](ALL, counts=COUNTS * 5)), Report(KINDS["label sets"](rows))
    pd.testing.assert_frame_equal(counted.table, repeated.table)
    assert ("jackknife" in counted.html, "no interval, because" in counted.html) == (True, False)


def test_a_difference_allows_for_clusters_with_opposite_results_in_the_two_groups():
    """Each of 400 people is found in one group and missed in the other, so each person's difference is 1 or -1."""
    found, groups = np.arange(400) % 2, np.repeat(["a", "b"], 400)
    counts = Confusion.from_labels(np.ones(800, int), np.append(found, 1 - found), clusters=np.arange(800) % 400)
    cell = rows_of(Report(counts, groups=groups).html)["Difference in recall"]["b"][0]
    assert float(cell.split()[-1].strip(")")) == pytest.approx(1.96 / 400**0.5, abs=0.002)
