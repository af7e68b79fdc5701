"""How the rows of a test set were sampled: their counts, their weights and their clusters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._types import Booleans, Floats, Integers
from edumetrics.metrics.columns import check_column_beside, refuse_where

MAX_CASES = 2**53  # above this, floats cannot count exactly


@dataclass(frozen=True, eq=False)
class Sampling:
    """Each array has a value for each row, or is None.

    A *unit* is what was sampled independently: a cluster if there are clusters, and otherwise a case.
    """

    counts: Integers | None = None
    weights: Floats | None = None
    clusters: Integers | None = None

    @property
    def is_simple(self) -> bool:
        """Whether the cases are a simple random sample, so that the usual formulas for intervals hold."""
        return self.weights is None and self.clusters is None

    @cached_property
    def sizes(self) -> NDArray[Any] | None:
        """How much each row adds to a total: its count times its weight. None means that each row adds 1."""
        if self.counts is None or self.weights is None:
            return self.weights if self.counts is None else self.counts
        return np.asarray(self.counts * self.weights)

    @property
    def given(self) -> list[str]:
        """Which of "counts", "weights" and "clusters" the rows have."""
        return [name for name in ("counts", "weights", "clusters") if getattr(self, name) is not None]

    @property
    def unit_name(self) -> str:
        return "cases" if self.clusters is None else "clusters"

    @property
    def remark(self) -> str:
        """What to add after a number of cases, such as ", weighted, in 20 clusters"."""
        weighted = "" if self.weights is None else ", weighted"
        return weighted if self.clusters is None else f"{weighted}, in {len(np.unique(self.clusters)):,} clusters"

    def take(self, rows: NDArray[Any] | slice) -> "Sampling":
        return Sampling(**{name: getattr(self, name)[rows] for name in self.given})

    def used(self, among: Booleans) -> Booleans:
        """Those of the chosen rows whose count and weight are not 0."""
        return among if self.sizes is None else among & (self.sizes > 0)

    def total(self, among: Booleans) -> float:
        """The weighted number of cases in the chosen rows. Without weights it is an int."""
        return int(np.count_nonzero(among)) if self.sizes is None else (self.sizes @ among).item()

    def totals(self, codes: Integers, length: int) -> NDArray[Any]:
        """The weighted number of cases with each code: 0, 1, 2 and so on."""
        totals = np.bincount(codes, self.sizes, minlength=length)
        return totals.astype(np.int64) if self.weights is None else totals

    def mean(self, values: NDArray[Any]) -> float:
        """The weighted mean. A row that adds nothing is left out, even if its value is infinite."""
        if self.sizes is None:
            return float(np.mean(values))
        return float(np.average(np.where(self.sizes > 0, values, 0), weights=self.sizes))

    def quantiles(self, values: Floats, shares: Floats) -> Floats:
        """The values below which the given shares of the cases lie."""
        if self.weights is not None and np.ptp(self.weights):
            return np.asarray(np.quantile(values, shares, weights=self.sizes, method="inverted_cdf"))
        percents = 100 * shares  # as in scikit-learn, so that the rounding errors are the same
        if self.counts is None:
            return np.asarray(np.percentile(values, percents))
        order = values.argsort()
        sorted_values, ends = values[order], self.counts[order].cumsum()
        positions = (ends[-1] - 1) * (percents / 100)
        below, above = (sorted_values[ends.searchsorted(near(positions), "right")] for near in (np.floor, np.ceil))
        return np.asarray(below + (above - below) * (positions % 1))

    def cases(self, among: Booleans) -> int:
        """The number of cases that were sampled in the chosen rows, whatever their weights."""
        return int(Sampling(self.counts).total(self.used(among)))

    def units(self, among: Booleans) -> int:
        """The number of units that have a case in the chosen rows."""
        if self.clusters is None:
            return self.cases(among)
        return int(np.count_nonzero(np.bincount(self.clusters[self.used(among)])))

    def sum_of_products(self, one: NDArray[Any], other: NDArray[Any]) -> float:
        """For each unit, its weighted total of `one` times its weighted total of `other`, added up over the units."""
        counts = 1.0 if self.counts is None else self.counts.astype(float)
        weights = 1.0 if self.weights is None else self.weights
        if self.clusters is None:
            return float(np.sum(counts * weights**2 * one * other))
        first, second = (np.bincount(self.clusters, counts * weights * each) for each in (one, other))
        return float(first @ second)


def check_sampling(
    actual: ArrayLike, counts: ArrayLike | None, weights: ArrayLike | None, clusters: ArrayLike | None
) -> Sampling:
    """The three arguments, each paired with `actual` by position."""
    sampling = Sampling(
        None if counts is None else check_counts(check_amounts(actual, counts, "counts")),
        None if weights is None else check_weights(check_amounts(actual, weights, "weights")),
        None if clusters is None else cluster_codes(check_column_beside(actual, clusters, "clusters")),
    )
    return require_cases(sampling)


def require_cases(sampling: Sampling) -> Sampling:
    if sampling.sizes is not None and not sampling.sizes.any():
        given = " or ".join(name for name in ("counts", "weights") if getattr(sampling, name) is not None)
        raise ValueError(f"The {given} are 0 in every row, so there are no cases. Check that column.")
    return sampling


def check_amounts(actual: ArrayLike, values: ArrayLike, name: str) -> NDArray[Any]:
    amounts = check_column_beside(actual, values, name)
    if amounts.dtype.kind == "U":
        raise ValueError(f"{name} holds text, such as {str(amounts[0])!r}. Give one number for each row.")
    refuse_where(np.isinf(amounts), name, "infinite", "Give finite numbers.")
    refuse_where(amounts < 0, name, "negative", "A row cannot stand for fewer than 0 cases.")
    return amounts


def check_counts(counts: NDArray[Any]) -> Integers:
    refuse_where(counts % 1 != 0, "counts", "fractional", "If they are sampling weights, pass them as weights=.")
    if counts.sum(dtype=float) > MAX_CASES:
        raise ValueError(f"counts add up to more than {MAX_CASES:,}, which is the limit. Check that column.")
    return counts.astype(np.int64)


def check_weights(weights: NDArray[Any]) -> Floats:
    if weights.any() and not 1e-30 < float(weights.max()) < 1e30:  # their products would overflow, or become 0
        raise ValueError(f"The largest of the weights is {weights.max():g}. Divide them all by that number.")
    return weights.astype(float)


def cluster_codes(names: NDArray[Any]) -> Integers:
    """Number the clusters in the order of their first rows, so that their names change no result."""
    if names.dtype == np.intp and names.min() == names[0] == 0 and (np.diff(np.maximum.accumulate(names)) <= 1).all():
        return names.copy()  # they are already numbered like that
    _, first_rows, codes = np.unique(names, return_index=True, return_inverse=True)
    return first_rows.argsort().argsort()[codes]


def require_same_sampling(one: Sampling, other: Sampling) -> None:
    for name in ("counts", "weights", "clusters"):
        first, second = getattr(one, name), getattr(other, name)
        if name == "weights" and first is not None and second is not None and len(first) == len(second):
            is_same = np.allclose(first / first.max(), second / second.max(), rtol=1e-9, atol=0)
        else:
            is_same = np.array_equal(first, second)
        if not is_same:
            raise ValueError(
                f"These models have different {name}. They share their cases, so give both the same {name}=."
            )


def require_simple(sampling: Sampling, user: str, advice: str) -> None:
    """For anything that cannot allow for weights or clusters, and must not ignore them."""
    if not sampling.is_simple:
        raise ValueError(f"{user} cannot allow for {'clusters' if sampling.weights is None else 'weights'}. {advice}")
