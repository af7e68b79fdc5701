"""A useful test against always saying no, as the positives grow rare."""

import math

from edumetrics._checks import check_choice
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import Scene
from edumetrics._text import percent
from edumetrics.labs.lab import Lab
from edumetrics.metrics import Confusion
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import INK, LINES, heading, key, label_axes

MOST = 50  # per cent


def town(prevalence: int) -> dict[str, Confusion]:
    """Two rules applied to 1,000 people. The test catches 80% of the sick and clears 90% of the healthy."""
    sick, healthy = 10 * prevalence, 10 * (100 - prevalence)
    caught, cleared = sick * 8 // 10, healthy * 9 // 10
    return {
        "the test": Confusion(tp=caught, fn=sick - caught, tn=cleared, fp=healthy - cleared),
        "always no": Confusion(tp=0, fn=sick, tn=healthy, fp=0),
    }


@resizable
def prevalence(metric: str = "accuracy", *, max_width: float = math.inf) -> Lab:
    """Change the share of a town that is sick, and compare "accuracy" or "balanced_accuracy"."""
    formula = formula_for(check_choice(metric, "metric", ("accuracy", "balanced_accuracy")))
    page = Page([Panel(310, 200, left=8, bottom=30), Panel(290, 200, left=48)], max_width=max_width)
    if metric == "accuracy":
        bars = cell_bars([("tn", "tp", "fp", "fn")] * 2, "1,000 people: right first, then wrong", page.axes[0])
    else:
        bars = cell_bars([("tp", "fn"), ("tn", "fp")] * 2, "The share right within each class", page.axes[0])
    ax, towns = page.axes[1], [town(share) for share in range(MOST + 1)]
    label_axes(ax, "prevalence (% of people who are sick)", f"{formula.name} (%)")
    heading(ax, f"{formula.name.capitalize()} at each prevalence")
    ax.set(xlim=(-2, MOST + 1), ylim=(40, 103))
    lines = {
        rule: ax.plot([100 * getattr(each[rule], metric) for each in towns], linewidth=1.8, **style)[0]
        for rule, style in zip(towns[0], LINES, strict=False)
    }
    key(ax, lines, loc="center left", bbox_to_anchor=(0.02, 0.36))
    points = ax.plot([], [], "o", color=INK, markerfacecolor="#ffd21f", markersize=8, clip_on=False)[0]
    drawings = {
        "bars": bars,
        "lines": Drawing(ax, f"Each rule's {formula.name} against prevalence.", {"points": points}),
    }

    def update(prevalence: int) -> str:
        rules = towns[prevalence]
        rows = by_class if metric == "balanced_accuracy" else all_together
        bars.show([row for rule, counts in rules.items() for row in rows(rule, counts)])
        test, always_no = (getattr(counts, metric) for counts in rules.values())
        points.set_data([prevalence] * 2, [100 * test, 100 * always_no])
        if math.isnan(test):
            return f"Nobody is sick, so {formula.name} is undefined: there is no share of the sick to catch."
        return (
            f"With {10 * prevalence} sick people in 1,000, the test catches {rules['the test'].tp} and “always no” "
            f"catches none. The test's {formula.name} is {percent(test)} against {percent(always_no)}, so "
            f"{'the test' if test > always_no else '“always no”'} is ahead."
        )

    slider = Slider("Prevalence (%)", 40, 0, MOST)
    grips = [DragHandle("lines", "points", "prevalence", x=slider.positions)]
    return Lab(Scene({"prevalence": slider}, page, drawings, update, grips))


def all_together(rule: str, counts: Confusion) -> list[tuple[str, Confusion, int]]:
    return [(f"{rule}: {counts.tn + counts.tp:,} right, {counts.fp + counts.fn} wrong", counts, counts.total)]


def by_class(rule: str, counts: Confusion) -> list[tuple[str, Confusion, int]]:
    sick, healthy = counts.tp + counts.fn, counts.tn + counts.fp
    return [
        (f"{rule}, on {sick} sick people: {percent(counts.recall)}", counts, sick),
        (f"{rule}, on {healthy:,} healthy people: {percent(counts.specificity)}", counts, healthy),
    ]
