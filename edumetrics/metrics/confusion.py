"""The four counts of a confusion matrix, and the metrics made from them."""

import math
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_choice, check_costs, check_count, check_number
from edumetrics._html import render
from edumetrics._text import amount, decimal
from edumetrics._types import Booleans, Label
from edumetrics.metrics.cases import Cases, label_pairs
from edumetrics.metrics.effective_counts import share_interval
from edumetrics.metrics.formulas import FORMULAS, PROPORTIONS, on_one_line
from edumetrics.metrics.intervals import Interval, wilson
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling, check_sampling, require_cases
from edumetrics.metrics.words import Words

CELLS = ("tn", "fp", "fn", "tp")  # in reading order


def share(part: float, of: float) -> float:
    """`part / of`, or `nan` if `of` is 0, because the share is then undefined."""
    return part / of if of else math.nan


def cohens_kappa(correct: float, actual: list[float], predicted: list[float]) -> float:
    """(accuracy − chance) / (1 − chance), where chance is the expected accuracy if the predictions were shuffled.

    `actual` and `predicted` are the totals of the matrix's rows and of its columns.
    """
    total = sum(actual)
    by_chance = sum(row * column for row, column in zip(actual, predicted, strict=True))
    return share(total * correct - by_chance, of=total**2 - by_chance)


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The four counts of a confusion matrix, and the metrics that are made from them.

    A metric whose denominator is 0 is undefined, and its value is `nan`. The counts must be given by name, because
    books list them in different orders. If the cases had weights, the four counts are sums of weights.

    Parameters
    ----------
    tp : int
        True positives: positive cases that were predicted positive.
    fp : int
        False positives: negative cases that were predicted positive.
    fn : int
        False negatives: positive cases that were predicted negative.
    tn : int
        True negatives: negative cases that were predicted negative.
    words : Words, optional
        What pictures and sentences call the classes and the predictions.

    Examples
    --------
    >>> from edumetrics import Confusion
    >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
    >>> counts.accuracy, counts.recall
    (0.75, 0.75)
    """

    tp: float
    fp: float
    fn: float
    tn: float
    words: Words = field(default=Words(), repr=False, compare=False)
    cases: Cases | None = field(default=None, init=False, repr=False, compare=False)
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
        labels: ArrayLike | None = None,
        other_answers: str | None = None,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
        words: Words | None = None,
    ) -> Self:
        """Count the four outcomes from the actual and the predicted labels.

        Parameters
        ----------
        actual : array-like of shape (n_cases,)
            Each case's actual class.
        predicted : array-like of shape (n_cases,)
            Each case's predicted class. It is paired with `actual` by position.
        positive : str, int or bool, optional
            The label of the positive class. It is needed unless the labels are booleans, 0 and 1, or −1 and 1.
        labels : sequence, optional
            Exactly what the classes are. It keeps "B" and "b" apart, and makes "NA" a class. With more than two, the
            positive class is set against all the rest.
        other_answers : {"wrong", "drop"}, optional
            What to do with a prediction that is missing or is no class, such as "unsure": count it as an error, or
            leave out its case. By default it raises an error.
        counts, weights, clusters : array-like of shape (n_rows,), optional
            Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.
        words : Words, optional
            What pictures and sentences call the classes and the predictions.

        Returns
        -------
        Confusion

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> Confusion.from_labels(["spam", "ok", "spam"], ["spam", "ok", "ok"], positive="spam")
        Confusion(tp=1, fp=0, fn=1, tn=1)
        """
        is_positive, flagged, label_words, origin, kept = label_pairs(
            actual, predicted, positive, labels, other_answers
        )
        sampling = require_cases(check_sampling(actual, counts, weights, clusters).take(kept))
        return with_origin(cls._from_cases(Cases(is_positive, flagged, sampling), words or label_words), origin)

    @classmethod
    def _from_cases(cls, cases: Cases, words: Words) -> Self:
        actual, flagged, sampling = cases
        cells = [~actual & ~flagged, ~actual & flagged, actual & ~flagged, actual & flagged]
        return cls._from_totals([sampling.total(rows) for rows in cells], words, cases)

    @classmethod
    def _from_totals(cls, totals: list[float], words: Words | None = None, cases: Cases | None = None) -> Self:
        """From TN, FP, FN and TP. Sums of weights need not be whole numbers, so __init__ would refuse them."""
        counts = object.__new__(cls)
        vars(counts).update(zip(CELLS, totals, strict=True), words=words or Words(), cases=cases)
        return counts

    @property
    def sampling(self) -> Sampling:
        """The counts, weights and clusters of the rows that were counted."""
        return self.cases.sampling if self.cases else Sampling()

    @property
    def matrix(self) -> NDArray[Any]:
        """[[TN, FP], [FN, TP]]: rows are the actual class and columns the predicted class, as in scikit-learn."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    @property
    def total(self) -> float:
        """TP + FP + FN + TN: the number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> float:
        """(TP + FN) / total: the share of cases that are actually positive. Also called the base rate."""
        return share(self.tp + self.fn, of=self.total)

    @property
    def flag_rate(self) -> float:
        """(TP + FP) / total: the share of cases that are predicted positive. Also called the selection rate."""
        return share(self.tp + self.fp, of=self.total)

    @property
    def accuracy(self) -> float:
        """(TP + TN) / total: the share of cases that are predicted correctly."""
        return share(self.tp + self.tn, of=self.total)

    @property
    def error_rate(self) -> float:
        """(FP + FN) / total: the share of cases that are predicted wrongly. Also called the misclassification rate."""
        return share(self.fp + self.fn, of=self.total)

    @property
    def balanced_accuracy(self) -> float:
        """(recall + specificity) / 2: the mean of the accuracy on the positives and the accuracy on the negatives."""
        return (self.recall + self.specificity) / 2

    @property
    def precision(self) -> float:
        """TP / (TP + FP): the share of predicted positives that are actually positive. Also called PPV."""
        return share(self.tp, of=self.tp + self.fp)

    @property
    def recall(self) -> float:
        """TP / (TP + FN): the share of actual positives that are predicted positive. Also called sensitivity or TPR."""
        return share(self.tp, of=self.tp + self.fn)

    @property
    def specificity(self) -> float:
        """TN / (TN + FP): the share of actual negatives that are predicted negative. Also called TNR."""
        return share(self.tn, of=self.tn + self.fp)

    @property
    def false_positive_rate(self) -> float:
        """FP / (FP + TN): the share of actual negatives that are predicted positive. Also called FPR or fall-out."""
        return share(self.fp, of=self.fp + self.tn)

    @property
    def false_negative_rate(self) -> float:
        """FN / (FN + TP): the share of actual positives that are predicted negative. Also called FNR or miss rate."""
        return share(self.fn, of=self.fn + self.tp)

    @property
    def npv(self) -> float:
        """TN / (TN + FN): the share of predicted negatives that are actually negative (negative predictive value)."""
        return share(self.tn, of=self.tn + self.fn)

    @property
    def mcc(self) -> float:
        """The Matthews correlation coefficient, or phi: 1 is perfect, 0 is chance, and −1 is always wrong."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return share(tp * tn - fp * fn, of=math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    @property
    def kappa(self) -> float:
        """(accuracy − chance) / (1 − chance): Cohen's kappa. 1 is perfect, and 0 is no better than chance."""
        actual, predicted = [self.tn + self.fp, self.fn + self.tp], [self.tn + self.fn, self.fp + self.tp]
        return cohens_kappa(self.tn + self.tp, actual, predicted)

    @property
    def f1(self) -> float:
        """2TP / (2TP + FP + FN): the harmonic mean of precision and recall. Also called the F-measure."""
        return share(2 * self.tp, of=2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> float:
        """Compute F-beta, which is like F1, but a false negative weighs beta² times as much as a false positive.

        Parameters
        ----------
        beta : float
            Above 1, recall matters more. Below 1, precision matters more. With 1, the result is F1.

        Returns
        -------
        float
            (1 + beta²)TP / ((1 + beta²)TP + FP + beta²FN).

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
        >>> round(counts.fbeta(2), 3)
        0.732
        """
        weight = check_number(beta, "beta", low=0, high=1e6) ** 2
        return share((1 + weight) * self.tp, of=(1 + weight) * self.tp + self.fp + weight * self.fn)

    def total_cost(self, *, fp_cost: float, fn_cost: float) -> float:
        """Add up the cost of all the errors.

        Parameters
        ----------
        fp_cost : float
            The cost of one false positive, 0 or more.
        fn_cost : float
            The cost of one false negative, 0 or more.

        Returns
        -------
        float
            FP × fp_cost + FN × fn_cost.

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
        >>> counts.total_cost(fp_cost=10, fn_cost=200)
        430.0
        """
        fp_cost, fn_cost = check_costs(fp_cost, fn_cost)
        return self.fp * fp_cost + self.fn * fn_cost

    def expected_cost(self, *, fp_cost: float, fn_cost: float) -> float:
        """Compute the mean cost of the errors for each case.

        Parameters
        ----------
        fp_cost : float
            The cost of one false positive, 0 or more.
        fn_cost : float
            The cost of one false negative, 0 or more.

        Returns
        -------
        float
            The total cost, divided by the number of cases.

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
        >>> counts.expected_cost(fp_cost=10, fn_cost=200)
        21.5
        """
        return share(self.total_cost(fp_cost=fp_cost, fn_cost=fn_cost), of=self.total)

    def interval(self, metric: str, level: float = 0.95, *, method: str = "adjusted") -> Interval:
        """Compute Wilson's confidence interval for a metric that is a share of cases.

        With weights or clusters, it uses the number of independent cases that the rows are worth.

        Parameters
        ----------
        metric : str
            A metric's name, such as "recall" or "TPR". For balanced accuracy, F1, MCC and kappa, use `bootstrap`.
        level : float, default=0.95
            The confidence level, between 0 and 1.
        method : {"adjusted", "wilson"}, default="adjusted"
            "wilson" is the textbook formula. Its coverage is too low if a count is 1 or 2, or if there are 4 or 7
            cases. "adjusted" widens the interval there, and is the same everywhere else.

        Returns
        -------
        Interval
            Its `low` and `high` ends. Both are `nan` if the metric is undefined.

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
        >>> low, high = counts.interval("recall")
        >>> round(low, 2), round(high, 2)
        (0.41, 0.95)
        """
        metric = check_metric(metric, FORMULAS)
        formula = FORMULAS[metric]
        if metric not in PROPORTIONS:
            raise ValueError(
                f"{formula.name} is not a share of cases, so it has no Wilson interval. "
                f"Use the bootstrap: bootstrap(counts, {metric!r}).interval."
            )
        adjusted = check_choice(method, "method", ("adjusted", "wilson")) == "adjusted"
        top, bottom = (set(side.lower().split(" + ")) for side in (formula.top, formula.bottom))
        if self.cases is None or self.sampling.is_simple:
            return wilson(self._add_up(top), self._add_up(bottom), level, adjusted)
        (part, like_part), (rest, like_rest) = rows_in(top, self.cases), rows_in(bottom - top, self.cases)
        return share_interval(self.sampling, part, rest, level, adjusted, (like_part, like_rest))

    def _add_up(self, cells: set[str]) -> float:
        return float(sum(getattr(self, cell) for cell in cells))

    def _units_in(self, cells: set[str]) -> float:
        """The number of independent cases, or of clusters, in some of the cells."""
        return self.sampling.units(rows_in(cells, self.cases)[0]) if self.cases else self._add_up(cells)

    def explain(self, metric: str) -> str:
        """Write out a metric's formula with these counts in it.

        Parameters
        ----------
        metric : str
            The name of a metric that takes no argument, such as "recall" or "f1". Its other names work too, such as
            "sensitivity" or "TPR".

        Returns
        -------
        str
            The calculation, or the reason why the metric is undefined.

        Examples
        --------
        >>> from edumetrics import Confusion
        >>> counts = Confusion(tp=6, fp=3, fn=2, tn=9)
        >>> counts.explain("recall")
        'recall = TP / (TP + FN) = 6 / (6 + 2) = 0.750'
        """
        metric = check_metric(metric, FORMULAS)
        formula, value = FORMULAS[metric], getattr(self, metric)
        definition = f"{formula.name} = {on_one_line(formula.top, formula.bottom)}"
        if math.isnan(value):
            return f"{definition} is undefined, because {formula.undefined_because}"
        return f"{definition} = {on_one_line(*formula.filled(formula_terms(self)))} = {decimal(value)}"

    def _repr_html_(self) -> str:
        return render("confusion.html", counts=self, words=self.words)


def rows_in(cells: set[str], cases: Cases) -> tuple[Booleans, list[Booleans]]:
    """The rows in some cells of the matrix. Also the rows with the same actual class, and with the same prediction."""
    chosen = np.array([cell in cells for cell in CELLS]).reshape(2, 2)
    actual, predicted = cases.actual.view(np.uint8), cases.predicted.view(np.uint8)
    return chosen[actual, predicted], [np.take(chosen.any(axis=1), actual), np.take(chosen.any(axis=0), predicted)]


def formula_terms(counts: Confusion) -> dict[str, str]:
    """What to write in place of each term of a formula."""
    cells = {cell.upper(): amount(getattr(counts, cell)) for cell in CELLS}
    return cells | {"recall": decimal(counts.recall), "specificity": decimal(counts.specificity)}
