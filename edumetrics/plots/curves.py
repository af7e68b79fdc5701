"""Curves traced by sweeping the threshold."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._checks import check_choices, check_number, check_type
from edumetrics._text import decimal
from edumetrics._types import Floats
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.formulas import FORMULAS, formula_for
from edumetrics.metrics.scores import by_name
from edumetrics.plots.cases import score_range
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import (
    FAINT,
    INK,
    LINES,
    MUTED,
    heading,
    highlight,
    key,
    short_and_distinct,
    unit_square,
    write,
)

SQUARE = Panel(230, 230, right=16)


@resizable
def roc(
    scores: Scores | Mapping[str, Scores],
    threshold: float | None = None,
    *,
    at_fpr: float | None = None,
    title: str = "ROC curve",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """The ROC curve of one model, or of several by name. `show(counts)` moves the star that marks a threshold.

    `at_fpr` marks the best recall that each curve reaches within that false positive rate.
    """
    models = by_name(scores)
    several = Panel(340, 290, left=44, right=16) if max_width < 340 else Panel(340, 290, left=58, right=48)
    ax = axes_for(ax, SQUARE if isinstance(scores, Scores) else several, max_width)
    roc_axes(ax, title)
    curves = {}
    for name, model, style in zip(short_and_distinct(models, 20), models.values(), cycle(LINES)):
        line = ax.plot(model.roc.fpr, model.roc.tpr, linewidth=1.7, **style)[0]
        curves[f"{name} (AUC {decimal(model.auc)})"] = line
    if not isinstance(scores, Scores):
        key(ax, curves, loc="lower right", bbox_to_anchor=(1, 0.02), frameon=True, edgecolor="none", facecolor="white")
    if any(np.isnan(model.auc) for model in models.values()):
        write(ax, 0.5, 0.8, "undefined:\nthere is only one class")
    elif at_fpr is not None:
        ax.axvline(check_number(at_fpr, "at_fpr", 0, 1), color=MUTED, linewidth=0.8)
        for model in models.values():
            best = model.roc.tpr[model.roc.fpr <= at_fpr].max()
            ax.plot(at_fpr, best, "o", color=INK, markersize=5)
            write(ax, at_fpr + 0.06, best - 0.02, f"{best:.2f}", ha="left")
    star = highlight(ax)

    def show(*counts: Confusion) -> None:
        star.set_data([each.false_positive_rate for each in counts], [each.recall for each in counts])

    if threshold is not None:
        show(*(model.at(threshold) for model in models.values()))
    told = "; ".join(curves).strip()
    return Drawing(
        ax, f"{title}. Recall against false positive rate, at every threshold: {told}.", {"point": star}, show
    )


def roc_trace(ax: Axes) -> Drawing:
    """ROC axes for a curve that changes. `show(fpr, tpr, title)` draws it, with the area beneath."""
    roc_axes(ax, "")
    moving: dict[str, Any] = {
        "title": ax.title,
        "area": ax.add_patch(Polygon([(0, 0)], facecolor="#00876c", alpha=0.18, linewidth=0)),
        "curve": ax.plot([], [], color=INK, linewidth=2)[0],
    }

    def show(fpr: Floats, tpr: Floats, title: str) -> None:
        moving["title"].set_text(title)
        moving["curve"].set_data(fpr, tpr)
        moving["area"].set_xy(np.column_stack([[*fpr, fpr[-1]], [*tpr, 0]]))

    return Drawing(ax, "An ROC curve, with the area under it shaded.", moving, show)


def roc_axes(ax: Axes, title: str) -> None:
    unit_square(ax, "false positive rate", "recall (true positive rate)")
    heading(ax, title)
    ax.plot([0, 1], [0, 1], color=MUTED, linewidth=0.8, linestyle="--")


@resizable
def by_threshold(
    scores: Scores,
    metrics: Sequence[str] = ("precision", "recall"),
    *,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """Metrics against the threshold. A line stops where its metric is undefined."""
    check_type(scores, Scores, "Scores(actual, scores)")
    metrics = check_choices(metrics, "metric", FORMULAS)
    ax = axes_for(ax, Panel(430, 220, bottom=50), max_width)
    unit_square(ax, "threshold", "value")
    heading(ax, title)
    low, high = score_range(scores)
    ax.set_xlim(low, high)
    ax.set_xticks(ticks := np.linspace(low, high, 6), [f"{tick:.3g}" for tick in ticks])
    ax.grid(color=FAINT, linewidth=0.5)
    thresholds = np.linspace(low, high, 401).round(12)
    outcomes = [scores.at(threshold) for threshold in thresholds]
    names = [formula_for(metric).name for metric in metrics]
    lines = {
        name: ax.plot(thresholds, [getattr(counts, metric) for counts in outcomes], linewidth=1.8, **style)[0]
        for metric, name, style in zip(metrics, names, cycle(LINES))
    }
    key(ax, lines, ncols=len(lines), loc="upper center", bbox_to_anchor=(0.5, -0.2))
    return Drawing(ax, f"{title or 'Metrics'}. Lines show {' and '.join(lines)} against the threshold.")
