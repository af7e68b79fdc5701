"""A small group of cases, one by one."""

import math

import numpy as np
from matplotlib.axes import Axes

from edumetrics._checks import check_type
from edumetrics.metrics import Scores
from edumetrics.metrics.confusion import CELLS
from edumetrics.plots.classes import width_of
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import INK, MUTED, heading, marks, short_and_distinct, write

PANEL = Panel(310, 220, left=2, bottom=2, right=2)
ACROSS, MOST = 5, 20


@resizable
def people(
    scores: Scores, threshold: float = 0.5, *, title: str = "", ax: Axes | None = None, max_width: float = math.inf
) -> Drawing:
    """Up to 20 cases, each with its actual class and its prediction. `show(n)` colours only the first n."""
    check_type(scores, Scores, "Scores(actual, scores)")
    if len(scores) > MOST:
        raise ValueError(f"There are {len(scores):,} cases, and room for {MOST}. Use plots.cases for more.")
    ax, words, cells = axes_for(ax, PANEL, max_width), scores.words, np.array(cell_of_each(scores, threshold))
    heading(ax, title)
    ax.set(xlim=(-0.5, ACROSS - 0.5), ylim=(MOST / ACROSS - 0.3, -0.3))
    ax.set_axis_off()
    y, x = np.divmod(np.arange(len(scores)), ACROSS)
    names = [words.negatives, words.positives]
    brief = [name.rsplit(" ", 1)[0] for name in names]  # "sick" for "sick people"
    names = narrow(brief if brief[0] != brief[1] and "not" not in brief else names)
    predictions = narrow([name.removeprefix("called ") for name in (words.unflagged, words.flagged)])
    for index, cell in enumerate(cells):
        actual = names[int(scores.actual[index])]
        flagged = cell.endswith("p")
        write(ax, x[index] - 0.28, y[index], str(index + 1), color=MUTED)
        write(ax, x[index], y[index] + 0.31, actual)
        prediction = predictions[flagged]
        write(
            ax, x[index], y[index] + 0.54, prediction, color=INK if flagged else MUTED, weight=700 if flagged else 400
        )
    for cell in CELLS:
        marks(ax, cell, 12, x[cells == cell], y[cells == cell]).set_markerfacecolor("white")
    moving = {cell: marks(ax, cell, 12) for cell in CELLS}
    moving["latest"] = ax.plot([], [], color=INK, linewidth=1.3, clip_on=False)[0]

    def show(done: int) -> None:
        for cell in CELLS:
            chosen = (cells == cell) & (np.arange(len(cells)) < done)
            moving[cell].set_data(x[chosen], y[chosen])
        frame = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * [[0.49], [0.47]]
        moving["latest"].set_data(frame + np.array([[x[done - 1]], [y[done - 1] + 0.24]]) if done else ([], []))

    show(len(cells))
    moving["latest"].set_data([], [])
    return Drawing(ax, f"{title or 'Cases'}. Each is marked with its actual class and its prediction.", moving, show)


def narrow(names: list[str]) -> list[str]:
    """The names, shortened until they fit under a case."""
    tries = [short_and_distinct(names, most) for most in (12, 10, 8, 6)]
    return next((each for each in tries if max(map(width_of, each)) < 54), tries[-1])


def cell_of_each(scores: Scores, threshold: float) -> list[str]:
    return [CELLS[index] for index in 2 * scores.actual + (scores.values >= threshold)]
