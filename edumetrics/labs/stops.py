"""Where a threshold's slider stops, so that it suits scores on any scale."""

import math

import numpy as np

from edumetrics._checks import check_number
from edumetrics._frames.controls import Slider, decimal_places
from edumetrics._types import Floats
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.scores import flagged
from edumetrics.plots.cases import score_range


def threshold_slider(scores: Scores, start: float | None = None) -> Slider:
    """About 200 round steps, from flagging everyone to flagging no one, and more where the scores pile up."""
    low, high = score_range(scores)
    step = round_step((high - low) / 200)

    def position(steps: float) -> float:
        return float(round(steps * step, decimal_places(step)))

    first, last = math.floor(low / step), math.ceil(high / step)
    first -= position(first) > low
    last += any(scores.at(position(last)).matrix[:, 1])  # a score on the threshold is flagged, so go one further
    middle = position(round((low + high) / 2 / step))
    value = middle if start is None else check_number(start, "start", position(first), position(last))
    even = np.array([position(each) for each in range(first, last + 1)], scores.values.dtype)
    extra = [float(written_threshold(each, scores, digits=1)) for each in skipped_over(scores, even)]
    return Slider("Threshold", value, position(first), position(last), position(1), extra_positions=extra)


def round_step(least: float) -> float:
    """1, 2 or 5, times a power of ten."""
    power = math.floor(math.log10(least))
    return next(step for times in (1, 2, 5, 10) if (step := float(f"{times}e{power}")) >= least)


def skipped_over(scores: Scores, even: Floats) -> list[float]:
    """Thresholds worth a stop, if even steps would jump over many cases of both classes, or over the best result."""
    if math.isnan(scores.auc):
        return []
    every, classes = scores.roc.thresholds, (scores.positives, scores.negatives)
    mixed = np.minimum(*(-np.diff(flagged(each, even)) for each in classes))
    crowded = mixed > 0.05 * min(map(len, classes))
    merit = merits(scores, every)
    if not crowded.any() and np.all(merit.max(axis=1) - merits(scores, even).max(axis=1) <= 0.01):
        return []
    best = [*every[merit.argmax(axis=1)], *(scores.cheapest_threshold(1, ratio) for ratio in np.logspace(-3, 3, 25))]
    spread = np.concatenate([np.quantile(each, np.linspace(0, 1, 101), method="lower") for each in classes])
    wanted = np.setdiff1d([*best, *spread[crowded[even.searchsorted(spread, "right") - 1]]], [math.inf])
    reached = set(flagged(np.sort(scores.values), even).tolist())
    return [float(each) for each in wanted if scores.at(each).matrix[:, 1].sum() not in reached]


def merits(scores: Scores, thresholds: Floats) -> Floats:
    """Accuracy, balanced accuracy and F1, at each threshold."""
    positives, negatives = len(scores.positives), len(scores.negatives)
    tp, fp = flagged(scores.positives, thresholds), flagged(scores.negatives, thresholds)
    tn = negatives - fp
    return np.array([(tp + tn) / len(scores), (tp / positives + tn / negatives) / 2, 2 * tp / (tp + fp + positives)])
