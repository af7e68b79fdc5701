"""Pictures with a mark for each case, or for each few cases."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from edumetrics._checks import check_type
from edumetrics._text import amount, percent
from edumetrics.metrics import Scores, Words
from edumetrics.metrics.cases import label_pairs
from edumetrics.metrics.confusion import CELLS
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, axes_for, resizable
from edumetrics.plots.names import count_within, distinct_short_names, text_width
from edumetrics.plots.sampled import case_count, is_weighted, repeated_rows, require_unweighted, weighted_note

COLUMNS, MAX_PEOPLE = 5, 20
BOX_AROUND_CASE = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * [[0.49], [0.47]]


@resizable
def people(
    scores: Scores, threshold: float = 0.5, *, title: str = "", ax: Axes | None = None, max_width: float = NO_LIMIT
) -> Drawing:
    """Draw up to 20 cases, each with its actual class and its prediction.

    Parameters
    ----------
    scores : Scores
        The cases, with no weights.
    threshold : float, default 0.5
        A case is predicted positive if its score is at least this.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(n)` colours only the first n cases, and draws a box around the last of them.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.people(datasets.twenty_people(), title="Twenty people")
    Twenty people. Each case shows its actual and its predicted class.
    """
    words = check_type(scores, Scores, "Scores(actual, scores)").words
    require_unweighted(scores, "A picture of single cases", "Use plots.cases.")
    if (total := case_count(scores)) > MAX_PEOPLE:
        raise ValueError(f"There are {total:,} cases, and the limit is {MAX_PEOPLE}. Use plots.cases for more.")
    scores = repeated_rows(scores)
    ax = axes_for(ax, style.PEOPLE_PANEL, max_width)
    style.hide_axes(ax, title, xlim=(-0.5, COLUMNS - 0.5), ylim=(MAX_PEOPLE / COLUMNS - 0.3, -0.3))
    cells = np.array(cell_of_each_case(scores, threshold))
    y, x = np.divmod(np.arange(len(scores)), COLUMNS)
    classes = [words.negatives, words.positives]
    adjectives = [name.rsplit(" ", 1)[0] for name in classes]  # "sick" for "sick people"
    classes = fit_under_case(adjectives if adjectives[0] != adjectives[1] and "not" not in adjectives else classes)
    predictions = fit_under_case([name.removeprefix("called ") for name in (words.unflagged, words.flagged)])
    for index, cell in enumerate(cells):
        flagged = cell in ("tp", "fp")
        colour, weight = (style.INK, 700) if flagged else (style.MUTED, 400)
        style.add_text(ax, x[index] - 0.28, y[index], str(index + 1), color=style.MUTED)
        style.add_text(ax, x[index], y[index] + 0.31, classes[int(scores.actual[index])])
        style.add_text(ax, x[index], y[index] + 0.54, predictions[flagged], color=colour, weight=weight)
    for cell in CELLS:
        style.add_markers(ax, cell, 12, x[cells == cell], y[cells == cell]).set_markerfacecolor("white")
    moving = {cell: style.add_markers(ax, cell, 12) for cell in CELLS}
    moving["latest"] = style.add_line(ax, color=style.INK, linewidth=1.3, clip_on=False)

    def show(n: int) -> None:
        for cell in CELLS:
            chosen = np.flatnonzero(cells[:n] == cell)
            moving[cell].set_data(x[chosen], y[chosen])
        moving["latest"].set_data(BOX_AROUND_CASE + np.array([[x[n - 1]], [y[n - 1] + 0.24]]) if n else ([], []))

    show(len(cells))
    moving["latest"].set_data([], [])
    return Drawing(ax, f"{title or 'Cases'}. Each case shows its actual and its predicted class.", moving, show)


def fit_under_case(names: list[str]) -> list[str]:
    attempts = [distinct_short_names(names, length) for length in (12, 10, 8, 6)]
    return next((each for each in attempts if max(map(text_width, each)) < 54), attempts[-1])


def cell_of_each_case(scores: Scores, threshold: float) -> list[str]:
    return [CELLS[index] for index in 2 * scores.actual + (scores.values >= threshold)]


@resizable
def class_balance(
    scores: Scores, *, title: str | None = None, ax: Axes | None = None, max_width: float = NO_LIMIT
) -> Drawing:
    """Draw the two classes as 400 marks, in proportion to their sizes.

    Parameters
    ----------
    scores : Scores
        The cases. Only their actual classes are used.
    title : str, optional
        By default, the title gives the prevalence.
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
    >>> from edumetrics import datasets, plots
    >>> plots.class_balance(datasets.twenty_people())
    40% of the cases are sick people: 12 healthy people and 8 sick people.
    """
    words = check_type(scores, Scores, "Scores(actual, scores)").words
    negatives, positives, total = scores.of_negatives.total, scores.of_positives.total, case_count(scores)
    note = f"one mark ≈ {amount(round(total / 400, 0 if total > 4000 else 2))} cases"
    if is_weighted(scores):
        note = "weighted numbers of cases"
    is_narrow = max_width < 430
    bottom, note_y = (40, 12.1) if is_narrow or is_weighted(scores) or total >= 10**7 else (24, 10.75)
    size, length = (5.8, 7) if is_narrow else (7, 15)
    ax = axes_for(ax, Panel(430, 156, left=6, bottom=bottom, right=6), max_width)
    prevalence = positives / (positives + negatives)
    title = title or f"{percent(prevalence)} of the cases are {words.positives}"
    style.hide_axes(ax, title, xlim=(-0.6, 39.6), ylim=(9.6, -0.6))
    x, y = np.divmod(np.arange(400), 10)
    split = round(400 * (1 - prevalence))
    entries = {
        f"{count_within(negatives, length)} {words.negatives}": style.add_markers(ax, "tn", size, x[:split], y[:split]),
        f"{count_within(positives, length)} {words.positives}": style.add_markers(ax, "tp", size, x[split:], y[split:]),
    }
    style.add_legend(ax, entries, ncols=2, loc="upper left", bbox_to_anchor=(0, -0.02), handlelength=1)
    style.add_text(ax, 39.5, note_y, note, ha="right", color=style.MUTED)
    return Drawing(ax, f"{title}: {' and '.join(entries)}.{weighted_note(scores)}")


@resizable
def scatter(
    features: ArrayLike,
    actual: ArrayLike,
    *,
    labels: tuple[str, str] = ("", ""),
    words: Words | None = None,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw two features against each other, with circles for negatives and diamonds for positives.

    Parameters
    ----------
    features : array-like of shape (cases, 2)
        The x and y of each case.
    actual : array-like of shape (cases,)
        Each case's class, as booleans or as 0 and 1.
    labels : (str, str), optional
        The labels of the x and y axes.
    words : Words, optional
        The names of the two classes, for a legend.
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
    >>> from edumetrics import plots
    >>> plots.scatter([[1, 5], [2, 3], [4, 4]], [0, 0, 1], labels=("age", "size"))
    Cases. Circles are negatives and diamonds are positives. The axes show age and size.
    """
    points = np.asarray(features)
    positive, *_ = label_pairs(actual, actual, None)
    if points.shape != (len(positive), 2):
        raise ValueError(f"features has shape {points.shape}. Give two columns, with a row for each label.")
    points = points.astype(float)
    ax = axes_for(ax, Panel(400, 280, left=54), max_width)
    style.label_axes(ax, *labels, title)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    negatives = style.add_markers(ax, "tn", 5, *points[~positive].T)
    positives = style.add_markers(ax, "tp", 5, *points[positive].T)
    if words:
        style.add_legend(ax, {words.negatives: negatives, words.positives: positives}, loc="upper right")
    axes = " and ".join(labels)
    description = f"{title or 'Cases'}. Circles are negatives and diamonds are positives. The axes show {axes}."
    return Drawing(ax, description)
