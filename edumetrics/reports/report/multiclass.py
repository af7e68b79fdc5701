"""The numbers and the picture in a report on more than two classes."""

import warnings
from typing import Any

import numpy as np

from edumetrics import plots
from edumetrics.metrics import MulticlassConfusion
from edumetrics.metrics.intervals import Interval, wilson
from edumetrics.plots.class_matrix import MAX_DRAWN_CLASSES

METRIC_NAMES = {"precision": "precision", "recall": "recall", "f1": "F1"}
MAX_CONFUSIONS = 10


def summary(counts: MulticlassConfusion) -> dict[str, Any]:
    sizes = counts.matrix.sum(axis=1)
    values = {"accuracy": counts.accuracy, "kappa": counts.kappa}
    for how in ("macro", "weighted"):
        values |= {f"{how} {name}": counts.average(metric, how) for metric, name in METRIC_NAMES.items()}
    intervals = bootstrap_averages(counts)
    intervals["accuracy"] = intervals["weighted recall"] = wilson(int(counts.matrix.trace()), counts.total)  # equal
    return {
        "class_count": np.count_nonzero(sizes),
        "largest_class": counts.labels[sizes.argmax()],
        "baseline": sizes.max() / counts.total,
        "picture": class_picture(counts),
        "rows": [(name, value, intervals[name]) for name, value in values.items()],
        "confusions": largest_confusions(counts),
    }


def class_picture(counts: MulticlassConfusion) -> plots.Drawing | None:
    return plots.class_matrix(counts) if len(counts.labels) <= MAX_DRAWN_CLASSES else None


def largest_confusions(counts: MulticlassConfusion) -> list[tuple[Any, Any, int, float]]:
    """The actual class, the predicted class, the number of such mistakes, and their share of the actual class."""
    matrix, labels = counts.matrix, counts.labels
    mistakes = [(row, column) for row, column in np.argwhere(matrix).tolist() if row != column]
    mistakes.sort(key=lambda cell: -matrix[cell])
    return [
        (labels[row], labels[column], matrix[row, column], matrix[row, column] / matrix[row].sum())
        for row, column in mistakes[:MAX_CONFUSIONS]
    ]


def bootstrap_averages(counts: MulticlassConfusion, resamples: int = 2000) -> dict[str, Interval]:
    """What `bootstrap` gives for each average, from one set of resamples and fast enough for a thousand classes."""
    rows, columns = counts.matrix.nonzero()
    total, size = counts.total, len(counts.labels)
    shares, random = counts.matrix[rows, columns] / total, np.random.default_rng(0)

    def resample() -> dict[str, float]:
        cells = random.multinomial(total, shares)
        actual, predicted = np.bincount(rows, cells, size), np.bincount(columns, cells, size)
        correct, by_chance = np.bincount(rows, cells * (rows == columns), size), actual @ predicted
        values = {"kappa": (total * correct.sum() - by_chance) / (total**2 - by_chance)}
        by_class = {
            "precision": correct / predicted,
            "recall": correct / actual,
            "F1": 2 * correct / (actual + predicted),
        }
        for name, each in by_class.items():
            values[f"macro {name}"] = np.nanmean(each)
            values[f"weighted {name}"] = np.nansum(each * actual) / actual[~np.isnan(each)].sum()
        return values

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # 0 / 0 is undefined, as elsewhere
        draws = [resample() for _ in range(resamples)]
        return {
            name: Interval(*np.nanquantile([each[name] for each in draws], [0.025, 0.975], method="inverted_cdf"))
            for name in draws[0]
        }
