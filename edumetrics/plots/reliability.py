"""The calibration curve (reliability diagram), with the size of each bin under it."""

import re
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from edumetrics._checks import check_whole_number
from edumetrics._text import amount
from edumetrics._types import Integers
from edumetrics.metrics import Scores
from edumetrics.metrics.scores import Reliability, models_by_name
from edumetrics.plots import style
from edumetrics.plots.cases import histogram_outline
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, Parts, axes_for, resizable, size_in_points
from edumetrics.plots.names import count_within, distinct_short_names, short_count, text_width
from edumetrics.plots.page import omits
from edumetrics.plots.sampled import is_weighted

FEW_CASES = 30  # a bin with fewer cases than this gets a hollow marker
MAX_LABELS = 12  # with more bins than this there is no room for a count under each
STRIP_HEIGHT, BAR_HEIGHT, LETTER_WIDTH = 35, 15, 5.8  # in points. Each model has a strip, which holds its bars
MARKERS = "s^vPX"  # not circles or diamonds, which stand for the two classes


@resizable
def reliability(
    scores: Scores | Mapping[str, Scores],
    bins: int = 10,
    *,
    strategy: str = "uniform",
    title: str = "Calibration curve",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw a calibration curve: each bin's observed frequency of positives against its mean predicted probability.

    It is also called a reliability diagram. Bars under the curve show the number of cases in each bin. A bin with fewer
    than 30 cases has a hollow marker. With weights, the bars are weighted, but the marker counts the sampled cases.
    With clusters, the marker counts the clusters.

    Parameters
    ----------
    scores : Scores, or dict of str to Scores
        The probabilities from one model, or from several by name.
    bins : int, default 10
        The number of bins.
    strategy : {"uniform", "quantile"}, default "uniform"
        "uniform" makes the bins equally wide. "quantile" makes them equally full and zooms in, for rare positives.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(*scores, bins=10)` takes new scores, one `Scores` for each model.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.reliability(datasets.twenty_people(), bins=5)  # doctest: +ELLIPSIS
    Calibration curve. The observed frequency of positives in each bin against its mean predicted probability, ...
    """
    models = models_by_name(scores)
    bins = check_whole_number(1, bins, "bins")
    is_uniform = strategy == "uniform"
    panel = Panel(380, 310 + STRIP_HEIGHT * len(models), left=48 if is_uniform else 60, right=32)
    ax = axes_for(ax, panel, max_width)
    strip = reliability_axes(ax, title, len(models))
    units = " or ".join(sorted({model.sampling.unit_name for model in models.values()}))
    if units == "cases" and any(map(is_weighted, models.values())):
        units = "sampled cases"
    hollow_note = f"hollow: under {FEW_CASES} {units}"
    is_narrow = size_in_points(ax)[0] < text_width(hollow_note) + 72  # with room for only one of the notes
    if not omits(ax, "key"):
        style.add_text(ax, 0, 1.1, hollow_note, ha="left", color=style.MUTED)
    has_room = omits(ax, "key") or not is_narrow
    style.add_text(ax, 1.04, 1.1, "calibrated ↓" if has_room else "", ha="right", color=style.MUTED)
    axis_end = 1 if is_uniform else zoom_in(ax, [model.reliability(bins, strategy) for model in models.values()])
    moving: Parts = {}
    for row, (name, line, marker) in enumerate(zip(models, cycle(style.LINE_STYLES), cycle(MARKERS))):
        top = -0.1 - row * strip
        marked: dict[str, Any] = line | {"marker": marker, "markersize": 6}
        moving[f"{row} curve"] = style.add_line(ax, linewidth=1, alpha=0.45, **line)
        moving[f"{row} full"] = style.add_line(ax, linewidth=1.6, **marked)
        moving[f"{row} hollow"] = style.add_line(ax, **marked | {"linestyle": "", "markerfacecolor": "white"})
        moving[f"{row} bars"] = style.add_polygon(ax, facecolor=style.FAINT, edgecolor=style.FAINT, linewidth=0.8)
        moving[f"{row} caption"] = style.add_text(ax, 0.13 if name else 0, top - 0.22 * strip, ha="left")
        moving |= {f"{row} count {index}": style.add_text(ax, 0, top - 0.69 * strip) for index in range(MAX_LABELS)}
        if name:
            ax.plot([0, 0.055, 0.11], [top - 0.22 * strip] * 3, linewidth=1.5, markevery=[1], **marked)
    width = size_in_points(ax)[0] / 1.08  # of the scores from 0 to 1
    names = distinct_short_names(models, 12 if max_width < panel.width else int(0.9 * width / LETTER_WIDTH) - 28)

    def show(*scores: Scores, bins: int = bins) -> None:
        edges = np.linspace(0, 1, (bins if is_uniform else 40) + 1)
        for row, (name, model) in enumerate(zip(names, scores, strict=True)):
            mean_score, share_positive, cases = model.reliability(bins, strategy)
            x, y = mean_score / axis_end, share_positive / axis_end
            is_small = (cases if model.sampling.is_simple else units_in_bins(model, bins, strategy)) < FEW_CASES
            moving[f"{row} curve"].set_data(x, y)
            moving[f"{row} full"].set_data(x, np.where(is_small, np.nan, y))
            moving[f"{row} hollow"].set_data(x[is_small], y[is_small])
            bar_of_each_case = (axis_end * edges[1:]).searchsorted(model.values)
            counts = model.sampling.totals(bar_of_each_case, len(edges))[:-1]  # unlike `cases`, with the empty bins
            floor = -0.1 - (row + 0.91) * strip
            tops = floor + strip * BAR_HEIGHT / STRIP_HEIGHT * counts / counts.max()
            moving[f"{row} bars"].set_xy(histogram_outline(edges, tops, floor))
            labels = count_labels(counts, width / bins)
            for index in range(MAX_LABELS):
                label = labels[index] if index < len(labels) else ""
                moving[f"{row} count {index}"].set(x=(index + 0.5) / bins, text=label, visible=bool(label))
            noun = "weight" if is_weighted(model) else "cases"
            caption = f"{noun} in each bin" if labels else describe_sizes(counts if is_uniform else cases, noun)
            caption = caption.replace(" cases per", " per") if width < 120 else caption
            moving[f"{row} caption"].set_text(f"{name}: {caption}" if name else caption)

    show(*models.values())
    whose = f" The curves are: {', '.join(models)}." if any(models) else ""
    weighted = "weighted " if any(map(is_weighted, models.values())) else ""
    description = (
        f"{title}. The observed frequency of positives in each bin against its mean predicted probability, with the "
        f"{weighted}number of cases below.{whose} Where a curve is below the diagonal, the predicted probabilities are "
        "too high. Where it is above, they are too low."
    )
    return Drawing(ax, description, moving, show)


def reliability_axes(ax: Axes, title: str, strips: int) -> float:
    """Draw a unit square with room under it for the strips. Return a strip's height, in the units of the y axis."""
    height = size_in_points(ax)[1]
    room = min(STRIP_HEIGHT * strips, 0.75 * height)
    room = 1.28 * room / (height - room)  # the square and its margins are 1.28 units high
    style.unit_square(ax, "mean predicted probability in the bin", "observed frequency of positives", title)
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.1 - room, 1.18))
    ax.spines["left"].set_bounds(0, 1)
    ax.yaxis.label.set_y((0.5 - ax.get_ylim()[0]) / np.ptp(ax.get_ylim()))
    ax.plot([0, 1], [0, 1], **style.DASHED)
    ax.plot([-0.04, 1], [0, 0], color=style.FAINT, linewidth=0.8, zorder=0)
    return room / strips


def zoom_in(ax: Axes, curves: list[Reliability]) -> float:
    """Relabel the unit square to end just past the largest value, and return that end."""
    largest = max(max(each.mean_score.max(), each.share_positive.max()) for each in curves)
    ticks = np.clip(MaxNLocator(3, steps=[1, 2, 2.5, 5, 10]).tick_values(0, largest or 1), 0, 1)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(ticks / ticks[-1], [f"{tick:g}" for tick in ticks])
    return float(ticks[-1])


def units_in_bins(scores: Scores, bins: int, strategy: str) -> Integers:
    """The number of sampled cases, or of clusters, in each bin of `scores.reliability`."""
    shares, values = np.linspace(0, 1, bins + 1), scores.values.astype(float)
    edges = shares if strategy == "uniform" else scores.sampling.quantiles(values, shares)
    bin_of_row = edges[1:-1].searchsorted(values)
    filled = np.flatnonzero(scores.sampling.totals(bin_of_row, bins))
    return np.array([scores.sampling.units(bin_of_row == index) for index in filled])


def describe_sizes(counts: NDArray[Any], noun: str) -> str:
    low, high = count_within(counts.min(), 7), count_within(counts.max(), 7)
    sizes = low if low == high else f"{low} to {high}"
    return f"{sizes} cases per bin" if noun == "cases" else f"{noun} of {sizes} per bin"


def count_labels(counts: NDArray[Any], room: float) -> list[str]:
    """The counts in full, or else abbreviated, or else not at all: whichever fits in `room` points."""
    if len(counts) <= MAX_LABELS:
        rounded = [re.sub(r"\.0(?=\D)", "", short_count(count)) for count in counts]  # 2k for 2.0k
        for labels in (list(map(amount, counts)), rounded):
            letters = max(len(label) - 0.5 * (label.count(",") + label.count(".")) for label in labels)
            if LETTER_WIDTH * letters + 1 <= room:
                return labels
    return []
