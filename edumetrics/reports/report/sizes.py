"""How many cases and clusters were sampled. A sum of weights never answers that."""

import numpy as np
from numpy.typing import NDArray

from edumetrics._types import Integers
from edumetrics.metrics import Confusion, MulticlassConfusion
from edumetrics.metrics.sampling import Sampling
from edumetrics.reports.report.models import Predictions, row_count


def sample_sizes(model: Predictions) -> dict[str, int]:
    """The number of "cases", and of "clusters" if there are any."""
    if not model.sampling.given:
        return {"cases": row_count(model)}
    everything = np.ones(row_count(model), bool)
    return {"cases": model.sampling.cases(everything), model.sampling.unit_name: model.sampling.units(everything)}


def positive_cases(counts: Confusion) -> int:
    return counts.sampling.cases(counts.cases.actual) if counts.cases else int(counts.tp + counts.fn)


def units_with_each_code(sampling: Sampling, codes: Integers, length: int) -> NDArray[np.int64]:
    """The number of cases with each code, or of clusters if there are any. A cluster can have several codes."""
    used = sampling.used(np.ones(len(codes), bool))
    if sampling.clusters is None:
        return np.asarray(Sampling(sampling.counts).take(used).totals(codes[used], length))
    pairs = np.unique(sampling.clusters[used] * length + codes[used])
    return np.bincount(pairs % length, minlength=length)


def units_in_each_class(counts: MulticlassConfusion) -> NDArray[np.int64]:
    if counts.cases is None:
        return np.asarray(counts._actual)
    return units_with_each_code(counts.sampling, counts.cases.actual, len(counts.labels))
