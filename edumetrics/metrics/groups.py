"""The same predictions, counted separately for each group of cases."""

import math
import warnings
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._text import amount, decimal, listed
from edumetrics._types import Label
from edumetrics.metrics.cases import Cases, label_pairs
from edumetrics.metrics.confusion import CELLS, Confusion, rows_in
from edumetrics.metrics.formulas import FORMULAS, PROPORTIONS
from edumetrics.metrics.intervals import UNDEFINED, Interval, withhold
from edumetrics.metrics.membership import Membership, membership
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.sampling import check_sampling, require_cases
from edumetrics.metrics.words import Words

if TYPE_CHECKING:
    import pandas as pd

RATES = ("recall", "false_positive_rate", "precision")
COLUMNS = {"prevalence": "prevalence", "recall": "recall", "FPR": "false_positive_rate", "precision": "precision"}


class Gap(NamedTuple):
    difference: float
    """The first group's value minus the second's."""
    interval: Interval


class Groups(Mapping[Any, Confusion]):
    """A mapping from each group's name to its `Confusion`, as `compare_groups` returns. It prints as a table."""

    def __init__(self, cases: Cases, members: Membership, words: Words) -> None:
        sizes = np.bincount(members.group_indices, minlength=len(members.names))
        rows_of_groups = np.split(members.group_indices.argsort(kind="stable"), sizes.cumsum()[:-1])
        counted = [Confusion._from_cases(cases.take(rows), words) for rows in rows_of_groups]
        self._counts = {name: counts for name, counts in zip(members.names, counted, strict=True) if counts.total}

    @property
    def table(self) -> "pd.DataFrame":
        """A pandas DataFrame with a row for each group: its counts, and its rates with their 95% intervals.

        Every group is listed, however small. To send results to someone else, use a `Report`, which pools small groups.
        """
        import pandas as pd  # here, so that importing a metric needs only NumPy

        rows = []
        for name, counts in self.items():
            row = {"group": name, "cases": counts.total} | {cell: getattr(counts, cell) for cell in CELLS}
            for metric in ("prevalence", *RATES, "flag_rate", "accuracy"):
                low, high = counts.interval(metric)
                row |= {metric: getattr(counts, metric), f"{metric}_low": low, f"{metric}_high": high}
            rows.append(row)
        return pd.DataFrame(rows)

    def gap(self, metric: str, first: Any, second: Any, level: float = 0.95, *, method: str = "adjusted") -> Gap:
        """Compute the difference in a metric between two groups, with Newcombe's confidence interval.

        Newcombe's method combines the two groups' Wilson intervals into one interval for the difference.

        Parameters
        ----------
        metric : str
            The name of a metric that is a share of cases, such as "recall".
        first, second : object
            The names of two different groups.
        level : float, default=0.95
            The confidence level, between 0 and 1.
        method : {"adjusted", "wilson"}, default="adjusted"
            Each group's interval, as in `Confusion.interval`. "wilson" gives Newcombe's textbook figures.

        Returns
        -------
        Gap
            The `difference` (first minus second) and its `interval`. They are `nan` if the metric is undefined in
            either group. By default the interval is withheld if the denominator is 5 or less in both groups.

        Examples
        --------
        >>> from edumetrics import compare_groups
        >>> groups = compare_groups([1, 1, 1, 1] * 5, [1, 1, 1, 0] * 5, ["a", "a", "b", "b"] * 5)
        >>> groups.gap("recall", "a", "b").difference
        0.5
        """
        one, other = self[first], self[second]
        if one is other:
            raise ValueError(f"Both groups are {first!r}. Name two different ones.")
        metric = check_metric(metric, FORMULAS)
        if metric not in PROPORTIONS:
            raise ValueError(
                f"A gap needs a share of cases, not {metric!r}. Choose from {listed(PROPORTIONS, most=20)}."
            )
        a, (a_low, a_high) = getattr(one, metric), one.interval(metric, level, method=method)
        b, (b_low, b_high) = getattr(other, metric), other.interval(metric, level, method=method)
        if math.isnan(a - b):
            return Gap(math.nan, UNDEFINED)
        denominator = set(FORMULAS[metric].bottom.lower().split(" + "))
        if method == "adjusted" and max(one._units_in(denominator), other._units_in(denominator)) <= 5:
            return Gap(a - b, withhold(f"both groups have too few {one.sampling.unit_name}"))
        # A cluster with cases in both groups may raise one share as it lowers the other. The gap then varies more.
        opposed = max(0, -cluster_correlation(one, other, metric))
        below, above = (
            math.sqrt(x**2 + y**2 + 2 * opposed * x * y) for x, y in ((a - a_low, b_high - b), (a_high - a, b - b_low))
        )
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
        """A text table. It does not use pandas, because the website's exercises print it with NumPy alone."""
        rows = [["", "cases", *COLUMNS]]
        for name, counts in self.items():
            values = [decimal(getattr(counts, metric)) for metric in COLUMNS.values()]
            rows.append([str(name), amount(counts.total), *values])
        name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join("  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows)


def cluster_correlation(one: Confusion, other: Confusion, metric: str) -> float:
    """How far two groups' shares move together, because some clusters have cases in both groups."""
    top, bottom = (set(side.lower().split(" + ")) for side in (FORMULAS[metric].top, FORMULAS[metric].bottom))
    effects = []
    for counts in (one, other):
        if counts.cases is None or (clusters := counts.sampling.clusters) is None:
            return 0.0
        residuals = rows_in(top, counts.cases)[0] - getattr(counts, metric) * rows_in(bottom, counts.cases)[0]
        sizes = counts.sampling.sizes
        effects.append(np.bincount(clusters, residuals if sizes is None else residuals * sizes))
    first, second = effects
    shared = min(len(first), len(second))
    spread = math.sqrt((first @ first) * (second @ second))
    return float(first[:shared] @ second[:shared]) / spread if spread else 0.0


def compare_groups(
    actual: ArrayLike,
    predicted: ArrayLike,
    groups: ArrayLike,
    positive: Label | None = None,
    *,
    labels: ArrayLike | None = None,
    other_answers: str | None = None,
    counts: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    clusters: ArrayLike | None = None,
) -> Groups:
    """Count the four outcomes separately for each group of cases.

    Parameters
    ----------
    actual : array-like of shape (n_cases,)
        Each case's actual class.
    predicted : array-like of shape (n_cases,)
        Each case's predicted class. It is paired with `actual` by position.
    groups : array-like of shape (n_cases,)
        Each case's group. Cases with a missing or blank value form the group "(missing)", with a warning.
        Spellings such as "North" and "north" are merged, unless the column is a pandas Categorical.
    positive : str, int or bool, optional
        The label of the positive class. It is needed unless the labels are booleans, 0 and 1, or −1 and 1.
    labels, other_answers : optional
        What the classes are, and what to do with any other prediction, as for `Confusion.from_labels`.
    counts, weights, clusters : array-like of shape (n_rows,), optional
        Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.

    Returns
    -------
    Groups
        A mapping from each group to its `Confusion`. The groups are sorted, or in the order of a pandas column's
        categories. Its `gap` method compares two of them, and its `table` is a pandas DataFrame.

    Examples
    --------
    >>> from edumetrics import compare_groups
    >>> groups = compare_groups([1, 1, 0, 1, 1, 0], [1, 1, 0, 1, 0, 1], ["a", "a", "a", "b", "b", "b"])
    >>> groups["b"]
    Confusion(tp=1, fp=1, fn=1, tn=0)
    """
    is_positive, flagged, words, origin, kept = label_pairs(actual, predicted, positive, labels, other_answers)
    members = membership(groups, len(np.asarray(actual)), origin.row_labels)
    members = members._replace(group_indices=members.group_indices[kept])
    for note in members.notes:
        warnings.warn(note, stacklevel=2)
    sampling = require_cases(check_sampling(actual, counts, weights, clusters).take(kept))
    return Groups(Cases(is_positive, flagged, sampling), members, words)
