"""Scores as probabilities: calibration curves, the Brier score and log loss."""

import math

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Scores, datasets, plots
from edumetrics._checks import check_probabilities
from edumetrics._text import amount, decimal
from edumetrics._types import Floats
from edumetrics.datasets.simulations import split_at_random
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
from edumetrics.labs.shared import check_both_classes, repeated_if_small
from edumetrics.plots import Drawing, style
from edumetrics.plots.sampled import case_count, is_weighted, weighted_note

HEART_MODELS = {"logistic": "logistic", "naive Bayes": "naive_bayes"}
PEOPLE = 10
PROBABILITIES = np.arange(101) / 100
POWERS = np.arange(40, 401, 5) / 100


@resizable
def bins(scores: Scores | None = None, *, max_width: float = NO_LIMIT) -> Lab:
    """Change the number of bins, and compare the calibration curves of two halves of the cases.

    Parameters
    ----------
    scores : Scores, optional
        Probabilities for cases of both classes. They are halved at random, in the same way each time. A cluster stays
        in one half. By default, two models of the heart data.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `bins` and, with the default data, `model`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.bins().values
    {'bins': 5, 'model': 'logistic'}
    """
    controls: dict[str, Control] = {"bins": Slider("Bins", 5, 1, 30)}
    if scores is None:
        heart, noun = datasets.heart(), "adult"
        halves = {m: [heart.scores(m, part=part) for part in ("validation", "test")] for m in HEART_MODELS.values()}
        controls["model"] = Switch("Model", HEART_MODELS)
    else:
        scores = check_both_classes(scores)
        check_probabilities(scores.values)
        halves, noun = {"": random_halves(repeated_if_small(scores))}, "case"

    second_panel = PhonePanel(290, 140, left=20, bottom=42, right=10, top=32, omits=["y label", "key"])
    phone = [[PhonePanel(290, 154, left=34, bottom=42, right=10, top=32), second_panel]]
    page = Page([Panel(300, 300, left=42, right=10)] * 2, phone=phone, max_width=max_width)
    first_half, second_half = next(iter(halves.values()))
    drawings = {
        "validation": plots.reliability(first_half, title=f"First half of the {noun}s", ax=page.axes[0]),
        "test": plots.reliability(second_half, title=f"Second half of the {noun}s", ax=page.axes[1]),
    }

    def update(bins: int, model: str = "") -> str:
        for drawing, half in zip(drawings.values(), halves[model], strict=True):
            drawing.show(half, bins=bins)
        one, other = (describe_highest_bin(half, bins, noun) for half in halves[model])
        which = "the only bin" if bins == 1 else "the last bin with any cases"
        sentences = f"In one half of the {noun}s, {which} has {one}. In the other half, it has {other}."
        return sentences + weighted_note(first_half)

    return Lab(Scene(controls, page, drawings, update))


