"""A small group of cases, one by one."""

import numpy as np
from matplotlib.axes import Axes

from edumetrics._checks import check_type
from edumetrics.metrics import Scores
from edumetrics.metrics.confusion import CELLS
from edumetrics.plots import style
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.names import distinct_short_names, text_width
from edumetrics.plots.page import NO_LIMIT, Panel, axes_for, resizable

PEOPLE_PANEL = Panel(310, 220, left=2, bottom=2, right=2)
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
        The cases.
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
    Twenty people. Each is marked with its actual class and its prediction.
    """
    words = check_type(scores, Scores, "Scores(actual, scores)").words
    if len(scores) > MAX_PEOPLE:
        raise ValueError(f"There are {len(scores):,} cases, and room for {MAX_PEOPLE}. Use plots.cases for more.")
    ax = axes_for(ax, PEOPLE_PANEL, max_width)
    style.add_title(ax, title)
    style.hide_axes(ax, xlim=(-0.5, COLUMNS - 0.5), ylim=(MAX_PEOPLE / COLUMNS - 0.3, -0.3))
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
    return Drawing(ax, f"{title or 'Cases'}. Each is marked with its actual class and its prediction.", moving, show)


def fit_under_case(names: list[str]) -> list[str]:
    attempts = [distinct_short_names(names, length) for length in (12, 10, 8, 6)]
    return next((each for each in attempts if max(map(text_width, each)) < 54), attempts[-1])


def cell_of_each_case(scores: Scores, threshold: float) -> list[str]:
    return [CELLS[index] for index in 2 * scores.actual + (scores.values >= threshold)]
