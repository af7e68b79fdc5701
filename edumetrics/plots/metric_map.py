"""Contour maps of a score that combines precision and recall."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._checks import check_number
from edumetrics._types import Floats
from edumetrics.plots.curves import SQUARE
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import axes_for, resizable
from edumetrics.plots.style import INK, heading, unit_square, write

LEVELS = (0.2, 0.4, 0.6, 0.8)
SHADES = ("#e6f3ef", "#cbe6de", "#addacb", "#8ccbb7")


@resizable
def metric_map(
    beta: float | None = 1,
    models: Mapping[str, tuple[float, float]] | None = None,
    *,
    title: str | None = None,
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """Lines of equal F-beta or, with `beta=None`, of equal plain mean. `show(beta)` bends them.

    `models` marks points, each a (precision, recall) under a one-character name.
    """
    ax = axes_for(ax, SQUARE, max_width)
    unit_square(ax, "recall", "precision")
    moving: dict[str, Any] = {"title": heading(ax, "")}
    for level, shade in zip(LEVELS, SHADES, strict=True):
        moving[f"{level}"] = ax.add_patch(Polygon([(0, 0)], facecolor=shade, edgecolor="#00876c", linewidth=0.7))
        # Every kind of mean equals the level where precision and recall both do.
        moving[f"{level} label"] = write(ax, level, level, f"{level}", bbox={"color": shade, "pad": 0})
    for name, (precision, recall) in (models or {}).items():
        moving[f"model {name}"] = ax.plot(recall, precision, "o", color=INK, markersize=12, zorder=4)[0]
        moving[f"model {name} label"] = write(ax, recall, precision, name, color="white", weight="bold", zorder=5)

    def show(beta: float | None) -> None:
        moving["title"].set_text(title or name_of(beta))
        for level in LEVELS:
            moving[f"{level}"].set_xy(np.vstack([contour(level, beta).clip(0, 1), [1, 1]]))

    show(beta if beta is None else check_number(beta, "beta", low=0.01, high=100))
    return Drawing(
        ax, "A map with recall across and precision up. Lines join points that score the same.", moving, show
    )


def name_of(beta: float | None) -> str:
    return "Plain mean" if beta is None else f"F{beta:g}"


def contour(level: float, beta: float | None) -> Floats:
    """The (recall, precision) points that score `level`, from the top edge of the map to its right edge."""
    if beta is None:
        return np.array([[2 * level - 1, 1], [0, 2 * level], [2 * level, 0], [1, 2 * level - 1]])[
            [0, 3] if level >= 0.5 else [0, 1, 2, 3]
        ]
    # F-beta is a weighted harmonic mean: 1/F = weight/recall + (1 - weight)/precision.
    weight = beta**2 / (1 + beta**2)
    from_recall = weight + (1 / level - 1) * (1 - np.cos(np.linspace(0, np.pi, 31))) / 2
    return np.column_stack([weight / from_recall, (1 - weight) / (1 / level - from_recall)])[::-1]
