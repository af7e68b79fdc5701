"""The confusion matrix, for two classes and for more."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from edumetrics._checks import check_type
from edumetrics._text import amount, listed
from edumetrics.metrics import Confusion, MulticlassConfusion
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, Parts, axes_for, resizable, size_in_points
from edumetrics.plots.names import count_within, distinct_short_names, on_two_lines, short_count, text_width
from edumetrics.plots.page import PhoneAxes, omits
from edumetrics.plots.sampled import is_weighted, require_unweighted, weighted_note

MAX_DOTS = 12  # in one cell
MAX_DRAWN_CLASSES = 12
LINE_LENGTH = 12  # characters on each of a label's two lines
SHADES = LinearSegmentedColormap.from_list("shades", ["white", "#b5a2e8"])  # all pale enough for dark text


@resizable
def matrix(
    counts: Confusion | MulticlassConfusion,
    *,
    metric: str | None = None,
    dots: bool = False,
    nicknames: bool = False,
    actual_in_rows: bool = True,
    negative_first: bool = True,
    title: str = "Confusion matrix",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw a confusion matrix for two classes.

    Parameters
    ----------
    counts : Confusion or MulticlassConfusion
        The four counts. A `MulticlassConfusion` is drawn by `class_matrix`, and takes none of the next five options.
    metric : str, optional
        Highlights the cells in this metric's numerator and denominator, as in `metric="recall"`.
    dots : bool, default False
        Draw a dot for each case, in every cell that has up to 12. The cases must have no weights.
    nicknames : bool, default False
        Add an everyday word to each cell, such as "false alarm" or "missed".
    actual_in_rows : bool, default True
        Put the actual class in the rows, as scikit-learn does. If False, put the predicted class there.
    negative_first : bool, default True
        Put the negative class first, as scikit-learn does.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(counts)` changes the counts.

    Examples
    --------
    >>> from edumetrics import Confusion, plots
    >>> plots.matrix(Confusion(tp=6, fp=3, fn=2, tn=9), metric="recall")
    Confusion matrix: TN 9, FP 3, FN 2, TP 6. Rows are the actual class and columns are the predicted class.
    """
    if (
        isinstance(counts, MulticlassConfusion)
        and actual_in_rows
        and negative_first
        and not (metric or dots or nicknames)
    ):
        return class_matrix(counts, title=title, ax=ax, max_width=max_width)
    counts = check_type(counts, Confusion, "Confusion(tp=…, fp=…, fn=…, tn=…), or scores.at(0.5)")
    if dots:
        require_unweighted(counts, "A dot for each case", "Use dots=False.")
    words = counts.words
    ax = axes_for(ax, style.MATRIX_PANEL, max_width)
    order = [0, 1] if negative_first else [1, 0]
    names = {"actual": (words.negatives, words.positives), "predicted": (words.unflagged, words.flagged)}
    x_label, y_label = ("predicted", "actual") if actual_in_rows else ("actual", "predicted")
    style.label_axes(ax, f"{x_label} class", f"{y_label} class", title, xlim=(0, 2), ylim=(2, 0))
    mark_weighted(ax, counts)
    width, height = size_in_points(ax)
    is_phone = isinstance(ax, PhoneAxes)
    columns = side_labels(
        [names[x_label][index] for index in order], width + 4 * is_phone, lines=2 if is_phone and width < 100 else 1
    )
    rows = side_labels([names[y_label][index] for index in order], height + 6 * is_phone, lines=2)
    if omits(ax, "y label"):
        rows = ["", ""]
    ax.set_xticks([0.5, 1.5], columns, parse_math=False)
    ax.set_yticks([0.5, 1.5], rows, parse_math=False, rotation=90, va="center", multialignment="center")
    ax.tick_params(length=0, labelcolor=style.INK, pad=3)
    ax.spines[:].set_visible(False)

    moving: Parts = {}
    corners = {}
    size = style.LARGE if counts.total < 100_000 and not is_weighted(counts) else style.NORMAL
    if is_phone and width < 120:  # two matrices or more are side by side
        size = min(size, style.NORMAL if width < 100 else 12)
    count_y = 0.68 if has_short_cells(ax) else 0.43 if dots else 0.56
    max_length = max(9, width / 2 / (0.63 * size))
    for cell, (actual, predicted) in zip(CELLS, product(order, repeat=2), strict=True):
        corners[cell] = x, y = (predicted, actual) if actual_in_rows else (actual, predicted)
        ink = draw_cell(ax, cell, x, y, metric, nicknames)
        moving[cell] = style.add_text(ax, x + 0.5, y + count_y, size=size, weight="bold", color=ink)
        if dots:
            moving[f"{cell} dots"] = style.add_markers(ax, cell, 7)
            moving[f"{cell} dots"].set_markeredgecolor(ink)

    def show(counts: Confusion) -> None:
        listing = ", ".join(f"{cell.upper()} {amount(getattr(counts, cell))}" for cell in CELLS)
        drawing.description = f"{title}: {listing}. Rows are the {y_label} class and columns are the {x_label} class."
        drawing.description += weighted_note(counts)
        for cell, (x, y) in corners.items():
            count = getattr(counts, cell)
            moving[cell].set_text(count_within(count, max_length))
            if dots:
                offsets = np.arange(count if count <= MAX_DOTS else 0) - (count - 1) / 2
                moving[f"{cell} dots"].set_data(x + 0.5 + offsets * 0.078, np.full(len(offsets), y + 0.64))

    drawing = Drawing(ax, "", moving, show)
    show(counts)
    return drawing


