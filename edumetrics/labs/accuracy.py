"""Accuracy and balanced accuracy, as the positives become rare."""

import math

from edumetrics import Confusion
from edumetrics._checks import check_choice
from edumetrics._text import percent
from edumetrics.datasets.simulations import screening_counts
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, Scene, Slider, resizable
from edumetrics.metrics.formulas import formula_for
from edumetrics.plots import Drawing, style
from edumetrics.plots.bars import cell_bars

MAX_PREVALENCE = 50  # per cent
Bar = tuple[str, Confusion, int]  # as `cell_bars` takes it


@resizable
def prevalence(metric: str = "accuracy", *, max_width: float = NO_LIMIT) -> Lab:
    """Change the share of people who are sick, and compare a useful test with always saying no.

    Parameters
    ----------
    metric : {"accuracy", "balanced_accuracy"}, default "accuracy"
        The metric that compares the two.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `prevalence`, in per cent.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.prevalence("balanced_accuracy")  # doctest: +ELLIPSIS
    With 400 sick people in 1,000, the test catches 320 and “always no” catches none. ...
    """
    name = formula_for(check_choice(metric, "metric", ("accuracy", "balanced_accuracy"))).name
    page = Page([Panel(310, 200, left=8, bottom=30), Panel(290, 200, left=48)], max_width=max_width)
    if metric == "accuracy":
        bars = cell_bars([("tn", "tp", "fp", "fn")] * 2, "1,000 people: right first, then wrong", page.axes[0])
        bars_for = one_bar
    else:
        bars = cell_bars([("tp", "fn"), ("tn", "fp")] * 2, "The share right within each class", page.axes[0])
        bars_for = bar_for_each_class

    ax = page.axes[1]
    title = f"{name.capitalize()} at each prevalence"
    style.label_axes(ax, "prevalence (% of people who are sick)", f"{name} (%)", title)
    ax.set(xlim=(-2, MAX_PREVALENCE + 1), ylim=(40, 103))
    results = [counts_by_rule(each) for each in range(MAX_PREVALENCE + 1)]
    values = {rule: [100 * getattr(each[rule], metric) for each in results] for rule in results[0]}
    lines = style.add_curves(ax, range(len(results)), values)
    style.add_legend(ax, lines, loc="center left", bbox_to_anchor=(0.02, 0.36))
    points = style.add_dots(ax, 8, clip_on=False)
    drawings = {"bars": bars, "lines": Drawing(ax, f"Each rule's {name} against prevalence.", {"points": points})}

    def update(prevalence: int) -> str:
        rules = results[prevalence]
        bars.show([bar for rule, counts in rules.items() for bar in bars_for(rule, counts)])
        test, always_no = (getattr(counts, metric) for counts in rules.values())
        points.set_data([prevalence] * 2, [100 * test, 100 * always_no])
        if math.isnan(test):
            return f"Nobody is sick, so {name} is undefined: there is no share of the sick to catch."
        return (
            f"With {10 * prevalence} sick people in 1,000, the test catches {rules['the test'].tp} and “always no” "
            f"catches none. The test's {name} is {percent(test)} against {percent(always_no)}, so "
            f"{'the test' if test > always_no else '“always no”'} is ahead."
        )

    slider = Slider("Prevalence (%)", 40, 0, MAX_PREVALENCE)
    handles = [DragHandle("lines", "points", "prevalence", x=slider.positions)]
    return Lab(Scene({"prevalence": slider}, page, drawings, update, handles))


def counts_by_rule(prevalence: int) -> dict[str, Confusion]:
    """Two rules applied to 1,000 people. The test catches 80% of the sick and clears 90% of the healthy."""
    return {"the test": screening_counts(prevalence, 80, 10), "always no": screening_counts(prevalence, 0, 0)}


def one_bar(rule: str, counts: Confusion) -> list[Bar]:
    return [(f"{rule}: {counts.tn + counts.tp:,} right, {counts.fp + counts.fn} wrong", counts, counts.total)]


def bar_for_each_class(rule: str, counts: Confusion) -> list[Bar]:
    sick, healthy = counts.tp + counts.fn, counts.tn + counts.fp
    return [
        (f"{rule}, on {sick} sick people: {percent(counts.recall)}", counts, sick),
        (f"{rule}, on {healthy:,} healthy people: {percent(counts.specificity)}", counts, healthy),
    ]
