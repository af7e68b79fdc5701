"""How far results stray from one test set to the next, for one model and between two."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics import datasets
from edumetrics.datasets.simulations import CLOSE, LARGEST, STEP, TEST_SETS, measured, percent_close, population
from edumetrics.labs.lab import Grip, Lab, Slider, Switch
from edumetrics.metrics import Scores
from edumetrics.metrics.inputs import Floats
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, on_a_phone
from edumetrics.plots.spread import spread
from edumetrics.plots.style import INK, heading, highlight, label_axes

OUT_OF = {"recall": "patients", "specificity": "other adults"}
CONTESTS, SIZES = 1000, range(50, 1001, 50)
RIVALS = {"knn": "k-NN", "naive_bayes": "naive Bayes"}


def sample_size() -> Lab:
    """Change the size of the test set, and see how much the heart model's recall and specificity vary."""
    gap, extra = ("\n", 12) if on_a_phone() else (" ", 0)  # where the titles take two lines
    page = Page(*[[Panel(370, 138 + extra, left=22, top=24 + extra)]] * 2)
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
            title = f"{metric.capitalize()}, out of about {cases:,} {OUT_OF[metric]}:{gap}{close[metric]}% are close"
            drawings[metric].show(results[metric], title)
        empty = np.isnan(results["recall"]).sum()
        return (
            f"Of {TEST_SETS:,} simulated test sets of {adults:,} adults, {close['recall']}% give a recall within "
            f"{CLOSE} of the true value, and {close['specificity']}% give a specificity that close."
            + (f" Recall is undefined in {empty} of them, for lack of any patients." if empty else "")
        )

    return Lab({"adults": Slider("Adults in each test set", 1000, STEP, LARGEST, STEP)}, page, drawings, update)


def auc_of_each(scores: Scores, test_sets: NDArray[np.int64]) -> Floats:
    """The AUC of each row of case numbers, all at once."""
    # Cases stand on the same rung if no positive's score tells them apart.
    order = scores.positives.searchsorted(scores.values, "left") + scores.positives.searchsorted(scores.values, "right")
    rungs, rung = np.unique(order, return_inverse=True)
    is_positive, sets = scores.actual[test_sets], len(test_sets)
    places = rung[test_sets] + len(rungs) * np.arange(sets)[:, None]  # each test set has a ladder of its own
    level = np.bincount(places[~is_positive], minlength=sets * len(rungs))
    level_or_below, positives = level.reshape(sets, -1).cumsum(axis=1).ravel(), places[is_positive]
    wins = np.bincount(positives // len(rungs), level_or_below[positives] - level[positives] / 2, minlength=sets)
    pairs = is_positive.sum(axis=1) * (~is_positive).sum(axis=1)
    return np.asarray(wins / np.where(pairs, pairs, np.nan))


@cache
def aucs(model: str, seed: int = 0) -> Floats:
    """A row for each size and a column for each test set. Every model meets the same test sets."""
    scores = datasets.heart().scores(model)
    drawn = np.random.default_rng(seed).integers(len(scores), size=(CONTESTS, SIZES[-1]))
    return np.array([auc_of_each(scores, drawn[:, :size]) for size in SIZES])


def gaps(rival: str, same_adults: bool, seed: int = 0) -> Floats:
    """The logistic model's AUC minus the rival's, which is on the same test set or else on the next one."""
    return aucs("logistic", seed) - np.roll(aucs(rival, seed), 0 if same_adults else -1, axis=1)


def model_comparison() -> Lab:
    """Change the size of the test set, and count how often a worse heart model gets the higher AUC."""
    heart, page = datasets.heart(), Page([Panel(350, 200, left=22, right=22), Panel(250, 200, right=18)])
    true_gap = {rival: heart.scores("logistic").auc - heart.scores(rival).auc for rival in RIVALS}
    contests = {(rival, same): gaps(rival, same) for rival in RIVALS for same in (True, False)}
    histogram = spread(
        np.arange(-30, 31) / 100,
        (-0.3, 0),
        "upsets: the worse model wins",
        "gap in AUC: logistic minus rival",
        "A histogram of the gap in AUC on many test sets. The part below 0, where the worse model wins, is dark.",
        page.axes[0],
    )
    page.axes[0].set_xticks(np.arange(-3, 4) / 10, ["≤ −0.3", "−0.2", "−0.1", "0", "0.1", "0.2", "≥ 0.3"])
    ax = page.axes[1]
    label_axes(ax, "adults in each test set", f"upsets in {CONTESTS:,} contests")
    heading(ax, "More adults, fewer upsets")
    ax.set(xlim=(0, 1040), ylim=(-20, 540), xticks=range(0, 1001, 250), yticks=range(0, 501, 100))
    moving: dict[str, Any] = {"curve": ax.plot([], [], color=INK, linewidth=1.8)[0], "point": highlight(ax)}
    trend = Drawing(ax, "The number of upsets falls as the test sets grow.", moving)

    def update(adults: int, rival: str, same_adults: bool) -> str:
        by_size, row = contests[rival, same_adults], adults // SIZES.step - 1
        wins, empty = np.sum(by_size < 0, axis=1), np.isnan(by_size[row]).sum()
        histogram.show(by_size[row], f"{wins[row]} {'upset' if wins[row] == 1 else 'upsets'} in {CONTESTS:,} contests")
        moving["curve"].set_data(SIZES, wins)
        moving["point"].set_data([adults], [wins[row]])
        return (
            f"In truth, {RIVALS[rival]} is behind by {true_gap[rival]:.3f}. With each model scored on "
            f"{'the same' if same_adults else 'its own'} {adults:,} adults, it gets the higher AUC in {wins[row]} "
            f"of {CONTESTS:,} simulated contests."
            + (f" The gap is undefined in {empty} of them, for lack of any patients." if empty else "")
        )

    controls: dict[str, Slider | Switch] = {
        "adults": Slider("Adults in each test set", 200, SIZES[0], SIZES[-1], SIZES.step),
        "rival": Switch("Rival", {name: model for model, name in RIVALS.items()}),
        "same_adults": Switch("Scored on", {"the same adults": True, "different adults": False}),
    }
    return Lab(controls, page, {"gaps": histogram, "trend": trend}, update, [Grip("trend", "point", "adults", x=SIZES)])
