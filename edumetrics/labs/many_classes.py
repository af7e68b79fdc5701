"""More than two classes: one-vs-rest, and three ways to average."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from edumetrics import MulticlassConfusion, Words, datasets, plots
from edumetrics._checks import check_type
from edumetrics._text import amount, decimal
from edumetrics.datasets.simulations import ANIMALS, REPTILE_COUNTS, animal_counts
from edumetrics.labs.lab import (
    NO_LIMIT,
    Control,
    DragHandle,
    Lab,
    Page,
    Panel,
    PhonePanel,
    Scene,
    Slider,
    Switch,
    resizable,
)
from edumetrics.labs.shared import count_of, describe_metric, with_words
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.matrix import MAX_DRAWN_CLASSES, class_axes, class_names, mark_weighted
from edumetrics.plots.names import DIGIT_WIDTH, short_count, text_width, truncate_middle
from edumetrics.plots.page import size_in_points
from edumetrics.plots.sampled import weighted_note

ZOO_MODELS = {"k-NN": "knn", "tree": "tree"}
WORDS = Words(negatives="the rest", positives="this class", unflagged="the rest", flagged="this class")
BOX_STYLE = {"linewidth": 2, "clip_on": False, "zorder": 2.6}  # over the grid and the frame, and under the numbers
BAR_STYLE = {"facecolor": "#ddd4f5", "edgecolor": style.MUTED, "linewidth": 0.6, "clip_on": False}
AVERAGE_STYLES: dict[str, dict[str, Any]] = {
    "macro": style.LINE_STYLES[0] | {"linewidth": 1.8},
    "weighted": style.LINE_STYLES[1] | {"linewidth": 1.8},
    # A broad band, so that it is still visible where the weighted average lies on it.
    "micro": {"color": "#c3b3ee", "linewidth": 6, "solid_capstyle": "butt", "zorder": 1},
}


@resizable
def one_vs_rest(counts: MulticlassConfusion | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Choose one class as the positive class, and see the confusion matrix reduce to 2 × 2.

    Parameters
    ----------
    counts : MulticlassConfusion, optional
        From 2 to 12 classes. By default, two models of the zoo data.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `row`, which counts the classes from 1, and, with the default data, `model`.

    Examples
    --------
    >>> from edumetrics import MulticlassConfusion, labs
    >>> counts = MulticlassConfusion(["cat", "dog", "emu"], [[5, 1, 0], [2, 6, 0], [0, 1, 3]])
    >>> labs.one_vs_rest(counts)  # doctest: +ELLIPSIS
    With “emu” as the positive class, the 18 cases give 3 true positives, 1 false negative, ...
    """
    if counts is None:
        zoo = datasets.zoo()
        models = {name: MulticlassConfusion.from_labels(zoo.actual, zoo.predicted(name)) for name in ("knn", "tree")}
        noun, padding, switches = "animals", 0, {"model": Switch("Model", ZOO_MODELS)}
    else:
        models = {"": check_type(counts, MulticlassConfusion, "MulticlassConfusion.from_labels(actual, predicted)")}
        noun, padding, switches = "cases", 16, {}  # the padding is for longer names

    first = next(iter(models.values()))
    labels = first.labels
    if not 2 <= len(labels) <= MAX_DRAWN_CLASSES:
        raise ValueError(
            f"This draws 2 to {MAX_DRAWN_CLASSES} classes, not {len(labels):,}. Use counts.one_vs_rest(label)."
        )
    side, bottom = 120 + 24 * len(labels), 82 + padding
    left = Panel(max(360, side) + padding, max(290, side) + padding, left=80 + padding, bottom=bottom, right=24, top=38)
    phone_left = 24 + max(text_width(name.replace("\n", " ")) for name in class_names(labels))
    whole_panel = PhonePanel(bottom + 26 + 15 * len(labels), left=phone_left, bottom=bottom - 5, right=24, top=31)
    phone = [[whole_panel], [PhonePanel(116, left=40)]]
    page = Page(
        [left, Panel(240 - padding, 290 + padding, bottom=bottom, right=8, top=38)], phone=phone, max_width=max_width
    )
    whole = one_vs_rest_grid(labels, page.axes[0])
    mark_weighted(whole.ax, first)
    reduced = plots.matrix(with_words(first.one_vs_rest(labels[0]), WORDS), ax=page.axes[1])
    reduced.moving["title"] = reduced.ax.title
    reduced.ax.title.set_y(1 if page.is_phone else 1.07)  # level with the other panel's

    def update(row: int, model: str = "") -> str:
        label = labels[row - 1]
        now = models[model].one_vs_rest(label)
        whole.show(models[model], row - 1)
        reduced.show(now)
        reduced.ax.title.set_text(f"Positive: {truncate_middle(str(label), 18)}")
        return (
            f"With “{label}” as the positive class, the {amount(now.total)} {noun} give {count_of(now, 'tp')}, "
            f"{count_of(now, 'fn')}, {count_of(now, 'fp')} and {count_of(now, 'tn')}. "
            + " ".join(describe_metric(now, metric) for metric in ("precision", "recall", "f1"))
            + weighted_note(now)
        )

    slider = Slider("Positive class (row)", min(3, len(labels)), 1, len(labels))
    return Lab(Scene({"row": slider, **switches}, page, {"whole": whole, "folded": reduced}, update))


