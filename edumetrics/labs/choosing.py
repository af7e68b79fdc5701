"""Cross-validation: how the cases are dealt into folds, and how the metric picks the winner."""

import math
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from edumetrics import datasets, plots
from edumetrics._frames.controls import DragHandle, Slider, Switch
from edumetrics._frames.scene import Scene
from edumetrics._text import decimal
from edumetrics._types import Floats
from edumetrics.labs.lab import Lab
from edumetrics.metrics import Confusion, Scores
from edumetrics.metrics.confusion import share
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import CELL, INK, LINES, MUTED, heading, highlight, key, label_axes, marks, write

FOLDS, DEPTHS = 5, range(1, 11)
SEED = 6  # its random deal leaves a fold with nobody sick, and two of its deals part every sick pair
PERSON = np.arange(30) // 2  # fifteen people, with two visits each
SICK = PERSON % 3 == 0


def dealt(way: str) -> NDArray[np.intp]:
    """Each visit's fold. Shuffle, put what should be shared out evenly together, and deal like cards."""
    rng = np.random.default_rng(SEED)
    units = PERSON if way == "by person" else np.arange(len(PERSON))
    order = rng.permutation(np.unique(units))
    if way != "at random":
        order = np.concatenate([order[np.isin(order, units[each])] for each in (SICK, ~SICK)])
    return np.asarray(np.argsort(order)[units] % FOLDS)


