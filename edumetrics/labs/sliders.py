"""Sliders whose positions suit scores on any scale."""

import math

import numpy as np

from edumetrics._checks import check_number
from edumetrics._frames.controls import Slider, decimal_places
from edumetrics._types import Floats
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.scores import count_flagged
from edumetrics.plots.cases import score_range


def threshold_slider(scores: Scores, start: float | None = None) -> Slider:
    """About 200 round steps, from flagging everyone to flagging no one, and more where the scores are crowded."""
    low, high = score_range(scores)
    step = round_step((high - low) / 200)

    def position(steps: float) -> float:
        return float(round(steps * step, decimal_places(step)))

    first, last = math.floor(low / step), math.ceil(high / step)
    if position(first) > low:
        first -= 1
    if scores.at(position(last)).flag_rate > 0:  # a score that equals the threshold is flagged
        last += 1
    middle = position(round((low + high) / 2 / step))
    start = middle if start is None else check_number(start, "start", position(first), position(last))
    even = np.array([position(each) for each in range(first, last + 1)], scores.values.dtype)
    extra = [float(written_threshold(each, scores, digits=1)) for each in extra_thresholds(scores, even)]
    return Slider("Threshold", start, position(first), position(last), position(1), extra_positions=extra)


def round_step(at_least: float) -> float:
    """The smallest large enough step that is 1, 2 or 5 times a power of ten."""
    power = math.floor(math.log10(at_least))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if step >= at_least)


def extra_thresholds(scores: Scores, even: Floats) -> list[float]:
    """The positions to add, if the even steps would jump over many cases of both classes, or over the best result."""
    if math.isnan(scores.auc):
        return []
    possible, classes = scores.roc.thresholds, (scores.positives, scores.negatives)
    cases_per_step = [-np.diff(count_flagged(each, even)) for each in classes]
    is_crowded = np.minimum(*cases_per_step) > 0.05 * min(map(len, classes))
    metrics = overall_metrics(scores, possible)
    shortfalls = metrics.max(axis=1) - overall_metrics(scores, even).max(axis=1)
    if not is_crowded.any() and np.all(shortfalls <= 0.01):
        return []
    best = possible[metrics.argmax(axis=1)]
    cheapest = [scores.cheapest_threshold(1, ratio) for ratio in np.logspace(-3, 3, 25)]
    percentiles = np.concatenate([np.quantile(each, np.linspace(0, 1, 101), method="lower") for each in classes])
    in_crowded_steps = percentiles[is_crowded[even.searchsorted(percentiles, "right") - 1]]
    wanted = np.setdiff1d([*best, *cheapest, *in_crowded_steps], [math.inf])
    already_reached = set(count_flagged(np.sort(scores.values), even).tolist())
    return [float(each) for each in wanted if scores.at(each).matrix[:, 1].sum() not in already_reached]


def overall_metrics(scores: Scores, thresholds: Floats) -> Floats:
    """Three rows: accuracy, balanced accuracy and F1 at each threshold."""
    positives, negatives = len(scores.positives), len(scores.negatives)
    tp, fp = count_flagged(scores.positives, thresholds), count_flagged(scores.negatives, thresholds)
    tn = negatives - fp
    return np.array([(tp + tn) / len(scores), (tp / positives + tn / negatives) / 2, 2 * tp / (tp + fp + positives)])
