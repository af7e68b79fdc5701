"""One class's scores in order, so that the cases on each side of a threshold can be counted quickly."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Booleans, Floats
from edumetrics.metrics.sampling import Sampling


class SortedScores:
    """The `scores` of the chosen rows, from lowest to highest, with their `sizes` if they have counts or weights."""

    def __init__(self, values: Floats, rows: Booleans, sampling: Sampling) -> None:
        rows = sampling.used(rows)
        self.scores, self.sizes = values.compress(rows), sampling.sizes
        if self.sizes is None:
            self.scores.sort()
        else:
            order = self.scores.argsort()
            self.scores, self.sizes = self.scores[order], self.sizes.compress(rows)[order]
        self.scores.flags.writeable = False

    @cached_property
    def total(self) -> float:
        return len(self.scores) if self.sizes is None else self._total_from[0].item()

    def flagged(self, thresholds: Any) -> Any:
        """The weighted number of cases at or above each threshold."""
        first = self.scores.searchsorted(thresholds)
        return len(self.scores) - first if self.sizes is None else self._total_from[first]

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
        return np.append(0, np.cumsum(np.asarray(self.sizes)))

    @cached_property
    def _total_from(self) -> NDArray[Any]:
        return np.append(np.cumsum(np.asarray(self.sizes)[::-1])[::-1], 0)
