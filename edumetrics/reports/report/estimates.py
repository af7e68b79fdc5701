"""The intervals and baselines in a report that take more than one call to a metric."""

import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Floats
from edumetrics.metrics import (
    Confusion,
    MulticlassConfusion,
    MulticlassScores,
    MultilabelConfusion,
    Scores,
    bootstrap,
    compare_auc,
    delong,
)
from edumetrics.metrics.comparison import Comparison, compare_correctness
from edumetrics.metrics.confusion import share
from edumetrics.metrics.effective_counts import effective_count, share_interval, widening
from edumetrics.metrics.intervals import Interval, wilson, withhold
from edumetrics.metrics.resampling import bootstrap_several
from edumetrics.metrics.sampling import Sampling
from edumetrics.reports.report.large_samples import distinct_rows, jackknife, needs_jackknife
from edumetrics.reports.report.models import is_correct

KAPPA_WEIGHTS = ("linear", "quadratic")


def bootstrap_intervals(data: Any, measure: Any, resamples: int = 2000) -> dict[str, Interval]:
    return {name: each.interval for name, each in bootstrap_several(data, measure, resamples=resamples).items()}


def score_interval(scores: Any, metric: str, resamples: int = 1000) -> Interval:
    """For a metric of a Scores, or for the log loss of a MulticlassScores."""
    scores = distinct_rows(scores)
    if not needs_jackknife(scores):
        return bootstrap(scores, metric, resamples=resamples).interval
    classes = [scores.actual, ~scores.actual] if isinstance(scores, Scores) else [np.ones(len(scores), bool)]
    units = min(effective_count(scores.sampling, rows) for rows in classes)
    return jackknife(scores, lambda each: {metric: getattr(each, metric)}, {metric: units})[metric]


def accuracy_interval(matrix: MulticlassConfusion | MultilabelConfusion) -> Interval:
    if isinstance(matrix, MulticlassConfusion) and matrix.sampling.is_simple:
        return wilson(int(matrix._correct.sum()), matrix.total)
    return credit_interval(matrix.sampling, is_correct(matrix))


def credit_interval(sampling: Sampling, credit: NDArray[Any]) -> Interval:
    """Wilson's interval for the mean credit. A case gets 1 if it is right, 0 if it is wrong, or a part for a tie."""
    everything = np.ones(len(credit), bool)
    if not sampling.used((credit > 0) & (credit < 1)).any():
        return share_interval(sampling, credit == 1, credit == 0)
    mean, units = sampling.mean(credit), effective_count(sampling, everything)
    if variance := sampling.sum_of_products(credit - mean, credit - mean) / sampling.total(everything) ** 2:
        worth = round(mean * (1 - mean) / variance, 6)
        # As in share_interval: clusters count for more if their cases differ, but never for more than those cases.
        cases = effective_count(replace(sampling, clusters=None), everything)
        units = min(worth, cases, max(units, worth / widening(units, 0.95) ** 2))
    return wilson(round(mean * units, 9), units)


def average_auc_interval(scores: MulticlassScores, how: str) -> Interval:
    """DeLong's interval for the macro or weighted AUC. Each case moves it as it moves the classes' own AUCs."""
    sampling, average = scores.sampling, scores.average("auc", how)
    influence, units = np.zeros(len(scores)), math.inf
    for label in average.classes:
        one = scores.one_vs_rest(label)
        if min(sampling.units(one.actual), sampling.units(~one.actual)) < 2:
            return withhold(f"a class has fewer than 2 {sampling.unit_name}")
        weight = one.prevalence if how == "weighted" else 1 / len(average.classes)
        influence += weight * delong.auc_influence(one._placements(), one.actual, sampling)
        if how == "weighted":  # the classes' weights come from the test set too
            influence += one.actual * (one.auc - average) / scores.total
        units = min(units, delong.smaller_class(one.actual, sampling) / weight)
    error = math.sqrt(sampling.sum_of_products(influence, influence))
    return delong.adjusted_interval(float(average), error, units, 0.95)


def bootstrap_averages(
    counts: MulticlassConfusion, resamples: int = 2000, ordered: bool = False
) -> dict[str, Interval]:
    """What `bootstrap` gives for kappa and each average, from one set of resamples."""
    return bootstrap_intervals(counts, partial(class_averages, ordered=ordered), resamples)


