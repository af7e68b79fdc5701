"""From a set of labels for each case to a table of True and False, with a column for each label."""

from collections import Counter
from collections.abc import Collection
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import OptionNeededError
from edumetrics._text import listed
from edumetrics._types import Booleans
from edumetrics.metrics import labels as rule
from edumetrics.metrics.columns import Column, check_column, index_of, require_matching_index
from edumetrics.metrics.sampling import Sampling

MAX_CELLS = 500_000_000


class LabelTables(NamedTuple):
    labels: list[Any]
    actual: Booleans
    predicted: Booleans
    notes: list[str]


def label_tables(actual: Any, predicted: Any, labels: ArrayLike | None) -> LabelTables:
    if len(actual) != len(predicted) or not len(actual):
        raise ValueError(
            f"actual has {len(actual):,} rows and {len(predicted):,} are predicted. They are paired by position, "
            "so give both the same cases, in the same order."
        )
    require_matching_index(index_of(actual), index_of(predicted), "predicted")
    listed_labels = None if labels is None else check_column(labels, "labels").tolist()
    if is_indicator_table(actual) and is_indicator_table(predicted):
        return from_indicator_tables(actual, predicted, listed_labels)
    columns = [check_sets(actual, "actual"), check_sets(predicted, "predicted")]
    spellings = [Counter(chain.from_iterable(sets)) for sets in columns]
    classes, notes = (listed_labels, []) if listed_labels else find_labels(*spellings)
    if len(actual) * len(classes) > MAX_CELLS:
        raise ValueError(f"The number of cases times the number of labels is over {MAX_CELLS:,}, which is the limit.")
    positions = rule.match_labels(spellings[0] + spellings[1], classes)
    if unlisted := [each for each in spellings[0] + spellings[1] if each not in positions]:
        problem = f"Some cases have {listed(unlisted)}, which the list of labels does not have."
        raise OptionNeededError(problem, "labels", "Add it to labels=, or correct it.")
    truth, guesses = (as_table(sets, positions, len(classes)) for sets in columns)
    return LabelTables(classes, truth, guesses, notes + rule.merge_notes(positions))


def without_absent_labels(models: list[LabelTables], sampling: Sampling) -> list[LabelTables]:
    """Leave out the labels that occur only in rows with a count or a weight of 0."""
    if sampling.sizes is None or sampling.sizes.all():
        return models
    is_present = np.any([each.actual | each.predicted for each in models], axis=0)
    keep = np.flatnonzero(is_present[sampling.sizes > 0].any(axis=0) | ~is_present.any(axis=0))
    return [
        LabelTables([labels[at] for at in keep], actual[:, keep], predicted[:, keep], notes)
        for labels, actual, predicted, notes in models
    ]


def is_indicator_table(cases: Any) -> bool:
    """Whether this is already a table of 0s and 1s, as scikit-learn uses."""
    if isinstance(cases, list | tuple) or getattr(cases, "ndim", 0) == 1:
        if not all(isinstance(case, list | tuple | np.ndarray) for case in cases) or len(set(map(len, cases))) > 1:
            return False
        if len(cases := list(cases)) and len(cases[0]) == 1:  # each case has one label
            return False
    table = np.asarray(cases)
    return table.ndim == 2 and table.dtype.kind in "biuf" and bool(np.all(table == table.astype(bool)))


def from_indicator_tables(actual: Any, predicted: Any, labels: list[Any] | None) -> LabelTables:
    names = [list(each.columns) for each in (actual, predicted) if hasattr(each, "columns")]
    truth, guesses = (
        np.array(each if getattr(each, "ndim", 1) == 2 else list(each), bool, order="F") for each in (actual, predicted)
    )
    classes = labels or (names[0] if names else list(range(truth.shape[1])))
    has_other_names = any(each not in (classes, list(range(len(classes)))) for each in names)
    if has_other_names or not truth.shape[1] == guesses.shape[1] == len(set(classes)):
        raise ValueError(
            f"The two tables of 0s and 1s must both have one column for each of {listed(classes)}, in that order. "
            "Give both the same columns, or give each case as a set of labels."
        )
    return LabelTables(classes, truth, guesses, [])


def check_sets(cases: Any, name: str) -> list[Collection[Any]]:
    sets = list(cases)
    repeats_a_number = (
        type(case) is list and len(set(case)) < len(case) and not isinstance(case[0], str) for case in sets
    )
    if (
        hasattr(cases, "columns")
        or (getattr(cases, "ndim", 1) > 1 and cases.dtype.kind in "biuf")
        or any(repeats_a_number)
    ):
        raise ValueError(
            f"{name} is a table. Give actual and predicted both as tables of 0s and 1s, or both as sets of labels. "
            "If it holds -1 and 1, pass table == 1. If it holds scores, choose a threshold: scores >= 0.5."
        )
    if kinds := set(map(type, sets)) - {set, frozenset, list, tuple, np.ndarray}:
        at = next(at for at, case in enumerate(sets) if type(case) in kinds)
        raise ValueError(
            f"{name} has {sets[at]!r} at position {at}, but each case needs a set or a list of labels, such as "
            "{'cat', 'dog'}. A case with no labels is set(). Split text with text.split('|')."
        )
    return sets


def find_labels(actual: Counter[Any], predicted: Counter[Any]) -> tuple[list[Any], list[str]]:
    """The labels of both columns, and notes. A rare label may be only predicted, but a stray answer is refused."""
    if not actual + predicted:
        raise ValueError("No case has any label. Check the columns, or say what the labels are with labels=.")
    spellings = check_column(list(actual + predicted), "The list of labels")
    rule.check_label_count("The list of labels", spellings)
    if spellings.dtype.kind != "U":
        if (spellings % 1).any():
            raise ValueError(f"The labels include {listed(spellings.tolist())}, which look like scores, not labels.")
        return sorted(spellings.tolist()), []
    found = rule.group_spellings(actual)
    extra = {key: each for key, each in rule.group_spellings(predicted).items() if key not in found}
    rule.require_safe_merge(found, [Column("actual", spellings)])
    classes, longest = rule.first_spellings(found | extra), max([3, *(len(str(key).split()) for key in found)])
    for key, (spelling, *_) in (found | extra).items():
        is_stray = key in extra and (
            len(str(key).split()) > longest or any(rule.is_near_miss(key, each) for each in found)
        )
        if is_stray or rule.marks_missing(key):
            fault = (
                "is predicted, but no case has it" if is_stray else "may mark a missing value, or a case with no labels"
            )
            advice = f"Correct it or remove it. If it is a label, give {rule.as_argument(classes)}."
            raise OptionNeededError(f"{spelling!r} {fault}.", "labels", advice, {f"“{spelling}” is a label": classes})
    notes = (
        [f"No case has {listed(rule.first_spellings(extra))}, so each such prediction is a false positive."]
        if extra
        else []
    )
    return classes, notes


def as_table(sets: list[Collection[Any]], positions: dict[Any, int], width: int) -> Booleans:
    table = np.zeros((len(sets), width), bool, order="F")
    rows = np.arange(len(sets)).repeat(list(map(len, sets)))
    table[rows, np.fromiter(map(positions.__getitem__, chain.from_iterable(sets)), np.intp)] = True
    return table
