"""Models that give a score for each class, or several labels for each case."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from edumetrics import MultilabelConfusion, datasets
from edumetrics._text import decimal
from edumetrics._types import Floats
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
from edumetrics.plots import Drawing, style

TAG_COUNTS, PHOTOS_SHOWN = range(1, 41), 10
TAG_METRICS = {
    "exact match": style.METRIC_STYLES["exact_match"],
    "micro F1": style.METRIC_STYLES["f1"],
    "Hamming loss": style.METRIC_STYLES["hamming_loss"],
}


@resizable
def top_k(*, max_width: float = NO_LIMIT) -> Lab:
    """Let a model name more classes, and compare its top-k accuracy with a baseline's.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `k`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.top_k().values
    {'k': 1}
    """
    birds = datasets.bird_photos()
    ks = range(1, len(birds.labels) + 1)
    accuracies = np.array([birds.top_k_accuracy(k) for k in ks])
    baselines = np.sort(np.bincount(birds.actual))[::-1].cumsum() / len(birds)
    page = Page(
        [style.with_key(Panel(300, 180, left=42))] * 2,
        phone=[[PhonePanel(180, left=42, bottom=46)]] * 2,
        max_width=max_width,
    )
    places = place_bars(np.diff(accuracies, prepend=0) * len(birds), page.axes[0])

    ax = page.axes[1]
    style.label_axes(ax, "k", "top-k accuracy", "A longer list is right more often")
    ax.set(xlim=(0.4, ks[-1] + 0.6), xticks=ks, ylim=(0, 1.06), yticks=[0, 0.5, 1])
    lines = style.add_curves(ax, ks, {"model": accuracies, "baseline": baselines})
    points = style.add_dots(ax, 7, clip_on=False)
    style.add_key(ax, lines | {"your k": points})
    curves = Drawing(
        ax, "Top-k accuracy rises to 1 as k grows, for the model and for the baseline.", {"points": points}
    )

    def update(k: int) -> str:
        found = round(accuracies[k - 1] * len(birds))
        places.show(k, f"{found:,} of {len(birds):,} photos are in the top {k}")
        points.set_data([k, k], [accuracies[k - 1], baselines[k - 1]])
        birds_named = "most common bird" if k == 1 else f"{k} most common birds"
        return (
            f"The model's top-{k} accuracy is {decimal(accuracies[k - 1])}. "
            f"The baseline, which always names the {birds_named}, gets {decimal(baselines[k - 1])}."
        )

    controls = {"k": Slider("Birds on the list (k)", 1, 1, ks[-1])}
    handles = [DragHandle("curves", "points", "k", x=ks)]
    return Lab(Scene(controls, page, {"places": places, "curves": curves}, update, handles))


def place_bars(photos: Floats, ax: Axes) -> Drawing:
    """A bar for each place in the model's ranking. `show(k, title)` makes the first k dark."""
    places = range(1, len(photos) + 1)
    style.label_axes(ax, "place of the actual bird in the model's ranking", "photos", xticks=places)
    ax.set(xlim=(0.4, len(photos) + 0.6), ylim=(0, 1.05 * photos.max()))
    outside = ax.bar(places, photos, color="#c3cad2", edgecolor=style.INK, linewidth=0.4)
    inside = ax.bar(places, photos, color=style.SLATE, linewidth=0)
    end = ax.axvline(1.5, color=style.INK, linewidth=1.2)
    style.add_key(ax, {"on the list": inside[0], "not on the list": outside[0]})

    def show(k: int, title: str) -> None:
        ax.title.set_text(title)
        end.set_xdata([k + 0.5] * 2)
        for place, bar in zip(places, inside, strict=True):
            bar.set_visible(place <= k)

    moving = {"title": ax.title, "end": end} | {f"bar {place}": inside[place - 1] for place in places}
    return Drawing(ax, "How often the actual bird has the highest score, the second highest, and so on.", moving, show)


