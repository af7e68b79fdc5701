"""How the time grows with the number of classes."""

from collections.abc import Callable, Iterator
from statistics import median
from timeit import repeat

import numpy as np

from edumetrics import MulticlassConfusion
from edumetrics.reports import Report
from tools.bench.results import Result, at_most

CASES = 10_000


def milliseconds(use: Callable[[MulticlassConfusion], object], classes: int) -> float:
    """The time from two columns of labels, about 70% of which agree, to the result."""
    random = np.random.default_rng(0)
    names = np.array([f"class {number}" for number in range(classes)])
    actual = np.resize(names, CASES)
    predicted = np.where(random.random(CASES) < 0.7, actual, random.choice(names, CASES))
    return 1000 * median(repeat(lambda: use(MulticlassConfusion.from_labels(actual, predicted)), repeat=3, number=1))


def measure() -> Iterator[Result]:
    averages = [milliseconds(lambda counts: counts.average("f1"), classes) for classes in (5000, 500)]
    reports = [milliseconds(lambda counts: Report(counts).html, classes) for classes in (5000, 500)]
    yield at_most("Macro F1 on 5,000 classes, against 500", averages[0], averages[1], 10)
    yield at_most("A report on 5,000 classes, against 500", reports[0], reports[1], 10)
    yield Result("A report on 5,000 classes", f"{reports[0] / 1000:.1f} s", "under 10 s", reports[0] < 10_000)
