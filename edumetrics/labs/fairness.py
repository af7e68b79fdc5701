"""What one model does to different groups of people."""

import math
import textwrap
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from edumetrics import Confusion, Scores, datasets, plots
from edumetrics._checks import check_type
from edumetrics._text import amount, decimal, percent
from edumetrics.datasets.simulations import EQUAL_WITHIN, heart_by_age, rate_gaps, screening_counts, two_group_counts
from edumetrics.labs.lab import NO_LIMIT, Control, Lab, Page, Panel, PhonePanel, Scene, Slider, Switch, resizable
from edumetrics.labs.shared import threshold_slider
from edumetrics.metrics.formulas import formula_for
from edumetrics.metrics.groups import RATES
from edumetrics.metrics.membership import membership
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.names import distinct_short_names
from edumetrics.plots.page import PhoneAxes
from edumetrics.plots.sampled import weighted_note

MAX_GROUPS = 6
FULL_BAR = 0.88  # of a column's width
INTERVAL_STYLE = {"color": style.INK, "linewidth": 1.6, "solid_capstyle": "butt"}
GROUP_MARKERS = ({"marker": "o", "ms": 12, "mfc": style.YELLOW}, {"marker": "s", "ms": 6, "mfc": style.GREEN})
SCORES_AND_GROUPS = "Scores(actual, scores), and then each case's group"


@resizable
def by_group(
    scores: Scores | None = None,
    groups: ArrayLike | None = None,
    *,
    start: float | None = None,
    max_width: float = NO_LIMIT,
) -> Lab:
    """Move one threshold, and compare the rates and confusion matrices of up to six groups.

    Parameters
    ----------
    scores : Scores, optional
        The cases. By default, the heart data's logistic model, in three age groups.
    groups : array-like, optional
        Each case's group, in the same order as `scores`.
    start : float, optional
        The threshold at which the slider starts. By default, the middle of the scale, or 0.08 for the heart data.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `threshold`.

    Examples
    --------
    >>> from edumetrics import Scores, labs
    >>> scores = Scores([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.2])
    >>> labs.by_group(scores, ["north", "north", "south", "south"], start=0.3)
    At a threshold of 0.3, overall recall is 1.000. The positives found in each group: 1 of 1 (north); 1 of 1 (south).
    """
    if scores is None and groups is None:
        scores, parts = datasets.heart().scores(), heart_by_age(50, 65)
        start = 0.08 if start is None else start
    else:
        scores = check_type(scores, Scores, SCORES_AND_GROUPS)
        parts = split_by_group(scores, groups, MAX_GROUPS)

    panels = [Panel(200, 180, left=40, right=4)] * len(parts)
    first = PhonePanel(160, 122, left=40, bottom=42, right=2)
    matrix_row = [first, *[first._replace(width=86, left=4, omits=["y label"])] * 2]
    phone = [[phone_rates_panel(len(parts))], matrix_row[: len(parts)], matrix_row[: len(panels[3:])]]
    page = Page([rates_panel(len(parts), max_width)], panels[:3], panels[3:], phone=phone, max_width=max_width)
    rates = rate_bars(list(parts), page.axes[0], intervals=True)
    titles = distinct_short_names(parts, 18)
    matrices = {
        f"matrix {index}": plots.matrix(part.at(0), title=titles[index], ax=page.axes[1 + index])
        for index, part in enumerate(parts.values())
    }

    def update(threshold: float) -> str:
        counts = [part.at(threshold) for part in parts.values()]
        rates.show(counts)
        for matrix, each in zip(matrices.values(), counts, strict=True):
            matrix.show(each)
        found = (
            f"{amount(each.tp)} of {amount(each.tp + each.fn)} ({name})"
            for name, each in zip(parts, counts, strict=True)
        )
        return (
            f"At a threshold of {written_threshold(threshold, scores)}, overall recall is "
            f"{decimal(scores.at(threshold).recall)}. The {scores.words.positives} found in each group: "
            f"{'; '.join(found)}.{weighted_note(scores)}{explain_undefined(counts)}"
        )

    return Lab(Scene({"threshold": threshold_slider(scores, start)}, page, {"rates": rates, **matrices}, update))


