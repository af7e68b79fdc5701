"""The confusion matrix for more than two classes."""

import math
import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from edumetrics._checks import check_type
from edumetrics._text import listed
from edumetrics.metrics import MulticlassConfusion
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import CELL, FAINT, INK, MUTED, SMALL, heading, label_axes, write

MOST_DRAWN = 12  # classes
LINE = 12  # characters on each of a label's two lines
SHADES = LinearSegmentedColormap.from_list("shades", ["white", "#b5a2e8"])  # pale enough for dark text throughout


@resizable
def class_matrix(
    counts: MulticlassConfusion, *, title: str = "Confusion matrix", ax: Axes | None = None, max_width: float = math.inf
) -> Drawing:
    """The counts of up to 12 classes in a grid. A cell is shaded by its share of its row, and is blank if it is 0.

    Long labels are shortened, and are numbered if they would then look alike. A character that the font
    lacks is drawn as a question mark. Counts too wide for their cells are rounded, as in 12k.
    """
    check_type(counts, MulticlassConfusion, "MulticlassConfusion.from_labels(actual, predicted)")
    if (size := len(counts.labels)) > MOST_DRAWN:
        raise ValueError(
            f"There are {size:,} classes, and a readable picture has room for {MOST_DRAWN}. Merge some of them, "
            "or read the numbers instead: counts.matrix or counts.per_class('recall')."
        )
    names = short_names(counts.labels)
    ax = axes_for(ax, panel_for(names, max_width), max_width)
    shares = counts.matrix / np.maximum(counts.matrix.sum(axis=1, keepdims=True), 1)
    ax.pcolormesh(shares, cmap=SHADES, vmin=0, vmax=1)
    class_axes(ax, names, title)
    exact = width_of(f"{counts.matrix.max():,}") + 2 < cell_width(ax, size)
    for (row, column), count in np.ndenumerate(counts.matrix):
        if row == column:
            ax.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor=INK, clip_on=False, zorder=3))
        if count:
            write(ax, column + 0.5, row + 0.53, f"{count:,}" if exact else rounded(int(count)))
    description = (
        f"{title}. Rows are the actual class and columns the predicted class, in the order "
        f"{listed(counts.labels, MOST_DRAWN)}. "
        f"The diagonal holds {counts.matrix.trace():,} of the {counts.total:,} cases."
    )
    return Drawing(ax, description)


def folding_matrix(labels: Sequence[str], ax: Axes) -> Drawing:
    """The grid coloured as the four cells that it folds into. `show(counts, positive)` takes a class's row number."""
    size = len(labels)
    class_axes(ax, short_names(labels), "")
    heading(ax, "A row and a column cut it in four").set_y(1.07)
    ax.set_facecolor(CELL["tn"].tint)
    moving: dict[str, Any] = {}
    for cell, width, height in [("fn", size, 1), ("fp", 1, size), ("tp", 1, 1)]:
        style = CELL[cell]
        fill = style.colour if cell == "tp" else style.tint
        box = Rectangle((0, 0), width, height, facecolor=fill, edgecolor=style.colour, linewidth=2, clip_on=False)
        moving[f"{cell} box"] = ax.add_patch(box)
        box.set_zorder(2.6)  # over the grid and the frame, and under the numbers
    moving["fn"] = write(ax, 1.05 * size, 0, "FN", weight="bold")
    moving["fp"] = write(ax, 0, -0.3 * size / 7, "FP", weight="bold")
    letters = cell_width(ax, size) / 5.7
    for row, column in np.ndindex(size, size):
        moving[f"{row} {column}"] = write(ax, column + 0.5, row + 0.53)

    def show(counts: MulticlassConfusion, positive: int) -> None:
        moving["fn box"].set_y(positive)
        moving["fp box"].set_x(positive)
        moving["tp box"].set_xy((positive, positive))
        moving["fn"].set_y(positive + 0.53)
        moving["fp"].set_x(positive + 0.5)
        for (row, column), count in np.ndenumerate(counts.matrix):
            is_tp, text = row == column == positive, moving[f"{row} {column}"]
            forms = [f"TP {count:,}"] * is_tp + [f"{count:,}" if count or is_tp else ""]
            text.set_text(next((form for form in forms if len(form) <= letters), rounded(int(count))))
            text.set_color(CELL["tp"].ink if is_tp else INK)

    description = (
        "The matrix of all the classes. One class's cell on the diagonal is TP, the rest of its row is FN, "
        "the rest of its column is FP, and everything else is TN."
    )
    return Drawing(ax, description, moving, show)


def class_axes(ax: Axes, names: list[str], title: str) -> None:
    size = len(names)
    label_axes(ax, "predicted", "actual")
    heading(ax, title)
    ax.set(xlim=(0, size), ylim=(size, 0))
    rotation = 0 if fit_side_by_side(names, cell_width(ax, size)) else 90
    ax.set_xticks(np.arange(size) + 0.5, names, parse_math=False, rotation=rotation)
    ax.set_yticks(np.arange(size) + 0.5, names, parse_math=False)
    ax.tick_params(length=0, labelcolor=INK, pad=4)
    ax.spines[:].set(visible=True, color=MUTED, linewidth=0.5)
    ax.hlines(range(1, size), 0, size, color=FAINT, linewidth=0.6)
    ax.vlines(range(1, size), 0, size, color=FAINT, linewidth=0.6)


def panel_for(names: list[str], max_width: float) -> Panel:
    """Margins that hold the longest label, around cells no wider than they need be."""
    size, margin = len(names), max(map(width_of, names)) + 22
    width = min(430, max_width)
    cell = min(70, (width - 4 - margin) / size)
    spare = (width - margin - size * cell) / 2
    bottom = 44 if fit_side_by_side(names, cell) else margin
    return Panel(width, 24 + 27 * size + bottom, left=margin + spare - 2, right=spare + 2, bottom=bottom)


def short_names(labels: Sequence[object]) -> list[str]:
    names = [on_two_lines(drawable(str(label))) for label in labels]
    if len(set(names)) < len(names):
        return [on_two_lines(drawable(f"{number}: {label}")) for number, label in enumerate(labels, start=1)]
    return names


def drawable(text: str) -> str:
    """The text on one line, with a question mark for each character that Matplotlib's fonts lack."""
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in FontProperties().get_family()]
    characters = " ".join(text.split())
    return "".join(each if any(font.get_char_index(ord(each)) for font in fonts) else "?" for each in characters)


def on_two_lines(name: str) -> str:
    """A long name loses its middle, since names that start alike tend to differ at the end."""
    lines = textwrap.wrap(name, LINE)
    return "\n".join(lines if len(lines) <= 2 else [lines[0], "…" + name[1 - LINE :]])


def fit_side_by_side(names: list[str], cell: float) -> bool:
    widths = [0, *map(width_of, names)]
    return widths[-1] <= cell + 4 and all((left + right) / 2 + 1 < cell for left, right in pairwise(widths))


def width_of(text: str) -> float:
    """In points."""
    font = FontProperties(size=SMALL)
    return max(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in text.split("\n"))


def cell_width(ax: Axes, size: int) -> float:
    return ax.bbox.width * 72 / ax.figure.dpi / size


def rounded(count: float) -> str:
    """At most four characters, such as 950, 1.2k or 34M."""
    for unit in ("", "k", "M", "G", "T", "P"):
        if count < 999.5:
            return f"{count:.1f}{unit}" if unit and count < 9.95 else f"{count:.0f}{unit}"
        count /= 1000
    return f"{count:.1f}E"
