"""The cost of the mistakes, against the threshold."""

import math
from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from edumetrics._checks import check_number
from edumetrics.metrics import Scores
from edumetrics.metrics.scores import models_by_name
from edumetrics.plots import style
from edumetrics.plots.cases import score_range
from edumetrics.plots.curves import threshold_axis
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable

BASELINE_THRESHOLDS = {"flag no one": math.inf, "flag everyone": -math.inf}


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
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the expected cost per case against the threshold, with a star at the cheapest threshold.

    Parameters
    ----------
    scores : Scores, or dict of str to Scores
        One model, or several by name, scored on the same cases.
    fp_cost, fn_cost : float
        The cost of one false positive, and of one false negative.
    threshold : float, optional
        Draws a vertical line at this threshold.
    up_to : float, optional
        Shows only the thresholds up to this one.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        The picture.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.cost_curve(datasets.twenty_people(), fp_cost=10, fn_cost=200)
    Cost curve. Expected cost against the threshold, with a star at the lowest point.
    """
    models = models_by_name(scores)
    if len({(len(model.positives), len(model.negatives)) for model in models.values()}) != 1:
        raise ValueError("The curves share their baselines, so give one or more models scored on the same cases.")
    lows, highs = zip(*map(score_range, models.values()), strict=True)
    low, high = min(lows), max(highs)
    if up_to is not None:
        high = check_number(up_to, "up_to", low + (high - low) / 1e6, high)

    def cost(model: Scores, threshold: float) -> float:
        return model.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

    legend_columns, extra_height = (2, 14) if max_width < 430 else (4, 0)
    ax = axes_for(ax, Panel(430, 240 + extra_height, left=46, bottom=50 + extra_height), max_width)
    style.label_axes(ax, "threshold", "expected cost per case", title)
    threshold_axis(ax, low, high, margin=(high - low) / 40)
    entries: dict[str, Artist] = {}
    stars, highest_cost = [], 0.0
    for (name, model), line_style in zip(models.items(), cycle(style.LINE_STYLES)):
        cheapest = model.cheapest_threshold(fp_cost, fn_cost)
        thresholds = np.unique([*np.linspace(low, high, 401), cheapest, math.inf])
        if up_to is not None:
            thresholds = thresholds[thresholds <= high]
        costs = [cost(model, each) for each in thresholds]
        entries[name] = ax.plot(thresholds.clip(max=high), costs, linewidth=1.7, **line_style)[0]
        highest_cost = max(highest_cost, *costs)
        if cheapest in thresholds:
            stars.append((min(cheapest, high), cost(model, cheapest)))
    entries["cheapest"] = star = style.add_star(ax)
    star.set_data([x for x, _ in stars], [y for _, y in stars])
    if threshold is not None:
        line = ax.axvline(check_number(threshold, "threshold", low, high), color=style.MUTED, linewidth=1)
        entries[f"threshold {threshold:.3g}"] = line
    top = 1.15 * highest_cost or 1
    ax.set_ylim(0, top)
    for name, x, side in [("flag no one", high, "right"), ("flag everyone", (low + high) / 2, "center")]:
        if (baseline := cost(model, BASELINE_THRESHOLDS[name])) <= highest_cost:
            ax.axhline(baseline, **style.DASHED)
            style.add_text(ax, x, baseline + top / 60, name, ha=side, va="bottom", color=style.MUTED)
    entries.pop("", None)  # a single model has no name
    style.add_legend(
        ax, entries, ncols=legend_columns, loc="upper center", bbox_to_anchor=(0.48, -0.19), columnspacing=1.2
    )
    return Drawing(ax, f"{title}. Expected cost against the threshold, with a star at the lowest point.")
