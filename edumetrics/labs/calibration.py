"""Scores as probabilities: in bins, under two penalties, and bent out of true."""

import math

import numpy as np

from edumetrics import datasets, plots
from edumetrics._checks import check_probabilities
from edumetrics._frames.controls import DragHandle, Slider, Switch
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal, percent
from edumetrics.labs.given import of_both_classes
from edumetrics.labs.lab import Lab
from edumetrics.metrics import Scores
from edumetrics.plots.bending import before_and_after, penalty_curve
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import LINES, key

MODELS = {"logistic": "logistic", "naive Bayes": "naive_bayes"}
HALVES = {"validation": "One half of the {}", "test": "The other half"}
PEOPLE = 10
PROBABILITIES = np.arange(101) / 100
POWERS = np.arange(40, 401, 5) / 100


@resizable
def bins(scores: Scores | None = None, *, max_width: float = math.inf) -> Lab:
    """Change the number of bins, and see which features of a reliability diagram appear in both halves.

    `scores` are probabilities, and are halved at random, the same way each time. By default, two heart models'.
    """
    controls: dict[str, Slider | Switch] = {"bins": Slider("Bins", 5, 1, 30)}
    if scores is None:
        heart, noun, controls["model"] = datasets.heart(), "adult", Switch("Model", MODELS)
        halves = {model: [heart.scores(model, part=part) for part in HALVES] for model in MODELS.values()}
    else:
        check_probabilities(of_both_classes(scores).values)
        order, noun = np.random.default_rng(0).permutation(len(scores)), "case"
        halves = {"": [scores.take(order[::2]), scores.take(order[1::2])]}
    page = Page([Panel(300, 300, left=42, right=10)] * 2, max_width=max_width)
    drawings = {
        part: plots.reliability(half, title=title.format(f"{noun}s"), ax=ax)
        for (part, title), half, ax in zip(HALVES.items(), next(iter(halves.values())), page.axes, strict=True)
    }

    def update(bins: int, model: str = "") -> str:
        for drawing, half in zip(drawings.values(), halves[model], strict=True):
            drawing.show(half, bins=bins)
        one, other = (highest_bin(half, bins, noun) for half in halves[model])
        which = "the only bin" if bins == 1 else "the highest occupied bin"
        return f"In one half, {which} holds {one}. In the other half it holds {other}."

    return Lab(Scene(controls, page, drawings, update))


def highest_bin(scores: Scores, bins: int, noun: str) -> str:
    mean_score, share_positive, cases = (column[-1] for column in scores.reliability(bins))
    held, mean = (
        f"{cases:,} {noun}{'s' if cases > 1 else ''}",
        decimal(mean_score) if mean_score < 0.5 else f"{mean_score:.3f}",
    )
    return f"{held}, with a mean score of {mean}, and {percent(share_positive)} are {scores.words.positives}"


@resizable
def penalties(*, max_width: float = math.inf) -> Lab:
    """Give ten invented people the same probability of being sick, and see what each metric charges for it."""
    page = Page([Panel(300, 220, left=46)] * 2, max_width=max_width)
    brier = penalty_curve(PROBABILITIES, "probability you give", "Brier score", (-0.07, 1.05), page.axes[0])
    log_loss = penalty_curve(PROBABILITIES, "probability you give", "log loss", (-0.32, 4.8), page.axes[1])

    def update(probability: float, sick: int) -> str:
        is_sick = np.arange(PEOPLE)[:, None] < sick  # a row for each person, and a column for each probability
        given_to_outcome = np.where(is_sick, PROBABILITIES, 1 - PROBABILITIES)
        briers = np.mean((1 - given_to_outcome) ** 2, axis=0)
        with np.errstate(divide="ignore"):
            losses = np.mean(np.log(1 / given_to_outcome), axis=0)
        step = round(100 * probability)
        brier.show(briers, probability, f"Brier score {briers[step]:.4f}")
        log_loss.show(losses, probability, f"Log loss {written(losses[step])}")
        reason = ", because something that you called impossible happened" if math.isinf(losses[step]) else ""
        return (
            f"You give each of {PEOPLE} people a probability of {probability:g}, and {sick} of them "
            f"{'is' if sick == 1 else 'are'} sick. The Brier score is {briers[step]:.4f}. "
            f"The log loss is {written(losses[step])}{reason}."
        )

    controls = {"probability": Slider("Probability", 0.7, 0, 1, 0.01), "sick": Slider("Sick people", 3, 0, PEOPLE)}
    drawings = {"brier": brier, "log_loss": log_loss}
    grips = [DragHandle(name, "star", "probability", x=PROBABILITIES) for name in drawings]
    return Lab(Scene(controls, page, drawings, update, grips))


def written(loss: float) -> str:
    return "infinite" if math.isinf(loss) else f"{loss:.4f}"


@resizable
def miscalibration(
    model: str | Scores = "logistic", *, scores: Scores | None = None, max_width: float = math.inf
) -> Lab:
    """Bend your own probabilities, or those of a heart model: "logistic", "naive_bayes", "knn" or "tree"."""
    given = model if scores is None else scores
    group = datasets.heart().scores(given) if isinstance(given, str) else of_both_classes(given)
    chances, own = check_probabilities(group.values), group is given
    briers = np.array([np.mean((chances**power - group.actual) ** 2) for power in POWERS])
    baseline = float(np.mean((group.actual.mean() - group.actual) ** 2))
    places = max(4, 2 - math.floor(math.log10(baseline)))  # more for rare positives
    limits = (0, 1.25 * max(briers.max(), baseline)) if own else (0.06, briers.max() + 0.02)
    last = Panel(180, 290, left=50 + 6 * (places - 4 + own), right=6)
    page = Page([Panel(125, 290, right=8), Panel(295, 290, left=42, right=6), last], max_width=max_width)
    order = before_and_after(group, "up to nine cases" if own else "nine adults", page.axes[0])
    diagram = plots.reliability(group, title="Calibration after the bend", ax=page.axes[1])
    valley = penalty_curve(POWERS, "power", "Brier score", limits, page.axes[2])
    key(valley.ax, {"baseline": valley.ax.axhline(baseline, linewidth=1.2, **LINES[1])}, loc="upper right")

    def update(power: float) -> str:
        bent = Scores(group.actual, chances**power)
        auc = decimal((group if own else bent).auc)  # rounding can tie extreme scores that a bend keeps apart
        order.show(bent, f"AUC {auc}")
        diagram.show(bent)
        valley.show(briers, power, f"Brier {bent.brier:.{places}f}")
        verdict = "no better" if math.isclose(bent.brier, baseline) else "better" if bent.brier < baseline else "worse"
        return (
            f"At a power of {power:g}, a score of 0.5 {'stays' if power == 1 else 'becomes'} {0.5**power:.2g}. "
            f"The AUC is {auc}. The Brier score is {bent.brier:.{places}f}, {verdict} than the baseline's "
            f"{baseline:.{places}f}. Added up, the scores promise {bent.values.sum():,.0f} {group.words.positives}, "
            f"and there are {len(bent.positives):,}."
        )

    controls = {"power": Slider("Power", 1, POWERS[0], POWERS[-1], 0.05)}
    grips = [DragHandle("brier", "star", "power", x=POWERS)]
    return Lab(Scene(controls, page, {"order": order, "reliability": diagram, "brier": valley}, update, grips))
