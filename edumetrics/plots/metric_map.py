"""Contour maps of a score that combines precision and recall."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from edumetrics._checks import check_number
from edumetrics._types import Floats
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Parts, axes_for, resizable

LEVEL_SHADES = {0.2: "#e6f3ef", 0.4: "#cbe6de", 0.6: "#addacb", 0.8: "#8ccbb7"}


@resizable
def metric_map(
    beta: float | None = 1,
    models: Mapping[str, tuple[float, float]] | None = None,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the contours of F-beta, with recall on the x axis and precision on the y axis.

    Parameters
    ----------
    beta : float or None, default 1
        From 0.01 to 100, where 1 gives F1. None gives the arithmetic mean of precision and recall.
    models : dict of str to (precision, recall), optional
        Points to mark. Each name should be one character, since it is written inside the marker.
    title : str, optional
        By default, the title is the score's name.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(beta)` changes beta.

    Examples
    --------
    >>> from edumetrics import plots
    >>> drawing = plots.metric_map(2, {"A": (0.5, 0.9)})
    >>> drawing.ax.get_title()
    'F2'
    """
    ax = axes_for(ax, style.SQUARE_PANEL, max_width)
    style.unit_square(ax, "recall", "precision")
    moving: Parts = {"title": ax.title}
    for level, shade in LEVEL_SHADES.items():
        moving[f"{level}"] = style.add_polygon(ax, facecolor=shade, edgecolor=style.GREEN, linewidth=0.7)
        # Every kind of mean equals the level where precision and recall both do.
        moving[f"{level} label"] = style.add_text(ax, level, level, f"{level}", bbox={"color": shade, "pad": 0})
    for name, (y, x) in (models or {}).items():
        moving[f"model {name}"] = ax.plot(x, y, "o", color=style.INK, markersize=12, zorder=4)[0]
        moving[f"model {name} label"] = style.add_text(ax, x, y, name, color="white", weight="bold", zorder=5)

    def show(beta: float | None) -> None:
        ax.title.set_text(title or ("Arithmetic mean" if beta is None else f"F{beta:g}"))
        for level in LEVEL_SHADES:
            moving[f"{level}"].set_xy(np.vstack([contour(level, beta).clip(0, 1), [1, 1]]))

    show(beta if beta is None else check_number(beta, "beta", low=0.01, high=100))
    description = "Recall is on the x axis and precision is on the y axis. Each contour joins points of equal value."
    return Drawing(ax, description, moving, show)


def contour(level: float, beta: float | None) -> Floats:
    """The (recall, precision) points that score `level`, from the top edge of the map to its right edge."""
    if beta is None:
        below_half = [[0, 2 * level], [2 * level, 0]] if level < 0.5 else []
        return np.array([[2 * level - 1, 1], *below_half, [1, 2 * level - 1]])
    # F-beta is a weighted harmonic mean: 1/F = weight/recall + (1 - weight)/precision.
    weight = beta**2 / (1 + beta**2)
    recall_term = weight + (1 / level - 1) * (1 - np.cos(np.linspace(0, np.pi, 31))) / 2
    return np.column_stack([weight / recall_term, (1 - weight) / (1 / level - recall_term)])[::-1]
