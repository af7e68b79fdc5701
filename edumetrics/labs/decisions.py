"""The threshold that prices make cheapest, and how choosing it flatters its cost."""

import math
from functools import partial

import numpy as np

from edumetrics import datasets
from edumetrics._checks import check_number, check_type
from edumetrics._frames.controls import DragHandle, Slider, decimal_places
from edumetrics._frames.scene import Scene
from edumetrics.datasets.simulations import CLINICS, PRICES, clinics
from edumetrics.labs.given import of_both_classes
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import round_step
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.cases import score_range
from edumetrics.plots.costs import BASELINES, cost_trace, touching_line
from edumetrics.plots.forecasts import closing_gap, overruns
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import shorten


@resizable
def costs(
    scores: Scores | None = None,
    *,
    fp_cost: float = 10,
    fn_cost: float = 200,
    currency: str = "£",
    max_width: float = math.inf,
) -> Lab:
    """Price the two mistakes, and see the cheapest threshold. By default, on the heart data's validation half.

    The sliders start at `fp_cost` and `fn_cost`. `currency` is a sign or a word, such as "$", "CHF" or "hours".
    """
    scores = datasets.heart().scores(part="validation") if scores is None else of_both_classes(scores, "trade")
    unit = unit_of(currency)
    money = partial(in_units, unit)
    controls = {
        "fn_cost": price_slider("A miss", check_number(fn_cost, "fn_cost", 1e-9, 1e15), 2.5, unit),
        "fp_cost": price_slider("A false alarm", check_number(fp_cost, "fp_cost", 1e-9, 1e15), 10, unit),
    }

    page, (low, high) = (
        Page([Panel(355, 235, left=46), Panel(245, 235, right=26)], max_width=max_width),
        score_range(scores),
    )
    curve, line = cost_trace(low, high, page.axes[0]), touching_line(scores, page.axes[1])
    grid = np.append(np.linspace(low, high, 201), math.inf)
    mistakes = np.array([(counts.fp, counts.fn) for counts in map(scores.at, grid)])

    def update(fn_cost: float, fp_cost: float) -> str:
        def cost(threshold: float) -> float:
            return scores.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

        cheapest = scores.cheapest_threshold(fp_cost, fn_cost)
        counts, star = scores.at(cheapest), int(grid.searchsorted(cheapest))
        baseline, to_beat = min(((name, cost(each)) for name, each in BASELINES.items()), key=lambda pair: pair[1])
        heights = np.insert(mistakes @ [fp_cost, fn_cost] / len(scores), star, cost(cheapest))
        curve.show(np.insert(grid, star, cheapest), heights / to_beat, star, f"{baseline}, {money(to_beat)}")
        line.show(counts, slope=fp_cost * len(scores.negatives) / (fn_cost * len(scores.positives)))
        return (
            f"The cost ratio is {fn_cost / fp_cost:.3g}. {describe(cheapest, scores)} That costs "
            f"{money(cost(cheapest))} per case, against {money(cost(math.inf))} for flagging no one and "
            f"{money(cost(-math.inf))} for everyone."
        )

    return Lab(Scene(controls, page, {"cost": curve, "roc": line}, update))


def unit_of(currency: str) -> str:
    return " ".join(check_type(currency, str, 'a sign or a word, such as currency="$"').split())


def in_units(unit: str, amount: float) -> str:
    figure = f"{amount:,.{max(2, 1 - math.floor(math.log10(amount or 1)))}f}"
    return f"{figure} {unit}" if unit[-1:].isalpha() else unit + figure


def price_slider(mistake: str, price: float, reach: float, unit: str) -> Slider:
    """Round steps up to `reach` times the price, with a stop at the price itself."""
    step = round_step(reach * price / (100 if reach < 10 else 20))
    numbers = [price, step, round(math.ceil(reach * price / step) * step, decimal_places(step)), step]
    on_a_step = math.isclose(price / step, round(price / step))
    if on_a_step and step >= 1:
        numbers = [round(each) for each in numbers]
    return Slider(f"{mistake} ({unit})" if unit else mistake, *numbers, extra_positions=() if on_a_step else [price])


def describe(threshold: float, scores: Scores) -> str:
    counts = scores.at(threshold)
    if counts.tp + counts.fp == 0:
        return "No threshold is cheaper than flagging no one."
    if counts.tn + counts.fn == 0:
        return "No threshold is cheaper than flagging everyone."
    written = written_threshold(threshold, scores, digits=2)
    return (
        f"The cheapest threshold, {written}, catches {counts.tp:,} of the {counts.tp + counts.fn:,} "
        f"{counts.words.positives} with {counts.fp:,} false alarm{'' if counts.fp == 1 else 's'}."
    )


@resizable
def tuning(
    scores: Scores | None = None,
    *,
    fp_cost: float = 10,
    fn_cost: float = 200,
    currency: str = "£",
    max_width: float = math.inf,
) -> Lab:
    """Give each of 100 teams more records, and compare its forecast with what its threshold really costs.

    By default they are clinics, drawing on the heart data's validation half. The prices are as in `costs`.
    """
    cases = datasets.heart().scores(part="validation") if scores is None else of_both_classes(scores, "trade")
    if len(cases) < 20:
        raise ValueError(f"There are {len(cases)} cases, too few to split into records and others. Give 20 or more.")
    given, unit = {"fp_cost": fp_cost, "fn_cost": fn_cost}, unit_of(currency)
    prices = {name: check_number(price, name, 1e-9, 1e15) for name, price in given.items()}
    story = scores is None and prices == PRICES
    team, noun = ("clinic", "adult") if story else ("team", "case")
    # Rare classes need more records, and half the cases are always left to check them on.
    each = min(max(100, 5 * len(cases) // min(len(cases.positives), len(cases.negatives))), len(cases) // 20)
    each -= each % 10 ** (len(str(each)) - 1)
    sizes = range(each, 10 * each + 1, each)
    forecast, real = np.stack([clinics(cases, size, prices=prices) for size in sizes], axis=1)
    page = Page(
        [Panel(300, 225, left=48 if story else 72), Panel(300, 225, left=44 if story else 68)], max_width=max_width
    )
    per = f"{shorten(unit, 8)} per {noun}".strip()
    bars = overruns(real - forecast, per, story, page.axes[0])
    lines = closing_gap(sizes, forecast.mean(axis=1), real.mean(axis=1), per, story, page.axes[1])

    def update(records: int) -> str:
        step = round((records - sizes.start) / sizes.step)
        bars.show(real[step] - forecast[step])
        lines.show(step)
        return (
            f"With {sizes[step]:,} record{'s' * (sizes[step] > 1)} each, the {team}s forecast "
            f"{in_units(unit, forecast[step].mean())} per {noun} on average. On other {noun}s, their thresholds really "
            f"cost {in_units(unit, real[step].mean())}. "
            f"Of the {CLINICS} {team}s, {np.sum(real[step] > forecast[step])} pay more than they forecast."
        )

    controls = {"records": Slider(f"Records per {team}", sizes[0], sizes[0], sizes[-1], sizes.step)}
    return Lab(
        Scene(
            controls, page, {"bars": bars, "lines": lines}, update, [DragHandle("lines", "points", "records", x=sizes)]
        )
    )
