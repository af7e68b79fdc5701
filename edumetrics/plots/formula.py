"""A metric's formula, with the numbers filled in."""

import math
from dataclasses import replace

from matplotlib.axes import Axes

from edumetrics._checks import check_type
from edumetrics._text import decimal
from edumetrics.metrics import Confusion
from edumetrics.metrics.confusion import terms_of
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Panel, axes_for, resizable
from edumetrics.plots.style import INK, MUTED, NORMAL, write

LETTER = 5.7  # the width of a digit, in points


@resizable
def formula(counts: Confusion, metric: str, *, ax: Axes | None = None, max_width: float = math.inf) -> Drawing:
    """The metric's value over its fraction, in letters and in numbers. `show(counts)` changes them."""
    check_type(counts, Confusion, "Confusion(tp=…, fp=…, fn=…, tn=…), or scores.at(0.5)")
    written = formula_for(metric)
    ax = axes_for(ax, panel_for(counts, metric), max_width)
    letters, numbers = fraction_widths(counts, metric)
    half = panel_for(counts, metric).width / 2
    ax.set(xlim=(-half, half), ylim=(0, 1))
    ax.set_axis_off()
    equals = (letters - numbers) / 2
    left, right = equals - 10 - letters / 2, equals + 10 + numbers / 2
    for centre, width in ((left, letters), (right, numbers)):
        ax.plot([centre - width / 2, centre + width / 2], [0.41, 0.41], color=INK, linewidth=0.8)
    write(ax, left, 0.52, written.top)
    write(ax, left, 0.28, written.bottom)
    write(ax, equals, 0.41, "=")
    moving = {
        "value": write(ax, 0, 0.8, size=NORMAL, weight="bold"),
        "top": write(ax, right, 0.52),
        "bottom": write(ax, right, 0.28),
        "reason": write(ax, 0, 0.09, color=MUTED),
    }

    drawing = Drawing(ax, "", moving)

    def show(counts: Confusion) -> None:
        drawing.description = f"{counts.explain(metric)}."
        value, (top, bottom) = getattr(counts, metric), written.filled(terms_of(counts))
        undefined = math.isnan(value)
        moving["value"].set_text(f"{written.name}{':' if undefined else ' ='} {decimal(value)}")
        moving["top"].set_text(top)
        moving["bottom"].set_text(bottom)
        moving["reason"].set_text(written.undefined_because if undefined else "")

    return drawing.moved_by(show, counts)


def panel_for(counts: Confusion, metric: str) -> Panel:
    heading = 6.4 * len(f"{formula_for(metric).name}: undefined")
    return Panel(
        round(max(160, heading, sum(fraction_widths(counts, metric)) + 36)), 66, left=0, bottom=0, right=0, top=0
    )


def fraction_widths(counts: Confusion, metric: str) -> tuple[float, float]:
    """Room for the fraction in letters, and in numbers at any threshold."""
    written, negatives, positives = formula_for(metric), counts.tn + counts.fp, counts.fn + counts.tp
    widest = replace(counts, tn=negatives, fp=negatives, fn=positives, tp=positives)
    letters, numbers = (written.top, written.bottom), written.filled(terms_of(widest))
    return LETTER * max(map(len, letters)) + 4, LETTER * max(map(len, numbers)) + 4
