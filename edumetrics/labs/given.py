"""What several labs need of the scores that they are given."""

import math

from edumetrics._checks import check_number, check_type
from edumetrics.labs.stops import threshold_slider
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold


def of_both_classes(scores: Scores, purpose: str = "compare") -> Scores:
    if math.isnan(check_type(scores, Scores, "Scores(actual, scores)").auc):
        raise ValueError(
            f"These cases are all of one class, so there is nothing to {purpose}. Give cases of both classes."
        )
    return scores


def cut_for(scores: Scores, threshold: float | None) -> float:
    """The threshold given, or else the middle of the scale. If that catches nothing, the middle positive's score."""
    check_type(scores, Scores, "Scores(actual, scores)")
    if threshold is not None:
        return check_number(threshold, "threshold", -1e300, 1e300)
    middle, positives = threshold_slider(scores).start, scores.positives
    if scores.at(middle).recall == 0:
        return float(written_threshold(positives[len(positives) // 2], scores, digits=2))
    return middle
