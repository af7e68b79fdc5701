"""Three averages that part as a model's worst class grows rare."""

import math

from matplotlib.axes import Axes

from edumetrics.datasets.simulations import ANIMALS, REPTILES, collection
from edumetrics.labs.controls import slider, switch
from edumetrics.labs.lab import Lab
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.words import decimal
from edumetrics.plots.averages import AVERAGE_LINES, say_bars
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.style import INK, heading, key, label_axes


def shrink() -> Lab:
    """Shrink the class that a model is worst at, and compare the macro, weighted and micro averages."""
    bars = Panel(192, 220, left=36, bottom=36, right=18)
    page = Page([bars, bars, Panel(216, 220, left=36, bottom=36, right=14)])
    drawings: dict[str, Drawing] = {}
    drawn_metric = None

    def update(reptiles: int, metric: str) -> str:
        nonlocal drawn_metric
        name = formula_for(metric).name
        if metric != drawn_metric:
            drawn_metric = metric
            for ax in page.axes:
                ax.clear()
            drawings["macro"] = say_bars(ANIMALS, "macro", name, page.axes[0])
            drawings["weighted"] = say_bars(ANIMALS, "weighted", name, page.axes[1])
            drawings["lines"] = lines(metric, page.axes[2])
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

    controls = {
        "reptiles": slider("Reptiles", REPTILES[-1], REPTILES[0], REPTILES[-1], REPTILES.step),
        "metric": switch("Metric", {"recall": "recall", "F1": "f1"}),
    }
    return Lab(controls, page, drawings, update)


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
