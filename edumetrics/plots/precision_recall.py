"""Precision against recall, as the threshold sweeps."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._text import decimal
from edumetrics._types import Floats
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.scores import by_name
from edumetrics.plots.curves import SQUARE
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.formula import LETTER
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import INK, LINES, MUTED, heading, highlight, key, short_and_distinct, unit_square, write

AREA: dict[str, Any] = {"facecolor": "#00876c", "alpha": 0.18, "linewidth": 0}
BASELINE: dict[str, Any] = {"color": MUTED, "linewidth": 0.8, "linestyle": "--"}
FINEST = 1000  # steps of recall, beyond which a curve looks the same
MOST_DOTS = 20


@resizable
def pr(
    scores: Scores | Mapping[str, Scores],
    threshold: float | None = None,
    *,
    title: str = "Precision–recall curve",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """The PR curve of one model, or of several by name. `show(counts)` moves the star that marks a threshold.

    A curve is drawn as steps, so that its area is the average precision. The dashed baseline is the prevalence.
    """
    models, alone = by_name(scores), isinstance(scores, Scores)
    key_place = {"loc": "best"} if ax else {"loc": "upper center", "bbox_to_anchor": (0.5, -0.17)}
    key_letters = int(((ax.bbox.width * 72 / ax.figure.dpi if ax else 400) - 36) / LETTER)
    key_height = 14 * len(models) + 10
    left, right = (44, 22) if max_width < 430 else (84, 74)
    panel = Panel(430, 280 + key_height, left=left, bottom=32 + key_height, right=right)
    ax = axes_for(ax, SQUARE if alone else panel, max_width)
    pr_axes(ax, title)
    baselines = {name: float(model.actual.mean()) for name, model in models.items()}
    shared = len(set(baselines.values())) == 1
    curves, facts = {}, []
    short = short_and_distinct(models, max(12, key_letters - (11 if shared else 27)))
    for (name, model), brief, style in zip(models.items(), short, cycle(LINES)):
        recall, precision = corners(model)
        figures = f"AP {decimal(model.average_precision)}"
        if not shared:
            figures += f", baseline {decimal(baselines[name])}"
            ax.plot([0, 1], [baselines[name]] * 2, **BASELINE | {"color": style["color"]})
        label = f"{brief} ({figures})"
        curves[label] = ax.plot(recall, precision, drawstyle="steps-pre", linewidth=1.7, **style)[0]
        facts.append(figures if alone else label)
        if alone:
            ax.fill_between(recall, precision, step="pre", **AREA)
        if alone and len(model.pr.thresholds) <= MOST_DOTS:
            ax.plot(model.pr.recall, model.pr.precision, "o", color=INK, markersize=4.5)
    if not any(baselines.values()):
        write(ax, 0.5, 0.5, "undefined:\nthere are no positives")
    elif shared:
        prevalence = max(baselines.values())
        ax.plot([0, 1], [prevalence] * 2, **BASELINE)
        write(ax, 0.01, prevalence - 0.015, f"baseline {decimal(prevalence)}", ha="left", va="top", color=MUTED)
    if not alone:
        key(ax, curves, frameon=True, edgecolor="none", facecolor="white", **key_place)
    star = highlight(ax)

    def show(*counts: Confusion) -> None:
        star.set_data([each.recall for each in counts], [each.precision for each in counts])

    if threshold is not None:
        show(*(model.at(threshold) for model in models.values()))
    description = f"{title}. Precision against recall, at every threshold: {'; '.join(facts)}."
    return Drawing(ax, description, {"point": star}, show)


def corners(scores: Scores) -> tuple[Floats, Floats]:
    """Recall and precision on either side of each rise in recall. The first step reaches back to a recall of 0."""
    if not len(scores.positives):
        return np.empty(0), np.empty(0)
    precision, recall, _ = scores.pr
    rises = recall.searchsorted(np.arange(1, FINEST + 1) / FINEST)
    kept = np.unique([0, *rises, *(rises[rises > 0] - 1), len(recall) - 1])
    return np.append(0, recall[kept]), np.append(precision[0], precision[kept])


def pr_trace(recall: Floats, ax: Axes) -> Drawing:
    """PR axes for a curve that changes. `show(precision, counts, title)` draws it, with its baseline and a star."""
    pr_axes(ax, "")
    moving: dict[str, Any] = {
        "title": ax.title,
        "area": ax.add_patch(Polygon([(0, 0)], **AREA)),
        "curve": ax.plot([], [], color=INK, linewidth=1.7)[0],
        "baseline": ax.plot([], [], **BASELINE)[0],
        "baseline label": write(ax, 0.01, 0, ha="left", va="top", color=MUTED),
        "point": highlight(ax),
    }

    def show(precision: Floats, counts: Confusion, title: str) -> None:
        moving["title"].set_text(title)
        moving["curve"].set_data(recall, precision)
        moving["area"].set_xy(np.column_stack([[0, *recall, 1], [0, *precision, 0]]))
        moving["baseline"].set_data([0, 1], [counts.prevalence] * 2)
        moving["baseline label"].set(y=counts.prevalence - 0.015, text=f"baseline {decimal(counts.prevalence)}")
        moving["point"].set_data([counts.recall], [counts.precision])

    return Drawing(ax, "A PR curve, which sinks with its baseline as the positives grow rare.", moving, show)


def pr_axes(ax: Axes, title: str) -> None:
    unit_square(ax, "recall", "precision")
    heading(ax, title)
    ax.set_ylim(bottom=-0.09)  # room for a label under the lowest baseline
