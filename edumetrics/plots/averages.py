"""An average over classes, drawn as the level to which their bars would settle."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from edumetrics._text import decimal
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.style import LINES, MUTED, heading, label_axes, write

AVERAGE_LINES: dict[str, dict[str, Any]] = {
    "macro": LINES[0] | {"linewidth": 1.8},
    "weighted": LINES[1] | {"linewidth": 1.8},
    # A broad band, so that both show where the weighted average lies along it.
    "micro": {"color": "#c3b3ee", "linewidth": 6, "solid_capstyle": "butt", "zorder": 1},
}


def say_bars(names: Sequence[str], how: str, metric: str, ax: Axes) -> Drawing:
    """A bar for each class, as tall as its value and as wide as its say. `show(values, says, average)` moves them."""
    rule = "an equal say each" if how == "macro" else "a say by size"
    label_axes(ax, rule, metric)
    ax.xaxis.labelpad = 17
    ax.set(xlim=(0, 1), ylim=(0, 1.03), xticks=[], yticks=[0, 0.5, 1])
    moving: dict[str, Any] = {"title": heading(ax, "")}
    for name in names:
        moving[name] = ax.add_patch(
            Rectangle((0, 0), 0, 0, facecolor="#ddd4f5", edgecolor=MUTED, linewidth=0.6, clip_on=False)
        )
        moving[f"{name} label"] = write(ax, 0, -0.06, name)
    moving["average"] = ax.axhline(0, **AVERAGE_LINES[how])

    def show(values: Sequence[float], says: Sequence[float], average: float) -> None:
        left = 0.0
        for name, value, width in zip(names, values, np.divide(says, sum(says)), strict=True):
            moving[name].set(x=left, width=width, height=np.nan_to_num(value), visible=not np.isnan(value))
            moving[f"{name} label"].set_x(left + width / 2)
            left += width
        moving["average"].set(ydata=[average] * 2, visible=not np.isnan(average))
        moving["title"].set_text(f"{how.capitalize()}: {decimal(average)}")

    description = f"Each class's {metric} as a bar. The {how} average gives them {rule}, shown by the bars' widths."
    return Drawing(ax, description, moving, show)
