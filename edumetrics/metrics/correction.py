"""How common the positives really are, when a judge that makes errors has counted them."""

import math
from typing import NamedTuple

from edumetrics._checks import check_count, check_level, check_type
from edumetrics._text import percent
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.intervals import Interval, lowest_plausible, wilson, withhold
from edumetrics.metrics.sampling import require_simple


class Rate(NamedTuple):
    estimate: float
    interval: Interval


def corrected_rate(flagged: int, total: int, judge: Confusion, level: float = 0.95) -> Rate:
    """Estimate how common the positives are, from the count of a classifier that makes errors.

    This is Rogan and Gladen's correction. It assumes that the classifier, called the judge, has the same recall and
    specificity on the new cases as it had when it was checked. An estimate that is a little outside 0 to 1,
    as sampling variation can explain, is moved to 0 or 1.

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
        The `estimate` and its `interval`. They are `nan`, with a warning, if the checked cases lack a class, if the
        judge did no better than chance, or if this judge could not have flagged so few or so many cases.

    Examples
    --------
    >>> from edumetrics import Confusion, corrected_rate
    >>> judge = Confusion(tp=80, fn=20, fp=10, tn=90)
    >>> round(corrected_rate(310, 1000, judge).estimate, 3)
    0.3
    """
    flagged, total = check_count(flagged, "flagged"), check_count(total, "total")
    check_type(judge, Confusion, "the judge's counts on checked cases: Confusion.from_labels(actual, verdicts)")
    require_simple(judge.sampling, "corrected_rate", "Check the judge on a simple random sample of each class.")
    if flagged > total or total == 0:
        raise ValueError(f"flagged is {flagged:,} and total is {total:,}. Give the cases flagged, and then all cases.")
    check_level(level)
    if judge.tp * judge.tn <= judge.fp * judge.fn:  # recall + specificity <= 1, without rounding
        lacks_a_class = math.isnan(judge.balanced_accuracy)
        why = "the checked cases lack a class" if lacks_a_class else "the judge did no better than chance when checked"
        return Rate(math.nan, withhold(f"{why}, so the corrected rate is undefined"))
    swapped = Confusion(tp=judge.tn, fp=judge.fn, fn=judge.fp, tn=judge.tp)  # a judge of the other class
    if is_too_many(flagged, total, judge) or is_too_many(total - flagged, total, swapped):
        why = (
            f"the corrected rate is undefined: this judge should flag between {percent(judge.false_positive_rate)} and "
            f"{percent(judge.recall)} of any cases, but it flagged {percent(flagged / total)}. It must behave "
            "differently on the new cases, so check it on some of them"
        )
        return Rate(math.nan, withhold(why))
    rate = (flagged / total - judge.false_positive_rate) / (judge.recall - judge.false_positive_rate)
    low = lowest_rate(flagged, total, judge, level)
    high = 1 - lowest_rate(total - flagged, total, swapped, level)
    return Rate(min(max(rate, 0.0), 1.0), Interval(low, high))


def is_too_many(flagged: int, total: int, judge: Confusion) -> bool:
    """Whether the share flagged is clearly above the recall, which is the share to expect if every case is positive."""
    margin = math.hypot(upper_margin(total - flagged, flagged, 0.99), upper_margin(judge.tp, judge.fn, 0.99))
    return flagged / total - judge.recall > margin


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

    return lowest_plausible(is_too_low) if is_too_low(0) else 0.0


def upper_margin(part: float, rest: float, level: float) -> float:
    """How far the true share could be above the observed one."""
    whole = part + rest
    return wilson(part, whole, level).high - part / whole
