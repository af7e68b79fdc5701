"""How far results stray from one test set to the next, for one model and between two."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from edumetrics import datasets
from edumetrics._frames.controls import DragHandle, Slider, Switch
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal
from edumetrics._types import Floats
from edumetrics.datasets.simulations import CLOSE, LARGEST, REACH, STEP, TEST_SETS, growth, measured, percent_close
from edumetrics.labs.given import cut_for, of_both_classes
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import round_step
from edumetrics.metrics import Scores
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.scores import by_name
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.spread import spread
from edumetrics.plots.style import INK, heading, highlight, label_axes, short_and_distinct, shorten

CONTESTS, SIZES, MOST_MODELS = 1000, range(50, 1001, 50), 6
RIVALS = {"knn": "k-NN", "naive_bayes": "naive Bayes"}


@resizable
def sample_size(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = math.inf) -> Lab:
    """Change the size of the test set, and see how much recall and specificity vary. By default, the heart model's.

    The test sets are drawn from `scores`, which stand for the whole population.
    """
    story, noun = scores is None and threshold is None, "adults" if scores is None else "cases"
    scores = datasets.heart().scores() if scores is None else of_both_classes(scores)
    cut = 0.08 if story else cut_for(scores, threshold)
    counts, out_of = scores.at(cut), {"recall": scores.words.positives, "specificity": scores.words.negatives}
    gap, extra = ("\n", 12) if max_width < 370 or not story else (" ", 0)  # where the titles take two lines
    page = Page(*[[Panel(370, 138 + extra, left=22, top=24 + extra)]] * 2, max_width=max_width)
    drawings, step = {}, growth(counts)
    source = (
        f" The true values are those of all {len(scores):,} {noun}, at a threshold of {written_threshold(cut, scores)}."
    )
    for metric, ax in zip(out_of, page.axes, strict=True):
        truth = getattr(counts, metric)
        drawings[metric] = spread(
            truth + (CLOSE / 3 * np.arange(-48, 18) if story else REACH / 3 * np.arange(-63, 64)),
            (truth - CLOSE, truth + CLOSE),
            "close",
            f"{metric} on one test set (the true value is {decimal(truth)})",
            f"A histogram of {metric} on many test sets. The more {out_of[metric]} they hold, the narrower it is.",
            ax,
        )
        ax.set(xlim=(-0.02, 1.03), xticks=np.linspace(0, 1, 6))

    def update(**values: int) -> str:
        size, notes = values[noun], ""
        results, close = measured(size, 0, counts), {each: percent_close(each, size, 0, counts) for each in out_of}
        positives = round(size * counts.prevalence)
        for (metric, name), cases in zip(out_of.items(), (positives, size - positives), strict=True):
            title = f"{metric.capitalize()}, out of about {cases:,} {shorten(name, 20)}:{gap}{close[metric]}% are close"
            drawings[metric].show(results[metric], title)
            if empty := np.isnan(results[metric]).sum():
                notes += f" {metric.capitalize()} is undefined in {empty} of them, for lack of any {name}."
        return (
            f"Of {TEST_SETS:,} simulated test sets of {size:,} {noun}, {close['recall']}% give a recall within "
            f"{CLOSE} of the true value, and {close['specificity']}% give a specificity that close."
            f"{notes}{'' if story else source}"
        )

    slider = Slider(f"{noun.capitalize()} in each test set", 20 * step, step, LARGEST // STEP * step, step)
    return Lab(Scene({noun: slider}, page, drawings, update))


def auc_of_each(scores: Scores, test_sets: NDArray[np.int64]) -> Floats:
    """The AUC of each row of case numbers, all at once."""
    # Cases stand on the same rung if no positive's score tells them apart.
    rung = scores.positives.searchsorted(scores.values, "left") + scores.positives.searchsorted(scores.values, "right")
    is_positive, (sets, size), top = scores.actual[test_sets], test_sets.shape, int(rung.max()) + 1
    # Each test set has a ladder of its own, on which its positives are put out of the way, at the top.
    ladders = np.sort(np.where(scores.actual, top, rung).astype(np.int32)[test_sets], axis=1)
    joined, row = (ladders + (top + 1) * np.arange(sets)[:, None]).ravel(), is_positive.nonzero()[0]
    places = np.sort(rung[test_sets[is_positive]] + (top + 1) * row)
    beaten = (joined.searchsorted(places, "left") + joined.searchsorted(places, "right")) / 2 - size * row
    pairs = is_positive.sum(axis=1) * (~is_positive).sum(axis=1)
    return np.asarray(np.bincount(row, beaten, minlength=sets) / np.where(pairs, pairs, np.nan))


def aucs(scores: Scores, sizes: range, seed: int = 0) -> Floats:
    """A row for each size and a column for each test set. Every model meets the same test sets."""
    drawn = np.random.default_rng(seed).integers(len(scores), size=(CONTESTS, sizes[-1]))
    return np.array([auc_of_each(scores, drawn[:, :size]) for size in sizes])


@cache
def heart_aucs(model: str, seed: int) -> Floats:
    return aucs(datasets.heart().scores(model), SIZES, seed)


def gaps(rival: str, same_cases: bool, seed: int = 0, own: Sequence[Floats] = ()) -> Floats:
    """The best model's AUC minus the rival's, which is on the same test set or else on the next one."""
    best, other = own or (heart_aucs("logistic", seed), heart_aucs(rival, seed))
    return best - np.roll(other, 0 if same_cases else -1, axis=1)


def best_first(scores: Mapping[str, Scores]) -> dict[str, Scores]:
    """The models in order of AUC, if they can hold a contest."""
    models = dict(sorted(by_name(scores).items(), key=lambda each: -of_both_classes(each[1]).auc))
    if not 2 <= len(models) <= MOST_MODELS:
        raise ValueError(f'This compares 2 to {MOST_MODELS} models, not {len(models)}. Pass {{"tree": scores, …}}.')
    (name, best), (second, runner_up), *_ = models.items()
    for model in models.values():
        require_same_rows(best.origin, model.origin)
        require_same_cases(best.actual, model.actual)
    if best.auc == runner_up.auc:
        raise ValueError(f"{name!r} and {second!r} have the same AUC, so neither is the worse model. Leave one out.")
    if 1000 * min(len(best.positives), len(best.negatives)) < len(best):
        raise ValueError("One class is under 0.1% of the cases, so most test sets would lack it. Use compare_auc.")
    return models


@resizable
def model_comparison(scores: Mapping[str, Scores] | None = None, *, max_width: float = math.inf) -> Lab:
    """Change the size of the test set, and count how often a worse model gets the higher AUC.

    `scores` holds two to six models by name, scored on the same cases. By default, three heart models.
    """
    own, noun = scores is not None, "adults" if scores is None else "cases"
    heart = datasets.heart()
    models = {name: heart.scores(name) for name in ("logistic", *RIVALS)} if scores is None else best_first(scores)
    best, *rivals = models
    names = dict(zip(models, short_and_distinct(models, 24), strict=True)) | ({} if own else RIVALS)
    step = min(500, growth(models[best].at(0)))
    sizes = range(step, 20 * step + 1, step)
    found = {name: aucs(model, sizes) for name, model in models.items() if own}
    contests = {
        (rival, same): gaps(rival, same, own=(found[best], found[rival]) if own else ())
        for rival in rivals
        for same in (True, False)
    }
    widest = np.nanquantile(np.abs([each[3] for each in contests.values()]), 0.99)  # at the slider's start
    tick = round_step(max(widest / 3, 0.001)) if own else 0.1
    page = Page([Panel(350, 200, left=22, right=22), Panel(250, 200, left=38 + 6 * own, right=18)], max_width=max_width)
    histogram = spread(
        np.arange(-30, 31) / (10 / tick),
        (-3 * tick, 0),
        "upsets: the worse model wins",
        f"gap in AUC: {names[best]} minus rival",
        "A histogram of the gap in AUC on many test sets. The part below 0, where the worse model wins, is dark.",
        page.axes[0],
    )
    ticks = np.arange(-3, 4) * tick
    labels = [f"{each:g}".replace("-", "−") for each in ticks]
    page.axes[0].set_xticks(ticks, [f"≤ {labels[0]}", *labels[1:-1], f"≥ {labels[-1]}"])
    ax, most = page.axes[1], 500 if max(np.sum(each < 0, axis=1).max() for each in contests.values()) <= 540 else 1000
    label_axes(ax, f"{noun} in each test set", f"upsets in {CONTESTS:,} contests")
    heading(ax, "Upsets at each size" if own else "More adults, fewer upsets")
    ax.set(xlim=(0, 1.04 * sizes[-1]), xticks=range(0, sizes[-1] + 1, 5 * step))
    ax.set(ylim=(-0.04 * most, 1.08 * most), yticks=range(0, most + 1, most // 5))
    moving: dict[str, Any] = {"curve": ax.plot([], [], color=INK, linewidth=1.8)[0], "point": highlight(ax)}
    trend = Drawing(ax, f"The number of upsets {'' if own else 'falls '}as the test sets grow.", moving)

    def update(rival: str, **values: int) -> str:
        size, same = values[noun], bool(values[f"same_{noun}"])
        by_size, row = contests[rival, same], size // step - 1
        wins, empty = np.sum(by_size < 0, axis=1), np.isnan(by_size[row]).sum()
        histogram.show(by_size[row], f"{wins[row]} {'upset' if wins[row] == 1 else 'upsets'} in {CONTESTS:,} contests")
        moving["curve"].set_data(sizes, wins)
        moving["point"].set_data([size], [wins[row]])
        truth = (
            f"On all {len(models[best]):,} cases, {rival} is behind {best}"
            if own
            else f"In truth, {names[rival]} is behind"
        )
        return (
            f"{truth} by {decimal(models[best].auc - models[rival].auc)}. With each model scored on "
            f"{'the same' if same else 'its own'} {size:,} {noun}, it gets the higher AUC in {wins[row]} "
            f"of {CONTESTS:,} simulated contests."
            + (f" The gap is undefined in {empty} of them, for lack of {lack}." if empty else "")
        )

    lack = "one class" if own else "any patients"
    controls: dict[str, Slider | Switch] = {
        noun: Slider(f"{noun.capitalize()} in each test set", sizes[3], sizes[0], sizes[-1], step),
        "rival": Switch("Rival", {names[rival]: rival for rival in rivals}),
        f"same_{noun}": Switch("Scored on", {f"the same {noun}": True, f"different {noun}": False}),
    }
    return Lab(
        Scene(
            controls, page, {"gaps": histogram, "trend": trend}, update, [DragHandle("trend", "point", noun, x=sizes)]
        )
    )
