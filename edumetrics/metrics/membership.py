"""Which group each case is in, from a column that may have gaps."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._text import listed
from edumetrics.metrics.columns import index_of, is_missing, is_reordered
from edumetrics.metrics.labels import spelling_warnings

MISSING = "(missing)"


class Membership(NamedTuple):
    names: list[Any]
    group_indices: NDArray[np.intp]
    """Each case's group, by its position in `names`."""
    notes: list[str]


def membership(groups: ArrayLike | None, cases: int, row_labels: Any = None, most: float = math.inf) -> Membership:
    """The groups come in sorted order, or in that of a pandas column's categories."""
    column: NDArray[Any] = np.ma.asarray(groups, dtype=object)
    if column.shape not in ((cases,), (cases, 1)):
        given = f"{len(column):,} values" if column.ndim == 1 else f"shape {column.shape}"
        raise ValueError(
            f"groups has {given}, and there are {cases:,} cases. Give one column, with each case's group in the "
            "same order as the cases. To combine two columns, join each case's two values into one name."
        )
    values = [each.item() if isinstance(each, np.generic) else each for each in column.ravel().tolist()]
    try:
        names = sorted(each for each in set(values) if not is_missing(each) and str(each).strip())
    except TypeError:
        kinds = " and ".join(sorted({type(each).__name__ for each in values if not is_missing(each)}))
        raise ValueError(f"groups holds values of type {kinds}. Give all text, or all numbers.") from None
    if (categories := getattr(getattr(groups, "dtype", None), "categories", None)) is not None:
        names.sort(key=categories.get_loc)
    index = {name: position for position, name in enumerate(names)}
    missing_index = index.get(MISSING, len(names))
    group_indices = np.array([index.get(value, missing_index) for value in values])
    notes = spelling_warnings(names, "groups")
    if missing := np.count_nonzero(group_indices == missing_index):
        names = list(dict.fromkeys([*names, MISSING]))
        notes.append(f"The group is missing for {missing:,} of the {cases:,} cases, which are counted as “{MISSING}”.")
    if is_reordered(index_of(groups), row_labels):
        notes.append(
            "The index of groups holds the cases' labels in another order, and they were paired by position. "
            "To pair them by index, pass groups.loc[actual.index]."
        )
    if len(names) > most:
        raise ValueError(
            f"There are {len(names):,} groups ({listed(names)}), and the limit is {most}. Merge small groups or, "
            "if these are measurements such as ages, divide them into a few ranges."
        )
    return Membership(names, group_indices, notes)