def mark_weighted(ax: Axes, counts: Confusion | MulticlassConfusion) -> None:
    """Say under the matrix that its cells are sums of weights, if they are."""
    if is_weighted(counts):
        label = f"{ax.get_xlabel()} (weighted totals)"
        ax.xaxis.label.set_text(label if text_width(label) < size_in_points(ax)[0] else label.replace(" class", ""))


def side_labels(names: list[str], side: float, lines: int = 1) -> list[str]:
    """Two names that fit beside each other, along a side of the matrix that is `side` points long."""
    room = side / 2 - 3
    if max(map(text_width, names)) > room * lines:  # keep the room for the label itself
        names = [re.sub("^“(.+)” cases$", r"\1", name) for name in names]
    for length in range(15, 5, -1):
        labels = [on_two_lines(name, length) for name in names]
        if lines == 1 or labels[0] == labels[1]:
            labels = distinct_short_names(names, length + 1)
        if max(map(text_width, labels)) <= room:
            break
    return labels


def has_short_cells(ax: Axes) -> bool:
    """Whether a cell has room for only one line of text above its count."""
    return isinstance(ax, PhoneAxes) and size_in_points(ax)[1] < 120


def draw_cell(ax: Axes, cell: str, x: int, y: int, metric: str | None, nicknames: bool) -> str:
    """Draw a cell's box and labels, and return the colour for text on it."""
    look, name = style.CELL_STYLES[cell], cell.upper()
    fill, edge, ink, note = look.tint, look.colour, style.INK, look.nickname if nicknames else ""
    if metric:
        formula = formula_for(metric)
        if name in formula.top or formula.bottom == "2":  # balanced accuracy uses all four
            fill, edge, ink, note = look.colour, style.INK, look.ink, "numerator"
        elif name in formula.bottom:
            edge, note = style.INK, "denominator only"
        else:
            fill, edge, ink, note = "white", style.FAINT, style.MUTED, "not used"
    style.add_rectangle(ax, (x + 0.02, y + 0.02), 0.96, 0.96, facecolor=fill, edgecolor=edge, linewidth=2)
    is_narrow = size_in_points(ax)[0] < 170
    if has_short_cells(ax):
        style.add_text(ax, x + 0.5, y + 0.27, name if is_narrow else f"{look.name} ({name})", color=ink)
        return ink
    full_name, name_y = (look.name.replace(" ", "\n"), 0.24) if is_narrow else (look.name, 0.19)
    style.add_text(ax, x + 0.5, y + name_y, full_name, weight="bold", color=ink, linespacing=1)
    style.add_text(ax, x + 0.5, y + 0.84, f"{name}: {note}" if note else name, color=ink)
    return ink


