"""Checks on a column of values, one for each case, and on how two columns are paired."""

import math
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._types import Booleans

PREDICT_PROBA_ADVICE = (
    "predict_proba has a column for each class, in the order of model.classes_. "
    "Pass the positive class's column, which for 0/1 labels is [:, 1]."
)


class Column(NamedTuple):
    name: str
    cells: NDArray[Any]
    row_numbers: NDArray[np.int32] | None = None
    """Each cell's row, if the column comes from a file."""

    def describe_first(self, among: Booleans) -> str:
        at = among.argmax()
        cell = self.cells.item(at)
        cell = " ".join(cell.split())[:40] if isinstance(cell, str) else cell
        place = f"at position {at}" if self.row_numbers is None else f"in row {self.row_numbers[at]}"
        return f"{'a blank' if cell == '' else repr(cell)} {place}"


def check_column(values: ArrayLike, name: str) -> NDArray[Any]:
    """One value for each case, all numbers or all text, with none missing."""
    # Left to itself, NumPy would turn the list ["spam", nan, 1] into three strings.
    array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise ValueError(f"{name} is one {type(values).__name__}. Give a list or array with one value for each case.")
    if array.size == 0:
        raise ValueError(f"{name} has no rows. Check that a filter or a split has not removed them all.")
    if array.ndim > 1:
        advice = PREDICT_PROBA_ADVICE if name == "scores" else "Pass one column."
        if name == "scores" and array.ndim == 2 and array.shape[1] > 2:
            advice = (
                f"That looks like a score for each of {array.shape[1]} classes, so use "
                "MulticlassScores(actual, scores, labels=model.classes_)."
            )
        raise ValueError(f"{name} has shape {array.shape}, but needs one value for each case. {advice}")
    if array.dtype.kind in "OT":
        array = as_single_type(array.astype(object), name)
    if array.dtype.kind not in "biufU":
        raise ValueError(f"{name} holds values of type {array.dtype}. Convert them to numbers or to text.")
    if array.dtype.kind in "fU":
        refuse_missing(np.strings.strip(array) == "" if array.dtype.kind == "U" else np.isnan(array), name)
    if isinstance(values, np.ma.MaskedArray):
        refuse_missing(np.ma.getmaskarray(values), name)
    return array


def as_single_type(objects: NDArray[np.object_], name: str) -> NDArray[Any]:
    types = set(map(type, objects))
    if all(issubclass(each, str) for each in types):
        return objects.astype(str)
    if all(issubclass(each, Real | np.bool_) for each in types):
        return np.array(objects.tolist())
    refuse_missing(np.array([is_missing(value) for value in objects]), name)
    found = " and ".join(sorted(each.__name__ for each in types))
    advice = "Give one number, or else one text label, for each case."
    if name in ("actual", "predicted") and types & {set, frozenset, list, tuple}:
        advice += " If a case can have several labels, use MultilabelConfusion.from_labels."
    raise ValueError(f"{name} holds values of type {found}. {advice}")


def is_missing(value: object) -> bool:
    is_nan = isinstance(value, Real) and math.isnan(value)
    return is_nan or type(value).__name__ in ("NoneType", "NAType", "NaTType")


def split_off_missing(values: ArrayLike) -> tuple[NDArray[np.object_], Booleans]:
    """The values with each gap filled by a value that is present, and where the gaps were."""
    objects: NDArray[Any] = np.ma.asarray(values, dtype=object).ravel()
    is_gap = np.array([is_missing(each) or each == "" for each in objects.tolist()], bool)
    return np.where(is_gap, objects[[is_gap.argmin()]], objects) if is_gap.any() else objects, is_gap


def refuse_missing(missing: Booleans, name: str) -> None:
    as_errors = " To count them as errors, give other_answers='wrong'." if name == "predicted" else ""
    refuse_where(missing, name, "missing", f"Fill them in, or drop those rows from both columns.{as_errors}")


def refuse_where(bad: Booleans, name: str, fault: str, advice: str) -> None:
    if total := np.count_nonzero(bad):
        raise ValueError(
            f"{name} has {total:,} {fault} value{'s' if total > 1 else ''}, "
            f"the first at position {bad.argmax()} (counting from 0). {advice}"
        )


def check_paired_columns(
    actual: ArrayLike, other: ArrayLike, name: str, index: Any = None
) -> tuple[NDArray[Any], NDArray[Any]]:
    return check_column(actual, "actual"), check_column_beside(actual, other, name, index)


def check_column_beside(actual: Any, other: ArrayLike, name: str, index: Any = None) -> NDArray[Any]:
    """A column that has a value for each row of `actual`."""
    values = check_column(other, name)
    if len(actual) != len(values):
        raise ValueError(
            f"actual has {len(actual):,} rows and {name} has {len(values):,}. They are paired by position, "
            "so give both the same length: the same cases, in the same order."
        )
    require_matching_index(index_of(actual), index_of(other) if index is None else index, name)
    return values


def require_same_cases(one: NDArray[Any], other: NDArray[Any]) -> None:
    if not np.array_equal(one, other):
        fault = "differ" if len(one) == len(other) else f"have {len(one):,} and {len(other):,} rows"
        raise ValueError(
            f"These models were not scored on the same labels: their actual classes {fault}. They are compared "
            "case by case, so give both the same cases, in the same order, with the same positive class."
        )


def index_of(*columns: Any) -> Any:
    """The pandas index of the first column that has one."""
    return next((each.index for each in columns if hasattr(getattr(each, "index", None), "isin")), None)


def require_matching_index(cases: Any, other: Any, name: str) -> None:
    """pandas pairs two columns by their indexes, and we pair them by position. Refuse if either could be meant."""
    if cases is None or other is None or cases.equals(other):
        return
    ours, theirs = cases.tolist(), other.tolist()
    is_reordered = set(ours) == set(theirs)
    # A new column has the index 0, 1, 2 and so on, which says nothing about its cases.
    is_new = list(range(len(ours))) in (ours, theirs)
    if is_reordered or not (is_new or set(ours).isdisjoint(theirs)):
        fault = "hold the same labels in different orders" if is_reordered else "share only some of their labels"
        raise ValueError(
            f"The pandas indexes of actual and {name} {fault}. To pair the cases by index, pass "
            f"{name}.reindex(actual.index). To pair them by position, pass {name}.to_numpy()."
        )
