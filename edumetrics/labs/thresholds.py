"""One threshold that moves the cases, the matrix, the formulas and the ROC point together."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from edumetrics import datasets, plots
from edumetrics._checks import check_choices, check_type
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import threshold_slider
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.formulas import FORMULAS, formula_for
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.scores import share_flagged
from edumetrics.plots.cases import classes
from edumetrics.plots.formula import panel_for
from edumetrics.plots.page import Page, Panel, resizable

VIEWS = ("cases", "matrix", "formulas", "roc")
PICTURES = ("cases", "matrix", "roc", "pr")


@resizable
def threshold(
    scores: Scores | None = None,
    show: Sequence[str] = VIEWS,
    *,
    metrics: Sequence[str] | None = None,
    start: float | None = None,
    max_width: float = math.inf,
) -> Lab:
    """Drag a threshold across `scores`, by default the heart data's logistic model.

    `show` picks views from "cases", "matrix", "formulas", "roc" and "pr". `metrics` picks the formulas: by default
    precision and recall, and the false positive rate if the ROC curve is shown. `start` is the first threshold.
    """
    scores = datasets.heart().scores() if scores is None else check_type(scores, Scores, "Scores(actual, scores)")
    views = check_choices(show, "view", (*VIEWS, "pr"))
    if metrics is not None and "formulas" not in views:
        raise ValueError("metrics= chooses which formulas appear, so add 'formulas' to show=.")
    usual = ["precision", "recall", "false_positive_rate"] if "roc" in views else ["precision", "recall"]
    metrics = check_choices(usual if metrics is None else metrics, "metric", FORMULAS) if "formulas" in views else []
    slider = threshold_slider(scores, start)
    first, pictures = scores.at(slider.start), [view for view in PICTURES if view in views]

    rows: list[list[Panel]] = (
        [panels(pictures[:2]), panels(pictures[2:]), []] if pictures[3:] else [panels(pictures), []]
    )
    for panel in (panel_for(first, metric) for metric in metrics):
        if sum(each.width for each in [*rows[-1], panel]) > 600:
            rows.append([])
        rows[-1].append(panel)
    page = Page(*filter(None, rows), max_width=max_width)
    axes = dict(zip([*pictures, *metrics], page.axes, strict=True))
    drawings = {}
    if "cases" in views:
        plain_counts = "matrix" not in views
        drawings["cases"] = plots.cases(scores, slider.start, counts=plain_counts, ax=axes["cases"])
    if "matrix" in views:
        drawings["matrix"] = plots.matrix(first, ax=axes["matrix"])
    if "roc" in views:
        drawings["roc"] = plots.roc(scores, ax=axes["roc"])
    if "pr" in views:
        drawings["pr"] = plots.pr(scores, title="PR curve", ax=axes["pr"])
    drawings |= {metric: plots.formula(first, metric, ax=axes[metric]) for metric in metrics}

    def update(threshold: float) -> str:
        counts = scores.at(threshold)
        for name, drawing in drawings.items():
            drawing.show(threshold if name == "cases" else counts)
        return " ".join(
            [describe(written_threshold(threshold, scores), counts), *(state(counts, metric) for metric in metrics)]
        )

    return Lab(Scene({"threshold": slider}, page, drawings, update, list(grips_on(views, scores, slider))))


def grips_on(views: list[str], scores: Scores, slider: Slider) -> Iterator[DragHandle]:
    if "cases" in views:
        yield DragHandle("cases", "threshold", "threshold", x=slider.positions)
    if "roc" in views and len(scores.positives) and len(scores.negatives):
        fpr, recall = (share_flagged(each, np.array(slider.positions, each.dtype)) for each in classes(scores))
        yield DragHandle("roc", "point", "threshold", fpr, recall)
    if "pr" in views and len(scores.positives):
        yield DragHandle("pr", "point", "threshold", x=[scores.at(each).recall for each in slider.positions])


def panels(pictures: list[str]) -> list[Panel]:
    """The cases take the width that the other pictures leave."""
    crowded = len(pictures) == 3
    matrix = Panel(180 if crowded else 240, 200, left=40, right=4)
    curve = Panel(186 if crowded else 200, 200, right=10)
    others = [matrix if name == "matrix" else curve for name in pictures if name != "cases"]
    cases = Panel(min(360, 600 - sum(panel.width for panel in others)), 200, left=44, right=10)
    return [cases, *others] if "cases" in pictures else others


def describe(threshold: str, counts: Confusion) -> str:
    words, positives, negatives = counts.words, counts.tp + counts.fn, counts.fp + counts.tn
    return (
        f"A threshold of {threshold} catches {counts.tp:,} of the {positives:,} {words.positives} and misses "
        f"{counts.fn:,}. It raises a false alarm for {counts.fp:,} of the {negatives:,} {words.negatives}."
    )


def state(counts: Confusion, metric: str) -> str:
    formula, value = formula_for(metric), getattr(counts, metric)
    reason = f", because {formula.undefined_because}" if math.isnan(value) else ""
    return f"{formula.name[0].upper()}{formula.name[1:]} is {decimal(value)}{reason}."
