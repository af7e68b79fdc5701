"""Rare positives: a screening test applied to 1,000 people, and what happens to the ROC and PR curves."""

import math
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from edumetrics import Confusion, Scores, datasets, plots
from edumetrics._text import amount, decimal, percent
from edumetrics._types import Floats, Integers
from edumetrics.datasets.simulations import screening_counts
from edumetrics.labs.lab import NO_LIMIT, JsRenderer, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.labs.shared import (
    check_both_classes,
    count_of,
    curve_handles,
    describe_cells,
    describe_metric,
    threshold_slider,
)
from edumetrics.metrics.confusion import CELLS
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.formula import formula_panel, phone_formula_panel
from edumetrics.plots.page import PHONE_WIDTH, PhoneAxes
from edumetrics.plots.sampled import weighted_note

SCREENING_METRICS = ("precision", "npv")
ROWS, COLUMNS = 25, 43  # of people. Three spare columns leave a gap between the flagged and the rest
LEGEND_ORDER = ("tn", "fn", "fp", "tp")
SIMULATED_CLASS_SIZE, MAX_COPIES = 10_000, 100
CURVE_METRICS = ("recall", "false_positive_rate", "precision")


@resizable
def base_rate(*, max_width: float = NO_LIMIT) -> Lab:
    """Change the prevalence or the test, and see how many of the flagged people are sick.

    It starts at the textbook example of a mammogram.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `prevalence`, `recall` and `fpr` (the false positive rate), all in per cent.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.base_rate()  # doctest: +ELLIPSIS
    Of 1,000 people, 10 are sick. The test gives 9 true positives and 89 false positives ...
    """
    widest = screening_counts(50, 50, 50)  # these counts need the most room in a formula
    width = min(360, max_width)
    legend_height, legend_columns = (36, 2) if PHONE_WIDTH < width < 360 else (22, 4)
    height = ROWS * (width - 16) / COLUMNS + 40 + legend_height
    first_row = [Panel(width, height, left=8, bottom=legend_height, right=8, top=40), Panel(240, 220, left=44, right=4)]
    phone = [
        [PhonePanel(155, 144, left=3, bottom=26, right=3, top=48), PhonePanel(155, 150, left=40, right=2)],
        *([phone_formula_panel(widest, metric)] for metric in SCREENING_METRICS),
    ]
    page = Page(
        first_row, [formula_panel(widest, metric) for metric in SCREENING_METRICS], phone=phone, max_width=max_width
    )
    drawings = {"crowd": crowd(page.axes[0], legend_columns), "matrix": plots.matrix(widest, ax=page.axes[1])}
    for metric, ax in zip(SCREENING_METRICS, page.axes[2:], strict=True):
        drawings[metric] = plots.formula(widest, metric, ax=ax)

    def update(prevalence: float, recall: int, fpr: float) -> str:
        counts = screening_counts(prevalence, recall, fpr)
        for drawing in drawings.values():
            drawing.show(counts)
        sick = counts.tp + counts.fn
        return (
            f"Of 1,000 people, {sick:,} {'is' if sick == 1 else 'are'} sick. "
            f"The test gives {describe_cells(counts, 'tp', 'fp')}. "
            + " ".join(describe_metric(counts, metric) for metric in SCREENING_METRICS)
            + rounding_note(counts, screening_counts(prevalence, recall, fpr, people=1_000_000))
        )

    controls = {
        "prevalence": Slider("Prevalence (%)", 1, 0, 100, 0.1, own_row=True),
        "recall": Slider("Recall (%)", 90, 0, 100),
        "fpr": Slider("False positive rate (%)", 9, 0, 50, 0.1),
    }
    js_data = {
        "rows": ROWS,
        "columns": COLUMNS,
        "formulas": {metric: formula_for(metric) for metric in SCREENING_METRICS},
    }
    return Lab(Scene(controls, page, drawings, update, js_renderer=JsRenderer("baseRate", lambda: js_data)))


def rounding_note(rounded: Confusion, exact: Confusion) -> str:
    """The exact metrics, where 1,000 whole people give different ones."""
    changed = [
        metric for metric in SCREENING_METRICS if decimal(getattr(rounded, metric)) != decimal(getattr(exact, metric))
    ]
    listing = " and ".join(f"{formula_for(metric).name} is {decimal(getattr(exact, metric))}" for metric in changed)
    return f" Without rounding to whole people, {listing}." if changed else ""


