"""The checks, sliders and sentences that several labs share."""

import math

import numpy as np

from edumetrics import Confusion, Scores, Words
from edumetrics._checks import check_number, check_type
from edumetrics._frames.controls import DragHandle, Slider, decimal_places
from edumetrics._text import amount, decimal
from edumetrics._types import Floats
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sorted_scores import SortedScores
from edumetrics.plots.cases import score_range
from edumetrics.plots.sampled import case_count, repeated_rows, without_empty_rows
from edumetrics.plots.style import CELL_STYLES

MAX_REPEATED = 100_000


def check_both_classes(scores: Scores) -> Scores:
    if math.isnan(check_type(scores, Scores, "Scores(actual, scores)").auc):
        raise ValueError("These cases are all of one class, but this lab compares two. Give cases of both classes.")
    return without_empty_rows(scores)


def repeated_if_small(scores: Scores) -> Scores:
    """So that a small table of counts is split at random in exactly the same way as its repeated rows."""
    return repeated_rows(scores) if case_count(scores) <= MAX_REPEATED else scores


def with_words(counts: Confusion, words: Words) -> Confusion:
    return Confusion._from_totals([counts.tn, counts.fp, counts.fn, counts.tp], words, counts.cases)


def scores_at_shares(group: SortedScores, shares: Floats | float) -> Floats:
    """For each share, the highest score that has at most this share of the class below it. 0.5 gives the median."""
    shares_below = np.round(group.unflagged(group.scores) / group.total, 12)
    return np.asarray(group.scores[shares_below.searchsorted(np.round(shares, 12), "right") - 1])


def threshold_or_default(scores: Scores, threshold: float | None) -> float:
    """The default is the middle of the scale or, if that finds no positive, the median positive's score."""
    check_type(scores, Scores, "Scores(actual, scores)")
    if threshold is not None:
        return check_number(threshold, "threshold", -1e300, 1e300)
    middle = threshold_slider(scores).start
    if scores.at(middle).recall == 0:
        return float(written_threshold(float(scores_at_shares(scores.of_positives, 0.5)), scores, digits=2))
    return middle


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
    possible, classes = scores.roc.thresholds, (scores.of_positives, scores.of_negatives)
    cases_per_step = [-np.diff(each.flagged(even)) for each in classes]
    is_crowded = np.round(np.minimum(*cases_per_step) / min(each.total for each in classes), 12) > 0.05
    metrics = overall_metrics(scores, possible)
    shortfalls = metrics.max(axis=1) - overall_metrics(scores, even).max(axis=1)
    if not is_crowded.any() and np.all(shortfalls <= 0.01):
        return []
    best = possible[metrics.round(12).argmax(axis=1)]
    cheapest = [scores.cheapest_threshold(1, ratio) for ratio in np.logspace(-3, 3, 25)]
    percentiles = np.concatenate([scores_at_shares(each, np.linspace(0, 1, 101)) for each in classes])
    in_crowded_steps = percentiles[is_crowded[even.searchsorted(percentiles, "right") - 1]]
    wanted = np.setdiff1d([*best, *cheapest, *in_crowded_steps], [math.inf])
    already_reached = possible[::-1][possible[::-1].searchsorted(even)]  # the lowest score that each step flags
    return [float(each) for each in np.setdiff1d(wanted, already_reached)]


def overall_metrics(scores: Scores, thresholds: Floats) -> Floats:
    """Three rows: accuracy, balanced accuracy and F1 at each threshold."""
    positives, negatives = scores.of_positives.total, scores.of_negatives.total
    tp, fp = scores.of_positives.flagged(thresholds), scores.of_negatives.flagged(thresholds)
    tn = negatives - fp
    return np.array(
        [(tp + tn) / (positives + negatives), (tp / positives + tn / negatives) / 2, 2 * tp / (tp + fp + positives)]
    )


def curve_handles(scores: Scores, slider: Slider) -> list[DragHandle]:
    """Handles for the stars on the "roc" and "pr" drawings, where those curves are defined."""
    if not len(scores.positives):
        return []
    thresholds = np.array(slider.positions, scores.values.dtype)
    recall = scores.of_positives.share_flagged(thresholds)
    pr = DragHandle("pr", "point", "threshold", x=recall)
    if not len(scores.negatives):
        return [pr]
    return [DragHandle("roc", "point", "threshold", scores.of_negatives.share_flagged(thresholds), recall), pr]


def count_of(counts: Confusion, cell: str) -> str:
    """One cell in words, such as "3 false positives"."""
    count = amount(getattr(counts, cell))
    return f"{count} {CELL_STYLES[cell].name}{'' if count == '1' else 's'}"


def describe_cells(counts: Confusion, *cells: str) -> str:
    """Two or more cells, with the meaning of each error: "3 false positives (healthy people that are flagged)"."""
    words = counts.words
    meanings = {
        "fp": f" ({words.negatives} that are {words.flagged})",
        "fn": f" ({words.positives} that are {words.unflagged})",
    }
    *others, last = (count_of(counts, cell) + meanings.get(cell, "") for cell in cells)
    return f"{', '.join(others)} and {last}"


def describe_metric(counts: Confusion, metric: str) -> str:
    formula, value = formula_for(metric), getattr(counts, metric)
    reason = f", because {formula.undefined_because}" if math.isnan(value) else ""
    return f"{formula.name[0].upper()}{formula.name[1:]} is {decimal(value)}{reason}."
