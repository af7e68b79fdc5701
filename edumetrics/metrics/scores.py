"""A model's scores beside the truth: every threshold at once."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from edumetrics._checks import (
    check_choice,
    check_costs,
    check_number,
    check_probabilities,
    check_rows,
    check_type,
    check_whole_number,
)
from edumetrics._types import Booleans, Floats, Label
from edumetrics.metrics import intervals
from edumetrics.metrics.columns import index_of
from edumetrics.metrics.confusion import Confusion, share
from edumetrics.metrics.labels import scored_cases
from edumetrics.metrics.origin import Origin, traced
from edumetrics.metrics.pairs import wins_and_ties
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
    """Cases with their actual class and a score, where a higher score means "more likely positive".

    `actual` and `values` keep the order given. `positives` and `negatives` are each class's scores, sorted.
    """

    def __init__(
        self,
        actual: ArrayLike,
        scores: ArrayLike,
        positive: Label | None = None,
        *,
        words: Words | None = None,
    ) -> None:
        is_positive, values, label_words, label = scored_cases(actual, scores, positive)
        self._keep(is_positive, values, words or label_words, Origin(label, row_labels=index_of(actual, scores)))

    def _keep(self, actual: Booleans, values: Floats, words: Words, origin: Origin) -> None:
        self.actual, self.values, self.words, self.origin = actual, values, words, origin
        actual.flags.writeable = values.flags.writeable = False  # a change would leave the results out of date

    @cached_property
    def positives(self) -> Floats:
        return in_order(self.values.compress(self.actual))

    @cached_property
    def negatives(self) -> Floats:
        return in_order(self.values.compress(~self.actual))

    def take(self, rows: ArrayLike) -> Self:
        """Some of the cases, picked by position or by a True or False for each. A position may repeat."""
        return self._take(check_rows(rows, len(self)))

    def _take(self, picked: NDArray[Any]) -> Self:
        part = object.__new__(type(self))
        part._keep(self.actual[picked], self.values[picked], self.words, self.origin)
        return part

    def at(self, threshold: float) -> Confusion:
        """The counts when every case with `score >= threshold` is flagged."""
        # Compare at the scores' own precision, as NumPy does: a float32 0.7 is less than Python's 0.7.
        cut = self.values.dtype.type(check_number(threshold, "threshold"))
        fn, tn = int(self.positives.searchsorted(cut)), int(self.negatives.searchsorted(cut))
        counts = Confusion(tp=len(self.positives) - fn, fp=len(self.negatives) - tn, fn=fn, tn=tn, words=self.words)
        return traced(counts, self.origin)

    @cached_property
    def roc(self) -> Roc:
        """The false and true positive rates as the threshold sweeps down. Tied scores move together."""
        thresholds = np.append(math.inf, np.unique(self.values)[::-1])
        return Roc(share_flagged(self.negatives, thresholds), share_flagged(self.positives, thresholds), thresholds)

    @cached_property
    def auc(self) -> float:
        """Of all positive–negative pairs, the share in which the positive scores higher. A tie counts half."""
        wins, ties = wins_and_ties(self.actual, self.values)
        positives = int(np.count_nonzero(self.actual))
        return share(wins + ties / 2, of=positives * (len(self) - positives))

    def auc_interval(self, level: float = 0.95) -> intervals.Interval:
        """DeLong's interval. It warns where there is too little to go on."""
        error = intervals.delong_error(*intervals.placements(self.actual, self.values))
        return intervals.around(self.auc, error, level, low=0, high=1)

    @cached_property
    def pr(self) -> PrecisionRecall:
        """Precision and recall as the threshold sweeps down."""
        thresholds = self.roc.thresholds[1:]
        return PrecisionRecall(self._precision_at(thresholds), self.roc.tpr[1:], thresholds)

    @cached_property
    def average_precision(self) -> float:
        """The precision at the moment when each positive is caught, averaged over the positives."""
        return share(float(self._precision_at(self.positives).sum()), of=len(self.positives))

    def _precision_at(self, thresholds: Floats) -> Floats:
        tp, fp = flagged(self.positives, thresholds), flagged(self.negatives, thresholds)
        return tp / (tp + fp)

    def cheapest_threshold(self, fp_cost: float, fn_cost: float) -> float:
        """The threshold whose mistakes cost least on these cases: the highest on a tie, and inf to flag no one."""
        (fp_cost, fn_cost), thresholds = check_costs(fp_cost, fn_cost), self.roc.thresholds
        fp, fn = flagged(self.negatives, thresholds), len(self.positives) - flagged(self.positives, thresholds)
        cost = fp * fp_cost + fn * fn_cost
        return float(thresholds[np.isclose(cost, cost.min(), rtol=1e-13, atol=0).argmax()])  # 3 × 0.1 ties with 0.3

    @cached_property
    def brier(self) -> float:
        """The mean squared gap between the probability and the outcome, which is 1 or 0."""
        return float(np.mean((check_probabilities(self.values) - self.actual) ** 2))

    @cached_property
    def log_loss(self) -> float:
        """The mean of −ln(the probability given to what happened). One wrong certainty makes it infinite."""
        chance = check_probabilities(self.values)
        with np.errstate(divide="ignore"):
            return float(np.mean(-np.log(np.where(self.actual, chance, 1 - chance))))

    def reliability(self, bins: int = 10, strategy: str = "uniform") -> Reliability:
        """The cases grouped into bins of probability: equally wide, or with "quantile", about equally full.

        A score on an edge goes in the lower bin, so equal scores are never parted.
        """
        chance, edges = check_probabilities(self.values), np.linspace(0, 1, check_whole_number(1, bins, "bins") + 1)
        if check_choice(strategy, "strategy", ("uniform", "quantile")) == "quantile":
            edges = np.percentile(chance, 100 * edges)
        _, group, cases = np.unique(edges[1:-1].searchsorted(chance), return_inverse=True, return_counts=True)
        return Reliability(np.bincount(group, chance) / cases, np.bincount(group, self.actual) / cases, cases)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        words = self.words
        return f"<Scores of {len(self.positives):,} {words.positives} and {len(self.negatives):,} {words.negatives}>"


def by_name(scores: Scores | Mapping[str, Scores], unnamed: str = "") -> dict[str, Scores]:
    """One model or several, as a dictionary."""
    models = scores if isinstance(scores, Mapping) else {unnamed: scores}
    example = 'Scores(actual, scores), or several by name: {"tree": Scores(actual, scores)}'
    if not models:
        raise ValueError(f"No models were given. Pass {example}.")
    return {str(name): check_type(model, Scores, example) for name, model in models.items()}


def in_order(scores: Floats) -> Floats:
    scores.sort()
    scores.flags.writeable = False
    return scores


def flagged(sorted_scores: Floats, thresholds: Floats) -> NDArray[np.intp]:
    return len(sorted_scores) - sorted_scores.searchsorted(thresholds)


def share_flagged(sorted_scores: Floats, thresholds: Floats) -> Floats:
    return flagged(sorted_scores, thresholds) / (len(sorted_scores) or math.nan)
