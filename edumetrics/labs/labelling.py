"""Labels that can be wrong: from people who disagree, and from an automatic judge."""

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Confusion, datasets
from edumetrics._text import decimal
from edumetrics._types import Integers
from edumetrics.datasets.simulations import JUDGED_MAILS, screening_counts
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, Scene, Slider, resizable
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.bars import cell_bars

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
        Its control is `cut`. A word is marked if its rating is at most this.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.agreement()  # doctest: +ELLIPSIS
    With the cut at −1, both ratings mark 3,245 words, only the first 438 and only the second 492. ...
    """
    first, second = datasets.word_ratings().ratings[:, :2].T
    tables = {cut: Confusion.from_labels(first <= cut, second <= cut) for cut in CUTS}
    measures = {
        "agreement": [each.accuracy for each in tables.values()],
        "by chance": [chance_agreement(each) for each in tables.values()],
        "kappa": [each.kappa for each in tables.values()],
    }
    page = Page([Panel(280, 255), Panel(320, 255, bottom=50)], max_width=max_width)
    pairs = rating_pairs(first, second, page.axes[0])
    ax = page.axes[1]
    style.label_axes(ax, "cut", "", "Agreement stays high, and kappa does not")
    ax.set(xlim=(-4.4, 3.4), ylim=(0, 1.05), xticks=CUTS)
    style.add_legend_below(ax, style.add_curves(ax, CUTS, measures), 0.17, columnspacing=1)
    points = style.add_dots(ax, 7)
    trend = Drawing(ax, "Agreement, chance agreement and kappa at each cut.", {"points": points})

    def update(cut: int) -> str:
        counts = tables[cut]
        observed, by_chance, kappa = (values[CUTS.index(cut)] for values in measures.values())
        pairs.show(cut, f"They disagree on {counts.fp + counts.fn:,} words")
        points.set_data([cut] * 3, [observed, by_chance, kappa])
        return (
            f"With the cut at {str(cut).replace('-', '−')}, both ratings mark {counts.tp:,} words, only the "
            f"first {counts.fn:,} and only the second {counts.fp:,}. Agreement is {decimal(observed)}, chance would "
            f"give {decimal(by_chance)}, and kappa is {decimal(kappa)}."
        )

    controls = {"cut": Slider("Cut", -1, CUTS[0], CUTS[-1])}
    handles = [DragHandle("trend", "points", "cut", x=CUTS)]
    return Lab(Scene(controls, page, {"pairs": pairs, "trend": trend}, update, handles))


def chance_agreement(counts: Confusion) -> float:
    """How often two labellers would agree if each kept their own rate of marking, and ignored the cases."""
    return counts.prevalence * counts.flag_rate + (1 - counts.prevalence) * (1 - counts.flag_rate)


def rating_pairs(first: Integers, second: Integers, ax: Axes) -> Drawing:
    """A disc for each pair of ratings. `show(cut, title)` shades the pairs that disagree."""
    style.label_axes(ax, "second rating", "first rating")
    ax.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), xticks=RATINGS, yticks=RATINGS)
    pairs, words = np.unique(np.column_stack([second, first]), axis=0, return_counts=True)
    ax.scatter(pairs[:, 0], pairs[:, 1], s=430 * words / words.max(), color=style.SLATE, linewidths=0.5)
    shade = {"facecolor": (style.PURPLE, 0.25), "edgecolor": style.INK, "linewidth": 1}
    moving: Parts = {side: style.add_rectangle(ax, (0, 0), 0, 0, **shade) for side in ("first", "second")}

    def show(cut: int, title: str) -> None:
        marked, unmarked = cut + 5, 4 - cut
        moving["first"].set_bounds(cut + 0.5, -4.5, unmarked, marked)
        moving["second"].set_bounds(-4.5, cut + 0.5, marked, unmarked)
        ax.title.set_text(title)

    description = "A disc for each pair of ratings, shaded where only one of them marks the word."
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
    Of 2,000 mails, 100 are spam. The judge misses 5 of them and raises 475 false alarms, so it reports 570.
    """
    panels = [Panel(300, 225, left=8, bottom=30), Panel(300, 225, left=44, bottom=50, right=8)]
    page = Page(panels, max_width=max_width)
    cells = [("tp", "fn", "fp", "tn"), ("tp", "fn"), ("tp", "fp")]
    bars = cell_bars(cells, "What is there, and what is counted", page.axes[0])
    ax = page.axes[1]
    style.label_axes(ax, "true rate (%)", "reported rate (%)")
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
    style.add_legend_below(ax, {"this judge": moving["line"], "a perfect one": perfect}, 0.2)
    line = Drawing(ax, "The reported rate is a straight line against the true rate.", moving)

    def update(rate: int, recall: int, specificity: int) -> str:
        counts = screening_counts(rate, recall, 100 - specificity, JUDGED_MAILS)
        spam, flagged = counts.tp + counts.fn, counts.tp + counts.fp
        captions = [f"all {JUDGED_MAILS:,} mails", f"really spam: {spam:,}", f"flagged by the judge: {flagged:,}"]
        bars.show([(caption, counts, JUDGED_MAILS) for caption in captions])
        moving["line"].set_data([0, 100], [100 - specificity, recall])
        moving["start"].set_y(100 - specificity)
        moving["end"].set_y(recall)
        reported = 100 * flagged / JUDGED_MAILS
        moving["point"].set_data([rate], [reported])
        moving["guide"].set_data([0, rate, rate], [reported, reported, -5])
        ax.title.set_text(f"{rate}% is reported as {reported:g}%")
        return (
            f"Of {JUDGED_MAILS:,} mails, {spam:,} are spam. The judge misses {counts.fn:,} of them and raises "
            f"{counts.fp:,} false alarms, so it reports {flagged:,}."
        )

    controls = {
        "rate": Slider("True rate (%)", 5, 0, 100, 5, own_row=True),
        "recall": Slider("Recall (%)", 95, 50, 100, 5),
        "specificity": Slider("Specificity (%)", 75, 50, 100, 5),
    }
    handles = [DragHandle("line", "point", "rate", x=controls["rate"].positions)]
    return Lab(Scene(controls, page, {"bars": bars, "line": line}, update, handles))
