"""Scores along an axis, with negatives above and positives below. A threshold divides them into the four cells."""

from decimal import ROUND_FLOOR, Context
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from edumetrics._checks import check_type
from edumetrics._text import amount
from edumetrics._types import Floats
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sorted_scores import SortedScores
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, Parts, axes_for, resizable, size_in_points
from edumetrics.plots.names import count_within, text_width, truncate
from edumetrics.plots.page import PhoneAxes
from edumetrics.plots.sampled import case_count, is_weighted, weighted_note

MAX_DOTS, BINS = 40, 40
ROWS = ((1, "tn", "fp"), (0, "fn", "tp"))  # the y of each row's floor, and its cells from left to right
ROW_HEIGHT = 0.66  # the rest of each row holds its labels


@resizable
def cases(
    scores: Scores,
    threshold: float | None = None,
    *,
    counts: bool = True,
    tallest: float | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the scores of each class: a dot for each of up to 40 cases, or else two histograms.

    Cases with weights are always drawn as histograms.

    Parameters
    ----------
    scores : Scores
        The cases.
    threshold : float, optional
        Draws a line that divides the cases into the four cells of the confusion matrix.
    counts : bool, default True
        Label each cell with its name and its count. If False, the labels are TN, FP, FN and TP.
    tallest : float, optional
        The number of cases in a bar of full height, in both histograms. By default each has its own scale.
    title : str, optional
        By default, the title states the threshold.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(threshold)` moves the threshold, and `show(threshold, scores)` changes the scores too.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> drawing = plots.cases(datasets.twenty_people(), 0.5)
    >>> drawing.ax.get_title()
    'Flagged if score ≥ 0.5'
    """
    words = check_type(scores, Scores, "Scores(actual, scores)").words
    ax = axes_for(ax, Panel(430, 210, left=44), max_width)
    low, high = score_range(scores)
    margin = (high - low) * 0.03
    left, right = low - margin, high + margin
    edges = np.linspace(low, high, BINS + 1)
    as_dots = has_dots(scores)
    x_label = "score (each row has its own scale)" if not as_dots and tallest is None else "score"
    y_label = "weighted number of cases" if is_weighted(scores) else "number of cases"
    style.label_axes(ax, x_label, "" if as_dots else y_label, title or "", xlim=(left, right), ylim=(0, 2), yticks=[])
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
    ax.xaxis.set_major_formatter(lambda score, _: f"{score:.10g}".replace("-", "−"))
    ax.spines["left"].set_visible(False)
    peaks = [tallest or bin_counts(group, edges).max() or 1 for group in by_class(scores)]
    if not as_dots:
        set_count_ticks(ax, peaks)

    width = size_in_points(ax)[0]
    write = partial(count_within, length=9 if width < 340 else 15)
    widest = "0.00000" if is_weighted(scores) else ""
    widest = max(widest, *(write(group.total) for group in by_class(scores)), key=len)
    label_width = text_width(f"← false negatives: {widest}")
    has_room = 2 * label_width < width
    if isinstance(ax, PhoneAxes):  # there is no room for a second line of labels
        has_room, label_width = False, text_width(f"← FN: {widest}")
    cell_names = {cell: f"{look.name}s" if has_room else cell.upper() for cell, look in style.CELL_STYLES.items()}
    groups = zip(by_class(scores), (words.negatives, words.positives), strict=True)
    names = [f"{write(group.total)} {truncate(name, 24 if counts else 16)}" for group, name in groups]
    is_crowded = counts and threshold is not None and 2 * label_width + 1.3 * max(map(text_width, names)) > width
    label_y = 0.81 if isinstance(ax, PhoneAxes) else 0.745
    name_y = 0.885 if is_crowded else label_y  # above the counts, or between them
    moving: Parts = {"title": ax.title}
    for (floor, *cells), name in zip(ROWS, names, strict=True):
        style.add_text(ax, (left + right) / 2, floor + name_y, name, weight="bold")
        for cell, x, side, arrow in zip(cells, (left, right), ("left", "right"), ("← {}", "{} →"), strict=True):
            colour, tint = style.CELL_STYLES[cell].colour, style.CELL_STYLES[cell].tint
            if as_dots:
                moving[cell] = style.add_markers(ax, cell, 10)
            else:
                moving[cell] = style.add_polygon(ax, facecolor=colour, edgecolor=style.MUTED, linewidth=0.4, zorder=2)
            if threshold is not None:
                region = style.add_rectangle(ax, (left, floor), 0, ROW_HEIGHT, facecolor=tint, linewidth=0, zorder=0)
                moving[f"{cell} region"] = region
                label = style.add_text(ax, x, floor + label_y, arrow.format(cell.upper()), ha=side)
                if counts:
                    moving[f"{cell} count"] = label
        if threshold is None:
            ax.axhline(floor, color=style.MUTED, linewidth=0.8)
    moving["threshold"] = style.add_line(ax, color=style.INK, linewidth=1.8, zorder=3, solid_capstyle="butt")

    def show(threshold: float | None, scores: Scores = scores) -> None:
        # With no threshold, the negatives are all drawn as TN and the positives as TP.
        cuts = (right, left) if threshold is None else (threshold, threshold)
        for (floor, below, above), group, peak, cut in zip(ROWS, by_class(scores), peaks, cuts, strict=True):
            if as_dots:
                x = group.scores if group.sizes is None else group.scores.repeat(group.sizes)
                y, flagged = floor + ROW_HEIGHT * dot_heights(x, margin), x >= cut
                moving[below].set_data(x[~flagged], y[~flagged])
                moving[above].set_data(x[flagged], y[flagged])
            else:
                tops = floor + ROW_HEIGHT * 0.94 * bin_counts(group, edges) / peak
                moving[below].set_xy(histogram_outline(edges, tops, floor, stop=cut))
                moving[above].set_xy(histogram_outline(edges, tops, floor, start=cut))
        if threshold is not None:
            show_threshold(threshold, scores)

    def show_threshold(threshold: float, scores: Scores) -> None:
        result, x = scores.at(threshold), float(np.clip(threshold, left, right))
        drawing.description = (
            f"{layout} The threshold flags {amount(result.fp)} of the {words.negatives} "
            f"and {amount(result.tp)} of the {words.positives}.{weighted_note(scores)}"
        )
        moving["threshold"].set_data([x] * 5, [0, ROW_HEIGHT, np.nan, 1, 1 + ROW_HEIGHT])
        rule = f"score ≥ {written_threshold(threshold, scores)}"
        ax.title.set_text(title or (rule if len(rule) > 22 else f"{words.flagged.capitalize()} if {rule}"))
        for floor, below, above in ROWS:
            moving[f"{below} region"].set_bounds(left, floor, x - left, ROW_HEIGHT)
            moving[f"{above} region"].set_bounds(x, floor, right - x, ROW_HEIGHT)
            if counts:
                moving[f"{below} count"].set_text(f"← {cell_names[below]}: {write(getattr(result, below))}")
                moving[f"{above} count"].set_text(f"{cell_names[above]}: {write(getattr(result, above))} →")

    layout = f"The scores of the {words.negatives} are drawn above the scores of the {words.positives}."
    layout = f"{title}. {layout}" if title else layout
    drawing = Drawing(ax, layout, moving, show)
    show(threshold)
    return drawing


def has_dots(scores: Scores) -> bool:
    return not is_weighted(scores) and case_count(scores) <= MAX_DOTS


def by_class(scores: Scores) -> tuple[SortedScores, SortedScores]:
    return scores.of_negatives, scores.of_positives


def extremes(scores: Scores) -> tuple[float, float]:
    """The lowest score and the highest, without the rows whose count or weight is 0."""
    ends = np.concatenate([group.scores[[0, -1]] for group in by_class(scores) if group.total])
    return float(ends.min()), float(ends.max())


def score_range(scores: Scores) -> tuple[float, float]:
    """0 to 1 for probabilities, unless all are tiny, and otherwise the scores' own range."""
    low, high = extremes(scores)
    if low >= 0 and high <= 1:
        return (0, high) if 0 < high < 0.1 else (0, 1)
    return (low, high) if low < high else (low - 1, high + 1)


def bin_counts(group: SortedScores, edges: Floats) -> Floats:
    """A histogram by binary search, so that a million cases cost no more than a thousand."""
    inner_edges = edges[1:-1].round(12).astype(group.scores.dtype)
    below_each_edge: Floats = group.unflagged(inner_edges)
    return np.diff(below_each_edge, prepend=0, append=group.unflagged(np.inf)).astype(float)


def histogram_outline(
    edges: Floats, tops: Floats, floor: float = 0, start: float = -np.inf, stop: float = np.inf
) -> Floats:
    """The corners of the part of a histogram that lies between `start` and `stop`."""
    inside = (edges[1:] > start) & (edges[:-1] < stop)
    if not inside.any():
        return np.array([[edges[0], floor]])
    x = np.column_stack([edges[:-1], edges[1:]])[inside].clip(start, stop).ravel()
    return np.column_stack([[x[0], *x, x[-1]], [floor, *tops[inside].repeat(2), floor]])


def dot_heights(sorted_scores: Floats, gap: float) -> Floats:
    """Heights from 0 to 1 that stack the dots whose scores are within `gap` of each other."""
    stack = np.cumsum(np.diff(sorted_scores, prepend=-np.inf) > gap) - 1
    place_in_stack = np.arange(len(stack)) - stack.searchsorted(stack)
    return np.asarray((place_in_stack + 1) / (np.bincount(stack)[stack] + 1))


def set_count_ticks(ax: Axes, peaks: list[float]) -> None:
    """Mark 0 and one round count in each row."""
    ticks: dict[float, str] = {}
    for (floor, *_), peak in zip(ROWS, peaks, strict=True):
        top = float(Context(1, ROUND_FLOOR).create_decimal(f"{peak:.9g}"))  # one significant figure
        ticks |= {floor: "0", floor + ROW_HEIGHT * 0.94 * top / peak: count_within(top, 5)}
    ax.set_yticks(list(ticks), list(ticks.values()))
