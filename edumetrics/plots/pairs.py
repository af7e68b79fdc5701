"""Every positive against every negative, in a grid whose filled share is the AUC."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from edumetrics._checks import check_type
from edumetrics.metrics import Scores
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Parts, axes_for, resizable
from edumetrics.plots.names import truncate
from edumetrics.plots.sampled import repeated_rows, require_unweighted

MAX_PER_CLASS = 12
SQUARE, TRIANGLE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), np.array([(0, 0), (1, 0), (1, 1)])


@resizable
def pairs(scores: Scores, *, ranks: bool = False, ax: Axes | None = None, max_width: float = NO_LIMIT) -> Drawing:
    """Draw a square for each pair of a positive and a negative case.

    A square is filled if the positive scores higher, and half filled on a tie. The filled share is the AUC.

    Parameters
    ----------
    scores : Scores
        From 1 to 12 cases of each class, with no weights.
    ranks : bool, default False
        Label each case with its rank, from 1 for the lowest score. Use this if the scores are too long to fit.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(scores)` takes new scores for the same cases.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.pairs(datasets.ten_people()).ax.get_title()
    '20.5 of 24 pairs ranked correctly'
    """
    scores = cases_for_grid(scores)
    words, rows, columns = scores.words, len(scores.positives), len(scores.negatives)
    ax = axes_for(ax, style.PAIRS_PANEL, max_width)
    prefix = "ranks of the " if ranks else "scores of the "
    style.label_axes(ax, prefix + truncate(words.negatives, 30), prefix + truncate(words.positives, 18))
    ax.set(xlim=(0, columns), ylim=(0, rows), xticks=[], yticks=[])
    ax.xaxis.labelpad, ax.yaxis.labelpad = 18, 30
    ax.vlines(range(columns + 1), 0, rows, color=style.MUTED, linewidth=0.6, clip_on=False)
    ax.hlines(range(rows + 1), 0, columns, color=style.MUTED, linewidth=0.6, clip_on=False)
    moving: Parts = {
        "title": ax.title,
        "filled": ax.add_collection(PolyCollection([], facecolor=style.GREEN, alpha=0.35, linewidth=0)),
        "curve": style.add_line(ax, color=style.INK, linewidth=2.5, clip_on=False),
    }
    moving |= {f"row {row}": style.add_text(ax, -columns * 0.02, row + 0.5, ha="right") for row in range(rows)}
    moving |= {f"column {each}": style.add_text(ax, each + 0.5, -rows * 0.025, va="top") for each in range(columns)}

    def show(scores: Scores) -> None:
        scores = cases_for_grid(scores)
        positives, negatives = scores.positives[::-1], scores.negatives[::-1]
        shapes = [
            np.add(SQUARE if positive > negative else TRIANGLE, (column, row))
            for row, positive in enumerate(positives)
            for column, negative in enumerate(negatives)
            if positive >= negative
        ]
        moving["filled"].set_verts(shapes)
        moving["curve"].set_data(scores.roc.fpr * columns, scores.roc.tpr * rows)
        ax.title.set_text(f"{scores.auc * rows * columns:g} of {rows * columns} pairs ranked correctly")
        for side, values in (("row", positives), ("column", negatives)):
            for index, value in enumerate(values):
                label = 1 + np.sum(scores.values < value) if ranks else value
                moving[f"{side} {index}"].set_text(f"{label:.2g}")

    show(scores)
    description = "A square for each positive–negative pair. The edge of the filled squares is the ROC curve."
    return Drawing(ax, description, moving, show)


def cases_for_grid(scores: Scores) -> Scores:
    """A row for each case, if the grid can show them all."""
    require_unweighted(check_type(scores, Scores, "Scores(actual, scores)"), "The grid of pairs", "Use plots.roc.")
    rows, columns = scores.of_positives.total, scores.of_negatives.total
    if not (1 <= rows <= MAX_PER_CLASS and 1 <= columns <= MAX_PER_CLASS):
        raise ValueError(
            f"The grid needs 1 to {MAX_PER_CLASS} cases in each class, not {rows:,} and {columns:,}. "
            "Use plots.roc, or pick some with scores.take(rows)."
        )
    return repeated_rows(scores)
