"""The confusion matrix for any number of classes, and averages over them."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_choice, check_count
from edumetrics._html import render
from edumetrics._text import decimal, listed
from edumetrics._types import Label
from edumetrics.metrics.columns import check_column, index_of
from edumetrics.metrics.confusion import Confusion, cohens_kappa, share
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.labels import class_pairs
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.words import Words

PER_CLASS_METRICS = ("precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv")
AVERAGES = ("macro", "micro", "weighted")
MAX_CLASSES = 5000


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
        self.labels: list[Any] = check_column(labels, "labels").tolist()
        size = len(self.labels)
        cells = np.asarray(matrix, dtype=None if isinstance(matrix, np.ndarray) else object)
        if len(set(self.labels)) < size or cells.shape != (size, size):
            raise ValueError(f"Give each label once, and a matrix with a row and a column for each: {size} by {size}.")
        for value in np.unique(cells) if cells.dtype.kind in "iuf" else cells.flat:
            check_count(value, "cell")
        self.matrix = cells.astype(np.int64)
        self.matrix.flags.writeable = False

    @classmethod
    def from_labels(cls, actual: ArrayLike, predicted: ArrayLike) -> Self:
        """Count each combination of actual and predicted class.

        Parameters
        ----------
        actual : array-like of shape (n_cases,)
            Each case's actual class.
        predicted : array-like of shape (n_cases,)
            Each case's predicted class. It is paired with `actual` by position.

        Returns
        -------
        MulticlassConfusion
            Its labels are all those that occur in either column, sorted. There may be up to 5,000.

        Examples
        --------
        >>> from edumetrics import MulticlassConfusion
        >>> MulticlassConfusion.from_labels(["cat", "dog", "fox"], ["cat", "dog", "dog"])
        MulticlassConfusion(['cat', 'dog', 'fox'], [[1, 0, 0], [0, 1, 0], [0, 1, 0]])
        """
        truth, guesses, labels = class_pairs(actual, predicted)
        counts = cls._from_positions(labels, np.searchsorted(labels, truth), np.searchsorted(labels, guesses))
        return with_origin(counts, counts.origin._replace(row_labels=index_of(actual, predicted)))

    @classmethod
    def _from_positions(cls, labels: list[Any], rows: NDArray[Any], columns: NDArray[Any]) -> Self:
        """From each case's row and column. A label that has no case in either is left out."""
        used = np.union1d(rows, columns)
        if (size := len(used)) > MAX_CLASSES:
            raise ValueError(f"There are {size:,} classes, and the limit is {MAX_CLASSES:,}. Are these names or IDs?")
        matrix = np.bincount(used.searchsorted(rows) * size + used.searchsorted(columns), minlength=size * size)
        origin = Origin(cases=(np.unique(rows).searchsorted(rows), rows == columns))
        return with_origin(cls([labels[at] for at in used], matrix.reshape(size, size)), origin)

    @property
    def total(self) -> int:
        """The number of cases."""
        return int(self.matrix.sum())

    @property
    def accuracy(self) -> float:
        """The sum of the diagonal / total: the share of cases that are predicted correctly."""
        return share(int(self.matrix.trace()), of=self.total)

    @property
    def kappa(self) -> float:
        """(accuracy − chance) / (1 − chance): Cohen's kappa. 1 is perfect, and 0 is no better than chance."""
        return cohens_kappa(self.matrix)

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
        if not np.isscalar(label) or label not in self.labels:
            raise ValueError(f"There is no class called {label!r}. Choose from {listed(self.labels, most=20)}.")
        return self._counts_for_row(self.labels.index(label), self.total)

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
        metric, total = check_metric(metric, PER_CLASS_METRICS), self.total
        return {label: getattr(self._counts_for_row(row, total), metric) for row, label in enumerate(self.labels)}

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
            sizes = self.matrix.sum(axis=1).tolist()
            weights = {label: size for label, size in zip(self.labels, sizes, strict=True) if size}
        else:
            weights = dict.fromkeys(self.labels, 1)
        if how == "micro":  # sums the one-vs-rest matrices, where an error is a false positive and a false negative
            right = int(self.matrix.trace())
            wrong = self.total - right
            pooled = Confusion(tp=right, fp=wrong, fn=wrong, tn=len(self.labels) * self.total - right - 2 * wrong)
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

    def _counts_for_row(self, row: int, total: int) -> Confusion:
        tp, actual, predicted = self.matrix[row, row], self.matrix[row].sum(), self.matrix[:, row].sum()
        words = Words(positives=f"“{self.labels[row]}” cases", negatives="other cases")
        return Confusion(tp=tp, fn=actual - tp, fp=predicted - tp, tn=total - actual - predicted + tp, words=words)

    def __repr__(self) -> str:
        return f"MulticlassConfusion({self.labels}, {self.matrix.tolist()})"

    def _repr_html_(self) -> str:
        return render("multiclass_confusion.html", labels=self.labels, matrix=self.matrix.tolist())
