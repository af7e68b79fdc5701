"""The column that names repeated subjects, such as patients, whose rows form clusters.

The search does not depend on which model is read, so all the models in a file get the same clusters.
"""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import fdtrc

from edumetrics._text import listed
from edumetrics._types import Booleans, Floats, Integers
from edumetrics.io import names
from edumetrics.io.columns import looks_like_score, parse_number, plain_numbers
from edumetrics.io.errors import OptionNeededError
from edumetrics.io.names import name_matches
from edumetrics.io.tables import Table
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import label_key, marks_missing

MIN_SUBJECTS = 6  # fewer are a handful of groups
MAX_CANDIDATES, MAX_MODELS = 6, 4  # so that a wide file is not held in memory
MIN_DESIGN_EFFECT = 1.2  # below this, a 95% interval that ignores the clusters still covers over 92% of the time
SIGNIFICANCE_LEVEL = 0.001
OUTSIDE_0_TO_1 = r"(?!.*[eE]-)(-\d|[2-9]|1\d)"


class Subjects(NamedTuple):
    """A column as clusters. A row with no value is a cluster of its own, with a code from `size` up."""

    name: str
    codes: Integers
    size: int
    """The number of different values."""
    has_digits: bool
    is_numeric: bool
    """Whether the values are numbers. Their codes are then in the same order."""

    @property
    def is_named(self) -> bool:
        """Whether the name leaves no doubt. A bare "patient" may be a yes-or-no feature, and "subject" a topic."""
        if name_matches("subject|case|user|student|customer", self.name):
            return self.size > 2 and self.has_digits
        return name_matches(names.SUBJECT_NAME, self.name) and self.size > 1 + name_matches(names.SUBJECT, self.name)


def is_blank(cell: str) -> bool:
    return (not cell[-1:].isdigit() or cell[0] == "-") and len(cell) < 10 and marks_missing(label_key(cell))


def whole_numbers(cells: NDArray[Any]) -> Integers | None:
    numbers = plain_numbers(cells)
    if numbers is None or (numbers % 1).any() or not ((numbers >= 0) & (numbers < 2**53)).all():
        return None
    return numbers.astype(np.int64)


def as_subjects(column: Column) -> Subjects:
    if (ids := whole_numbers(column.cells)) is not None:  # much faster than text
        codes, different = pd.factorize(ids, sort=True)
        return Subjects(column.name, codes, len(different), has_digits=True, is_numeric=True)
    codes, cells = pd.factorize(column.cells)
    positions, values = pd.factorize(np.array([None if is_blank(cell) else cell.strip() for cell in cells], object))
    if (numbers := plain_numbers(values)) is not None and len(values):
        positions = np.where(positions < 0, -1, numbers.argsort().argsort()[positions])
    codes = positions[codes]
    codes[codes < 0] = len(values) + np.arange(np.count_nonzero(codes < 0))
    has_digits = all(re.search(r"\d", value) for value in values[:100])
    return Subjects(column.name, codes, len(values), has_digits, numbers is not None)


def read_clusters(column: Column, kept: Booleans) -> Integers:
    """The clusters of the rows that are kept, from a column that the user has named."""
    subjects = as_subjects(column)
    if (is_gap := kept & (subjects.codes >= subjects.size)).any():
        problem = f"The clusters in {column.name!r} include {column.describe_first(is_gap)}."
        raise OptionNeededError(f"{problem} Give every row a cluster, even if no other row shares it.", "clusters")
    return subjects.codes[kept]


def holds_classes(cells: list[str], actual: list[str]) -> bool:
    classes = set(map(label_key, set(actual)))
    return 2 * sum(label_key(cell) in classes for cell in cells) > len(cells)


