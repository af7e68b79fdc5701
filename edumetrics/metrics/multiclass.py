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
from edumetrics.metrics.confusion import CELLS, Confusion, kappa_of, share
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.labels import class_pairs
from edumetrics.metrics.origin import Origin, traced
from edumetrics.metrics.words import Words

PER_CLASS = ("precision", "recall", "f1", "specificity", "false_positive_rate", "npv")
AVERAGES = ("macro", "micro", "weighted")
MOST_CLASSES = 5000


class Average(float):
    """A number that also says which `classes` it covers, when it is shown."""

    classes: list[Any]
    description: str

    def __repr__(self) -> str:
        return self.description

    def __str__(self) -> str:
        return str(float(self))


class MulticlassConfusion:
    """Counts with a row for each actual class and a column for each predicted one, in the order of `labels`."""

    origin = Origin()

    def __init__(self, labels: Sequence[Any], matrix: ArrayLike) -> None:
        self.labels: list[Any] = check_column(labels, "labels").tolist()
        size, cells = len(self.labels), np.asarray(matrix, dtype=None if isinstance(matrix, np.ndarray) else object)
        if len(set(self.labels)) < size or cells.shape != (size, size):
            raise ValueError(f"Give each label once, and a matrix with a row and a column for each: {size} by {size}.")
        for value in np.unique(cells) if cells.dtype.kind in "iuf" else cells.flat:
            check_count(value, "cell")
        self.matrix = cells.astype(np.int64)
        self.matrix.flags.writeable = False

    @classmethod
    def from_labels(cls, actual: ArrayLike, predicted: ArrayLike) -> Self:
        """Count each pair of actual and predicted class. The labels are all that occur in either, sorted."""
        truth, guesses, labels = class_pairs(actual, predicted)
        counts = cls._counted(labels, np.searchsorted(labels, truth), np.searchsorted(labels, guesses))
        return traced(counts, counts.origin._replace(row_labels=index_of(actual, predicted)))

    @classmethod
    def _counted(cls, labels: list[Any], rows: NDArray[Any], columns: NDArray[Any]) -> Self:
        """From each case's row and column. A label that has no case in either is left out."""
        used = np.union1d(rows, columns)
        if (size := len(used)) > MOST_CLASSES:
            raise ValueError(f"There are {size:,} classes, and the limit is {MOST_CLASSES:,}. Are these names or IDs?")
        matrix = np.bincount(used.searchsorted(rows) * size + used.searchsorted(columns), minlength=size * size)
        origin = Origin(cases=(np.unique(rows).searchsorted(rows), rows == columns))
        return traced(cls([labels[at] for at in used], matrix.reshape(size, size)), origin)

    @property
    def total(self) -> int:
        """The number of cases."""
        return int(self.matrix.sum())

    @property
    def accuracy(self) -> float:
        """Of all cases, the share on the diagonal."""
        return share(int(self.matrix.trace()), of=self.total)

    @property
    def kappa(self) -> float:
        """Cohen's kappa: how far accuracy has gone from what chance would give, at 0, to perfect, at 1."""
        return kappa_of(self.matrix)

    def one_vs_rest(self, label: Label) -> Confusion:
        """The 2 × 2 matrix in which this class is positive and all the others are negative."""
        if not np.isscalar(label) or label not in self.labels:
            raise ValueError(f"There is no class called {label!r}. Choose from {listed(self.labels, most=20)}.")
        return self._folded(self.labels.index(label), self.total)

    def per_class(self, metric: str) -> dict[Any, float]:
        """The metric for each class against the rest."""
        metric, total = check_choice(metric, "metric", PER_CLASS), self.total
        return {label: getattr(self._folded(row, total), metric) for row, label in enumerate(self.labels)}

    def average(self, metric: str, how: str = "macro") -> Average:
        """An equal say for each class ("macro"), a say by its size ("weighted"), or the counts pooled ("micro")."""
        values, sizes = self.per_class(metric), dict(zip(self.labels, self.matrix.sum(axis=1).tolist(), strict=True))
        by_size = check_choice(how, "average", AVERAGES) == "weighted"
        weights = {label: size if by_size else 1 for label, size in sizes.items() if size or not by_size}
        if how == "micro":
            total = self.total
            pooled = sum(self._folded(row, total).matrix.ravel() for row in range(len(self.labels)))
            result = Average(getattr(Confusion(**dict(zip(CELLS, np.asarray(pooled), strict=True))), metric))
        else:
            result = Average(share(sum(weights[label] * values[label] for label in weights), of=sum(weights.values())))
        formula, result.classes = formula_for(metric), list(weights)
        covered = listed(weights, most=20) if weights else "no class"
        result.description = f"{how} {formula.name}: {decimal(result)}"
        if np.isnan(result) and (undefined := [label for label in weights if np.isnan(values[label])]):
            result.description += f", because for {listed(undefined)} {formula.undefined_because}"
        result.description += f"\nclasses: {covered}"
        return result

    def _folded(self, row: int, total: int) -> Confusion:
        tp, actual, predicted = self.matrix[row, row], self.matrix[row].sum(), self.matrix[:, row].sum()
        words = Words(positives=f"“{self.labels[row]}” cases", negatives="other cases")
        return Confusion(tp=tp, fn=actual - tp, fp=predicted - tp, tn=total - actual - predicted + tp, words=words)

    def __repr__(self) -> str:
        return f"MulticlassConfusion({self.labels}, {self.matrix.tolist()})"

    def _repr_html_(self) -> str:
        return render("multiclass_confusion.html", labels=self.labels, matrix=self.matrix.tolist())
