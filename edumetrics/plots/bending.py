"""Pictures for the calibration labs: scores before and after a bend, and a penalty curve with a star on it."""

import numpy as np
from matplotlib.axes import Axes

from edumetrics._types import Floats
from edumetrics.metrics import Scores
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.style import INK, MUTED, heading, highlight, label_axes, write


def before_and_after(scores: Scores, whose: str, ax: Axes) -> Drawing:
    """A line for each of nine cases, spread across the scores. `show(bent, title)` moves their right-hand ends."""
    targets = np.linspace(scores.values.min(), scores.values.max(), 11)[1:-1]
    shown = [np.abs(scores.values - target).argmin() for target in targets]
    label_axes(ax, "", f"the scores of {whose}")
    ax.set(xlim=(-0.25, 1.25), ylim=(-0.03, 1.03))
    ax.set_xticks([0, 1], ["before", "after"])
    ax.set_yticks([0, 0.5, 1], ["0", "0.5", "1"])
    lines = ax.plot([], [], color=MUTED, linewidth=1, marker="s", markersize=3, markerfacecolor=INK)[0]
    moving = {"title": heading(ax, ""), "lines": lines}

    def show(bent: Scores, title: str) -> None:
        ax.title.set_text(title)
        ends = np.column_stack([scores.values[shown], bent.values[shown], np.full(len(shown), np.nan)])
        lines.set_data(np.tile([0, 1, np.nan], len(shown)), ends.ravel())

    return Drawing(ax, "Lines join nine scores to their bent values. They never cross, so the AUC stays.", moving, show)


def penalty_curve(x: Floats, x_label: str, y_label: str, limits: tuple[float, float], ax: Axes) -> Drawing:
    """A penalty at each position of a slider. `show(penalties, position, title)` puts a star on one of them."""
    label_axes(ax, x_label, f"{y_label} (lower is better)")
    margin = 0.05 * np.ptp(x)
    ax.set(xlim=(x[0] - margin, x[-1] + margin), ylim=limits)
    curve, star = ax.plot([], [], color=INK, linewidth=1.8)[0], highlight(ax)
    beyond = write(ax, 0, limits[1], "↑ infinite", va="top", weight="bold")

    def show(penalties: Floats, position: float, title: str) -> None:
        ax.title.set_text(title)
        curve.set_data(x, penalties.clip(max=10 * limits[1]))  # an infinite penalty runs off the top
        penalty, on_left = penalties[np.abs(x - position).argmin()], position < x.mean()
        star.set_data([position], [min(penalty, limits[1])])
        beyond.set(x=position + 1.3 * margin * (1 if on_left else -1), ha="left" if on_left else "right")
        beyond.set_visible(bool(np.isinf(penalty)))

    moving = {"title": heading(ax, ""), "curve": curve, "star": star, "beyond": beyond}
    return Drawing(ax, f"The {y_label} changes with the {x_label}. A star marks the slider's value.", moving, show)
