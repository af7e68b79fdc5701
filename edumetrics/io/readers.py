"""A learner's own predictions, read from a CSV, TSV or xlsx file."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from edumetrics.io import cells, files
from edumetrics.io.tables import Table, read_table, tidy
from edumetrics.metrics import Confusion, Scores, inputs
from edumetrics.metrics.inputs import Label


def read_scores(
    path: str | Path,
    actual: str = "truth",
    score: str = "p",
    positive: Label | None = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Scores:
    """The actual classes and one model's scores, from the columns with these names.

    The last four arguments are for a file that can be read in more than one way. The error will name the one to give.
    """
    table = read_table(files.contents(path), [actual, score], sheet=sheet, separator=separator, encoding=encoding)
    return scores_in(table, actual, [score], positive, drop_missing, decimal)[score]


def read_labels(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    positive: Label | None = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Confusion:
    """The confusion matrix of two columns of labels. The other arguments are as for `read_scores`."""
    table = read_table(files.contents(path), [actual, predicted], sheet=sheet, separator=separator, encoding=encoding)
    return labels_in(table, actual, predicted, positive, drop_missing)


def scores_in(
    table: Table,
    actual: str,
    models: Sequence[str],
    positive: Label | None,
    drop_missing: bool,
    decimal: str | None = None,
) -> dict[str, Scores]:
    """Each model's scores, all on the same rows."""
    text = distinct_columns(table, [actual, *models])
    (labels,), positive = as_labels(text[:1], positive)
    values = [cells.numbers(column, table.separator, decimal) for column in text[1:]]
    for column, each in zip(text[1:], values, strict=True):
        if each.isna().all():
            raise ValueError(f"{column.name!r} has no numbers: it has {cells.first_of(column)}. Are they labels?")
    truth, *scores = complete_rows([labels, *values], text, drop_missing)
    for name, each in zip(models, scores, strict=True):
        if each.min() >= 0.5 and each.max() <= 1:
            warnings.warn(inputs.never_below_half(name), stacklevel=3)
    return {name: Scores(truth, each, positive) for name, each in zip(models, scores, strict=True)}


def labels_in(table: Table, actual: str, predicted: str, positive: Label | None, drop_missing: bool) -> Confusion:
    text = distinct_columns(table, [actual, predicted])
    labels, positive = as_labels(text, positive)
    truth, guesses = complete_rows(labels, text, drop_missing)
    return Confusion.from_labels(truth, guesses, positive)


def distinct_columns(table: Table, names: Sequence[str]) -> list["pd.Series[str]"]:
    columns = [table.column(name) for name in names]
    if columns[0].name in [column.name for column in columns[1:]]:
        raise ValueError(f"{names[0]!r} cannot be both the actual classes and the predictions. Name two columns.")
    return columns


def as_labels(columns: list["pd.Series[str]"], positive: Label | None) -> tuple[list["pd.Series[Any]"], Label | None]:
    """The columns and the positive class, with one spelling for each label and nan where there is none."""
    spellings = cells.spellings_in(columns)
    are_numbers = all(isinstance(key, int) for key in spellings)
    label = {key: key if are_numbers else tidy(each[0]) for key, each in spellings.items()}
    if len(label) > 2:
        *_, rarest = spellings.values()
        found = next(column[column == rarest[0]] for column in columns if (column == rarest[0]).any())
        raise ValueError(
            f"There are {len(label):,} classes ({inputs.listed(label.values())}), and these metrics need two. "
            f"The rarest is {cells.first_of(found)} of {found.name!r}. Correct it, or check that this is the column."
        )
    cells.warn_of_merges(spellings)
    spelt = {spelling: label[key] for key, each in spellings.items() for spelling in each}
    named = positive if positive is None else label.get(cells.key_of(positive), positive)
    return [column.map(spelt) for column in columns], named


def complete_rows(
    values: list["pd.Series[Any]"], text: list["pd.Series[str]"], drop_missing: bool
) -> list["pd.Series[Any]"]:
    gaps = pd.concat(values, axis=1).isna().any(axis=1)
    if not gaps.any():
        return values
    faults = "; ".join(
        f"{column.name!r} has {each.isna().sum():,}, the first being {cells.first_of(column[each.isna()])}"
        for each, column in zip(values, text, strict=True)
        if each.isna().any()
    )
    found = f"{gaps.sum():,} of the {len(gaps):,} rows had missing or unreadable values ({faults})"
    if gaps.all():
        raise ValueError(f"{found}, which leaves none. Check the columns.")
    if not drop_missing:
        raise ValueError(f"{found}. Correct them, or leave those rows out with drop_missing=True.")
    warnings.warn(f"{found}, and were dropped. If they differ from the rest, the results are biased.", stacklevel=4)
    return [each[~gaps] for each in values]
