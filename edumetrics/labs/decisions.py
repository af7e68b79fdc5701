"""The threshold that prices make cheapest, and how choosing it flatters its cost."""

import math

import numpy as np

from edumetrics import datasets
from edumetrics._render.controls import places
from edumetrics.datasets.simulations import CLINICS, clinics
from edumetrics.labs.lab import Grip, Lab, Slider
from edumetrics.labs.stops import round_step
from edumetrics.metrics import Scores, inputs
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.cases import score_range
from edumetrics.plots.costs import BASELINES, cost_trace, touching_line
from edumetrics.plots.forecasts import closing_gap, overruns
from edumetrics.plots.page import Page, Panel

SIZES = range(100, 1001, 100)


def costs(scores: Scores | None = None, *, fp_cost: float = 10, fn_cost: float = 200, currency: str = "£") -> Lab:
    """Price the two mistakes, and see the cheapest threshold. By default, on the heart data's validation half.

    The sliders start at `fp_cost` and `fn_cost`. `currency` is a sign or a word, such as "$", "CHF" or "hours".
    """
    scores = datasets.heart().scores(part="validation") if scores is None else scores
    inputs.instance(scores, Scores, "Scores(actual, scores)")
    if math.isnan(scores.auc):
        raise ValueError("These cases are all of one class, so there is nothing to trade. Give cases of both classes.")
    unit = " ".join(inputs.instance(currency, str, 'a sign or a word, such as currency="$"').split())
    controls = {
        "fn_cost": price_slider("A miss", inputs.number(fn_cost, "fn_cost", 1e-9, 1e15), 2.5, unit),
        "fp_cost": price_slider("A false alarm", inputs.number(fp_cost, "fp_cost", 1e-9, 1e15), 10, unit),
    }

    def money(amount: float) -> str:
        figure = f"{amount:,.{max(2, 1 - math.floor(math.log10(amount or 1)))}f}"
        return f"{figure} {unit}" if unit[-1:].isalpha() else unit + figure

    page, (low, high) = Page([Panel(355, 235, left=46), Panel(245, 235, right=26)]), score_range(scores)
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

    return Lab(controls, page, {"cost": curve, "roc": line}, update)


def price_slider(mistake: str, price: float, reach: float, unit: str) -> Slider:
    """Round steps up to `reach` times the price, with a stop at the price itself."""
    step = round_step(reach * price / (100 if reach < 10 else 20))
    numbers = [price, step, round(math.ceil(reach * price / step) * step, places(step)), step]
    on_a_step = math.isclose(price / step, round(price / step))
    if on_a_step and step >= 1:
        numbers = [round(each) for each in numbers]
    return Slider(f"{mistake} ({unit})" if unit else mistake, *numbers, extra=() if on_a_step else [price])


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


def tuning() -> Lab:
    """Give each of 100 clinics more records, and compare its forecast with what its threshold really costs."""
    adults = datasets.heart().scores(part="validation")
    forecast, real = np.stack([clinics(adults, size) for size in SIZES], axis=1)
    page = Page([Panel(300, 225, left=48), Panel(300, 225, left=44)])
    bars = overruns(real - forecast, page.axes[0])
    lines = closing_gap(SIZES, forecast.mean(axis=1), real.mean(axis=1), page.axes[1])

    def update(records: int) -> str:
        step = round((records - SIZES.start) / SIZES.step)
        bars.show(real[step] - forecast[step])
        lines.show(step)
        return (
            f"With {SIZES[step]:,} records each, the clinics forecast £{forecast[step].mean():.2f} per adult on "
            f"average. On other adults, their thresholds really cost £{real[step].mean():.2f}. "
            f"Of the {CLINICS} clinics, {np.sum(real[step] > forecast[step])} pay more than they forecast."
        )

    controls = {"records": Slider("Records per clinic", SIZES[0], SIZES[0], SIZES[-1], SIZES.step)}
    return Lab(controls, page, {"bars": bars, "lines": lines}, update, [Grip("lines", "points", "records", x=SIZES)])
