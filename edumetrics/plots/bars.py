"""Pictures that compare sizes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from edumetrics._checks import check_type
from edumetrics._text import decimal, percent
from edumetrics.metrics import Confusion, Scores
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable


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
    >>> plots.bars({"tree": 0.8, "always no": 0.6}, "accuracy", baseline="always no")
    Bars. A bar for each accuracy: tree, 0.800; always no, 0.600.
    """
    check_type(values, Mapping, 'a dict, such as {"tree": 0.8}')  # type: ignore[type-abstract]
    ax = axes_for(ax, Panel(430, 60 + 30 * len(values), left=12), max_width)
    style.unit_square(ax, label, "", title)
    ax.set(xlim=(0, 1), ylim=(len(values) - 0.3, -0.5), yticks=[])
    ax.spines["left"].set_visible(False)
    moving: dict[str, Any] = {}
    for row, name in enumerate(values):
        ax.add_patch(Rectangle((0, row), 1, 0.4, facecolor="#eef0f3", linewidth=0))
        colour = "#a9b2bc" if name == baseline else style.SLATE
        moving[name] = ax.add_patch(Rectangle((0, row), 0, 0.4, facecolor=colour, linewidth=0))
        moving[f"{name} label"] = style.add_text(ax, 0, row - 0.08, ha="left", va="baseline")
    if baseline:
        ax.axvline(values[baseline], color=style.GREEN, linestyle="--", linewidth=1.2)

    def show(values: Mapping[str, float]) -> None:
        listing = "; ".join(f"{name}, {decimal(value)}" for name, value in values.items())
        drawing.description = f"{title or 'Bars'}. A bar for each {label}: {listing}."
        for name, value in values.items():
            moving[name].set_width(np.nan_to_num(value))
            moving[f"{name} label"].set_text(f"{name}: {decimal(value)}")

    drawing = Drawing(ax, "", moving, show)
    show(values)
    return drawing


def cell_bars(cells_by_row: Sequence[Sequence[str]], title: str, ax: Axes) -> Drawing:
    """Stacked bars of a confusion matrix's cells. `show` takes each bar's caption, counts and full length."""
    style.add_title(ax, title)
    style.hide_axes(ax, xlim=(0, 1), ylim=(len(cells_by_row) - 0.3, -0.4))
    moving: dict[str, Any] = {}
    for row, cells in enumerate(cells_by_row):
        moving[f"{row} caption"] = style.add_text(ax, 0, row - 0.08, ha="left", va="baseline")
        for cell in cells:
            look = style.CELL_STYLES[cell]
            piece = Rectangle((0, row), 0, 0.45, facecolor=look.colour, edgecolor=style.INK, linewidth=0.6)
            moving[f"{row} {cell}"] = ax.add_patch(piece)
            moving[f"{row} {cell} name"] = style.add_text(ax, 0, row + 0.235, cell.upper(), color=look.ink)
    entries = {
        cell.upper(): Patch(facecolor=look.colour, edgecolor=style.INK, linewidth=0.6)
        for cell, look in style.CELL_STYLES.items()
    }
    style.add_legend_below(ax, entries, 0, handlelength=1)

    def show(rows: Sequence[tuple[str, Confusion, int]]) -> None:
        drawing.description = f"{title}, as bars. {'; '.join(caption for caption, _, _ in rows)}."
        for row, (caption, counts, full_length) in enumerate(rows):
            moving[f"{row} caption"].set_text(caption)
            start = 0.0
            for cell in cells_by_row[row]:
                width = getattr(counts, cell) / max(full_length, 1)
                moving[f"{row} {cell}"].set(x=start, width=width)
                moving[f"{row} {cell} name"].set(x=start + width / 2, visible=width > 0.065)
                start += width

    drawing = Drawing(ax, "", moving, show)
    return drawing


@resizable
def class_balance(
    scores: Scores, *, title: str | None = None, ax: Axes | None = None, max_width: float = NO_LIMIT
) -> Drawing:
    """Draw the two classes as 400 marks, in proportion to their sizes.

    Parameters
    ----------
    scores : Scores
        The cases. Only their actual classes are used.
    title : str, optional
        By default, the title gives the prevalence.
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
    >>> plots.class_balance(datasets.twenty_people())
    40% of the cases are sick people: 12 healthy people and 8 sick people.
    """
    words = check_type(scores, Scores, "Scores(actual, scores)").words
    bottom, size, note_y = (40, 5.8, 12.1) if max_width < 430 else (24, 7, 10.75)
    ax = axes_for(ax, Panel(430, 156, left=6, bottom=bottom, right=6), max_width)
    prevalence = len(scores.positives) / len(scores)
    title = title or f"{percent(prevalence)} of the cases are {words.positives}"
    style.add_title(ax, title)
    style.hide_axes(ax, xlim=(-0.6, 39.6), ylim=(9.6, -0.6))
    x, y = np.divmod(np.arange(400), 10)
    split = round(400 * (1 - prevalence))
    entries = {
        f"{len(scores.negatives):,} {words.negatives}": style.add_markers(ax, "tn", size, x[:split], y[:split]),
        f"{len(scores.positives):,} {words.positives}": style.add_markers(ax, "tp", size, x[split:], y[split:]),
    }
    style.add_legend(ax, entries, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.02), handlelength=1)
    cases_per_mark = round(len(scores) / 400, 0 if len(scores) > 4000 else 2)
    style.add_text(ax, 39.5, note_y, f"one mark ≈ {cases_per_mark:,g} cases", ha="right", color=style.MUTED)
    return Drawing(ax, f"{title}: {' and '.join(entries)}.")
