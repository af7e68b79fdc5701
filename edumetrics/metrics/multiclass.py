"""The confusion matrix for any number of classes, and averages over them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_choice, check_count
from edumetrics._html import note, render
from edumetrics._text import amount, decimal, listed
from edumetrics._types import Label
from edumetrics.metrics.averages import PER_CLASS_METRICS, Average, add_matrices, described, mean_over_classes
from edumetrics.metrics.cases import Cases, class_pairs
from edumetrics.metrics.columns import check_column, index_of
from edumetrics.metrics.confusion import Confusion, cohens_kappa, share
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.labels import OTHER_ANSWER, label_key
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling, check_sampling, require_cases
from edumetrics.metrics.words import Words

AVERAGES = ("macro", "micro", "weighted")
MAX_PRINTED_CLASSES = 40


class Cells(NamedTuple):
    """The cells of a matrix that are not 0, row by row. With many classes, almost all the others are 0."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    counts: NDArray[Any]


def check_labels(labels: Sequence[Any]) -> list[Any]:
    if isinstance(labels, list) and labels[-1:] == [OTHER_ANSWER]:  # it may follow numbers
        return [*check_column(labels[:-1], "labels").tolist(), OTHER_ANSWER]
    return list(check_column(labels, "labels").tolist())


def count_cells(cell_of_row: NDArray[Any], cells: int, sampling: Sampling) -> tuple[NDArray[Any], NDArray[Any]]:
    """The cells that are not 0, and their totals."""
    is_small = cells < len(cell_of_row)
    possible, codes = (np.arange(cells), cell_of_row) if is_small else np.unique(cell_of_row, return_inverse=True)
    totals = sampling.totals(codes, len(possible))
    return possible[totals > 0], totals[totals > 0]


def position_of(label: Label, positions: dict[Any, int]) -> int:
    if not np.isscalar(label) or label not in positions:
        raise ValueError(f"There is no class called {label!r}. Choose from {listed(positions, most=20)}.")
    return positions[label]


def words_against_the_rest(label: Label) -> Words:
    return Words(positives=f"“{label}” cases", negatives="other cases")


