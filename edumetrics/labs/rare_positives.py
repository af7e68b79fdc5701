"""How the ROC curve and the precision–recall (PR) curve respond when the positives become rare."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from edumetrics import datasets, plots
from edumetrics._text import decimal, percent
from edumetrics._types import Floats
from edumetrics.labs.arguments import check_both_classes
from edumetrics.labs.lab import JsRenderer, Lab, Scene, Slider
from edumetrics.labs.sliders import threshold_slider
from edumetrics.labs.thresholds import curve_handles, describe_metric
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.scores import count_flagged
from edumetrics.plots import Drawing, style
from edumetrics.plots.curves import pr_axes
from edumetrics.plots.formula import formula_panel
from edumetrics.plots.page import NO_LIMIT, Page, Panel, resizable

SIMULATED_CLASS_SIZE, MAX_COPIES = 10_000, 100
METRICS = ("recall", "false_positive_rate", "precision")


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
    With 4 sick people among 6 healthy people, the prevalence is 40%. ...
    """
    if scores is None:
        scores = datasets.simulated(2, each=SIMULATED_CLASS_SIZE)
        slider, copies_label = Slider("Threshold", 0.5, 0.1, 0.9, 0.01), "Negatives per positive"
        positives = f"simulated {scores.words.positives}"
        pr_description = "A PR curve, which sinks with its baseline as the positives grow rare."
        recall, drawn = sample_curve(scores, 100)
        js_renderer = JsRenderer("rarity", partial(js_data, scores, slider, drawn))
    else:
        slider, copies_label = threshold_slider(check_both_classes(scores)), "Copies of each negative"
        positives = scores.words.positives
        pr_description = "A PR curve and its baseline, beside the original curve, dotted."
        recall, drawn = sample_curve(scores, 500)
        # Draw steps, so that the area is the average precision even with few positives or many ties.
        recall, drawn = np.append(0, recall.repeat(2)[:-1]), drawn.repeat(2)
        js_renderer = None

    tp, fp = counts_at_each_positive(scores)
    widest = with_copies(scores.at(0.5), MAX_COPIES)  # these counts need the most room in a formula
    formula_panels = [formula_panel(widest, metric) for metric in METRICS]
    page = Page([Panel(270, 250, right=26)] * 2, formula_panels, max_width=max_width)
    roc = plots.roc(scores, title=f"ROC curve: AUC {decimal(scores.auc)}", ax=page.axes[0])
    roc.description = "An ROC curve, which stays the same however rare the positives are."
    pr = moving_pr_curve(recall, pr_description, page.axes[1])
    pr.ax.plot(recall, (tp / (tp + fp))[drawn], color=style.MUTED, linewidth=1, linestyle=":")
    roc.ax.set_ylim(pr.ax.get_ylim())
    formulas = {name: plots.formula(widest, name, ax=ax) for name, ax in zip(METRICS, page.axes[2:], strict=True)}

    def update(negatives: int, threshold: float) -> str:
        counts, precision = with_copies(scores.at(threshold), negatives), tp / (tp + negatives * fp)
        average = decimal(precision.mean())
        pr.show(precision[drawn], counts, f"PR curve: AP {average}")
        for drawing in (roc, *formulas.values()):
            drawing.show(counts)
        return (
            f"With {len(scores.positives):,} {positives} among {counts.fp + counts.tn:,} {scores.words.negatives}, "
            f"the prevalence is {percent(counts.prevalence)}. The AUC is {decimal(scores.auc)} and the average "
            f"precision is {average}. This threshold catches {counts.tp:,} and raises {counts.fp:,} false alarms. "
            + describe_metric(counts, "precision")
        )

    controls = {"negatives": Slider(copies_label, 1, 1, MAX_COPIES, own_row=True), "threshold": slider}
    handles = curve_handles(scores, slider)
    return Lab(Scene(controls, page, {"roc": roc, "pr": pr, **formulas}, update, handles, js_renderer))


def with_copies(counts: Confusion, copies: int) -> Confusion:
    """The counts if there were this many copies of every negative."""
    return replace(counts, fp=copies * counts.fp, tn=copies * counts.tn)


def counts_at_each_positive(scores: Scores) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """TP and FP with the threshold at each positive's score, from the highest to the lowest."""
    thresholds = scores.positives[::-1]
    return count_flagged(scores.positives, thresholds), count_flagged(scores.negatives, thresholds)


def sample_curve(scores: Scores, points: int) -> tuple[Floats, NDArray[np.intp]]:
    """The recall at evenly spaced positives, and their indexes. More points would look the same."""
    tp, _ = counts_at_each_positive(scores)
    indexes = np.unique(np.linspace(0, len(tp) - 1, points).round().astype(int))
    return tp[indexes] / len(tp), indexes


def js_data(scores: Scores, slider: Slider, drawn: NDArray[np.intp]) -> dict[str, Any]:
    tp, fp = counts_at_each_positive(scores)
    return {
        "each": SIMULATED_CLASS_SIZE,
        "auc": decimal(scores.auc),
        "averages": [decimal((tp / (tp + copies * fp)).mean()) for copies in range(1, MAX_COPIES + 1)],
        "curve": np.column_stack([tp, fp])[drawn].tolist(),
        "stops": [(threshold, scores.at(threshold).tp, scores.at(threshold).fp) for threshold in slider.positions],
        "formulas": {metric: formula_for(metric) for metric in METRICS},
    }


def moving_pr_curve(recall: Floats, description: str, ax: Axes) -> Drawing:
    """`show(precision, counts, title)` draws the curve, with its baseline and a star."""
    pr_axes(ax, "")
    moving: dict[str, Any] = {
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
