"""A thousand people, one mark each, standing where their cells lie in the confusion matrix."""

import math
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from edumetrics.metrics import Confusion
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel
from edumetrics.plots.style import CELL, heading, key, marks, write

ROWS, COLUMNS = 25, 43  # which leaves an aisle between the two groups
NAMES = {"tn": "healthy, cleared", "fn": "sick, missed", "fp": "false alarm", "tp": "sick, caught"}


def crowd_panel(max_width: float) -> Panel:
    width, key_height = (max_width, 36) if max_width < 360 else (360, 22)
    return Panel(width, ROWS * (width - 16) / COLUMNS + 40 + key_height, left=8, bottom=key_height, right=8, top=40)


def crowd(ax: Axes) -> Drawing:
    """Fills a `crowd_panel`. `show(counts)` puts the flagged on the right, and the sick at the bottom."""
    heading(ax, "Precision is the sick share of the flagged").set_y(1.08)
    ax.set(xlim=(-0.5, COLUMNS - 0.5), ylim=(-0.5, ROWS - 0.5))
    ax.set_axis_off()
    entries = {name: marks(ax, cell, 7) for cell, name in NAMES.items()}
    for mark in entries.values():
        mark.set_markeredgewidth(0)
    columns = 2 if round(ax.bbox.width) < 344 else 4
    key(ax, entries, ncols=columns, loc="upper center", bbox_to_anchor=(0.5, -0.01), handlelength=0.8, columnspacing=1)
    moving: dict[str, Any] = {cell: dotted_line(ax, cell) for cell in CELL}
    moving["left"] = write(ax, -0.4, ROWS + 0.4, ha="left")
    moving["right"] = write(ax, COLUMNS - 0.6, ROWS + 0.4, ha="right")

    def show(counts: Confusion) -> None:
        flagged, unflagged = counts.tp + counts.fp, counts.fn + counts.tn
        moving["left"].set_text(f"{unflagged:,} not flagged")
        moving["right"].set_text(f"{flagged:,} flagged")
        for sick, healthy, size in (("fn", "tn", unflagged), ("tp", "fp", flagged)):
            width = max(1, math.ceil(size / ROWS))
            y, x = np.divmod(np.arange(size), width)
            x += COLUMNS - width if sick == "tp" else 0
            split = getattr(counts, sick)
            moving[sick].set_data(*diagonals(x[:split], y[:split]))
            moving[healthy].set_data(*diagonals(x[split:], y[split:]))

    description = (
        "1,000 people, split into the flagged and the rest. When few are sick, most of the flagged are healthy."
    )
    return Drawing(ax, description, moving, show)


def dotted_line(ax: Axes, cell: str) -> Line2D:
    """A line with a dot for each person on a diagonal. A square dot on a diagonal is a diamond.

    A thousand markers would be too much to send on every move, and a few dozen dotted lines look the same.
    """
    is_round = CELL[cell].marker == "o"
    pitch = ax.bbox.width / COLUMNS  # from one person to the next
    width = pitch * (0.775 if is_round else 0.6625)
    unit = width if matplotlib.rcParams["lines.scale_dashes"] else 1
    dot, period = 0.05, pitch * math.sqrt(2)
    return ax.plot(
        [],
        [],
        color=CELL[cell].colour,
        linewidth=width,
        dashes=(dot / unit, (period - dot) / unit),
        dash_capstyle="round" if is_round else "projecting",
        clip_on=False,
    )[0]


def diagonals(x: NDArray[np.intp], y: NDArray[np.intp]) -> tuple[list[float], list[float]]:
    """A stroke along each diagonal of these places, from its first person to just past its last."""
    offsets, firsts, lengths = np.unique(x - y, return_index=True, return_counts=True)
    breaks = np.full(len(offsets), math.nan)
    heights = np.column_stack([y[firsts], y[firsts] + lengths - 0.5, breaks])
    return (heights + offsets[:, None]).ravel().tolist(), heights.ravel().tolist()
