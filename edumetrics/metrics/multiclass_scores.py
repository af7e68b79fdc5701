"""A score for each class, and the metrics that use them all."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import check_choice, check_probabilities, check_whole_number
from edumetrics._text import listed
from edumetrics._types import Floats, Integers, Label
from edumetrics.metrics.averages import Average, mean_over_classes
from edumetrics.metrics.cases import Cases, check_scores, classified
from edumetrics.metrics.columns import check_column, index_of, require_matching_index
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.multiclass import MulticlassConfusion, numeric_grades, position_of, words_against_the_rest
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.sampling import Sampling, check_sampling
from edumetrics.metrics.scores import Scores

RANKING_METRICS = {"auc": "AUC", "average_precision": "average precision"}


class MulticlassScores:
    """Cases with their actual class, and a model's score for each class.

    Parameters
    ----------
    actual : array-like of shape (n_cases,)
        Each case's actual class.
    probabilities : array-like of shape (n_cases, n_classes)
        A column for each class, as `predict_proba` returns. Only `log_loss` needs each row to add up to 1.
    labels : sequence
        The class of each column, in order, such as `model.classes_`. If `probabilities` is a DataFrame whose columns
        are named for the classes, as "cat" or "p_cat" is, they are matched by name.
    counts, weights, clusters : array-like of shape (n_rows,), optional
        Each row's number of identical cases, its sampling weight, and its cluster, as for `Scores`.

    Attributes
    ----------
    actual : numpy.ndarray of int
        The position of each case's class in `labels`.
    probabilities : numpy.ndarray of float
        The scores, with the columns in the order of `labels`.

    Examples
    --------
    >>> from edumetrics import MulticlassScores
    >>> probabilities = [[0.7, 0.2, 0.1], [0.5, 0.4, 0.1], [0.1, 0.3, 0.6], [0.4, 0.3, 0.3]]
    >>> many = MulticlassScores(["cat", "dog", "fox", "cat"], probabilities, labels=["cat", "dog", "fox"])
    >>> many.confusion.accuracy, many.top_k_accuracy(2), many.one_vs_rest("cat").auc
    (0.75, 1.0, 0.75)
    """

    origin = Origin()

    def __init__(
        self,
        actual: ArrayLike,
        probabilities: ArrayLike,
        labels: ArrayLike,
        *,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
    ) -> None:
        classes = check_column(labels, "labels").tolist()
        cases = classified([check_column(actual, "actual")], classes, None, None, is_binary=False)
        require_matching_index(index_of(actual), index_of(probabilities), "probabilities")
        table = check_score_table(probabilities, len(cases.actual), classes)
        self._set_cases(classes, cases.actual, table, check_sampling(actual, counts, weights, clusters))
        self.origin = Origin(notes=tuple(cases.notes), row_labels=index_of(actual, probabilities))

    def _set_cases(self, labels: list[Any], actual: Integers, probabilities: Floats, sampling: Sampling) -> None:
        self.labels, self.actual, self.probabilities, self.sampling = (
            labels,
            actual.astype(np.intp),
            probabilities,
            sampling,
        )
        self.actual.flags.writeable = probabilities.flags.writeable = False

    @classmethod
    def _from_cases(cls, labels: list[Any], actual: Integers, probabilities: Floats, sampling: Sampling) -> Self:
        scores = object.__new__(cls)  # __init__ would repeat its checks for every resample
        scores._set_cases(labels, actual, probabilities, sampling)
        return scores

    @property
    def total(self) -> float:
        """The number of cases, or the sum of their weights."""
        return self.sampling.total(np.ones(len(self), bool))

    def one_vs_rest(self, label: Label) -> Scores:
        """Treat one class as positive, and all the others as negative.

        Parameters
        ----------
        label : str, int or bool
            The class to treat as positive.

        Returns
        -------
        Scores
            That class's column, with its ROC curve, AUC, calibration and so on.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> datasets.zoo().class_scores("knn").one_vs_rest("fish")
        <Scores of 13 “fish” cases and 88 other cases>
        """
        column = position_of(label, {each: at for at, each in enumerate(self.labels)})
        origin, values = self.origin._replace(positive=str(label)), self.probabilities[:, column].copy()
        return Scores._from_cases(self.actual == column, values, self.sampling, words_against_the_rest(label), origin)

    def per_class(self, metric: str) -> dict[Any, float]:
        """Compute a metric for each class against all the others (one-vs-rest).

        Parameters
        ----------
        metric : {"auc", "average_precision"}
            The metric to compute for each class. Its other names work too, such as "AUROC".

        Returns
        -------
        dict
            The metric's value for each label. It is `nan` for a class that has no cases.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> datasets.zoo().class_scores("knn").per_class("auc")["bird"]
        1.0
        """
        metric = check_metric(metric, RANKING_METRICS)
        return {label: getattr(self.one_vs_rest(label), metric) for label in self.labels}

    def average(self, metric: str, how: str = "macro") -> Average:
        """Average a one-vs-rest metric over the classes.

        Parameters
        ----------
        metric : {"auc", "average_precision"}
            The metric to compute for each class. Its other names work too, such as "AUROC".
        how : {"macro", "weighted"}, default="macro"
            "macro" gives every class the same weight. "weighted" weights each class by its number of cases.

        Returns
        -------
        Average
            A float, whose `classes` are those that it covers. A macro average is `nan` if a class has no cases.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> datasets.zoo().class_scores("knn").average("auc", "macro") > 0.9
        True
        """
        name, how = (
            RANKING_METRICS[check_metric(metric, RANKING_METRICS)],
            check_choice(how, "average", ("macro", "weighted")),
        )
        supports = self.sampling.totals(self.actual, len(self.labels)).tolist()
        return mean_over_classes(self.per_class(metric), supports, how, name, "one side of the comparison has no cases")

    def top_k_accuracy(self, k: int) -> float:
        """Compute the share of cases whose actual class is among the k classes with the highest scores.

        Parameters
        ----------
        k : int
            How many classes the model may name. If classes tie for the last of the k places, they share it: the case
            counts as the chance that a random choice among them includes its actual class.

        Returns
        -------
        float

        Examples
        --------
        >>> from edumetrics import MulticlassScores
        >>> MulticlassScores(["b"], [[0.6, 0.2, 0.2]], labels=["a", "b", "c"]).top_k_accuracy(2)
        0.5
        """
        return self.sampling.mean(self._top_k_credit(check_whole_number(1, k, "k")))

    def _top_k_credit(self, k: int) -> Floats:
        higher, equal = self._ranks
        return np.asarray(np.clip(min(k, len(self.labels)) - higher, 0, equal) / equal)

    @cached_property
    def _of_actual_class(self) -> Floats:
        return self.probabilities[np.arange(len(self)), self.actual]

    @cached_property
    def _ranks(self) -> tuple[Integers, Integers]:
        """For each case, how many classes score higher than its actual class, and how many score the same."""
        own = self._of_actual_class[:, np.newaxis]
        is_higher, is_equal = self.probabilities > own, self.probabilities == own
        return is_higher.sum(axis=1, dtype=np.int16), is_equal.sum(axis=1, dtype=np.int16)

    @cached_property
    def log_loss(self) -> float:
        """The mean of −ln(the probability given to the actual class). Also called cross-entropy.

        It is infinite if any case's actual class was given a probability of 0.
        """
        if self._has_wrong_sum.any():
            first = self._has_wrong_sum.argmax()
            raise ValueError(
                f"Log loss needs each row to add up to 1, but the row at position {first} adds up to "
                f"{self.probabilities[first].sum():g}. If a class's column is missing, add it. For percentages, "
                "divide by 100. For logits, use scipy.special.softmax(scores, axis=1)."
            )
        check_probabilities(self.probabilities)
        with np.errstate(divide="ignore"):
            return self.sampling.mean(-np.log(self._of_actual_class.astype(float)))

    @cached_property
    def _has_wrong_sum(self) -> NDArray[np.bool_]:
        """The rows that are further from 1 than rounding each probability to two places could explain."""
        allowed = min(0.005 * len(self.labels), 0.05) + 1e-6
        return self.sampling.used(np.abs(self.probabilities.sum(axis=1, dtype=float) - 1) > allowed)

    @property
    def are_probabilities(self) -> bool:
        """Whether the scores are from 0 to 1, and each row adds up to 1 apart from rounding."""
        return bool(self.probabilities.min() >= 0 and self.probabilities.max() <= 1 and not self._has_wrong_sum.any())

    @cached_property
    def confusion(self) -> MulticlassConfusion:
        """The matrix if each case gets the class with the highest score. A tie goes to the first in `labels`."""
        cases = Cases(self.actual, self.probabilities.argmax(axis=1), self.sampling)
        counts = MulticlassConfusion._from_cases(self.labels, cases, are_listed=True)
        # The labels give the order of the columns. If that is alphabetical, it says nothing about a scale.
        counts._grades = numeric_grades(self.labels) or (None if self.labels == sorted(self.labels) else counts._grades)
        return with_origin(counts, self.origin)

    def __len__(self) -> int:
        return len(self.actual)

    def __repr__(self) -> str:
        cases = self.sampling.cases(np.ones(len(self), bool))
        return f"<MulticlassScores of {cases:,} cases{self.sampling.remark}, for {listed(self.labels, most=10)}>"


def check_score_table(probabilities: ArrayLike, cases: int, labels: Sequence[Any]) -> Floats:
    """A row for each case, and a column for each label in the order of `labels`."""
    if isinstance(probabilities, list | tuple) and len(set(map(np.shape, probabilities))) > 1:
        raise ValueError("The rows of probabilities have different lengths. Give each case a score for every class.")
    table = np.asarray(probabilities)
    if table.shape != (cases, len(labels)) or len(labels) < 2:
        raise ValueError(
            f"probabilities has shape {table.shape}, but needs a row for each of the {cases:,} cases and a column for "
            f"each of the {len(labels):,} labels. Pass predict_proba's result, with labels=model.classes_."
        )
    if table.dtype.kind != "f" or not np.isfinite(table).all():
        names = [f"The column of {label!r}" for label in labels]
        table = np.column_stack([check_scores(check_column(*each)) for each in zip(table.T, names, strict=True)])
    return table.T[column_order(probabilities, labels)].T  # a copy, with each column together in memory


def column_order(probabilities: Any, labels: Sequence[Any]) -> list[int]:
    """The column of each label. A DataFrame's column names decide, if they name the classes."""
    names, in_order = list(getattr(probabilities, "columns", [])), list(range(len(labels)))
    if not names or (names == in_order and set(labels) != set(in_order)):  # pandas numbers columns that have no names
        return in_order
    columns, classes = ([str(each).casefold() for each in group] for group in (names, labels))
    for label in classes if names != in_order else []:
        for found in re.finditer(re.escape(label), columns[0]):  # if the first is "p_cat", another should be "p_dog"
            expected = [columns[0][: found.start()] + each + columns[0][found.end() :] for each in classes]
            if sorted(expected) == sorted(set(columns)):
                return [columns.index(each) for each in expected]
    if any(each not in own and each in " ".join(columns) for each, own in zip(classes, columns, strict=True)):
        raise ValueError(
            f"The columns of probabilities are {listed(names)}, which do not match the labels {listed(labels)}. "
            "Name each column for its class, or pass probabilities.to_numpy() with the labels in the columns' order."
        )
    return in_order
