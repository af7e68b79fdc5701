"""A learner's own predictions, read from a CSV, TSV, xlsx or JSON Lines file."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from edumetrics._types import Label
from edumetrics.io.files import read_bytes, read_table
from edumetrics.io.selection import ColumnName, Selection, class_columns
from edumetrics.metrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores

Result = TypeVar("Result", Scores, Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion)


def read_scores(
    path: str | Path,
    actual: str = "truth",
    score: str = "p",
    positive: Label | None = None,
    drop_missing: bool = False,
    *,
    labels: Sequence[Label] | None = None,
    confidence_in: ColumnName = None,
    counts: ColumnName = None,
    weights: ColumnName = None,
    clusters: ColumnName = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Scores:
    r"""Read the actual classes and one model's scores from a file.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx or JSON Lines file, with one row for each case.
    actual : str, default "truth"
        The name of the column of actual classes.
    score : str, default "p"
        The name of the column of scores. A higher score means that the case is more likely to be positive.
    positive : label, optional
        The positive class. It is needed unless the labels are 0 and 1, -1 and 1, or True and False.
    drop_missing : bool, default False
        Leave out rows with a missing or unreadable value, with a warning. By default they raise an error.
    labels : sequence, optional
        Exactly what the classes are. It keeps "B" and "b" apart, and makes "NA" a class. With more than two, the
        positive class is set against all the rest.
    confidence_in : str or False, optional
        If `score` is the confidence in whichever class was predicted, the name of the column of predictions. The
        confidences are then converted to scores. False says that `score` is already the positive class's score.
    counts, weights : str or False, optional
        The name of the column that says how many identical cases each row stands for, and the name of the column of
        sampling weights. A column that may be one of these raises an error until you name it, or give False to say
        that the file has none.
    clusters : str or False, optional
        The name of the column that says which rows belong together, such as the rows of one patient. By default, a
        column that evidently names repeated subjects is used, with a warning. False says that the rows are independent.
    sheet : str, optional
        The sheet of a workbook. By default, the one that has the two columns.
    separator : str, optional
        The character between cells. A comma, semicolon, tab, bar or space is detected.
    decimal : {".", ","}, optional
        The decimal mark. It is detected, unless a column has only values such as 1,234.
    encoding : str, optional
        The text encoding. UTF-8, Windows-1252, and UTF-16 with a byte-order mark are detected.
    header : bool, optional
        Whether a row names the columns. Without one, they are called "column 1", "column 2" and so on.

    Returns
    -------
    Scores
        The cases, in the order of the file.

    Raises
    ------
    ValueError
        If the file cannot be read, or can be read in more than one way. The message says what to do.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from edumetrics import read_scores
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "predictions.csv")
    ...     _ = path.write_text("truth;p\nspam;0,9\nham;0,7\nspam;0,4\nham;0,1\n")
    ...     scores = read_scores(path, actual="truth", score="p", positive="spam")
    >>> scores.auc
    0.75
    """
    table = read_table(read_bytes(path), path, [actual, score], sheet, separator, encoding, header)
    chosen = Selection(
        table,
        actual,
        [score],
        drop_missing,
        labels=labels,
        confidence_in=confidence_in,
        counts=counts,
        weights=weights,
        clusters=clusters,
        decimal=decimal,
    )
    return with_warnings(chosen.scores(positive)[score])


def read_labels(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    positive: Label | None = None,
    drop_missing: bool = False,
    *,
    labels: Sequence[Label] | None = None,
    other_answers: str | None = None,
    counts: ColumnName = None,
    weights: ColumnName = None,
    clusters: ColumnName = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Confusion:
    r"""Read the actual and predicted classes from a file with two classes.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx or JSON Lines file, with one row for each case.
    actual : str, default "truth"
        The name of the column of actual classes.
    predicted : str, default "guess"
        The name of the column of predicted classes.
    positive : label, optional
        The positive class. It is needed unless the labels are 0 and 1, -1 and 1, or True and False.
    drop_missing : bool, default False
        Leave out rows with a missing or unreadable value, with a warning. By default they raise an error.
    labels : sequence, optional
        Exactly what the classes are, as for `read_scores`.
    other_answers : {"wrong", "drop"}, optional
        What to do with a prediction that is missing or is neither class, such as "unsure": count it as an error, or
        leave out its row. By default it raises an error.
    counts, weights, clusters, sheet, separator, decimal, encoding, header : optional
        How to read the file, as for `read_scores`.

    Returns
    -------
    Confusion
        The four counts.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from edumetrics import read_labels
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "predictions.csv")
    ...     _ = path.write_text("truth,guess\nspam,spam\nham,ham\nspam,ham\n")
    ...     counts = read_labels(path, actual="truth", predicted="guess", positive="spam")
    >>> counts.recall
    0.5
    """
    table = read_table(read_bytes(path), path, [actual, predicted], sheet, separator, encoding, header)
    chosen = Selection(
        table,
        actual,
        [predicted],
        drop_missing,
        labels=labels,
        counts=counts,
        weights=weights,
        clusters=clusters,
        decimal=decimal,
    )
    return with_warnings(chosen.labels(positive, other_answers)[predicted])


def read_classes(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    drop_missing: bool = False,
    *,
    labels: Sequence[Label] | None = None,
    other_answers: str | None = None,
    counts: ColumnName = None,
    weights: ColumnName = None,
    clusters: ColumnName = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> MulticlassConfusion:
    r"""Read the actual and predicted classes from a file with any number of classes.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx or JSON Lines file, with one row for each case.
    actual : str, default "truth"
        The name of the column of actual classes.
    predicted : str, default "guess"
        The name of the column of predicted classes.
    drop_missing : bool, default False
        Leave out rows with a missing or unreadable value, with a warning. By default they raise an error.
    labels : sequence, optional
        Exactly what the classes are, in order. It keeps "B" and "b" apart, makes "NA" a class, and allows a class
        that is only predicted. For ordered classes, list the whole scale from lowest to highest: `weighted_kappa`
        uses this order.
    other_answers : {"wrong", "drop"}, optional
        What to do with a prediction that is missing or is no class: count it as an error, in a last column called
        "(other answer)", or leave out its row. By default it raises an error.
    counts, weights, clusters, sheet, separator, decimal, encoding, header : optional
        How to read the file, as for `read_scores`.

    Returns
    -------
    MulticlassConfusion
        The count for each pair of an actual and a predicted class.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from edumetrics import read_classes
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "predictions.csv")
    ...     _ = path.write_text("truth,guess\ncat,cat\ndog,fox\nfox,fox\ndog,dog\n")
    ...     classes = read_classes(path, actual="truth", predicted="guess")
    >>> classes.labels, classes.accuracy
    (['cat', 'dog', 'fox'], 0.75)
    """
    table = read_table(read_bytes(path), path, [actual, predicted], sheet, separator, encoding, header)
    chosen = Selection(
        table,
        actual,
        [predicted],
        drop_missing,
        labels=labels,
        counts=counts,
        weights=weights,
        clusters=clusters,
        decimal=decimal,
    )
    return with_warnings(chosen.classes(other_answers)[predicted])


def read_class_scores(
    path: str | Path,
    actual: str = "truth",
    scores: Mapping[Any, str] | None = None,
    drop_missing: bool = False,
    *,
    counts: ColumnName = None,
    weights: ColumnName = None,
    clusters: ColumnName = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> MulticlassScores:
    r"""Read the actual classes, and one model's score for each class, from a file.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx or JSON Lines file, with one row for each case.
    actual : str, default "truth"
        The name of the column of actual classes.
    scores : dict, optional
        Each class, with the name of its column: `{"cat": "p_cat", "dog": "p_dog"}`. It may include a class that has no
        cases. It is not needed if exactly one set of columns is named for the classes, as these two are.
    drop_missing : bool, default False
        Leave out rows with a missing or unreadable value, with a warning. By default they raise an error.
    counts, weights, clusters, sheet, separator, decimal, encoding, header : optional
        How to read the file, as for `read_scores`.

    Returns
    -------
    MulticlassScores
        The cases, in the order of the file.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from edumetrics import read_class_scores
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "predictions.csv")
    ...     _ = path.write_text("truth,p_fox,p_cat,p_dog\ncat,.1,.7,.2\ndog,.1,.5,.4\nfox,.6,.1,.3\ncat,.3,.4,.3\n")
    ...     many = read_class_scores(path, actual="truth")
    >>> many.labels, many.one_vs_rest("cat").auc
    (['fox', 'cat', 'dog'], 0.75)
    """
    if scores is not None and not (isinstance(scores, Mapping) and scores):
        raise ValueError(f"scores is {scores!r}. Give each class with its column: scores={{'cat': 'p_cat', ...}}.")
    wanted = [actual, *(scores or {}).values()]
    table = read_table(read_bytes(path), path, wanted, sheet, separator, encoding, header)
    scores = scores or class_columns(table, actual, used=[counts, weights, clusters])
    chosen = Selection(
        table,
        actual,
        list(scores.values()),
        drop_missing,
        labels=list(scores),
        counts=counts,
        weights=weights,
        clusters=clusters,
        decimal=decimal,
    )
    (result,) = chosen.class_scores().values()
    return with_warnings(result)


def read_multilabel(
    path: str | Path,
    actual: str = "truth",
    predicted: str = "guess",
    between: str = "|",
    *,
    labels: Sequence[Label] | None = None,
    counts: ColumnName = None,
    weights: ColumnName = None,
    clusters: ColumnName = None,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> MultilabelConfusion:
    r"""Read the actual and predicted labels from a file in which a case can have several labels, or none.

    Parameters
    ----------
    path : str or Path
        A CSV, TSV, xlsx or JSON Lines file, with one row for each case.
    actual : str, default "truth"
        The name of the column of actual labels. A cell is text such as `cat|dog`, or a list such as `['cat', 'dog']`.
        An empty cell is a case with no labels.
    predicted : str, default "guess"
        The name of the column of predicted labels.
    between : str, default "|"
        The text between two labels in a cell. Lists do not need it.
    labels : sequence, optional
        Exactly what the labels are, in order. By default they are all those that occur, sorted.
    counts, weights, clusters, sheet, separator, decimal, encoding, header : optional
        How to read the file, as for `read_scores`.

    Returns
    -------
    MultilabelConfusion
        The four counts for each label.

    Examples
    --------
    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> from edumetrics import read_multilabel
    >>> with TemporaryDirectory() as folder:
    ...     path = Path(folder, "predictions.csv")
    ...     _ = path.write_text("truth,guess\ncat|dog,cat\ndog,dog\n,cat\ncat,cat\n")
    ...     tags = read_multilabel(path, actual="truth", predicted="guess", between="|")
    >>> tags.labels, tags.exact_match
    (['cat', 'dog'], 0.5)
    """
    table = read_table(read_bytes(path), path, [actual, predicted], sheet, separator, encoding, header)
    chosen = Selection(
        table,
        actual,
        [predicted],
        drop_missing=False,
        labels=labels,
        counts=counts,
        weights=weights,
        clusters=clusters,
        decimal=decimal,
    )
    return with_warnings(chosen.label_sets(between)[predicted])


def with_warnings(result: Result) -> Result:
    for note in result.origin.notes:
        warnings.warn(note, stacklevel=3)
    return result
