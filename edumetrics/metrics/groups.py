"""The same predictions, counted separately for each group of cases."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._text import decimal, listed
from edumetrics._types import Booleans, Label
from edumetrics.metrics.columns import index_of
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.formulas import PROPORTIONS
from edumetrics.metrics.intervals import Interval
from edumetrics.metrics.labels import label_pairs
from edumetrics.metrics.membership import Membership, membership
from edumetrics.metrics.words import Words

RATES = ("recall", "false_positive_rate", "precision")
COLUMNS = {"prevalence": "prevalence", "recall": "recall", "FPR": "false_positive_rate", "precision": "precision"}


class Gap(NamedTuple):
    difference: float
    """The first group's value minus the second's."""
    interval: Interval


class Groups(Mapping[Any, Confusion]):
    """Each group's `Confusion`, by the group's name."""

    def __init__(self, actual: Booleans, flagged: Booleans, members: Membership, words: Words) -> None:
        cells = np.bincount(4 * members.places + 2 * actual + flagged, minlength=4 * len(members.names))
        self._counts = {
            name: Confusion(tp=tp, fp=fp, fn=fn, tn=tn, words=words)
            for name, (tn, fp, fn, tp) in zip(members.names, cells.reshape(-1, 4), strict=True)
        }

    def gap(self, metric: str, first: Any, second: Any, level: float = 0.95) -> Gap:
        """Newcombe's interval, which joins the two groups' Wilson intervals by Pythagoras."""
        one, other = self[first], self[second]
        if one is other:
            raise ValueError(f"Both groups are {first!r}. Name two different ones.")
        if metric not in PROPORTIONS:
            raise ValueError(f"A gap needs a share of cases, not {metric!r}: {listed(PROPORTIONS, most=20)}.")
        a, (a_low, a_high) = getattr(one, metric), one.interval(metric, level)
        b, (b_low, b_high) = getattr(other, metric), other.interval(metric, level)
        below, above = math.hypot(a - a_low, b_high - b), math.hypot(a_high - a, b - b_low)
        return Gap(a - b, Interval(a - b - below, a - b + above))

    def __getitem__(self, name: Any) -> Confusion:
        if name not in self._counts:
            raise KeyError(f"There is no group called {name!r}. Choose from {listed(self, most=20)}.")
        return self._counts[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        rows = [["", "cases", *COLUMNS]] + [
            [str(name), f"{counts.total:,}", *(decimal(getattr(counts, metric)) for metric in COLUMNS.values())]
            for name, counts in self.items()
        ]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)


def compare_groups(actual: ArrayLike, predicted: ArrayLike, groups: ArrayLike, positive: Label | None = None) -> Groups:
    """A `Confusion` for each value in `groups`. Cases with no value there make a group of their own."""
    is_positive, flagged, words, _ = label_pairs(actual, predicted, positive)
    members = membership(groups, len(is_positive), index_of(actual, predicted))
    members.warn()
    return Groups(is_positive, flagged, members, words)
