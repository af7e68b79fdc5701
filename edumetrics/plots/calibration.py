"""The reliability diagram: what the scores promised against what happened, above the size of each bin."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from edumetrics._checks import check_whole_number
from edumetrics.metrics import Scores
from edumetrics.metrics.scores import Reliability, by_name
from edumetrics.plots.cases import outline
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import FAINT, LINES, MUTED, heading, short_and_distinct, unit_square, write

THIN = 30  # a bin with fewer cases than this gets a hollow mark
MOST_LABELS = 12  # with more bins than this there is no room for a count under each
STRIP, BAR, DIGIT = 35, 15, 5.8  # in points: a model's strip of counts, its tallest bar, and a digit's width
MARKERS = "s^vPX"  # circles and diamonds stand for the two classes


@resizable
def reliability(
    scores: Scores | Mapping[str, Scores],
    bins: int = 10,
    *,
    strategy: str = "uniform",
    title: str = "Reliability diagram",
    ax: Axes | None = None,
    max_width: float = math.inf,
) -> Drawing:
    """Each bin's share of positives against its mean score, for one model or for several by name.

    A strip for each model shows how many cases its bins hold, and a hollow mark is a bin of fewer than 30.
    `strategy="quantile"` makes the bins equally full, and zooms in on them, for rare events.
    `show(*scores, bins=10)` moves the picture to new scores, one for each model.
    """
    models, bins = by_name(scores), check_whole_number(1, bins, "bins")
    ax = axes_for(
        ax, Panel(380, 310 + STRIP * len(models), left=48 if strategy == "uniform" else 60, right=32), max_width
    )
    strips_end = reliability_axes(ax, title, len(models))
    zoom = zoomed(ax, [model.reliability(bins, strategy) for model in models.values()]) if strategy != "uniform" else 1
    point = 1.28 / (size_in_points(ax)[1] - strips_end)  # one point, in the units of the vertical axis
    step = strips_end / len(models) * point
    moving: dict[str, Any] = {}
    for row, name, line, marker in zip(range(len(models)), models, cycle(LINES), cycle(MARKERS)):
        top = -0.1 - row * step
        style: dict[str, Any] = line | {"marker": marker, "markersize": 6}
        hollow: dict[str, Any] = style | {"linestyle": "", "markerfacecolor": "white"}
        moving[f"{row} curve"] = ax.plot([], [], linewidth=1, alpha=0.45, **line)[0]
        moving[f"{row} full"] = ax.plot([], [], linewidth=1.6, **style)[0]
        moving[f"{row} thin"] = ax.plot([], [], **hollow)[0]
        moving[f"{row} bars"] = ax.add_patch(Polygon([(0, 0)], facecolor=FAINT, edgecolor=FAINT, linewidth=0.8))
        moving[f"{row} caption"] = write(ax, 0.13 if name else 0, top - 0.22 * step, ha="left")
        moving |= {f"{row} count {each}": write(ax, 0, top - 0.69 * step) for each in range(MOST_LABELS)}
        if name:
            ax.plot([0, 0.055, 0.11], [top - 0.22 * step] * 3, linewidth=1.5, markevery=[1], **style)
    width = size_in_points(ax)[0] / 1.08  # of the scores from 0 to 1
    names = short_and_distinct(models, 12 if max_width < 380 else int(0.9 * width / DIGIT) - 26)

    def show(*scores: Scores, bins: int = bins) -> None:
        edges = np.linspace(0, 1, (bins if strategy == "uniform" else 40) + 1)
        for row, (name, model) in enumerate(zip(names, scores, strict=True)):
            mean_score, share_positive, cases = model.reliability(bins, strategy)
            mean_score, share_positive = mean_score / zoom, share_positive / zoom
            moving[f"{row} curve"].set_data(mean_score, share_positive)
            moving[f"{row} full"].set_data(mean_score, np.where(cases < THIN, np.nan, share_positive))
            moving[f"{row} thin"].set_data(mean_score[cases < THIN], share_positive[cases < THIN])
            counts = np.bincount((zoom * edges[1:]).searchsorted(model.values), minlength=len(edges))[
                :-1
            ]  # empty ones too
            floor = -0.1 - (row + 0.91) * step
            tops = floor + step * BAR / STRIP * counts / counts.max()
            moving[f"{row} bars"].set_xy(outline(edges, tops, floor, 0, 1))
            labels = count_labels(counts, width / bins)
            for each in range(MOST_LABELS):
                label = labels[each] if each < len(labels) else ""
                moving[f"{row} count {each}"].set(x=(each + 0.5) / bins, text=label, visible=bool(label))
            held = counts if strategy == "uniform" else cases
            sizes = " to ".join(dict.fromkeys([f"{held.min():,}", f"{held.max():,}"])) + " cases a bin"
            sizes = "cases in each bin" if labels else sizes
            moving[f"{row} caption"].set_text(f"{name}: {sizes}" if name else sizes)

    show(*models.values())
    whose = f" of {', '.join(models)}" if any(models) else ""
    description = (
        f"{title}. The share of positives in each bin against its mean score, with the number of cases beneath. "
        f"The scores{whose} are too high wherever they fall below the diagonal, and too low above it."
    )
    return Drawing(ax, description, moving, show)


def reliability_axes(ax: Axes, title: str, strips: int) -> float:
    """A unit square with room beneath it for the strips. Returns that room, in points."""
    height = size_in_points(ax)[1]
    room = min(STRIP * strips, 0.75 * height)
    unit_square(ax, "mean score in the bin", "share that are positive")
    heading(ax, title)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.1 - 1.28 * room / (height - room), 1.18))
    ax.spines["left"].set_bounds(0, 1)
    ax.yaxis.label.set_y((0.5 - ax.get_ylim()[0]) / np.ptp(ax.get_ylim()))
    ax.plot([0, 1], [0, 1], color=MUTED, linewidth=0.8, linestyle="--")
    ax.plot([-0.04, 1], [0, 0], color=FAINT, linewidth=0.8, zorder=0)
    write(ax, 0, 1.1, f"hollow: under {THIN} cases", ha="left", color=MUTED)
    write(ax, 1.04, 1.1, "calibrated ↓", ha="right", color=MUTED)
    return room


def zoomed(ax: Axes, curves: list[Reliability]) -> float:
    """Relabels the unit square to end just past the largest value, and returns that end."""
    largest = max(max(each.mean_score.max(), each.share_positive.max()) for each in curves)
    ticks = np.clip(MaxNLocator(3, steps=[1, 2, 2.5, 5, 10]).tick_values(0, largest or 1), 0, 1)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(ticks / ticks[-1], [f"{tick:g}" for tick in ticks])
    return float(ticks[-1])


def size_in_points(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def count_labels(counts: NDArray[np.intp], room: float) -> list[str]:
    """The counts in full, or else shortened, or else not at all: whichever fits `room` points."""
    if len(counts) <= MOST_LABELS:
        for labels in ([f"{count:,}" for count in counts], [brief(count) for count in counts]):
            if DIGIT * max(len(label) - 0.5 * (label.count(",") + label.count(".")) for label in labels) + 1 <= room:
                return labels
    return []


def brief(count: int) -> str:
    """3,746 as 3.7k, and a million as 1M."""
    if count < 1000:
        return str(count)
    value, unit = (count / 1e3, "k") if count < 999_500 else (count / 1e6, "M")
    return f"{round(value, 1 if value < 10 else 0):g}{unit}"
