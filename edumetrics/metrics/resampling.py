"""The bootstrap: an interval for any metric, from test sets redrawn out of the one that we have."""

import math
import warnings
from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from edumetrics._checks import check_choice, check_level, check_type, check_whole_number
from edumetrics._types import Floats
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.intervals import UNDEFINED, Interval, warn_if_small
from edumetrics.metrics.multiclass import MulticlassConfusion
from edumetrics.metrics.scores import Scores

OF_SCORES = ("auc", "average_precision", "brier", "log_loss")
OF_CLASSES = ("accuracy", "kappa")
Data = Confusion | MulticlassConfusion | Scores


class Bootstrap(NamedTuple):
    interval: Interval
    values: Floats
    """The metric on each redrawn test set where it was defined."""


def bootstrap(
    data: Data,
    metric: str | Callable[[Any], float],
    level: float = 0.95,
    *,
    resamples: int = 2000,
    seed: int = 0,
) -> Bootstrap:
    """The middle `level` of a metric's values over redrawn test sets. Name the metric, or give a function of `data`."""
    if not isinstance(data, Confusion | MulticlassConfusion):
        check_type(data, Scores, "Scores(actual, scores), or a confusion matrix")
    names = OF_SCORES if isinstance(data, Scores) else FORMULAS if isinstance(data, Confusion) else OF_CLASSES
    measure = metric if callable(metric) else attrgetter(check_choice(metric, "metric", names))
    tail, resamples = (1 - check_level(level)) / 2, check_whole_number(100, resamples, "resamples")
    random = np.random.default_rng(check_whole_number(0, seed, "seed"))
    sizes = [len(data.negatives), len(data.positives)] if isinstance(data, Scores) else data.matrix.sum(axis=1).tolist()
    if isinstance(data, MulticlassConfusion):
        sizes = [size for size in sizes if size] or [0]
    warn_if_small(min(sizes), stacklevel=3)
    if min(sizes) < 2 or math.isnan(measure(data)):
        return Bootstrap(UNDEFINED, np.array([]))
    values = np.array([measure(redrawn(data, random)) for _ in range(resamples)], dtype=float)
    values = values[~np.isnan(values)]
    if len(values) < resamples:
        left_out = f"{resamples - len(values):,} of the {resamples:,}"
        warnings.warn(f"The metric was undefined on {left_out} resamples, which were left out.", stacklevel=2)
    low, high = np.quantile(values, [tail, 1 - tail], method="inverted_cdf").tolist() if len(values) else UNDEFINED
    if low == high:
        warnings.warn("The resamples show zero variance, so the interval has no width. Do not trust it.", stacklevel=2)
    return Bootstrap(Interval(low, high), values)


def redrawn(data: Data, random: np.random.Generator) -> Data:
    """As many cases again, each picked at random from all of them, so that some repeat and some are left out."""
    if isinstance(data, Scores):
        return data._take(random.integers(len(data), size=len(data)))
    cells = random.multinomial(data.total, data.matrix.ravel() / data.total)  # the same, without the cases
    if isinstance(data, MulticlassConfusion):
        return MulticlassConfusion(data.labels, cells.reshape(data.matrix.shape))
    tn, fp, fn, tp = cells
    return Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
