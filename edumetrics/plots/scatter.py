"""Cases placed by two of their features."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from edumetrics.metrics import Words
from edumetrics.metrics.labels import label_pairs
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import heading, key, label_axes, marks


@resizable
def scatter(
    features: ArrayLike,
    actual: ArrayLike,
    *,
    labels: tuple[str, str] = ("", ""),
    words: Words | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """Two columns of features against each other, with a shape for each class. `words` adds a key."""
    points, (positive, *_) = np.asarray(features), label_pairs(actual, actual, None)
    if points.shape != (len(positive), 2):
        raise ValueError(f"features has shape {points.shape}. Give two columns, with a row for each label.")
    points, ax = points.astype(float), axes_for(ax, Panel(400, 280, left=54), max_width)
    label_axes(ax, *labels)
    heading(ax, title)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    negatives, positives = marks(ax, "tn", 5, *points[~positive].T), marks(ax, "tp", 5, *points[positive].T)
    if words:
        key(ax, {words.negatives: negatives, words.positives: positives}, loc="upper right")
    return Drawing(
        ax, f"{title or 'Cases'}. Circles are negatives and diamonds positives, placed by {' and '.join(labels)}."
    )
