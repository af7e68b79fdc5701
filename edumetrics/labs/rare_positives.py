"""What rare positives do to a test's alarms, and to its curves."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from edumetrics import datasets, plots
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import JsRenderer, Scene
from edumetrics._text import decimal, percent
from edumetrics._types import Floats
from edumetrics.datasets.simulations import screened
from edumetrics.labs.given import of_both_classes
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import threshold_slider
from edumetrics.labs.thresholds import state
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.scores import flagged
from edumetrics.plots.crowd import COLUMNS, ROWS, crowd, crowd_panel
from edumetrics.plots.formula import panel_for
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.precision_recall import pr_trace
from edumetrics.plots.style import MUTED

OF_RESULTS = ("precision", "npv")
SEPARATION, EACH, MOST = 2, 10_000, 100
ON_CURVES = ("recall", "false_positive_rate", "precision")


@resizable
def base_rate(*, max_width: float = math.inf) -> Lab:
    """Change the prevalence or the test, and see who is flagged. It starts at the textbook mammogram."""
    widest = screened(50, 50, 50)
    page = Page(
        [crowd_panel(max_width), Panel(240, 220, left=44, right=4)],
        [panel_for(widest, metric) for metric in OF_RESULTS],
        max_width=max_width,
    )
    drawings = {"crowd": crowd(page.axes[0]), "matrix": plots.matrix(widest, ax=page.axes[1])}
    drawings |= {metric: plots.formula(widest, metric, ax=page.axes[2 + at]) for at, metric in enumerate(OF_RESULTS)}

    def update(prevalence: float, recall: int, fpr: float) -> str:
        counts = screened(prevalence, recall, fpr)
        for drawing in drawings.values():
            drawing.show(counts)
        sick = counts.tp + counts.fn
        return (
            f"Of 1,000 people, {sick:,} {'is' if sick == 1 else 'are'} sick. The test flags {counts.tp:,} of them, and "
            f"{counts.fp} of the {counts.fp + counts.tn:,} healthy people. "
            + " ".join(state(counts, metric) for metric in OF_RESULTS)
            + rounding_note(counts, screened(prevalence, recall, fpr, people=1_000_000))
        )

    controls = {
        "prevalence": Slider("Prevalence (%)", 1, 0, 100, 0.1, own_row=True),
        "recall": Slider("Recall (%)", 90, 0, 100),
        "fpr": Slider("False positive rate (%)", 9, 0, 50, 0.1),
    }
    facts = {"rows": ROWS, "columns": COLUMNS, "formulas": {metric: formula_for(metric) for metric in OF_RESULTS}}
    return Lab(Scene(controls, page, drawings, update, js_renderer=JsRenderer("baseRate", lambda: facts)))


def rounding_note(counts: Confusion, exact: Confusion) -> str:
    """A thousand whole people cannot show every rate."""
    values = {formula_for(metric).name: (getattr(counts, metric), getattr(exact, metric)) for metric in OF_RESULTS}
    moved = [f"{name} is {decimal(true)}" for name, (shown, true) in values.items() if decimal(shown) != decimal(true)]
    return f" Without rounding to whole people, {' and '.join(moved)}." if moved else ""


def diluted(counts: Confusion, copies: int) -> Confusion:
    """The counts if there were this many copies of every negative."""
    return replace(counts, fp=copies * counts.fp, tn=copies * counts.tn)


@resizable
def rarity(scores: Scores | None = None, *, max_width: float = math.inf) -> Lab:
    """Multiply the negatives, and leave the model as it is. By default, in some simulated scores."""
    own = scores is not None
    scores = datasets.simulated(SEPARATION, each=EACH) if scores is None else of_both_classes(scores)
    positives, words = len(scores.positives), scores.words
    catches = scores.positives[::-1]  # the threshold at which each positive is caught
    tp, fp = flagged(scores.positives, catches), flagged(scores.negatives, catches)
    drawn = np.unique(np.linspace(0, positives - 1, 500 if own else 100).round().astype(int))  # more look the same
    across = tp[drawn] / positives
    if own:  # as steps, so that with few positives or many ties the area is still the average precision
        across, drawn = np.append(0, across.repeat(2)[:-1]), drawn.repeat(2)
    widest = diluted(scores.at(0.5), MOST)
    page = Page(
        [Panel(270, 250, right=26)] * 2, [panel_for(widest, metric) for metric in ON_CURVES], max_width=max_width
    )
    roc = plots.roc(scores, title=f"ROC curve: AUC {decimal(scores.auc)}", ax=page.axes[0])
    roc.description = "An ROC curve, which stays the same however rare the positives are."
    pr = pr_trace(across, page.axes[1])
    pr.description = "A PR curve and its baseline, beside the original curve, dotted." if own else pr.description
    pr.ax.plot(across, (tp / (tp + fp))[drawn], color=MUTED, linewidth=1, linestyle=":")
    roc.ax.set_ylim(pr.ax.get_ylim())
    formulas = {metric: plots.formula(widest, metric, ax=page.axes[2 + at]) for at, metric in enumerate(ON_CURVES)}

    def precisions(copies: float) -> Floats:
        return np.asarray(tp / (tp + copies * fp))

    def update(negatives: int, threshold: float) -> str:
        counts, precision = diluted(scores.at(threshold), negatives), precisions(negatives)
        average = decimal(precision.mean())
        pr.show(precision[drawn], counts, f"PR curve: AP {average}")
        for drawing in (roc, *formulas.values()):
            drawing.show(counts)
        return (
            f"With {positives:,} {'' if own else 'simulated '}{words.positives} among {counts.fp + counts.tn:,} "
            f"{words.negatives}, the prevalence is "
            f"{percent(counts.prevalence)}. The AUC is {decimal(scores.auc)} and the average precision is {average}. "
            f"This threshold catches {counts.tp:,} and raises {counts.fp:,} false alarms. {state(counts, 'precision')}"
        )

    controls = {
        "negatives": Slider("Copies of each negative" if own else "Negatives per positive", 1, 1, MOST, own_row=True),
        "threshold": threshold_slider(scores) if own else Slider("Threshold", 0.5, 0.1, 0.9, 0.01),
    }
    stops = [scores.at(each) for each in controls["threshold"].positions]
    fpr, recall = [each.false_positive_rate for each in stops], [each.recall for each in stops]
    grips = [DragHandle("roc", "point", "threshold", fpr, recall), DragHandle("pr", "point", "threshold", x=recall)]

    def facts() -> dict[str, Any]:
        return {
            "each": EACH,
            "auc": decimal(scores.auc),
            "averages": [decimal(precisions(copies).mean()) for copies in controls["negatives"].positions],
            "curve": np.column_stack([tp, fp])[drawn].tolist(),
            "stops": [(at, each.tp, each.fp) for at, each in zip(controls["threshold"].positions, stops, strict=True)],
            "formulas": {metric: formula_for(metric) for metric in ON_CURVES},
        }

    return Lab(
        Scene(
            controls,
            page,
            {"roc": roc, "pr": pr, **formulas},
            update,
            grips,
            None if own else JsRenderer("rarity", facts),
        )
    )