def class_averages(counts: MulticlassConfusion, ordered: bool = False) -> dict[str, float]:
    """The same values as `counts.kappa` and `counts.average` give, but fast enough for thousands of resamples."""
    classes = len(counts.classes)  # without any column of other answers
    correct, actual, predicted = counts._correct[:classes], counts._actual[:classes], counts._predicted[:classes]
    chance = float((actual / counts.total) @ (predicted / counts.total))
    values = {"kappa": share(counts.accuracy - chance, of=1 - chance)}
    if ordered:
        values |= {f"{weights}_weighted_kappa": counts.weighted_kappa(weights) for weights in KAPPA_WEIGHTS}
    return values | macro_and_weighted(correct, actual, predicted)


def label_intervals(tags: MultilabelConfusion, resamples: int = 1000) -> dict[str, Interval]:
    """The intervals of `label_averages`."""
    tags = distinct_rows(tags)
    if not needs_jackknife(tags):
        return bootstrap_intervals(tags, label_averages, resamples)
    labelled = effective_count(tags.sampling, np.asarray(tags.actual.any(axis=1)))
    rarest = min((effective_count(tags.sampling, rows) for rows in tags.actual.T if rows.any()), default=0)
    units = {name: rarest if name.startswith(("macro", "weighted")) else labelled for name in label_averages(tags)}
    return jackknife(tags, label_averages, units)


def label_averages(tags: MultilabelConfusion) -> dict[str, float]:
    """The same values as `tags.hamming_loss` and `tags.average` give, but fast enough for thousands of resamples."""
    sizes = np.ones(len(tags)) if tags.sampling.sizes is None else tags.sampling.sizes.astype(float)
    tables = [each.astype(float) for each in (tags.actual & tags.predicted, tags.actual, tags.predicted)]
    correct, actual, predicted = (sizes @ table for table in tables)
    errors = float((actual - correct).sum() + (predicted - correct).sum())
    values = {"hamming_loss": errors / (sizes.sum() * len(tags.labels))}
    values |= {
        f"micro_{name}": float(each) for name, each in rates(correct.sum(), actual.sum(), predicted.sum()).items()
    }
    values |= macro_and_weighted(correct, actual, predicted)
    for name, each in rates(*(table.sum(axis=1) for table in tables)).items():
        is_defined = ~np.isnan(each)
        values[f"samples_{name}"] = share(float(sizes[is_defined] @ each[is_defined]), of=sizes[is_defined].sum())
    return values


def rates(correct: Floats, actual: Floats, predicted: Floats) -> dict[str, Floats]:
    with np.errstate(invalid="ignore"):  # 0 / 0 is undefined, as elsewhere
        return {"precision": correct / predicted, "recall": correct / actual, "f1": 2 * correct / (actual + predicted)}


def macro_and_weighted(correct: Floats, actual: Floats, predicted: Floats) -> dict[str, float]:
    by_class = rates(correct, actual, predicted).items()
    macro = {f"macro_{name}": float(each.mean()) for name, each in by_class}
    return macro | {
        f"weighted_{name}": share(float((each * actual).sum(where=actual > 0)), of=float(actual.sum()))
        for name, each in by_class
    }


def compare_models(one: Any, other: Any) -> Comparison:
    if isinstance(one, Scores):
        return compare_auc(one, other)
    return compare_correctness(is_correct(one), is_correct(other), one.sampling)


def constant_baselines(counts: Confusion) -> dict[str, Confusion]:
    """The results of always predicting negative, and of always predicting positive, on the same cases."""
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    return {
        "negative": Confusion._from_totals([negatives, 0, positives, 0]),
        "positive": Confusion._from_totals([0, negatives, 0, positives]),
    }


def always_the_prevalence(scores: Scores) -> Scores:
    return scores._with_values(np.full(len(scores), scores.prevalence))


def no_labels_baseline(tags: MultilabelConfusion) -> dict[str, float]:
    nothing = tags._from_cases(tags.labels, tags.actual, np.zeros_like(tags.predicted), tags.sampling)
    return {"exact_match": nothing.exact_match} | label_averages(nothing)
