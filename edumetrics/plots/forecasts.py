"""Forecasts of cost beside what really followed. With `story`, they use the chapter's words and findings."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from edumetrics._types import Floats
from edumetrics.plots.cases import outline
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.style import INK, LINES, MUTED, heading, key, label_axes, write


def overruns(every_gap: Floats, per: str, story: bool, ax: Axes) -> Drawing:
    """A bar for each clinic, on axes that fit `every_gap`. `show(gaps)` takes each one's real cost − forecast."""
    clinics, team = every_gap.shape[-1], "clinic" if story else "team"
    margin = 0.5 if story else np.ptp(np.append(every_gap, 0)) / 40 or 1
    label_axes(ax, f"{clinics} {team}s, in order", f"real cost − forecast ({per})")
    ax.set(xlim=(0, clinics), ylim=(min(every_gap.min(), -3 * margin) - margin, max(every_gap.max(), 0) + margin))
    ax.axhline(0, color=INK, linewidth=0.8)
    write(ax, 2, -2 * margin, "0 is exactly as forecast", ha="left", color=MUTED)
    title, bars = heading(ax, ""), Polygon([(0, 0)], facecolor="#3d4a57", linewidth=0)
    ax.add_patch(bars)

    def show(gaps: Floats) -> None:
        title.set_text(f"{np.sum(gaps > 0)} of {clinics} pay more than forecast")
        bars.set_xy(outline(np.arange(clinics + 1.0), np.sort(gaps)[::-1], 0, 0, clinics))

    description = f"A bar for each {team}'s real cost less its forecast." + " Most bars are above zero." * story
    return Drawing(ax, description, {"title": title, "bars": bars}, show)


def closing_gap(sizes: range, forecast: Floats, real: Floats, per: str, story: bool, ax: Axes) -> Drawing:
    """The average forecast and real cost at each size of sample. `show(step)` marks one size."""
    label_axes(ax, "records used to choose the threshold", f"average cost ({per})")
    heading(ax, "More records narrow the gap" if story else "Forecast and real cost")
    ax.set(xlim=(0, 1.06 * sizes[-1]), ylim=(0, 1.15 * max(*real, *forecast) or 1))
    lines = {
        f"real cost, on other {'adults' if story else 'cases'}": ax.plot(sizes, real, linewidth=1.8, **LINES[0])[0],
        "forecast, from the same records": ax.plot(sizes, forecast, linewidth=1.8, **LINES[1])[0],
    }
    key(ax, lines, loc="lower right" if story else "best")
    points = ax.plot([], [], "o:", color=INK, markerfacecolor="#ffd21f", markersize=7)[0]

    def show(step: int) -> None:
        points.set_data([sizes[step]] * 2, [forecast[step], real[step]])

    description = "The average forecast lies below the average real cost, and more records narrow the gap."
    return Drawing(
        ax, description if story else "The average forecast and real cost at each size.", {"points": points}, show
    )
