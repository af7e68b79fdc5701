"""Accuracy and balanced accuracy, as the positives become rare."""

import math

from edumetrics import Confusion
from edumetrics._text import percent
from edumetrics.datasets.simulations import screening_counts
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.metric_names import check_metric
from edumetrics.plots import Drawing, style
from edumetrics.plots.bars import cell_bars

MAX_PREVALENCE = 50  # per cent
Bar = tuple[str, Confusion, float]  # as `cell_bars` takes it


@resizable
def prevalence(metric: str = "accuracy", *, max_width: float = NO_LIMIT) -> Lab:
    """Change the prevalence, and compare a useful test with a baseline that always predicts negative.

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
    The test finds 320 of the 400 sick people. The baseline (always predict negative) finds none. ...
    """
    metric = check_metric(metric, ("accuracy", "balanced_accuracy"))
    name = formula_for(metric).name
    panels = [Panel(310, 200, left=8, bottom=30), style.with_key(Panel(290, 200, left=48), rows=2)]
    phone = [[PhonePanel(150, left=8, bottom=20)], [PhonePanel(195, left=44, bottom=62)]]
    page = Page(panels, phone=phone, max_width=max_width)
    if metric == "accuracy":
        bars = cell_bars([("tn", "tp", "fp", "fn")] * 2, "Correct predictions, then errors", page.axes[0])
        bars_for = one_bar
    else:
        bars = cell_bars([("tp", "fn"), ("tn", "fp")] * 2, "The share correct in each class", page.axes[0])
        bars_for = bar_for_each_class

    ax = page.axes[1]
    title = f"{name.capitalize()} at each prevalence"
    style.label_axes(ax, "prevalence (% of people who are sick)", f"{name} (%)", title)
    ax.set(xlim=(-2, MAX_PREVALENCE + 1), ylim=(40, 103))
    results = [counts_by_rule(each) for each in range(MAX_PREVALENCE + 1)]
    values = {rule: [100 * getattr(each[rule], metric) for each in results] for rule in results[0]}
    lines = style.add_curves(ax, range(len(results)), values)
    points = style.add_dots(ax, 8, clip_on=False)
    test_line, baseline_line = lines.values()
    key = {"the test": test_line, "baseline (always negative)": baseline_line, "this prevalence": points}
    style.add_key(ax, key, rows=2, handlelength=1.4, columnspacing=0.4)
    description = f"The {name} of the test and of the baseline, against prevalence."
    drawings = {"bars": bars, "lines": Drawing(ax, description, {"points": points})}

    def update(prevalence: int) -> str:
        rules = results[prevalence]
        bars.show([bar for rule, counts in rules.items() for bar in bars_for(rule, counts)])
        test, baseline = (getattr(counts, metric) for counts in rules.values())
        points.set_data([prevalence] * 2, [100 * test, 100 * baseline])
        if math.isnan(test):
            return f"Nobody is sick, so {name} is undefined: the share of sick people found is 0 / 0."
        return (
            f"The test finds {rules['the test'].tp} of the {10 * prevalence} sick people. The baseline (always predict "
            f"negative) finds none. On all 1,000 people, {name} is {percent(test)} for the test and "
            f"{percent(baseline)} for the baseline, so {'the test' if test > baseline else 'the baseline'} does better."
        )

    slider = Slider("Prevalence (%)", 40, 0, MAX_PREVALENCE)
    handles = [DragHandle("lines", "points", "prevalence", x=slider.positions)]
    return Lab(Scene({"prevalence": slider}, page, drawings, update, handles))


def counts_by_rule(prevalence: int) -> dict[str, Confusion]:
    """Two rules applied to 1,000 people. The test is correct for 80% of sick people and 90% of healthy people."""
    return {"the test": screening_counts(prevalence, 80, 10), "the baseline": screening_counts(prevalence, 0, 0)}


def one_bar(rule: str, counts: Confusion) -> list[Bar]:
    return [(f"{rule}: {counts.tn + counts.tp:,} correct, {counts.fp + counts.fn} wrong", counts, counts.total)]


def bar_for_each_class(rule: str, counts: Confusion) -> list[Bar]:
    sick, healthy = counts.tp + counts.fn, counts.tn + counts.fp
    return [
        (f"{rule}, on {sick} sick people: {percent(counts.recall)}", counts, sick),
        (f"{rule}, on {healthy:,} healthy people: {percent(counts.specificity)}", counts, healthy),
    ]
