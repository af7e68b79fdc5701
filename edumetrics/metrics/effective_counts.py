"""Intervals for rows with weights or clusters, from the number of independent cases that they are worth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from edumetrics._types import Booleans
from edumetrics.metrics.intervals import Interval, critical_value, wilson
from edumetrics.metrics.sampling import Sampling


class Unit(NamedTuple):
    cases: float
    weight: float


def unseen_unit(sampling: Sampling, similar: Sequence[Booleans]) -> Unit:
    """A guess at a unit that the population has, but that was not sampled.

    `similar` gives the rows that it would be like: those of its actual class, and then any of its predicted class.
    """
    everything = sampling.used(np.ones(len(similar[0]), bool))
    groups = [rows for rows in map(sampling.used, similar) if rows.any()] or [everything]
    unweighted = Sampling(sampling.counts, clusters=sampling.clusters)
    cases = unweighted.sum_of_products(groups[0], groups[0]) / unweighted.total(groups[0])
    if (weights := sampling.weights) is None:
        return Unit(cases, 1.0)
    # A group whose weights are unlike all the others was sampled at its own rate. Otherwise any weight may occur.
    for rows in [*groups, everything]:
        lightest, heaviest, others = weights[rows].min(), weights[rows].max(), weights[everything & ~rows]
        if not np.any((lightest <= others) & (others <= heaviest)):
            break
    return Unit(cases, float(np.clip(sampling.take(rows).mean(weights[rows]), lightest, heaviest)))


def typical_size(sum_of_squares: float, total: float, unseen: Unit) -> float:
    """The mean size of the units in a total, where a large unit counts more.

    Half of an unseen unit is included, because a few units may not show how large one can be.
    """
    size = unseen.cases * unseen.weight
    return max(sum_of_squares / total if total else 0.0, (sum_of_squares + size**2 / 2) / (total + size / 2))


def unit_size(sampling: Sampling, rows: Booleans, similar: Sequence[Booleans]) -> float:
    return typical_size(sampling.sum_of_products(rows, rows), sampling.total(rows), unseen_unit(sampling, similar))


def effective_count(sampling: Sampling, rows: Booleans) -> float:
    """The number of equal units that the rows of a class are worth. This is Kish's effective sample size."""
    if sampling.is_simple:
        return sampling.total(rows)
    return round(sampling.total(rows) / unit_size(sampling, rows, [rows]), 6)


def clusters_behind_variance(sampling: Sampling, rows: Booleans) -> float:
    """How many clusters a variance really comes from. If their sizes are very unequal, only the largest few matter."""
    sizes = np.bincount(np.asarray(sampling.clusters), rows if sampling.sizes is None else rows * sampling.sizes)
    squares = (sizes / sizes.max()) ** 2
    return min(sampling.units(rows), max(5, round(float(squares.sum() ** 2 / np.sum(squares**2)), 6)))  # Satterthwaite


def widening(units: float, level: float) -> float:
    """How much wider an interval must be, because its variance comes from few units. This is Student's t over z."""
    if units < 3:
        return math.inf
    z, freedom = critical_value(level), units - 1
    t_over_z = 1 + (z**2 + 1) / (4 * freedom) + (5 * z**4 + 16 * z**2 + 3) / (96 * freedom**2)  # Fisher's series
    return t_over_z * math.sqrt(units / freedom)


def share_interval(
    sampling: Sampling,
    part: Booleans,
    rest: Booleans,
    level: float = 0.95,
    adjusted: bool = True,
    similar: tuple[Sequence[Booleans], Sequence[Booleans]] | None = None,
) -> Interval:
    """Wilson's interval for part / (part + rest), after each of the two totals is turned into a number of units."""
    part_total, rest_total, whole = sampling.total(part), sampling.total(rest), part | rest
    if sampling.is_simple or not part_total + rest_total:
        return wilson(part_total, part_total + rest_total, level, adjusted)
    like_part, like_rest = similar or ([whole], [whole])
    part_size, rest_size = unit_size(sampling, part, like_part), unit_size(sampling, rest, like_rest)
    successes, failures, gain = part_total / part_size, rest_total / rest_size, 1.0
    if sampling.clusters is not None and successes and failures:
        # A cluster with rows of both kinds raises both totals together, so it makes their ratio vary less.
        variance = 1 / successes + 1 / failures  # of the log odds
        shared = 2 * sampling.sum_of_products(part, rest) / (part_total * rest_total)
        gain = (
            variance / max(variance - shared, 1e-300) / widening(clusters_behind_variance(sampling, whole), level) ** 2
        )
        gain = max(1, min(gain, sampling.cases(whole) / (successes + failures)))
    ends = wilson(round(gain * successes, 9), round(gain * (successes + failures), 9), level, adjusted)
    return Interval(*(end * part_size / (end * part_size + (1 - end) * rest_size) for end in ends))
