"""A metric's formula, with the numbers filled in."""

import math
from collections.abc import Callable

from matplotlib.axes import Axes

from edumetrics._checks import check_type
from edumetrics._text import amount, decimal
from edumetrics.metrics import Confusion
from edumetrics.metrics.confusion import CELLS, formula_terms
from edumetrics.metrics.formulas import FORMULAS, formula_for
from edumetrics.metrics.metric_names import check_metric
from edumetrics.plots import style
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, axes_for, resizable
from edumetrics.plots.names import DIGIT_WIDTH, short_count, text_width
from edumetrics.plots.page import PHONE_WIDTH, PhoneAxes, PhonePanel, size_in_points
from edumetrics.plots.sampled import is_weighted, weighted_note

MAX_IN_FULL = 999_999_999
ONE_LINE = 28  # the height of a formula on a phone, in points


@resizable
def formula(counts: Confusion, metric: str, *, ax: Axes | None = None, max_width: float = NO_LIMIT) -> Drawing:
    """Draw a metric's value above its fraction, in letters and in numbers.

    Parameters
    ----------
    counts : Confusion
        The four counts.
    metric : str
        The name of a `Confusion` metric, such as "recall".
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(counts)` changes the counts.

    Examples
    --------
    >>> from edumetrics import Confusion, plots
    >>> plots.formula(Confusion(tp=6, fp=3, fn=2, tn=9), "recall")
    recall = TP / (TP + FN) = 6 / (6 + 2) = 0.750.
    """
    check_type(counts, Confusion, "Confusion(tp=…, fp=…, fn=…, tn=…), or scores.at(0.5)")
    metric = check_metric(metric, FORMULAS)
    fraction, panel = formula_for(metric), formula_panel(counts, metric)
    ax = axes_for(ax, panel, max_width)
    letters_width, numbers_width = fraction_widths(counts, metric)
    width = size_in_points(ax)[0] if isinstance(ax, PhoneAxes) else panel.width
    style.hide_axes(ax, xlim=(-width / 2, width / 2), ylim=(0, 1))
    if isinstance(ax, PhoneAxes) and ax.panel.height == ONE_LINE:  # the value is beside its fraction
        letters_width, numbers_width = fraction_widths(counts, metric, text_width)
        equals_x, gap, (top_y, line_y, bottom_y) = width / 2 - numbers_width - 7, 7, (0.72, 0.5, 0.24)
        text_x, side, value_y, reason_y = -width / 2, "left", 0.6, 0.2
    else:
        equals_x, gap, (top_y, line_y, bottom_y) = (letters_width - numbers_width) / 2, 10, (0.52, 0.41, 0.28)
        text_x, side, value_y, reason_y = 0, "center", 0.8, 0.09
    if isinstance(ax, PhoneAxes):
        ax.axhline(0.99, color=style.FAINT, linewidth=0.5)  # the formulas are close together
    left, right = equals_x - gap - letters_width / 2, equals_x + gap + numbers_width / 2
    for centre, length in ((left, letters_width), (right, numbers_width)):
        ax.plot([centre - length / 2, centre + length / 2], [line_y] * 2, color=style.INK, linewidth=0.8)
    style.add_text(ax, left, top_y, fraction.top)
    style.add_text(ax, left, bottom_y, fraction.bottom)
    style.add_text(ax, equals_x, line_y, "=")
    moving = {
        "value": style.add_text(ax, text_x, value_y, ha=side, size=style.NORMAL, weight="bold"),
        "top": style.add_text(ax, right, top_y),
        "bottom": style.add_text(ax, right, bottom_y),
        "reason": style.add_text(ax, text_x, reason_y, ha=side, color=style.MUTED),
    }

    def show(counts: Confusion) -> None:
        drawing.description = f"{counts.explain(metric)}.{weighted_note(counts)}"
        value = getattr(counts, metric)
        top, bottom = fraction.filled(short_terms(counts))
        moving["value"].set_text(f"{fraction.name}{':' if math.isnan(value) else ' ='} {decimal(value)}")
        moving["top"].set_text(top)
        moving["bottom"].set_text(bottom)
        note = "weighted numbers of cases" if is_weighted(counts) else ""
        moving["reason"].set_text(fraction.undefined_because if math.isnan(value) else note)

    drawing = Drawing(ax, "", moving, show)
    show(counts)
    return drawing


def short_terms(counts: Confusion) -> dict[str, str]:
    """The terms of a formula, with all the counts rounded if one is a billion or more."""
    cells = {cell.upper(): getattr(counts, cell) for cell in CELLS}
    write = short_count if max(cells.values()) > MAX_IN_FULL else amount
    return formula_terms(counts) | {name: write(count) for name, count in cells.items()}


def formula_panel(counts: Confusion, metric: str) -> Panel:
    title_width = 6.4 * len(f"{formula_for(metric).name}: undefined")
    width = max(160, title_width, sum(fraction_widths(counts, metric)) + 36)
    return Panel(round(width), 66, left=0, bottom=0, right=0, top=0)


def phone_formula_panel(counts: Confusion, metric: str) -> PhonePanel:
    """One line if the value fits beside the fraction, and otherwise two."""
    value_width = style.BOLD_TITLE * text_width(f"{formula_for(metric).name} = 0.000")
    fits = value_width + sum(fraction_widths(counts, metric, text_width)) + 24 <= PHONE_WIDTH
    return PhonePanel(ONE_LINE if fits else 56, left=4, bottom=0, right=4, top=0)


def fraction_widths(
    counts: Confusion, metric: str, width_of: Callable[[str], float] = lambda text: DIGIT_WIDTH * len(text)
) -> tuple[float, float]:
    """The width of the fraction in letters, and its greatest width in numbers at any threshold."""
    fraction = formula_for(metric)
    negatives, positives = counts.tn + counts.fp, counts.fn + counts.tp
    negatives, positives = min(negatives, MAX_IN_FULL), min(positives, MAX_IN_FULL)
    widest = formula_terms(Confusion._from_totals([negatives, negatives, positives, positives]))
    if is_weighted(counts):  # a smaller sum of weights can have more digits
        digits = 9 if min(negatives, positives) < 10 else 6
        widest |= {cell.upper(): widest[cell.upper()].rjust(digits) for cell in CELLS}
    letters, numbers = (fraction.top, fraction.bottom), fraction.filled(widest)
    return max(map(width_of, letters)) + 4, max(map(width_of, numbers)) + 4
