"""One threshold that moves the cases, the confusion matrix, the formulas and the curves' points together."""

from collections.abc import Sequence

from edumetrics import Scores, datasets, plots
from edumetrics._checks import check_choices, check_type
from edumetrics._text import amount
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, PhonePanel, Scene, resizable
from edumetrics.labs.shared import curve_handles, describe_cells, describe_metric, threshold_slider
from edumetrics.metrics.formulas import FORMULAS
from edumetrics.metrics.metric_names import check_metrics
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots import style
from edumetrics.plots.formula import formula_panel, phone_formula_panel
from edumetrics.plots.sampled import weighted_note

DEFAULT_VIEWS = ("cases", "matrix", "formulas", "roc")
PHONE_HEIGHT = 340  # in points: what a phone has left beside one slider and the sentence
PICTURES = ("cases", "matrix", "roc", "pr")


@resizable
def threshold(
    scores: Scores | None = None,
    show: Sequence[str] = DEFAULT_VIEWS,
    *,
    metrics: Sequence[str] | None = None,
    start: float | None = None,
    max_width: float = NO_LIMIT,
) -> Lab:
    """Move a threshold, and see the cases, the confusion matrix, the metrics and the ROC point change together.

    Parameters
    ----------
    scores : Scores, optional
        The cases. By default, the heart data's logistic model.
    show : list of str, default ("cases", "matrix", "formulas", "roc")
        The views to show, from "cases", "matrix", "formulas", "roc" and "pr".
    metrics : list of str, optional
        The formulas to show. By default, precision and recall, and the false positive rate if "roc" is shown.
    start : float, optional
        The threshold at which the slider starts. By default, the middle of the scale.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `threshold`.

    Examples
    --------
    >>> from edumetrics import Scores, labs
    >>> lab = labs.threshold(Scores([0, 1, 0, 1], [0.1, 0.8, 0.6, 0.4]), show=["cases", "matrix"])
    >>> lab.controls["threshold"].value = 0.3
    >>> lab.summary  # doctest: +ELLIPSIS
    'At a threshold of 0.3 there are 2 true positives, 0 false negatives ...'
    """
    scores = datasets.heart().scores() if scores is None else check_type(scores, Scores, "Scores(actual, scores)")
    views = check_choices(show, "view", (*DEFAULT_VIEWS, "pr"))
    metrics = metrics_to_show(metrics, views)
    slider = threshold_slider(scores, start)
    first_counts = scores.at(slider.start)
    pictures = [view for view in PICTURES if view in views]
    picture_rows = [pictures] if len(pictures) < 4 else [pictures[:2], pictures[2:]]
    formula_rows = wrap_into_rows([formula_panel(first_counts, metric) for metric in metrics])
    phone = phone_rows(pictures, [phone_formula_panel(first_counts, metric) for metric in metrics])
    page = Page(*map(picture_panels, picture_rows), *formula_rows, phone=phone, max_width=max_width)
    axes = dict(zip([*pictures, *metrics], page.axes, strict=True))
    drawings = {}
    if "cases" in views:
        drawings["cases"] = plots.cases(scores, slider.start, counts="matrix" not in views, ax=axes["cases"])
    if "matrix" in views:
        drawings["matrix"] = plots.matrix(first_counts, ax=axes["matrix"])
    if "roc" in views:
        drawings["roc"] = plots.roc(scores, ax=axes["roc"])
    if "pr" in views:
        drawings["pr"] = plots.pr(scores, title="PR curve", ax=axes["pr"])
    for curve in drawings.keys() & {"roc", "pr"}:
        style.add_key(axes[curve], {"this threshold": drawings[curve].moving["point"]})
    drawings |= {metric: plots.formula(first_counts, metric, ax=axes[metric]) for metric in metrics}

    def update(threshold: float) -> str:
        counts = scores.at(threshold)
        for name, drawing in drawings.items():
            drawing.show(threshold if name == "cases" else counts)
        verb = "is" if amount(counts.tp) == "1" else "are"
        written = written_threshold(threshold, scores)
        outcome = f"At a threshold of {written} there {verb} {describe_cells(counts, 'tp', 'fn', 'fp')}."
        return " ".join([outcome, *(describe_metric(counts, metric) for metric in metrics)]) + weighted_note(scores)

    handles = [DragHandle("cases", "threshold", "threshold", x=slider.positions), *curve_handles(scores, slider)]
    handles = [handle for handle in handles if handle.drawing in views]
    return Lab(Scene({"threshold": slider}, page, drawings, update, handles))


def metrics_to_show(metrics: Sequence[str] | None, views: list[str]) -> list[str]:
    if "formulas" not in views:
        if metrics is not None:
            raise ValueError("metrics= chooses which formulas appear, so add 'formulas' to show=.")
        return []
    default = ["precision", "recall", "false_positive_rate"] if "roc" in views else ["precision", "recall"]
    return check_metrics(default if metrics is None else metrics, FORMULAS)


def picture_panels(pictures: list[str]) -> list[Panel]:
    """One row of pictures. The cases take the width that the others leave."""
    is_crowded = len(pictures) == 3
    matrix = Panel(180 if is_crowded else 240, 200, left=40, right=4)
    curve = Panel(186 if is_crowded else 200, 200, right=10)
    others = [matrix if name == "matrix" else curve for name in pictures if name != "cases"]
    cases = Panel(min(360, 600 - sum(panel.width for panel in others)), 200, left=44, right=10)
    panels = [cases, *others] if "cases" in pictures else others
    return [style.with_key(panel) for panel in panels] if curve in others else panels


def phone_rows(pictures: list[str], formulas: list[PhonePanel]) -> list[list[PhonePanel]]:
    """The cases have a row of their own, and the other pictures are in pairs. They share what the formulas leave."""
    others = [name for name in pictures if name != "cases"]
    pairs = [others[start : start + 2] for start in range(0, len(others), 2)]
    room = PHONE_HEIGHT - sum(panel.height for panel in formulas)
    height = min(190, max(128, room // max(1, len(pairs) + ("cases" in pictures))))
    alone = {"matrix": PhonePanel(height, left=40), "curve": PhonePanel(height, left=50, right=100)}
    paired = {
        "matrix": PhonePanel(height, 150, left=40, right=2),
        "curve": PhonePanel(height, 144, left=46, omits=["key"]),
    }
    rows = [[PhonePanel(height, left=44)]] if "cases" in pictures else []
    for pair in pairs:
        rows.append([(paired if len(pair) == 2 else alone)["matrix" if name == "matrix" else "curve"] for name in pair])
    return rows + [[panel] for panel in formulas]


def wrap_into_rows(panels: list[Panel]) -> list[list[Panel]]:
    rows: list[list[Panel]] = [[]]
    for panel in panels:
        if sum(each.width for each in rows[-1]) + panel.width > 600:
            rows.append([])
        rows[-1].append(panel)
    return rows
