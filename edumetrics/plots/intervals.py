"""Estimates, each with its interval, on one scale."""

import math
from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from edumetrics._checks import check_number
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.names import distinct_short_names
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable

MAX_INTERVALS = 30
PLAIN: dict[str, Any] = {"color": style.INK, "linewidth": 1.4, "marker": "o"}
EXCLUDES_LINE: dict[str, Any] = {"color": style.PURPLE, "linewidth": 2.6, "marker": "s", "mfc": "white"}


@resizable
def intervals(
    estimates: Mapping[str, tuple[float, tuple[float, float]]],
    label: str,
    *,
    line: float | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw up to 30 estimates with their confidence intervals, one in each row.

    Parameters
    ----------
    estimates : dict of str to (estimate, (low, high))
        Each row's name and numbers.
    label : str
        What is estimated, for the axis.
    line : float, optional
        Draws a vertical line at this value. An interval that excludes it is thick, with a square marker.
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
    >>> from edumetrics import plots
    >>> plots.intervals({"tree": (0.8, (0.7, 0.9))}, "recall", line=0.5)
    Intervals. Rows show recall. tree, 0.800 (0.700 to 0.900).
    """
    if not isinstance(estimates, Mapping) or not 1 <= len(estimates) <= MAX_INTERVALS:
        raise ValueError(f"Give a dict of 1 to {MAX_INTERVALS} rows, such as {{'recall': (0.8, (0.7, 0.9))}}.")
    rows = [check_row(name, row) for name, row in estimates.items()]
    line = None if line is None else check_number(line, "line", -1e100, 1e100)
    names = distinct_short_names(map(str, estimates), 22)
    ax = axes_for(ax, Panel(430, 90 + 12 * len(rows), left=24 + 6 * max(map(len, names)), right=20), max_width)
    style.label_axes(ax, label, "", title)
    ax.set_yticks(range(len(rows)), names, color=style.INK, parse_math=False)
    ax.set_ylim(len(rows) - 0.3, -0.7)
    ax.grid(axis="x", color=style.FAINT, linewidth=0.5)
    for y, (low, estimate, high) in enumerate(rows):
        row_style = EXCLUDES_LINE if line is not None and (line < low or high < line) else PLAIN
        ax.plot([low, estimate, high], [y] * 3, markevery=[1], markersize=5.5, solid_capstyle="butt", **row_style)
        if math.isnan(low + estimate + high):
            style.add_text(ax, 0.02, y, "undefined", ha="left", color=style.MUTED, transform=ax.get_yaxis_transform())
    if line is not None:
        ax.axvline(line, linewidth=1.2, zorder=1.8, **style.LINE_STYLES[1])
    low, high = ax.get_xlim()
    ax.set_xticks([tick for tick in ax.get_xticks() if low <= tick <= high])
    listing = "; ".join(f"{name}, {describe_row(*row)}" for name, row in zip(names, rows, strict=True))
    return Drawing(ax, f"{title or 'Intervals'}. Rows show {label}. {listing}.")


def describe_row(low: float, estimate: float, high: float) -> str:
    return "undefined" if math.isnan(low + estimate + high) else f"{estimate:.3f} ({low:.3f} to {high:.3f})"


def check_row(name: str, row: Any) -> tuple[float, float, float]:
    try:
        estimate, (low, high) = row
        return float(low), float(estimate), float(high)
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} has {row!r}. Give (estimate, (low, high)), such as (0.8, (0.7, 0.9)).") from None
