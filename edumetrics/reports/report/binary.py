"""The numbers and pictures in a report on two classes. Each section's function gives the values for its template."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from edumetrics import plots
from edumetrics._types import Booleans
from edumetrics.metrics import Confusion, Scores, bootstrap
from edumetrics.metrics.formulas import PROPORTIONS
from edumetrics.metrics.intervals import Interval
from edumetrics.metrics.rounding import written_threshold
from edumetrics.reports.report.findings import are_probabilities, constant_baselines

Models = Mapping[str, Scores]
METRICS = ("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc", "kappa")
MAX_BOOTSTRAP_CASES = 20_000
MODELS_PER_PICTURE = 4  # there are four styles of line


def outcome(counts: Confusion, fp_cost: float, fn_cost: float) -> dict[str, Any]:
    baselines = constant_baselines(counts).values()
    return {
        "picture": plots.matrix(counts),
        "baselines": baselines,
        "intervals": {
            metric: counts.interval(metric) if metric in PROPORTIONS else bootstrap(counts, metric).interval
            for metric in METRICS
        },
        "costs": [each.total_cost(fp_cost=fp_cost, fn_cost=fn_cost) for each in (counts, *baselines)],
    }


def thresholds(models: Models, actual: Booleans, fp_cost: float, fn_cost: float) -> dict[str, Any] | None:
    """Each model's cheapest threshold on half of the cases, and its results on the other half."""
    if min(actual.sum(), (~actual).sum()) < 2:
        return None
    is_validation = half_of_each_class(actual)
    cost = partial(Confusion.expected_cost, fp_cost=fp_cost, fn_cost=fn_cost)
    rows = []
    for name, scores in models.items():
        validation, test = scores.take(is_validation), scores.take(~is_validation)
        threshold = written_threshold(validation.cheapest_threshold(fp_cost, fn_cost), validation, digits=2)
        counts = test.at(float(threshold))
        rows.append((name, threshold, counts, cost(counts), bootstrap(counts, cost).interval))
    return {
        "validation_size": is_validation.sum(),
        "test_size": counts.total,
        "rows": rows,
        "baseline_costs": {answer: cost(baseline) for answer, baseline in constant_baselines(counts).items()},
    }


def ranking(models: Models) -> dict[str, Any]:
    return {
        "rows": [(name, each, bootstrap_interval(each, "average_precision")) for name, each in models.items()],
        "figures": [[plots.roc(batch), plots.pr(batch)] for batch in split_for_pictures(models)],
    }


def calibration(models: Models, actual: Booleans) -> dict[str, Any] | None:
    models = {name: scores for name, scores in models.items() if are_probabilities(scores)}
    if not models:
        return None
    smaller_class = min(actual.sum(), (~actual).sum())
    has_rare_class = smaller_class < 0.05 * len(actual)
    bins = int(np.clip(smaller_class // 10, 4, 10))
    figures = []
    for batch in split_for_pictures(models):
        figures.append([plots.reliability(batch)])
        if has_rare_class:
            figures[-1].append(plots.reliability(batch, bins, strategy="quantile", title="In equally full bins"))
    return {
        "rows": [
            (name, scores, bootstrap_interval(scores, "brier"), bootstrap_interval(scores, "log_loss"))
            for name, scores in models.items()
        ],
        "baseline": Scores(actual, np.full(len(actual), actual.mean())),
        "figures": figures,
        "has_rare_class": has_rare_class,
    }


def bootstrap_interval(scores: Scores, metric: str) -> Interval | None:
    if len(scores) > MAX_BOOTSTRAP_CASES or not math.isfinite(getattr(scores, metric)):
        return None
    return bootstrap(scores, metric, resamples=1000).interval


def half_of_each_class(actual: Booleans) -> Booleans:
    """The same random half every time."""
    chosen, random = np.zeros(len(actual), dtype=bool), np.random.default_rng(0)
    for rows in (np.flatnonzero(actual), np.flatnonzero(~actual)):
        chosen[random.permutation(rows)[: len(rows) // 2]] = True
    return chosen


def split_for_pictures(models: Models) -> list[Models]:
    items = list(models.items())
    return [dict(items[start : start + MODELS_PER_PICTURE]) for start in range(0, len(items), MODELS_PER_PICTURE)]
