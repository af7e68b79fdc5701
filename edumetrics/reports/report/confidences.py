"""Telling the scores of the positive class from confidences in whichever class was predicted."""

import warnings

import numpy as np

from edumetrics._checks import OptionNeededError
from edumetrics.metrics import Scores
from edumetrics.metrics.intervals import SMALL_CLASS

MIN_CASES = 10  # fewer true scores can all be above 0.5 by chance


def check_not_confidences(name: str, scores: Scores) -> list[str]:
    """Refuse scores that behave like confidences. Return a warning if there are too few cases to tell."""
    values = np.union1d(scores.negatives, scores.positives)
    if len(values) == 1 or values[0] < 0.5 or values[-1] > 1:
        return []
    problem = f"“{name}” never falls below 0.5"
    if scores.sampling.cases(np.ones(len(scores), bool)) < MIN_CASES:
        return [
            f"{problem}. Check that it is the positive class's score, and not the confidence in the predicted class."
        ]
    if scores.origin.file or behaves_like_a_score(scores):  # a reader has already asked this question
        return []
    raise OptionNeededError(
        f"{problem}, and its lowest values do not pick out the negatives. So it looks like the confidence in whichever "
        "class was predicted. These metrics need the score of the positive class.",
        "are_scores",
        "Convert it with np.where(predicted_positive, confidence, 1 - confidence). If it is already that score, "
        "give are_scores=True.",
    )


def behaves_like_a_score(scores: Scores) -> bool:
    """A low score means "probably negative". A low confidence means "either class", so both are common there."""
    if not scores.of_negatives.total:
        return True
    if scores.prevalence > 0.6 and scores.sampling.cases(~scores.actual) < SMALL_CLASS:
        return scores.auc > 0.97  # confidences also rank well here, and a few negatives cannot show more
    with warnings.catch_warnings(action="ignore"):
        ranks_well = scores.auc > 0.7 or scores.auc_interval().low > 0.5
    negatives = scores.negatives
    lowest_quarter = negatives[(scores.of_negatives.share_flagged(negatives) > 0.75).sum() - 1]
    positives_there, negatives_there = (
        each.unflagged(lowest_quarter, "right") for each in (scores.of_positives, scores.of_negatives)
    )
    return bool(ranks_well and 2 * positives_there < negatives_there) or are_high_probabilities(scores)


def are_high_probabilities(scores: Scores) -> bool:
    """Where almost every case is positive, good probabilities can all be high. Confidences would come close to 0.5."""
    if scores.roc.thresholds[-1] < 0.55:
        return False
    return abs(scores.sampling.mean(scores.values) - scores.prevalence) < 0.15 * (1 - scores.prevalence)
