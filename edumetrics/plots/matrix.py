"""The confusion matrix."""

import math
import textwrap
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from edumetrics._checks import check_type
from edumetrics.metrics import Confusion
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import CELL, FAINT, INK, LARGE, MUTED, NORMAL, SMALL, heading, label_axes, marks, write

PANEL = Panel(290, 220, left=44, bottom=34, right=22)
MOST_DOTS = 12  # in one cell


@resizable
def matrix(
    counts: Confusion,
    *,
    metric: str | None = None,
    dots: bool = False,
    nicknames: bool = True,
    actual_in_rows: bool = True,
    negative_first: bool = True,
    title: str = "Confusion matrix",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """The four counts in a grid. `show(counts)` changes them.

    `metric` lights up the cells in that metric's fraction. `dots` draws the cases, where a cell has few.
    `nicknames=False` writes "false positive" for "false alarms", and so on.
    `actual_in_rows` and `negative_first` give other books' layouts.
    """
    check_type(counts, Confusion, "Confusion(tp=…, fp=…, fn=…, tn=…), or scores.at(0.5)")
    ax, words = axes_for(ax, PANEL, max_width), counts.words
    order = [0, 1] if negative_first else [1, 0]
    actual = ("actual", [(words.negatives, words.positives)[each] for each in order])
    predicted = ("predicted", [(words.unflagged, words.flagged)[each] for each in order])
    (y_label, rows), (x_label, columns) = (actual, predicted) if actual_in_rows else (predicted, actual)
    label_axes(ax, x_label, y_label)
    heading(ax, title)
    ax.set(xlim=(0, 2), ylim=(2, 0))
    ax.set_xticks([0.5, 1.5], [fitted(name, 15, lines=1) for name in columns], parse_math=False)
    ax.set_yticks([0.5, 1.5], [fitted(name, 14, lines=2) for name in rows], parse_math=False, rotation=90)
    for label in ax.get_yticklabels():
        label.set(va="center", multialignment="center")
    ax.tick_params(length=0, labelsize=SMALL, labelcolor=INK, pad=3)
    ax.spines[:].set_visible(False)

    moving: dict[str, Any] = {}
    corners = {}
    for cell, (is_positive, is_flagged) in zip(CELLS, product([0, 1], repeat=2), strict=True):
        x, y = order[is_flagged], order[is_positive]
        corners[cell] = x, y = (x, y) if actual_in_rows else (y, x)
        ink = draw_cell(ax, cell, x, y, metric, nicknames)
        size = LARGE if counts.total < 100_000 else NORMAL
        moving[cell] = write(ax, x + 0.5, y + (0.41 if dots else 0.52), size=size, weight="bold", color=ink)
        if dots:
            moving[f"{cell} dots"] = marks(ax, cell, 7)
            moving[f"{cell} dots"].set_markeredgecolor(ink)

    drawing = Drawing(ax, "", moving)

    def show(counts: Confusion) -> None:
        cells = ", ".join(f"{cell.upper()} {getattr(counts, cell):,}" for cell in CELLS)
        drawing.description = f"{title}: {cells}. Rows are the {y_label} class and columns the {x_label} class."
        for cell, (x, y) in corners.items():
            number = getattr(counts, cell)
            moving[cell].set_text(f"{number:,}")
            if dots:
                places = np.arange(number if number <= MOST_DOTS else 0) - (number - 1) / 2
                moving[f"{cell} dots"].set_data(x + 0.5 + places * 0.078, np.full(len(places), y + 0.63))

    return drawing.moved_by(show, counts)


def draw_cell(ax: Axes, cell: str, x: int, y: int, metric: str | None, nicknames: bool) -> str:
    """Draw a cell's box and labels, and return the colour for text on it."""
    style, name = CELL[cell], cell.upper()
    fill, edge, ink, note = style.tint, style.colour, INK, style.nickname if nicknames else style.name
    if metric:
        formula = formula_for(metric)
        if name in formula.top or formula.bottom == "2":  # balanced accuracy uses all four
            fill, edge, ink, note = style.colour, INK, style.ink, "numerator"
        elif name in formula.bottom:
            edge, note = INK, "denominator only"
        else:
            fill, edge, ink, note = "white", FAINT, MUTED, "not used"
    ax.add_patch(Rectangle((x + 0.02, y + 0.02), 0.96, 0.96, facecolor=fill, edgecolor=edge, linewidth=2))
    write(ax, x + 0.5, y + 0.18, name, weight="bold", color=ink)
    write(ax, x + 0.5, y + 0.83, note, color=ink)
    return ink


def fitted(name: str, width: int, lines: int) -> str:
    return textwrap.fill(name, width, max_lines=lines, placeholder="…")
