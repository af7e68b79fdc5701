"""Checks and defaults for the arguments that several labs take."""

import math

from edumetrics._checks import check_number, check_type
from edumetrics.labs.sliders import threshold_slider
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold


def check_both_classes(scores: Scores, purpose: str = "compare") -> Scores:
    if math.isnan(check_type(scores, Scores, "Scores(actual, scores)").auc):
        raise ValueError(
            f"These cases are all of one class, so there is nothing to {purpose}. Give cases of both classes."
        )
    return scores


def threshold_or_default(scores: Scores, threshold: float | None) -> float:
    """The default is the middle of the scale or, if that catches no positive, the median positive's score."""
    check_type(scores, Scores, "Scores(actual, scores)")
    if threshold is not None:
        return check_number(threshold, "threshold", -1e300, 1e300)
    middle = threshold_slider(scores).start
    if scores.at(middle).recall == 0:
        return float(written_threshold(scores.positives[len(scores.positives) // 2], scores, digits=2))
    return middle
