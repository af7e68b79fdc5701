"""Values compared on one scale, as bars or as intervals."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from edumetrics._checks import check_number, check_type
from edumetrics._text import decimal
from edumetrics.metrics import Confusion
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, Parts, axes_for, resizable, size_in_points
from edumetrics.plots.names import distinct_short_names, text_width

MAX_INTERVALS = 30
OUTLINE: dict[str, Any] = {"edgecolor": style.INK, "linewidth": 0.6}
PLAIN: dict[str, Any] = {"color": style.INK, "linewidth": 1.4, "marker": "o"}
EXCLUDES_LINE: dict[str, Any] = {"color": style.PURPLE, "linewidth": 2.6, "marker": "s", "mfc": "white"}


@resizable
def bars(
    values: Mapping[str, float],
    label: str,
    *,
    baseline: str | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw a bar for each of several values from 0 to 1.

    Parameters
    ----------
    values : dict of str to float
        Each bar's name and value. A `nan` is written as "undefined".
    label : str
        What the values measure, for the axis.
    baseline : str, optional
        The name of a bar to draw in grey, with a dashed line through its end.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(values)` changes the values.

    Examples
    --------
    >>> from edumetrics import plots
    >>> plots.bars({"tree": 0.8, "baseline": 0.6}, "accuracy", baseline="baseline")
    Bar chart. The bars show accuracy: tree, 0.800; baseline, 0.600.
    """
    check_type(values, Mapping, 'a dict, such as {"tree": 0.8}')  # type: ignore[type-abstract]
    ax = axes_for(ax, Panel(430, 60 + 30 * len(values), left=12), max_width)
    style.unit_square(ax, label, "", title)
    ax.set(xlim=(0, 1), ylim=(len(values) - 0.3, -0.5), yticks=[])
    ax.spines["left"].set_visible(False)
    moving: Parts = {}
    for row, name in enumerate(values):
        style.add_rectangle(ax, (0, row), 1, 0.4, facecolor="#eef0f3", linewidth=0)
        colour = "#a9b2bc" if name == baseline else style.SLATE
        moving[name] = style.add_rectangle(ax, (0, row), 0, 0.4, facecolor=colour, linewidth=0)
        moving[f"{name} label"] = style.add_text(ax, 0, row - 0.08, ha="left", va="baseline")
    if baseline:
        ax.axvline(values[baseline], color=style.GREEN, linestyle="--", linewidth=1.2)

    def show(values: Mapping[str, float]) -> None:
        listing = "; ".join(f"{name}, {decimal(value)}" for name, value in values.items())
        drawing.description = f"{title or 'Bar chart'}. The bars show {label}: {listing}."
        for name, value in values.items():
            moving[name].set_width(np.nan_to_num(value))
            moving[f"{name} label"].set_text(f"{name}: {decimal(value)}")

    drawing = Drawing(ax, "", moving, show)
    show(values)
    return drawing


def cell_bars(cells_by_row: Sequence[Sequence[str]], title: str, ax: Axes) -> Drawing:
    """Stacked bars of a confusion matrix's cells. `show` takes each bar's caption, counts and full length."""
    style.hide_axes(ax, title, xlim=(0, 1), ylim=(len(cells_by_row) - 0.3, -0.4))
    moving: Parts = {}
    for row, cells in enumerate(cells_by_row):
        moving[f"{row} caption"] = style.add_text(ax, 0, row - 0.08, ha="left", va="baseline")
        for cell in cells:
            look = style.CELL_STYLES[cell]
            moving[f"{row} {cell}"] = style.add_rectangle(ax, (0, row), 0, 0.45, facecolor=look.colour, **OUTLINE)
            moving[f"{row} {cell} name"] = style.add_text(ax, 0, row + 0.235, cell.upper(), color=look.ink)
    entries = {cell.upper(): Patch(facecolor=look.colour, **OUTLINE) for cell, look in style.CELL_STYLES.items()}
    style.add_legend_below(ax, entries, 0, handlelength=1)

    def show(rows: Sequence[tuple[str, Confusion, float]]) -> None:
        drawing.description = f"{title}. A bar chart shows {'; '.join(caption for caption, _, _ in rows)}."
        for row, (caption, counts, full_length) in enumerate(rows):
            moving[f"{row} caption"].set_text(caption)
            start = 0.0
            for cell in cells_by_row[row]:
                width = getattr(counts, cell) / (full_length or 1)
                moving[f"{row} {cell}"].set(x=start, width=width)
                moving[f"{row} {cell} name"].set(x=start + width / 2, visible=width > 0.065)
                start += width

    drawing = Drawing(ax, "", moving, show)
    return drawing