def one_vs_rest_grid(labels: Sequence[str], ax: Axes) -> Drawing:
    """The matrix of all classes, coloured as TP, FN, FP and TN. `show(counts, positive)` takes a class's index."""
    size = len(labels)
    class_axes(ax, class_names(labels), "One class against the rest")
    ax.title.set_y(1.07)
    ax.set_facecolor(style.CELL_STYLES["tn"].tint)
    moving: Parts = {}
    for cell, width, height in [("fn", size, 1), ("fp", 1, size), ("tp", 1, 1)]:
        colour = style.CELL_STYLES[cell].colour
        fill = colour if cell == "tp" else style.CELL_STYLES[cell].tint
        box = style.add_rectangle(ax, (0, 0), width, height, facecolor=fill, edgecolor=colour, **BOX_STYLE)
        moving[f"{cell} box"] = box
    moving["fn"] = style.add_text(ax, 1.05 * size, 0, "FN", weight="bold")
    moving["fp"] = style.add_text(ax, 0, -0.3 * size / 7, "FP", weight="bold")
    for row, column in np.ndindex(size, size):
        moving[f"{row} {column}"] = style.add_text(ax, column + 0.5, row + 0.53)
    max_length = size_in_points(ax)[0] / size / DIGIT_WIDTH

    def show(counts: MulticlassConfusion, positive: int) -> None:
        moving["fn box"].set_y(positive)
        moving["fp box"].set_x(positive)
        moving["tp box"].set_xy((positive, positive))
        moving["fn"].set_y(positive + 0.53)
        moving["fp"].set_x(positive + 0.5)
        for (row, column), count in np.ndenumerate(counts.matrix):
            is_tp = row == column == positive
            choices = [f"TP {amount(count)}", amount(count)] if is_tp else [amount(count) if count else ""]
            text = next((each for each in choices if len(each) <= max_length), short_count(count))
            moving[f"{row} {column}"].set_text(text)
            moving[f"{row} {column}"].set_color(style.CELL_STYLES["tp"].ink if is_tp else style.INK)

    description = (
        "The matrix of all the classes. One class's cell on the diagonal is TP, the rest of its row is FN, "
        "the rest of its column is FP, and everything else is TN."
    )
    return Drawing(ax, description, moving, show)


