"""The confusion matrix for two classes."""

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
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable

MATRIX_PANEL = Panel(290, 220, left=44, bottom=34, right=22)
MAX_DOTS = 12  # in one cell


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
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw a confusion matrix for two classes.

    Parameters
    ----------
    counts : Confusion
        The four counts.
    metric : str, optional
        Highlights the cells in this metric's numerator and denominator, as in `metric="recall"`.
    dots : bool, default False
        Draw a dot for each case, in every cell that has up to 12.
    nicknames : bool, default True
        Label the cells "false alarms", "missed" and so on. If False, use "false positive", "false negative" and so on.
    actual_in_rows : bool, default True
        Put the actual class in the rows, as scikit-learn does. If False, put the predicted class there.
    negative_first : bool, default True
        Put the negative class first, as scikit-learn does.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(counts)` changes the counts.

    Examples
    --------
    >>> from edumetrics import Confusion, plots
    >>> plots.matrix(Confusion(tp=6, fp=3, fn=2, tn=9), metric="recall")
    Confusion matrix: TN 9, FP 3, FN 2, TP 6. Rows are the actual class and columns the predicted class.
    """
    words = check_type(counts, Confusion, "Confusion(tp=…, fp=…, fn=…, tn=…), or scores.at(0.5)").words
    ax = axes_for(ax, MATRIX_PANEL, max_width)
    order = [0, 1] if negative_first else [1, 0]
    names = {"actual": (words.negatives, words.positives), "predicted": (words.unflagged, words.flagged)}
    x_label, y_label = ("predicted", "actual") if actual_in_rows else ("actual", "predicted")
    style.label_axes(ax, x_label, y_label, title)
    ax.set(xlim=(0, 2), ylim=(2, 0))
    columns = [textwrap.fill(names[x_label][index], 15, max_lines=1, placeholder="…") for index in order]
    rows = [textwrap.fill(names[y_label][index], 14, max_lines=2, placeholder="…") for index in order]
    ax.set_xticks([0.5, 1.5], columns, parse_math=False)
    ax.set_yticks([0.5, 1.5], rows, parse_math=False, rotation=90, va="center", multialignment="center")
    ax.tick_params(length=0, labelcolor=style.INK, pad=3)
    ax.spines[:].set_visible(False)

    moving: dict[str, Any] = {}
    corners = {}
    size = style.LARGE if counts.total < 100_000 else style.NORMAL
    for cell, (actual, predicted) in zip(CELLS, product(order, repeat=2), strict=True):
        corners[cell] = x, y = (predicted, actual) if actual_in_rows else (actual, predicted)
        ink = draw_cell(ax, cell, x, y, metric, nicknames)
        moving[cell] = style.add_text(ax, x + 0.5, y + (0.41 if dots else 0.52), size=size, weight="bold", color=ink)
        if dots:
            moving[f"{cell} dots"] = style.add_markers(ax, cell, 7)
            moving[f"{cell} dots"].set_markeredgecolor(ink)

    def show(counts: Confusion) -> None:
        listing = ", ".join(f"{cell.upper()} {getattr(counts, cell):,}" for cell in CELLS)
        drawing.description = f"{title}: {listing}. Rows are the {y_label} class and columns the {x_label} class."
        for cell, (x, y) in corners.items():
            count = getattr(counts, cell)
            moving[cell].set_text(f"{count:,}")
            if dots:
                offsets = np.arange(count if count <= MAX_DOTS else 0) - (count - 1) / 2
                moving[f"{cell} dots"].set_data(x + 0.5 + offsets * 0.078, np.full(len(offsets), y + 0.63))

    drawing = Drawing(ax, "", moving, show)
    show(counts)
    return drawing


def draw_cell(ax: Axes, cell: str, x: int, y: int, metric: str | None, nicknames: bool) -> str:
    """Draw a cell's box and labels, and return the colour for text on it."""
    look, name = style.CELL_STYLES[cell], cell.upper()
    fill, edge, ink, note = look.tint, look.colour, style.INK, look.nickname if nicknames else look.name
    if metric:
        formula = formula_for(metric)
        if name in formula.top or formula.bottom == "2":  # balanced accuracy uses all four
            fill, edge, ink, note = look.colour, style.INK, look.ink, "numerator"
        elif name in formula.bottom:
            edge, note = style.INK, "denominator only"
        else:
            fill, edge, ink, note = "white", style.FAINT, style.MUTED, "not used"
    ax.add_patch(Rectangle((x + 0.02, y + 0.02), 0.96, 0.96, facecolor=fill, edgecolor=edge, linewidth=2))
    style.add_text(ax, x + 0.5, y + 0.18, name, weight="bold", color=ink)
    style.add_text(ax, x + 0.5, y + 0.83, note, color=ink)
    return ink
