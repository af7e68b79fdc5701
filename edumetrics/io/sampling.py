"""Columns of counts, weights or repeated subjects. They show that the rows are not a simple random sample."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from edumetrics.io.columns import looks_like_number, looks_like_score, parse_number
from edumetrics.io.errors import OptionNeededError
from edumetrics.metrics.columns import Column
from edumetrics.metrics.labels import MISSING_MARKERS, label_key

COUNT_NAME = r"n|counts?|freq\w*|tally|(n|num|number|no|count)( of)? (cases|rows|obs\w*|samples)|(case|row) counts?"
MAYBE_COUNT, MAYBE_SHARE = "size|cases|total", "share|proportion"
WEIGHT_NAME = (
    rf"{COUNT_NAME}|{MAYBE_COUNT}|{MAYBE_SHARE}|w|ipw|[fp]weights?|(?![bl]wt|birth|body)\w*wgh?t|perwt|wt(int|mec).*"
    r"|((sample|case|row|instance|obs|survey|sampling|class|design|person|final|freq\w*) ?)?(weights?|wts?)"
)
PERCENT_NAME = r"pct|perc|percent\w*|prop"
BODY_MEASUREMENT = r"(height|length|bmi)( .*)?"
SUBJECT = r"patient|pat|subject|subj|participant|person|respondent|user|customer|student|speaker|slide|case"
SUBJECT_NAME = rf"id|pid|mrn|uuid|guid|({SUBJECT}) ?(id|no|nr|num|number|code|name|key)?"
GROUP = r"fold|class|label|model|run|split|category|type|topic|group|site|region|country|race|gender|age|year"
ID_NAME = rf"{SUBJECT_NAME}|(?!({GROUP}) ).* (id|uuid|guid)"
PREDICTED_NAME = r"(.* )?(pred|preds|predict\w*|guess|hat|yhat)( .*)?"
MAX_UNNAMED_SUSPECTS = 3


def name_matches(pattern: str, name: str) -> bool:
    """Whether a name fits, however its words are joined: caseId, case_id or "Case ID"."""
    words = re.findall("[a-z]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(re.fullmatch(pattern, " ".join(words)))


def check_sampling_options(**options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise ValueError(f"{name} is {value!r}, but can only be False, which says that the file has no {name}.")


def count_or_weight_columns(others: dict[str, list[str]], chosen: Sequence[list[str]]) -> list[str]:
    """The other columns that may say how much a row counts, judging by their names and first rows."""
    named = [name for name in others if name_matches(WEIGHT_NAME, name)]
    features = {
        name: cells
        for name, cells in others.items()
        if not (name in named or is_row_number(cells) or name_matches(f"{ID_NAME}|{PERCENT_NAME}", name))
    }
    if (features or len(named) > 1) and not is_frequency_table(chosen, list(features.values())):
        named = [name for name in named if not is_feature(name, others[name], features)]
    if named or len(features) != 1 or not is_frequency_table(chosen, []):
        return named
    # A confusion matrix with a row for each cell holds counts, whatever the column is called.
    [(name, cells)] = features.items()
    has_classes = set(cells) <= set(chosen[0])
    return [name] if all(map(str.isdigit, cells)) and not has_classes and not name_matches(GROUP, name) else []


def is_frequency_table(chosen: Sequence[list[str]], groups: Sequence[list[str]]) -> bool:
    """Whether there is one row for each combination of a class, a prediction and the groups, with few gaps."""
    rows = list(zip(*chosen, *groups, strict=True))
    combinations = len(set(zip(*chosen, strict=True))) * math.prod(len(set(cells)) for cells in groups)
    has_repeats = all(1 < len(set(cells)) <= 0.75 * len(rows) for cells in chosen)
    return has_repeats and len(set(rows)) == len(rows) and combinations < 1.5 * len(rows)


def is_feature(name: str, cells: list[str], features: dict[str, list[str]]) -> bool:
    """Whether a column with a name such as "weight" or "size" describes the case, as the features beside it do."""
    if name_matches("weight|wt", name):
        values = [parse_number(cell.replace(",", "."), ".") for cell in cells]
        is_adult_weight = not any(value < 25 or value > 500 for value in values)  # in kilograms or pounds
        return is_adult_weight or any(name_matches(BODY_MEASUREMENT, other) for other in features)
    if name_matches("n|frequency", name):
        measurements = [each for each in features.values() if len(set(each)) > 20 and looks_like_number(each[0])]
        return len(measurements) >= 2
    return name_matches(f"{MAYBE_COUNT}|{MAYBE_SHARE}", name)


def is_row_number(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and bool(np.all(np.diff([int(cell[:18]) for cell in cells]) == 1))


def refuse_counts_and_weights(column: Column, counts: bool | None, weights: bool | None) -> None:
    cells = set(column.cells)
    numbers = {value for cell in cells for mark in ".," if np.isfinite(value := parse_number(cell, mark))}
    if not numbers or min(numbers) < 0:
        return
    is_count_name = name_matches(f"{COUNT_NAME}|{MAYBE_COUNT}", column.name) or not name_matches(
        WEIGHT_NAME, column.name
    )
    if is_count_name and not any(map(looks_like_score, cells)):
        if counts is None and numbers != {1}:
            raise OptionNeededError(
                f"The column {column.name!r} may say how many cases each row stands for, but each row would be "
                "counted once. If it does, repeat each row that many times, and remove the column.",
                "counts",
                f"In pandas, that is table.loc[table.index.repeat(table.pop({column.name!r}))]. "
                "If it is not a count of cases, give counts=False.",
                {f"“{column.name}” is not a count of cases": False},
            )
    elif weights is None and len(cells) > 1:
        raise OptionNeededError(
            f"The column {column.name!r} may hold sampling weights, but every row would have the same weight. "
            "If it does, use scikit-learn's metrics with sample_weight.",
            "weights",
            "If it does not, or you want unweighted results, give weights=False.",
            {f"Do not use “{column.name}” as weights": False},
        )


def subject_columns(others: dict[str, list[str]], actual: list[str]) -> list[str]:
    """The other columns that may name a subject: by their names, or since each value has one class so far."""
    named = [name for name in others if name_matches(ID_NAME, name)]
    classes, repeats = [label_key(cell) for cell in actual], Counter[str]()
    for name, cells in others.items():
        pairs = {pair for pair in zip(cells, classes, strict=True) if pair[0]}
        has_repeats = len(pairs) < sum(map(bool, cells))
        is_text = not has_repeats and any(len(cell) > 64 for cell in cells)
        is_measurement = any(map(looks_like_score, cells))
        if len(dict(pairs)) == len(pairs) > 0 and not (name in named or is_text or is_measurement):
            repeats[name] = len(cells) - len(pairs)
    return named + [name for name, _ in repeats.most_common(MAX_UNNAMED_SUSPECTS)]


def refuse_repeated_subjects(column: Column, actual: NDArray[Any]) -> None:
    """`actual` holds each row's class as a code, which is negative for a row that is left out."""
    hashes = np.sort(np.fromiter(map(hash, column.cells.tolist()), np.int64, len(column.cells)))
    if (hashes[1:] != hashes[:-1]).all():  # a fast test for the usual column of ids
        return
    subjects, names = pd.factorize(column.cells)
    is_known = np.array([name.strip().casefold() not in {"", *MISSING_MARKERS} for name in names])
    is_used = is_known[subjects] & (actual >= 0)
    subjects, actual = subjects[is_used], actual[is_used]
    sizes = np.bincount(subjects)
    # With fewer repeats than this, even identical rows would leave a 95% interval covering over 92% of the time.
    if np.count_nonzero(sizes) < 2 or np.sum(sizes**2) < 1.2 * len(subjects):
        return
    if has_subject_name(column.name, names[is_known]) or keeps_its_class(subjects, actual, names):
        raise OptionNeededError(
            f"The column {column.name!r} has only {np.count_nonzero(sizes):,} different values in {len(subjects):,} "
            "rows, and seems to name a subject, such as a patient. Rows from one subject are not independent, so "
            "every confidence interval would be too narrow. If so, keep one row for each subject.",
            "clusters",
            f"In pandas, that is table.groupby({column.name!r}).sample(1). "
            "If the rows are independent, or you need no intervals, give clusters=False.",
            {f"Treat rows with the same “{column.name}” as independent": False},
        )


