"""The four counts of a confusion matrix, and the metrics made from them."""

import math
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_costs, check_count, check_number
from edumetrics._html import render
from edumetrics._text import decimal
from edumetrics._types import Label
from edumetrics.metrics.columns import index_of
from edumetrics.metrics.formulas import PROPORTIONS, formula_for, on_one_line
from edumetrics.metrics.intervals import Interval, wilson
from edumetrics.metrics.labels import label_pairs
from edumetrics.metrics.origin import Origin, traced
from edumetrics.metrics.words import Words

CELLS = ("tn", "fp", "fn", "tp")  # in reading order


def share(part: float, of: float) -> float:
    """A share of nothing is undefined, which in code is `nan`."""
    return part / of if of else math.nan


def kappa_of(matrix: NDArray[np.int64]) -> float:
    """Chance is a guesser that names each class as often as the model does, without looking at the cases."""
    actual, predicted = matrix.sum(axis=1).tolist(), matrix.sum(axis=0).tolist()
    total, by_chance = sum(actual), sum(row * column for row, column in zip(actual, predicted, strict=True))
    return share(total * int(matrix.trace()) - by_chance, of=total**2 - by_chance)


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """How many cases were true positives, false positives, false negatives and true negatives."""

    tp: int
    fp: int
    fn: int
    tn: int
    words: Words = field(default=Words(), repr=False, compare=False)
    origin = Origin()

    def __post_init__(self) -> None:
        for cell in CELLS:
            object.__setattr__(self, cell, check_count(getattr(self, cell), cell))

    @classmethod
    def from_labels(
        cls,
        actual: ArrayLike,
        predicted: ArrayLike,
        positive: Label | None = None,
        *,
        words: Words | None = None,
    ) -> Self:
        """Count the four outcomes. Name `positive` unless the labels are booleans, 0/1 or −1/1."""
        is_positive, flagged, label_words, label = label_pairs(actual, predicted, positive)
        counts = cls(
            tp=int(np.count_nonzero(flagged & is_positive)),
            fp=int(np.count_nonzero(flagged & ~is_positive)),
            fn=int(np.count_nonzero(~flagged & is_positive)),
            tn=int(np.count_nonzero(~flagged & ~is_positive)),
            words=words or label_words,
        )
        cases = is_positive, is_positive == flagged
        return traced(counts, Origin(label, cases=cases, row_labels=index_of(actual, predicted)))

    @property
    def matrix(self) -> NDArray[np.int64]:
        """Rows are the actual class and columns the predicted one, negative first."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    @property
    def total(self) -> int:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> float:
        """Of all cases, the share that are positive."""
        return share(self.tp + self.fn, of=self.total)

    @property
    def flag_rate(self) -> float:
        """Of all cases, the share that were flagged."""
        return share(self.tp + self.fp, of=self.total)

    @property
    def accuracy(self) -> float:
        """Of all cases, the share predicted rightly."""
        return share(self.tp + self.tn, of=self.total)

    @property
    def error_rate(self) -> float:
        """Of all cases, the share predicted wrongly."""
        return share(self.fp + self.fn, of=self.total)

    @property
    def balanced_accuracy(self) -> float:
        """The mean of the accuracy on the positives and the accuracy on the negatives."""
        return (self.recall + self.specificity) / 2

    @property
    def precision(self) -> float:
        """Of the cases flagged, the share that are positive."""
        return share(self.tp, of=self.tp + self.fp)

    @property
    def recall(self) -> float:
        """Of the positives, the share that were flagged."""
        return share(self.tp, of=self.tp + self.fn)

    @property
    def specificity(self) -> float:
        """Of the negatives, the share that were not flagged."""
        return share(self.tn, of=self.tn + self.fp)

    @property
    def false_positive_rate(self) -> float:
        """Of the negatives, the share that were flagged."""
        return share(self.fp, of=self.fp + self.tn)

    @property
    def npv(self) -> float:
        """The negative predictive value. Of the cases not flagged, the share that are negative."""
        return share(self.tn, of=self.tn + self.fn)

    @property
    def mcc(self) -> float:
        """The Matthews correlation between actual and predicted: 1 is perfect, 0 is chance, −1 is always wrong."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return share(tp * tn - fp * fn, of=math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    @property
    def kappa(self) -> float:
        """Cohen's kappa: how far accuracy has gone from what chance would give, at 0, to perfect, at 1."""
        return kappa_of(self.matrix)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return share(2 * self.tp, of=2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> float:
        """Like F1, but a miss weighs beta² times as much as a false alarm."""
        weight = check_number(beta, "beta", low=0, high=1e6) ** 2
        return share((1 + weight) * self.tp, of=(1 + weight) * self.tp + self.fp + weight * self.fn)

    def total_cost(self, *, fp_cost: float, fn_cost: float) -> float:
        """What all the mistakes cost together."""
        fp_cost, fn_cost = check_costs(fp_cost, fn_cost)
        return self.fp * fp_cost + self.fn * fn_cost

    def expected_cost(self, *, fp_cost: float, fn_cost: float) -> float:
        """What the mistakes cost for each case, on average."""
        return share(self.total_cost(fp_cost=fp_cost, fn_cost=fn_cost), of=self.total)

    def interval(self, metric: str, level: float = 0.95) -> Interval:
        """The Wilson interval, for a metric that is a share of some of the cases."""
        formula = formula_for(metric)
        if metric not in PROPORTIONS:
            raise ValueError(
                f"{formula.name} is not a share of cases, so it has no Wilson interval. "
                f"Use the bootstrap: bootstrap(counts, {metric!r}).interval."
            )
        part, whole = (
            sum(getattr(self, cell) for cell in side.lower().split(" + ")) for side in (formula.top, formula.bottom)
        )
        return wilson(part, whole, level)

    def explain(self, metric: str) -> str:
        """The metric's formula with these counts in it, or the reason why it is undefined."""
        formula, value = formula_for(metric), getattr(self, metric)
        definition = f"{formula.name} = {on_one_line(formula.top, formula.bottom)}"
        if math.isnan(value):
            return f"{definition} is undefined, because {formula.undefined_because}"
        return f"{definition} = {on_one_line(*formula.filled(terms_of(self)))} = {decimal(value)}"

    def _repr_html_(self) -> str:
        return render("confusion.html", counts=self, words=self.words)


def terms_of(counts: Confusion) -> dict[str, str]:
    """What to write in place of each term of a formula."""
    cells = {cell.upper(): f"{getattr(counts, cell):,}" for cell in CELLS}
    return cells | {"recall": decimal(counts.recall), "specificity": decimal(counts.specificity)}
