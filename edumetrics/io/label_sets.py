"""Cells that hold several labels: "a|b", or a list as JSON, pandas or NumPy writes it."""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from edumetrics.io.columns import looks_like_score
from edumetrics.io.errors import OptionNeededError
from edumetrics.metrics.columns import Column
from edumetrics.metrics.label_sets import LabelTables, label_tables
from edumetrics.metrics.labels import clean_text, label_key

LIST = re.compile(r"\[.*\]|\{.*\}|set\(\)|\((['\"\d].*)?\)", re.DOTALL)
QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
NUMPY_TYPE = re.compile(r"np\.\w+\(")  # NumPy 2 writes np.str_('a') and np.int64(1)


def labels_in(cell: str, between: str) -> list[str] | None:
    """A cell's labels, or None if it is a list that cannot be read."""
    if not LIST.fullmatch(cell := cell.strip()):
        if cell.startswith(("[", "{")):
            return None
        parts = cell.split(between)
    elif quoted := QUOTED.findall(cell):
        if NUMPY_TYPE.sub("", QUOTED.sub("", cell)).strip("[]{}(), \n"):
            return None
        try:
            parts = [ast.literal_eval(each) if "\\" in each else each[1:-1] for each in quoted]
        except SyntaxError:
            return None
        parts = [each.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for each in parts]  # JSON's emoji
    else:
        inside = NUMPY_TYPE.sub("", cell.removeprefix("set")[1:-1])
        has_only_numbers = re.fullmatch(r"[-\d.,)\s]*", inside)
        parts = re.split(r"[,)\s]" if has_only_numbers else f",|{re.escape(between)}", inside)
    return list(filter(None, map(clean_text, parts)))


def read_label_sets(columns: Sequence[Column], between: str, labels: Sequence[Any] | None) -> list[LabelTables]:
    """The tables of each model. The first column is the actual labels. Each different cell is read only once."""
    if not isinstance(between, str) or not between:
        raise ValueError(f"between is {between!r}. Give the text that stands between two labels, as in between=';'.")
    all_codes, cells = pd.factorize(np.concatenate([column.cells for column in columns]))
    codes, found = all_codes.reshape(len(columns), -1), [labels_in(cell, between) for cell in cells]
    is_broken = np.array([each is None for each in found])
    is_score = np.array([labels is None and any(map(is_probability, each or ())) for each in found])
    for column, rows in zip(columns, codes, strict=True):
        for is_bad, fault in ((is_broken[rows], "is not a whole list of labels"), (is_score[rows], "holds scores")):
            if is_bad.any():
                raise ValueError(f"{column.name!r} has {column.describe_first(is_bad)}, which {fault}. Correct it.")
    sets: list[list[Any]] = [each or [] for each in found]
    if labels is None:
        if not any(sets[code] for code in set(codes[0].tolist())):
            raise ValueError(f"No case has any label in {columns[0].name!r}. Check that it is the right column.")
        unlisted = [each for cell, each in zip(cells, sets, strict=True) if not LIST.fullmatch(cell.strip())]
        require_right_separator(unlisted, between)
    keys = {label: label_key(label) for each in sets for label in each}
    are_numbers = all(isinstance(key, int) and not re.match(r"0\d", label) for label, key in keys.items())
    if are_numbers:  # a file holds only text, so its whole numbers are turned back into numbers
        sets = [[keys[label] for label in each] for each in sets]
    # All the models are read together, so that they get the same labels.
    pairs, different = pd.factorize((codes[0] * len(cells) + codes[1:]).ravel())
    actual, predicted = ([sets[code] for code in each] for each in np.divmod(different, len(cells)))
    tables = label_tables(actual, predicted, labels)
    return [
        tables._replace(actual=tables.actual[rows], predicted=tables.predicted[rows])
        for rows in pairs.reshape(len(columns) - 1, -1)
    ]


def is_probability(label: str) -> bool:
    return looks_like_score(label) and label.startswith(("0.", "."))


def require_right_separator(sets: list[list[str]], between: str) -> None:
    """Refuse a label that seems to be several labels, with another mark between them."""
    labels, is_used = {label for each in sets for label in each}, any(len(each) > 1 for each in sets)
    for mark in "|;,+/& ":
        parts = {label: [part.strip() for part in label.split(mark)] for label in sorted(labels)}
        uses = Counter(part for each in parts.values() for part in set(each))
        for label, each in parts.items():
            if is_used:
                is_suspect = mark in "|;," and set(each) <= labels
            else:
                is_suspect = mark in "|;," or any(uses[part] > 1 for part in each)
            if len(each) > 1 and is_suspect:
                raise OptionNeededError(
                    f"{label!r} seems to be several labels with {mark!r} between them, but cells are split at "
                    f"{between!r}.",
                    "between",
                    f"If so, give between={mark!r}. If it is one label, list all the labels in labels=.",
                )
