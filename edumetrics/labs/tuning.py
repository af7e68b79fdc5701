"""Clinics that choose a threshold, and forecast its cost, on the same few records."""

import numpy as np

from edumetrics import datasets
from edumetrics.datasets.simulations import CLINICS, clinics
from edumetrics.labs.controls import slider
from edumetrics.labs.lab import Lab
from edumetrics.plots.forecasts import closing_gap, overruns
from edumetrics.plots.page import Page, Panel

SIZES = range(100, 1001, 100)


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

    controls = {"records": slider("Records per clinic", SIZES[0], SIZES[0], SIZES[-1], SIZES.step)}
    return Lab(controls, page, {"bars": bars, "lines": lines}, update)
