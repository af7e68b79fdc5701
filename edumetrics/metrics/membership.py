"""Which group each case is in, from a column that may have gaps."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._text import listed
from edumetrics.metrics.columns import Column, index_of, is_missing, require_matching_index
from edumetrics.metrics.labels import (
    MAX_CLASSES,
    first_spellings,
    group_spellings,
    match_labels,
    merge_notes,
    require_safe_merge,
)

MISSING = "(missing)"


class Membership(NamedTuple):
    names: list[Any]
    group_indices: NDArray[np.intp]
    """Each case's group, by its position in `names`."""
    notes: list[str]


def membership(groups: ArrayLike | None, cases: int, row_labels: Any = None, most: int = MAX_CLASSES) -> Membership:
    """The groups come in sorted order. A pandas column's categories say exactly what they are, and their order."""
    column: NDArray[Any] = np.ma.asarray(groups, dtype=object)
    if column.shape not in ((cases,), (cases, 1)):
        given = f"{len(column):,} values" if column.ndim == 1 else f"shape {column.shape}"
        raise ValueError(
            f"groups has {given}, and there are {cases:,} rows. Give one column, with each row's group in the "
            "same order as the rows. To combine two columns, join each row's two values into one name."
        )
    require_matching_index(row_labels, index_of(groups), "groups")
    values = column.ravel().tolist()
    try:
        if len(first_values := set(values[: 4 * MAX_CLASSES])) > 2 * MAX_CLASSES:
            raise too_many_groups(f"over {2 * MAX_CLASSES:,}", first_values, most)
        counts = {each.item() if isinstance(each, np.generic) else each: n for each, n in Counter(values).items()}
        names = sorted(each for each in counts if not is_missing(each) and str(each).strip())
    except TypeError:
        kinds = " and ".join(sorted({type(each).__name__ for each in values if not is_missing(each)}))
        raise ValueError(f"groups holds values of type {kinds}. Give all text, or all numbers.") from None
    categories = getattr(getattr(groups, "dtype", None), "categories", None)
    if categories is not None:
        names.sort(key=categories.get_loc)
    index = {name: position for position, name in enumerate(names)}
    if categories is None and 0 < len(names) <= MAX_CLASSES and isinstance(names[0], str):
        names = group_names(Column("groups", column), Counter({name: counts[name] for name in names}))
        index = match_labels(index, names)
    notes = merge_notes(index)
    missing_index = index.get(MISSING, len(names))
    group_indices = np.array([index.get(value, missing_index) for value in values])
    if missing := np.count_nonzero(group_indices == missing_index):
        names = list(dict.fromkeys([*names, MISSING]))
        notes.append(f"The group is missing for {missing:,} of the {cases:,} rows, which are counted as “{MISSING}”.")
    if len(names) > most:
        raise too_many_groups(f"{len(names):,}", names, most)
    return Membership(names, group_indices, notes)


def too_many_groups(number: str, names: Collection[Any], most: int) -> ValueError:
    return ValueError(
        f"There are {number} groups ({listed(names)}), and the limit is {most:,}. Merge small groups or, "
        "if these are measurements such as ages, divide them into a few ranges."
    )


def group_names(column: Column, counts: Counter[str]) -> list[str]:
    """One spelling for each group. Only a blank is missing, because "NA" or "None" may name a group."""
    spellings = group_spellings(counts)
    require_safe_merge(spellings, [column], "group_labels")
    return first_spellings(spellings)
