"""Pictures that compare sizes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from edumetrics._checks import check_type
from edumetrics._text import decimal, percent
from edumetrics.metrics import Confusion, Scores
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import CELL, INK, MUTED, heading, key, marks, unit_square, write


@resizable
def bars(
    values: Mapping[str, float],
    label: str,
    *,
    baseline: str | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """One bar from 0 to 1 for each name, with a line through the one named `baseline`. `show(values)` moves them."""
    check_type(values, Mapping, 'a dict, such as {"tree": 0.8}')  # type: ignore[type-abstract]
    ax = axes_for(ax, Panel(430, 60 + 30 * len(values), left=12), max_width)
    unit_square(ax, label, "")
    heading(ax, title)
    ax.set(xlim=(0, 1), ylim=(len(values) - 0.3, -0.5), yticks=[])
    ax.spines["left"].set_visible(False)
    moving: dict[str, Any] = {}
    for row, name in enumerate(values):
        ax.add_patch(Rectangle((0, row), 1, 0.4, facecolor="#eef0f3", linewidth=0))
        colour = "#a9b2bc" if name == baseline else "#3d4a57"
        moving[name] = ax.add_patch(Rectangle((0, row), 0, 0.4, facecolor=colour, linewidth=0))
        moving[f"{name} label"] = write(ax, 0, row - 0.08, ha="left", va="baseline")
    if baseline:
        ax.axvline(values[baseline], color="#00876c", linestyle="--", linewidth=1.2)

    drawing = Drawing(ax, "", moving)

    def show(values: Mapping[str, float]) -> None:
        told = "; ".join(f"{name}, {decimal(value)}" for name, value in values.items())
        drawing.description = f"{title or 'Bars'}. A bar for each {label}: {told}."
        for name, value in values.items():
            moving[name].set_width(0 if math.isnan(value) else value)
            moving[f"{name} label"].set_text(f"{name}: {decimal(value)}")

    return drawing.moved_by(show, values)


def cell_bars(groups: Sequence[Sequence[str]], title: str, ax: Axes) -> Drawing:
    """Bars made of cells laid end to end. `show` takes each bar's caption, Confusion and full length."""
    heading(ax, title)
    ax.set(xlim=(0, 1), ylim=(len(groups) - 0.3, -0.4))
    ax.set_axis_off()
    moving: dict[str, Any] = {}
    for row, cells in enumerate(groups):
        moving[f"{row} caption"] = write(ax, 0, row - 0.08, ha="left", va="baseline")
        for cell in cells:
            piece = Rectangle((0, row), 0, 0.45, facecolor=CELL[cell].colour, edgecolor=INK, linewidth=0.6)
            moving[f"{row} {cell}"] = ax.add_patch(piece)
            moving[f"{row} {cell} name"] = write(ax, 0, row + 0.235, cell.upper(), color=CELL[cell].ink)
    entries = {cell.upper(): Patch(facecolor=CELL[cell].colour, edgecolor=INK, linewidth=0.6) for cell in CELL}
    key(ax, entries, ncols=4, loc="upper center", bbox_to_anchor=(0.5, 0), handlelength=1)

    drawing = Drawing(ax, "", moving)

    def show(rows: Sequence[tuple[str, Confusion, int]]) -> None:
        drawing.description = f"{title}, as bars. {'; '.join(caption for caption, _, _ in rows)}."
        for row, (cells, (caption, counts, full)) in enumerate(zip(groups, rows, strict=True)):
            moving[f"{row} caption"].set_text(caption)
            start = 0.0
            for cell in cells:
                width = getattr(counts, cell) / max(full, 1)
                moving[f"{row} {cell}"].set(x=start, width=width)
                moving[f"{row} {cell} name"].set(x=start + width / 2, visible=width > 0.065)
                start += width

    drawing.show = show
    return drawing


@resizable
def class_balance(
    scores: Scores, *, title: str | None = None, ax: Axes | None = None, max_width: float = math.inf
) -> Drawing:
    """The two classes as 400 marks, in proportion to their sizes."""
    check_type(scores, Scores, "Scores(actual, scores)")
    bottom, size, note_height = (40, 5.8, 12.1) if max_width < 430 else (24, 7, 10.75)
    ax, words = axes_for(ax, Panel(430, 156, left=6, bottom=bottom, right=6), max_width), scores.words
    prevalence = len(scores.positives) / len(scores)
    title = title or f"{percent(prevalence)} of the cases are {words.positives}"
    heading(ax, title)
    ax.set(xlim=(-0.6, 39.6), ylim=(9.6, -0.6))
    ax.set_axis_off()
    x, y = np.divmod(np.arange(400), 10)
    positive = np.arange(400) >= round(400 * (1 - prevalence))
    entries = {
        f"{len(scores.negatives):,} {words.negatives}": marks(ax, "tn", size, x[~positive], y[~positive]),
        f"{len(scores.positives):,} {words.positives}": marks(ax, "tp", size, x[positive], y[positive]),
    }
    key(ax, entries, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.02), handlelength=1, labelcolor=INK)
    write(
        ax,
        39.5,
        note_height,
        f"one mark ≈ {round(len(scores) / 400, 0 if len(scores) > 4000 else 2):,g} cases",
        ha="right",
        color=MUTED,
    )
    return Drawing(ax, f"{title}: {' and '.join(entries)}.")
