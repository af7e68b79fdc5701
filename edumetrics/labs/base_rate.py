"""One test given to 1,000 people, counted in whole people."""

from edumetrics import plots
from edumetrics.datasets.simulations import screened
from edumetrics.labs.controls import slider
from edumetrics.labs.lab import Lab
from edumetrics.labs.threshold import state
from edumetrics.plots.crowd import PANEL, crowd
from edumetrics.plots.formula import panel_for
from edumetrics.plots.page import Page, Panel

METRICS = ("precision", "npv")


def base_rate() -> Lab:
    """Change the prevalence or the test, and see who is flagged. It starts at the textbook mammogram."""
    widest = screened(50, 50, 50)
    page = Page([PANEL, Panel(240, 220, left=44, right=4)], [panel_for(widest, metric) for metric in METRICS])
    drawings = {"crowd": crowd(page.axes[0]), "matrix": plots.matrix(widest, ax=page.axes[1])}
    drawings |= {metric: plots.formula(widest, metric, ax=page.axes[2 + at]) for at, metric in enumerate(METRICS)}

    def update(prevalence: int, recall: int, fpr: int) -> str:
        counts = screened(prevalence, recall, fpr)
        for drawing in drawings.values():
            drawing.show(counts)
        return (
            f"Of 1,000 people, {counts.tp + counts.fn:,} are sick. The test flags {counts.tp:,} of them, and "
            f"{counts.fp} of the {counts.fp + counts.tn:,} healthy people. "
            + " ".join(state(counts, metric) for metric in METRICS)
        )

    controls = {
        "prevalence": slider("Prevalence (%)", 1, 0, 100),
        "recall": slider("Recall (%)", 90, 0, 100, 10),
        "fpr": slider("False positive rate (%)", 9, 0, 50),
    }
    controls["prevalence"].layout.flex = "1 1 100%"  # a row of its own
    return Lab(controls, page, drawings, update)