def candidate_columns(others: dict[str, list[str]]) -> list[str]:
    """The columns whose first rows could be those of subjects, the likeliest first."""
    priorities = {}
    for name, cells in others.items():
        values, runs = set(cells), len(list(groupby(cells)))
        is_measurement = any(map(looks_like_score, values))
        is_free_text = len(values) in (1, len(cells)) and max(map(len, values)) > 64
        has_few_values = len(values) < min(MIN_SUBJECTS, runs)  # in a sorted file, more may follow
        is_feature = name_matches(f"{names.FEATURE_NAME}|{names.PREDICTED_NAME}", name)
        if name_matches(names.SUBJECT_NAME, name):
            priorities[name] = 0
        elif not (is_measurement or is_free_text or has_few_values or is_feature):
            is_in_runs = 1 < runs == len(values) < len(cells)
            priorities[name] = 1 if name_matches(names.ID_NAME, name) else 2 if is_in_runs else 3
    return sorted(priorities, key=priorities.__getitem__)[:MAX_CANDIDATES]


def label_keys(column: Column) -> NDArray[np.object_]:
    codes, spellings = pd.factorize(column.cells)
    return np.array(list(map(label_key, spellings)), object)[codes]


def read_outcomes(table: Table, actual: str) -> list[Floats]:
    """For each row, its class as a number, and each model's score or whether the model is right."""
    (classes,), others = table.first_rows(table.positions_of(actual)[:1])
    guesses = [name for name, cells in others.items() if holds_classes(cells, classes)]
    decimals = [name for name, cells in others.items() if any(map(looks_like_score, cells))]
    probabilities = [name for name in decimals if not any(re.match(OUTSIDE_0_TO_1, cell) for cell in others[name])]
    scores = (probabilities or decimals)[:MAX_MODELS]
    truth, *columns = table.columns([actual, *scores, *guesses[:MAX_MODELS]], scores)
    codes, spellings = pd.factorize(truth.cells)
    keys = np.array(list(map(label_key, spellings)), object)
    classes_as_codes = pd.factorize(keys)[0][codes]
    outcomes: list[NDArray[Any]] = [
        classes_as_codes,
        *(label_keys(each) == keys[codes] for each in columns[len(scores) :]),
    ]
    for column in columns[: len(scores)]:
        values = plain_numbers(column.cells)
        if values is None:
            values = np.array([parse_number(cell.replace(",", "."), ".") for cell in column.cells])
        values = np.where(np.isfinite(values), values, np.nanmedian(values))
        class_means = np.bincount(classes_as_codes, values) / np.bincount(classes_as_codes)
        outcomes.append(values - class_means[classes_as_codes])  # what the class does not explain
    return [each.astype(float) for each in outcomes]


def repeats_enough(codes: Integers) -> bool:
    """Whether the repeats could make an interval too narrow, if the rows with one value were identical."""
    return bool(np.sum(np.bincount(codes) ** 2) >= MIN_DESIGN_EFFECT * len(codes))


def intraclass_correlation(outcome: Floats, codes: Integers) -> float:
    """How alike two rows with the same code are. It is 0 unless it is significant in an F test, and it matters."""
    sizes, errors = np.bincount(codes), outcome - outcome.mean()
    means, rows, groups = np.bincount(codes, errors) / sizes, len(codes), len(sizes)
    within = np.sum((errors - means[codes]) ** 2) / (rows - groups)
    # The most unusual small group is left out, or two rare positives that meet by chance would be significant.
    squares = sizes * means**2
    between = (squares.sum() - squares.max(where=sizes < 10, initial=0)) / (groups - 1)
    if between <= within or fdtrc(groups - 1, rows - groups, between / max(within, 1e-12)) > SIGNIFICANCE_LEVEL:
        return 0
    correlation = float((between - within) / (between + (rows / groups - 1) * within))
    return correlation if 1 + (np.sum(sizes**2) / rows - 1) * correlation >= MIN_DESIGN_EFFECT else 0


def follows_value(outcome: Floats, codes: Integers) -> bool:
    """Whether the outcome rises, falls or bends with the code, as it may with age and does not with a patient's id."""
    sizes = np.bincount(codes)
    means = np.bincount(codes, outcome - outcome.mean()) / sizes
    position = np.linspace(-1, 1, len(sizes))
    curve = np.polyval(np.polyfit(position, means, 2, w=np.sqrt(sizes)), position)
    explained, unexplained = sizes @ curve**2, sizes @ (means - curve) ** 2
    freedom = len(sizes) - 3
    return bool(fdtrc(2, freedom, (explained / 2) / max(unexplained / freedom, 1e-12)) < SIGNIFICANCE_LEVEL)


