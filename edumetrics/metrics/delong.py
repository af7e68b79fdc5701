"""DeLong's standard error for an AUC, and the confidence interval that is built on it."""

import math

import numpy as np

from edumetrics._types import Booleans, Floats
from edumetrics.metrics.effective_counts import effective_count, unseen_unit
from edumetrics.metrics.intervals import Interval, critical_value
from edumetrics.metrics.sampling import Sampling

METHODS = ("adjusted", "delong")


def auc_variance(placements: Floats, actual: Booleans, sampling: Sampling) -> float:
    """The variance of an AUC, from each case's placement value. With clusters, this is Obuchowski's formula."""
    influence = auc_influence(placements, actual, sampling)
    return sampling.sum_of_products(influence, influence)


def auc_influence(placements: Floats, actual: Booleans, sampling: Sampling) -> Floats:
    """How much each case moves the AUC."""
    influence = np.zeros(len(actual))
    for rows in (actual, ~actual):
        units, deviations = sampling.units(rows), placements[rows] - sampling.take(rows).mean(placements[rows])
        influence[rows] = deviations / sampling.total(rows) * math.sqrt(units / (units - 1))
    return influence


def smaller_class(actual: Booleans, sampling: Sampling) -> float:
    """The number of independent cases that the smaller class is worth."""
    sizes = []
    for rows in (actual, ~actual):
        # One heavy case that was not sampled could be a large part of a class whose sampled cases are all light.
        unseen = math.prod(unseen_unit(sampling, [rows]))
        sizes += [effective_count(sampling, rows), 1.5 * (sampling.total(rows) + unseen) / unseen]
    return min(sizes)


def adjusted_interval(auc: float, error: float, smaller_class: float, level: float) -> Interval:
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
