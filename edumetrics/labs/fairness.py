"""What one model does to different groups of people."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from edumetrics import datasets, plots
from edumetrics._checks import check_type
from edumetrics._frames.controls import Slider, Switch
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal, percent
from edumetrics.datasets.simulations import EQUAL, by_age, gaps_between, screened, what_if
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import threshold_slider
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.groups import RATES
from edumetrics.metrics.membership import membership
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.curves import roc_axes
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.groups import rates, rates_panel
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import INK, LINES, key, short_and_distinct

MOST_GROUPS = 6


@resizable
def by_group(
    scores: Scores | None = None,
    groups: ArrayLike | None = None,
    *,
    start: float | None = None,
    max_width: float = math.inf,
) -> Lab:
    """Drag one threshold across up to six groups. By default, the heart data's logistic model and three ages."""
    if scores is None and groups is None:
        parts, scores = by_age(50, 65), datasets.heart().scores()
        start = 0.08 if start is None else start
    else:
        scores = check_type(scores, Scores, "Scores(actual, scores), and then each case's group")
        members = membership(groups, len(scores), scores.origin.row_labels, MOST_GROUPS)
        members.warn()
        parts = {str(name): scores.take(members.places == at) for at, name in enumerate(members.names)}
    matrices = [Panel(200, 180, left=40, right=4)] * len(parts)
    page = Page([rates_panel(len(parts), max_width)], *filter(None, [matrices[:3], matrices[3:]]), max_width=max_width)
    table = rates(list(parts), page.axes[0], intervals=True)
    drawings = {
        f"matrix {at}": plots.matrix(part.at(0), title=title, ax=page.axes[1 + at])
        for at, (title, part) in enumerate(zip(short_and_distinct(parts, 18), parts.values(), strict=True))
    }

    def update(threshold: float) -> str:
        counts = [part.at(threshold) for part in parts.values()]
        table.show(counts)
        for drawing, each in zip(drawings.values(), counts, strict=True):
            drawing.show(each)
        caught = (f"{each.tp:,} of {each.tp + each.fn:,} ({name})" for name, each in zip(parts, counts, strict=True))
        return (
            f"A threshold of {written_threshold(threshold, scores)} catches {percent(scores.at(threshold).recall)} "
            f"of all the {scores.words.positives}. By group, that is {'; '.join(caught)}."
            + "".join(dict.fromkeys(why_undefined(counts)))
        )

    return Lab(Scene({"threshold": threshold_slider(scores, start)}, page, {"rates": table, **drawings}, update))


def why_undefined(counts: list[Confusion]) -> Iterator[str]:
    for metric, each in product(RATES, counts):
        if np.isnan(getattr(each, metric)):
            name, *_, reason = formula_for(metric)
            yield f" {name.capitalize()} is undefined where {reason}."


@resizable
def equalising(scores: Scores | None = None, groups: ArrayLike | None = None, *, max_width: float = math.inf) -> Lab:
    """Give two groups a threshold each, and try to make recall, false positive rate and precision all equal.

    By default, the heart data's logistic model and two ages.
    """
    if scores is None and groups is None:
        parts, keys, where = by_age(65), ("younger", "older"), ["under 65", "from 65 on"]
        sliders = [Slider(f"Threshold {each}", 0.08, 0.01, 0.3, 0.01) for each in ("under 65", "from 65")]
    else:
        scores = check_type(scores, Scores, "Scores(actual, scores), and then each case's group")
        members = membership(groups, len(scores), scores.origin.row_labels, 2)
        members.warn()
        names = short_and_distinct(map(str, members.names), 12)
        parts = {name: scores.take(members.places == at) for at, name in enumerate(names)}
        if len(parts) < 2 or any(np.isnan(part.auc) for part in parts.values()):
            raise ValueError(
                f"This needs two groups, each with cases of both classes, and has {parts}. Use labs.by_group."
            )
        keys, where = ("first", "second"), [f"in “{name}”" for name in members.names]
        sliders = [replace(threshold_slider(scores), label=f"Threshold in “{name}”") for name in names]
    one, other = parts.values()
    rarest = min(part.actual.mean() for part in (one, other))
    size = next(10**power for power in range(3, 12) if 10**power * rarest >= 10)  # enough to hold ten positives
    page = Page(
        [rates_panel(2, max_width)],
        [Panel(230, 190, right=16), Panel(370, 160, left=8, bottom=30)],
        max_width=max_width,
    )
    table = rates(list(parts), page.axes[0], intervals=False)
    curves = two_curves(list(parts), page.axes[1])
    title = f"{size:,} adults from each group" if scores is None else f"Scaled to {size:,} cases in each group"
    bars = cell_bars([("fn", "tp", "fp", "tn")] * 2, title, page.axes[2])

    def update(alike: int, **thresholds: float) -> str:
        pair = what_if(thresholds[keys[0]], thresholds[keys[1]], alike, (one, other))
        gaps = gaps_between(*pair)
        notes = ["equal" if gap <= EQUAL else f"gap {decimal(gap)}" for gap in gaps.values()]
        table.show(pair, notes)
        curves.show([one, one if alike else other], pair)
        crowds = [screened(100 * c.prevalence, 100 * c.recall, 100 * c.false_positive_rate, size) for c in pair]
        bars.show(
            [
                (f"{name}: {c.tp:,} caught, {c.fp:,} false alarms", c, size)
                for name, c in zip(parts, crowds, strict=True)
            ]
        )
        equal = [formula_for(metric).name for metric in RATES if gaps[metric] <= EQUAL]
        return (
            f"{'In this imagined world, the' if alike else 'The'} prevalence is {percent(pair[0].prevalence)} "
            f"{where[0]} and {percent(pair[1].prevalence)} {where[1]}. "
            f"Precision is {decimal(pair[0].precision)} and {decimal(pair[1].precision)}. "
            f"Equal to within {EQUAL}: {', '.join(equal) or 'none of the three'}."
            + "".join(dict.fromkeys(why_undefined(list(pair))))
        )

    controls: dict[str, Slider | Switch] = dict(zip(keys, sliders, strict=True))
    controls["alike"] = Switch("Groups", {"as they are": 0, "same curve": 1, "same curve and prevalence": 2})
    return Lab(Scene(controls, page, {"rates": table, "roc": curves, "bars": bars}, update))


def two_curves(names: list[str], ax: Axes) -> Drawing:
    roc_axes(ax, "ROC curves")
    moving: dict[str, Any] = {}
    for name, style, marker, size in zip(names, LINES, "os", (12, 6), strict=False):
        moving[name] = ax.plot([], [], linewidth=1.5, **style)[0]
        face = "#ffd21f" if marker == "o" else style["color"]
        moving[f"{name} point"] = ax.plot([], [], marker=marker, ms=size, mfc=face, mec=INK, zorder=6, **style)[0]
    key(ax, {name: moving[f"{name} point"] for name in names}, loc="lower right", markerscale=0.8, handlelength=2.6)

    def show(curves: list[Scores], points: list[Confusion]) -> None:
        for name, curve, point in zip(names, curves, points, strict=True):
            drawn = np.linspace(0, len(curve.roc.fpr) - 1, 150).astype(int)  # more would look the same
            moving[name].set_data(curve.roc.fpr[drawn], curve.roc.tpr[drawn])
            moving[f"{name} point"].set_data([point.false_positive_rate], [point.recall])

    return Drawing(ax, "Each group's ROC curve, with a mark at its threshold.", moving, show)
