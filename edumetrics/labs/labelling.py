"""Labels that can be wrong: from people who disagree, and from an automatic judge."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from edumetrics import datasets
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal
from edumetrics.datasets.simulations import MAILS, screened
from edumetrics.labs.lab import Lab
from edumetrics.metrics import Confusion
from edumetrics.plots.bars import cell_bars
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import INK, LINES, MUTED, heading, highlight, key, label_axes, write

SCALE, CUTS = range(-4, 5), range(-4, 4)


@resizable
def agreement(*, max_width: float = math.inf) -> Lab:
    """Turn two ratings of each word into two labels, and move the cut between marked and unmarked."""
    first, second = datasets.word_ratings().ratings[:, :2].T
    tables = {cut: Confusion.from_labels(first <= cut, second <= cut) for cut in CUTS}
    values = {
        "agreement": [each.accuracy for each in tables.values()],
        "by chance": [by_chance(each) for each in tables.values()],
        "kappa": [each.kappa for each in tables.values()],
    }
    page = Page([Panel(280, 255), Panel(320, 255, bottom=50)], max_width=max_width)
    pairs, ax = rating_pairs(first, second, page.axes[0]), page.axes[1]
    label_axes(ax, "cut", "")
    heading(ax, "Agreement stays high, and kappa does not")
    ax.set(xlim=(-4.4, 3.4), ylim=(0, 1.05), xticks=CUTS)
    lines = {
        name: ax.plot(CUTS, values[name], linewidth=1.8, **style)[0] for name, style in zip(values, LINES, strict=False)
    }
    key(ax, lines, ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.17), columnspacing=1)
    points = ax.plot([], [], "o", color=INK, markerfacecolor="#ffd21f", markersize=7)[0]
    trend = Drawing(ax, "Agreement, chance agreement and kappa at each cut.", {"points": points})

    def update(cut: int) -> str:
        counts, now = tables[cut], [each[CUTS.index(cut)] for each in values.values()]
        pairs.show(cut, f"They disagree on {counts.fp + counts.fn:,} words")
        points.set_data([cut] * len(now), now)
        return (
            f"With the cut at {str(cut).replace('-', '−')}, both ratings mark {counts.tp:,} words, only the "
            f"first {counts.fn:,} and only the second {counts.fp:,}. Agreement is {decimal(now[0])}, chance would "
            f"give {decimal(now[1])}, and kappa is {decimal(now[2])}."
        )

    slider, grip = Slider("Cut", -1, CUTS[0], CUTS[-1]), DragHandle("trend", "points", "cut", x=CUTS)
    return Lab(Scene({"cut": slider}, page, {"pairs": pairs, "trend": trend}, update, [grip]))


def by_chance(counts: Confusion) -> float:
    """How often two labellers would agree if each kept their own rate of marking, and ignored the cases."""
    return counts.prevalence * counts.flag_rate + (1 - counts.prevalence) * (1 - counts.flag_rate)


def rating_pairs(first: NDArray[np.int64], second: NDArray[np.int64], ax: Axes) -> Drawing:
    label_axes(ax, "second rating", "first rating")
    ax.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), xticks=SCALE, yticks=SCALE)
    places, words = np.unique(np.column_stack([second, first]), axis=0, return_counts=True)
    ax.scatter(places[:, 0], places[:, 1], s=430 * words / words.max(), color="#3d4a57", linewidths=0.5)
    shade: dict[str, Any] = {"facecolor": (LINES[2]["color"], 0.25), "edgecolor": INK, "linewidth": 1}
    moving: dict[str, Any] = {side: ax.add_patch(Rectangle((0, 0), 0, 0, **shade)) for side in ("first", "second")}
    moving["title"] = heading(ax, "")

    def show(cut: int, title: str) -> None:
        marked, unmarked = cut + 5, 4 - cut
        moving["first"].set_bounds(cut + 0.5, -4.5, unmarked, marked)
        moving["second"].set_bounds(-4.5, cut + 0.5, marked, unmarked)
        moving["title"].set_text(title)

    return Drawing(ax, "A disc for each pair of ratings, shaded where only one of them marks the word.", moving, show)


@resizable
def judge(*, max_width: float = math.inf) -> Lab:
    """Change the true rate of spam, or the judge that counts it, and see the rate that the judge reports."""
    page = Page([Panel(300, 225, left=8, bottom=30), Panel(300, 225, left=44, bottom=50, right=8)], max_width=max_width)
    cells = [("tp", "fn", "fp", "tn"), ("tp", "fn"), ("tp", "fp")]
    bars, ax = cell_bars(cells, "What is there, and what is counted", page.axes[0]), page.axes[1]
    label_axes(ax, "true rate (%)", "reported rate (%)")
    ax.set(xlim=(-22, 128), ylim=(-5, 105), xticks=range(0, 101, 25), yticks=range(0, 101, 25))
    perfect = ax.plot([0, 100], [0, 100], color=MUTED, linewidth=0.8, linestyle="--")[0]
    moving: dict[str, Any] = {"line": ax.plot([], [], color=INK, linewidth=1.8)[0], "point": highlight(ax)}
    moving["title"], moving["guide"] = heading(ax, ""), ax.plot([], [], ":", color=LINES[2]["color"], linewidth=1.4)[0]
    moving["start"], moving["end"] = write(ax, -6, 0, "FPR", ha="right"), write(ax, 106, 0, "recall", ha="left")
    key(
        ax,
        {"this judge": moving["line"], "a perfect one": perfect},
        ncols=2,
        loc="upper center",
        bbox_to_anchor=(0.5, -0.2),
    )
    line = Drawing(ax, "The reported rate is a straight line against the true rate.", moving)

    def update(rate: int, recall: int, specificity: int) -> str:
        counts = screened(rate, recall, 100 - specificity, MAILS)
        spam, flagged = counts.tp + counts.fn, counts.tp + counts.fp
        captions = [f"all {MAILS:,} mails", f"really spam: {spam:,}", f"flagged by the judge: {flagged:,}"]
        bars.show([(caption, counts, MAILS) for caption in captions])
        moving["line"].set_data([0, 100], [100 - specificity, recall])
        moving["start"].set_y(100 - specificity)
        moving["end"].set_y(recall)
        reported = 100 * flagged / MAILS
        moving["point"].set_data([rate], [reported])
        moving["guide"].set_data([0, rate, rate], [reported, reported, -5])
        moving["title"].set_text(f"{rate}% is reported as {reported:g}%")
        return (
            f"Of {MAILS:,} mails, {spam:,} are spam. The judge misses {counts.fn:,} of them and raises "
            f"{counts.fp:,} false alarms, so it reports {flagged:,}."
        )

    controls = {
        "rate": Slider("True rate (%)", 5, 0, 100, 5, own_row=True),
        "recall": Slider("Recall (%)", 95, 50, 100, 5),
        "specificity": Slider("Specificity (%)", 75, 50, 100, 5),
    }
    grips = [DragHandle("line", "point", "rate", x=controls["rate"].positions)]
    return Lab(Scene(controls, page, {"bars": bars, "line": line}, update, grips))
