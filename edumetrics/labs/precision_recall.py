"""Precision and recall: their fractions, and how the arithmetic mean, F1 and F-beta combine them."""

import math
from functools import cache

from edumetrics import Confusion, datasets, plots
from edumetrics._checks import check_type
from edumetrics._text import decimal
from edumetrics.labs.lab import (
    NO_LIMIT,
    DragHandle,
    JsRenderer,
    Lab,
    Page,
    Panel,
    PhonePanel,
    Scene,
    Slider,
    Switch,
    resizable,
)
from edumetrics.labs.shared import describe_metric
from edumetrics.metrics.confusion import share
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing, style
from edumetrics.plots.formula import formula_panel
from edumetrics.plots.sampled import is_weighted

QUESTIONS = {  # each metric's denominator, and the question that the metric answers
    "recall": ("actual positives", "what share were predicted positive ({flagged})?"),
    "precision": ("predicted positives", "what share are actual positives ({positives})?"),
    "specificity": ("actual negatives", "what share were predicted negative ({unflagged})?"),
    "false_positive_rate": ("actual negatives", "what share were predicted positive ({flagged})?"),
}
MODELS = {"1": (0.5, 0.5), "2": (0.7, 0.1), "3": (0.02, 1.0)}  # precision, recall
MAP_PANEL = style.with_key(Panel(260, 250, right=28))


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
    Of the actual positives, what share were predicted positive (flagged)? Recall is 0.750.
    """
    counts = datasets.twenty_people().at(0.5) if counts is None else check_type(counts, Confusion, "Confusion(...)")
    panels = [style.MATRIX_PANEL._replace(width=320), formula_panel(counts, "false_positive_rate")]
    phone = [[PhonePanel(220, left=44)], [PhonePanel(66, left=0, bottom=0, right=0, top=0)]]
    page = Page(panels, phone=phone, max_width=max_width)
    drawings: dict[str, Drawing] = {}

    @cache
    def drawings_for(metric: str, title: str) -> dict[str, Drawing]:
        return {
            "matrix": plots.matrix(
                counts, metric=metric, dots=not is_weighted(counts), title=title, ax=page.new_axes(0)
            ),
            "formula": plots.formula(counts, metric, ax=page.new_axes(1)),
        }

    def update(metric: str) -> str:
        denominator, question = (part.format(**vars(counts.words)) for part in QUESTIONS[metric])
        drawings.update(drawings_for(metric, f"Denominator: the {denominator}"))
        return f"Of the {denominator}, {question} {describe_metric(counts, metric)}"

    options = {formula_for(metric).name: metric for metric in QUESTIONS}
    return Lab(Scene({"metric": Switch("Metric", options)}, page, drawings, update))


def f_beta(precision: float, recall: float, beta: float = 1) -> float:
    return share((1 + beta**2) * precision * recall, of=beta**2 * precision + recall)


@resizable
def means(*, max_width: float = NO_LIMIT) -> Lab:
    """Change a model's precision and recall, and compare their arithmetic mean with F1.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `precision` and `recall`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.means()  # doctest: +ELLIPSIS
    With precision 0.4 and recall 0.8, the arithmetic mean is 0.600 and F1 is 0.533. ...
    """
    phone = [[PhonePanel(185, 154, left=34, bottom=48), PhonePanel(185, 140, left=20, bottom=48, omits=["y label"])]]
    page = Page([MAP_PANEL, MAP_PANEL], phone=phone, max_width=max_width)
    drawings = {
        "mean": plots.metric_map(None, MODELS, ax=page.axes[0]),
        "f1": plots.metric_map(1, MODELS, ax=page.axes[1]),
    }
    for index, drawing in enumerate(drawings.values()):
        # The contours do not move here. The star passes behind the models, so that their numbers stay readable.
        drawing.moving = {name: part for name, part in drawing.moving.items() if name.startswith(("title", "model"))}
        drawing.moving["point"] = style.add_star(drawing.ax)
        drawing.moving["point"].set(zorder=3.5, markersize=25)
        key = {"your model": drawing.moving["point"], "models 1 to 3": drawing.moving["model 1"]}
        if page.is_phone:  # the two panels share one key
            key = dict([list(key.items())[index]])
        style.add_key(drawing.ax, key, markerscale=0.55)

    def update(precision: float, recall: float) -> str:
        mean, f1 = (precision + recall) / 2, f_beta(precision, recall)
        if math.isnan(f1):
            f1, verdict = 0, "There are no true positives, so 2TP / (2TP + FP + FN) gives 0."
        elif precision == recall:
            verdict = "The two means are equal, because precision and recall are equal."
        else:
            lower = "precision" if precision < recall else "recall"
            verdict = f"F1 is closer to the lower value, which is {lower}."
        drawings["mean"].moving["title"].set_text(f"Arithmetic mean = {decimal(mean)}")
        drawings["f1"].moving["title"].set_text(f"F1 = {decimal(f1)}")
        for drawing in drawings.values():
            drawing.moving["point"].set_data([recall], [precision])
        return (
            f"With precision {precision:g} and recall {recall:g}, the arithmetic mean is {decimal(mean)} "
            f"and F1 is {decimal(f1)}. {verdict}"
        )

    controls = {"precision": Slider("Precision", 0.4, 0, 1, 0.01), "recall": Slider("Recall", 0.8, 0, 1, 0.01)}
    handles = [DragHandle(name, "point", "recall", x=controls["recall"].positions) for name in drawings]
    handles += [DragHandle(name, "point", "precision", y=controls["precision"].positions) for name in drawings]
    return Lab(Scene(controls, page, drawings, update, handles, JsRenderer("means")))


@resizable
def beta(*, max_width: float = NO_LIMIT) -> Lab:
    """Change beta, and see which of three models has the highest F-beta.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `beta`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.beta()
    With beta = 1, precision and recall have equal weight, so this is F1. Model 1 has the highest value, 0.500.
    """
    phone = [[PhonePanel(215, right=94)], [PhonePanel(145, left=12, right=12)]]
    page = Page([MAP_PANEL, Panel(280, 190, left=12)], phone=phone, max_width=max_width)
    labels = {name: f"model {name} (precision {p:g}, recall {r:g})" for name, (p, r) in MODELS.items()}
    contours = plots.metric_map(1, MODELS, ax=page.axes[0])
    style.add_key(contours.ax, {"models 1 to 3": contours.moving["model 1"]})
    bars = plots.bars(dict.fromkeys(labels.values(), 0), "F-beta", title="The three models", ax=page.axes[1])

    def update(beta: float) -> str:
        values = {name: f_beta(*point, beta) for name, point in MODELS.items()}
        contours.show(beta)
        bars.show({labels[name]: value for name, value in values.items()})
        best = max(values.values())
        leaders = [name for name, value in values.items() if math.isclose(value, best)]
        lead = f"Model {leaders[0]} has" if len(leaders) == 1 else f"Models {' and '.join(leaders)} have"
        return f"With beta = {beta:g}, {describe_weighting(beta)}. {lead} the highest value, {decimal(best)}."

    return Lab(Scene({"beta": Slider("Beta", 1, 0.1, 10, 0.1)}, page, {"map": contours, "bars": bars}, update))


def describe_weighting(beta: float) -> str:
    if beta == 1:
        return "precision and recall have equal weight, so this is F1"
    favoured = "recall" if beta > 1 else "precision"
    return f"{favoured} has more weight: the formula multiplies FN by {beta**2:.4g}"
