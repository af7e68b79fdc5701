"""A report's sections on more than two classes."""

import math
import warnings
from collections.abc import Iterator

import numpy as np

from edumetrics import plots
from edumetrics._text import decimal, listed, percent
from edumetrics.metrics import MulticlassConfusion
from edumetrics.metrics.intervals import SMALL_CLASS, Interval, wilson
from edumetrics.plots.class_matrix import MAX_DRAWN_CLASSES
from edumetrics.reports.markup import Part, heading, paragraph, table
from edumetrics.reports.sections import span

METRICS = {"precision": "precision", "recall": "recall", "f1": "F1"}
MOST_CONFUSIONS, FEW_MISTAKES = 10, 10


def about_classes(counts: MulticlassConfusion) -> Iterator[str]:
    sizes, named = counts.matrix.sum(axis=1), counts.matrix.sum(axis=0)
    for chosen, fault in [
        ((sizes > 0) & (sizes < SMALL_CLASS), f"under {SMALL_CLASS} cases, so the macro intervals may be too narrow"),
        (sizes == 0, "predictions but no cases, so recall is undefined there, and so is macro recall"),
        (named == 0, "no predictions, so precision is undefined there, and so is macro precision"),
    ]:
        if labels := [counts.labels[at] for at in np.flatnonzero(chosen)]:
            yield f"{listed(labels, 10)} {'has' if len(labels) == 1 else 'have'} {fault}."
    if counts.total - counts.matrix.trace() < FEW_MISTAKES:
        yield "There are so few mistakes that the intervals for kappa and the averages may be too narrow."
    if counts.accuracy < (baseline := sizes.max() / counts.total):
        figures = f"{percent(counts.accuracy)} against {percent(baseline)}"
        yield f"Accuracy is below always saying “{counts.labels[sizes.argmax()]}”: {figures}."


def overall(counts: MulticlassConfusion, title: str) -> Iterator[Part]:
    sizes, intervals = counts.matrix.sum(axis=1), resampled(counts)
    yield heading(title)
    yield paragraph(
        f"There are {counts.total:,} cases in {np.count_nonzero(sizes):,} classes. Always saying "
        f"“{counts.labels[sizes.argmax()]}” would be {percent(sizes.max() / counts.total)} accurate with no model."
    )
    if len(counts.labels) <= MAX_DRAWN_CLASSES:
        yield [plots.class_matrix(counts)]
    intervals["accuracy"] = intervals["weighted recall"] = wilson(int(counts.matrix.trace()), counts.total)  # the same
    values = {"accuracy": counts.accuracy, "kappa": counts.kappa}
    values |= {f"{how} {name}": counts.average(m, how) for how in ("macro", "weighted") for m, name in METRICS.items()}
    rows = [[name, decimal(v), "undefined" if math.isnan(v) else span(intervals[name])] for name, v in values.items()]
    yield table(["Metric", "Value", "95% interval"], rows)
    yield paragraph(
        "Macro gives each class an equal say, and weighted a say by its size. Micro precision, recall and F1 all equal "
        "the accuracy. In a resample, an average leaves out any class for which its metric is undefined."
    )


def resampled(counts: MulticlassConfusion, resamples: int = 2000) -> dict[str, Interval]:
    """What `bootstrap` gives for each average, from one set of resamples and fast enough for a thousand classes."""
    rows, columns = counts.matrix.nonzero()
    shares, random = counts.matrix[rows, columns] / counts.total, np.random.default_rng(0)

    def once() -> dict[str, float]:
        cells, size = random.multinomial(total := counts.total, shares), len(counts.labels)
        actual, named = np.bincount(rows, cells, size), np.bincount(columns, cells, size)
        right, by_chance = np.bincount(rows, cells * (rows == columns), size), actual @ named
        values = {"kappa": (total * right.sum() - by_chance) / (total**2 - by_chance)}
        for name, each in {
            "precision": right / named,
            "recall": right / actual,
            "F1": 2 * right / (actual + named),
        }.items():
            values[f"macro {name}"] = np.nanmean(each)
            values[f"weighted {name}"] = np.nansum(each * actual) / actual[~np.isnan(each)].sum()
        return values

    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # 0 / 0 is undefined, as elsewhere
        draws = [once() for _ in range(resamples)]
        return {
            name: Interval(*np.nanquantile([each[name] for each in draws], [0.025, 0.975], method="inverted_cdf"))
            for name in draws[0]
        }


def each_class(counts: MulticlassConfusion) -> Iterator[str]:
    rows = []
    for label in counts.labels:
        one = counts.one_vs_rest(label)
        shares = [f"{decimal(getattr(one, m))} ({span(one.interval(m))})" for m in ("precision", "recall")]
        shown = [each.removesuffix(" (undefined)") for each in shares]
        rows.append([str(label), f"{one.tp + one.fn:,}", *shown, decimal(one.f1)])
    yield heading("Each class against the rest")
    yield table(["Class", "Cases", "Precision", "Recall", "F1"], rows)


def confusions(counts: MulticlassConfusion) -> Iterator[str]:
    pairs = [(row, column) for row, column in np.argwhere(counts.matrix).tolist() if row != column]
    rows = [
        [
            f"{counts.labels[row]} → {counts.labels[column]}",
            f"{counts.matrix[row, column]:,}",
            percent(counts.matrix[row, column] / counts.matrix[row].sum()),
        ]
        for row, column in sorted(pairs, key=lambda pair: -counts.matrix[pair])[:MOST_CONFUSIONS]
    ]
    yield heading("The largest confusions")
    yield table(["Actual → predicted", "Mistakes", "Share of the actual class"], rows) if rows else paragraph("None.")