@resizable
def intervals(
    estimates: Mapping[str, tuple[float, tuple[float, float]]],
    label: str,
    *,
    line: float | None = None,
    line_label: str = "reference value",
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
    line_label : str, default "reference value"
        What the legend calls that line, such as "true recall".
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
    Confidence intervals. Each row shows recall: tree, 0.800 (0.700 to 0.900).
    """
    if not isinstance(estimates, Mapping) or not 1 <= len(estimates) <= MAX_INTERVALS:
        raise ValueError(f"Give a dict of 1 to {MAX_INTERVALS} rows, such as {{'recall': (0.8, (0.7, 0.9))}}.")
    rows = [check_row(name, row) for name, row in estimates.items()]
    line = None if line is None else check_number(line, "line", -1e100, 1e100)
    names = distinct_short_names(map(str, estimates), 22)
    panel = Panel(430, 90 + 12 * len(rows), left=24 + max(map(text_width, names)), right=20)
    excludes_line = [line is not None and (line < low or high < line) for low, _, high in rows]
    ax = axes_for(ax, style.with_key(panel, rows=1 + any(excludes_line) + (line is not None)), max_width)
    style.label_axes(ax, label, "", title)
    ax.set_yticks(range(len(rows)), names, color=style.INK, parse_math=False)
    ax.set_ylim(len(rows) - 0.3, -0.7)
    ax.grid(axis="x", color=style.FAINT, linewidth=0.5)
    for y, (low, estimate, high) in enumerate(rows):
        row_style = EXCLUDES_LINE if excludes_line[y] else PLAIN
        ax.plot(
            [low, math.nan if math.isnan(low + high) else estimate, high],
            [y] * 3,
            markevery=[1],
            markersize=5.5,
            solid_capstyle="butt",
            **row_style,
        )
        if math.isnan(low + estimate + high):
            note = describe_row(low, estimate, high)
            style.add_text(ax, 0.02, y, note, ha="left", color=style.MUTED, transform=ax.get_yaxis_transform())
    key = {"estimate and its confidence interval": Line2D([], [], **PLAIN)}
    if any(excludes_line):
        key["interval that does not contain the line"] = Line2D([], [], **EXCLUDES_LINE)
    if line is not None:
        key[f"{line_label} ({line:.3g})"] = ax.axvline(line, linewidth=1.2, zorder=1.8, **style.LINE_STYLES[1])
    place = {"loc": "upper right", "bbox_to_anchor": (1, -27 / size_in_points(ax)[1])}
    style.add_key(ax, key, rows=len(key), markerscale=0.9, handlelength=2, **place)
    low, high = ax.get_xlim()
    ax.set_xticks([tick for tick in ax.get_xticks() if low <= tick <= high])
    listing = "; ".join(f"{name}, {describe_row(*row)}" for name, row in zip(names, rows, strict=True))
    return Drawing(ax, f"{title or 'Confidence intervals'}. Each row shows {label}: {listing}.")


def describe_row(low: float, estimate: float, high: float) -> str:
    if math.isnan(estimate):
        return "undefined"
    return f"{estimate:.3f} (no interval)" if math.isnan(low + high) else f"{estimate:.3f} ({low:.3f} to {high:.3f})"


def check_row(name: str, row: Any) -> tuple[float, float, float]:
    try:
        estimate, (low, high) = row
        return float(low), float(estimate), float(high)
    except (TypeError, ValueError):
        raise ValueError(f"{name!r} has {row!r}. Give (estimate, (low, high)), such as (0.8, (0.7, 0.9)).") from None
