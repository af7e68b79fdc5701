"""The bootstrap: an interval for any metric, from random resamples of the test set."""

import math
import warnings
from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from edumetrics._checks import check_level, check_type, check_whole_number
from edumetrics._types import Floats
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.intervals import UNDEFINED, Interval, warn_if_small
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.multiclass import MulticlassConfusion
from edumetrics.metrics.scores import Scores

SCORE_METRICS = ("auc", "average_precision", "brier", "log_loss")
MULTICLASS_METRICS = ("accuracy", "kappa")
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

    This is the percentile bootstrap. It warns if a class has fewer than 30 cases, if the metric is undefined on some
    resamples, or if the interval has no width.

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
        The `interval`, and the metric's `values` on the resamples.

    Examples
    --------
    >>> from edumetrics import Confusion, bootstrap
    >>> low, high = bootstrap(Confusion(tp=60, fp=30, fn=20, tn=90), "f1").interval
    >>> round(low, 1), round(high, 1)
    (0.6, 0.8)
    """
    names: Collection[str]
    if isinstance(data, Confusion):
        names, sizes = FORMULAS, data.matrix.sum(axis=1).tolist()
    elif isinstance(data, MulticlassConfusion):
        names, sizes = MULTICLASS_METRICS, [size for size in data.matrix.sum(axis=1).tolist() if size] or [0]
    else:
        check_type(data, Scores, "Scores(actual, scores), or a confusion matrix")
        names, sizes = SCORE_METRICS, [len(data.negatives), len(data.positives)]
    measure = metric if callable(metric) else attrgetter(check_metric(metric, names))
    tail = (1 - check_level(level)) / 2
    resamples = check_whole_number(100, resamples, "resamples")
    random = np.random.default_rng(check_whole_number(0, seed, "seed"))
    warn_if_small(min(sizes), stacklevel=3)
    if min(sizes) < 2 or math.isnan(measure(data)):
        return Bootstrap(UNDEFINED, np.array([]))
    values = np.array([measure(resample(data, random)) for _ in range(resamples)], dtype=float)
    values = values[~np.isnan(values)]
    if len(values) < resamples:
        left_out = f"{resamples - len(values):,} of the {resamples:,}"
        warnings.warn(f"The metric was undefined on {left_out} resamples, which were left out.", stacklevel=2)
    low, high = np.quantile(values, [tail, 1 - tail], method="inverted_cdf").tolist() if len(values) else UNDEFINED
    if low == high:
        warnings.warn("The resamples show zero variance, so the interval has no width. Do not trust it.", stacklevel=2)
    return Bootstrap(Interval(low, high), values)


def resample(data: Data, random: "np.random.Generator") -> Data:  # quoted, or it would load numpy.random
    """The same number of cases, drawn with replacement, so that some repeat and some are left out."""
    if isinstance(data, Scores):
        return data._take_unchecked(random.integers(len(data), size=len(data)))
    cells = random.multinomial(data.total, data.matrix.ravel() / data.total)  # the same, without the cases
    if isinstance(data, MulticlassConfusion):
        return MulticlassConfusion(data.labels, cells.reshape(data.matrix.shape))
    tn, fp, fn, tp = cells
    return Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
