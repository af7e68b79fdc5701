"""A learner's own predictions, read from a CSV, TSV, xlsx or JSON Lines file."""

import warnings
from pathlib import Path
from typing import Any, TypeVar

from edumetrics._types import Label
from edumetrics.io import files
from edumetrics.io.selection import Selection
from edumetrics.io.tables import read_table
from edumetrics.metrics import Confusion, MulticlassConfusion, Scores

Read = TypeVar("Read", Scores, Confusion, MulticlassConfusion)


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
    header: bool | None = None,
) -> Scores:
    """The actual classes and one model's scores, from the columns with these names.

    The last five arguments are for a file that can be read in more than one way. The error will name the one to give.
    """
    layout = {"sheet": sheet, "separator": separator, "encoding": encoding, "header": header}
    return with_warnings(select(path, actual, score, drop_missing, layout).scores(positive, decimal)[score])


def read_labels(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    positive: Label | None = None,
    drop_missing: bool = False,
    *,
    other_answers: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Confusion:
    """The confusion matrix of two columns of labels. The other arguments are as for `read_scores`.

    A prediction that is neither class, such as "unsure", needs `other_answers`: "wrong", or "drop" to leave it out.
    """
    layout = {"sheet": sheet, "separator": separator, "encoding": encoding, "header": header}
    chosen = select(path, actual, predicted, drop_missing, layout)
    return with_warnings(chosen.labels(positive, other_answers)[predicted])


def read_classes(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> MulticlassConfusion:
    """The confusion matrix of two columns with any number of classes. The other arguments are as for `read_scores`."""
    layout = {"sheet": sheet, "separator": separator, "encoding": encoding, "header": header}
    return with_warnings(select(path, actual, predicted, drop_missing, layout).classes()[predicted])


def select(path: str | Path, actual: str, model: str, drop_missing: bool, layout: dict[str, Any]) -> Selection:
    table = read_table(files.contents(path), str(path), [actual, model], **layout)
    return Selection(table, actual, [model], drop_missing)


def with_warnings(read: Read) -> Read:
    for note in read.origin.notes:
        warnings.warn(note, stacklevel=3)
    return read
