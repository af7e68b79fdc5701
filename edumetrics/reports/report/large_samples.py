"""Intervals that stay fast on a large test set: identical rows are joined, and the jackknife replaces the bootstrap."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Integers
from edumetrics.metrics import MulticlassScores, MultilabelConfusion, Scores
from edumetrics.metrics.effective_counts import widening
from edumetrics.metrics.intervals import Interval, critical_value, withhold
from edumetrics.metrics.sampling import Sampling

Rows = TypeVar("Rows", Scores, MulticlassScores, MultilabelConfusion)
MAX_BOOTSTRAP_ROWS, MAX_BOOTSTRAP_CELLS = 20_000, 400_000
JACKKNIFE_PARTS, MIN_JACKKNIFE_UNITS = 40, 100


class JackknifeInterval(Interval):
    """It has its own type, so that the page can say which method was used."""


def needs_jackknife(data: Rows) -> bool:
    """Whether the bootstrap would take too long. Join the identical rows first."""
    columns = 1 if isinstance(data, Scores) else len(data.labels)
    return len(data) > min(MAX_BOOTSTRAP_ROWS, MAX_BOOTSTRAP_CELLS / columns)


def distinct_rows(data: Rows) -> Rows:
    """The same cases, with one row and a count for each set of identical rows."""
    sampling = data.sampling
    keys = [column for table in tables_of(data) for column in table.reshape(len(data), -1).T]
    keys += [each for each in (sampling.weights, sampling.clusters) if each is not None]
    order = np.lexsort(keys)
    order = order[sampling.used(np.ones(len(data), bool))[order]]
    differs = np.any([key[order[1:]] != key[order[:-1]] for key in keys], axis=0)
    starts = np.flatnonzero(np.append(True, differs))
    counts = np.ones(len(data), np.int64) if sampling.counts is None else sampling.counts
    return chosen_rows(data, order[starts], np.add.reduceat(counts[order], starts))


def tables_of(data: Rows) -> tuple[NDArray[Any], NDArray[Any]]:
    if isinstance(data, Scores):
        return data.actual, data.values
    return data.actual, data.probabilities if isinstance(data, MulticlassScores) else data.predicted


def chosen_rows(data: Rows, rows: NDArray[Any], counts: Integers) -> Rows:
    (actual, predicted), sampling = tables_of(data), replace(data.sampling.take(rows), counts=counts)
    if isinstance(data, Scores):
        return data._from_cases(actual[rows], predicted[rows], sampling, data.words, data.origin)
    return data._from_cases(data.labels, actual[rows], predicted[rows], sampling)


def jackknife(data: Rows, measure: Callable[[Any], dict[str, float]], units: dict[str, float]) -> dict[str, Interval]:
    """Each metric's interval, from how much it changes when one random part of the test set is left out.

    `data` comes from `distinct_rows`. `units` is the effective size of the smallest class that each metric depends on.
    """
    estimates = measure(data)
    samples = [measure(chosen_rows(data, left > 0, left[left > 0])) for left in without_each_part(data.sampling)]
    return {
        name: jackknife_interval(name, estimate, [each[name] for each in samples], units[name])
        for name, estimate in estimates.items()
    }


def without_each_part(sampling: Sampling) -> Iterator[Integers]:
    """The counts of the rows, without the cases of each part in turn. A cluster is never split."""
    random, counts = np.random.default_rng(0), np.asarray(sampling.counts)
    if sampling.clusters is not None:
        parts = random.permutation(sampling.clusters.max() + 1)[sampling.clusters] % JACKKNIFE_PARTS
        yield from (counts * (parts != part) for part in range(JACKKNIFE_PARTS))
        return
    not_yet_in_a_part = counts.copy()
    for parts_left in range(JACKKNIFE_PARTS, 0, -1):
        in_this_part = random.binomial(not_yet_in_a_part, 1 / parts_left)
        not_yet_in_a_part -= in_this_part
        yield counts - in_this_part


def jackknife_interval(name: str, estimate: float, values: list[float], units: float) -> Interval:
    too_slow = "there are too many rows for the bootstrap"
    if units < MIN_JACKKNIFE_UNITS or not np.isfinite(values).all():
        return withhold(f"{too_slow}, and a class is too small for the jackknife")
    error = float(np.std(values)) * math.sqrt(JACKKNIFE_PARTS - 1) * widening(JACKKNIFE_PARTS, 0.95)
    unseen = 3 / units * estimate  # the rule of three, for a kind of case that the test set does not contain
    margin = math.hypot(critical_value(0.95) * error, unseen)
    if not margin < estimate / 2:
        return withhold(f"{too_slow}, and the metric is too close to 0 for the jackknife")
    return JackknifeInterval(estimate - margin, min(estimate + margin, math.inf if name == "log_loss" else 1))