@resizable
def cross_validation(*, max_width: float = math.inf) -> Lab:
    """Deal 30 visits by 15 people into five folds, and hold back one fold at a time."""
    page = Page([Panel(330, 225, left=4, bottom=4, right=4), Panel(270, 225, left=12, right=16)], max_width=max_width)
    ax, rounds = page.axes[0], [f"fold {fold + 1}" for fold in range(FOLDS)]
    heading(ax, "Train on four folds, and score the other")
    ax.set(xlim=(-0.5, FOLDS - 0.5), ylim=(6.3, -1.2))
    ax.set_axis_off()
    for fold, name in enumerate(rounds):
        write(ax, fold, -0.85, name)
    moving: dict[str, Any] = {
        "held": ax.add_patch(Rectangle((0, -0.55), 0.9, 6.8, facecolor="#fff3b8", edgecolor=INK, linewidth=0.8)),
        "note": write(ax, 0, 5.85, "held back"),
        "twins": ax.plot([], [], "o", markersize=26, mfc="none", color=LINES[2]["color"], mew=2)[0],
        "sick": marks(ax, "tp", 19),
        "healthy": marks(ax, "tn", 17),
    }
    for visit, person in enumerate(PERSON):
        ink = CELL["tp" if SICK[visit] else "tn"].ink
        moving[f"visit {visit}"] = write(ax, 0, 0, chr(ord("A") + person), color=ink, weight="bold", zorder=5)
    piles = Drawing(ax, "Five columns of visits. A ring marks a training visit by a held-back person.", moving)
    bars = plots.bars(dict.fromkeys(rounds, 0), "recall", title="A model that memorises names", ax=page.axes[1])

    def update(fold: int, way: str) -> str:
        x, other = dealt(way), np.arange(len(PERSON)) ^ 1  # the same person's other visit
        y = np.empty(len(x))
        y[np.lexsort((~SICK, x))] = np.arange(len(x)) % (len(x) // FOLDS)
        held, seen = x == fold - 1, x != x[other]
        moving["held"].set_x(fold - 1.45)
        moving["note"].set_x(fold - 1)
        twins = other[held & seen]
        moving["twins"].set_data(x[twins], y[twins])
        for name, which in (("sick", SICK), ("healthy", ~SICK)):
            moving[name].set_data(x[which], y[which])
        for visit in range(len(x)):
            moving[f"visit {visit}"].set_position((x[visit], y[visit] + 0.03))
        sick, caught = (np.bincount(x[each], minlength=FOLDS) for each in (SICK, SICK & seen))
        bars.show(dict(zip(rounds, map(share, caught, sick), strict=True)))
        for at, name in enumerate(rounds, start=1):
            bars.moving[name].set_facecolor("#ffd21f" if at == fold else "#a9b2bc")
        return (
            f"Fold {fold} holds {held.sum()} visits, {sick[fold - 1] or 'none'} of them by sick people"
            f"{'' if sick[fold - 1] else ', so its recall is undefined'}. The model has already met "
            f"the person in {len(twins) or 'none'} of them."
        )

    controls: dict[str, Slider | Switch] = {
        "fold": Slider("Fold held back", 2, 1, FOLDS),
        "way": Switch("Dealt", {way: way for way in ("at random", "stratified", "by person")}),
    }
    return Lab(Scene(controls, page, {"folds": piles, "recalls": bars}, update))


@cache
def grown_trees() -> dict[int, list[Scores]]:
    """For each depth, the scores that a tree gives each held-back fold of the heart data's validation half."""
    from sklearn.impute import SimpleImputer
    from sklearn.model_selection import StratifiedKFold
    from sklearn.tree import DecisionTreeClassifier

    heart, results = datasets.heart(), {depth: list[Scores]() for depth in DEPTHS}
    chosen = heart.table["part"] == "validation"
    features, actual = heart.features[chosen].to_numpy(), heart.actual[chosen]
    for fit, held in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(features, actual):
        filled = SimpleImputer(strategy="median").fit(features[fit]).transform(features)
        for depth in DEPTHS:
            tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(filled[fit], actual[fit])
            results[depth].append(Scores(actual[held], tree.predict_proba(filled[held])[:, 1]))
    return results


def above(threshold: float, fold: Scores) -> Confusion:
    """Like scikit-learn's `predict`, this does not flag a score that equals the threshold."""
    return fold.at(np.nextafter(threshold, 1))


@cache
def by_fold(metric: str, threshold: float) -> Floats:
    """A row for each depth, and a column for each fold."""
    rows = grown_trees().values()
    return np.array(
        [[each.auc if metric == "auc" else getattr(above(threshold, each), metric) for each in row] for row in rows]
    )


@resizable
def tree_depth(*, max_width: float = math.inf) -> Lab:
    """Grow a deeper tree on the heart data, and see which depth each metric would pick."""
    page = Page(*[[Panel(300, 170, left=44), Panel(300, 170, left=44)]] * 2, max_width=max_width)
    adults = datasets.heart().scores(part="validation")
    drawings = {
        "accuracy": against_depth("accuracy", (0.62, 0.99), "flag no one", adults.at(np.inf).accuracy, page.axes[0]),
        "auc": against_depth("AUC", (0.42, 0.85), "chance", 0.5, page.axes[1]),
        "f1": against_depth("F1", (-0.04, 0.44), "flag everyone", adults.at(0).f1, page.axes[2]),
    }
    matrix = plots.matrix(adults.at(0), title="The five folds together", ax=page.axes[3])

    def update(depth: int, threshold: float) -> str:
        (tn, fp), (fn, tp) = np.sum([above(threshold, fold).matrix for fold in grown_trees()[depth]], axis=0).tolist()
        matrix.show(Confusion(tp=tp, fp=fp, fn=fn, tn=tn))
        for metric, drawing in drawings.items():
            drawing.show(by_fold(metric, threshold), depth)
        accuracy, auc, f1 = (decimal(by_fold(metric, threshold)[depth - 1].mean()) for metric in drawings)
        return (
            f"At depth {depth}, the trees catch {tp or 'none'} of the {tp + fn} patients, with {fp or 'no'} false "
            f"alarms. Over the five folds, the mean accuracy is {accuracy}, the mean AUC {auc} and the mean F1 {f1}."
        )

    controls = {
        "depth": Slider("Depth", 5, DEPTHS[0], DEPTHS[-1]),
        "threshold": Slider("Flag above", 0.5, 0.1, 0.5, 0.05),
    }
    grips = [DragHandle(metric, "point", "depth", x=DEPTHS) for metric in drawings]
    return Lab(Scene(controls, page, drawings | {"matrix": matrix}, update, grips))


def against_depth(name: str, limits: tuple[float, float], baseline: str, level: float, ax: Axes) -> Drawing:
    label_axes(ax, "depth of the tree", name)
    ax.set(xlim=(0.4, DEPTHS[-1] + 0.6), xticks=DEPTHS, ylim=limits)
    ax.set_yticks([tenth / 10 for tenth in range(10) if limits[0] <= tenth / 10 <= limits[1]])
    key(ax, {baseline: ax.axhline(level, linewidth=1, **LINES[1])}, loc="upper right")
    moving: dict[str, Any] = {
        "title": heading(ax, ""),
        "means": ax.plot([], [], color=INK, linewidth=1.8)[0],
        "folds": ax.plot([], [], "o", color=MUTED, markersize=3, zorder=7)[0],
        "point": highlight(ax),
    }

    def show(values: Floats, depth: int) -> None:
        means = values.mean(axis=1)
        best = (str(each) for each, mean in zip(DEPTHS, means, strict=True) if mean == means.max())
        moving["title"].set_text(f"Best {name}: depth {' or '.join(best)}")
        moving["means"].set_data(DEPTHS, means)
        moving["folds"].set_data([depth + 0.5] * FOLDS, values[depth - 1])
        moving["point"].set_data([depth], [means[depth - 1]])

    return Drawing(ax, f"A line shows the mean {name} at each depth, and a dot each fold.", moving, show)
