"""Curves with a point for each threshold: ROC, precision-recall, and a metric or the cost against the threshold."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from edumetrics._checks import check_number, check_type
from edumetrics._text import decimal
from edumetrics._types import Floats
from edumetrics.metrics import Confusion, MulticlassScores, Scores
from edumetrics.metrics.formulas import FORMULAS, formula_for
from edumetrics.metrics.metric_names import check_metrics
from edumetrics.metrics.scores import models_by_name
from edumetrics.plots import style
from edumetrics.plots.cases import score_range
from edumetrics.plots.drawing import NO_LIMIT, Drawing, Panel, axes_for, resizable, size_in_points
from edumetrics.plots.matrix import MAX_DRAWN_CLASSES
from edumetrics.plots.names import DIGIT_WIDTH, distinct_short_names
from edumetrics.plots.sampled import case_count

WHITE_BACKGROUND: dict[str, Any] = {"frameon": True, "edgecolor": "none", "facecolor": "white"}
MAX_RECALL_STEPS = 1000  # a PR curve with more would look the same
MAX_PR_DOTS = 20
MAX_LEGEND_ROWS = 6  # a longer legend would hide the ROC curves, so it goes under them
BASELINE_THRESHOLDS = {"flag no one": math.inf, "flag everyone": -math.inf}


@resizable
def roc(
    scores: Scores | Mapping[str, Scores] | MulticlassScores,
    threshold: float | None = None,
    *,
    at_fpr: float | None = None,
    title: str = "ROC curve",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the ROC curve: the true positive rate (recall) against the false positive rate, at every threshold.

    Parameters
    ----------
    scores : Scores, dict of str to Scores, or MulticlassScores
        One model, or several by name. A `MulticlassScores` gives a one-vs-rest curve for each of up to 12 classes.
    threshold : float, optional
        Marks this threshold on each curve with a star. With several models, each star has its curve's colour.
    at_fpr : float, optional
        Marks the best recall that each curve reaches within this false positive rate.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(*counts)` puts a star at each `Confusion`.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.roc(datasets.ten_people(), 0.5)
    ROC curve. The true positive rate against the false positive rate, at every threshold: AUC 0.854.
    """
    models, is_single = curves_by_name(scores), isinstance(scores, Scores)
    left, right = (44, 16) if max_width < 340 else (58, 48)
    panel = style.SQUARE_PANEL if is_single else Panel(340, 290, left=left, right=right)
    legend_place = {"loc": "lower right", "bbox_to_anchor": (1, 0.02)}
    if len(models) > MAX_LEGEND_ROWS and not ax:
        legend_place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.17)}
        legend_height = height_of_legend(len(models) + (threshold is not None) + (at_fpr is not None))
        panel = panel._replace(height=panel.height + legend_height, bottom=panel.bottom + legend_height)
    ax = axes_for(ax, panel, max_width)
    style.roc_axes(ax, title)
    curves = {}
    for name, model, line_style in zip(distinct_short_names(models, 20), models.values(), curve_styles(), strict=False):
        line = ax.plot(model.roc.fpr, model.roc.tpr, linewidth=1.7, **line_style)[0]
        curves[f"AUC {decimal(model.auc)}" if is_single else f"{name} (AUC {decimal(model.auc)})"] = line
    legend = {} if is_single else dict(curves)
    defined = [model for model in models.values() if not np.isnan(model.auc)]
    if not defined:
        style.add_text(ax, 0.5, 0.8, "undefined:\nthere is only one class")
    elif at_fpr is not None:
        ax.axvline(check_number(at_fpr, "at_fpr", 0, 1), color=style.MUTED, linewidth=0.8)
        for model in defined:
            best = model.roc.tpr[model.roc.fpr <= at_fpr].max()
            legend[f"recall at FPR {at_fpr:g}"] = ax.plot(at_fpr, best, "o", color=style.INK, markersize=5)[0]
            style.add_text(ax, at_fpr + 0.06, best - 0.02, f"{best:.2f}", ha="left")
    listing = "; ".join(curves)
    description = f"{title}. The true positive rate against the false positive rate, at every threshold: {listing}."
    drawing = drawing_with_stars(ax, description, ("false_positive_rate", "recall"), models.values(), threshold)
    add_curve_legend(drawing, legend, threshold, **legend_place)
    return drawing


