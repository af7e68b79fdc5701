"""The bootstrap: an interval for any metric, from random resamples of the test set."""

import math
from collections.abc import Callable, Collection
from operator import attrgetter
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from edumetrics._checks import check_level, check_type, check_whole_number
from edumetrics._types import Floats
from edumetrics.metrics.confusion import Confusion
from edumetrics.metrics.effective_counts import clusters_behind_variance, effective_count, widening
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.intervals import UNDEFINED, Interval, critical_value, withhold
from edumetrics.metrics.metric_names import check_metric
from edumetrics.metrics.multiclass import MulticlassConfusion
from edumetrics.metrics.multiclass_scores import MulticlassScores
from edumetrics.metrics.multilabel import MultilabelConfusion
from edumetrics.metrics.resamples import Data, draw, source_of
from edumetrics.metrics.sampling import Sampling
from edumetrics.metrics.scores import Scores

METRIC_NAMES: dict[type, Collection[str]] = {
    Confusion: FORMULAS,
    Scores: ("auc", "average_precision", "brier", "log_loss"),
    MulticlassConfusion: ("accuracy", "kappa"),
    MulticlassScores: ("log_loss",),
    MultilabelConfusion: ("exact_match", "hamming_loss"),
}
BIAS_RESAMPLES = 400
MIN_UNITS = 5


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

    If the rows have clusters, whole clusters are resampled. Each resampled case keeps its weight.

    Parameters
    ----------
    data : Scores, Confusion, MulticlassConfusion, MulticlassScores or MultilabelConfusion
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
    kind = next((each for each in METRIC_NAMES if isinstance(data, each)), Scores)
    check_type(data, kind, "Scores(actual, scores), or a confusion matrix")
    measure = metric if callable(metric) else attrgetter(check_metric(metric, METRIC_NAMES[kind]))
    level, resamples = check_level(level), check_whole_number(100, resamples, "resamples")
    seed = check_whole_number(0, seed, "seed")
    return bootstrap_several(data, lambda each: {"": measure(each)}, level, resamples, seed)[""]


def bootstrap_several(
    data: Data, measure: Callable[[Any], dict[str, float]], level: float = 0.95, resamples: int = 2000, seed: int = 0
) -> dict[str, Bootstrap]:
    """The intervals of several metrics, from one set of resamples. `measure` gives each metric's value by name."""
    estimates = measure(data)
    if (reason := why_too_few(data)) or all(map(math.isnan, estimates.values())):
        return dict.fromkeys(estimates, Bootstrap(withhold(reason or "the metric is undefined"), np.array([])))
    source, random, factor = source_of(data), np.random.default_rng(seed), widening_for(data.sampling, level)
    drawn = [measure(each) for each in draw(source, resamples, random)]
    plain = [measure(each) for each in draw(source._replace(imaginary=[]), BIAS_RESAMPLES, random)]
    results = {}
    for name, estimate in estimates.items():
        values, plain_values = (np.array([each[name] for each in samples], float) for samples in (drawn, plain))
        interval = (
            UNDEFINED if math.isnan(estimate) else percentile_interval(estimate, values, plain_values, level, factor)
        )
        results[name] = Bootstrap(interval, values[~np.isnan(values)])
    return results


def why_too_few(data: Data) -> str:
    sampling = data.sampling
    if isinstance(data, Confusion):
        fewest = min(data._units_in({"tp", "fn"}), data._units_in({"fp", "tn"}))
    elif isinstance(data, Scores):
        fewest = min(sampling.units(data.actual), sampling.units(~data.actual))
    else:
        fewest = data.total if sampling.is_simple else 2
    if fewest < 2:
        return f"a class has fewer than 2 {sampling.unit_name}"
    if unequal_units(sampling) < MIN_UNITS:
        return f"the rows are worth fewer than {MIN_UNITS} independent {sampling.unit_name}"
    return ""


def widening_for(sampling: Sampling, level: float) -> float:
    """Resamples of a few clusters, or of a few heavy cases, vary too little. So a larger part of them is used."""
    if math.isinf(units := unequal_units(sampling)):
        return 1
    if sampling.clusters is not None:
        # The half comes from simulations in which the largest clusters have the most errors.
        units = min(units, max(4, clusters_behind_variance(sampling, np.ones(len(sampling.clusters), bool)) / 2))
    return widening(units, level)


def unequal_units(sampling: Sampling) -> float:
    """The effective number of units, if there are clusters or unequal weights. Otherwise it needs no allowance."""
    if sampling.clusters is not None:
        return effective_count(sampling, np.ones(len(sampling.clusters), bool))
    if sampling.weights is not None and np.ptp(sampling.weights):
        return effective_count(sampling, np.ones(len(sampling.weights), bool))
    return math.inf


def percentile_interval(
    estimate: float, values: Floats, plain_values: ArrayLike, level: float, factor: float
) -> Interval:
    """The middle part of the values. `plain_values` come from resamples with no imaginary cases, and show the bias."""
    if np.mean(~np.isfinite(values)) >= (1 - level) / 2:
        return withhold("the metric is undefined or infinite in too many bootstrap samples")
    values, plain = np.ma.masked_invalid(values).compressed(), np.ma.masked_invalid(plain_values)
    bias = (plain.mean() - estimate) / values.std() if np.ptp(values) > 1e-12 * abs(estimate) else 0
    if not abs(bias) <= 0.6:  # in standard errors
        return withhold("the metric is strongly biased with so few cases in each class")
    # The estimate is biased, and resampling adds the same bias again. So the correction is twice the bias.
    shift, z = -2 * bias if abs(bias) > 0.15 else 0, factor * critical_value(level)
    tails = [NormalDist().cdf(-z + min(shift, 0)), NormalDist().cdf(z + max(shift, 0))]
    low, high = np.quantile(values, tails, method="inverted_cdf").tolist()
    if math.isclose(low, high):
        return withhold("the metric is the same in almost every bootstrap sample")
    return Interval(min(low, float(estimate)), max(high, float(estimate)))
