"""A model's scores with the actual classes, and the metrics that look at every threshold."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import (
    check_choice,
    check_costs,
    check_level,
    check_number,
    check_probabilities,
    check_rows,
    check_type,
    check_whole_number,
)
from edumetrics._types import Booleans, Floats, Label
from edumetrics.metrics import delong, intervals
from edumetrics.metrics.cases import Cases, scored_cases
from edumetrics.metrics.columns import index_of, require_matching_index
from edumetrics.metrics.confusion import Confusion, share
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.pair_counting import count_wins_and_ties
from edumetrics.metrics.sampling import Sampling, check_sampling, require_cases
from edumetrics.metrics.sorted_scores import SortedScores
from edumetrics.metrics.words import Words


class Roc(NamedTuple):
    """One point for each distinct score, from the highest down, after (0, 0) at a threshold of infinity."""

    fpr: Floats
    tpr: Floats
    thresholds: Floats


class PrecisionRecall(NamedTuple):
    """One point for each distinct score, from the highest down. No point is added where nothing is flagged."""

    precision: Floats
    recall: Floats
    thresholds: Floats


class Reliability(NamedTuple):
    """For each bin that holds any cases: their mean score, the share that are positive, and how many there are."""

    mean_score: Floats
    share_positive: Floats
    cases: NDArray[Any]


class Scores:
    """Cases with their actual class and a model's score. A higher score means "more likely positive".

    Parameters
    ----------
    actual : array-like of shape (n_cases,)
        Each case's actual class.
    scores : array-like of shape (n_cases,)
        Each case's score, paired with `actual` by position. `brier`, `log_loss` and `reliability` need probabilities.
    positive : str, int or bool, optional
        The label of the positive class. It is needed unless the labels are booleans, 0 and 1, or −1 and 1.
    labels : sequence, optional
        Exactly what the classes are. It keeps "B" and "b" apart, and makes "NA" a class. With more than two, the
        positive class is set against all the rest.
    counts : array-like of shape (n_rows,), optional
        How many identical cases each row stands for. Every result equals that of the repeated rows.
    weights : array-like of shape (n_rows,), optional
        Sampling weights, like scikit-learn's `sample_weight`: 10 for a case that had a 1 in 10 chance of being kept.
    clusters : array-like of shape (n_rows,), optional
        Rows with the same value, such as a patient's id, belong together. Only the confidence intervals change.
    words : Words, optional
        What pictures and sentences call the classes and the predictions.

    Attributes
    ----------
    actual : numpy.ndarray of bool
        True for each positive case, in the order given.
    values : numpy.ndarray of float
        The scores, in the order given.

    Examples
    --------
    >>> from edumetrics import Scores
    >>> scores = Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4])
    >>> scores.auc, scores.at(0.5).precision
    (0.75, 0.5)

    If only 1 in 4 of the negatives was kept, each one stands for 4:

    >>> Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4], weights=[4, 1, 4, 1]).at(0.5).precision
    0.2
    """

    def __init__(
        self,
        actual: ArrayLike,
        scores: ArrayLike,
        positive: Label | None = None,
        *,
        labels: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        weights: ArrayLike | None = None,
        clusters: ArrayLike | None = None,
        words: Words | None = None,
    ) -> None:
        is_positive, values, label_words, origin, _ = scored_cases(actual, scores, positive, labels)
        sampling = check_sampling(actual, counts, weights, clusters)
        self._set_cases(is_positive, values, sampling, words or label_words, origin)

    def _set_cases(self, actual: Booleans, values: Floats, sampling: Sampling, words: Words, origin: Origin) -> None:
        self.actual, self.values, self.sampling, self.words, self.origin = actual, values, sampling, words, origin
        actual.flags.writeable = values.flags.writeable = False  # a change would leave the results out of date

    @classmethod
    def _from_cases(cls, actual: Booleans, values: Floats, sampling: Sampling, words: Words, origin: Origin) -> Self:
        scores = object.__new__(cls)  # __init__ would repeat its checks and warnings for every resample
        scores._set_cases(actual, values, sampling, words, origin)
        return scores

    def _with_values(self, values: Floats) -> Self:
        """The same cases, with the same counts, weights and clusters, but other scores."""
        return self._from_cases(self.actual, values, self.sampling, self.words, self.origin)

    @cached_property
    def of_positives(self) -> SortedScores:
        return SortedScores(self.values, self.actual, self.sampling)

    @cached_property
    def of_negatives(self) -> SortedScores:
        return SortedScores(self.values, ~self.actual, self.sampling)

    @property
    def positives(self) -> Floats:
        """The scores of the positive rows, from lowest to highest."""
        return self.of_positives.scores

    @property
    def negatives(self) -> Floats:
        """The scores of the negative rows, from lowest to highest."""
        return self.of_negatives.scores

    @property
    def prevalence(self) -> float:
        """The share of cases that are actually positive."""
        return self.sampling.mean(self.actual)

    def take(self, rows: ArrayLike, *, as_positions: bool = False) -> Self:
        """Select some of the cases.

        Parameters
        ----------
        rows : array-like of int or of bool
            The positions of the cases, which may repeat, or a True or False for every case.
        as_positions : bool, default False
            Say that a 0 or a 1 for every case is meant as positions. Otherwise such a list raises an error, because it
            may have been meant as True and False.

        Returns
        -------
        Scores

        Examples
        --------
        >>> from edumetrics import Scores
        >>> scores = Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4])
        >>> scores.take([0, 1]).values.tolist()
        [0.1, 0.8]
        >>> len(scores.take(scores.values > 0.3))
        3
        """
        picked, index = check_rows(rows, len(self), as_positions), self.origin.row_labels
        if picked.dtype == bool:
            require_matching_index(index, index_of(rows), "rows")
        origin = self.origin._replace(row_labels=None if index is None else index[picked])
        sampling = require_cases(self.sampling.take(picked))
        return self._from_cases(self.actual[picked], self.values[picked], sampling, self.words, origin)

    def at(self, threshold: float) -> Confusion:
        """Count the four outcomes at a threshold.

        Parameters
        ----------
        threshold : float
            A case is predicted positive if `score >= threshold`.

        Returns
        -------
        Confusion

        Examples
        --------
        >>> from edumetrics import Scores
        >>> scores = Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4])
        >>> scores.at(0.4)
        Confusion(tp=2, fp=1, fn=0, tn=1)
        """
        # Compare at the scores' own precision, as NumPy does: a float32 0.7 is less than Python's 0.7.
        cut = self.values.dtype.type(check_number(threshold, "threshold"))
        negatives, positives = self.of_negatives, self.of_positives
        totals = [negatives.unflagged(cut), negatives.flagged(cut), positives.unflagged(cut), positives.flagged(cut)]
        cases = None if self.sampling.is_simple else Cases(self.actual, self.values >= cut, self.sampling)
        return with_origin(Confusion._from_totals([each.item() for each in totals], self.words, cases), self.origin)

    @cached_property
    def roc(self) -> Roc:
        """The ROC curve: its `fpr`, `tpr` and `thresholds`, from the highest threshold down."""
        thresholds = np.append(math.inf, np.union1d(self.negatives, self.positives)[::-1])
        fpr, tpr = self.of_negatives.share_flagged(thresholds), self.of_positives.share_flagged(thresholds)
        return Roc(fpr, tpr, thresholds)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve. Also called AUROC or the c-statistic.

        It is the share of positive–negative pairs in which the positive scores higher. A tie counts as a half.
        """
        if self.sampling.sizes is not None:
            return self.of_positives.mean(self.of_negatives.share_beaten_by(self.positives))
        wins, ties = count_wins_and_ties(self.actual, self.values)
        positives = int(np.count_nonzero(self.actual))
        return share(wins + ties / 2, of=positives * (len(self) - positives))

    def auc_interval(self, level: float = 0.95, *, method: str = "adjusted") -> intervals.Interval:
        """Compute a confidence interval for the AUC.

        Parameters
        ----------
        level : float, default=0.95
            The confidence level, between 0 and 1.
        method : {"adjusted", "delong"}, default="adjusted"
            "delong" is the AUC plus or minus 1.96 of DeLong's standard errors, as R's pROC prints it. Its coverage is
            too low with few cases, or near an AUC of 1. "adjusted" corrects that. With many cases the two agree.

        Returns
        -------
        Interval
            Its `low` and `high` ends. It is withheld if a class has fewer than 2 cases, or clusters: both ends are
            then `nan`.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> low, high = datasets.heart().scores().auc_interval()
        >>> round(low, 2), round(high, 2)
        (0.81, 0.84)
        """
        level, method = check_level(level), check_choice(method, "method", delong.METHODS)
        if min(self.sampling.units(self.actual), self.sampling.units(~self.actual)) < 2:
            return intervals.withhold(f"a class has fewer than 2 {self.sampling.unit_name}")
        error = math.sqrt(delong.auc_variance(self._placements(), self.actual, self.sampling))
        if method == "delong":
            return intervals.normal_interval(self.auc, error, level, low=0, high=1)
        return delong.adjusted_interval(self.auc, error, delong.smaller_class(self.actual, self.sampling), level)

    def _placements(self) -> Floats:
        """DeLong's placement values: for each case, the share of its pairs that are in the right order."""
        placements = np.empty(len(self))
        placements[self.actual] = self.of_negatives.share_beaten_by(self.values[self.actual])
        placements[~self.actual] = 1 - self.of_positives.share_beaten_by(self.values[~self.actual])
        return placements

    @cached_property
    def pr(self) -> PrecisionRecall:
        """The precision-recall curve: its `precision`, `recall` and `thresholds`, from the highest threshold down."""
        thresholds = self.roc.thresholds[1:]
        tp, fp = self.of_positives.flagged(thresholds), self.of_negatives.flagged(thresholds)
        return PrecisionRecall(tp / (tp + fp), self.roc.tpr[1:], thresholds)

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision when the threshold is at that case's score. Also called AP."""
        tp, fp = self.of_positives.flagged_at_own_scores(), self.of_negatives.flagged(self.positives)
        return self.of_positives.mean(tp / (tp + fp))

    def cheapest_threshold(self, fp_cost: float, fn_cost: float) -> float:
        """Find the threshold with the lowest total cost on these cases.

        Parameters
        ----------
        fp_cost : float
            The cost of one false positive, 0 or more.
        fn_cost : float
            The cost of one false negative, 0 or more.

        Returns
        -------
        float
            One of the scores, or `inf` if predicting every case negative has the lowest cost. If several thresholds
            have the same cost, it is the highest of them.

        Examples
        --------
        >>> from edumetrics import Scores
        >>> scores = Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4])
        >>> scores.cheapest_threshold(fp_cost=1, fn_cost=5)
        0.4
        """
        fp_cost, fn_cost = check_costs(fp_cost, fn_cost)
        thresholds = self.roc.thresholds
        fp, fn = self.of_negatives.flagged(thresholds), self.of_positives.unflagged(thresholds)
        cost = fp * fp_cost + fn * fn_cost
        is_cheapest = np.isclose(cost, cost.min(), rtol=1e-13, atol=0)  # so that 3 × 0.1 ties with 0.3
        return float(thresholds[is_cheapest.argmax()])

    @cached_property
    def brier(self) -> float:
        """The mean of (probability − outcome)², where the outcome is 1 or 0: the Brier score. Lower is better."""
        return self.sampling.mean((check_probabilities(self.values) - self.actual) ** 2)

    @cached_property
    def log_loss(self) -> float:
        """The mean of −ln(the probability given to the actual class). Also called cross-entropy.

        It is infinite if any case's actual class was given a probability of 0.
        """
        probabilities = check_probabilities(self.values)
        with np.errstate(divide="ignore"):
            return self.sampling.mean(-np.log(np.where(self.actual, probabilities, 1 - probabilities)))

    def reliability(self, bins: int = 10, strategy: str = "uniform") -> Reliability:
        """Group the cases into bins by their probability, for a calibration curve (reliability diagram).

        A score on the edge between two bins goes in the lower one, so equal scores stay together.

        Parameters
        ----------
        bins : int, default=10
            The number of bins.
        strategy : {"uniform", "quantile"}, default="uniform"
            Whether the bins are equally wide, or hold about equally many cases.

        Returns
        -------
        Reliability
            The `mean_score`, the `share_positive` and the number of `cases`, for each bin that is not empty.

        Examples
        --------
        >>> from edumetrics import Scores
        >>> scores = Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4])
        >>> scores.reliability(bins=2).mean_score.tolist()
        [0.25, 0.7]
        """
        probabilities = check_probabilities(self.values)
        edges: Floats = np.linspace(0, 1, check_whole_number(1, bins, "bins") + 1)
        if check_choice(strategy, "strategy", ("uniform", "quantile")) == "quantile":
            edges = self.sampling.quantiles(probabilities, edges)
        bin_of_row, sizes = edges[1:-1].searchsorted(probabilities), self.sampling.sizes
        cases = self.sampling.totals(bin_of_row, bins)
        mean_score, share_positive = (
            np.bincount(bin_of_row, each if sizes is None else each * sizes, bins)[cases > 0] / cases[cases > 0]
            for each in (probabilities, self.actual)
        )
        return Reliability(mean_score, share_positive, cases[cases > 0])

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        positives, negatives = self.sampling.cases(self.actual), self.sampling.cases(~self.actual)
        classes = f"{positives:,} {self.words.positives} and {negatives:,} {self.words.negatives}"
        return f"<Scores of {classes}{self.sampling.remark}>"


def models_by_name(scores: Scores | Mapping[str, Scores], unnamed: str = "") -> dict[str, Scores]:
    """One model or several, as a dictionary."""
    models = scores if isinstance(scores, Mapping) else {unnamed: scores}
    example = 'Scores(actual, scores), or several by name: {"tree": Scores(actual, scores)}'
    if not models:
        raise ValueError(f"No models were given. Pass {example}.")
    return {str(name): check_type(model, Scores, example) for name, model in models.items()}
