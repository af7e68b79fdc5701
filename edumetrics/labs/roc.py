"""The ROC curve built step by step, and its area as separation and as ranked pairs."""

import math
from dataclasses import replace

import numpy as np

from edumetrics import datasets, plots
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal, percent
from edumetrics.labs.given import of_both_classes
from edumetrics.labs.lab import Lab
from edumetrics.labs.stops import threshold_slider
from edumetrics.metrics import Scores
from edumetrics.metrics.rounding import written_threshold
from edumetrics.plots.cases import MOST_DOTS, score_range
from edumetrics.plots.curves import SQUARE, roc_trace
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.pairs import PANEL as GRID
from edumetrics.plots.style import FAINT, highlight

MOVES = {
    (True, False): ("one more sick person", "steps up"),
    (False, True): ("one more healthy person", "steps right"),
    (True, True): ("a sick person and a healthy one with the same score", "goes up and right at once"),
}
MOST_STEPS = 200


@resizable
def roc_steps(scores: Scores | None = None, *, max_width: float = math.inf) -> Lab:
    """Lower the threshold past each of up to 200 different scores in turn. By default, ten people's."""
    group = datasets.ten_people() if scores is None else of_both_classes(scores)
    roc, words, (low, high) = group.roc, group.words, score_range(group)
    if (steps := len(roc.thresholds) - 1) > MOST_STEPS:
        raise ValueError(
            f"There are {steps:,} different scores, and room for {MOST_STEPS} steps. Round the scores, pick some "
            "with scores.take(rows), or use labs.threshold(scores)."
        )
    above = (
        high if group.values.max() < high else max(high + (high - low) / 50, np.nextafter(group.values.max(), np.inf))
    )
    thresholds = [float(written_threshold(each, group, digits=4)) for each in (above, *roc.thresholds[1:])]
    page = Page([Panel(370, 210, left=12 if len(group) <= MOST_DOTS else 44), SQUARE], max_width=max_width)
    cases, trace = plots.cases(group, thresholds[0], ax=page.axes[0]), roc_trace(page.axes[1])
    if len(group) <= MOST_DOTS:
        trace.ax.vlines(np.linspace(0, 1, len(group.negatives) + 1), 0, 1, color=FAINT, linewidth=0.6, zorder=0)
        trace.ax.hlines(np.linspace(0, 1, len(group.positives) + 1), 0, 1, color=FAINT, linewidth=0.6, zorder=0)
    trace.moving["area"].set_visible(False)  # the area is the next lesson
    trace.moving["point"] = highlight(trace.ax)
    trace.description = "An ROC curve, drawn as far as the present step."

    def update(step: int) -> str:
        now = group.at(thresholds[step])
        cases.show(thresholds[step])
        trace.show(roc.fpr[: step + 1], roc.tpr[: step + 1], "The ROC curve so far")
        trace.moving["point"].set_data([roc.fpr[step]], [roc.tpr[step]])
        if step == 0:
            nobody = "Nobody" if scores is None else "Nothing"
            return f"The threshold is above every score. {nobody} is flagged, so the curve starts at the bottom left."
        before = group.at(thresholds[step - 1])
        who, move = MOVES[now.tp > before.tp, now.fp > before.fp]
        if scores is not None:
            added = [(now.tp - before.tp, words.positives), (now.fp - before.fp, words.negatives)]
            who = " and ".join(f"{number:,} more of the {name}" for number, name in added if number)
        return (
            f"Lowering the threshold to {written_threshold(thresholds[step], group)} flags {who}, so the curve {move}. "
            f"Recall is {now.tp:,}/{now.tp + now.fn:,} and the false positive rate is {now.fp:,}/{now.fp + now.tn:,}."
        )

    controls = {"step": Slider("Step", min(3, steps), 0, steps)}
    grips = [
        DragHandle("cases", "threshold", "step", x=thresholds),
        DragHandle("roc", "point", "step", roc.fpr, roc.tpr),
    ]
    return Lab(Scene(controls, page, {"cases": cases, "roc": trace}, update, grips))


@resizable
def separation(*, max_width: float = math.inf) -> Lab:
    """Slide the positives' scores above the negatives', or below them."""
    page = Page([Panel(370, SQUARE.height, left=44), SQUARE], max_width=max_width)
    cases = plots.cases(datasets.simulated(0), tallest=145, title="Simulated scores", ax=page.axes[0])
    trace = roc_trace(page.axes[1])

    def update(separation: float) -> str:
        scores = datasets.simulated(separation)
        cases.show(None, scores)
        drawn = np.linspace(0, len(scores.roc.fpr) - 1, 100).round().astype(int)  # more would look the same
        trace.show(scores.roc.fpr[drawn], scores.roc.tpr[drawn], f"AUC = {decimal(scores.auc)}")
        return (
            f"The AUC is {decimal(scores.auc)}: the shaded area covers {percent(scores.auc)} of the square. "
            + verdict(scores.auc)
        )

    controls = {"separation": Slider("Separation", 1, -7, 7, 0.1)}
    return Lab(Scene(controls, page, {"cases": cases, "roc": trace}, update))


def verdict(auc: float) -> str:
    if auc == 1:
        return "Every positive scores above every negative."
    if auc == 0:
        return "Every positive scores below every negative: a perfect ranking, upside down."
    if auc == 0.5:
        return "The two classes have the same scores, so the curve lies on the diagonal."
    return f"The positives tend to score {'higher' if auc > 0.5 else 'lower'} than the negatives."


@resizable
def pairs(scores: Scores | None = None, *, max_width: float = math.inf) -> Lab:
    """Change the middle positive's score, and see its pairs won and lost. There is room for 12 cases of each class.

    By default it is Ana, one of the four sick people among ten.
    """
    group, own = datasets.ten_people() if scores is None else of_both_classes(scores), scores is not None
    page, words = Page([Panel(310, GRID.height, left=12), GRID], max_width=max_width), group.words
    who, title = ("The star", "The star is the case that moves") if own else ("Ana", "Ten people. The star is Ana")
    grid = plots.pairs(group, ranks=own, ax=page.axes[1])
    drawings = {"cases": plots.cases(group, title=title, ax=page.axes[0]), "pairs": grid}
    star = drawings["cases"].moving["point"] = highlight(page.axes[0])
    values = group.values.astype(str).astype(float)  # so that a float32 0.7 ties with the slider's
    moved = np.argmax(group.actual & (group.values == group.positives[(len(group.positives) - 1) // 2]))

    def update(score: float) -> str:
        now = Scores(group.actual, np.where(np.arange(len(group)) == moved, score, values), words=words)
        drawings["cases"].show(None, now)
        drawings["pairs"].show(now)
        x, y = drawings["cases"].moving["tp"].get_data()
        star.set_data([score], y[x == score][:1])
        total = len(now.positives) * len(now.negatives)
        return (
            f"{who} outscores {np.sum(score > now.negatives)} of the {len(now.negatives)} {words.negatives} and ties "
            f"with {np.sum(score == now.negatives)}. Counting a tie as half, the {words.positives} win "
            f"{now.auc * total:g} of the {total} pairs, so the AUC is {decimal(now.auc)}."
        )

    slider = Slider(f"{who}'s score", float(values[moved]), 0, 1, 0.05)
    if own:  # with a stop at each score, so that every tie can be reached
        slider = replace(
            threshold_slider(group), label=slider.label, start=slider.start, extra_positions=values.tolist()
        )
    return Lab(
        Scene({"score": slider}, page, drawings, update, [DragHandle("cases", "point", "score", x=slider.positions)])
    )
