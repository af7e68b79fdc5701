"""Invented cases: two groups that are small enough to count by hand, and simulated scores."""

from statistics import NormalDist

import numpy as np

from edumetrics._checks import check_count, check_number
from edumetrics.metrics import Scores, Words

CLINIC = Words(negatives="healthy people", positives="sick people")


def twenty_people() -> Scores:
    """Get twenty invented people, each with a test score. Eight of them are sick.

    Returns
    -------
    Scores

    Examples
    --------
    >>> from edumetrics import datasets
    >>> datasets.twenty_people().at(0.5)
    Confusion(tp=6, fp=3, fn=2, tn=9)
    """
    sick = [0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1, 0]
    hundredths = [12, 78, 56, 27, 43, 5, 94, 84, 33, 61, 17, 24, 47, 8, 72, 65, 89, 38, 52, 21]
    return Scores(sick, np.divide(hundredths, 100), words=CLINIC)


def ten_people() -> Scores:
    """Get ten invented people, highest score first. Four are sick, and one of those ties with a healthy person.

    Returns
    -------
    Scores

    Examples
    --------
    >>> from edumetrics import datasets
    >>> datasets.ten_people()
    <Scores of 4 sick people and 6 healthy people>
    """
    sick = [1, 1, 0, 1, 0, 1, 0, 0, 0, 0]
    return Scores(sick, [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.4, 0.3, 0.2, 0.1], words=CLINIC)


def simulated(separation: float, *, spread: float = 1, each: int = 1000) -> Scores:
    """Make scores for two normally distributed classes, on either side of 0.5.

    The cases are at evenly spaced quantiles, so no random numbers are used.

    Parameters
    ----------
    separation : float
        How far the positives' mean is above the negatives', in standard deviations of the negatives. From −20 to 20.
    spread : float, default=1
        The positives' standard deviation divided by the negatives'. From 0 to 10.
    each : int, default=1000
        The number of cases in each class.

    Returns
    -------
    Scores

    Examples
    --------
    >>> from edumetrics import datasets
    >>> round(datasets.simulated(separation=1).auc, 2)
    0.76
    """
    shift = check_number(separation, "separation", low=-20, high=20) / 2
    width = check_number(spread, "spread", low=0, high=10)
    size = check_count(each, "each")
    quantiles = np.array([NormalDist().inv_cdf((rank + 0.5) / size) for rank in range(size)])
    evidence = np.concatenate([quantiles - shift, width * quantiles + shift])
    return Scores(np.repeat([False, True], size), 0.5 + evidence / 14)