@resizable
def many_labels(*, max_width: float = NO_LIMIT) -> Lab:
    """Add rarer and rarer labels, and compare exact match, Hamming loss and micro F1.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `tags`, the number of labels, and `model`, which is "model" or "baseline".

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.many_labels().values
    {'tags': 1, 'model': 'model'}
    """
    panels = [style.with_key(Panel(330, 180, left=22, right=8)), style.with_key(Panel(270, 166, left=30), rows=2)]
    phone = [[PhonePanel(170, left=22, bottom=46)], [PhonePanel(150, left=30, right=104)]]
    page = Page(panels, phone=phone, max_width=max_width)
    grid, ax = tag_grid(page.axes[0]), page.axes[1]
    style.label_axes(ax, "number of tags", "", "The metrics on all 2,000 photos")
    ax.set(xlim=(-0.5, 41.5), xticks=[1, 10, 20, 30, 40], ylim=(-0.05, 1.03), yticks=[0, 0.5, 1])
    lines = {name: style.add_line(ax, linewidth=1.8, **look) for name, look in TAG_METRICS.items()}
    points = style.add_dots(ax, 7, clip_on=False)
    style.add_key(ax, lines | {"your choice": points}, rows=2, handlelength=2.4)
    curves = Drawing(ax, "Exact match, micro F1 and Hamming loss for each number of tags.", {"points": points, **lines})

    def update(tags: int, model: str) -> str:
        grid.show(first_tags(tags, model))
        for line, values in zip(lines.values(), tag_metrics(model).T, strict=True):
            line.set_data(TAG_COUNTS, values)
        exact_match, f1, hamming_loss = tag_metrics(model)[tags - 1]
        points.set_data([tags] * 3, [exact_match, f1, hamming_loss])
        return (
            f"With {tags} tag{'s' * (tags > 1)}, the {model} has an exact match of {decimal(exact_match)}, "
            f"a Hamming loss of {decimal(hamming_loss)} and a micro F1 of {decimal(f1)}."
        )

    controls: dict[str, Control] = {
        "tags": Slider("Number of tags", 1, 1, TAG_COUNTS[-1]),
        "model": Switch("Predictions", {"model": "model", "baseline (no tags)": "baseline"}),
    }
    handles = [DragHandle("curves", "points", "tags", x=TAG_COUNTS)]
    return Lab(Scene(controls, page, {"grid": grid, "curves": curves}, update, handles))


def tag_grid(ax: Axes) -> Drawing:
    """A row for each of a few photos, and a column for each tag. `show` takes a MultilabelConfusion."""
    style.label_axes(ax, "tags, from common to rare", "photos", xticks=[], yticks=[])
    ax.set(xlim=(-0.01, 1.01), ylim=(PHOTOS_SHOWN - 0.4, -0.6))
    stripes = style.add_line(ax, color="#cfe9e0", linewidth=9, solid_capstyle="butt")
    marks = {cell: style.add_markers(ax, cell, 6) for cell in ("tp", "fp", "fn")}
    marks["tn"] = style.add_line(ax, marker="o", markersize=2, linestyle="", color=style.CELL_STYLES["tn"].colour)
    key = {cell.upper(): mark for cell, mark in marks.items()} | {"no error": Line2D([], [], color="#cfe9e0", lw=7)}
    style.add_key(ax, key, markerscale=1, handlelength=1, columnspacing=0.8, handletextpad=0.7)

    def show(tags: MultilabelConfusion) -> None:
        actual, predicted = tags.actual[:PHOTOS_SHOWN], tags.predicted[:PHOTOS_SHOWN]
        cells = {
            "tp": actual & predicted,
            "fp": ~actual & predicted,
            "fn": actual & ~predicted,
            "tn": ~actual & ~predicted,
        }
        for cell, is_in_cell in cells.items():
            photos, columns = is_in_cell.nonzero()
            marks[cell].set_data((columns + 0.5) / len(tags.labels), photos)
        perfect = np.flatnonzero((actual == predicted).all(axis=1))
        stripes.set_data(np.tile([0, 1, np.nan], len(perfect)), perfect.repeat(3))
        ax.title.set_text(f"Photos with no error: {len(perfect)} of the first {PHOTOS_SHOWN}")

    description = "The outcome for each photo and each tag. Most are true negatives when there are many tags."
    return Drawing(ax, description, {"title": ax.title, "stripes": stripes, **marks}, show)


@cache
def first_tags(number: int, model: str) -> MultilabelConfusion:
    """The results for the most common tags only. The "baseline" never predicts a tag."""
    tags = all_tags()
    actual, predicted = tags.actual[:, :number], tags.predicted[:, :number] & (model != "baseline")
    return MultilabelConfusion._from_cases(tags.labels[:number], actual, predicted, tags.sampling)


all_tags = cache(datasets.photo_tags)


@cache
def tag_metrics(model: str) -> Floats:
    """A row for each number of tags, and a column for each of `TAG_METRICS`."""
    results = [first_tags(number, model) for number in TAG_COUNTS]
    return np.array([[each.exact_match, each.average("f1", "micro"), each.hamming_loss] for each in results])
