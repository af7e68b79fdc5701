"""More than two classes: one against the rest, and three ways to average."""

import math
from dataclasses import replace
from functools import cache

from matplotlib.axes import Axes

from edumetrics import datasets, plots
from edumetrics._checks import check_type
from edumetrics._frames.controls import DragHandle, Slider, Switch
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal
from edumetrics.datasets.simulations import ANIMALS, REPTILES, collection
from edumetrics.labs.lab import Lab
from edumetrics.labs.thresholds import state
from edumetrics.metrics import MulticlassConfusion, Words
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.averages import AVERAGE_LINES, say_bars
from edumetrics.plots.classes import MOST_DRAWN, drawable, folding_matrix
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import INK, clipped, heading, key, label_axes

MODELS = {"k-NN": "knn", "tree": "tree"}
WORDS = Words(negatives="the rest", positives="this class", unflagged="the rest", flagged="this class")


@resizable
def one_vs_rest(counts: MulticlassConfusion | None = None, *, max_width: float = math.inf) -> Lab:
    """Pick one of up to 12 classes as the positive class, and see the matrix fold to 2 × 2. By default, the zoo's."""
    if counts is None:
        zoo, noun, extra = datasets.zoo(), "animals", 0
        matrices = {each: MulticlassConfusion.from_labels(zoo.actual, zoo.predicted(each)) for each in MODELS.values()}
    else:
        check_type(counts, MulticlassConfusion, "MulticlassConfusion.from_labels(actual, predicted)")
        matrices, noun, extra = {"": counts}, "cases", 16  # room for longer names
    first = next(iter(matrices.values()))
    if not 2 <= len(labels := first.labels) <= MOST_DRAWN:
        raise ValueError(f"This draws 2 to {MOST_DRAWN} classes, not {len(labels):,}. Use counts.one_vs_rest(label).")
    side = 120 + extra + 24 * len(labels)
    left = Panel(max(360 + extra, side), max(290 + extra, side), left=80 + extra, bottom=82 + extra, right=24, top=38)
    page = Page([left, Panel(240 - extra, 290 + extra, bottom=82 + extra, right=8, top=38)], max_width=max_width)
    whole = folding_matrix(labels, page.axes[0])
    folded = plots.matrix(replace(first.one_vs_rest(labels[0]), words=WORDS), ax=page.axes[1])
    folded.moving["title"] = folded.ax.title
    folded.ax.title.set_y(1.07)  # level with its neighbour's

    def update(row: int, model: str = "") -> str:
        label = labels[row - 1]
        now = matrices[model].one_vs_rest(label)
        whole.show(matrices[model], row - 1)
        folded.show(now)
        folded.moving["title"].set_text(f"Positive: {clipped(drawable(str(label)), 18)}")
        return (
            f"Of the {now.tp + now.fn:,} {noun} in the class “{label}”, the model catches {now.tp:,} and misses "
            f"{now.fn:,}. It gives that name to {now.fp:,} of the other {now.fp + now.tn:,}. "
            + " ".join(state(now, metric) for metric in ("precision", "recall", "f1"))
        )

    controls: dict[str, Slider | Switch] = {"row": Slider("Positive class (row)", min(3, len(labels)), 1, len(labels))}
    if counts is None:
        controls["model"] = Switch("Model", MODELS)
    return Lab(Scene(controls, page, {"whole": whole, "folded": folded}, update))


@resizable
def class_averages(*, max_width: float = math.inf) -> Lab:
    """Shrink the class that a model is worst at, and compare the macro, weighted and micro averages."""
    bars = Panel(192, 220, left=36, bottom=36, right=18)
    page = Page([bars, bars, Panel(216, 220, left=36, bottom=36, right=14)], max_width=max_width)
    drawings: dict[str, Drawing] = {}

    @cache
    def pictures(metric: str) -> dict[str, Drawing]:
        name = formula_for(metric).name
        return {
            "macro": say_bars(ANIMALS, "macro", name, page.new_axes(0)),
            "weighted": say_bars(ANIMALS, "weighted", name, page.new_axes(1)),
            "lines": lines(metric, page.new_axes(2)),
        }

    def update(reptiles: int, metric: str) -> str:
        drawings.update(pictures(metric))
        name = formula_for(metric).name
        counts = collection(reptiles)
        values = list(counts.per_class(metric).values())
        macro, weighted, micro = (counts.average(metric, how) for how in AVERAGE_LINES)
        drawings["macro"].show(values, [1, 1, 1], macro)
        drawings["weighted"].show(values, counts.matrix.sum(axis=1), weighted)
        drawings["lines"].moving["points"].set_data([reptiles] * 3, [macro, weighted, micro])
        reason = ", because there are no reptiles to catch" if math.isnan(macro) else ""
        return (
            f"With {reptiles:,} reptiles among {counts.total:,} animals, the reptiles' {name} is "
            f"{decimal(values[-1])}{reason}. Macro {name} is {decimal(macro)}, weighted {name} is "
            f"{decimal(weighted)} and micro {name} is {decimal(micro)}."
        )

    controls: dict[str, Slider | Switch] = {
        "reptiles": Slider("Reptiles", REPTILES[-1], REPTILES[0], REPTILES[-1], REPTILES.step),
        "metric": Switch("Metric", {"recall": "recall", "F1": "f1"}),
    }
    return Lab(Scene(controls, page, drawings, update, [DragHandle("lines", "points", "reptiles", x=REPTILES)]))


def lines(metric: str, ax: Axes) -> Drawing:
    name, collections = formula_for(metric).name, [collection(reptiles) for reptiles in REPTILES]
    label_axes(ax, "number of reptiles", name)
    heading(ax, "The averages drift apart")
    ax.set(xlim=(-40, 1040), ylim=(0, 1.03), yticks=[0, 0.5, 1])
    ax.set_xticks([0, 500, 1000], ["0", "500", "1,000"])
    curves = {
        how: ax.plot(REPTILES, [each.average(metric, how) for each in collections], **style)[0]
        for how, style in AVERAGE_LINES.items()
    }
    key(ax, curves, loc="lower left", bbox_to_anchor=(0.03, 0.03))
    points = ax.plot([], [], "o", color=INK, markerfacecolor="#ffd21f", markersize=6, clip_on=False)[0]
    description = f"As the reptiles grow rare, weighted and micro {name} climb, and leave macro {name} behind."
    return Drawing(ax, description, {"points": points})
