"""The confusion matrix for any number of classes, and averages over them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_choice, check_count
from edumetrics._html import note, render
from edumetrics._text import decimal, listed
from edumetrics._types import Label
from edumetrics.metrics.cases import class_pairs
from edumetrics.metrics.columns import check_column, index_of
from edumetrics.metrics.confusion import Confusion, cohens_kappa, share
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.labels import OTHER_ANSWER
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.words import Words

PER_CLASS_METRICS = ("precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv")
AVERAGES = ("macro", "micro", "weighted")
MAX_PRINTED_CLASSES = 40


class Cells(NamedTuple):
    """The cells of a matrix that are not 0, row by row. With many classes, almost all the others are 0."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    counts: NDArray[np.int64]


def check_labels(labels: Sequence[Any]) -> list[Any]:
    if isinstance(labels, list) and labels[-1:] == [OTHER_ANSWER]:  # it may follow numbers
        return [*check_column(labels[:-1], "labels").tolist(), OTHER_ANSWER]
    return list(check_column(labels, "labels").tolist())


class Average(float):
    """A number that also says which `classes` it covers, when it is shown."""

    classes: list[Any]
    description: str

    def __repr__(self) -> str:
        return self.description

    def __str__(self) -> str:
        return str(float(self))


class MulticlassConfusion:
    """A confusion matrix for any number of classes.

    Parameters
    ----------
    labels : sequence
        The classes, each listed once.
    matrix : array-like of shape (n_classes, n_classes)
        The counts. Rows are the actual class and columns the predicted class, both in the order of `labels`.

    Examples
    --------
    >>> from edumetrics import MulticlassConfusion
    >>> counts = MulticlassConfusion(["cat", "dog", "fox"], [[3, 1, 0], [0, 4, 0], [1, 0, 1]])
    >>> counts.total, counts.accuracy
    (10, 0.8)
    """

    origin = Origin()

    def __init__(self, labels: Sequence[Any], matrix: ArrayLike) -> None:
        self.labels: list[Any] = check_labels(labels)
        size = len(self.labels)
        cells = np.asarray(matrix, dtype=None if isinstance(matrix, np.ndarray) else object)
        if len(set(self.labels)) < size or cells.shape != (size, size):
            raise ValueError(f"Give each label once, and a matrix with a row and a column for each: {size} by {size}.")
        for value in np.unique(cells) if cells.dtype.kind in "iuf" else cells.flat:
            check_count(value, "cell")
        rows, columns = cells.nonzero()
        self._set_cells(self.labels, Cells(rows, columns, cells[rows, columns].astype(np.int64)))

    def _set_cells(self, labels: list[Any], cells: Cells) -> None:
        """Add up each class once. No metric needs the whole matrix, whose size is the number of classes squared."""
        self.labels, self._cells = labels, cells
        self._actual, self._predicted, self._correct = np.zeros((3, len(labels)), np.int64)
        np.add.at(self._actual, cells.rows, cells.counts)
        np.add.at(self._predicted, cells.columns, cells.counts)
        np.add.at(self._correct, cells.rows, cells.counts * (cells.rows == cells.columns))

    @classmethod
    def _from_cells(cls, labels: list[Any], cells: Cells) -> Self:
        counts = object.__new__(cls)  # __init__ would need the whole matrix
        counts._set_cells(labels, cells)
        return counts

    @classmethod
    def from_labels(
        cls,
        actual: ArrayLike,
        predicted: ArrayLike,
        labels: ArrayLike | None = None,
        *,
        other_answers: str | None = None,
    ) -> Self:
        """Count each combination of actual and predicted class.

        Parameters
        ----------
        actual : array-like of shape (n_cases,)
            Each case's actual class.
        predicted : array-like of shape (n_cases,)
            Each case's predicted class. It is paired with `actual` by position.
        labels : sequence, optional
            Exactly what the classes are, in order. It keeps "B" and "b" apart, makes "NA" a class, and allows a class
            that is only predicted.
        other_answers : {"wrong", "drop"}, optional
            What to do with a prediction that is missing or is no class: count it as an error, in a last column called
            "(other answer)", or leave out its case. By default it raises an error.

        Returns
        -------
        MulticlassConfusion
            By default its labels are the actual classes, and any other predicted numbers, sorted. The limit is 5,000.

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> MulticlassConfusion.from_labels(["cat", "dog", "fox"], ["cat", "dog", "dog"])
        MulticlassConfusion(['cat', 'dog', 'fox'], [[1, 0, 0], [0, 1, 0], [0, 1, 0]])
        """
        classes, rows, columns, notes = class_pairs(actual, predicted, labels, other_answers)
        counts = cls._from_positions(classes, rows, columns)
        return with_origin(counts, counts.origin._replace(notes=notes, row_labels=index_of(actual, predicted)))

    @classmethod
    def _from_positions(cls, labels: list[Any], rows: NDArray[Any], columns: NDArray[Any]) -> Self:
        """From each case's row and column."""
        size = len(labels)
        filled, counts = np.unique(rows * size + columns, return_counts=True)
        origin = Origin(cases=(np.unique(rows).searchsorted(rows), rows == columns))
        return with_origin(cls._from_cells(labels, Cells(filled // size, filled % size, counts)), origin)

    @cached_property
    def matrix(self) -> NDArray[np.int64]:
        """The counts. Rows are the actual class and columns the predicted class, both in the order of `labels`."""
        matrix = np.zeros((len(self.labels), len(self.labels)), np.int64)
        matrix[self._cells.rows, self._cells.columns] = self._cells.counts
        matrix.flags.writeable = False
        return matrix

    @property
    def classes(self) -> list[Any]:
        """The labels, without the "(other answer)" that `other_answers="wrong"` adds. Averages cover only these."""
        return self.labels[:-1] if self.labels[-1] == OTHER_ANSWER else self.labels

    @cached_property
    def total(self) -> int:
        """The number of cases."""
        return int(self._actual.sum())

    @property
    def accuracy(self) -> float:
        """The sum of the diagonal / total: the share of cases that are predicted correctly."""
        return share(int(self._correct.sum()), of=self.total)

    @property
    def kappa(self) -> float:
        """(accuracy − chance) / (1 − chance): Cohen's kappa. 1 is perfect, and 0 is no better than chance."""
        return cohens_kappa(int(self._correct.sum()), self._actual.tolist(), self._predicted.tolist())

    def one_vs_rest(self, label: Label) -> Confusion:
        """Make the 2 × 2 matrix in which one class is positive and all the others are negative.

        Parameters
        ----------
        label : str, int or bool
            The class to treat as positive.

        Returns
        -------
        Confusion

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> counts = MulticlassConfusion(["cat", "dog", "fox"], [[3, 1, 0], [0, 4, 0], [1, 0, 1]])
        >>> counts.one_vs_rest("fox")
        Confusion(tp=1, fp=0, fn=1, tn=8)
        """
        if not np.isscalar(label) or label not in self._positions:
            raise ValueError(f"There is no class called {label!r}. Choose from {listed(self.labels, most=20)}.")
        return self._against_the_rest[self._positions[label]]

    def per_class(self, metric: str) -> dict[Any, float]:
        """Compute a metric for each class against all the others (one-vs-rest).

        Parameters
        ----------
        metric : {"precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv"}
            The metric to compute for each class. Its other names work too, such as "sensitivity".

        Returns
        -------
        dict
            The metric's value for each label, or `nan` where it is undefined.

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> counts = MulticlassConfusion(["cat", "dog", "fox"], [[3, 1, 0], [0, 4, 0], [1, 0, 1]])
        >>> counts.per_class("recall")
        {'cat': 0.75, 'dog': 1.0, 'fox': 0.5}
        """
        metric = check_metric(metric, PER_CLASS_METRICS)
        return {label: getattr(self._against_the_rest[row], metric) for row, label in enumerate(self.classes)}

    def average(self, metric: str, how: str = "macro") -> Average:
        """Average a metric over the classes.

        Parameters
        ----------
        metric : {"precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv"}
            The metric to compute for each class. Its other names work too, such as "sensitivity".
        how : {"macro", "weighted", "micro"}, default="macro"
            "macro" gives every class the same weight. "weighted" weights each class by its support (its number of
            cases). "micro" adds up the counts of all the classes, and then computes the metric once.

        Returns
        -------
        Average
            A float, whose `classes` are those that it covers. A macro or weighted average is `nan` if the metric is
            undefined for one of them.

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> counts = MulticlassConfusion(["cat", "dog", "fox"], [[3, 1, 0], [0, 4, 0], [1, 0, 1]])
        >>> counts.average("recall", "macro")
        macro recall: 0.750
        classes: 'cat', 'dog' and 'fox'
        >>> float(counts.average("recall", "micro"))
        0.8
        """
        metric = check_metric(metric, PER_CLASS_METRICS)
        values = self.per_class(metric)
        if check_choice(how, "average", AVERAGES) == "weighted":
            sizes = self._actual.tolist()
            weights = {label: size for label, size in zip(self.labels, sizes, strict=True) if size}
        else:
            weights = dict.fromkeys(self.classes, 1)
        if how == "micro":  # sums the one-vs-rest matrices, where an error is a false positive and a false negative
            right = int(self._correct.sum())
            fn, fp = self.total - right, int(self._predicted[: len(self.classes)].sum()) - right
            pooled = Confusion(tp=right, fp=fp, fn=fn, tn=len(self.classes) * self.total - right - fp - fn)
            result = Average(getattr(pooled, metric))
        else:
            result = Average(share(sum(weights[label] * values[label] for label in weights), of=sum(weights.values())))
        formula = formula_for(metric)
        result.classes = list(weights)
        result.description = f"{how} {formula.name}: {decimal(result)}"
        if np.isnan(result) and (undefined := [label for label in weights if np.isnan(values[label])]):
            result.description += f", because for {listed(undefined)} {formula.undefined_because}"
        result.description += f"\nclasses: {listed(weights, most=20) if weights else 'no class'}"
        return result

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return {label: position for position, label in enumerate(self.labels)}

    @cached_property
    def _against_the_rest(self) -> list[Confusion]:
        """Each class's one-vs-rest matrix."""
        totals = zip(self.labels, self._correct.tolist(), self._actual.tolist(), self._predicted.tolist(), strict=True)
        return [
            Confusion(
                tp=tp,
                fn=actual - tp,
                fp=predicted - tp,
                tn=self.total - actual - predicted + tp,
                words=Words(positives=f"“{label}” cases", negatives="other cases"),
            )
            for label, tp, actual, predicted in totals
        ]

    def __repr__(self) -> str:
        if len(self.labels) > MAX_PRINTED_CLASSES:
            return (
                f"<MulticlassConfusion of {self.total:,} cases in {len(self.labels):,} classes, with an accuracy of "
                f"{decimal(self.accuracy)}. It is too large to print: use .per_class('recall') or .matrix>"
            )
        return f"MulticlassConfusion({self.labels}, {self.matrix.tolist()})"

    def _repr_html_(self) -> str:
        if len(self.labels) > MAX_PRINTED_CLASSES:
            return note("Summary.", repr(self).strip("<>") + ".", tone="none")
        return render("multiclass_confusion.html", labels=self.labels, matrix=self.matrix.tolist())
