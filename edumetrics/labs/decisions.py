"""The threshold with the lowest cost, and why the cost measured while choosing it is too low."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Confusion, Scores, datasets, plots
from edumetrics._checks import check_number, check_type
from edumetrics._frames.controls import decimal_places
from edumetrics._types import Floats
from edumetrics.datasets.simulations import CLINIC_COSTS, TEAMS, tuning_costs
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.labs.shared import check_both_classes, count_of, repeated_if_small, round_step
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sampling import require_simple
from edumetrics.plots import Drawing, style
from edumetrics.plots.cases import histogram_outline, score_range
from edumetrics.plots.curves import BASELINE_THRESHOLDS
from edumetrics.plots.names import truncate
from edumetrics.plots.sampled import case_count, weighted_note


@resizable
def costs(
    scores: Scores | None = None,
    *,
    fp_cost: float = 10,
    fn_cost: float = 200,
    currency: str = "£",
    max_width: float = NO_LIMIT,
) -> Lab:
    """Change the cost of each kind of error, and see which threshold has the lowest expected cost.

    Parameters
    ----------
    scores : Scores, optional
        Cases of both classes. By default, the logistic model on the heart data's validation set.
    fp_cost, fn_cost : float, default 10 and 200
        The costs of a false positive and of a false negative, at which the sliders start.
    currency : str, default "£"
        A sign or a word, such as "$", "CHF" or "hours".
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `fn_cost` and `fp_cost`.

    Examples
    --------
    >>> from edumetrics import datasets, labs
    >>> labs.costs(datasets.twenty_people(), fp_cost=1, fn_cost=5, currency="hours")  # doctest: +ELLIPSIS
    The cost ratio is 5. The cost is lowest at a threshold of 0.24, with 0 false negatives ...
    """
    scores = datasets.heart().scores(part="validation") if scores is None else check_both_classes(scores)
    unit, start = check_prices(currency, fp_cost=fp_cost, fn_cost=fn_cost)
    money = partial(format_money, unit)
    low, high = score_range(scores)
    panels = [style.with_key(Panel(355, 235, left=46)), style.with_key(Panel(245, 235, right=26))]
    phone = [[PhonePanel(142, left=50, omits=["key"])], [PhonePanel(168, left=50, right=100)]]
    page = Page(panels, phone=phone, max_width=max_width)
    curve, roc = relative_cost_curve(low, high, page.axes[0]), roc_with_cost_line(scores, page.axes[1])
    grid = np.append(np.linspace(low, high, 201), math.inf)
    errors = np.array([(counts.fp, counts.fn) for counts in map(scores.at, grid)], dtype=float)
    negatives, positives = scores.of_negatives.total, scores.of_positives.total

    def update(fn_cost: float, fp_cost: float) -> str:
        def cost(threshold: float) -> float:
            return scores.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

        cheapest = scores.cheapest_threshold(fp_cost, fn_cost)
        baseline = min(BASELINE_THRESHOLDS, key=lambda name: cost(BASELINE_THRESHOLDS[name]))
        baseline_cost = cost(BASELINE_THRESHOLDS[baseline])
        index = int(grid.searchsorted(cheapest))
        expected_costs = errors @ [fp_cost, fn_cost] / (negatives + positives)
        heights = np.insert(expected_costs, index, cost(cheapest)) / baseline_cost
        curve.show(np.insert(grid, index, cheapest), heights, index, f"{baseline}, {money(baseline_cost)}")
        roc.show(scores.at(cheapest), slope=fp_cost * negatives / (fn_cost * positives))
        return (
            f"The cost ratio is {fn_cost / fp_cost:.3g}. {describe_cheapest(cheapest, scores)} "
            f"The expected cost is {money(cost(cheapest))} per case. Flagging no one costs {money(cost(math.inf))}, "
            f"and flagging everyone costs {money(cost(-math.inf))}.{weighted_note(scores)}"
        )

    controls = {
        "fn_cost": price_slider("False negative cost", unit, start["fn_cost"], up_to_times=2.5, steps=100),
        "fp_cost": price_slider("False positive cost", unit, start["fp_cost"], up_to_times=10, steps=20),
    }
    return Lab(Scene(controls, page, {"cost": curve, "roc": roc}, update))


def check_prices(currency: str, **prices: float) -> tuple[str, dict[str, float]]:
    unit = " ".join(check_type(currency, str, 'a sign or a word, such as currency="$"').split())
    return unit, {name: check_number(price, name, 1e-9, 1e15) for name, price in prices.items()}


def format_money(unit: str, amount: float) -> str:
    places = max(2, 1 - math.floor(math.log10(amount or 1)))
    number = f"{amount:,.{places}f}"
    return f"{number} {unit}" if unit[-1:].isalpha() else unit + number


def price_slider(name: str, unit: str, price: float, up_to_times: float, steps: int) -> Slider:
    """At most this many round steps, up to a multiple of the price. The price itself is always a position."""
    step = round_step(up_to_times * price / steps)
    high = round(math.ceil(up_to_times * price / step) * step, decimal_places(step))
    is_on_a_step = math.isclose(price / step, round(price / step))
    if is_on_a_step and step >= 1:
        price, step, high = round(price), round(step), round(high)
    label = f"{name} ({unit})" if unit else name
    return Slider(label, price, step, high, step, extra_positions=() if is_on_a_step else [price])


def describe_cheapest(threshold: float, scores: Scores) -> str:
    counts = scores.at(threshold)
    if counts.tp + counts.fp == 0:
        return "No threshold has a lower cost than flagging no one."
    if counts.tn + counts.fn == 0:
        return "No threshold has a lower cost than flagging everyone."
    written = written_threshold(threshold, scores, digits=2)
    return (
        f"The cost is lowest at a threshold of {written}, with {count_of(counts, 'fn')} and {count_of(counts, 'fp')}."
    )


def relative_cost_curve(low: float, high: float, ax: Axes) -> Drawing:
    """Cost against threshold. `show(thresholds, shares, cheapest_index, baseline)` takes shares of the baseline."""
    title = "Expected cost at each threshold"
    style.label_axes(ax, "threshold", "cost (% of the better baseline)", title)
    style.threshold_axis(ax, low, high, margin=(high - low) / 40)
    ax.set(ylim=(0, 200), yticks=[0, 50, 100, 150, 200])
    ax.axhline(100, **style.DASHED)
    curve, star = style.add_line(ax, color=style.INK, linewidth=1.7), style.add_star(ax)
    style.add_key(ax, {"lowest cost": star})
    label = style.add_text(ax, high, 10, ha="right", color=style.MUTED)

    def show(thresholds: Floats, shares: Floats, cheapest_index: int, baseline: str) -> None:
        x, y = thresholds.clip(max=high), 100 * shares
        curve.set_data(x, y)
        star.set_data([x[cheapest_index]], [y[cheapest_index]])
        label.set_text(f"dashed line: {baseline}")

    description = f"{title}. A star marks the lowest cost, and a dashed line is the baseline."
    return Drawing(ax, description, {"curve": curve, "point": star, "baseline": label}, show)


def roc_with_cost_line(scores: Scores, ax: Axes) -> Drawing:
    """The ROC curve with a line of equal cost. `show(counts, slope)` puts the line through that point."""
    curve = plots.roc(scores, title="ROC curve and equal-cost line", ax=ax)
    line, cheaper = style.add_line(ax, color=style.GREEN, linewidth=2), style.add_polygon(ax, **style.SHADED)
    key = {"lowest cost": curve.moving["point"], "equal cost": line, "lower cost": cheaper}
    style.add_key(ax, key, handlelength=1, columnspacing=0.8)

    def show(counts: Confusion, slope: float) -> None:
        curve.show(counts)
        fpr, recall, x = counts.false_positive_rate, counts.recall, np.array(ax.get_xlim())
        line.set_data(x, recall + slope * (x - fpr))
        cheaper.set_xy([(0, recall - slope * fpr), (0, 1), (fpr + (1 - recall) / slope, 1)])

    description = "A straight line of equal cost touches the ROC curve at the threshold with the lowest cost."
    return Drawing(ax, description, curve.moving | {"line": line, "cheaper": cheaper}, show)


class TuningText(NamedTuple):
    """The wording of `tuning`, and the layout that suits it."""

    team: str = "team"
    case: str = "case"
    bars_description: str = "A bar for each team's true cost minus its estimate."
    lines_title: str = "Estimated cost and true cost"
    lines_description: str = "The mean estimated cost and the mean true cost, for each number of records."
    left_margins: tuple[float, float] = (72, 68)
    bars_margin: float | None = None  # in units of cost. None fits it to the data


CLINICS_TEXT = TuningText(
    team="clinic",
    case="adult",
    bars_description="A bar for each clinic's true cost minus its estimate. Most bars are above zero.",
    lines_title="More records give a better estimate",
    lines_description="The mean estimated cost is below the mean true cost. More records reduce the difference.",
    left_margins=(48, 44),
    bars_margin=0.5,
)


@resizable
def tuning(
    scores: Scores | None = None,
    *,
    fp_cost: float = 10,
    fn_cost: float = 200,
    currency: str = "£",
    max_width: float = NO_LIMIT,
) -> Lab:
    """See how the cost of a threshold, measured on the cases that chose it, compares with its true cost.

    Each of 100 simulated teams takes some cases at random, its records. It chooses the threshold with the lowest cost
    on them. Its estimate is the cost on those records. Its true cost is the cost on all the other cases.

    Parameters
    ----------
    scores : Scores, optional
        At least 20 cases, of both classes, with no weights or clusters. By default, the logistic model on the heart
        data's validation set.
    fp_cost, fn_cost : float, default 10 and 200
        The costs of a false positive and of a false negative.
    currency : str, default "£"
        A sign or a word, such as "$", "CHF" or "hours".
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `records`, the number that each team draws.

    Examples
    --------
    >>> from edumetrics import datasets, labs
    >>> labs.tuning(datasets.twenty_people()).values
    {'records': 1}
    """
    unit, prices = check_prices(currency, fp_cost=fp_cost, fn_cost=fn_cost)
    text = CLINICS_TEXT if scores is None and prices == CLINIC_COSTS else TuningText()
    scores = datasets.heart().scores(part="validation") if scores is None else check_both_classes(scores)
    require_simple(scores.sampling, "This lab draws single cases at random, so it", "Use labs.costs.")
    scores = repeated_if_small(scores)

    sizes = record_counts(scores)
    forecast, real = np.stack([tuning_costs(scores, size, prices=prices) for size in sizes], axis=1)
    panels = [style.with_key(Panel(300, 225, left=margin), rows=2) for margin in text.left_margins]
    left = max(text.left_margins) + 4
    phone = [[PhonePanel(160, left=left, right=12)], [PhonePanel(185, left=left, bottom=60, right=12)]]
    page = Page(panels, phone=phone, max_width=max_width)
    axis_unit = f"{truncate(unit, 8)} per {text.case}".strip()
    bars = forecast_error_bars(real - forecast, axis_unit, text, page.axes[0])
    lines = average_cost_lines(sizes, forecast.mean(axis=1), real.mean(axis=1), axis_unit, text, page.axes[1])

    def update(records: int) -> str:
        step = round((records - sizes.start) / sizes.step)
        bars.show(real[step] - forecast[step])
        lines.moving["points"].set_data([sizes[step]] * 2, [forecast[step].mean(), real[step].mean()])
        return (
            f"Each {text.team} tunes its threshold on {sizes[step]:,} {'record' if sizes[step] == 1 else 'records'}. "
            f"The mean estimated cost is {format_money(unit, forecast[step].mean())} per {text.case}. "
            f"On new {text.case}s, the mean true cost is {format_money(unit, real[step].mean())}. The estimate is too "
            f"low for {np.sum(real[step] > forecast[step])} of the {TEAMS} {text.team}s."
        )

    controls = {"records": Slider(f"Records per {text.team}", sizes[0], sizes[0], sizes[-1], sizes.step)}
    handles = [DragHandle("lines", "points", "records", x=sizes)]
    return Lab(Scene(controls, page, {"bars": bars, "lines": lines}, update, handles))


def record_counts(scores: Scores) -> range:
    """Ten round sample sizes. A rare class needs larger ones, but half of the cases are always left over."""
    if (total := case_count(scores)) < 20:
        raise ValueError(
            f"There are {total} cases, which is too few to tune and then test a threshold. Give 20 or more."
        )
    rarer_class = int(min(scores.of_positives.total, scores.of_negatives.total))
    step = min(max(100, 5 * total // rarer_class), total // 20)
    step -= step % 10 ** (len(str(step)) - 1)  # keep one significant figure
    return range(step, 10 * step + 1, step)


def forecast_error_bars(all_errors: Floats, unit: str, text: TuningText, ax: Axes) -> Drawing:
    """A bar for each team, on axes that fit `all_errors`. `show(errors)` takes each team's real cost − forecast."""
    margin = text.bars_margin or np.ptp(np.append(all_errors, 0)) / 40 or 1
    style.label_axes(ax, f"{TEAMS} {text.team}s, sorted", f"true cost − estimate ({unit})")
    ax.set(xlim=(0, TEAMS), ylim=(min(all_errors.min(), -3 * margin) - margin, max(all_errors.max(), 0) + margin))
    ax.axhline(0, color=style.INK, linewidth=0.8)
    style.add_text(ax, 2, -2 * margin, "0 means a correct estimate", ha="left", color=style.MUTED)
    bars = style.add_polygon(ax, facecolor=style.SLATE, linewidth=0)

    def show(errors: Floats) -> None:
        ax.title.set_text(f"{np.sum(errors > 0)} of {TEAMS} estimates are too low")
        bars.set_xy(histogram_outline(np.arange(TEAMS + 1.0), np.sort(errors)[::-1]))

    return Drawing(ax, text.bars_description, {"title": ax.title, "bars": bars}, show)


def average_cost_lines(sizes: range, forecast: Floats, real: Floats, unit: str, text: TuningText, ax: Axes) -> Drawing:
    """The average forecast and real cost at each sample size."""
    style.label_axes(ax, "records used to tune the threshold", f"mean cost ({unit})", text.lines_title)
    ax.set(xlim=(0, 1.06 * sizes[-1]), ylim=(0, 1.15 * max(*real, *forecast) or 1))
    curves = {f"true cost (new {text.case}s)": real, "estimate (same records)": forecast}
    lines, points = style.add_curves(ax, sizes, curves), style.add_dots(ax, 7, linestyle=":")
    style.add_key(ax, lines | {"this size": points}, rows=2)
    return Drawing(ax, text.lines_description, {"points": points})
