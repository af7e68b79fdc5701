"""Scores along an axis: negatives above, positives below, cut by a threshold into the matrix's four cells."""

import math
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import MaxNLocator

from edumetrics._checks import check_type
from edumetrics._types import Floats
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import CELL, INK, MUTED, heading, label_axes, marks, shorten, write

PANEL = Panel(430, 210, left=44)
MOST_DOTS, BINS = 40, 40
ROWS = ((1, "tn", "fp"), (0, "fn", "tp"))  # the floor of each row, and its cells from left to right
ROW_HEIGHT = 0.76  # the rest of each row holds its labels


@resizable
def cases(
    scores: Scores,
    threshold: float | None = None,
    *,
    counts: bool = True,
    tallest: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """A dot for each case or, with many cases, two histograms. `show(threshold, scores=None)` moves it.

    The cells are labelled with plain counts or, with `counts=False`, as TN, FP, FN and TP.
    Each histogram has its own scale, unless `tallest` sets one for both.
    """
    check_type(scores, Scores, "Scores(actual, scores)")
    ax, words = axes_for(ax, PANEL, max_width), scores.words
    low, high = score_range(scores)
    margin, edges = (high - low) * 0.03, np.linspace(low, high, BINS + 1)
    left, right, as_dots = low - margin, high + margin, len(scores) <= MOST_DOTS
    own_scales = not as_dots and tallest is None
    label_axes(ax, "score (each row has its own scale)" if own_scales else "score", "" if as_dots else "cases")
    ax.set(xlim=(left, right), ylim=(0, 2), yticks=[])
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    ax.xaxis.set_major_formatter(lambda score, _: f"{score:.10g}".replace("-", "−"))
    ax.spines["left"].set_visible(False)

    moving: dict[str, Any] = {"title": heading(ax, title or "")}
    peaks = [tallest or max(1, heights(group, edges).max()) for group in classes(scores)]
    for (floor, *cells), group, name in zip(ROWS, classes(scores), (words.negatives, words.positives), strict=True):
        name = f"{len(group):,} {shorten(name, 24 if counts else 16)}"
        if as_dots and counts and ax.bbox.width < 260:  # no room between the counts
            write(ax, left - 2.5 * margin, floor + ROW_HEIGHT / 2, fill(name, 12), weight="bold", rotation=90)
        else:
            write(ax, (left + right) / 2, floor + 0.86, name, weight="bold")
        for cell, x, side, arrow in zip(cells, (left, right), ("left", "right"), ("← {}", "{} →"), strict=True):
            moving[cell] = marks(ax, cell, 10) if as_dots else ax.add_patch(silhouette(cell))
            if threshold is not None:
                tint = Rectangle((left, floor), 0, ROW_HEIGHT, facecolor=CELL[cell].tint, linewidth=0, zorder=0)
                moving[f"{cell} region"] = ax.add_patch(tint)
                label = write(ax, x, floor + 0.86, arrow.format(cell.upper()), ha=side)
                if counts:
                    moving[f"{cell} count"] = label
        if threshold is None:
            ax.axhline(floor, color=MUTED, linewidth=0.8)
    moving["threshold"] = ax.plot([], [], color=INK, linewidth=1.8, zorder=3, solid_capstyle="butt")[0]
    if not as_dots:
        scale_rows(ax, peaks)

    layout = f"The scores of the {words.negatives}, drawn above those of the {words.positives}."
    drawing = Drawing(ax, f"{title}. {layout}" if title else layout, moving)
    uncut = drawing.description

    def show(threshold: float | None, scores: Scores = scores) -> None:
        for (floor, below, above), group, peak in zip(ROWS, classes(scores), peaks, strict=True):
            cut = threshold if threshold is not None else right if floor else left  # uncut rows are TN and TP
            if as_dots:
                y, flagged = floor + ROW_HEIGHT * stacked(group, margin), group >= cut
                moving[below].set_data(group[~flagged], y[~flagged])
                moving[above].set_data(group[flagged], y[flagged])
            else:
                tops = floor + ROW_HEIGHT * 0.94 * heights(group, edges) / peak
                moving[below].set_xy(outline(edges, tops, floor, left, cut))
                moving[above].set_xy(outline(edges, tops, floor, cut, right))
        if threshold is not None:
            cut_at(threshold, scores)

    def cut_at(threshold: float, scores: Scores) -> None:
        outcome, x = scores.at(threshold), float(np.clip(threshold, left, right))
        drawing.description = f"{uncut} The line flags {outcome.fp:,} of the first and {outcome.tp:,} of the second."
        moving["threshold"].set_data([x] * 5, [0, ROW_HEIGHT, np.nan, 1, 1 + ROW_HEIGHT])
        rule = f"score ≥ {written_threshold(threshold, scores)}"
        moving["title"].set_text(title or (rule if len(rule) > 22 else f"{words.flagged.capitalize()} if {rule}"))
        for floor, below, above in ROWS:
            moving[f"{below} region"].set_bounds(left, floor, x - left, ROW_HEIGHT)
            moving[f"{above} region"].set_bounds(x, floor, right - x, ROW_HEIGHT)
            if counts:
                moving[f"{below} count"].set_text(f"← {CELL[below].nickname}: {getattr(outcome, below):,}")
                moving[f"{above} count"].set_text(f"{CELL[above].nickname}: {getattr(outcome, above):,} →")

    return drawing.moved_by(show, threshold)


def classes(scores: Scores) -> tuple[Floats, Floats]:
    return scores.negatives, scores.positives


def score_range(scores: Scores) -> tuple[float, float]:
    """0 to 1 for probabilities, unless all are tiny, and otherwise the scores' own range."""
    low, high = float(scores.values.min()), float(scores.values.max())
    if low >= 0 and high <= 1:
        return (0, high) if 0 < high < 0.1 else (0, 1)
    return (low, high) if low < high else (low - 1, high + 1)


def heights(sorted_scores: Floats, edges: Floats) -> Floats:
    """A histogram by binary search, so that a million cases cost no more than a thousand."""
    inner_edges = edges[1:-1].round(12).astype(sorted_scores.dtype)
    return np.diff(sorted_scores.searchsorted(inner_edges), prepend=0, append=len(sorted_scores)).astype(float)


def silhouette(cell: str) -> Polygon:
    return Polygon([(0, 0)], facecolor=CELL[cell].colour, edgecolor=MUTED, linewidth=0.4, zorder=2)


def outline(edges: Floats, tops: Floats, floor: float, start: float, stop: float) -> Floats:
    """The corners of the part of a histogram that lies between `start` and `stop`."""
    inside = (edges[1:] > start) & (edges[:-1] < stop)
    if not inside.any():
        return np.array([[edges[0], floor]])
    x = np.column_stack([edges[:-1], edges[1:]])[inside].clip(start, stop).ravel()
    return np.column_stack([[x[0], *x, x[-1]], [floor, *tops[inside].repeat(2), floor]])


def stacked(sorted_scores: Floats, gap: float) -> Floats:
    """Heights from 0 to 1 that keep dots with nearly equal scores apart."""
    run = np.cumsum(np.diff(sorted_scores, prepend=-np.inf) > gap) - 1
    place, length = np.arange(len(run)) - run.searchsorted(run), np.bincount(run)[run]
    return np.asarray((place + 1) / (length + 1))


def scale_rows(ax: Axes, peaks: list[float]) -> None:
    ticks: dict[float, str] = {}
    for (floor, *_), peak in zip(ROWS, peaks, strict=True):
        unit = 10 ** int(np.log10(peak))
        top = int(peak // unit * unit)
        ticks |= {floor: "0", floor + ROW_HEIGHT * 0.94 * top / peak: f"{top:,}" if top < 10_000 else f"{top // 1000}k"}
    ax.set_yticks(list(ticks), list(ticks.values()))
