"""Made-up cases: two groups small enough to count by eye, and simulated scores."""

from statistics import NormalDist

import numpy as np

from edumetrics._checks import check_count, check_number
from edumetrics.metrics import Scores, Words

CLINIC = Words(negatives="healthy people", positives="sick people")


def twenty_people() -> Scores:
    """Twenty invented people, eight of them sick, each with a test score."""
    sick = [0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0]
    hundredths = [12, 78, 56, 27, 43, 5, 94, 84, 33, 61, 17, 24, 47, 8, 72, 65, 89, 38, 52, 21]
    return Scores(sick, np.divide(hundredths, 100), words=CLINIC)


def ten_people() -> Scores:
    """Ten invented people, highest score first. Four are sick, and one of those ties with a healthy person."""
    sick = [1, 1, 0, 1, 0, 1, 0, 0, 0, 0]
    return Scores(sick, [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1], words=CLINIC)


def simulated(separation: float, *, spread: float = 1, each: int = 1000) -> Scores:
    """Scores for two bell-shaped classes of `each` cases, on either side of 0.5.

    The positives' bell lies `separation` standard deviations above the negatives', and is `spread` times as wide.
    The cases sit at evenly spaced quantiles, so there is no chance in them and no lucky seed.
    """
    shift = check_number(separation, "separation", low=-20, high=20) / 2
    width = check_number(spread, "spread", low=0, high=10)
    size = check_count(each, "each")
    bell = np.array([NormalDist().inv_cdf((rank + 0.5) / size) for rank in range(size)])
    evidence = np.concatenate([bell - shift, width * bell + shift])
    return Scores(np.repeat([False, True], size), 0.5 + evidence / 14)