def random_halves(scores: Scores) -> list[Scores]:
    """Two independent halves, so the rows of a cluster stay together."""
    rng = np.random.default_rng(0)
    if scores.sampling.clusters is not None:
        names, cluster_of_row = np.unique(scores.sampling.clusters, return_inverse=True)
        if len(names) < 2:
            raise ValueError("This needs 2 or more clusters, so that each half has its own. Use plots.reliability.")
        is_first = (rng.permutation(len(names)) % 2 == 0)[cluster_of_row]
        return [scores.take(is_first), scores.take(~is_first)]
    if scores.sampling.counts is not None:
        return split_at_random(scores, case_count(scores) // 2, rng)
    order = rng.permutation(len(scores))
    return [scores.take(order[::2]), scores.take(order[1::2])]


def describe_highest_bin(scores: Scores, bins: int, noun: str) -> str:
    mean_score, share_positive, cases = (column[-1] for column in scores.reliability(bins))
    mean = decimal(mean_score) if mean_score < 0.5 else f"{mean_score:.3f}"
    return (
        f"{amount(cases)} {noun}{'' if amount(cases) == '1' else 's'} "
        f"(mean predicted probability {mean}, observed frequency {decimal(share_positive)})"
    )


@resizable
def penalties(*, max_width: float = NO_LIMIT) -> Lab:
    """Give ten people the same probability of being sick, and see the Brier score and the log loss.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `probability` and `sick`, the number of people who are sick.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.penalties()  # doctest: +ELLIPSIS
    You give each of 10 people a probability of 0.7, and 3 of them are sick. The Brier score is 0.3700. ...
    """
    phone = [[PhonePanel(150, left=48, bottom=18, omits=["x label", "key"])], [PhonePanel(178, left=48, bottom=46)]]
    page = Page([style.with_key(Panel(300, 220, left=46))] * 2, phone=phone, max_width=max_width)
    drawings = {
        "brier": penalty_curve(PROBABILITIES, "predicted probability", "brier", (-0.07, 1.05), page.axes[0]),
        "log_loss": penalty_curve(PROBABILITIES, "predicted probability", "log_loss", (-0.32, 4.8), page.axes[1]),
    }

    def update(probability: float, sick: int) -> str:
        is_sick = np.arange(PEOPLE)[:, None] < sick  # a row for each person, and a column for each probability
        probability_of_outcome = np.where(is_sick, PROBABILITIES, 1 - PROBABILITIES)
        briers = np.mean((1 - probability_of_outcome) ** 2, axis=0)
        with np.errstate(divide="ignore"):
            losses = np.mean(np.log(1 / probability_of_outcome), axis=0)
        step = round(100 * probability)
        loss = "infinite" if math.isinf(losses[step]) else f"{losses[step]:.4f}"
        drawings["brier"].show(briers, probability, f"Brier score {briers[step]:.4f}")
        drawings["log_loss"].show(losses, probability, f"Log loss {loss}")
        reason = ", because an outcome that you gave a probability of 0 happened" if loss == "infinite" else ""
        return (
            f"You give each of {PEOPLE} people a probability of {probability:g}, and {sick} of them "
            f"{'is' if sick == 1 else 'are'} sick. The Brier score is {briers[step]:.4f}. "
            f"The log loss is {loss}{reason}."
        )

    controls = {
        "probability": Slider("Predicted probability", 0.7, 0, 1, 0.01),
        "sick": Slider("Sick people", 3, 0, PEOPLE),
    }
    handles = [DragHandle(name, "star", "probability", x=PROBABILITIES) for name in drawings]
    return Lab(Scene(controls, page, drawings, update, handles))


@resizable
def miscalibration(
    model: str | Scores = "logistic", *, scores: Scores | None = None, max_width: float = NO_LIMIT
) -> Lab:
    """Raise probabilities to a power, and see the calibration change while the AUC does not.

    Parameters
    ----------
    model : {"logistic", "naive_bayes", "knn", "tree"} or Scores, default "logistic"
        A model of the heart data, or your own probabilities for cases of both classes.
    scores : Scores, optional
        Your own probabilities, under the name that the other labs use. This replaces `model`.
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its control is `power`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.miscalibration("naive_bayes")  # doctest: +ELLIPSIS
    At a power of 1, a score of 0.5 stays 0.5. The AUC is 0.822. ...
    """
    given = model if scores is None else scores
    if isinstance(given, str):
        scores, y_label, left_margin = datasets.heart().scores(given), "the scores of nine adults", 50
        fixed_limits = (0.06, brier_by_power(scores).max() + 0.02)
    else:
        scores, y_label, left_margin = check_both_classes(given), "the scores of up to nine cases", 56
        fixed_limits = None

    probabilities, briers = check_probabilities(scores.values), brier_by_power(scores)
    baseline = scores.sampling.mean((scores.prevalence - scores.actual) ** 2)
    limits = fixed_limits or (0, 1.25 * max(briers.max(), baseline))
    places = max(4, 2 - math.floor(math.log10(baseline)))  # more for rare positives
    brier_panel = Panel(180, 290, bottom=62, left=left_margin + 6 * (places - 4), right=6)
    phone = [
        [PhonePanel(230, 104, left=34, bottom=42, top=32), PhonePanel(230, 190, left=36, bottom=42, top=32)],
        [PhonePanel(122, left=brier_panel.left + 10, right=84)],
    ]
    panels = [Panel(125, 290, right=8), Panel(295, 290, left=42, right=6), brier_panel]
    page = Page(panels, phone=phone, max_width=max_width)
    order = before_and_after(scores, y_label, page.axes[0])
    diagram = plots.reliability(scores, title="Calibration curve of the new scores", ax=page.axes[1])
    curve = penalty_curve(POWERS, "power", "brier", limits, page.axes[2])
    baseline_line = curve.ax.axhline(baseline, linewidth=1.2, **style.LINE_STYLES[1])
    style.add_key(curve.ax, {"your choice": curve.moving["star"], "baseline": baseline_line}, rows=2)
    auc = decimal(scores.auc)  # a power keeps the order, although rounding may tie the most extreme scores

    total = scores.of_positives.total + scores.of_negatives.total

    def update(power: float) -> str:
        new = scores._with_values(probabilities**power)
        order.show(new, f"AUC {auc}")
        diagram.show(new)
        curve.show(briers, power, f"Brier {new.brier:.{places}f}")
        score_sum = new.sampling.mean(new.values) * total
        score_sum = score_sum if is_weighted(scores) and score_sum < 100 else round(score_sum)
        verdict = "no better" if math.isclose(new.brier, baseline) else "better" if new.brier < baseline else "worse"
        return (
            f"At a power of {power:g}, a score of 0.5 {'stays' if power == 1 else 'becomes'} {0.5**power:.2g}. "
            f"The AUC is {auc}. The Brier score is {new.brier:.{places}f}, {verdict} than the baseline's "
            f"{baseline:.{places}f}. The scores add up to {amount(score_sum)}, and the actual number of "
            f"{scores.words.positives} is {amount(scores.of_positives.total)}.{weighted_note(scores)}"
        )

    controls = {"power": Slider("Power", 1, POWERS[0], POWERS[-1], 0.05)}
    drawings = {"order": order, "reliability": diagram, "brier": curve}
    return Lab(Scene(controls, page, drawings, update, [DragHandle("brier", "star", "power", x=POWERS)]))


def brier_by_power(scores: Scores) -> Floats:
    probabilities = scores.values.astype(float)
    return np.array([scores.sampling.mean((probabilities**power - scores.actual) ** 2) for power in POWERS])


def before_and_after(scores: Scores, y_label: str, ax: Axes) -> Drawing:
    """A line for each of nine cases, spread across the scores. `show(new, title)` moves their right-hand ends."""
    targets = np.linspace(scores.values.min(), scores.values.max(), 11)[1:-1]
    chosen = [np.abs(scores.values - target).argmin() for target in targets]
    style.unit_square(ax, "", y_label)
    ax.set_xticks([0, 1], ["before", "after"])
    ax.set(xlim=(-0.25, 1.25), ylim=(-0.03, 1.03))
    lines = style.add_line(ax, color=style.MUTED, linewidth=1, marker="s", markersize=3, markerfacecolor=style.INK)

    def show(new: Scores, title: str) -> None:
        ax.title.set_text(title)
        ends = np.column_stack([scores.values[chosen], new.values[chosen], np.full(len(chosen), np.nan)])
        lines.set_data(np.tile([0, 1, np.nan], len(chosen)), ends.ravel())

    description = "Lines join nine scores to their new values. The lines never cross, so the AUC does not change."
    return Drawing(ax, description, {"title": ax.title, "lines": lines}, show)


def penalty_curve(x: Floats, x_label: str, metric: str, limits: tuple[float, float], ax: Axes) -> Drawing:
    """A penalty at each position of a slider. `show(penalties, position, title)` puts a star on one of them."""
    y_label = {"brier": "Brier score", "log_loss": "log loss"}[metric]
    style.label_axes(ax, x_label, f"{y_label} (lower is better)")
    margin, top = 0.05 * np.ptp(x), limits[1]
    ax.set(xlim=(x[0] - margin, x[-1] + margin), ylim=limits)
    curve, star = style.add_line(ax, linewidth=1.8, **style.METRIC_STYLES[metric]), style.add_star(ax)
    style.add_key(ax, {"your choice": star})
    infinite = style.add_text(ax, 0, top, "↑ infinite", va="top", weight="bold")

    def show(penalties: Floats, position: float, title: str) -> None:
        ax.title.set_text(title)
        curve.set_data(x, penalties.clip(max=10 * top))  # an infinite penalty runs off the top
        penalty = penalties[np.abs(x - position).argmin()]
        star.set_data([position], [min(penalty, top)])
        offset, side = (1.3 * margin, "left") if position < x.mean() else (-1.3 * margin, "right")
        infinite.set(x=position + offset, ha=side, visible=math.isinf(penalty))

    moving = {"title": ax.title, "curve": curve, "star": star, "infinite": infinite}
    return Drawing(ax, f"The {y_label} changes with the {x_label}. A star marks the slider's value.", moving, show)
