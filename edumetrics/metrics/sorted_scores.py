"""One class's scores in order, so that the cases on each side of a threshold can be counted quickly."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Floats
from edumetrics.metrics.row_sorting import sort_with_rows
from edumetrics.metrics.sampling import Sampling


class SortedScores:
    """The `scores` of the chosen rows, from lowest to highest, with their `sizes` if they have counts or weights."""

    def __init__(self, values: Floats, rows: Booleans, sampling: Sampling) -> None:
        rows = sampling.used(rows)
        if sampling.sizes is None:
            self.scores, self.sizes = values.compress(rows), None
            self.scores.sort()
        else:
            self.scores, sorted_rows = sort_with_rows(values, np.flatnonzero(rows))
            self.sizes = sampling.sizes[sorted_rows]
        self.scores.flags.writeable = False

    @cached_property
    def total(self) -> float:
        return len(self.scores) if self.sizes is None else self._total_from[0].item()

    def flagged(self, thresholds: Any) -> Any:
        """The weighted number of cases at or above each threshold."""
        first = self.scores.searchsorted(thresholds)
        return len(self.scores) - first if self.sizes is None else self._total_from[first]

    def flagged_at_own_scores(self) -> Any:
        """The same as `flagged(self.scores)`, but faster, because only tied scores need a search."""
        flagged = np.arange(len(self.scores), 0, -1) if self.sizes is None else self._total_from[:-1].copy()
        tied = np.flatnonzero(self.scores[1:] == self.scores[:-1]) + 1
        flagged[tied] = self.flagged(self.scores[tied])
        return flagged

    def unflagged(self, thresholds: Any, side: Any = "left") -> Any:
        """The weighted number of cases below each threshold. With side="right", also those equal to it."""
        first = self.scores.searchsorted(thresholds, side)
        return first if self.sizes is None else self._total_before[first]

    def share_flagged(self, thresholds: Floats) -> Floats:
        return np.asarray(self.flagged(thresholds) / (self.total or math.nan))

    def share_beaten_by(self, scores: Floats) -> Floats:
        """For each score, the share of this class that scores lower. A tie counts as a half."""
        lower, lower_or_equal = self.unflagged(scores), self.unflagged(scores, "right")
        return np.asarray((lower + lower_or_equal) / (2 * self.unflagged(math.inf) or math.nan))

    def mean(self, values: Floats) -> float:
        """The weighted mean of a value for each of the sorted scores."""
        return float(np.average(values, weights=self.sizes)) if len(values) else math.nan

    # Two running totals, because subtracting one from the total would leave rounding errors where 0 is right.
    @cached_property
    def _total_before(self) -> NDArray[Any]:
        return running_total(np.asarray(self.sizes))

    @cached_property
    def _total_from(self) -> NDArray[Any]:
        return running_total(np.asarray(self.sizes)[::-1])[::-1]


def running_total(sizes: NDArray[Any]) -> NDArray[Any]:
    """0, then the first size, then the sum of the first two, and so on."""
    totals = np.zeros(len(sizes) + 1, sizes.dtype)
    np.cumsum(sizes, out=totals[1:])
    return totals