@resizable
def class_averages(*, max_width: float = NO_LIMIT) -> Lab:
    """Reduce the class on which a model is worst, and compare the macro, weighted and micro averages.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `reptiles`, the size of that class, and `metric`, which is "recall" or "f1".

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.class_averages().values
    {'reptiles': 1000, 'metric': 'recall'}
    """
    bars_panel = Panel(192, 220, left=36, bottom=36, right=18)
    weighted_panel = PhonePanel(160, 140, left=20, bottom=34, right=16, omits=["y label"])
    phone = [[PhonePanel(160, 154, left=34, bottom=34), weighted_panel], [PhonePanel(160, left=34, right=16)]]
    page = Page(
        [bars_panel, bars_panel, Panel(216, 220, left=36, bottom=36, right=14)], phone=phone, max_width=max_width
    )
    drawings: dict[str, Drawing] = {}

    @cache
    def drawings_for(metric: str) -> dict[str, Drawing]:
        return {
            "macro": weighted_bars("macro", "equal weights", metric, page.new_axes(0)),
            "weighted": weighted_bars("weighted", "weights by support", metric, page.new_axes(1)),
            "lines": average_lines(metric, page.new_axes(2)),
        }

    def update(reptiles: int, metric: str) -> str:
        drawings.update(drawings_for(metric))
        name, counts = formula_for(metric).name, animal_counts(reptiles)
        values = list(counts.per_class(metric).values())
        macro, weighted, micro = (counts.average(metric, how) for how in AVERAGE_STYLES)
        drawings["macro"].show(values, [1, 1, 1], macro)
        drawings["weighted"].show(values, counts.matrix.sum(axis=1), weighted)
        drawings["lines"].moving["points"].set_data([reptiles] * 3, [macro, weighted, micro])
        reason = ", because there are no reptiles" if math.isnan(macro) else ""
        return (
            f"With {reptiles:,} reptiles among {counts.total:,} animals, the reptiles' {name} is "
            f"{decimal(values[-1])}{reason}. Macro {name} is {decimal(macro)}, weighted {name} is "
            f"{decimal(weighted)} and micro {name} is {decimal(micro)}."
        )

    controls: dict[str, Control] = {
        "reptiles": Slider("Reptiles", REPTILE_COUNTS[-1], REPTILE_COUNTS[0], REPTILE_COUNTS[-1], REPTILE_COUNTS.step),
        "metric": Switch("Metric", {"recall": "recall", "F1": "f1"}),
    }
    return Lab(Scene(controls, page, drawings, update, [DragHandle("lines", "points", "reptiles", x=REPTILE_COUNTS)]))


def weighted_bars(how: str, weighting: str, metric: str, ax: Axes) -> Drawing:
    """A bar for each class, as tall as its value and as wide as its weight. `show(values, weights, average)`."""
    name = formula_for(metric).name
    style.label_axes(ax, weighting, name, xlim=(0, 1), ylim=(0, 1.03), xticks=[], yticks=[0, 0.5, 1])
    ax.xaxis.labelpad = 17
    moving: Parts = {"title": ax.title}
    for animal in ANIMALS:
        moving[animal] = style.add_rectangle(ax, (0, 0), 0, 0, **BAR_STYLE)
        moving[f"{animal} label"] = style.add_text(ax, 0, -0.06, animal)
    moving["average"] = ax.axhline(0, **AVERAGE_STYLES[how])

    def show(values: Sequence[float], weights: Sequence[float], average: float) -> None:
        left = 0.0
        for animal, value, width in zip(ANIMALS, values, np.divide(weights, sum(weights)), strict=True):
            moving[animal].set(x=left, width=width, height=np.nan_to_num(value), visible=not np.isnan(value))
            moving[f"{animal} label"].set_x(left + width / 2)
            left += width
        moving["average"].set(ydata=[average] * 2, visible=not np.isnan(average))
        ax.title.set_text(f"{how.capitalize()}: {decimal(average)}")

    description = f"Each class's {name} as a bar. The {how} average uses {weighting}, shown as the bars' widths."
    return Drawing(ax, description, moving, show)


def average_lines(metric: str, ax: Axes) -> Drawing:
    name, matrices = formula_for(metric).name, [animal_counts(reptiles) for reptiles in REPTILE_COUNTS]
    style.label_axes(ax, "number of reptiles", name, "The three averages")
    ax.set(xlim=(-40, 1040), ylim=(0, 1.03), yticks=[0, 0.5, 1])
    ax.set_xticks([0, 500, 1000], ["0", "500", "1,000"])
    lines = {
        how: ax.plot(REPTILE_COUNTS, [each.average(metric, how) for each in matrices], **line_style)[0]
        for how, line_style in AVERAGE_STYLES.items()
    }
    points = style.add_dots(ax, 6, clip_on=False)
    legend = lines | {"your choice": points}
    style.add_legend(ax, legend, loc="lower left", bbox_to_anchor=(0.03, 0.01), labelspacing=0.3)
    description = f"As the reptiles become rare, weighted and micro {name} rise above macro {name}."
    return Drawing(ax, description, {"points": points})
