"""DeLong's standard error for an AUC, and the confidence interval that is built on it."""

import math

import numpy as np

from edumetrics._types import Booleans, Floats
from edumetrics.metrics.intervals import Interval, critical_value

METHODS = ("adjusted", "delong")


def placements(actual: Booleans, scores: Floats) -> tuple[Floats, Floats]:
    """DeLong's placement values: for each positive, and each negative, the share of its pairs in the right order."""
    positives, negatives = scores[actual], scores[~actual]
    return share_below(positives, np.sort(negatives)), 1 - share_below(negatives, np.sort(positives))


def share_below(scores: Floats, sorted_others: Floats) -> Floats:
    below, not_above = (sorted_others.searchsorted(scores, side) for side in ("left", "right"))
    return np.asarray((below + not_above) / (2 * len(sorted_others)))


def auc_variance(of_positives: Floats, of_negatives: Floats) -> float:
    """The variance of an AUC, from the placements of the two classes. The standard error is its square root."""
    return float(sum(each.var(ddof=1) / len(each) for each in (of_positives, of_negatives)))


def adjusted_interval(auc: float, error: float, smaller_class: int, level: float) -> Interval:
    """DeLong's interval on the logit scale, widened to allow for kinds of case that the test set does not contain."""
    # The rule of three: a kind of case that was never seen in n cases may still be about 3 / n of the population.
    unseen = 1 - (1 - level) ** (1 / smaller_class)
    low, high = auc * (1 - unseen), auc + (1 - auc) * unseen  # if all such cases are ranked wrongly, or correctly
    if 0 < auc < 1:
        # The second term matters only in a small class, where tied scores can make the standard error too small.
        logit_error = math.hypot(error / (auc * (1 - auc)), 3 / smaller_class)
        odds, factor = auc / (1 - auc), math.exp(critical_value(level) * logit_error)
        low, high = min(low, odds / (odds + factor)), max(high, odds / (odds + 1 / factor))
    return Interval(low, high)
