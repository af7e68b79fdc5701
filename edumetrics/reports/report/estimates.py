"""The numbers in a report that take more than one call to a metric."""

from functools import partial
from typing import Any

import numpy as np

from edumetrics._types import Booleans
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores, bootstrap, compare_auc
from edumetrics.metrics.comparison import Comparison, compare_correctness
from edumetrics.metrics.confusion import share
from edumetrics.metrics.formulas import PROPORTIONS
from edumetrics.metrics.intervals import Interval, withhold
from edumetrics.metrics.resampling import bootstrap_several
from edumetrics.metrics.rounding import written_threshold

MAX_BOOTSTRAP_CASES = 20_000


def count_interval(counts: Confusion, metric: str) -> Interval:
    return counts.interval(metric) if metric in PROPORTIONS else bootstrap(counts, metric).interval


def score_interval(scores: Scores, metric: str) -> Interval:
    if len(scores) > MAX_BOOTSTRAP_CASES:
        return withhold(f"it would take too long with over {MAX_BOOTSTRAP_CASES:,} cases")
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
    return compare_correctness(one.cases.is_correct, other.cases.is_correct, one.sampling)


def bootstrap_averages(counts: MulticlassConfusion, resamples: int = 2000) -> dict[str, Interval]:
    """What `bootstrap` gives for kappa and each average, from one set of resamples."""
    return {name: each.interval for name, each in bootstrap_several(counts, all_averages, resamples=resamples).items()}


def all_averages(counts: MulticlassConfusion) -> dict[str, float]:
    """The same values as `counts.kappa` and `counts.average` give, but fast enough for thousands of resamples."""
    classes = len(counts.classes)  # without any column of other answers
    correct, actual, predicted = counts._correct[:classes], counts._actual[:classes], counts._predicted[:classes]
    with np.errstate(invalid="ignore"):  # 0 / 0 is undefined, as elsewhere
        by_class = {
            "precision": correct / predicted,
            "recall": correct / actual,
            "F1": 2 * correct / (actual + predicted),
        }
    chance = float((actual / counts.total) @ (predicted / counts.total))
    values = {"kappa": share(counts.accuracy - chance, of=1 - chance)}
    for name, each in by_class.items():
        values[f"macro {name}"] = each.mean()
        values[f"weighted {name}"] = (each * actual).sum(where=actual > 0) / counts.total
    return values