@resizable
def class_matrix(
    counts: MulticlassConfusion, *, title: str = "Confusion matrix", ax: Axes | None = None, max_width: float = NO_LIMIT
) -> Drawing:
    """Draw the confusion matrix of up to 12 classes.

    A cell is shaded by its share of its row, and is blank if its count is 0. Counts that are too wide for their cells
    are rounded, as in 12k. Long labels are shortened, and are numbered if they would then look alike.

    Parameters
    ----------
    counts : MulticlassConfusion
        The counts. Rows are the actual class, and columns are the predicted class.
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
    Confusion matrix. Rows are the actual class and columns are the predicted class, in the order 'cat', ...
    """
    check_type(counts, MulticlassConfusion, "MulticlassConfusion.from_labels(actual, predicted)")
    if (size := len(counts.labels)) > MAX_DRAWN_CLASSES:
        raise ValueError(
            f"There are {size:,} classes, and the limit for a picture is {MAX_DRAWN_CLASSES}. Merge some of them, "
            "or read the numbers instead: counts.matrix or counts.per_class('recall')."
        )
    names = class_names(counts.labels)
    ax = axes_for(ax, class_panel(names, min(430, max_width)), max_width)
    supports = counts.matrix.sum(axis=1, keepdims=True)
    shares = counts.matrix / np.where(supports, supports, 1)
    ax.pcolormesh(shares, cmap=SHADES, vmin=0, vmax=1)
    class_axes(ax, names, title)
    mark_weighted(ax, counts)
    all_fit = max(text_width(amount(count)) for count in counts.matrix.flat) + 2 < size_in_points(ax)[0] / size
    for (row, column), count in np.ndenumerate(counts.matrix):
        if row == column:
            style.add_rectangle(ax, (column, row), 1, 1, fill=False, edgecolor=style.INK, clip_on=False, zorder=3)
        if count:
            style.add_text(ax, column + 0.5, row + 0.53, amount(count) if all_fit else short_count(count))
    description = (
        f"{title}. Rows are the actual class and columns are the predicted class, in the order "
        f"{listed(counts.labels, MAX_DRAWN_CLASSES)}. "
        f"{amount(counts.matrix.trace())} of the {amount(counts.total)} cases are on the diagonal, so they are "
        f"predicted correctly.{weighted_note(counts)}"
    )
    return Drawing(ax, description)


def class_axes(ax: Axes, names: list[str], title: str) -> None:
    size = len(names)
    style.label_axes(ax, "predicted class", "actual class", title, xlim=(0, size), ylim=(size, 0))
    rotation = 0 if fit_side_by_side(names, size_in_points(ax)[0] / size) else 90
    ax.set_xticks(np.arange(size) + 0.5, names, parse_math=False, rotation=rotation)
    if isinstance(ax, PhoneAxes):  # a row is too low for two lines
        names = [name.replace("\n", " ") for name in names]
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
    names = [on_two_lines(str(label), LINE_LENGTH) for label in labels]
    if len(set(names)) < len(names):
        return [on_two_lines(f"{number}: {label}", LINE_LENGTH) for number, label in enumerate(labels, start=1)]
    return names


def fit_side_by_side(names: list[str], cell_width: float) -> bool:
    widths = [0, *map(text_width, names)]
    neighbours_fit = all((left + right) / 2 + 1 < cell_width for left, right in pairwise(widths))
    return neighbours_fit and widths[-1] <= cell_width + 4
