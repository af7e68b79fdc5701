"""The numbers in a report that take more than one call to a metric."""

import math
import warnings
from functools import partial
from typing import Any

import numpy as np

from edumetrics._types import Booleans
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, bootstrap, compare_auc
from edumetrics.metrics.comparison import Comparison, compare_correctness
from edumetrics.metrics.formulas import PROPORTIONS
from edumetrics.metrics.intervals import Interval
from edumetrics.metrics.rounding import written_threshold

MAX_BOOTSTRAP_CASES = 20_000


def count_interval(counts: Confusion, metric: str) -> Interval:
    return counts.interval(metric) if metric in PROPORTIONS else bootstrap(counts, metric).interval


def score_interval(scores: Scores, metric: str) -> Interval | None:
    if len(scores) > MAX_BOOTSTRAP_CASES or not math.isfinite(getattr(scores, metric)):
        return None
    return bootstrap(scores, metric, resamples=1000).interval


def held_out_threshold(scores: Scores, fp_cost: float, fn_cost: float) -> tuple[str, Confusion, Interval]:
    """The threshold with the lowest cost on half of the cases. Its counts and its cost come from the other half."""
    is_validation = half_of_each_class(scores.actual)
    validation, test = scores.take(is_validation), scores.take(~is_validation)
    threshold = written_threshold(validation.cheapest_threshold(fp_cost, fn_cost), validation, digits=2)
    counts = test.at(float(threshold))
    cost = partial(Confusion.expected_cost, fp_cost=fp_cost, fn_cost=fn_cost)
    return threshold, counts, bootstrap(counts, cost).interval


def half_of_each_class(actual: Booleans) -> Booleans:
    """The same random half every time."""
    chosen, random = np.zeros(len(actual), dtype=bool), np.random.default_rng(0)
    for rows in (np.flatnonzero(actual), np.flatnonzero(~actual)):
        chosen[random.permutation(rows)[: len(rows) // 2]] = True
    return chosen


def always_the_prevalence(scores: Scores) -> Scores:
    return Scores(scores.actual, np.full(len(scores), scores.actual.mean()))


def compare_models(one: Any, other: Any) -> Comparison:
    if isinstance(one, Scores):
        return compare_auc(one, other)
    return compare_correctness(one.origin.cases[1], other.origin.cases[1])


def bootstrap_averages(counts: MulticlassConfusion, resamples: int = 2000) -> dict[str, Interval]:
    """What `bootstrap` gives for each average, from one set of resamples and fast enough for a thousand classes."""
    rows, columns = counts._cells.rows, counts._cells.columns
    total, size = counts.total, len(counts.labels)
    shares, random = counts._cells.counts / total, np.random.default_rng(0)

    def resample() -> dict[str, float]:
        cells = random.multinomial(total, shares)
        actual, predicted = np.bincount(rows, cells, size), np.bincount(columns, cells, size)
        correct, by_chance = np.bincount(rows, cells * (rows == columns), size), actual @ predicted
        values = {"kappa": (total * correct.sum() - by_chance) / (total**2 - by_chance)}
        by_class = {
            "precision": correct / predicted,
            "recall": correct / actual,
            "F1": 2 * correct / (actual + predicted),
        }
        for name, each in by_class.items():
            values[f"macro {name}"] = np.nanmean(each)
            values[f"weighted {name}"] = np.nansum(each * actual) / actual[~np.isnan(each)].sum()
        return values

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # 0 / 0 is undefined, as elsewhere
        draws = [resample() for _ in range(resamples)]
        return {
            name: Interval(*np.nanquantile([each[name] for each in draws], [0.025, 0.975], method="inverted_cdf"))
            for name in draws[0]
        }
