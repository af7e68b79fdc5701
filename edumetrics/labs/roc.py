"""The ROC curve built step by step, and two ways to understand its area: separation and ranked pairs."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Scores, datasets, plots
from edumetrics._text import amount, decimal, percent
from edumetrics._types import Floats
from edumetrics.labs.lab import NO_LIMIT, DragHandle, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.labs.shared import check_both_classes, threshold_slider
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots import Drawing, style
from edumetrics.plots.cases import has_dots, score_range
from edumetrics.plots.pairs import cases_for_grid
from edumetrics.plots.sampled import weighted_note

MAX_STEPS = 200
# What a step flags: only positives, only negatives, or both. The curve's direction is in the same order.
NEW_CASES = (
    "{tp} more of the {positives}",
    "{fp} more of the {negatives}",
    "{tp} more of the {positives} and {fp} more of the {negatives}",
)
NEW_PEOPLE = ("one more sick person", "one more healthy person", "a sick and a healthy person with equal scores")
DIRECTIONS = ("moves up", "moves right", "moves diagonally")


@resizable
def roc_steps(scores: Scores | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Lower the threshold past one score at a time, and see the ROC curve grow.

    Parameters
    ----------
    scores : Scores, optional
        Cases of both classes, with up to 200 different scores. By default, `datasets.ten_people()`.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `step`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.roc_steps()  # doctest: +ELLIPSIS
    Lowering the threshold to 0.7 flags one more healthy person, so the curve moves right. ...
    """
    if scores is None:
        scores, nothing, new_cases = datasets.ten_people(), "Nobody", NEW_PEOPLE
    else:
        scores, nothing, new_cases = check_both_classes(scores), "Nothing", NEW_CASES

    thresholds, roc = step_thresholds(scores), scores.roc
    as_dots = has_dots(scores)
    left = 12 if as_dots else 44
    phone = [[PhonePanel(145, left=left)], [PhonePanel(200, left=44, right=100)]]
    page = Page([Panel(370, 210, left=left), style.with_key(style.SQUARE_PANEL)], phone=phone, max_width=max_width)
    cases = plots.cases(scores, thresholds[0], ax=page.axes[0])
    curve = moving_roc_curve("An ROC curve, drawn up to the current step.", page.axes[1])
    if as_dots:
        columns, rows = int(scores.of_negatives.total), int(scores.of_positives.total)
        curve.ax.vlines(np.linspace(0, 1, columns + 1), 0, 1, color=style.FAINT, linewidth=0.6, zorder=0)
        curve.ax.hlines(np.linspace(0, 1, rows + 1), 0, 1, color=style.FAINT, linewidth=0.6, zorder=0)
    curve.moving["area"].set_visible(False)  # the area is the next lesson
    curve.moving["point"] = style.add_star(curve.ax)
    style.add_key(curve.ax, {"this threshold": curve.moving["point"]})

    def update(step: int) -> str:
        cases.show(thresholds[step])
        curve.show(roc.fpr[: step + 1], roc.tpr[: step + 1], "The ROC curve so far")
        curve.moving["point"].set_data([roc.fpr[step]], [roc.tpr[step]])
        if step == 0:
            return f"The threshold is above every score. {nothing} is flagged, so the curve starts at the bottom left."
        now, before = scores.at(thresholds[step]), scores.at(thresholds[step - 1])
        tp, fp = now.tp - before.tp, now.fp - before.fp
        kind = 2 if tp and fp else 1 if fp else 0
        flagged = new_cases[kind].format(tp=amount(tp), fp=amount(fp), **vars(scores.words))
        return (
            f"Lowering the threshold to {written_threshold(thresholds[step], scores)} flags "
            f"{flagged}, so the curve {DIRECTIONS[kind]}. "
            f"The true positive rate is {amount(now.tp)}/{amount(now.tp + now.fn)}, "
            f"and the false positive rate is {amount(now.fp)}/{amount(now.fp + now.tn)}.{weighted_note(scores)}"
        )

    last_step = len(thresholds) - 1
    controls = {"step": Slider("Step", min(3, last_step), 0, last_step)}
    handles = [
        DragHandle("cases", "threshold", "step", thresholds),
        DragHandle("roc", "point", "step", roc.fpr, roc.tpr),
    ]
    return Lab(Scene(controls, page, {"cases": cases, "roc": curve}, update, handles))


def step_thresholds(scores: Scores) -> list[float]:
    """A threshold above every score, and then one at each different score, going down."""
    if (steps := len(scores.roc.thresholds) - 1) > MAX_STEPS:
        raise ValueError(
            f"There are {steps:,} different scores, but at most {MAX_STEPS} steps can be drawn. Round the scores, "
            "choose some with scores.take(rows), or use labs.threshold(scores)."
        )
    low, high = score_range(scores)
    highest = scores.values.max()
    above_all = high if highest < high else max(high + (high - low) / 50, np.nextafter(highest, np.inf))
    return [float(written_threshold(each, scores, digits=4)) for each in (above_all, *scores.roc.thresholds[1:])]


