"""Estimates, each with its interval, on one scale."""

import math
from collections.abc import Mapping
from typing import Any

from matplotlib.axes import Axes

from edumetrics._checks import check_number
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import FAINT, INK, LINES, MUTED, heading, label_axes, short_and_distinct, write

MOST = 30
PLAIN: dict[str, Any] = {"color": INK, "linewidth": 1.4, "marker": "o"}
CLEAR_OF_LINE: dict[str, Any] = {"color": LINES[2]["color"], "linewidth": 2.6, "marker": "s", "mfc": "white"}


@resizable
def intervals(
    estimates: Mapping[str, tuple[float, tuple[float, float]]],
    label: str,
    *,
    line: float | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """A row for each `name: (estimate, (low, high))`. Intervals that leave out `line` are thick, with a square."""
    if not isinstance(estimates, Mapping) or not 1 <= len(estimates) <= MOST:
        raise ValueError(f"Give a dict of 1 to {MOST} rows, such as {{'recall': (0.8, (0.7, 0.9))}}.")
    rows = [three_numbers(name, row) for name, row in estimates.items()]
    line = None if line is None else check_number(line, "line", -1e100, 1e100)
    names = short_and_distinct(map(str, estimates), 22)
    ax = axes_for(ax, Panel(430, 90 + 12 * len(rows), left=24 + 6 * max(map(len, names)), right=20), max_width)
    label_axes(ax, label, "")
    heading(ax, title)
    ax.set_yticks(range(len(rows)), names, color=INK, parse_math=False)
    ax.set_ylim(len(rows) - 0.3, -0.7)
    ax.grid(axis="x", color=FAINT, linewidth=0.5)
    for y, (low, estimate, high) in enumerate(rows):
        style = CLEAR_OF_LINE if line is not None and (line < low or high < line) else PLAIN
        ax.plot([low, estimate, high], [y] * 3, markevery=[1], markersize=5.5, solid_capstyle="butt", **style)
        if math.isnan(low + estimate + high):
            write(ax, 0.02, y, "undefined", ha="left", color=MUTED, transform=ax.get_yaxis_transform())
    if line is not None:
        ax.axvline(line, linewidth=1.2, zorder=1.8, **LINES[1])
    low, high = ax.get_xlim()
    ax.set_xticks([tick for tick in ax.get_xticks() if low <= tick <= high])
    told = (f"{name}, {in_words(*row)}" for name, row in zip(names, rows, strict=True))
    return Drawing(ax, f"{title or 'Intervals'}. Rows show {label}. {'; '.join(told)}.")


def in_words(low: float, estimate: float, high: float) -> str:
    return "undefined" if math.isnan(low + estimate + high) else f"{estimate:.3f} ({low:.3f} to {high:.3f})"


def three_numbers(name: str, row: Any) -> tuple[float, float, float]:
    try:
        estimate, (low, high) = row
        return float(low), float(estimate), float(high)
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} has {row!r}. Give (estimate, (low, high)), such as (0.8, (0.7, 0.9)).") from None
