"""One model's estimates, by their names in the table. The page shows the same objects, so the two always agree."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.formulas import FORMULAS, PROPORTIONS
from edumetrics.metrics.intervals import UNDEFINED, Interval
from edumetrics.reports.report import estimates
from edumetrics.reports.report.models import Matrix, are_probabilities
from edumetrics.reports.report.sizes import positive_cases, sample_sizes

COUNT_METRICS = ("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "npv", "f1", "mcc", "kappa")
TOP_K = (1, 2, 3, 5)
SPELLINGS = {"f1": "F1", "auc": "AUC", "hamming": "Hamming", "samples": "per-case"}


class Estimate(NamedTuple):
    value: float
    interval: Interval = UNDEFINED


Results = dict[str, Estimate]


def metric_name(key: str) -> str:
    """What the page calls a metric, such as "macro F1" for "macro_f1"."""
    if key in FORMULAS:
        return FORMULAS[key].name
    return " ".join(SPELLINGS.get(word, word) for word in key.replace("top_", "top-").split("_"))


def size_results(matrix: Matrix, with_positives: bool) -> Results:
    results = {name: Estimate(size) for name, size in sample_sizes(matrix).items()}
    if with_positives and isinstance(matrix, Confusion):
        results["positives"] = Estimate(positive_cases(matrix))
    return results


def matrix_results(matrix: Matrix, costs: Mapping[str, float], ordered: bool) -> Results:
    results = size_results(matrix, with_positives=True)
    if matrix.sampling.weights is not None:
        results["sum_of_weights"] = Estimate(matrix.total)
    if isinstance(matrix, Confusion):
        return results | binary_results(matrix) | {"total_cost": Estimate(matrix.total_cost(**costs))}
    if isinstance(matrix, MulticlassConfusion):
        return results | multiclass_results(matrix, ordered)
    return results | multilabel_results(matrix)


def binary_results(counts: Confusion) -> Results:
    others = [metric for metric in COUNT_METRICS if metric not in PROPORTIONS]
    intervals = estimates.bootstrap_intervals(counts, lambda each: {name: getattr(each, name) for name in others})
    return {
        metric: Estimate(getattr(counts, metric), intervals[metric] if metric in others else counts.interval(metric))
        for metric in COUNT_METRICS
    }


def multiclass_results(counts: MulticlassConfusion, ordered: bool) -> Results:
    intervals = estimates.bootstrap_averages(counts, ordered=ordered)
    results = {"accuracy": Estimate(counts.accuracy, estimates.accuracy_interval(counts))}
    results |= {
        key: Estimate(value, intervals[key]) for key, value in estimates.class_averages(counts, ordered).items()
    }
    results["weighted_recall"] = results["accuracy"]  # they are always equal
    for label in counts.classes:
        results |= one_class_results(label, counts.one_vs_rest(label))
    return results


def multilabel_results(tags: MultilabelConfusion) -> Results:
    intervals = estimates.label_intervals(tags)
    results = {"exact_match": Estimate(tags.exact_match, estimates.accuracy_interval(tags))}
    results |= {key: Estimate(value, intervals[key]) for key, value in estimates.label_averages(tags).items()}
    for label in tags.labels:
        one = tags.one_vs_rest(label)
        results |= one_class_results(label, one) | {
            f"{cell} of {label}": Estimate(getattr(one, cell)) for cell in CELLS
        }
    return results


def one_class_results(label: object, counts: Confusion) -> Results:
    return {
        f"support of {label}": Estimate(positive_cases(counts)),
        f"precision of {label}": Estimate(counts.precision, counts.interval("precision")),
        f"recall of {label}": Estimate(counts.recall, counts.interval("recall")),
        f"f1 of {label}": Estimate(counts.f1),
    }


def score_results(scores: Scores | MulticlassScores) -> Results:
    if isinstance(scores, MulticlassScores):
        return class_score_results(scores)
    results = {"auc": Estimate(scores.auc, scores.auc_interval())}
    for metric in ["average_precision", "brier", "log_loss"] if are_probabilities(scores) else ["average_precision"]:
        results[metric] = resampled(scores, metric)
    return results


def resampled(scores: Scores | MulticlassScores, metric: str) -> Estimate:
    value = getattr(scores, metric)
    return Estimate(value, estimates.score_interval(scores, metric) if math.isfinite(value) else UNDEFINED)


def class_score_results(scores: MulticlassScores) -> Results:
    results = {
        f"{how}_auc": Estimate(float(scores.average("auc", how)), estimates.average_auc_interval(scores, how))
        for how in ("macro", "weighted")
    }
    for k in (k for k in TOP_K if k < len(scores.labels)):
        credit = scores._top_k_credit(k)
        results[f"top_{k}_accuracy"] = Estimate(
            scores.top_k_accuracy(k), estimates.credit_interval(scores.sampling, credit)
        )
    if scores.are_probabilities:
        results["log_loss"] = resampled(scores, "log_loss")
    for label in scores.labels:
        one = scores.one_vs_rest(label)
        results[f"auc of {label}"] = Estimate(one.auc, one.auc_interval())
    return results


def class_score_baselines(scores: MulticlassScores) -> list[dict[str, float]]:
    """Two models that ignore the case: equal probabilities, and probabilities that are the classes' shares."""
    shares = scores.sampling.totals(scores.actual, len(scores.labels)) / scores.total
    largest_first = np.sort(shares[shares > 0])[::-1]
    chance = {f"top_{k}_accuracy": k / len(shares) for k in TOP_K} | {"log_loss": math.log(len(shares))}
    by_share = {f"top_{k}_accuracy": float(largest_first[:k].sum()) for k in TOP_K}
    by_share["log_loss"] = float(-largest_first @ np.log(largest_first))
    return [{"macro_auc": 0.5, "weighted_auc": 0.5} | each for each in (chance, by_share)]
