"""Each metric's numerator and denominator, lit up in the matrix."""

import math
from functools import cache

from edumetrics import datasets, plots
from edumetrics._checks import check_type
from edumetrics._frames.controls import Switch
from edumetrics._frames.scene import Scene
from edumetrics.labs.lab import Lab
from edumetrics.labs.thresholds import state
from edumetrics.metrics import Confusion
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.formula import panel_for
from edumetrics.plots.matrix import PANEL as MATRIX
from edumetrics.plots.page import Page, resizable

QUESTIONS = {
    "recall": ("Out of the {0.positives}", "what share were {0.flagged}?"),
    "precision": ("Out of all who were {0.flagged}", "what share are {0.positives}?"),
    "specificity": ("Out of the {0.negatives}", "what share were {0.unflagged}?"),
    "false_positive_rate": ("Out of the {0.negatives}", "what share were {0.flagged}?"),
}


@resizable
def fractions(counts: Confusion | None = None, *, max_width: float = math.inf) -> Lab:
    """Pick a metric, and see which cells it uses. By default the cases are the twenty people."""
    counts = datasets.twenty_people().at(0.5) if counts is None else counts
    check_type(counts, Confusion, "Confusion(...)")
    page = Page([MATRIX._replace(width=320), panel_for(counts, "false_positive_rate")], max_width=max_width)
    drawings: dict[str, Drawing] = {}

    @cache
    def lit_up(metric: str, title: str) -> dict[str, Drawing]:
        return {
            "matrix": plots.matrix(counts, metric=metric, dots=True, title=title, ax=page.new_axes(0)),
            "formula": plots.formula(counts, metric, ax=page.new_axes(1)),
        }

    def update(metric: str) -> str:
        title, question = (part.format(counts.words) for part in QUESTIONS[metric])
        drawings.update(lit_up(metric, title))
        return f"{title}, {question} {state(counts, metric)}"

    options = {formula_for(metric).name: metric for metric in QUESTIONS}
    return Lab(Scene({"metric": Switch("Metric", options)}, page, drawings, update))