def are_evident(subjects: Subjects, outcomes: Sequence[Floats], rows: NDArray[Any] | slice = slice(None)) -> bool:
    """Whether, among these rows, the column has many repeated values whose rows are more alike than chance allows."""
    codes = subjects.codes[rows]
    codes = (np.cumsum(np.bincount(codes) > 0) - 1)[codes]  # without the codes that these rows lack
    sizes = np.bincount(codes)
    repeated, classes = sizes[sizes > 1], outcomes[0].max() + 1
    # The names of diseases, with "healthy" among them, are finer classes.
    if len(repeated) < max(MIN_SUBJECTS, 2 * classes) or 3 * sizes.max() > len(codes) or not repeats_enough(codes):
        return False
    # Subjects often come one after another, or with the same number of rows each. The values of a feature do not.
    is_arranged = np.count_nonzero(np.diff(codes)) < len(sizes) or sizes.min() == sizes.max()
    are_like_ids = subjects.has_digits and len(sizes) >= sizes.mean()  # many values, each with few rows
    needs_strong_evidence = len(repeated) < 10 or not (is_arranged or are_like_ids)
    correlations = np.array([intraclass_correlation(each[rows], codes) for each in outcomes])
    is_evidence = correlations > (0.5 if needs_strong_evidence else 0)
    if subjects.is_numeric and is_evidence.any():
        is_numbered_by_class = is_arranged and correlations[0] > 0.999
        return is_numbered_by_class or not any(follows_value(each[rows], codes) for each in outcomes)
    return bool(is_evidence.any())


def has_repeats(column: Column) -> bool:
    """A fast test for the usual column of ids, which has none."""
    if len(set(column.cells[:5000].tolist())) < len(column.cells[:5000]):
        return True
    hashes = np.sort(np.fromiter(map(hash, column.cells.tolist()), np.int64, len(column.cells)))
    return bool((hashes[1:] == hashes[:-1]).any())


def find_subjects(table: Table, actual: str, candidates: Collection[Column]) -> Subjects | None:
    repeated = [each for each in map(as_subjects, filter(has_repeats, candidates)) if repeats_enough(each.codes)]
    outcomes = [] if all(each.is_named for each in repeated) else read_outcomes(table, actual)
    found = [each for each in repeated if each.is_named or are_evident(each, outcomes)]
    if not found:
        return None
    subjects = outermost(found, outcomes)
    if subjects.size < MIN_SUBJECTS:
        raise OptionNeededError(
            f"The column {subjects.name!r} seems to name subjects, such as patients, but it has only "
            f"{subjects.size} different values. Rows from one subject are not independent.",
            "clusters",
            f"If they are subjects, give clusters={subjects.name!r}. If the rows are independent, give clusters=False.",
        )
    return subjects


def outermost(found: list[Subjects], outcomes: Sequence[Floats]) -> Subjects:
    """If each slide belongs to one patient, the patients are the clusters."""
    finest, *rest = sorted(found, key=lambda each: (-each.codes.max(), not each.is_named))
    if not rest:
        return finest
    first_rows = np.unique(finest.codes, return_index=True)[1]
    if crossed := [each.name for each in rest if (each.codes[first_rows][finest.codes] != each.codes).any()]:
        raise OptionNeededError(
            f"The columns {listed([finest.name, *crossed])} each seem to name subjects that have several rows, and "
            "they divide the rows in different ways. The intervals can allow for only one of them.",
            "clusters",
            f"Name the one whose rows are most alike, as in clusters={finest.name!r}, or give clusters=False.",
        )
    # A patient's town is the same in all that patient's rows, so it is tested again, with one row for each patient.
    rest = [each for each in rest if each.is_named or are_evident(each, outcomes, first_rows)]
    return outermost(rest, outcomes) if rest else finest