def has_subject_name(name: str, values: NDArray[Any]) -> bool:
    if name_matches("subject|case|user|student|customer", name):  # these often name a topic or a feature
        return len(values) > 2 and all(re.search(r"\d", value) for value in values)
    return name_matches(SUBJECT_NAME, name) or (name_matches(ID_NAME, name) and len(values) >= 10)


def keeps_its_class(subjects: NDArray[Any], actual: NDArray[Any], names: NDArray[Any]) -> bool:
    """Whether many values repeat, and each stays in one class, which is very unlikely to happen by chance."""
    sizes, class_sizes = np.bincount(subjects), np.bincount(actual)
    class_of = np.zeros(len(sizes), int)
    class_of[subjects] = actual
    repeated = sizes[sizes > 1]
    is_common = len(repeated) >= max(6, 2 * int(np.count_nonzero(class_sizes))) and 2 * repeated.sum() >= len(subjects)
    is_subclass = 3 * sizes.max() > len(subjects)  # such as "healthy" among the names of diseases
    if not is_common or is_subclass or (class_of[subjects] != actual).any():
        return False
    chances = {size: max(1e-300, np.sum((class_sizes / len(actual)) ** size)) for size in np.unique(repeated)}
    if sum(np.log(chances[size]) for size in repeated) > np.log(0.01):
        return False
    if not all(looks_like_number(name) for name in names[sizes.nonzero()]):
        return True
    # A feature such as age may decide the class. Unlike ids, its values are scattered and repeat unevenly.
    order = np.argsort([parse_number(name, ".") for name in names[sizes.nonzero()]])
    is_threshold = np.count_nonzero(np.diff(class_of[sizes.nonzero()][order])) < np.count_nonzero(class_sizes)
    is_scattered = np.count_nonzero(np.diff(subjects)) >= len(order)
    return not (is_threshold and is_scattered and repeated.max() > repeated.min())
