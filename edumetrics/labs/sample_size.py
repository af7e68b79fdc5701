"""One model on thousands of test sets, and how far its results stray."""

import numpy as np

from edumetrics.datasets.simulations import CLOSE, LARGEST, STEP, TEST_SETS, measured, percent_close, population
from edumetrics.labs.controls import slider
from edumetrics.labs.lab import Lab
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.spread import spread

OUT_OF = {"recall": "patients", "specificity": "other adults"}


def sample_size() -> Lab:
    """Change the size of the test set, and see how much the heart model's recall and specificity vary."""
    page = Page(*[[Panel(370, 138, left=22)]] * 2)
    drawings = {}
    for metric, ax in zip(OUT_OF, page.axes, strict=True):
        truth = getattr(population(), metric)
        drawings[metric] = spread(
            truth + CLOSE / 3 * np.arange(-48, 18),
            (truth - CLOSE, truth + CLOSE),
            "close",
            f"{metric} on one test set (the true value is {truth:.3f})",
            f"A histogram of {metric} on many test sets. The more {OUT_OF[metric]} they hold, the narrower it is.",
            ax,
        )
        ax.set(xlim=(-0.02, 1.03), xticks=np.linspace(0, 1, 6))

    def update(adults: int) -> str:
        results, close = measured(adults), {metric: percent_close(metric, adults) for metric in OUT_OF}
        patients = round(adults * population().prevalence)
        for metric, cases in zip(OUT_OF, (patients, adults - patients), strict=True):
            title = f"{metric.capitalize()}, out of about {cases:,} {OUT_OF[metric]}: {close[metric]}% are close"
            drawings[metric].show(results[metric], title)
        empty = np.isnan(results["recall"]).sum()
        return (
            f"Of {TEST_SETS:,} simulated test sets of {adults:,} adults, {close['recall']}% give a recall within "
            f"{CLOSE} of the true value, and {close['specificity']}% give a specificity that close."
            + (f" Recall is undefined in {empty} of them, for lack of any patients." if empty else "")
        )

    return Lab({"adults": slider("Adults in each test set", 1000, STEP, LARGEST, STEP)}, page, drawings, update)
