"""How common the positives really are, when a judge that makes errors has counted them."""

import math
import warnings
from typing import NamedTuple

from edumetrics._checks import check_count, check_level, check_type
from edumetrics._text import percent
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.intervals import UNDEFINED, Interval, wilson


class Rate(NamedTuple):
    estimate: float
    interval: Interval


def corrected_rate(flagged: int, total: int, judge: Confusion, level: float = 0.95) -> Rate:
    """Estimate how common the positives are, from the count of a classifier that makes errors.

    This is Rogan and Gladen's correction. It assumes that the classifier, called the judge, has the same recall and
    specificity on the new cases as it had when it was checked. It warns if the estimate has to be clipped to 0 or 1.

    Parameters
    ----------
    flagged : int
        How many of the new cases the judge predicted positive.
    total : int
        The number of new cases.
    judge : Confusion
        The judge's counts on other cases, whose actual classes are known.
    level : float, default=0.95
        The confidence level, between 0 and 1.

    Returns
    -------
    Rate
        The `estimate` and its `interval`. They are `nan`, with a warning, if the judge did no better than chance or the
        checked cases lack a class.

    Examples
    --------
    >>> from edumetrics import Confusion, corrected_rate
    >>> judge = Confusion(tp=80, fn=20, fp=10, tn=90)
    >>> round(corrected_rate(310, 1000, judge).estimate, 3)
    0.3
    """
    flagged, total = check_count(flagged, "flagged"), check_count(total, "total")
    check_type(judge, Confusion, "the judge's counts on checked cases: Confusion.from_labels(actual, verdicts)")
    if flagged > total or total == 0:
        raise ValueError(f"flagged is {flagged:,} and total is {total:,}. Give the cases flagged, and then all cases.")
    check_level(level)
    if judge.tp * judge.tn <= judge.fp * judge.fn:  # recall + specificity <= 1, without rounding
        lacks_a_class = math.isnan(judge.balanced_accuracy)
        why = "the checked cases lack a class" if lacks_a_class else "the judge did no better than chance when checked"
        warnings.warn(f"The corrected rate is undefined, because {why}.", stacklevel=2)
        return Rate(math.nan, UNDEFINED)
    rate = (flagged / total - judge.false_positive_rate) / (judge.recall - judge.false_positive_rate)
    if not 0 <= rate <= 1:
        warnings.warn(
            f"This judge should flag between {percent(judge.false_positive_rate)} and {percent(judge.recall)} of any "
            f"cases, and it flagged {percent(flagged / total)}, so the estimate was clipped. A small difference "
            "may be sampling variation. A large difference means that the judge behaves differently on the new cases, "
            "and then the result is wrong.",
            stacklevel=2,
        )
    swapped = Confusion(tp=judge.tn, fp=judge.fn, fn=judge.fp, tn=judge.tp)  # a judge of the other class
    low = lowest_rate(flagged, total, judge, level)
    high = 1 - lowest_rate(total - flagged, total, swapped, level)
    return Rate(min(max(rate, 0.0), 1.0), Interval(low, high))


def lowest_rate(flagged: int, total: int, judge: Confusion, level: float) -> float:
    """The lower end of the interval: the lowest true rate that could plausibly give this many predicted positives.

    Three shares have sampling error: the share flagged, the recall and the false positive rate. Their Wilson margins
    are combined as the square root of the sum of their squares, as in Newcombe's method.
    """
    recall, fpr = judge.recall, judge.false_positive_rate
    share = min(flagged / total, recall)  # otherwise an impossibly high count would give a narrow interval
    share_margin = upper_margin(total - flagged, flagged, level)
    recall_margin, fpr_margin = upper_margin(judge.tp, judge.fn, level), upper_margin(judge.fp, judge.tn, level)

    def is_too_low(rate: float) -> bool:
        expected = rate * recall + (1 - rate) * fpr
        return share - expected > math.hypot(share_margin, rate * recall_margin, (1 - rate) * fpr_margin)

    if not is_too_low(0):
        return 0.0
    low, high = 0.0, 1.0
    for _ in range(60):  # each step halves the range
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return low


def upper_margin(part: int, rest: int, level: float) -> float:
    """How far the true share could be above the observed one. If `rest` is 1, Wilson's bound is too low."""
    whole = part + rest
    return max(wilson(part, whole, level).high, level ** (1 / whole) if rest == 1 else 0) - part / whole