def moving_roc_curve(description: str, ax: Axes) -> Drawing:
    """`show(fpr, tpr, title)` draws the curve, and shades the area under it."""
    style.roc_axes(ax, "")
    area, curve = style.add_polygon(ax, **style.SHADED), style.add_line(ax, color=style.INK, linewidth=2)

    def show(fpr: Floats, tpr: Floats, title: str) -> None:
        ax.title.set_text(title)
        curve.set_data(fpr, tpr)
        area.set_xy(np.column_stack([[*fpr, fpr[-1]], [*tpr, 0]]))

    return Drawing(ax, description, {"title": ax.title, "area": area, "curve": curve}, show)


@resizable
def separation(*, max_width: float = NO_LIMIT) -> Lab:
    """Move the positives' scores above or below the negatives', and see the AUC change.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `separation`, as in `datasets.simulated`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.separation()  # doctest: +ELLIPSIS
    The AUC is 0.760: the shaded area covers 76% of the square. ...
    """
    phone = [[PhonePanel(160, left=44)], [PhonePanel(205, left=80, right=59)]]
    page = Page([Panel(370, style.SQUARE_PANEL.height, left=44), style.SQUARE_PANEL], phone=phone, max_width=max_width)
    cases = plots.cases(datasets.simulated(0), tallest=145, title="Simulated scores", ax=page.axes[0])
    curve = moving_roc_curve("An ROC curve, with the area under it shaded.", page.axes[1])

    def update(separation: float) -> str:
        scores = datasets.simulated(separation)
        cases.show(None, scores)
        drawn = np.linspace(0, len(scores.roc.fpr) - 1, 100).round().astype(int)  # more points would look the same
        curve.show(scores.roc.fpr[drawn], scores.roc.tpr[drawn], f"AUC = {decimal(scores.auc)}")
        return (
            f"The AUC is {decimal(scores.auc)}: the shaded area covers {percent(scores.auc)} of the square. "
            + describe_ranking(scores.auc)
        )

    controls = {"separation": Slider("Separation", 1, -7, 7, 0.1)}
    return Lab(Scene(controls, page, {"cases": cases, "roc": curve}, update))


def describe_ranking(auc: float) -> str:
    if auc == 1:
        return "Every positive scores above every negative."
    if auc == 0:
        return "Every positive scores below every negative: the ranking is exactly reversed."
    if auc == 0.5:
        return "The two classes have the same scores, so the curve lies on the diagonal."
    return f"The positives usually score {'higher' if auc > 0.5 else 'lower'} than the negatives."


@resizable
def pairs(scores: Scores | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Change the score of one positive case, and see which positive–negative pairs are ranked correctly.

    Parameters
    ----------
    scores : Scores, optional
        From 1 to 12 cases of each class, with no weights. The positive with the median score moves. By default,
        `datasets.ten_people()`.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `score`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.pairs()  # doctest: +ELLIPSIS
    Ana scores higher than 5 of the 6 healthy people, and ties with 0 of them. ...
    """
    if scores is None:
        scores, slider = datasets.ten_people(), Slider("", 0, 0, 1, 0.05)
        name, title, ranks = "Ana", "Ten people. The star is Ana", False
    else:
        scores = cases_for_grid(check_both_classes(scores))
        slider = threshold_slider(scores)
        slider = replace(slider, extra_positions=as_typed(scores).tolist())  # so that every tie can be reached
        name, title, ranks = "The star", "The star is the case that moves", True

    phone = [[PhonePanel(145, left=12)], [PhonePanel(195, left=56, bottom=36, right=40)]]
    page = Page([Panel(310, style.PAIRS_PANEL.height, left=12), style.PAIRS_PANEL], phone=phone, max_width=max_width)
    grid = plots.pairs(scores, ranks=ranks, ax=page.axes[1])
    cases = plots.cases(scores, title=title, ax=page.axes[0])
    cases.moving["point"] = star = style.add_star(cases.ax)
    values, words = as_typed(scores), scores.words
    median = scores.positives[(len(scores.positives) - 1) // 2]
    moved = np.argmax(scores.actual & (scores.values == median))

    def update(score: float) -> str:
        now = Scores(scores.actual, np.where(np.arange(len(scores)) == moved, score, values), words=words)
        cases.show(None, now)
        grid.show(now)
        x, y = cases.moving["tp"].get_data()
        star.set_data([score], y[x == score][:1])
        total = len(now.positives) * len(now.negatives)
        return (
            f"{name} scores higher than {np.sum(score > now.negatives)} of the {len(now.negatives)} "
            f"{words.negatives}, and ties with {np.sum(score == now.negatives)} of them. In the whole grid, "
            f"{now.auc * total:g} of the {total} pairs are ranked correctly, if a tie counts as half. "
            f"So the AUC is {decimal(now.auc)}."
        )

    slider = replace(slider, label=f"{name}'s score", start=float(values[moved]))
    handles = [DragHandle("cases", "point", "score", x=slider.positions)]
    return Lab(Scene({"score": slider}, page, {"cases": cases, "pairs": grid}, update, handles))


def as_typed(scores: Scores) -> Floats:
    """The scores as they print, so that a float32 0.7 ties with the slider's 0.7."""
    return scores.values.astype(str).astype(float)
