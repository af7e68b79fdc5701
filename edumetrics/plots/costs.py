"""What the mistakes cost: against the threshold, and as a line on the ROC curve."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._checks import check_number
from edumetrics._types import Floats
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.scores import by_name
from edumetrics.plots.cases import score_range
from edumetrics.plots.curves import roc
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import INK, LINES, MUTED, heading, highlight, key, label_axes, write

BASELINES = {"flag no one": math.inf, "flag everyone": -math.inf}  # each is a threshold
DASHED: dict[str, Any] = {"color": MUTED, "linewidth": 0.8, "linestyle": "--"}
GREEN = LINES[1]["color"]


@resizable
def cost_curve(
    scores: Scores | Mapping[str, Scores],
    fp_cost: float,
    fn_cost: float,
    *,
    threshold: float | None = None,
    up_to: float | None = None,
    title: str = "Cost curve",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """Expected cost against the threshold, for one model or several by name, with a star where each is cheapest.

    `threshold` draws an upright line. `up_to` zooms in on the lower thresholds.
    """
    models = on_the_same_cases(scores)
    lows, highs = zip(*map(score_range, models.values()), strict=True)
    low, high = min(lows), max(highs)
    if up_to is not None:
        high = check_number(up_to, "up_to", low + (high - low) / 1e6, high)

    def cost(model: Scores, threshold: float) -> float:
        return model.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

    columns, second_row = (2, 14) if max_width < 430 else (4, 0)  # of the key
    ax = axes_for(ax, Panel(430, 240 + second_row, left=46, bottom=50 + second_row), max_width)
    cost_axes(ax, title, "expected cost per case", low, high)
    entries: dict[str, Artist] = {}
    stars, tallest = [], 0.0
    for (name, model), style in zip(models.items(), cycle(LINES)):
        cheapest = model.cheapest_threshold(fp_cost, fn_cost)
        thresholds = np.unique([*np.linspace(low, high, 401), cheapest, math.inf])
        if up_to is not None:
            thresholds = thresholds[thresholds <= high]
        heights = [cost(model, each) for each in thresholds]
        entries[name] = ax.plot(thresholds.clip(max=high), heights, linewidth=1.7, **style)[0]
        tallest = max(tallest, *heights)
        if cheapest in thresholds:
            stars.append((min(cheapest, high), cost(model, cheapest)))
    entries["cheapest"] = star = highlight(ax)
    star.set_data([x for x, _ in stars], [y for _, y in stars])
    if threshold is not None:
        upright = ax.axvline(check_number(threshold, "threshold", low, high), color=MUTED, linewidth=1)
        entries[f"threshold {threshold:.3g}"] = upright
    baselines = {name: cost(model, extreme) for name, extreme in BASELINES.items()}
    ax.set_ylim(0, top := 1.15 * tallest or 1)
    for side, x, (name, height) in zip(("right", "center"), (high, (low + high) / 2), baselines.items(), strict=True):
        if height <= tallest:
            ax.axhline(height, **DASHED)
            write(ax, x, height + top / 60, name, ha=side, va="bottom", color=MUTED)
    entries.pop("", None)
    key(ax, entries, ncols=columns, loc="upper center", bbox_to_anchor=(0.48, -0.19), columnspacing=1.2)
    return Drawing(ax, f"{title}. Expected cost against the threshold, with a star at the lowest point.")


def on_the_same_cases(scores: Scores | Mapping[str, Scores]) -> dict[str, Scores]:
    models = by_name(scores)
    if len({(len(model.positives), len(model.negatives)) for model in models.values()}) != 1:
        raise ValueError("The curves share their baselines, so give one or more models scored on the same cases.")
    return models


def cost_axes(ax: Axes, title: str, label: str, low: float, high: float) -> None:
    label_axes(ax, "threshold", label)
    heading(ax, title)
    ax.set_xlim(low - (high - low) / 40, high + (high - low) / 40)
    ax.set_xticks(ticks := np.linspace(low, high, 6), [f"{tick:.3g}" for tick in ticks])


def cost_trace(low: float, high: float, ax: Axes) -> Drawing:
    """A cost curve that changes. `show(thresholds, shares, star, baseline)` takes costs as shares of the baseline's."""
    title = "The cheapest threshold is the lowest point"
    cost_axes(ax, title, "cost (% of the cheaper baseline)", low, high)
    ax.set(ylim=(0, 200), yticks=[0, 50, 100, 150, 200])
    ax.axhline(100, **DASHED)
    moving: dict[str, Any] = {
        "curve": ax.plot([], [], color=INK, linewidth=1.7)[0],
        "point": highlight(ax),
        "baseline": write(ax, high, 10, ha="right", color=MUTED),
    }

    def show(thresholds: Floats, shares: Floats, star: int, baseline: str) -> None:
        x, y = thresholds.clip(max=high), 100 * shares
        moving["curve"].set_data(x, y)
        moving["point"].set_data([x[star]], [y[star]])
        moving["baseline"].set_text(f"dashed line: {baseline}")

    return Drawing(ax, f"{title} of the curve of cost against threshold. A dashed line is the baseline.", moving, show)


def touching_line(scores: Scores, ax: Axes) -> Drawing:
    """The ROC curve with a line of equal cost. `show(counts, slope)` lays the line through that point."""
    curve = roc(scores, title="It is where the line touches", ax=ax)
    moving: dict[str, Any] = curve.moving | {
        "line": ax.plot([], [], color=GREEN, linewidth=2)[0],
        "cheaper": ax.add_patch(Polygon([(0, 0)], facecolor=GREEN, alpha=0.18, linewidth=0)),
    }
    key(ax, {"equal cost": moving["line"], "cheaper": moving["cheaper"]}, loc="lower right", handlelength=1.2)

    def show(counts: Confusion, slope: float) -> None:
        curve.show(counts)
        fpr, recall, across = counts.false_positive_rate, counts.recall, np.array(ax.get_xlim())
        moving["line"].set_data(across, recall + slope * (across - fpr))
        moving["cheaper"].set_xy([(0, recall - slope * fpr), (0, 1), (fpr + (1 - recall) / slope, 1)])

    return Drawing(ax, "A straight line of equal cost touches the ROC curve at the cheapest threshold.", moving, show)
