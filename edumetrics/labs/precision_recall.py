"""Each metric's numerator and denominator, highlighted in the confusion matrix."""

from functools import cache

from edumetrics import datasets, plots
from edumetrics._checks import check_type
from edumetrics.labs.lab import Lab, Scene, Switch
from edumetrics.labs.thresholds import describe_metric
from edumetrics.metrics import Confusion
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing
from edumetrics.plots.formula import formula_panel
from edumetrics.plots.matrix import MATRIX_PANEL
from edumetrics.plots.page import NO_LIMIT, Page, resizable

QUESTIONS = {
    "recall": ("Out of the {positives}", "what share were {flagged}?"),
    "precision": ("Out of all who were {flagged}", "what share are {positives}?"),
    "specificity": ("Out of the {negatives}", "what share were {unflagged}?"),
    "false_positive_rate": ("Out of the {negatives}", "what share were {flagged}?"),
}


@resizable
def fractions(counts: Confusion | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Choose a metric, and see which cells of the confusion matrix it uses.

    Parameters
    ----------
    counts : Confusion, optional
        The four counts. By default, those of `datasets.twenty_people()` at a threshold of 0.5.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `metric`: "recall", "precision", "specificity" or "false_positive_rate".

    Examples
    --------
    >>> from edumetrics import Confusion, labs
    >>> labs.fractions(Confusion(tp=6, fp=3, fn=2, tn=9))
    Out of the positives, what share were flagged? Recall is 0.750.
    """
    counts = datasets.twenty_people().at(0.5) if counts is None else check_type(counts, Confusion, "Confusion(...)")
    page = Page([MATRIX_PANEL._replace(width=320), formula_panel(counts, "false_positive_rate")], max_width=max_width)
    drawings: dict[str, Drawing] = {}

    @cache
    def drawings_for(metric: str, title: str) -> dict[str, Drawing]:
        return {
            "matrix": plots.matrix(counts, metric=metric, dots=True, title=title, ax=page.new_axes(0)),
            "formula": plots.formula(counts, metric, ax=page.new_axes(1)),
        }

    def update(metric: str) -> str:
        title, question = (part.format(**vars(counts.words)) for part in QUESTIONS[metric])
        drawings.update(drawings_for(metric, title))
        return f"{title}, {question} {describe_metric(counts, metric)}"

    options = {formula_for(metric).name: metric for metric in QUESTIONS}
    return Lab(Scene({"metric": Switch("Metric", options)}, page, drawings, update))
