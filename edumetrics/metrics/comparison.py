"""Whether one model is really better than another."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_type
from edumetrics._types import Booleans
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.intervals import Interval, around, delong_error, placements
from edumetrics.metrics.labels import class_pairs
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.scores import Scores


class Comparison(NamedTuple):
    difference: float
    """The first model's AUC, or accuracy, minus the second's."""
    interval: Interval
    p_value: float
    """How often luck would give a gap this large, either way, if the two true values were equal."""


def compare_auc(a: Scores, b: Scores, level: float = 0.95) -> Comparison:
    """DeLong's paired test, for two models that scored the same cases in the same order."""
    a, b = (check_type(each, Scores, "Scores(actual, scores)") for each in (a, b))
    require_same_rows(a.origin, b.origin)
    require_same_cases(a.actual, b.actual)
    gaps = np.subtract(*(np.concatenate(placements(each.actual, each.values)) for each in (a, b)))
    difference, error = a.auc - b.auc, delong_error(gaps[: len(a.positives)], gaps[len(a.positives) :])
    z = difference / error if error else 0 if difference == 0 else math.nan
    return Comparison(difference, around(difference, error, level, low=-1, high=1), math.erfc(abs(z) / math.sqrt(2)))


def compare_labels(actual: ArrayLike, a: ArrayLike, b: ArrayLike, level: float = 0.95) -> Comparison:
    """McNemar's exact test, on the accuracy of two models that labelled the same cases. Any number of classes."""
    truth, first, _ = class_pairs(actual, a)
    truth, second, _ = class_pairs(actual, b)
    return compare_rights(first == truth, second == truth, level)


def compare_rights(a: Booleans, b: Booleans, level: float = 0.95) -> Comparison:
    """Only the cases that one model gets right and the other wrong can tell them apart."""
    only_a, only_b, cases = int(np.sum(a & ~b)), int(np.sum(b & ~a)), len(a)
    # Bonett and Price's interval adds one imagined win to each side, which keeps it honest when wins are few.
    wins, losses = (only_a + 1) / (cases + 2), (only_b + 1) / (cases + 2)
    error = math.sqrt((wins + losses - (wins - losses) ** 2) / (cases + 2))
    low, high = around(wins - losses, error, level, low=-1, high=1)
    gap = (only_a - only_b) / cases
    p_value = min(1.0, 2 * at_most_heads(min(only_a, only_b), tosses=only_a + only_b))
    return Comparison(gap, Interval(min(low, gap), max(high, gap)), 1.0 if abs(only_a - only_b) <= 1 else p_value)


def at_most_heads(heads: int, tosses: int) -> float:
    """The chance of so few from a fair coin. In logarithms, since the number of ways soon overflows."""
    ways = (math.lgamma(tosses + 1) - math.lgamma(k + 1) - math.lgamma(tosses - k + 1) for k in range(heads + 1))
    return math.fsum(math.exp(each - tosses * math.log(2)) for each in ways)
