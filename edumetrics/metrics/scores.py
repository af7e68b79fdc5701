"""A model's scores with the actual classes, and the metrics that look at every threshold."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple, Self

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
from edumetrics.metrics.cases import scored_cases
from edumetrics.metrics.columns import index_of, require_matching_index
from edumetrics.metrics.confusion import Confusion, share
from edumetrics.metrics.origin import Origin, with_origin
from edumetrics.metrics.pair_counting import count_wins_and_ties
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
    cases: NDArray[np.intp]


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
    """

    def __init__(
        self,
        actual: ArrayLike,
        scores: ArrayLike,
        positive: Label | None = None,
        *,
        labels: ArrayLike | None = None,
        words: Words | None = None,
    ) -> None:
        is_positive, values, label_words, origin, _ = scored_cases(actual, scores, positive, labels)
        self._set_cases(is_positive, values, words or label_words, origin)

    def _set_cases(self, actual: Booleans, values: Floats, words: Words, origin: Origin) -> None:
        self.actual, self.values, self.words, self.origin = actual, values, words, origin
        actual.flags.writeable = values.flags.writeable = False  # a change would leave the results out of date

    @cached_property
    def positives(self) -> Floats:
        """The scores of the positive cases, from lowest to highest."""
        return sorted_read_only(self.values.compress(self.actual))

    @cached_property
    def negatives(self) -> Floats:
        """The scores of the negative cases, from lowest to highest."""
        return sorted_read_only(self.values.compress(~self.actual))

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
        return with_origin(self._with_cases(self.actual[picked], self.values[picked]), origin)

    def _with_cases(self, actual: Booleans, values: Floats) -> Self:
        part = object.__new__(type(self))  # __init__ would repeat its checks and warnings for every resample
        part._set_cases(actual, values, self.words, self.origin)
        return part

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
        fn, tn = int(self.positives.searchsorted(cut)), int(self.negatives.searchsorted(cut))
        counts = Confusion(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn, words=self.words)
        return with_origin(counts, self.origin)

    @cached_property
    def roc(self) -> Roc:
        """The ROC curve: its `fpr`, `tpr` and `thresholds`, from the highest threshold down."""
        thresholds = np.append(math.inf, np.unique(self.values)[::-1])
        return Roc(share_flagged(self.negatives, thresholds), share_flagged(self.positives, thresholds), thresholds)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve. Also called AUROC or the c-statistic.

        It is the share of positive–negative pairs in which the positive scores higher. A tie counts as a half.
        """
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
            Its `low` and `high` ends. It is withheld if a class has fewer than 2 cases: both ends are then `nan`.

        Examples
        --------
        >>> from edumetrics import datasets
        >>> low, high = datasets.heart().scores().auc_interval()
        >>> round(low, 2), round(high, 2)
        (0.81, 0.84)
        """
        level, method = check_level(level), check_choice(method, "method", delong.METHODS)
        smaller_class = min(len(self.positives), len(self.negatives))
        if smaller_class < 2:
            return intervals.withhold("a class has fewer than 2 cases")
        error = math.sqrt(delong.auc_variance(*delong.placements(self.actual, self.values)))
        if method == "delong":
            return intervals.normal_interval(self.auc, error, level, low=0, high=1)
        return delong.adjusted_interval(self.auc, error, smaller_class, level)

    @cached_property
    def pr(self) -> PrecisionRecall:
        """The precision-recall curve: its `precision`, `recall` and `thresholds`, from the highest threshold down."""
        thresholds = self.roc.thresholds[1:]
        return PrecisionRecall(self._precision_at(thresholds), self.roc.tpr[1:], thresholds)

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision when the threshold is at that case's score. Also called AP."""
        return share(float(self._precision_at(self.positives).sum()), of=len(self.positives))

    def _precision_at(self, thresholds: Floats) -> Floats:
        tp, fp = count_flagged(self.positives, thresholds), count_flagged(self.negatives, thresholds)
        return tp / (tp + fp)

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
        fp = count_flagged(self.negatives, thresholds)
        fn = len(self.positives) - count_flagged(self.positives, thresholds)
        cost = fp * fp_cost + fn * fn_cost
        is_cheapest = np.isclose(cost, cost.min(), rtol=1e-13, atol=0)  # so that 3 × 0.1 ties with 0.3
        return float(thresholds[is_cheapest.argmax()])

    @cached_property
    def brier(self) -> float:
        """The mean of (probability − outcome)², where the outcome is 1 or 0: the Brier score. Lower is better."""
        return float(np.mean((check_probabilities(self.values) - self.actual) ** 2))

    @cached_property
    def log_loss(self) -> float:
        """The mean of −ln(the probability given to the actual class). Also called cross-entropy.

        It is infinite if any case's actual class was given a probability of 0.
        """
        probabilities = check_probabilities(self.values)
        with np.errstate(divide="ignore"):
            return float(np.mean(-np.log(np.where(self.actual, probabilities, 1 - probabilities))))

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
        edges = np.linspace(0, 1, check_whole_number(1, bins, "bins") + 1)
        if check_choice(strategy, "strategy", ("uniform", "quantile")) == "quantile":
            edges = np.percentile(probabilities, 100 * edges)
        _, group, cases = np.unique(edges[1:-1].searchsorted(probabilities), return_inverse=True, return_counts=True)
        return Reliability(np.bincount(group, probabilities) / cases, np.bincount(group, self.actual) / cases, cases)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        words = self.words
        return f"<Scores of {len(self.positives):,} {words.positives} and {len(self.negatives):,} {words.negatives}>"


def models_by_name(scores: Scores | Mapping[str, Scores], unnamed: str = "") -> dict[str, Scores]:
    """One model or several, as a dictionary."""
    models = scores if isinstance(scores, Mapping) else {unnamed: scores}
    example = 'Scores(actual, scores), or several by name: {"tree": Scores(actual, scores)}'
    if not models:
        raise ValueError(f"No models were given. Pass {example}.")
    return {str(name): check_type(model, Scores, example) for name, model in models.items()}


def sorted_read_only(scores: Floats) -> Floats:
    scores.sort()
    scores.flags.writeable = False
    return scores


def count_flagged(sorted_scores: Floats, thresholds: Floats) -> NDArray[np.intp]:
    return len(sorted_scores) - sorted_scores.searchsorted(thresholds)


def share_flagged(sorted_scores: Floats, thresholds: Floats) -> Floats:
    return count_flagged(sorted_scores, thresholds) / (len(sorted_scores) or math.nan)
