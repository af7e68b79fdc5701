"""Three rates for each group, side by side."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from edumetrics._text import decimal
from edumetrics.metrics import Confusion
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.groups import RATES
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel
from edumetrics.plots.style import INK, MUTED, NORMAL, short_and_distinct, write

FULL = 0.88  # of a column's width


def rates_panel(groups: int, max_width: float) -> Panel:
    return Panel(600, 58 + 27 * groups, left=74 if max_width < 600 else 104, bottom=22, right=2, top=36)


def rates(names: Sequence[str], ax: Axes, intervals: bool) -> Drawing:
    """A row for each group, and a bar for each rate. `show(counts, notes)` fills them, with a note under each rate."""
    names, is_narrow = short_and_distinct(names, 12), ax.bbox.width < 450
    ax.set(xlim=(0, len(RATES)), ylim=(len(names), 0))
    ax.set_axis_off()
    moving: dict[str, Any] = {}
    for row, name in enumerate(names):
        write(ax, -0.05, row + 0.6, name, ha="right")
    for x, metric in enumerate(RATES):
        title = textwrap.fill(formula_for(metric).name, 14 if is_narrow else 30)
        write(ax, x, -0.1, title, ha="left", va="bottom", size=NORMAL - is_narrow, weight="bold")
        moving[f"{metric} note"] = write(ax, x, len(names) + 0.35, ha="left", weight="bold")
        for row in range(len(names)):
            ax.add_patch(Rectangle((x, row + 0.55), FULL, 0.36, facecolor="#eef0f3", linewidth=0))
            moving[f"{metric} {row} bar"] = ax.add_patch(Rectangle((x, row + 0.55), 0, 0.36, facecolor="#8d99a6"))
            moving[f"{metric} {row} interval"] = ax.plot([], [], color=INK, linewidth=1.6, solid_capstyle="butt")[0]
            moving[f"{metric} {row}"] = write(ax, x, row + 0.45, ha="left", va="baseline")
    if intervals:
        write(ax, 0, len(names) + 0.35, "The dark lines are 95% intervals.", ha="left", color=MUTED)
    drawing = Drawing(ax, "", moving)

    def show(counts: Sequence[Confusion], notes: Sequence[str] = ("",) * len(RATES)) -> None:
        told = []
        for x, (metric, note) in enumerate(zip(RATES, notes, strict=True)):
            moving[f"{metric} note"].set_text(note)
            values = [getattr(each, metric) for each in counts]
            told.append(f"{formula_for(metric).name}, {', '.join(map(decimal, values))}")
            for row, value in enumerate(values):
                moving[f"{metric} {row}"].set_text(decimal(value))
                moving[f"{metric} {row} bar"].set_width(0 if math.isnan(value) else FULL * value)
                if intervals:
                    ends = x + FULL * np.array(counts[row].interval(metric))
                    moving[f"{metric} {row} interval"].set_data(ends, [row + 0.73] * 2)
        drawing.description = f"Bars for {', '.join(names)}: {'; '.join(told)}."

    drawing.show = show
    return drawing