def numeric_grades(labels: list[Any]) -> list[float] | None:
    """The labels as numbers, if they all are numbers. Text such as "3" counts as a number."""
    grades = [label_key(label) if isinstance(label, str) else label for label in labels]
    return None if any(isinstance(grade, str) for grade in grades) else list(map(float, grades))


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
    cases: Cases | None = None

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
        self._grades: list[float] | None = numeric_grades(self.labels) or list(range(size))

    def _set_cells(self, labels: list[Any], cells: Cells) -> None:
        """Add up each class once. No metric needs the whole matrix, whose size is the number of classes squared."""
        self.labels, self._cells = labels, cells
        self._actual, self._predicted, self._correct = np.zeros((3, len(labels)), cells.counts.dtype)
        np.add.at(self._actual, cells.rows, cells.counts)
        np.add.at(self._predicted, cells.columns, cells.counts)
        np.add.at(self._correct, cells.rows, cells.counts * (cells.rows == cells.columns))

    @classmethod
    def _from_cells(cls, labels: list[Any], cells: Cells, grades: list[float] | None) -> Self:
        """`grades` is each label's place on an ordered scale, if that is known."""
        counts = object.__new__(cls)  # __init__ would need the whole matrix
        counts._set_cells(labels, cells)
        counts._grades = grades
        return counts

    @classmethod
    def from_labels(
        cls,
        actual: ArrayLike,
        predicted: ArrayLike,
        labels: ArrayLike | None = None,
        *,
        other_answers: str | None = None,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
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
        counts, weights, clusters : array-like of shape (n_rows,), optional
            Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.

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
        classes, rows, columns, notes, kept = class_pairs(actual, predicted, labels, other_answers)
        sampling = require_cases(check_sampling(actual, counts, weights, clusters).take(kept))
        result = cls._from_cases(classes, Cases(rows, columns, sampling), are_listed=labels is not None)
        return with_origin(result, Origin(notes=notes, row_labels=index_of(actual, predicted)))

    @classmethod
    def _from_cases(cls, labels: list[Any], cases: Cases, are_listed: bool) -> Self:
        """Unless the user listed the labels, one that occurs only in rows with a count or a weight of 0 is left out."""
        rows, columns, sampling = cases
        size = len(labels)
        if sampling.sizes is not None and not sampling.sizes.all():
            is_used = sampling.totals(rows, size) + sampling.totals(columns, size) > 0
            is_used |= [are_listed and label != OTHER_ANSWER for label in labels]
            labels, positions = list(compress(labels, is_used)), (is_used.cumsum() - 1).clip(0)
            rows, columns = positions[rows], positions[columns]
        filled, totals = count_cells(rows * size + columns, size**2, sampling)
        grades = list(map(float, range(len(labels)))) if are_listed else numeric_grades(labels)
        counts = cls._from_cells(labels, Cells(filled // size, filled % size, totals), grades)
        counts.cases = Cases(rows, columns, sampling)
        return counts

    @cached_property
    def matrix(self) -> NDArray[Any]:
        """The counts. Rows are the actual class and columns the predicted class, both in the order of `labels`."""
        matrix = np.zeros((len(self.labels), len(self.labels)), self._cells.counts.dtype)
        matrix[self._cells.rows, self._cells.columns] = self._cells.counts
        matrix.flags.writeable = False
        return matrix

    @property
    def sampling(self) -> Sampling:
        """The counts, weights and clusters of the rows that were counted."""
        return self.cases.sampling if self.cases else Sampling()

    @property
    def classes(self) -> list[Any]:
        """The labels, without the "(other answer)" that `other_answers="wrong"` adds. Averages cover only these."""
        return self.labels[:-1] if self.labels[-1] == OTHER_ANSWER else self.labels

    @cached_property
    def total(self) -> float:
        """The number of cases, or the sum of their weights."""
        total: float = self._actual.sum().item()
        return total

    @property
    def accuracy(self) -> float:
        """The sum of the diagonal / total: the share of cases that are predicted correctly."""
        return share(self._correct.sum().item(), of=self.total)

    @property
    def kappa(self) -> float:
        """(accuracy − chance) / (1 − chance): Cohen's kappa. 1 is perfect, and 0 is no better than chance."""
        return cohens_kappa(self._correct.sum().item(), self._actual.tolist(), self._predicted.tolist())

    def weighted_kappa(self, weights: str = "quadratic") -> float:
        """Compute Cohen's kappa for ordered classes, where an error counts more the further it is from the truth.

        Numbers are their own scale, so grades 1 and 3 are two steps apart even if no case has grade 2. Otherwise, pass
        the whole scale in order as `labels=` to `from_labels`. Each label is then one step from the next.

        Parameters
        ----------
        weights : {"quadratic", "linear"}, default="quadratic"
            Whether an error's penalty is the square of its distance, or the distance itself.

        Returns
        -------
        float
            1 − (mean penalty / mean penalty by chance). 1 is perfect, and 0 is no better than chance.

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> grades = MulticlassConfusion.from_labels([1, 2, 4, 4], [1, 2, 4, 2])
        >>> round(grades.weighted_kappa("quadratic"), 3)
        0.68
        """
        power = 2 if check_choice(weights, "weighting", ("quadratic", "linear")) == "quadratic" else 1
        if self.classes != self.labels:
            raise ValueError("An answer that is no class has no place on the scale. Use other_answers='drop'.")
        if self._grades is None:
            raise ValueError(
                f"Weighted kappa needs the order of the classes, which are {listed(self.labels)}. Give the whole "
                "scale as labels=, from lowest to highest, including any grade that no case has."
            )
        penalties = np.abs(np.subtract.outer(self._grades, self._grades, dtype=float)) ** power
        observed = penalties[self._cells.rows, self._cells.columns] @ self._cells.counts
        by_chance = self._actual @ penalties @ self._predicted
        return 1 - share(float(observed) * self.total, of=float(by_chance))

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
        position = position_of(label, self._positions)
        counts = self._against_the_rest[position]
        if self.cases is None or self.sampling.is_simple:
            return counts
        cases = Cases(self.cases.actual == position, self.cases.predicted == position, self.sampling)
        return Confusion._from_cases(cases, counts.words)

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
        metric, classes = check_metric(metric, PER_CLASS_METRICS), len(self.classes)
        formula = formula_for(metric)
        if check_choice(how, "average", AVERAGES) == "micro":
            pooled = add_matrices(self._against_the_rest[:classes])
            return described(getattr(pooled, metric), f"micro {formula.name}", self.classes)
        supports = self._actual[:classes].tolist()
        return mean_over_classes(self.per_class(metric), supports, how, formula.name, formula.undefined_because)

    @cached_property
    def _positions(self) -> dict[Any, int]:
        return {label: position for position, label in enumerate(self.labels)}

    @cached_property
    def _against_the_rest(self) -> list[Confusion]:
        """Each class's one-vs-rest matrix."""
        totals = zip(self.labels, self._correct.tolist(), self._actual.tolist(), self._predicted.tolist(), strict=True)
        matrices = []
        for label, tp, actual, predicted in totals:
            fn, fp = actual - tp, predicted - tp
            tn = max(self.total - actual - fp, 0)  # sums of weights have rounding errors
            matrices.append(Confusion._from_totals([tn, fp, fn, tp], words_against_the_rest(label)))
        return matrices

    def __repr__(self) -> str:
        if len(self.labels) > MAX_PRINTED_CLASSES:
            return (
                f"<MulticlassConfusion of {amount(self.total)} cases in {len(self.labels):,} classes, with an "
                f"accuracy of {decimal(self.accuracy)}. It is too large to print: use .per_class('recall') or .matrix>"
            )
        return f"MulticlassConfusion({self.labels}, {self.matrix.tolist()})"

    def _repr_html_(self) -> str:
        if len(self.labels) > MAX_PRINTED_CLASSES:
            return note("Summary.", repr(self).strip("<>") + ".", tone="none")
        return render("multiclass_confusion.html", labels=self.labels, matrix=self.matrix.tolist())
