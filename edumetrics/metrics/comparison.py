"""Whether one model is really better than another."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_choice, check_level, check_type
from edumetrics._types import Booleans
from edumetrics.metrics import delong
from edumetrics.metrics.cases import correct_cases
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.effective_counts import typical_size, unseen_unit
from edumetrics.metrics.intervals import SMALL_CLASS, Interval, normal_interval, withhold
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.sampling import Sampling, check_sampling, require_cases, require_same_sampling
from edumetrics.metrics.scores import Scores


class Comparison(NamedTuple):
    difference: float
    """The first model's AUC, or accuracy, minus the second's."""
    interval: Interval
    p_value: float
    """The probability of a difference at least this large, in either direction, if the true values were equal."""


def compare_auc(a: Scores, b: Scores, level: float = 0.95, *, method: str = "adjusted") -> Comparison:
    """Compare two models' AUCs on the same cases, with DeLong's paired test.

    Parameters
    ----------
    a, b : Scores
        The two models' scores, for the same cases in the same order, with the same counts, weights and clusters.
    level : float, default=0.95
        The confidence level, between 0 and 1.
    method : {"adjusted", "delong"}, default="adjusted"
        "delong" gives the figures that R's pROC prints. "adjusted" gives the same, unless a class is small or the
        models rank almost alike. It then uses a larger standard error, so that the interval keeps its coverage.
        With few clusters it detects only large differences, because one more cluster could reverse a small one.

    Returns
    -------
    Comparison
        The `difference` (a minus b), its `interval`, and the two-sided `p_value`. If a class has fewer than 5 cases
        (2 for "delong"), the interval is withheld and the p-value is `nan`.

    Examples
    --------
    >>> from edumetrics import compare_auc, datasets
    >>> heart = datasets.heart()
    >>> result = compare_auc(heart.scores("logistic"), heart.scores("tree"))
    >>> result.interval.low > 0, result.p_value < 0.05
    (True, True)
    """
    a, b = (check_type(each, Scores, "Scores(actual, scores)") for each in (a, b))
    require_same_rows(a.origin, b.origin)
    require_same_cases(a.actual, b.actual)
    require_same_sampling(a.sampling, b.sampling)
    level, is_adjusted = check_level(level), check_choice(method, "method", delong.METHODS) == "adjusted"
    difference, sampling = a.auc - b.auc, a.sampling
    if min(sampling.units(a.actual), sampling.units(~a.actual)) < (needed := 5 if is_adjusted else 2):
        return Comparison(difference, withhold(f"a class has fewer than {needed} {sampling.unit_name}"), math.nan)
    variance = delong.auc_variance(a._placements() - b._placements(), a.actual, sampling)
    smaller_class = delong.smaller_class(a.actual, sampling)
    if is_adjusted:
        if smaller_class < SMALL_CLASS:
            variance += 0.5 / smaller_class**2  # as if each model had won half of the pairs of one more case
        # The models may differ completely on a rare kind of case that this test set does not contain.
        variance = max(variance, 1.5 / smaller_class**2)
    error = math.sqrt(variance)
    if error > 1e-12:
        p_value = math.erfc(abs(difference / error) / math.sqrt(2))
    else:
        p_value = 1.0 if difference == 0 else math.nan
    if is_adjusted:
        p_value = max(
            p_value, 2 * 0.5 ** sampling.units(np.ones(len(a), bool))
        )  # even if every case favours one model, chance can do that
    return Comparison(difference, normal_interval(difference, error, level, low=-1, high=1), p_value)


def compare_labels(
    actual: ArrayLike,
    a: ArrayLike,
    b: ArrayLike,
    level: float = 0.95,
    *,
    labels: ArrayLike | None = None,
    other_answers: str | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
) -> Comparison:
    """Compare two models' accuracies on the same cases, with McNemar's exact test.

    There may be any number of classes. The interval is Bonett and Price's.

    Parameters
    ----------
    actual : array-like of shape (n_cases,)
        Each case's actual class.
    a, b : array-like of shape (n_cases,)
        The class that each model predicted for each case.
    level : float, default=0.95
        The confidence level, between 0 and 1.
    labels, other_answers : optional
        What the classes are, and what to do with any other prediction, as for `MulticlassConfusion.from_labels`.
    counts, weights, clusters : array-like of shape (n_rows,), optional
        Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.

    Returns
    -------
    Comparison
        The `difference` (a minus b), its `interval`, and the two-sided `p_value`.

    Examples
    --------
    >>> from edumetrics import compare_labels
    >>> result = compare_labels([1, 1, 1, 0, 0], a=[1, 1, 1, 0, 0], b=[0, 0, 1, 1, 0])
    >>> result.difference, round(result.p_value, 2)
    (0.6, 0.25)
    """
    (first, second), kept = correct_cases(actual, [a, b], labels, other_answers)
    sampling = require_cases(check_sampling(actual, counts, weights, clusters).take(kept))
    return compare_correctness(first, second, sampling, level)


def compare_correctness(a: Booleans, b: Booleans, sampling: Sampling, level: float = 0.95) -> Comparison:
    """McNemar's test, from whether each model got each case right. Only cases where the two differ matter."""
    only_a, only_b, cases = wins_and_losses(a, b, sampling)
    # Bonett and Price's interval adds one win to each side, so that it keeps its level when there are few wins.
    wins, losses = (only_a + 1) / (cases + 2), (only_b + 1) / (cases + 2)
    error = math.sqrt((wins + losses - (wins - losses) ** 2) / (cases + 2))
    low, high = normal_interval(wins - losses, error, level, low=-1, high=1)
    difference = (sampling.total(a & ~b) - sampling.total(b & ~a)) / sampling.total(a | ~a)
    if abs(only_a - only_b) <= 1:
        p_value = 1.0
    else:
        p_value = min(1.0, 2 * binomial_tail(math.ceil(min(only_a, only_b)), tosses=round(only_a + only_b)))
    return Comparison(difference, Interval(min(low, difference), max(high, difference)), p_value)


def wins_and_losses(a: Booleans, b: Booleans, sampling: Sampling) -> list[float]:
    """The number of cases where only a is right, where only b is, and in all, counted as equal independent cases."""
    everything = np.ones(len(a), bool)
    totals = [sampling.total(a & ~b), sampling.total(b & ~a), sampling.total(everything)]
    if sampling.is_simple:
        return totals
    lead = a.astype(float) - b
    if sampling.clusters is not None:  # within a cluster, wins and losses cancel
        leads = np.bincount(sampling.clusters, lead if sampling.sizes is None else lead * sampling.sizes)
        totals[:2] = leads[leads > 0].sum(), -leads[leads < 0].sum()
    size = typical_size(
        sampling.sum_of_products(lead, lead), totals[0] + totals[1], unseen_unit(sampling, [everything])
    )
    return [round(float(each / size), 9) for each in totals]


def binomial_tail(heads: int, tosses: int) -> float:
    """The probability that a fair coin gives `heads` or fewer. It uses logarithms, because factorials overflow."""
    if tosses > 1_000_000:  # the normal approximation is now very close, and the sum would be slow
        return math.erfc((tosses / 2 - heads - 0.5) / math.sqrt(tosses / 2)) / 2
    log_ways = (math.lgamma(tosses + 1) - math.lgamma(k + 1) - math.lgamma(tosses - k + 1) for k in range(heads + 1))
    return math.fsum(math.exp(each - tosses * math.log(2)) for each in log_ways)
