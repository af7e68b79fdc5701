"""The bootstrap: an interval for any metric, from random resamples of the test set."""

import math
from collections.abc import Callable, Collection, Iterator
from operator import attrgetter
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_level, check_type, check_whole_number
from edumetrics._types import Floats
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.intervals import Interval, critical_value, withhold
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.multiclass import Cells, MulticlassConfusion
from edumetrics.metrics.scores import Scores

SCORE_METRICS = ("auc", "average_precision", "brier", "log_loss")
MULTICLASS_METRICS = ("accuracy", "kappa")
BIAS_RESAMPLES = 400
Data = Confusion | MulticlassConfusion | Scores


class Bootstrap(NamedTuple):
    interval: Interval
    values: Floats
    """The metric on each resample where it was defined."""


def bootstrap(
    data: Data,
    metric: str | Callable[[Any], float],
    level: float = 0.95,
    *,
    resamples: int = 2000,
    seed: int = 0,
) -> Bootstrap:
    """Compute a confidence interval for any metric, by resampling the cases with replacement.

    This is the percentile bootstrap, with two changes that keep its coverage with few cases. The resamples can also
    contain a few imaginary cases, both right and wrong, because a small test set may have no errors to copy. And the
    interval is widened if resampling makes the metric too high or too low on average (bias).

    Parameters
    ----------
    data : Scores, Confusion or MulticlassConfusion
        The results on the test set.
    metric : str or callable
        A metric's name, such as "f1" or "AUC", or a function that takes an object like `data` and returns a number.
    level : float, default=0.95
        The confidence level, between 0 and 1.
    resamples : int, default=2000
        The number of resamples, 100 or more.
    seed : int, default=0
        The seed for the random numbers. The same seed gives the same result.

    Returns
    -------
    Bootstrap
        The `interval`, and the metric's `values` on the resamples. The interval is withheld if one of two classes has
        fewer than 2 cases, or if the metric is often undefined, strongly biased, or the same on almost every resample.
        Both ends are then `nan`, and its `reason` says why.

    Examples
    --------
    >>> from edumetrics import Confusion, bootstrap
    >>> low, high = bootstrap(Confusion(tp=60, fp=30, fn=20, tn=90), "f1").interval
    >>> round(low, 1), round(high, 1)
    (0.6, 0.8)
    """
    names: Collection[str]
    if isinstance(data, Confusion):
        names, lacks_cases = FORMULAS, min(data.tp + data.fn, data.fp + data.tn) < 2
    elif isinstance(data, MulticlassConfusion):
        names, lacks_cases = MULTICLASS_METRICS, data.total < 2
    else:
        check_type(data, Scores, "Scores(actual, scores), or a confusion matrix")
        names, lacks_cases = SCORE_METRICS, min(len(data.negatives), len(data.positives)) < 2
    measure = metric if callable(metric) else attrgetter(check_metric(metric, names))
    level, resamples = check_level(level), check_whole_number(100, resamples, "resamples")
    random = np.random.default_rng(check_whole_number(0, seed, "seed"))
    if lacks_cases:
        return Bootstrap(withhold("a class has fewer than 2 cases"), np.array([]))
    if math.isnan(estimate := measure(data)):
        return Bootstrap(withhold("the metric is undefined"), np.array([]))
    values = np.array([measure(each) for each in draw(data, resamples, random, imaginary=True)], dtype=float)
    plain_values = [measure(each) for each in draw(data, BIAS_RESAMPLES, random, imaginary=False)]
    return Bootstrap(percentile_interval(estimate, values, plain_values, level), values[~np.isnan(values)])


def percentile_interval(estimate: float, values: Floats, plain_values: ArrayLike, level: float) -> Interval:
    """The middle part of the values. `plain_values` come from resamples with no imaginary cases, and show the bias."""
    if np.mean(~np.isfinite(values)) >= (1 - level) / 2:
        return withhold("the metric is undefined or infinite in too many bootstrap samples")
    values, plain = np.ma.masked_invalid(values).compressed(), np.ma.masked_invalid(plain_values)
    bias = (plain.mean() - estimate) / values.std() if np.ptp(values) > 1e-12 * abs(estimate) else 0
    if not abs(bias) <= 0.6:  # in standard errors
        return withhold("the metric is strongly biased with so few cases in each class")
    # The estimate is biased, and resampling adds the same bias again. So the correction is twice the bias.
    shift, z = -2 * bias if abs(bias) > 0.15 else 0, critical_value(level)
    tails = [NormalDist().cdf(-z + min(shift, 0)), NormalDist().cdf(z + max(shift, 0))]
    low, high = np.quantile(values, tails, method="inverted_cdf").tolist()
    if math.isclose(low, high):
        return withhold("the metric is the same in almost every bootstrap sample")
    return Interval(min(low, float(estimate)), max(high, float(estimate)))


# "np.random.Generator" is quoted, or importing the package would load numpy.random.
def draw(data: Data, resamples: int, random: "np.random.Generator", imaginary: bool) -> Iterator[Data]:
    """Samples as large as the test set, drawn with replacement."""
    if isinstance(data, Scores):
        return draw_scores(data, resamples, random, imaginary)
    if isinstance(data, Confusion):
        return draw_counts(data, resamples, random, imaginary)
    return draw_classes(data, resamples, random, imaginary)


def draw_scores(data: Scores, resamples: int, random: "np.random.Generator", imaginary: bool) -> Iterator[Scores]:
    """The imaginary cases are a positive and a negative with the lowest score, and another two with the highest."""
    extremes = np.repeat([data.values.min(), data.values.max()], 2)
    actual, values = np.tile(data.actual, 2), np.tile(data.values, 2)  # so that an imaginary case has half the weight
    if imaginary:
        actual, values = np.append(actual, [True, False, True, False]), np.append(values, extremes)
    for _ in range(resamples):
        rows = random.integers(len(actual), size=len(data))
        yield data._with_cases(actual[rows], values[rows])


def draw_counts(data: Confusion, resamples: int, random: "np.random.Generator", imaginary: bool) -> Iterator[Confusion]:
    """An empty cell gets one imaginary case, and any other cell with fewer than 10 cases gets half of one."""
    cells = data.matrix.ravel()
    weights = cells + imaginary * np.select([cells == 0, cells < 10], [1, 0.5])
    for tn, fp, fn, tp in random.multinomial(data.total, weights / weights.sum(), resamples).tolist():
        yield Confusion(tp=tp, fp=fp, fn=fn, tn=tn)


def draw_classes(
    data: MulticlassConfusion, resamples: int, random: "np.random.Generator", imaginary: bool
) -> Iterator[MulticlassConfusion]:
    """The smallest classes share one imaginary case that is right, and one that is wrong."""
    rows, columns, counts = data._cells
    weights = counts.astype(float)
    if imaginary:
        present = np.flatnonzero(data._actual)
        small = present[np.argsort(data._actual[present], kind="stable")[:10]]
        others, shares = np.roll(small, -1), 1 / data._actual[small] / np.sum(1 / data._actual[small])
        rows, columns = np.concatenate([rows, small, small, others]), np.concatenate([columns, small, others, small])
        weights = np.concatenate([weights, shares, shares / 2, shares / 2])
    size = len(data.labels)
    cells, position = np.unique(rows * size + columns, return_inverse=True)  # a cell must be listed only once
    rows, columns, shares = cells // size, cells % size, np.bincount(position, weights) / weights.sum()
    for _ in range(resamples):
        drawn = random.multinomial(data.total, shares)
        yield MulticlassConfusion._from_cells(data.labels, Cells(rows, columns, drawn))
