"""Precision and recall made into one number: the plain mean, F1 and F-beta."""

import math

from edumetrics import plots
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import JsRenderer, Scene
from edumetrics._text import decimal
from edumetrics.labs.lab import Lab
from edumetrics.metrics.confusion import share
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import highlight

MODELS = {"1": (0.5, 0.5), "2": (0.7, 0.1), "3": (0.02, 1.0)}  # precision, recall
MAP = Panel(260, 250, right=28)


def harmonic_mean(precision: float, recall: float, beta: float = 1) -> float:
    return share((1 + beta**2) * precision * recall, of=beta**2 * precision + recall)


@resizable
def means(*, max_width: float = math.inf) -> Lab:
    """Move a model's precision and recall, and see how each way of combining them responds."""
    page = Page([MAP, MAP], max_width=max_width)
    drawings = {
        "mean": plots.metric_map(None, MODELS, ax=page.axes[0]),
        "f1": plots.metric_map(1, MODELS, ax=page.axes[1]),
    }
    for drawing in drawings.values():
        # The contours stand still here. The star passes behind the models, so that their numbers stay readable.
        drawing.moving = {name: part for name, part in drawing.moving.items() if name.startswith(("title", "model"))}
        drawing.moving["point"] = highlight(drawing.ax)
        drawing.moving["point"].set(zorder=3.5, markersize=25)

    def update(precision: float, recall: float) -> str:
        mean, f1 = (precision + recall) / 2, harmonic_mean(precision, recall)
        if math.isnan(f1):
            f1, verdict = 0, "No positive was caught, so F1's count formula, with TP = 0, gives 0."
        elif precision == recall:
            verdict = "The two agree, because precision and recall are equal."
        else:
            verdict = (
                f"F1 is pulled towards the weaker of the two, the {'precision' if precision < recall else 'recall'}."
            )
        for drawing, title in zip(
            drawings.values(), (f"Plain mean = {decimal(mean)}", f"F1 = {decimal(f1)}"), strict=True
        ):
            drawing.moving["title"].set_text(title)
            drawing.moving["point"].set_data([recall], [precision])
        return (
            f"With precision {precision:g} and recall {recall:g}, the plain mean is {decimal(mean)} "
            f"and F1 is {decimal(f1)}. {verdict}"
        )

    controls = {"precision": Slider("Precision", 0.4, 0, 1, 0.01), "recall": Slider("Recall", 0.8, 0, 1, 0.01)}
    grips = [DragHandle(name, "point", "recall", x=controls["recall"].positions) for name in drawings]
    grips += [DragHandle(name, "point", "precision", y=controls["precision"].positions) for name in drawings]
    return Lab(Scene(controls, page, drawings, update, grips, js_renderer=JsRenderer("means")))


@resizable
def beta(*, max_width: float = math.inf) -> Lab:
    """Change beta, and see which of three models F-beta prefers."""
    page = Page([MAP, Panel(280, 190, left=12)], max_width=max_width)
    names = {f"model {name} (precision {p:g}, recall {r:g})": (p, r) for name, (p, r) in MODELS.items()}
    drawings = {
        "map": plots.metric_map(1, MODELS, ax=page.axes[0]),
        "bars": plots.bars(dict.fromkeys(names, 0), "F-beta", title="The three models", ax=page.axes[1]),
    }

    def update(beta: float) -> str:
        values = {name: harmonic_mean(*point, beta) for name, point in names.items()}
        drawings["map"].show(beta)
        drawings["bars"].show(values)
        best = max(values.values())
        leaders = [name for name, value in zip(MODELS, values.values(), strict=True) if math.isclose(value, best)]
        lead = f"Model {leaders[0]} leads" if len(leaders) == 1 else f"Models {' and '.join(leaders)} tie"
        return f"With beta = {beta:g}, {weighting(beta)}. {lead}, with {decimal(best)}."

    return Lab(Scene({"beta": Slider("Beta", 1, 0.1, 10, 0.1)}, page, drawings, update))


def weighting(beta: float) -> str:
    if beta == 1:
        return "precision and recall count alike, and this is F1"
    return (
        f"the score leans towards {'recall' if beta > 1 else 'precision'}: the formula multiplies FN by {beta**2:.4g}"
    )
