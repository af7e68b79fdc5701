"""Labels that can be wrong: from raters who disagree, and from an automatic judge."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from edumetrics import Confusion, datasets
from edumetrics._text import decimal
from edumetrics._types import Integers
from edumetrics.datasets.simulations import JUDGED_MAILS, screening_counts
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.labs.shared import count_of
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.page import PhoneAxes

RATINGS, CUTS = range(-4, 5), range(-4, 4)


@resizable
def agreement(*, max_width: float = NO_LIMIT) -> Lab:
    """Turn two ratings of each word into two labels, and compare their agreement with Cohen's kappa.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `cut`, the threshold. A word is labelled unpleasant if its rating is at most this.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.agreement()  # doctest: +ELLIPSIS
    At a threshold of −1, both raters label 3,245 words as unpleasant. Another 438 words get that label from ...
    """
    first, second = datasets.word_ratings().ratings[:, :2].T
    tables = {cut: Confusion.from_labels(first <= cut, second <= cut) for cut in CUTS}
    measures = {
        "observed agreement": [each.accuracy for each in tables.values()],
        "chance agreement": [chance_agreement(each) for each in tables.values()],
        "kappa": [each.kappa for each in tables.values()],
    }
    phone = [[PhonePanel(180, left=40, right=104)], [PhonePanel(150, left=40, right=104)]]
    page = Page([style.with_key(Panel(width, 245), rows=2) for width in (280, 320)], phone=phone, max_width=max_width)
    pairs = rating_pairs(first, second, page.axes[0])
    ax = page.axes[1]
    style.label_axes(ax, "threshold", "", "High agreement can have a low kappa")
    ax.set(xlim=(-4.4, 3.4), ylim=(0, 1.05), xticks=CUTS)
    styles = [style.METRIC_STYLES["accuracy"], style.LINE_STYLES[1], style.METRIC_STYLES["kappa"]]
    lines, points = style.add_curves(ax, CUTS, measures, styles), style.add_dots(ax, 7)
    style.add_key(ax, lines | {"this threshold": points}, rows=2, handlelength=2.6)
    trend = Drawing(ax, "Observed agreement, chance agreement and kappa at each threshold.", {"points": points})

    def update(cut: int) -> str:
        counts = tables[cut]
        observed, by_chance, kappa = (values[CUTS.index(cut)] for values in measures.values())
        pairs.show(cut, f"The raters disagree on {counts.fp + counts.fn:,} words")
        points.set_data([cut] * 3, [observed, by_chance, kappa])
        return (
            f"At a threshold of {str(cut).replace('-', '−')}, both raters label {counts.tp:,} words as unpleasant. "
            f"Another {counts.fn:,} words get that label from the first rater only, "
            f"and {counts.fp:,} from the second rater only. "
            f"Observed agreement is {decimal(observed)}, chance agreement is {decimal(by_chance)}, "
            f"and kappa is {decimal(kappa)}."
        )

    controls = {"cut": Slider("Threshold", -1, CUTS[0], CUTS[-1])}
    handles = [DragHandle("trend", "points", "cut", x=CUTS)]
    return Lab(Scene(controls, page, {"pairs": pairs, "trend": trend}, update, handles))


def chance_agreement(counts: Confusion) -> float:
    """How often two raters would agree if each labelled at random, with their own share of positives."""
    return counts.prevalence * counts.flag_rate + (1 - counts.prevalence) * (1 - counts.flag_rate)


def rating_pairs(first: Integers, second: Integers, ax: Axes) -> Drawing:
    """A disc for each pair of ratings. `show(cut, title)` shades the pairs that disagree."""
    style.label_axes(ax, "second rater's rating", "first rater's rating")
    ax.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), xticks=RATINGS, yticks=RATINGS)
    pairs, words = np.unique(np.column_stack([second, first]), axis=0, return_counts=True)
    largest = 200 if isinstance(ax, PhoneAxes) else 430  # in square points
    ax.scatter(pairs[:, 0], pairs[:, 1], s=largest * words / words.max(), color=style.SLATE, linewidths=0.5)
    shade = {"facecolor": (style.PURPLE, 0.25), "edgecolor": style.INK, "linewidth": 1}
    moving: Parts = {side: style.add_rectangle(ax, (0, 0), 0, 0, **shade) for side in ("first", "second")}

    disc = Line2D([], [], marker="o", linestyle="", color=style.SLATE, markersize=12)
    style.add_key(ax, {"a larger circle has more words": disc, "the two labels differ": moving["first"]}, rows=2)

    def show(cut: int, title: str) -> None:
        marked, unmarked = cut + 5, 4 - cut
        moving["first"].set_bounds(cut + 0.5, -4.5, unmarked, marked)
        moving["second"].set_bounds(-4.5, cut + 0.5, marked, unmarked)
        ax.title.set_text(title)

    description = "A circle for each pair of ratings. In the shaded areas, the two raters give different labels."
    return Drawing(ax, description, moving | {"title": ax.title}, show)


@resizable
def judge(*, max_width: float = NO_LIMIT) -> Lab:
    """Change the true rate of spam, or the automatic judge that counts it, and see the rate that the judge reports.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `rate`, `recall` and `specificity`, all in per cent.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.judge()
    Of 2,000 emails, 100 are spam. The judge flags 570: 95 true positives and 475 false positives.
    """
    panels = [Panel(300, 225, left=8, bottom=30), style.with_key(Panel(300, 207, left=44, right=8), rows=2)]
    phone = [[PhonePanel(125, left=8, bottom=20)], [PhonePanel(165, left=42, right=82)]]
    page = Page(panels, phone=phone, max_width=max_width)
    cells = [("tp", "fn", "fp", "tn"), ("tp", "fn"), ("tp", "fp")]
    bars = cell_bars(cells, "Actual spam and flagged emails", page.axes[0])
    ax = page.axes[1]
    style.label_axes(ax, "true spam rate (%)", "reported spam rate (%)")
    ax.set(xlim=(-22, 128), ylim=(-5, 105), xticks=range(0, 101, 25), yticks=range(0, 101, 25))
    perfect = ax.plot([0, 100], [0, 100], **style.DASHED)[0]
    moving: Parts = {
        "line": style.add_line(ax, color=style.INK, linewidth=1.8),
        "point": style.add_star(ax),
        "title": ax.title,
        "guide": style.add_line(ax, linestyle=":", color=style.PURPLE, linewidth=1.4),
        "start": style.add_text(ax, -6, 0, "FPR", ha="right"),
        "end": style.add_text(ax, 106, 0, "recall", ha="left"),
    }
    style.add_key(ax, {"this judge": moving["line"], "a perfect judge": perfect, "this rate": moving["point"]}, rows=2)
    line = Drawing(ax, "The reported rate is a straight line against the true rate.", moving)

    def update(rate: int, recall: int, specificity: int) -> str:
        counts = screening_counts(rate, recall, 100 - specificity, JUDGED_MAILS)
        spam, flagged = counts.tp + counts.fn, counts.tp + counts.fp
        captions = [f"all {JUDGED_MAILS:,} emails", f"actual spam: {spam:,}", f"flagged by the judge: {flagged:,}"]
        bars.show([(caption, counts, JUDGED_MAILS) for caption in captions])
        moving["line"].set_data([0, 100], [100 - specificity, recall])
        moving["start"].set_y(100 - specificity)
        moving["end"].set_y(recall)
        reported = 100 * flagged / JUDGED_MAILS
        moving["point"].set_data([rate], [reported])
        moving["guide"].set_data([0, rate, rate], [reported, reported, -5])
        ax.title.set_text(f"{rate}% is reported as {reported:g}%")
        return (
            f"Of {JUDGED_MAILS:,} emails, {spam:,} are spam. The judge flags {flagged:,}: "
            f"{count_of(counts, 'tp')} and {count_of(counts, 'fp')}."
        )

    controls = {
        "rate": Slider("True spam rate (%)", 5, 0, 100, 5, own_row=True),
        "recall": Slider("Recall (%)", 95, 50, 100, 5),
        "specificity": Slider("Specificity (%)", 75, 50, 100, 5),
    }
    handles = [DragHandle("line", "point", "rate", x=controls["rate"].positions)]
    return Lab(Scene(controls, page, {"bars": bars, "line": line}, update, handles))
