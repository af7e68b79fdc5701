"""The threshold that prices make cheapest, and how choosing it flatters its cost."""

import math

import numpy as np

from edumetrics import datasets
from edumetrics.datasets.simulations import CLINICS, clinics
from edumetrics.labs.lab import Grip, Lab, Slider
from edumetrics.metrics import Scores, inputs
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.cases import score_range
from edumetrics.plots.costs import BASELINES, cost_trace, touching_line
from edumetrics.plots.forecasts import closing_gap, overruns
from edumetrics.plots.page import Page, Panel

SIZES = range(100, 1001, 100)


def costs(scores: Scores | None = None) -> Lab:
    """Price the two mistakes, and see the cheapest threshold. By default, on the heart data's validation half."""
    scores = datasets.heart().scores(part="validation") if scores is None else scores
    inputs.instance(scores, Scores, "Scores(actual, scores)")
    if math.isnan(scores.auc):
        raise ValueError("These cases are all of one class, so there is nothing to trade. Give cases of both classes.")
    page, (low, high) = Page([Panel(355, 235, left=46), Panel(245, 235, right=26)]), score_range(scores)
    curve, line = cost_trace(low, high, page.axes[0]), touching_line(scores, page.axes[1])
    grid = np.append(np.linspace(low, high, 201), math.inf)
    mistakes = np.array([(counts.fp, counts.fn) for counts in map(scores.at, grid)])

    def update(fn_cost: int, fp_cost: int) -> str:
        def cost(threshold: float) -> float:
            return scores.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

        cheapest = scores.cheapest_threshold(fp_cost, fn_cost)
        counts, star = scores.at(cheapest), int(grid.searchsorted(cheapest))
        baseline, to_beat = min(((name, cost(each)) for name, each in BASELINES.items()), key=lambda pair: pair[1])
        heights = np.insert(mistakes @ [fp_cost, fn_cost] / len(scores), star, cost(cheapest))
        curve.show(np.insert(grid, star, cheapest), heights / to_beat, star, f"{baseline}, £{to_beat:.2f}")
        line.show(counts, slope=fp_cost * len(scores.negatives) / (fn_cost * len(scores.positives)))
        return (
            f"The cost ratio is {fn_cost / fp_cost:.3g}. {describe(cheapest, scores)} That costs £{cost(cheapest):.2f} "
            f"per case, against £{cost(math.inf):.2f} for flagging no one and £{cost(-math.inf):.2f} for everyone."
        )

    controls = {"fn_cost": Slider("A miss (£)", 200, 5, 500, 5), "fp_cost": Slider("A false alarm (£)", 10, 5, 100, 5)}
    return Lab(controls, page, {"cost": curve, "roc": line}, update)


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
