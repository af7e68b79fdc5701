"""How common the positives really are, when a judge that makes mistakes has counted them."""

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
    """Rogan and Gladen's estimate of the true rate, when `judge` flags `flagged` of `total` new cases.

    `judge` holds its counts on other cases, whose classes are known. Its recall and specificity must hold on the new.
    """
    flagged, total = check_count(flagged, "flagged"), check_count(total, "total")
    check_type(judge, Confusion, "the judge's counts on checked cases: Confusion.from_labels(actual, verdicts)")
    if flagged > total or total == 0:
        raise ValueError(f"flagged is {flagged:,} and total is {total:,}. Give the cases flagged, and then all cases.")
    check_level(level)
    if judge.tp * judge.tn <= judge.fp * judge.fn:  # recall + specificity <= 1, without rounding
        lacking = math.isnan(judge.balanced_accuracy)
        why = "the checked cases lack a class" if lacking else "the judge did no better than chance when checked"
        warnings.warn(f"The corrected rate is undefined, because {why}.", stacklevel=2)
        return Rate(math.nan, UNDEFINED)
    rate = (flagged / total - judge.false_positive_rate) / (judge.recall - judge.false_positive_rate)
    if not 0 <= rate <= 1:
        warnings.warn(
            f"This judge should flag between {percent(judge.false_positive_rate)} and {percent(judge.recall)} of any "
            f"cases, and it flagged {percent(flagged / total)}, so the estimate was clipped. A near miss may be "
            "luck. A wide one means that the judge behaves differently on the new cases, and the result is wrong.",
            stacklevel=2,
        )
    swapped = Confusion(tp=judge.tn, fp=judge.fn, fn=judge.fp, tn=judge.tp)  # a judge of the other class
    low, high = lowest_rate(flagged, total, judge, level), 1 - lowest_rate(total - flagged, total, swapped, level)
    return Rate(min(max(rate, 0.0), 1.0), Interval(low, high))


def lowest_rate(flagged: int, total: int, judge: Confusion, level: float) -> float:
    """The lowest true rate at which so many flags would be no surprise.

    Luck could have moved three shares. Each one's Wilson interval says how far, and Pythagoras joins the three.
    """
    recall, fpr = judge.recall, judge.false_positive_rate
    share = min(flagged / total, recall)  # or flagging impossibly many would pass for certainty
    share_luck = room_above(total - flagged, flagged, level)
    recall_luck, fpr_luck = room_above(judge.tp, judge.fn, level), room_above(judge.fp, judge.tn, level)

    def is_too_low(rate: float) -> bool:
        expected = rate * recall + (1 - rate) * fpr
        return share - expected > math.hypot(share_luck, rate * recall_luck, (1 - rate) * fpr_luck)

    low, high = 0.0, 1.0 if is_too_low(0) else 0.0
    for _ in range(60):  # each step halves the range
        middle = (low + high) / 2
        low, high = (middle, high) if is_too_low(middle) else (low, middle)
    return low


def room_above(part: int, rest: int, level: float) -> float:
    """How far a true share could lie above the one seen. With a single exception, Wilson's bound is too tight."""
    whole = part + rest
    return max(wilson(part, whole, level).high, level ** (1 / whole) if rest == 1 else 0) - part / whole
