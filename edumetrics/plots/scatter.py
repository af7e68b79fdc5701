"""Cases placed by two of their features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from edumetrics.metrics import Words
from edumetrics.metrics.labels import label_pairs
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable


@resizable
def scatter(
    features: ArrayLike,
    actual: ArrayLike,
    *,
    labels: tuple[str, str] = ("", ""),
    words: Words | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw two features against each other, with circles for negatives and diamonds for positives.

    Parameters
    ----------
    features : array-like of shape (cases, 2)
        The x and y of each case.
    actual : array-like of shape (cases,)
        Each case's class, as booleans or as 0 and 1.
    labels : (str, str), optional
        The labels of the x and y axes.
    words : Words, optional
        The names of the two classes, for a legend.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        The picture.

    Examples
    --------
    >>> from edumetrics import plots
    >>> plots.scatter([[1, 5], [2, 3], [4, 4]], [0, 0, 1], labels=("age", "size"))
    Cases. Circles are negatives and diamonds positives, placed by age and size.
    """
    points = np.asarray(features)
    positive, *_ = label_pairs(actual, actual, None)
    if points.shape != (len(positive), 2):
        raise ValueError(f"features has shape {points.shape}. Give two columns, with a row for each label.")
    points = points.astype(float)
    ax = axes_for(ax, Panel(400, 280, left=54), max_width)
    style.label_axes(ax, *labels, title)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    negatives = style.add_markers(ax, "tn", 5, *points[~positive].T)
    positives = style.add_markers(ax, "tp", 5, *points[positive].T)
    if words:
        style.add_legend(ax, {words.negatives: negatives, words.positives: positives}, loc="upper right")
    description = f"{title or 'Cases'}. Circles are negatives and diamonds positives, placed by {' and '.join(labels)}."
    return Drawing(ax, description)
