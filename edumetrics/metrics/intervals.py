"""How far a metric might be from its value in the population that the cases were drawn from."""

import math
import warnings
from collections.abc import Callable
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from edumetrics._checks import check_level

SMALL_CLASS = 30


class Interval(NamedTuple):
    low: float
    high: float

    @property
    def reason(self) -> str:
        """Why the interval was withheld. It is empty for an interval that was given."""
        return ""


class Withheld(Interval):
    """What is returned when no interval could be trusted. Both ends are `nan`."""

    reason: str = "the metric is undefined"

    def __repr__(self) -> str:
        return f"<No interval, because {self.reason}>"


UNDEFINED = Withheld(math.nan, math.nan)


def withhold(reason: str) -> Interval:
    """No interval. It warns too, because `low, high = ...` would lose the reason."""
    warnings.warn(f"There is no confidence interval, because {reason}.", stacklevel=3)
    interval = Withheld(math.nan, math.nan)
    interval.reason = reason
    return interval


def critical_value(level: float) -> float:
    """The number of standard errors on each side of a normal interval: 1.96 for a level of 0.95."""
    return -NormalDist().inv_cdf((1 - check_level(level)) / 2)


def normal_interval(estimate: float, error: float, level: float, low: float, high: float) -> Interval:
    """The normal interval: the estimate plus or minus a multiple of its standard error, clipped to `low` and `high`."""
    margin = critical_value(level) * error
    return Interval(*np.clip([estimate - margin, estimate + margin], low, high).tolist())


def wilson(part: float, whole: float, level: float = 0.95, adjusted: bool = True) -> Interval:
    """Wilson's confidence interval for the share `part / whole`, widened where its coverage would be too low."""
    z = critical_value(level)
    if not whole:
        return UNDEFINED
    centre = (part + z**2 / 2) / (whole + z**2)
    margin = z * math.sqrt(part * (whole - part) / whole + z**2 / 4) / (whole + z**2)
    low, high = centre - margin if part > 0 else 0.0, centre + margin if part < whole else 1.0
    if adjusted and needs_exact_bound(part, whole):
        low = min(low, exact_lower_bound(math.floor(part), math.ceil(whole), level))
    if adjusted and needs_exact_bound(whole - part, whole):
        high = max(high, 1 - exact_lower_bound(math.floor(whole - part), math.ceil(whole), level))
    return Interval(low, high)


def needs_exact_bound(part: float, whole: float) -> bool:
    """Whether Wilson's 95% interval would cover less than 90% of the time, for some true share near its lower end."""
    # Brown, Cai and DasGupta make this change for a count of 1 or 2. Only two numbers of cases fall short after that.
    return 0 < part < 3 or (part > 0 and whole in (4, 7))


@lru_cache(maxsize=1024)  # thousands of small classes have only a few different counts
def exact_lower_bound(part: int, whole: int, level: float) -> float:
    """The one-sided bound: any lower true share would seldom give a count as high as `part`."""

    def chance_of_fewer(share: float) -> float:
        return sum(math.comb(whole, k) * share**k * (1 - share) ** (whole - k) for k in range(part))

    return lowest_plausible(lambda share: chance_of_fewer(share) > level)


def lowest_plausible(is_too_low: Callable[[float], bool]) -> float:
    """The lowest value from 0 to 1 that is not too low."""
    low, high = 0.0, 1.0
    for _ in range(50):  # each step halves the range
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return low
