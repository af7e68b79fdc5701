"""Several labels on one case: a confusion matrix for each label, and averages over them."""

import math
import warnings
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_choice
from edumetrics._text import listed
from edumetrics._types import Booleans, Label
from edumetrics.metrics.averages import PER_CLASS_METRICS, Average, add_matrices, described, mean_over_classes
from edumetrics.metrics.cases import Cases
from edumetrics.metrics.columns import index_of
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.label_sets import label_tables, without_absent_labels
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.multiclass import position_of, words_against_the_rest
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling, check_sampling

AVERAGES = ("macro", "micro", "weighted", "samples")


class MultilabelConfusion:
    """The results when each case can have any number of labels. Make one with `from_labels`.

    Attributes
    ----------
    labels : list
        The labels.
    actual, predicted : numpy.ndarray of bool, of shape (n_cases, n_labels)
        Whether each case has each label, and whether it was predicted to have it.

    Examples
    --------
    >>> from edumetrics import MultilabelConfusion
    >>> tags = MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}, set()], [{"cat"}, {"dog"}, set()])
    >>> round(tags.exact_match, 2), round(tags.hamming_loss, 2)
    (0.67, 0.17)
    """

    labels: list[Any]
    actual: Booleans
    predicted: Booleans
    sampling: Sampling
    origin = Origin()

    @classmethod
    def from_labels(
        cls,
        actual: Any,
        predicted: Any,
        labels: ArrayLike | None = None,
        *,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
    ) -> Self:
        """Count the four outcomes for each label.

        Parameters
        ----------
        actual : sequence of sets or lists
            Each case's labels. A case may have none. A table of 0s and 1s, with a column for each label, works too.
        predicted : sequence of sets or lists
            Each case's predicted labels. It is paired with `actual` by position.
        labels : sequence, optional
            Exactly what the labels are, in order. By default they are all those that occur, sorted.
        counts, weights, clusters : array-like of shape (n_rows,), optional
            Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.

        Returns
        -------
        MultilabelConfusion

        Examples
        --------
        >>> from edumetrics import MultilabelConfusion
        >>> MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}], [{"cat"}, {"dog"}])
        <MultilabelConfusion of 2 cases, for 'cat' and 'dog'>
        """
        actual, predicted = (each.toarray() if hasattr(each, "toarray") else each for each in (actual, predicted))
        sampling = check_sampling(actual, counts, weights, clusters)
        tables = label_tables(actual, predicted, labels)
        if labels is None and getattr(actual, "ndim", 1) == 1:
            (tables,) = without_absent_labels([tables], sampling)
        for note in tables.notes:
            warnings.warn(note, stacklevel=2)
        tags = cls._from_cases(tables.labels, tables.actual, tables.predicted, sampling)
        return with_origin(tags, Origin(notes=tuple(tables.notes), row_labels=index_of(actual, predicted)))

    @classmethod
    def _from_cases(cls, labels: list[Any], actual: Booleans, predicted: Booleans, sampling: Sampling) -> Self:
        tags = cls()
        tags.labels, tags.actual, tags.predicted, tags.sampling = labels, actual, predicted, sampling
        actual.flags.writeable = predicted.flags.writeable = False  # a change would leave the results out of date
        return tags

    @property
    def total(self) -> float:
        """The number of cases, or the sum of their weights."""
        return self.sampling.total(np.ones(len(self), bool))

    @property
    def supports(self) -> list[float]:
        """The number of cases that have each label."""
        return [counts.tp + counts.fn for counts in self._matrices]

    @property
    def exact_match(self) -> float:
        """The share of cases in which every label is right. Also called subset accuracy."""
        return self.sampling.mean((self.actual == self.predicted).all(axis=1))

    @property
    def hamming_loss(self) -> float:
        """The share of all the yes-or-no decisions, one for each case and each label, that are wrong."""
        return add_matrices(self._matrices).error_rate

    def one_vs_rest(self, label: Label) -> Confusion:
        """Give the 2 × 2 matrix in which the cases with one label are positive.

        Parameters
        ----------
        label : str, int or bool
            The label.

        Returns
        -------
        Confusion

        Examples
        --------
        >>> from edumetrics import MultilabelConfusion
        >>> MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}], [{"cat"}, {"dog"}]).one_vs_rest("dog")
        Confusion(tp=1, fp=0, fn=1, tn=0)
        """
        return self._matrices[position_of(label, {each: at for at, each in enumerate(self.labels)})]

    def per_class(self, metric: str) -> dict[Any, float]:
        """Compute a metric for each label.

        Parameters
        ----------
        metric : {"precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv"}
            The metric to compute for each label. Its other names work too, such as "sensitivity".

        Returns
        -------
        dict
            The metric's value for each label, or `nan` where it is undefined.

        Examples
        --------
        >>> from edumetrics import MultilabelConfusion
        >>> MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}], [{"cat"}, {"dog"}]).per_class("recall")
        {'cat': 1.0, 'dog': 0.5}
        """
        metric = check_metric(metric, PER_CLASS_METRICS)
        return {label: getattr(counts, metric) for label, counts in zip(self.labels, self._matrices, strict=True)}

    def average(self, metric: str, how: str = "macro") -> Average:
        """Average a metric over the labels, or over the cases.

        Parameters
        ----------
        metric : {"precision", "recall", "f1", "specificity", "false_positive_rate", "false_negative_rate", "npv"}
            The metric. Its other names work too, such as "sensitivity".
        how : {"macro", "weighted", "micro", "samples"}, default="macro"
            "macro" gives every label the same weight. "weighted" weights each label by its support. "micro" adds up
            the counts of all the labels, and then computes the metric once. "samples" computes the metric for each
            case from its own labels, and takes the mean. It leaves out the cases for which the metric is undefined,
            as scikit-learn does with `zero_division=np.nan`.

        Returns
        -------
        Average
            A float. A macro or weighted average is `nan` if the metric is undefined for a label that it covers.

        Examples
        --------
        >>> from edumetrics import MultilabelConfusion
        >>> MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}], [{"cat"}, {"dog"}]).average("f1", "micro")
        micro F1: 0.800
        classes: 'cat' and 'dog'
        """
        metric = check_metric(metric, PER_CLASS_METRICS)
        formula = formula_for(metric)
        if check_choice(how, "average", AVERAGES) == "samples":
            return self._mean_over_cases(metric)
        if how == "micro":
            return described(getattr(add_matrices(self._matrices), metric), f"micro {formula.name}", self.labels)
        return mean_over_classes(self.per_class(metric), self.supports, how, formula.name, formula.undefined_because)

    def _mean_over_cases(self, name: str) -> Average:
        """Many cases have the same four counts, so the metric is computed once for each different set of counts."""
        width = len(self.labels)
        cells = (self.actual & self.predicted, ~self.actual & self.predicted, self.actual & ~self.predicted)
        shape = (width + 1,) * 3
        codes, positions = np.unique(
            np.ravel_multi_index([each.sum(axis=1) for each in cells], shape), return_inverse=True
        )
        matrices = [
            Confusion._from_totals([width - tp - fp - fn, fp, fn, tp])
            for tp, fp, fn in np.transpose(np.unravel_index(codes, shape)).tolist()
        ]
        values = np.array([getattr(counts, name) for counts in matrices])[positions]
        is_defined = self.sampling.used(~np.isnan(values))
        mean = self.sampling.take(is_defined).mean(values[is_defined]) if is_defined.any() else math.nan
        left_out = self.sampling.cases(np.isnan(values))
        remark = f"\ncases left out, because it is undefined for them: {left_out:,}" if left_out else ""
        return described(mean, f"per-case {formula_for(name).name}", self.labels, remark)

    @cached_property
    def _matrices(self) -> list[Confusion]:
        return [
            Confusion._from_cases(Cases(actual, predicted, self.sampling), words_against_the_rest(label))
            for label, actual, predicted in zip(self.labels, self.actual.T, self.predicted.T, strict=True)
        ]

    def __len__(self) -> int:
        return len(self.actual)

    def __repr__(self) -> str:
        cases = self.sampling.cases(np.ones(len(self), bool))
        return f"<MultilabelConfusion of {cases:,} cases{self.sampling.remark}, for {listed(self.labels, most=10)}>"