def crowd(ax: Axes, legend_columns: int) -> Drawing:
    """A mark for each person. `show(counts)` puts flagged people on the right, and sick people at the bottom."""
    is_phone = isinstance(ax, PhoneAxes)
    style.hide_axes(ax, xlim=(-0.5, COLUMNS - 0.5), ylim=(-0.5, ROWS - 0.5))
    style.add_title(ax, "How many flagged people are sick?").set_y(1.12 if is_phone else 1.08)
    entries = {
        cell.upper() if is_phone else style.CELL_STYLES[cell].name: style.add_markers(ax, cell, 7)
        for cell in LEGEND_ORDER
    }
    for marker in entries.values():
        marker.set_markeredgewidth(0)
    style.add_legend_below(ax, entries, 0.01, ncols=legend_columns, handlelength=0.8, columnspacing=0.9)
    moving: Parts = {cell: dotted_line(ax, cell) for cell in CELLS}
    label_y = ROWS + (1.6 if is_phone else 0.4)
    moving["left"] = style.add_text(ax, -0.4, label_y, ha="left")
    moving["right"] = style.add_text(ax, COLUMNS - 0.6, label_y, ha="right")

    def show(counts: Confusion) -> None:
        flagged, unflagged = counts.tp + counts.fp, counts.fn + counts.tn
        moving["left"].set_text(f"{unflagged:,} not flagged")
        moving["right"].set_text(f"{flagged:,} flagged")
        for sick_cell, healthy_cell, size in (("fn", "tn", unflagged), ("tp", "fp", flagged)):
            width = max(1, math.ceil(size / ROWS))
            y, x = np.divmod(np.arange(size), width)
            x += COLUMNS - width if sick_cell == "tp" else 0
            sick = getattr(counts, sick_cell)
            moving[sick_cell].set_data(*diagonals(x[:sick], y[:sick]))
            moving[healthy_cell].set_data(*diagonals(x[sick:], y[sick:]))

    description = (
        "1,000 people, divided into flagged and not flagged. When few people are sick, most flagged people are healthy."
    )
    return Drawing(ax, description, moving, show)


def dotted_line(ax: Axes, cell: str) -> Line2D:
    """A line with a dot for each person on a diagonal. A square dot on a diagonal is a diamond.

    A thousand markers would be too much to send on every move, and a few dozen dotted lines look the same.
    """
    spacing = ax.bbox.width / COLUMNS  # from one person to the next
    look = style.CELL_STYLES[cell]
    cap, width = ("round", 0.775 * spacing) if look.marker == "o" else ("projecting", 0.6625 * spacing)
    unit = width if matplotlib.rcParams["lines.scale_dashes"] else 1
    dot, period = 0.05, spacing * math.sqrt(2)
    dashes = (dot / unit, (period - dot) / unit)
    return style.add_line(ax, color=look.colour, linewidth=width, dashes=dashes, dash_capstyle=cap, clip_on=False)


def diagonals(x: Integers, y: Integers) -> tuple[list[float], list[float]]:
    """A stroke along each diagonal of these places, from its first person to just past its last."""
    offsets, firsts, lengths = np.unique(x - y, return_index=True, return_counts=True)
    breaks = np.full(len(offsets), math.nan)
    heights = np.column_stack([y[firsts], y[firsts] + lengths - 0.5, breaks])
    return (heights + offsets[:, None]).ravel().tolist(), heights.ravel().tolist()


