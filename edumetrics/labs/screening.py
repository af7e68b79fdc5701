"""A screening test for a rare disease, applied to 1,000 people."""

import math
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from edumetrics import plots
from edumetrics._text import decimal
from edumetrics.datasets.simulations import screening_counts
from edumetrics.labs.lab import JsRenderer, Lab, Scene, Slider
from edumetrics.labs.thresholds import describe_metric
from edumetrics.metrics import Confusion
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing, style
from edumetrics.plots.formula import formula_panel
from edumetrics.plots.page import NO_LIMIT, Page, Panel, resizable

METRICS = ("precision", "npv")
ROWS, COLUMNS = 25, 43  # of people. Three spare columns leave a gap between the flagged and the rest
LEGEND = {"tn": "healthy, cleared", "fn": "sick, missed", "fp": "false alarm", "tp": "sick, caught"}


@resizable
def base_rate(*, max_width: float = NO_LIMIT) -> Lab:
    """Change the prevalence or the test, and see how many of the flagged people are sick.

    It starts at the textbook example of a mammogram.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `prevalence`, `recall` and `fpr` (the false positive rate), all in per cent.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.base_rate()  # doctest: +ELLIPSIS
    Of 1,000 people, 10 are sick. The test flags 9 of them, and 89 of the 990 healthy people. ...
    """
    widest = screening_counts(50, 50, 50)  # these counts need the most room in a formula
    width = min(360, max_width)
    legend_height, legend_columns = (36, 2) if width < 360 else (22, 4)
    height = ROWS * (width - 16) / COLUMNS + 40 + legend_height
    first_row = [Panel(width, height, left=8, bottom=legend_height, right=8, top=40), Panel(240, 220, left=44, right=4)]
    page = Page(first_row, [formula_panel(widest, metric) for metric in METRICS], max_width=max_width)
    drawings = {"crowd": crowd(page.axes[0], legend_columns), "matrix": plots.matrix(widest, ax=page.axes[1])}
    for metric, ax in zip(METRICS, page.axes[2:], strict=True):
        drawings[metric] = plots.formula(widest, metric, ax=ax)

    def update(prevalence: float, recall: int, fpr: float) -> str:
        counts = screening_counts(prevalence, recall, fpr)
        for drawing in drawings.values():
            drawing.show(counts)
        sick = counts.tp + counts.fn
        return (
            f"Of 1,000 people, {sick:,} {'is' if sick == 1 else 'are'} sick. The test flags {counts.tp:,} of them, and "
            f"{counts.fp} of the {counts.fp + counts.tn:,} healthy people. "
            + " ".join(describe_metric(counts, metric) for metric in METRICS)
            + rounding_note(counts, screening_counts(prevalence, recall, fpr, people=1_000_000))
        )

    controls = {
        "prevalence": Slider("Prevalence (%)", 1, 0, 100, 0.1, own_row=True),
        "recall": Slider("Recall (%)", 90, 0, 100),
        "fpr": Slider("False positive rate (%)", 9, 0, 50, 0.1),
    }
    js_data = {"rows": ROWS, "columns": COLUMNS, "formulas": {metric: formula_for(metric) for metric in METRICS}}
    return Lab(Scene(controls, page, drawings, update, js_renderer=JsRenderer("baseRate", lambda: js_data)))


def rounding_note(rounded: Confusion, exact: Confusion) -> str:
    """The exact metrics, where 1,000 whole people give different ones."""
    changed = [metric for metric in METRICS if decimal(getattr(rounded, metric)) != decimal(getattr(exact, metric))]
    listing = " and ".join(f"{formula_for(metric).name} is {decimal(getattr(exact, metric))}" for metric in changed)
    return f" Without rounding to whole people, {listing}." if changed else ""


def crowd(ax: Axes, legend_columns: int) -> Drawing:
    """A mark for each person. `show(counts)` puts the flagged on the right, and the sick at the bottom."""
    style.add_title(ax, "Precision is the sick share of the flagged").set_y(1.08)
    style.hide_axes(ax, xlim=(-0.5, COLUMNS - 0.5), ylim=(-0.5, ROWS - 0.5))
    entries = {name: style.add_markers(ax, cell, 7) for cell, name in LEGEND.items()}
    for marker in entries.values():
        marker.set_markeredgewidth(0)
    style.add_legend_below(ax, entries, 0.01, ncols=legend_columns, handlelength=0.8, columnspacing=1)
    moving: dict[str, Any] = {cell: dotted_line(ax, cell) for cell in CELLS}
    moving["left"] = style.add_text(ax, -0.4, ROWS + 0.4, ha="left")
    moving["right"] = style.add_text(ax, COLUMNS - 0.6, ROWS + 0.4, ha="right")

    def show(counts: Confusion) -> None:
        flagged, unflagged = counts.tp + counts.fp, counts.fn + counts.tn
        moving["left"].set_text(f"{unflagged:,} not flagged")
        moving["right"].set_text(f"{flagged:,} flagged")
        for sick_cell, healthy_cell, size in (("fn", "tn", unflagged), ("tp", "fp", flagged)):
            width = max(1, math.ceil(size / ROWS))
            y, x = np.divmod(np.arange(size), width)
            x += COLUMNS - width if sick_cell == "tp" else 0
            sick = getattr(counts, sick_cell)
            moving[sick_cell].set_data(*diagonals(x[:sick], y[:sick]))
            moving[healthy_cell].set_data(*diagonals(x[sick:], y[sick:]))

    description = (
        "1,000 people, split into the flagged and the rest. When few are sick, most of the flagged are healthy."
    )
    return Drawing(ax, description, moving, show)


def dotted_line(ax: Axes, cell: str) -> Line2D:
    """A line with a dot for each person on a diagonal. A square dot on a diagonal is a diamond.

    A thousand markers would be too much to send on every move, and a few dozen dotted lines look the same.
    """
    spacing = ax.bbox.width / COLUMNS  # from one person to the next
    look = style.CELL_STYLES[cell]
    cap, width = ("round", 0.775 * spacing) if look.marker == "o" else ("projecting", 0.6625 * spacing)
    unit = width if matplotlib.rcParams["lines.scale_dashes"] else 1
    dot, period = 0.05, spacing * math.sqrt(2)
    dashes = (dot / unit, (period - dot) / unit)
    return style.add_line(ax, color=look.colour, linewidth=width, dashes=dashes, dash_capstyle=cap, clip_on=False)


def diagonals(x: NDArray[np.intp], y: NDArray[np.intp]) -> tuple[list[float], list[float]]:
    """A stroke along each diagonal of these places, from its first person to just past its last."""
    offsets, firsts, lengths = np.unique(x - y, return_index=True, return_counts=True)
    breaks = np.full(len(offsets), math.nan)
    heights = np.column_stack([y[firsts], y[firsts] + lengths - 0.5, breaks])
    return (heights + offsets[:, None]).ravel().tolist(), heights.ravel().tolist()
