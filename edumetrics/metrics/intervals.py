"""How far a metric might be from its value in the population that the cases were drawn from."""

import math
import warnings
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from edumetrics._checks import check_level
from edumetrics._types import Booleans, Floats

SMALL_CLASS = 30


class Interval(NamedTuple):
    low: float
    high: float


UNDEFINED = Interval(math.nan, math.nan)


def critical_value(level: float) -> float:
    """The number of standard errors on each side of a normal interval: 1.96 for a level of 0.95."""
    return -NormalDist().inv_cdf((1 - check_level(level)) / 2)


def wilson(part: int, whole: int, level: float = 0.95) -> Interval:
    """Wilson's confidence interval for the share `part / whole`."""
    z = critical_value(level)
    if not whole:
        return UNDEFINED
    centre = (part + z**2 / 2) / (whole + z**2)
    margin = z * math.sqrt(part * (whole - part) / whole + z**2 / 4) / (whole + z**2)
    return Interval(centre - margin if part > 0 else 0.0, centre + margin if part < whole else 1.0)


def normal_interval(estimate: float, error: float, level: float, low: float, high: float) -> Interval:
    """The normal interval: the estimate plus or minus a multiple of its standard error, clipped to `low` and `high`."""
    margin = critical_value(level) * error
    return Interval(*np.clip([estimate - margin, estimate + margin], low, high).tolist())


def placements(actual: Booleans, scores: Floats) -> tuple[Floats, Floats]:
    """DeLong's placement values: for each positive, and each negative, the share of its pairs in the right order."""
    positives, negatives = scores[actual], scores[~actual]
    return share_below(positives, np.sort(negatives)), 1 - share_below(negatives, np.sort(positives))


def share_below(scores: Floats, sorted_others: Floats) -> Floats:
    below, not_above = (sorted_others.searchsorted(scores, side) for side in ("left", "right"))
    return np.asarray((below + not_above) / (2 * len(sorted_others) or math.nan))


def delong_standard_error(of_positives: Floats, of_negatives: Floats) -> float:
    """The standard error of an AUC, from how much the placements vary within each class."""
    smaller = min(len(of_positives), len(of_negatives))
    warn_if_small(smaller, stacklevel=4)
    if smaller < 2:
        return math.nan
    if max(np.ptp(of_positives), np.ptp(of_negatives)) < 1e-14:
        warnings.warn(
            "The estimated variance is zero, so the interval has no width. That does not mean certainty: "
            "these cases happen to show no variation, as when a model ranks them perfectly.",
            stacklevel=3,
        )
        return 0.0
    return math.sqrt(sum(np.var(each, ddof=1) / len(each) for each in (of_positives, of_negatives)))


def warn_if_small(smaller_class: int, stacklevel: int) -> None:
    if smaller_class < SMALL_CLASS:
        fault = "there is no interval" if smaller_class < 2 else "the interval may be much too narrow"
        cases = f"{smaller_class} case{'' if smaller_class == 1 else 's'}"
        warnings.warn(f"The smaller class has only {cases}, so {fault}. Collect more.", stacklevel=stacklevel)
