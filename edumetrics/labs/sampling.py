"""Test sets that are not a simple random sample: those that need weights, and those that have clusters."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from edumetrics import datasets
from edumetrics._text import amount, decimal
from edumetrics._types import Booleans, Floats
from edumetrics.datasets.simulations import heart_sample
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
from edumetrics.plots import Drawing, style
from edumetrics.plots.bars import cell_bars

PERCENTS_KEPT, THRESHOLD = range(5, 101, 5), 0.1
METRICS = {"precision": "precision", "recall": "recall", "accuracy": "accuracy", "AUC": "auc"}
PATIENTS, MAX_ROWS, TEST_SETS, SHOWN, TRUE_ACCURACY = 50, 20, 1000, 30, 0.75
CORRELATIONS = {"very alike": 0.6, "a little alike": 0.1, "independent": 0.0}


@resizable
def negatives_kept(*, max_width: float = NO_LIMIT) -> Lab:
    """Keep only some of the negatives, and compare each metric with and without weights.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `kept`, a percentage, and `metric`, which is "precision", "recall", "accuracy" or "AUC".

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.negatives_kept().values
    {'kept': 100, 'metric': 'precision'}
    """
    phone = [[PhonePanel(135, left=8, bottom=20)], [PhonePanel(170, bottom=46)]]
    page = Page(
        [Panel(300, 190, left=8, bottom=20), style.with_key(Panel(300, 174, right=16))],
        phone=phone,
        max_width=max_width,
    )
    bars = cell_bars([["tn", "fp", "tp", "fn"]] * 3, "Weights restore the population", page.axes[0])
    ax, population = page.axes[1], datasets.heart().scores().at(THRESHOLD)
    style.label_axes(ax, "negatives kept (%)", "value", xlim=(0, 104), ylim=(0, 1.05), yticks=[0, 0.5, 1])
    lines = {
        "with weights": style.add_line(ax, color=style.GREEN, linewidth=3.5, alpha=0.6),
        "without": style.add_line(ax, color=style.INK, linewidth=1.8, linestyle=(0, (3, 1.2))),
    }
    points = style.add_dots(ax, 7, clip_on=False)
    style.add_key(ax, lines | {"your choice": points})
    description = "A metric with and without weights, for each share of the negatives that is kept."
    curves = Drawing(ax, description, {"title": ax.title, "points": points, **lines})

    def update(kept: int, metric: str) -> str:
        sample, weighted = (heart_sample(kept, has_weights).at(THRESHOLD) for has_weights in (False, True))
        captions = {
            f"the population: {population.total:,} adults": population,
            f"the sample: {sample.total:,} adults": sample,
            f"the sample, with weight {amount(round(100 / kept, 2))} for each negative": weighted,
        }
        bars.show([(caption, counts, population.total) for caption, counts in captions.items()])
        for line, has_weights in zip(lines.values(), (True, False), strict=True):
            line.set_data(PERCENTS_KEPT, [metric_of_sample(metric, each, has_weights) for each in PERCENTS_KEPT])
        without, with_weights = (metric_of_sample(metric, kept, has_weights) for has_weights in (False, True))
        points.set_data([kept, kept], [without, with_weights])
        ax.title.set_text(f"{metric[0].upper()}{metric[1:]} in the sample")
        return (
            f"With {kept}% of the negatives kept, {metric} is {decimal(without)} without weights, and "
            f"{decimal(with_weights)} with weights. In the population it is "
            f"{decimal(metric_of_sample(metric, 100, False))}."
        )

    controls: dict[str, Control] = {
        "kept": Slider("Negatives kept (%)", 100, PERCENTS_KEPT[0], 100, PERCENTS_KEPT.step),
        "metric": Switch("Metric", {name: name for name in METRICS}),
    }
    handles = [DragHandle("curves", "points", "kept", x=PERCENTS_KEPT)]
    return Lab(Scene(controls, page, {"bars": bars, "curves": curves}, update, handles))


@cache
def metric_of_sample(metric: str, percent: int, has_weights: bool) -> float:
    scores = heart_sample(percent, has_weights)
    return float(getattr(scores if metric == "AUC" else scores.at(THRESHOLD), METRICS[metric]))


@resizable
def rows_per_patient(*, max_width: float = NO_LIMIT) -> Lab:
    """Add rows from the same patients, and count how often each kind of interval contains the true accuracy.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `rows` and `correlation`, which says how alike the rows of one patient are.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.rows_per_patient().values
    {'rows': 1, 'correlation': 0.6}
    """
    panel = style.with_key(Panel(300, 175, left=44, bottom=20, top=36))
    phone = [
        [PhonePanel(130, left=44, bottom=6, top=34, omits=["x label", "key"])],
        [PhonePanel(158, left=44, bottom=34, top=34)],
    ]
    page = Page([panel, panel], phone=phone, max_width=max_width)
    drawings = {unit: interval_rows(unit, ax) for unit, ax in zip(("rows", "patients"), page.axes, strict=True)}

    def update(rows: int, correlation: float) -> str:
        coverage = {}
        for unit, (low, high) in simulated_intervals(rows, correlation).items():
            coverage[unit] = percent_covered(rows, correlation, unit)
            drawings[unit].show(low[:SHOWN], high[:SHOWN], coverage[unit])
        return (
            f"Each of {TEST_SETS:,} simulated test sets has {PATIENTS * rows:,} rows from {PATIENTS} patients. The 95% "
            f"interval from the rows contains the true accuracy in {coverage['rows']}% of the test sets, and the "
            f"interval from the patients in {coverage['patients']}%."
        )

    controls: dict[str, Control] = {
        "rows": Slider("Rows per patient", 1, 1, MAX_ROWS),
        "correlation": Switch("One patient's rows are", CORRELATIONS),
    }
    return Lab(Scene(controls, page, drawings, update))


def interval_rows(unit: str, ax: Axes) -> Drawing:
    """A vertical interval for each test set. `show(low, high, coverage)` moves them."""
    style.label_axes(ax, f"the first {SHOWN} test sets", "accuracy", xlim=(-1, SHOWN), ylim=(0.42, 1.02), xticks=[])
    ax.set_yticks([0.5, 0.75, 1], ["0.5", "0.75", "1"])
    holds = style.add_line(ax, color="#8792a0", linewidth=1.4)
    fails = style.add_line(ax, color=style.PURPLE, linewidth=3.6, solid_capstyle="butt")
    truth = ax.axhline(TRUE_ACCURACY, **style.LINE_STYLES[1], linewidth=1.2)
    style.add_key(ax, {"true value": truth, "contains it": holds, "does not": fails}, bbox_to_anchor=(0.46, -0.14))

    def show(low: Floats, high: Floats, coverage: int) -> None:
        ax.title.set_text(f"Intervals from the {unit}:\n{coverage}% contain the true value")
        for line, chosen in ((holds, contains_truth(low, high)), (fails, ~contains_truth(low, high))):
            gaps = np.full(np.count_nonzero(chosen), np.nan)  # so that one line can draw many intervals
            line.set_data(np.flatnonzero(chosen).repeat(3), np.column_stack([low[chosen], high[chosen], gaps]).ravel())

    description = f"95% confidence intervals that treat the {unit} as independent, for {SHOWN} simulated test sets."
    return Drawing(ax, description, {"title": ax.title, "holds": holds, "fails": fails}, show)


def contains_truth(low: Floats, high: Floats) -> Booleans:
    return (low <= TRUE_ACCURACY) & (high >= TRUE_ACCURACY)


def percent_covered(rows: int, correlation: float, unit: str) -> int:
    """How often the interval from the "rows", or from the "patients", contains the true accuracy."""
    return round(100 * float(contains_truth(*simulated_intervals(rows, correlation)[unit]).mean()))


@cache
def simulated_intervals(rows: int, correlation: float) -> dict[str, tuple[Floats, Floats]]:
    """For each test set, the accuracy plus or minus about 2 standard errors, from its rows and from its patients."""
    of_patients = rows_right(correlation)[rows - 1] / rows
    accuracy = of_patients.mean(axis=1)
    margins = {
        "rows": 2 * np.sqrt(accuracy * (1 - accuracy) / (PATIENTS * rows)),
        "patients": 2 * of_patients.std(axis=1) / np.sqrt(PATIENTS),
    }
    return {unit: (accuracy - margin, accuracy + margin) for unit, margin in margins.items()}


@cache
def rows_right(correlation: float) -> Floats:
    """For each number of rows, each test set and each patient, how many of the rows are predicted correctly."""
    random, shape = np.random.default_rng(0), (TEST_SETS, PATIENTS)
    chances = np.full(shape, TRUE_ACCURACY)
    if correlation:  # each patient has their own accuracy, which makes their rows alike
        concentration = 1 / correlation - 1
        chances = random.beta(concentration * TRUE_ACCURACY, concentration * (1 - TRUE_ACCURACY), shape)
    return np.cumsum(random.random((MAX_ROWS, *shape)) < chances, axis=0, dtype=np.float32)