@resizable
def equalising(scores: Scores | None = None, groups: ArrayLike | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Give two groups a threshold each, and try to make recall, false positive rate and precision all equal.

    Parameters
    ----------
    scores : Scores, optional
        The cases. By default, the heart data's logistic model, in two age groups.
    groups : array-like, optional
        Each case's group, in the same order as `scores`. There must be two groups, each with both classes.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its thresholds are `younger` and `older` or, with your own scores, `first` and `second`. `alike` is 0 for the
        real groups, 1 to give both the first group's ROC curve, and 2 to give both its prevalence too.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.equalising().values
    {'younger': 0.08, 'older': 0.08, 'alike': 0}
    """
    if scores is None and groups is None:
        parts, in_group = heart_by_age(65), ["for adults under 65", "for adults aged 65 and over"]
        slider = Slider("Threshold", 0.08, 0.01, 0.3, 0.01)
        labels = {"younger": "Threshold, under 65", "older": "Threshold, 65 and over"}
        bars_title = "{:,} adults from each group"
    else:
        scores = check_type(scores, Scores, SCORES_AND_GROUPS)
        parts = split_by_group(scores, groups, 2)
        in_group, names = [f"in “{name}”" for name in parts], distinct_short_names(parts, 12)
        parts = dict(zip(names, parts.values(), strict=True))
        if len(parts) < 2 or any(np.isnan(part.auc) for part in parts.values()):
            raise ValueError(
                f"This needs two groups, each with cases of both classes, and has {parts}. Use labs.by_group."
            )
        slider = threshold_slider(scores)
        labels = {"first": f"Threshold in “{names[0]}”", "second": f"Threshold in “{names[1]}”"}
        bars_title = "Scaled to {:,} cases in each group"

    one, other = parts.values()
    lowest_prevalence = min(one.prevalence, other.prevalence)
    size = 10 ** max(3, math.ceil(round(math.log10(10 / lowest_prevalence), 9)))  # to hold ten positives
    second_row = [Panel(240, 190, right=22), Panel(360, 160, left=8, bottom=30)]
    phone = [
        [phone_rates_panel(2)],
        [PhonePanel(158, 132, left=47, bottom=58), PhonePanel(158, 162, left=6, bottom=26, right=4, top=34)],
    ]
    page = Page([rates_panel(2, max_width)], second_row, phone=phone, max_width=max_width)
    rates = rate_bars(list(parts), page.axes[0], intervals=False)
    curves = two_roc_curves(list(parts), page.axes[1])
    bars = cell_bars([("fn", "tp", "fp", "tn")] * 2, bars_title.format(size), page.axes[2])

    def scaled_bar(name: str, counts: Confusion) -> tuple[str, Confusion, int]:
        scaled = screening_counts(100 * counts.prevalence, 100 * counts.recall, 100 * counts.false_positive_rate, size)
        return f"{name}: TP = {scaled.tp:,}, FP = {scaled.fp:,}", scaled, size

    def update(alike: int, **thresholds: float) -> str:
        first, second = (thresholds[name] for name in labels)
        pair = two_group_counts(first, second, alike, (one, other))
        gaps = rate_gaps(*pair)
        rates.show(pair, ["equal" if gap <= EQUAL_WITHIN else f"gap {decimal(gap)}" for gap in gaps.values()])
        curves.show([one, one if alike else other], pair)
        bars.show(list(map(scaled_bar, parts, pair)))
        equal = [formula_for(metric).name for metric, gap in gaps.items() if gap <= EQUAL_WITHIN]
        return (
            f"{'In this simulation, the' if alike else 'The'} prevalence is {percent(pair[0].prevalence)} "
            f"{in_group[0]} and {percent(pair[1].prevalence)} {in_group[1]}. "
            f"Precision is {decimal(pair[0].precision)} {in_group[0]} and {decimal(pair[1].precision)} {in_group[1]}. "
            f"The groups are equal in {' and '.join(equal) or 'none of the three metrics'}." + explain_undefined(pair)
        )

    controls: dict[str, Control] = {name: replace(slider, label=label) for name, label in labels.items()}
    controls["alike"] = Switch("Groups", {"real data": 0, "same ROC curve": 1, "same curve and prevalence": 2})
    return Lab(Scene(controls, page, {"rates": rates, "roc": curves, "bars": bars}, update))


def split_by_group(scores: Scores, groups: ArrayLike | None, max_groups: int) -> dict[str, Scores]:
    members = membership(groups, len(scores), scores.origin.row_labels, max_groups)
    for note in members.notes:
        warnings.warn(note, stacklevel=4)  # past the lab's function and @resizable
    rows = {str(name): scores.sampling.used(members.group_indices == index) for index, name in enumerate(members.names)}
    return {name: scores.take(is_member) for name, is_member in rows.items() if is_member.any()}


def explain_undefined(counts: Sequence[Confusion]) -> str:
    undefined = [formula_for(rate) for rate in RATES if any(np.isnan(getattr(each, rate)) for each in counts)]
    return "".join(f" {each.name.capitalize()} is undefined where {each.undefined_because}." for each in undefined)


def rates_panel(groups: int, max_width: float) -> Panel:
    return Panel(600, 58 + 27 * groups, left=74 if max_width < 600 else 104, bottom=22, right=2, top=36)


def phone_rates_panel(groups: int) -> PhonePanel:
    return PhonePanel(46 + 26 * groups, left=74, bottom=18, right=2, top=28)


def rate_bars(names: Sequence[str], ax: Axes, intervals: bool) -> Drawing:
    """A row for each group, and a bar for each rate. `show(counts, notes)` fills them, with a note under each rate."""
    names, note_y = distinct_short_names(names, 12), len(names) + 0.35
    title_length, title_size = (14, style.NORMAL - 1) if ax.bbox.width < 450 else (30, style.NORMAL)
    style.hide_axes(ax, xlim=(0, len(RATES)), ylim=(len(names), 0))
    moving: Parts = {}
    for row, name in enumerate(names):
        style.add_text(ax, -0.05, row + 0.6, name, ha="right")
    for x, metric in enumerate(RATES):
        title = textwrap.fill(formula_for(metric).name, title_length)
        style.add_text(ax, x, -0.1, title, ha="left", va="bottom", size=title_size, weight="bold")
        moving[f"{metric} note"] = style.add_text(ax, x, note_y, ha="left", weight="bold")
        for row in range(len(names)):
            style.add_rectangle(ax, (x, row + 0.55), FULL_BAR, 0.36, facecolor="#eef0f3", linewidth=0)
            moving[f"{metric} {row} bar"] = style.add_rectangle(ax, (x, row + 0.55), 0, 0.36, facecolor="#8d99a6")
            moving[f"{metric} {row} interval"] = style.add_line(ax, **INTERVAL_STYLE)
            moving[f"{metric} {row}"] = style.add_text(ax, x, row + 0.45, ha="left", va="baseline")
    if intervals:
        style.add_text(ax, 0, note_y, "Dark lines: 95% confidence intervals", ha="left", color=style.MUTED)

    def show(counts: Sequence[Confusion], notes: Sequence[str] = ("",) * len(RATES)) -> None:
        listing = []
        for x, metric in enumerate(RATES):
            moving[f"{metric} note"].set_text(notes[x])
            values = [getattr(each, metric) for each in counts]
            listing.append(f"{formula_for(metric).name}, {', '.join(map(decimal, values))}")
            for row, value in enumerate(values):
                moving[f"{metric} {row}"].set_text(decimal(value))
                moving[f"{metric} {row} bar"].set_width(0 if math.isnan(value) else FULL_BAR * value)
                if intervals:
                    ends = x + FULL_BAR * np.array(counts[row].interval(metric))
                    moving[f"{metric} {row} interval"].set_data(ends, [row + 0.73] * 2)
        drawing.description = f"Bars for {', '.join(names)}: {'; '.join(listing)}."

    drawing = Drawing(ax, "", moving, show)
    return drawing


def two_roc_curves(names: list[str], ax: Axes) -> Drawing:
    """`show(scores, counts)` draws each group's curve, and marks its threshold."""
    is_phone = isinstance(ax, PhoneAxes)
    style.roc_axes(ax, "ROC curves" if is_phone else "ROC curves, with each threshold")
    moving: Parts = {}
    for name, line_style, marker in zip(names, style.LINE_STYLES, GROUP_MARKERS, strict=False):
        moving[name] = style.add_line(ax, linewidth=1.5, **line_style)
        moving[f"{name} point"] = style.add_line(ax, mec=style.INK, zorder=6, clip_on=False, **marker, **line_style)
    entries = {name: moving[f"{name} point"] for name in names}
    if is_phone:
        style.add_key(ax, entries, rows=2, handlelength=2.6)
    else:
        style.add_legend(ax, entries, loc="lower right", markerscale=0.8, handlelength=2.6)

    def show(scores: list[Scores], counts: list[Confusion]) -> None:
        for name, group, point in zip(names, scores, counts, strict=True):
            drawn = np.linspace(0, len(group.roc.fpr) - 1, 150).astype(int)  # more points would look the same
            jumps = np.flatnonzero(np.diff(group.roc.fpr + group.roc.tpr) > 0.03)  # at a heavy row, or at many ties
            drawn = np.union1d(drawn, [*jumps, *(jumps + 1)]).astype(int)
            moving[name].set_data(group.roc.fpr[drawn], group.roc.tpr[drawn])
            moving[f"{name} point"].set_data([point.false_positive_rate], [point.recall])

    return Drawing(ax, "Each group's ROC curve, with a marker at its threshold.", moving, show)
