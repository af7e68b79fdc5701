"""The ROC curve built step by step, and its area as separation and as ranked pairs."""

import numpy as np

from edumetrics import datasets, plots
from edumetrics.labs.lab import Grip, Lab, Slider
from edumetrics.metrics import Scores
from edumetrics.metrics.words import decimal, percent
from edumetrics.plots.curves import SQUARE, roc_trace
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.pairs import PANEL as GRID
from edumetrics.plots.style import FAINT, highlight

MOVES = {
    (1, 0): "one more sick person, so the curve steps up",
    (0, 1): "one more healthy person, so the curve steps right",
    (1, 1): "a sick person and a healthy one with the same score, so the curve goes up and right at once",
}
ANA = 3  # her place among the ten people


def roc_steps() -> Lab:
    """Lower the threshold past each of ten people's scores in turn."""
    group, page = datasets.ten_people(), Page([Panel(370, 210, left=12), SQUARE])
    roc = group.roc
    thresholds = [1.0, *roc.thresholds[1:].tolist()]
    cases, trace = plots.cases(group, 1, ax=page.axes[0]), roc_trace(page.axes[1])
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
            return "The threshold is above every score. Nobody is flagged, so the curve starts at the bottom left."
        before = group.at(thresholds[step - 1])
        return (
            f"Lowering the threshold to {thresholds[step]:g} flags {MOVES[now.tp - before.tp, now.fp - before.fp]}. "
            f"Recall is {now.tp}/{now.tp + now.fn} and the false positive rate is {now.fp}/{now.fp + now.tn}."
        )

    controls = {"step": Slider("Step", 3, 0, len(thresholds) - 1)}
    grips = [Grip("cases", "threshold", "step", x=thresholds), Grip("roc", "point", "step", roc.fpr, roc.tpr)]
    return Lab(controls, page, {"cases": cases, "roc": trace}, update, grips)


def separation() -> Lab:
    """Slide the positives' scores above the negatives', or below them."""
    page = Page([Panel(370, SQUARE.height, left=44), SQUARE])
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
    return Lab(controls, page, {"cases": cases, "roc": trace}, update)


def verdict(auc: float) -> str:
    if auc == 1:
        return "Every positive scores above every negative."
    if auc == 0:
        return "Every positive scores below every negative: a perfect ranking, upside down."
    if auc == 0.5:
        return "The two classes have the same scores, so the curve lies on the diagonal."
    return f"The positives tend to score {'higher' if auc > 0.5 else 'lower'} than the negatives."


def pairs() -> Lab:
    """Change the score of Ana, one of the four sick people, and see her pairs won and lost."""
    group, page = datasets.ten_people(), Page([Panel(310, GRID.height, left=12), GRID])
    drawings = {
        "cases": plots.cases(group, title="Ten people. The star is Ana", ax=page.axes[0]),
        "pairs": plots.pairs(group, ax=page.axes[1]),
    }
    star = drawings["cases"].moving["point"] = highlight(page.axes[0])

    def update(score: float) -> str:
        scores = Scores(group.actual, np.where(np.arange(len(group)) == ANA, score, group.values), words=group.words)
        drawings["cases"].show(None, scores)
        drawings["pairs"].show(scores)
        x, y = drawings["cases"].moving["tp"].get_data()
        star.set_data([score], y[x == score][:1])
        total = len(scores.positives) * len(scores.negatives)
        return (
            f"Ana outscores {np.sum(score > scores.negatives)} of the {len(scores.negatives)} healthy people and ties "
            f"with {np.sum(score == scores.negatives)}. Counting a tie as half, the sick people win "
            f"{scores.auc * total:g} of the {total} pairs, so the AUC is {decimal(scores.auc)}."
        )

    slider = Slider("Ana's score", float(group.values[ANA]), 0, 1, 0.05)
    return Lab({"score": slider}, page, drawings, update, [Grip("cases", "point", "score", x=slider.positions)])