@resizable
def rarity(scores: Scores | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Copy each negative case up to 100 times, and see the PR curve fall while the ROC curve stays the same.

    Parameters
    ----------
    scores : Scores, optional
        Cases of both classes. By default, simulated scores for 10,000 of each.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `negatives`, the number of copies, and `threshold`.

    Examples
    --------
    >>> from edumetrics import datasets, labs
    >>> labs.rarity(datasets.ten_people())  # doctest: +ELLIPSIS
    With 4 sick people and 6 healthy people, the prevalence is 40%. ...
    """
    if scores is None:
        scores = datasets.simulated(2, each=SIMULATED_CLASS_SIZE)
        slider, copies_label = Slider("Threshold", 0.5, 0.1, 0.9, 0.01), "Negatives per positive"
        positives = f"simulated {scores.words.positives}"
        pr_description = "A precision-recall curve. The curve and its baseline fall as the positives become rare."
        recall, drawn = sample_curve(scores, 100)
        js_renderer = JsRenderer("rarity", partial(rarity_js_data, scores, slider, drawn))
    else:
        scores = check_both_classes(scores)
        slider, copies_label = threshold_slider(scores), "Copies of each negative"
        positives = scores.words.positives
        pr_description = "A precision-recall curve and its baseline. The original curve is dotted."
        recall = scores.of_positives.share_flagged(scores.positives[::-1])
        drawn = np.unique(recall.round(12).searchsorted(np.linspace(0, 1, 501).round(12)))  # more would look the same
        # Draw steps, so that the area is the average precision even with few positives or many ties.
        recall, drawn = np.append(0, recall[drawn].repeat(2)[:-1]), drawn.repeat(2)
        js_renderer = None

    tp, fp = counts_at_each_positive(scores)
    widest = with_copies(scores.at(0.5), MAX_COPIES)  # these counts need the most room in a formula
    formula_panels = [formula_panel(widest, metric) for metric in CURVE_METRICS]
    phone = [
        [PhonePanel(195, 147, left=34, bottom=60)] * 2,
        *([phone_formula_panel(widest, metric)] for metric in CURVE_METRICS),
    ]
    page = Page([style.with_key(Panel(270, 250, right=26))] * 2, formula_panels, phone=phone, max_width=max_width)
    roc = plots.roc(scores, title=f"ROC curve: AUC {decimal(scores.auc)}", ax=page.axes[0])
    roc.description = "An ROC curve, which stays the same when the positives become rare."
    pr = moving_pr_curve(recall, pr_description, page.axes[1])
    original = pr.ax.plot(recall, (tp / (tp + fp))[drawn], color=style.MUTED, linewidth=1, linestyle=":")[0]
    style.add_key(roc.ax, {"this threshold": roc.moving["point"]})
    style.add_key(
        pr.ax, {"this threshold": pr.moving["point"], "original curve": original}, rows=2 if page.is_phone else 1
    )
    roc.ax.set_ylim(pr.ax.get_ylim())
    formulas = {name: plots.formula(widest, name, ax=ax) for name, ax in zip(CURVE_METRICS, page.axes[2:], strict=True)}

    def update(negatives: int, threshold: float) -> str:
        counts, precision = with_copies(scores.at(threshold), negatives), tp / (tp + negatives * fp)
        average = decimal(scores.of_positives.mean(precision[::-1]))
        pr.show(precision[drawn], counts, f"PR curve: AP {average}")
        for drawing in (roc, *formulas.values()):
            drawing.show(counts)
        return (
            f"With {amount(counts.tp + counts.fn)} {positives} and {amount(counts.fp + counts.tn)} "
            f"{scores.words.negatives}, the prevalence is {percent(counts.prevalence)}. "
            f"The AUC is {decimal(scores.auc)} and the average precision is {average}. "
            f"This threshold gives {count_of(counts, 'tp')} and {count_of(counts, 'fp')}. "
            + describe_metric(counts, "precision")
            + weighted_note(scores)
        )

    controls = {"negatives": Slider(copies_label, 1, 1, MAX_COPIES, own_row=True), "threshold": slider}
    handles = curve_handles(scores, slider)
    return Lab(Scene(controls, page, {"roc": roc, "pr": pr, **formulas}, update, handles, js_renderer))


def with_copies(counts: Confusion, copies: int) -> Confusion:
    """The counts if there were this many copies of every negative."""
    return Confusion._from_totals([copies * counts.tn, copies * counts.fp, counts.fn, counts.tp], counts.words)


def counts_at_each_positive(scores: Scores) -> tuple[Integers, Integers]:
    """TP and FP with the threshold at each positive's score, from the highest to the lowest."""
    thresholds = scores.positives[::-1]
    return scores.of_positives.flagged(thresholds), scores.of_negatives.flagged(thresholds)


def sample_curve(scores: Scores, points: int) -> tuple[Floats, Integers]:
    """The recall at evenly spaced positives, and their indexes. More points would look the same."""
    tp, _ = counts_at_each_positive(scores)
    indexes = np.unique(np.linspace(0, len(tp) - 1, points).round().astype(int))
    return tp[indexes] / len(tp), indexes


def rarity_js_data(scores: Scores, slider: Slider, drawn: Integers) -> dict[str, Any]:
    tp, fp = counts_at_each_positive(scores)
    return {
        "each": SIMULATED_CLASS_SIZE,
        "auc": decimal(scores.auc),
        "averages": [decimal((tp / (tp + copies * fp)).mean()) for copies in range(1, MAX_COPIES + 1)],
        "curve": np.column_stack([tp, fp])[drawn].tolist(),
        "stops": [(threshold, scores.at(threshold).tp, scores.at(threshold).fp) for threshold in slider.positions],
        "formulas": {metric: formula_for(metric) for metric in CURVE_METRICS},
    }


def moving_pr_curve(recall: Floats, description: str, ax: Axes) -> Drawing:
    """`show(precision, counts, title)` draws the curve, with its baseline and a star."""
    style.pr_axes(ax, "")
    moving: Parts = {
        "title": ax.title,
        "area": style.add_polygon(ax, **style.SHADED),
        "curve": style.add_line(ax, color=style.INK, linewidth=1.7),
        "baseline": style.add_line(ax, **style.DASHED),
        "baseline label": style.add_text(ax, 0.01, 0, ha="left", va="top", color=style.MUTED),
        "point": style.add_star(ax),
    }

    def show(precision: Floats, counts: Confusion, title: str) -> None:
        ax.title.set_text(title)
        moving["curve"].set_data(recall, precision)
        moving["area"].set_xy(np.column_stack([[0, *recall, 1], [0, *precision, 0]]))
        moving["baseline"].set_data([0, 1], [counts.prevalence] * 2)
        moving["baseline label"].set(y=counts.prevalence - 0.015, text=f"baseline {decimal(counts.prevalence)}")
        moving["point"].set_data([counts.recall], [counts.precision])

    return Drawing(ax, description, moving, show)
