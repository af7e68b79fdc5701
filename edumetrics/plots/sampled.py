"""What pictures and labs need to know about rows that have counts or weights."""

import numpy as np

from edumetrics.metrics import Confusion, MulticlassConfusion, Scores
from edumetrics.metrics.sampling import Sampling

Data = Scores | Confusion | MulticlassConfusion


def is_weighted(data: Data) -> bool:
    """A matrix may not keep its rows, but only a sum of weights is a float."""
    return data.sampling.weights is not None if isinstance(data, Scores) else isinstance(data.total, float)


def weighted_note(data: Data) -> str:
    """What to add after a sentence that gives numbers of cases."""
    return " The numbers of cases are weighted." if is_weighted(data) else ""


def case_count(scores: Scores) -> int:
    """The number of cases that were sampled, whatever their weights."""
    return scores.sampling.cases(np.ones(len(scores), bool))


def require_unweighted(data: Data, user: str, advice: str) -> None:
    """For a picture of single cases. It has no interval, so clusters do not matter."""
    if is_weighted(data):
        raise ValueError(f"{user} cannot allow for weights. {advice}")


def without_empty_rows(scores: Scores) -> Scores:
    """Leave out the rows whose count or weight is 0."""
    sizes = scores.sampling.sizes
    return scores if sizes is None or sizes.all() else scores.take(sizes > 0)


def repeated_rows(scores: Scores) -> Scores:
    """A row for each case. Check `case_count` first, because counts can be very large."""
    if (counts := scores.sampling.counts) is None:
        return scores
    cases = scores.take(np.arange(len(scores)).repeat(counts), as_positions=True)
    sampling = Sampling(None, cases.sampling.weights, cases.sampling.clusters)
    return Scores._from_cases(cases.actual, cases.values, sampling, cases.words, cases.origin)
