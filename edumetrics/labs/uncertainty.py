"""How much a result varies from one test set to the next, for one model and between two."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Scores, datasets
from edumetrics._text import decimal
from edumetrics._types import Floats, Integers
from edumetrics.datasets import simulations
from edumetrics.datasets.simulations import CLOSE_WITHIN, TEST_SETS, size_step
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
from edumetrics.labs.shared import check_both_classes, round_step, threshold_or_default
from edumetrics.metrics.columns import require_same_cases
from edumetrics.metrics.origin import require_same_rows
from edumetrics.metrics.rounding import written_threshold
from edumetrics.metrics.sampling import require_same_sampling, require_simple
from edumetrics.metrics.scores import models_by_name
from edumetrics.plots import Drawing, style
from edumetrics.plots.cases import histogram_outline
from edumetrics.plots.names import distinct_short_names, truncate
from edumetrics.plots.sampled import case_count

CONTESTS, MAX_MODELS = 1000, 6
DRAWS_CASES = "This lab draws test sets of single cases, so it"
HEART_MODELS = {"logistic": "logistic", "knn": "k-NN", "naive_bayes": "naive Bayes"}  # the best first


@resizable
def sample_size(scores: Scores | None = None, *, threshold: float | None = None, max_width: float = NO_LIMIT) -> Lab:
    """Change the size of the test set, and see how much recall and specificity vary between test sets.

    Parameters
    ----------
    scores : Scores, optional
        Cases of both classes, with no weights or clusters. They stand for the whole population, and the test sets are
        drawn from them. By default, the heart data's logistic model, at a threshold of 0.08.
    threshold : float, optional
        A case is predicted positive if its score is at least this. By default, the middle of the scale or, if that
        finds no positive, the median positive's score.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `adults` or, with your own scores, `cases`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.sample_size().values
    {'adults': 1000}
    """
    noun = "adults" if scores is None else "cases"
    if scores is None and threshold is None:
        scores, threshold, source = datasets.heart().scores(), 0.08, ""
        bin_offsets = CLOSE_WITHIN / 3 * np.arange(-48, 18)
    else:
        scores = datasets.heart().scores() if scores is None else check_both_classes(scores)
        require_simple(scores.sampling, DRAWS_CASES, "Use scores.at(threshold).interval('recall').")
        threshold = threshold_or_default(scores, threshold)
        source = (
            f" The true values are those of all {case_count(scores):,} {noun}, "
            f"at a threshold of {written_threshold(threshold, scores)}."
        )
        bin_offsets = simulations.CLOSE_TOLERANCE / 3 * np.arange(-63, 64)

    population = scores.at(threshold)
    classes = {"recall": scores.words.positives, "specificity": scores.words.negatives}
    row = [Panel(370, 150, left=22, top=36)]
    page = Page(row, row, phone=[[PhonePanel(150, left=22, top=34)]] * 2, max_width=max_width)
    drawings = {}
    for metric, ax in zip(classes, page.axes, strict=True):
        truth = getattr(population, metric)
        drawings[metric] = histogram_with_zone(
            edges=truth + bin_offsets,
            zone=(truth - CLOSE_WITHIN, truth + CLOSE_WITHIN),
            zone_name=f"±{CLOSE_WITHIN}",
            x_label=f"{metric} on one test set (the true value is {decimal(truth)})",
            description=f"A histogram of {metric} on many test sets. "
            f"It becomes narrower when the test sets have more {classes[metric]}.",
            ax=ax,
        )
        ax.set(xlim=(-0.02, 1.03), xticks=np.linspace(0, 1, 6))

    def update(**values: int) -> str:
        size, notes = values[noun], ""
        results = simulations.simulated_rates(size, population=population)
        close = {metric: simulations.percent_close(metric, size, population=population) for metric in classes}
        positives = round(size * population.prevalence)
        for (metric, name), cases in zip(classes.items(), (positives, size - positives), strict=True):
            title = f"{metric.capitalize()}, from about {cases:,} {truncate(name, 20)}:"
            drawings[metric].show(results[metric], f"{title}\n{close[metric]}% of results are within {CLOSE_WITHIN}")
            if undefined := np.isnan(results[metric]).sum():
                notes += f" {metric.capitalize()} is undefined in {undefined} test sets, which have no {name}."
        return (
            f"Of {TEST_SETS:,} simulated test sets of {size:,} {noun}, {close['recall']}% give a recall within "
            f"{CLOSE_WITHIN} of the true value, and {close['specificity']}% give a specificity within "
            f"{CLOSE_WITHIN}.{notes}{source}"
        )

    step = size_step(population)
    slider = Slider(f"{noun.capitalize()} in each test set", 20 * step, step, simulations.SIZE_STEPS * step, step)
    return Lab(Scene({noun: slider}, page, drawings, update))


def histogram_with_zone(
    edges: Floats, zone: tuple[float, float], zone_name: str, x_label: str, description: str, ax: Axes
) -> Drawing:
    """A histogram whose bars are dark inside a zone. The bars at the ends also hold any results beyond them.

    `show(results, title)` fills it, always to the same height.
    """
    style.label_axes(ax, x_label, "number of test sets", xlim=(edges[0], edges[-1]), ylim=(0, 1.25), yticks=[])
    ax.axvspan(*zone, color="#dcf0ea", linewidth=0)
    style.add_text(ax, sum(zone) / 2, 1.14, zone_name)
    first, last = (np.abs(edges - end).argmin() for end in zone)
    all_bars = style.add_polygon(ax, facecolor="#c3cad2", edgecolor=style.INK, linewidth=0.4)
    zone_bars = style.add_polygon(ax, facecolor=style.SLATE, linewidth=0)

    def show(results: Floats, title: str) -> None:
        counts, _ = np.histogram(results[~np.isnan(results)].clip(edges[0], edges[-1]), edges)
        heights = counts / max(1, counts.max())
        ax.title.set_text(title)
        all_bars.set_xy(histogram_outline(edges, heights))
        zone_bars.set_xy(histogram_outline(edges[first : last + 1], heights[first:last]))

    return Drawing(ax, description, {"title": ax.title, "all": all_bars, "zone": zone_bars}, show)


class ComparisonText(NamedTuple):
    """The wording of `model_comparison`, and the layout that suits it."""

    cases: str = "cases"
    true_ranking: str = "On all {total:,} cases, the AUC of {rival} is lower than the AUC of {best}"
    lacking: str = "only one class"
    trend_title: str = "Wrong winners at each size"
    trend_description: str = "How often the worse model wins, for each size of test set."
    trend_margin: float = 44
    tick: float | None = None  # on the axis of gaps. None fits it to the data


HEART_TEXT = ComparisonText(
    cases="adults",
    true_ranking="The true AUC of {rival_label} is lower than that of the logistic model",
    lacking="no patients",
    trend_title="More adults, fewer wrong winners",
    trend_description="The worse model wins less often when the test sets are larger.",
    trend_margin=38,
    tick=0.1,
)


@resizable
def model_comparison(scores: Mapping[str, Scores] | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Change the size of the test set, and count how often a worse model gets a higher AUC than the best one.

    Parameters
    ----------
    scores : dict of str to Scores, optional
        From 2 to 6 models by name, scored on the same cases, with no weights or clusters. By default, three models of
        the heart data.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `adults`, `rival` and `same_adults` or, with your own scores, `cases`, `rival` and
        `same_cases`.

    Examples
    --------
    >>> from edumetrics import Scores, labs
    >>> actual = [0, 0, 1, 1]
    >>> models = {"new": Scores(actual, [1, 3, 2, 4]), "old": Scores(actual, [2, 3, 1, 4])}
    >>> labs.model_comparison(models).values
    {'cases': 40, 'rival': 'old', 'same_cases': True}
    """
    if scores is None:
        models = {name: datasets.heart().scores(name) for name in HEART_MODELS}
        aucs = {name: heart_aucs(name) for name in models}
        labels, text = HEART_MODELS, HEART_TEXT
    else:
        models = best_first(scores)
        aucs = {name: simulated_aucs(model) for name, model in models.items()}
        labels, text = dict(zip(models, distinct_short_names(models, 24), strict=True)), ComparisonText()

    best, *rivals = models
    sizes, total = contest_sizes(models[best]), case_count(models[best])
    gaps = {(rival, same): auc_gaps(aucs[best], aucs[rival], same) for rival in rivals for same in (True, False)}
    upsets = {contest: np.sum(each < 0, axis=1) for contest, each in gaps.items()}
    widest_gap = np.nanquantile(np.abs([each[3] for each in gaps.values()]), 0.99)  # at the slider's start
    panels = [Panel(350, 200, left=22, right=22), Panel(250, 200, left=text.trend_margin, right=18)]
    phone = [[PhonePanel(145, left=22, right=18)], [PhonePanel(135, left=text.trend_margin + 12, right=80)]]
    page = Page([style.with_key(panel) for panel in panels], phone=phone, max_width=max_width)
    histogram = gap_histogram(labels[best], text.tick or round_step(max(widest_gap / 3, 0.001)), page.axes[0])

    ax = page.axes[1]
    top = 500 if np.max(list(upsets.values())) <= 540 else 1000
    style.label_axes(ax, f"{text.cases} in each test set", "wins by the worse model", text.trend_title)
    ax.set(xlim=(0, 1.04 * sizes[-1]), xticks=range(0, sizes[-1] + 1, 5 * sizes.step))
    ax.set(ylim=(-0.04 * top, 1.08 * top), yticks=range(0, top + 1, top // 5))
    curve, star = style.add_line(ax, color=style.INK, linewidth=1.8), style.add_star(ax)
    style.add_key(ax, {"this size": star})
    trend = Drawing(ax, text.trend_description, {"curve": curve, "point": star})

    def update(rival: str, **values: int) -> str:
        size, same = values[text.cases], bool(values[f"same_{text.cases}"])
        row = size // sizes.step - 1
        results, wins = gaps[rival, same][row], upsets[rival, same][row]
        histogram.show(results, f"The worse model wins {wins} of {CONTESTS:,} times")
        curve.set_data(sizes, upsets[rival, same])
        star.set_data([size], [wins])
        ranking = text.true_ranking.format(total=total, best=best, rival=rival, rival_label=labels[rival])
        undefined = np.isnan(results).sum()
        note = f" AUC is undefined in {undefined} of them, where a test set has {text.lacking}." if undefined else ""
        return (
            f"{ranking}, by {decimal(models[best].auc - models[rival].auc)}. When each model is tested on "
            f"{'the same' if same else 'its own'} {size:,} {text.cases}, the worse model gets the higher AUC in {wins} "
            f"of {CONTESTS:,} simulated comparisons.{note}"
        )

    controls: dict[str, Control] = {
        text.cases: Slider(f"{text.cases.capitalize()} in each test set", sizes[3], sizes[0], sizes[-1], sizes.step),
        "rival": Switch("Worse model", {labels[rival]: rival for rival in rivals}),
        f"same_{text.cases}": Switch("Tested on", {f"the same {text.cases}": True, f"different {text.cases}": False}),
    }
    handles = [DragHandle("trend", "point", text.cases, x=sizes)]
    return Lab(Scene(controls, page, {"gaps": histogram, "trend": trend}, update, handles))


def gap_histogram(best: str, tick: float, ax: Axes) -> Drawing:
    drawing = histogram_with_zone(
        edges=np.arange(-30, 31) / (10 / tick),
        zone=(-3 * tick, 0),
        zone_name="the worse model wins",
        x_label=f"AUC of {best} minus AUC of the worse model",
        description="A histogram of the difference in AUC on many test sets. "
        "The part below 0, where the worse model wins, is dark.",
        ax=ax,
    )
    ticks = np.arange(-3, 4) * tick
    labels = [f"{each:g}".replace("-", "−") for each in ticks]
    ax.set_xticks(ticks, [f"≤ {labels[0]}", *labels[1:-1], f"≥ {labels[-1]}"])
    return drawing


def best_first(scores: Mapping[str, Scores]) -> dict[str, Scores]:
    """Check that the models can be compared, and sort them by AUC."""
    models = dict(sorted(models_by_name(scores).items(), key=lambda item: -check_both_classes(item[1]).auc))
    if not 2 <= len(models) <= MAX_MODELS:
        raise ValueError(f'This compares 2 to {MAX_MODELS} models, not {len(models)}. Pass {{"tree": scores, …}}.')
    first, second, *_ = models
    best = models[first]
    for model in models.values():
        require_same_rows(best.origin, model.origin)
        require_same_cases(best.actual, model.actual)
        require_same_sampling(best.sampling, model.sampling)
    require_simple(best.sampling, DRAWS_CASES, "Use compare_auc.")
    if best.auc == models[second].auc:
        raise ValueError(
            f"{first!r} and {second!r} have the same AUC, so neither is the worse model. Remove one of them."
        )
    if 1000 * min(best.of_positives.total, best.of_negatives.total) < case_count(best):
        raise ValueError("One class is under 0.1% of the cases, so most test sets would miss it. Use compare_auc.")
    return models


def contest_sizes(scores: Scores) -> range:
    step = min(500, size_step(scores.at(0)))
    return range(step, 20 * step + 1, step)


def simulated_aucs(scores: Scores, seed: int = 0) -> Floats:
    """A row for each size and a column for each test set. With the same seed, every model gets the same test sets."""
    sizes = contest_sizes(scores)
    cases = np.random.default_rng(seed).integers(case_count(scores), size=(CONTESTS, sizes[-1]))
    test_sets = simulations.rows_of_cases(scores, cases)
    return np.array([auc_of_each(scores, test_sets[:, :size]) for size in sizes])


@cache
def heart_aucs(model: str) -> Floats:
    return simulated_aucs(datasets.heart().scores(model))


def auc_gaps(best: Floats, rival: Floats, same_cases: bool) -> Floats:
    """The best model's AUC minus the rival's, which is measured on the same test set or else on the next one."""
    return best - np.roll(rival, 0 if same_cases else -1, axis=1)


def auc_of_each(scores: Scores, test_sets: Integers) -> Floats:
    """The AUC of each row of indexes into `scores`, computed for all rows with one binary search."""
    # Replace each score by a small integer that keeps its order and its ties with every positive.
    ranks = scores.positives.searchsorted(scores.values, "left") + scores.positives.searchsorted(scores.values, "right")
    count, size = test_sets.shape
    above_all = int(ranks.max()) + 1
    # Sort each row's negatives, with its positives moved above them. Offsets then join the rows into one sorted array.
    negatives = np.sort(np.where(scores.actual, above_all, ranks).astype(np.int32)[test_sets], axis=1)
    negatives = (negatives + (above_all + 1) * np.arange(count)[:, None]).ravel()
    is_positive = scores.actual[test_sets]
    rows = is_positive.nonzero()[0]
    positives = np.sort(ranks[test_sets[is_positive]] + (above_all + 1) * rows)
    wins = (negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")) / 2 - size * rows
    pairs = is_positive.sum(axis=1) * (~is_positive).sum(axis=1)
    return np.asarray(np.bincount(rows, wins, minlength=count) / np.where(pairs, pairs, np.nan))
