"""How one result varies from test set to test set."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._types import Floats
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.style import INK, heading, label_axes, write

DARK, PALE = "#3d4a57", "#c3cad2"


def spread(edges: Floats, zone: tuple[float, float], name: str, label: str, description: str, ax: Axes) -> Drawing:
    """A histogram whose bars are dark inside a named zone. The end bars hold any results beyond them.

    `show(results, title)` fills it, always to the same height.
    """
    label_axes(ax, label, "test sets")
    ax.set(xlim=(edges[0], edges[-1]), ylim=(0, 1.25), yticks=[])
    ax.axvspan(*zone, color="#dcf0ea", linewidth=0)
    write(ax, sum(zone) / 2, 1.14, name)
    first, last = (np.abs(edges - end).argmin() for end in zone)
    moving: dict[str, Any] = {
        "title": heading(ax, ""),
        "all": ax.add_patch(Polygon([(0, 0)], facecolor=PALE, edgecolor=INK, linewidth=0.4)),
        "zone": ax.add_patch(Polygon([(0, 0)], facecolor=DARK, linewidth=0)),
    }

    def show(results: Floats, title: str) -> None:
        counts, _ = np.histogram(results[~np.isnan(results)].clip(edges[0], edges[-1]), edges)
        heights = counts / max(1, counts.max())
        moving["title"].set_text(title)
        moving["all"].set_xy(outline(edges, heights))
        moving["zone"].set_xy(outline(edges[first : last + 1], heights[first:last]))

    return Drawing(ax, description, moving, show)


def outline(edges: Floats, heights: Floats) -> Floats:
    """The corners of a row of bars."""
    return np.column_stack([edges.repeat(2), [0, *heights.repeat(2), 0]])