@resizable
def pr(
    scores: Scores | Mapping[str, Scores] | MulticlassScores,
    threshold: float | None = None,
    *,
    title: str = "Precision-recall curve",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the precision-recall curve.

    The curve is drawn as steps, so that its area is the average precision (AP). The dashed baseline is the prevalence.

    Parameters
    ----------
    scores : Scores, dict of str to Scores, or MulticlassScores
        One model, or several by name. A `MulticlassScores` gives a one-vs-rest curve for each of up to 12 classes.
    threshold : float, optional
        Marks this threshold on each curve with a star. With several models, each star has its curve's colour.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        Its `show(*counts)` puts a star at each `Confusion`.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.pr(datasets.ten_people())
    Precision-recall curve. Precision against recall, at every threshold: AP 0.830.
    """
    models, is_single = curves_by_name(scores), isinstance(scores, Scores)
    # The caller's axes may have no room for a legend under them.
    legend_place = {"loc": "best"} if ax else {"loc": "upper center", "bbox_to_anchor": (0.5, -0.17)}
    legend_letters = int(((size_in_points(ax)[0] if ax else 400) - 36) / DIGIT_WIDTH)
    legend_height = height_of_legend(len(models) + (threshold is not None))
    left, right = (44, 22) if max_width < 430 else (84, 74)
    panel = Panel(430, 280 + legend_height, left=left, bottom=32 + legend_height, right=right)
    has_dots = isinstance(scores, Scores) and len(scores.pr.thresholds) <= MAX_PR_DOTS
    single_panel = style.with_key(style.SQUARE_PANEL, rows=has_dots + (threshold is not None))
    ax = axes_for(ax, single_panel if is_single else panel, max_width)
    style.pr_axes(ax, title)
    prevalences = [model.prevalence for model in models.values()]
    one_baseline = len(set(prevalences)) == 1
    names = distinct_short_names(models, max(12, legend_letters - (11 if one_baseline else 27)))
    curves, dots = {}, {}
    for name, model, prevalence, line_style in zip(names, models.values(), prevalences, curve_styles(), strict=False):
        recall, precision = pr_corners(model)
        figures = f"AP {decimal(model.average_precision)}"
        if not one_baseline:
            figures += f", baseline {decimal(prevalence)}"
            ax.plot([0, 1], [prevalence] * 2, **style.DASHED | {"color": line_style["color"]})
        label = figures if is_single else f"{name} ({figures})"
        curves[label] = ax.plot(recall, precision, drawstyle="steps-pre", linewidth=1.7, **line_style)[0]
        if is_single:
            ax.fill_between(recall, precision, step="pre", **style.SHADED)
        if has_dots:
            line = ax.plot(model.pr.recall, model.pr.precision, "o", color=style.INK, markersize=4.5)[0]
            dots["one dot for each threshold"] = line
    if not any(prevalences):
        style.add_text(ax, 0.5, 0.5, "undefined:\nthere are no actual positives")
    elif one_baseline:
        ax.plot([0, 1], [prevalences[0]] * 2, **style.DASHED)
        label = f"baseline {decimal(prevalences[0])}"
        style.add_text(ax, 0.01, prevalences[0] - 0.015, label, ha="left", va="top", color=style.MUTED)
    description = f"{title}. Precision against recall, at every threshold: {'; '.join(curves)}."
    drawing = drawing_with_stars(ax, description, ("recall", "precision"), models.values(), threshold)
    add_curve_legend(drawing, dots if is_single else curves, threshold, **legend_place)
    return drawing


def curves_by_name(scores: Scores | Mapping[str, Scores] | MulticlassScores) -> dict[str, Scores]:
    """Each model, or each class against the rest."""
    if not isinstance(scores, MulticlassScores):
        return models_by_name(scores)
    if len(scores.labels) > MAX_DRAWN_CLASSES:
        raise ValueError(
            f"There are {len(scores.labels):,} classes, and the limit for a picture is {MAX_DRAWN_CLASSES}. "
            "Draw one class at a time, with scores.one_vs_rest(label)."
        )
    return {str(label): scores.one_vs_rest(label) for label in scores.labels}


def curve_styles() -> Iterator[dict[str, Any]]:
    """The usual line styles. After those, the same colours come again with other dashes."""
    styles = style.LINE_STYLES
    for turn in count():
        for index, each in enumerate(styles):
            yield each | {"linestyle": styles[(index + turn) % len(styles)]["linestyle"]}


def height_of_legend(rows: int) -> float:
    return (style.KEY_ROW + (rows > MAX_LEGEND_ROWS)) * rows + 10


def add_curve_legend(drawing: Drawing, entries: Mapping[str, Artist], threshold: float | None, **place: Any) -> None:
    """A legend that also names the stars, if there are any."""
    if threshold is not None:
        entries = {**entries, f"threshold {threshold:g}": drawing.moving["point"]}
    if entries:
        style.add_legend(drawing.ax, entries, markerscale=0.75, **WHITE_BACKGROUND, **place)


def drawing_with_stars(
    ax: Axes, description: str, metrics: tuple[str, str], models: Collection[Scores], threshold: float | None
) -> Drawing:
    """Mark the threshold on each model's curve. `metrics` are the metrics on the x and y axes."""
    stars = [style.add_star(ax) for _ in models]
    if len(stars) > 1:
        for star, line_style in zip(stars, curve_styles(), strict=False):
            star.set(markerfacecolor=line_style["color"], markeredgewidth=0.5)

    def show(*counts: Confusion) -> None:
        for index, star in enumerate(stars):
            star.set_data([[getattr(each, metric) for each in counts[index :: len(stars)]] for metric in metrics])

    if threshold is not None:
        show(*(model.at(threshold) for model in models))
    moving = {f"point {index}" if index else "point": star for index, star in enumerate(stars)}
    return Drawing(ax, description, moving, show)


def pr_corners(scores: Scores) -> tuple[Floats, Floats]:
    """Recall and precision on each side of each rise in recall. The first step starts at a recall of 0."""
    if not len(scores.positives):
        return np.empty(0), np.empty(0)
    precision, recall, _ = scores.pr
    rises = recall.searchsorted(np.arange(1, MAX_RECALL_STEPS + 1) / MAX_RECALL_STEPS)
    kept = np.unique([0, *rises, *(rises[rises > 0] - 1), len(recall) - 1])
    return np.append(0, recall[kept]), np.append(precision[0], precision[kept])


@resizable
def by_threshold(
    scores: Scores,
    metrics: Sequence[str] = ("precision", "recall"),
    *,
    title: str = "",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw metrics against the threshold. A line stops where its metric is undefined.

    Parameters
    ----------
    scores : Scores
        The cases.
    metrics : list of str, default ("precision", "recall")
        Names of `Confusion` metrics, such as "f1" or "specificity".
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        The picture.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.by_threshold(datasets.twenty_people(), ["f1", "recall"])
    Metrics. Lines show F1 and recall against the threshold.
    """
    check_type(scores, Scores, "Scores(actual, scores)")
    metrics = check_metrics(metrics, FORMULAS)
    key_rows = math.ceil(len(metrics) / (3 if all(len(metric) < 12 for metric in metrics) else 2))
    ax = axes_for(ax, style.with_key(Panel(430, 204), key_rows), max_width)
    style.unit_square(ax, "threshold", "value of the metric", title)
    low, high = score_range(scores)
    style.threshold_axis(ax, low, high)
    ax.grid(color=style.FAINT, linewidth=0.5)
    thresholds = np.linspace(low, high, 401).round(12)
    table = np.array([[getattr(counts, metric) for metric in metrics] for counts in map(scores.at, thresholds)])
    values = {formula_for(metric).name: column for metric, column in zip(metrics, table.T, strict=True)}
    lines = style.add_curves(ax, thresholds, values, [style.METRIC_STYLES[metric] for metric in metrics])
    style.add_key(ax, lines, rows=key_rows, handlelength=2.6)
    return Drawing(ax, f"{title or 'Metrics'}. Lines show {' and '.join(lines)} against the threshold.")


@resizable
def cost_curve(
    scores: Scores | Mapping[str, Scores],
    fp_cost: float,
    fn_cost: float,
    *,
    threshold: float | None = None,
    up_to: float | None = None,
    title: str = "Cost curve",
    ax: Axes | None = None,
    max_width: float = NO_LIMIT,
) -> Drawing:
    """Draw the expected cost per case against the threshold, with a star at the threshold with the lowest cost.

    Parameters
    ----------
    scores : Scores, or dict of str to Scores
        One model, or several by name, scored on the same cases.
    fp_cost, fn_cost : float
        The cost of one false positive, and of one false negative.
    threshold : float, optional
        Draws a vertical line at this threshold.
    up_to : float, optional
        Shows only the thresholds up to this one.
    title : str, optional
        The title above the picture.
    ax : matplotlib.axes.Axes, optional
        The axes to draw on. By default, the plot makes a figure of its own.
    max_width : float, optional
        The greatest width of the plot's own figure, in points. 294 suits a phone.

    Returns
    -------
    Drawing
        The picture.

    Examples
    --------
    >>> from edumetrics import datasets, plots
    >>> plots.cost_curve(datasets.twenty_people(), fp_cost=10, fn_cost=200)
    Cost curve. Expected cost against the threshold, with a star at the lowest point.
    """
    models = models_by_name(scores)
    if len({(case_count(model), f"{model.prevalence:.9g}") for model in models.values()}) != 1:
        raise ValueError("The curves share their baselines, so give one or more models scored on the same cases.")
    lows, highs = zip(*map(score_range, models.values()), strict=True)
    low, high = min(lows), max(highs)
    if up_to is not None:
        high = check_number(up_to, "up_to", low + (high - low) / 1e6, high)

    def cost(model: Scores, threshold: float) -> float:
        return model.at(threshold).expected_cost(fp_cost=fp_cost, fn_cost=fn_cost)

    columns, extra_height = (2, 14) if max_width < 430 else (4, 0)
    ax = axes_for(ax, Panel(430, 240 + extra_height, left=46, bottom=50 + extra_height), max_width)
    style.label_axes(ax, "threshold", "expected cost per case", title)
    style.threshold_axis(ax, low, high, margin=(high - low) / 40)
    entries, stars, highest_cost = {}, [], 0.0
    for (name, model), line_style in zip(models.items(), curve_styles(), strict=False):
        cheapest = model.cheapest_threshold(fp_cost, fn_cost)
        thresholds = np.unique([*np.linspace(low, high, 401), cheapest, math.inf])
        if up_to is not None:
            thresholds = thresholds[thresholds <= high]
        costs = [cost(model, each) for each in thresholds]
        entries[name] = ax.plot(thresholds.clip(max=high), costs, linewidth=1.7, **line_style)[0]
        highest_cost = max(highest_cost, *costs)
        if cheapest in thresholds:
            stars.append((min(cheapest, high), cost(model, cheapest)))
    entries["lowest cost"] = star = style.add_star(ax)
    star.set_data([x for x, _ in stars], [y for _, y in stars])
    if threshold is not None:
        line = ax.axvline(check_number(threshold, "threshold", low, high), color=style.MUTED, linewidth=1)
        entries[f"threshold {threshold:.3g}"] = line
    top = 1.15 * highest_cost or 1
    ax.set_ylim(0, top)
    for name, x, side in [("flag no one", high, "right"), ("flag everyone", (low + high) / 2, "center")]:
        if (baseline := cost(model, BASELINE_THRESHOLDS[name])) <= highest_cost:
            ax.axhline(baseline, **style.DASHED)
            style.add_text(ax, x, baseline + top / 60, name, ha=side, va="bottom", color=style.MUTED)
    entries.pop("", None)  # a single model has no name
    style.add_legend(ax, entries, ncols=columns, loc="upper center", bbox_to_anchor=(0.48, -0.19), columnspacing=1.2)
    return Drawing(ax, f"{title}. Expected cost against the threshold, with a star at the lowest point.")
