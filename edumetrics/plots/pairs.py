"""Every positive against every negative, in a grid whose filled share is the AUC."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from edumetrics._checks import check_type
from edumetrics.metrics import Scores
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import INK, MUTED, heading, label_axes, shorten, write

PANEL = Panel(290, 210, left=48, bottom=36, right=24)
MOST = 12
WHOLE, HALF = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), np.array([(0, 0), (1, 0), (1, 1)])


@resizable
def pairs(scores: Scores, *, ranks: bool = False, ax: Axes | None = None, max_width: float = math.inf) -> Drawing:
    """A square for each pair: filled if the positive scores higher, half filled on a tie. `show(scores)` redraws.

    `ranks` labels each case with its rank, from 1 for the lowest score, where the scores themselves would not fit.
    """
    check_type(scores, Scores, "Scores(actual, scores)")
    rows, columns = len(scores.positives), len(scores.negatives)
    if not (1 <= rows <= MOST and 1 <= columns <= MOST):
        raise ValueError(
            f"The grid needs 1 to {MOST} cases in each class, not {rows:,} and {columns:,}. "
            "Use plots.roc, or pick some with scores.take(rows)."
        )
    ax, words = axes_for(ax, PANEL, max_width), scores.words
    kind = "ranks" if ranks else "scores"
    label_axes(ax, f"{kind} of the {shorten(words.negatives, 30)}", f"{kind} of the {shorten(words.positives, 18)}")
    ax.set(xlim=(0, columns), ylim=(0, rows), xticks=[], yticks=[])
    ax.xaxis.labelpad, ax.yaxis.labelpad = 18, 30
    ax.vlines(range(columns + 1), 0, rows, color=MUTED, linewidth=0.6, clip_on=False)
    ax.hlines(range(rows + 1), 0, columns, color=MUTED, linewidth=0.6, clip_on=False)
    moving: dict[str, Any] = {
        "title": heading(ax, ""),
        "filled": ax.add_collection(PolyCollection([], facecolor="#00876c", alpha=0.35, linewidth=0)),
        "curve": ax.plot([], [], color=INK, linewidth=2.5, clip_on=False)[0],
    }
    moving |= {f"row {row}": write(ax, -columns * 0.02, row + 0.5, ha="right") for row in range(rows)}
    moving |= {f"column {column}": write(ax, column + 0.5, -rows * 0.06) for column in range(columns)}

    def show(scores: Scores) -> None:
        positives, negatives = scores.positives[::-1], scores.negatives[::-1]
        moving["filled"].set_verts(
            [
                np.add(WHOLE if positive > negative else HALF, (column, row))
                for row, positive in enumerate(positives)
                for column, negative in enumerate(negatives)
                if positive >= negative
            ]
        )
        moving["curve"].set_data(scores.roc.fpr * columns, scores.roc.tpr * rows)
        moving["title"].set_text(f"{scores.auc * rows * columns:g} of {rows * columns} squares filled")
        for side, values in (("row", positives), ("column", negatives)):
            for index, value in enumerate(values):
                moving[f"{side} {index}"].set_text(f"{1 + np.sum(scores.values < value) if ranks else value:.2g}")

    show(scores)
    return Drawing(
        ax, "A grid of positive–negative pairs. The ROC curve runs along the edge of the filled part.", moving, show
    )
