"""The confusion matrix for more than two classes."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from edumetrics._checks import check_type
from edumetrics._text import listed
from edumetrics.metrics import MulticlassConfusion
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.names import drawable, text_width
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable, size_in_points

MAX_DRAWN_CLASSES = 12
LINE_LENGTH = 12  # characters on each of a label's two lines
SHADES = LinearSegmentedColormap.from_list("shades", ["white", "#b5a2e8"])  # all pale enough for dark text


@resizable
def class_matrix(
    counts: MulticlassConfusion, *, title: str = "Confusion matrix", ax: Axes | None = None, max_width: float = NO_LIMIT
) -> Drawing:
    """Draw the confusion matrix of up to 12 classes.

    A cell is shaded by its share of its row, and is blank if its count is 0. Counts that are too wide for their cells
    are rounded, as in 12k. Long labels are shortened, and are numbered if they would then look alike. A character that
    the font lacks is drawn as a question mark.

    Parameters
    ----------
    counts : MulticlassConfusion
        The counts. Rows are the actual class, and columns the predicted class.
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
    >>> from edumetrics import MulticlassConfusion, plots
    >>> counts = MulticlassConfusion.from_labels(["cat", "dog", "emu"], ["cat", "cat", "emu"])
    >>> plots.class_matrix(counts)  # doctest: +ELLIPSIS
    Confusion matrix. Rows are the actual class and columns the predicted class, in the order 'cat', 'dog' and ...
    """
    check_type(counts, MulticlassConfusion, "MulticlassConfusion.from_labels(actual, predicted)")
    if (size := len(counts.labels)) > MAX_DRAWN_CLASSES:
        raise ValueError(
            f"There are {size:,} classes, and a readable picture has room for {MAX_DRAWN_CLASSES}. Merge some of them, "
            "or read the numbers instead: counts.matrix or counts.per_class('recall')."
        )
    names = class_names(counts.labels)
    ax = axes_for(ax, class_panel(names, min(430, max_width)), max_width)
    shares = counts.matrix / np.maximum(counts.matrix.sum(axis=1, keepdims=True), 1)
    ax.pcolormesh(shares, cmap=SHADES, vmin=0, vmax=1)
    class_axes(ax, names, title)
    all_fit = text_width(f"{counts.matrix.max():,}") + 2 < size_in_points(ax)[0] / size
    for (row, column), count in np.ndenumerate(counts.matrix):
        if row == column:
            ax.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor=style.INK, clip_on=False, zorder=3))
        if count:
            style.add_text(ax, column + 0.5, row + 0.53, f"{count:,}" if all_fit else short_count(int(count)))
    description = (
        f"{title}. Rows are the actual class and columns the predicted class, in the order "
        f"{listed(counts.labels, MAX_DRAWN_CLASSES)}. "
        f"The diagonal holds {counts.matrix.trace():,} of the {counts.total:,} cases."
    )
    return Drawing(ax, description)


def class_axes(ax: Axes, names: list[str], title: str) -> None:
    size = len(names)
    style.label_axes(ax, "predicted", "actual", title)
    ax.set(xlim=(0, size), ylim=(size, 0))
    rotation = 0 if fit_side_by_side(names, size_in_points(ax)[0] / size) else 90
    ax.set_xticks(np.arange(size) + 0.5, names, parse_math=False, rotation=rotation)
    ax.set_yticks(np.arange(size) + 0.5, names, parse_math=False)
    ax.tick_params(length=0, labelcolor=style.INK, pad=4)
    ax.spines[:].set(visible=True, color=style.MUTED, linewidth=0.5)
    ax.hlines(range(1, size), 0, size, color=style.FAINT, linewidth=0.6)
    ax.vlines(range(1, size), 0, size, color=style.FAINT, linewidth=0.6)


def class_panel(names: list[str], width: float) -> Panel:
    """A panel whose margins hold the longest label, with cells at most 70 points wide."""
    size, margin = len(names), max(map(text_width, names)) + 22
    cell_width = min(70, (width - 4 - margin) / size)
    spare = (width - margin - size * cell_width) / 2
    bottom = 44 if fit_side_by_side(names, cell_width) else margin
    return Panel(width, 24 + 27 * size + bottom, left=margin + spare - 2, right=spare + 2, bottom=bottom)


def class_names(labels: Sequence[object]) -> list[str]:
    names = [on_two_lines(drawable(str(label))) for label in labels]
    if len(set(names)) < len(names):
        return [on_two_lines(drawable(f"{number}: {label}")) for number, label in enumerate(labels, start=1)]
    return names


def on_two_lines(name: str) -> str:
    """A long name loses its middle, since names that start alike tend to differ at the end."""
    lines = textwrap.wrap(name, LINE_LENGTH)
    return "\n".join(lines if len(lines) <= 2 else [lines[0], "…" + name[1 - LINE_LENGTH :]])


def fit_side_by_side(names: list[str], cell_width: float) -> bool:
    widths = [0, *map(text_width, names)]
    neighbours_fit = all((left + right) / 2 + 1 < cell_width for left, right in pairwise(widths))
    return neighbours_fit and widths[-1] <= cell_width + 4


def short_count(count: float) -> str:
    """At most four characters, such as 950, 1.2k or 34M."""
    for unit in ("", "k", "M", "G", "T", "P"):
        if count < 999.5:
            return f"{count:.1f}{unit}" if unit and count < 9.95 else f"{count:.0f}{unit}"
        count /= 1000
    return f"{count:.1f}E"
