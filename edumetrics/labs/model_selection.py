"""Cross-validation: how the cases are split into folds, and how the metric decides which model wins."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from edumetrics import Confusion, Scores, datasets, plots
from edumetrics._text import decimal
from edumetrics._types import Floats, Integers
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
from edumetrics.labs.shared import describe_cells
from edumetrics.metrics.confusion import share
from edumetrics.plots import Drawing, Parts, style
from edumetrics.plots.page import PhoneAxes

FOLDS, DEPTHS = 5, range(1, 11)
SPLITS = ("at random", "stratified", "by person")
# With this seed the random split has a fold with nobody sick. Only the split by person keeps any sick pair together.
SEED = 6
PHONE_KEY = {"ncols": 1, "handlelength": 1.5, "borderpad": 0.1}
PERSON = np.arange(30) // 2  # who made each visit: there are fifteen people, with two visits each
IS_SICK = PERSON % 3 == 0
OTHER_VISIT = np.arange(30).reshape(-1, 2)[:, ::-1].ravel()  # by the same person


@resizable
def cross_validation(*, max_width: float = NO_LIMIT) -> Lab:
    """Split 30 visits by 15 people into five folds, and hold out one fold at a time.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `fold` and `way`, which is "at random", "stratified" or "by person".

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.cross_validation()
    Fold 2 has 6 visits, 4 of them by sick people. For 6 of its visits, the visitor is also in the training folds.
    """
    phone = [
        [PhonePanel(320, 180, left=2, bottom=50, right=2, top=32), PhonePanel(320, 114, left=6, bottom=50, top=32)]
    ]
    page = Page(
        [Panel(330, 261, left=4, bottom=40, right=4), Panel(270, 225, left=12, right=16)],
        phone=phone,
        max_width=max_width,
    )
    ax, names = page.axes[0], [f"fold {index + 1}" for index in range(FOLDS)]
    style.hide_axes(ax, "Train on four folds, and test on the fifth", xlim=(-0.5, FOLDS - 0.5), ylim=(6.3, -1.2))
    for index, name in enumerate(names):
        style.add_text(ax, index, -0.85, name)
    moving: Parts = {
        "held": style.add_rectangle(ax, (0, -0.55), 0.9, 6.8, facecolor="#fff3b8", edgecolor=style.INK, linewidth=0.8),
        "note": style.add_text(ax, 0, 5.85, "held\nout" if page.is_phone else "held out"),
        "rings": style.add_dots(ax, 26, mfc="none", color=style.PURPLE, mew=2),
        "sick": style.add_markers(ax, "tp", 19),
        "healthy": style.add_markers(ax, "tn", 17),
    }
    for visit, person in enumerate(PERSON):
        ink = style.CELL_STYLES["tp" if IS_SICK[visit] else "tn"].ink
        moving[f"visit {visit}"] = style.add_text(ax, 0, 0, chr(ord("A") + person), color=ink, weight="bold", zorder=5)
    key = {"sick": "sick", "healthy": "healthy", "training visit by a held-out person": "rings"}
    entries = {name: moving[part] for name, part in key.items()}
    style.add_legend_below(ax, entries, 0.01, markerscale=0.45, **PHONE_KEY if page.is_phone else {"ncols": 2})
    description = "Five columns of visits. A ring marks a training visit by a person who is also in the held-out fold."
    columns = Drawing(ax, description, moving)
    bars = plots.bars(dict.fromkeys(names, 0), "recall", title="A model that memorises names", ax=page.axes[1])

    def update(fold: int, way: str) -> str:
        x = fold_of_each_visit(way)
        y = np.empty(len(x))
        y[np.lexsort((~IS_SICK, x))] = np.arange(len(x)) % (len(x) // FOLDS)  # each column starts with its sick
        is_held, is_known = x == fold - 1, x != x[OTHER_VISIT]
        leaked = OTHER_VISIT[is_held & is_known]
        moving["held"].set_x(fold - 1.45)
        moving["note"].set_x(fold - 1)
        for name, visits in (("rings", leaked), ("sick", IS_SICK), ("healthy", ~IS_SICK)):
            moving[name].set_data(x[visits], y[visits])
        for visit in range(len(x)):
            moving[f"visit {visit}"].set_position((x[visit], y[visit] + 0.03))
        sick, found = (np.bincount(x[visits], minlength=FOLDS) for visits in (IS_SICK, IS_SICK & is_known))
        bars.show(dict(zip(names, map(share, found, sick), strict=True)))
        for name in names:
            bars.moving[name].set_facecolor(style.YELLOW if name == names[fold - 1] else "#a9b2bc")
        return (
            f"Fold {fold} has {is_held.sum()} visits, {sick[fold - 1] or 'none'} of them by sick people"
            f"{'' if sick[fold - 1] else ', so its recall is undefined'}. For {len(leaked) or 'none'} of its visits, "
            "the visitor is also in the training folds."
        )

    controls: dict[str, Control] = {
        "fold": Slider("Held-out fold", 2, 1, FOLDS),
        "way": Switch("Split", {way: way for way in SPLITS}),
    }
    return Lab(Scene(controls, page, {"folds": columns, "recalls": bars}, update))


def fold_of_each_visit(way: str) -> Integers:
    """Shuffle the visits or the people, put the sick first to stratify, and give one to each fold in turn."""
    units = PERSON if way == "by person" else np.arange(len(PERSON))
    order = np.random.default_rng(SEED).permutation(np.unique(units))
    if way != "at random":
        order = np.concatenate([order[np.isin(order, units[visits])] for visits in (IS_SICK, ~IS_SICK)])
    return np.asarray(np.argsort(order)[units] % FOLDS)


@resizable
def tree_depth(*, max_width: float = NO_LIMIT) -> Lab:
    """Change the depth of a decision tree on the heart data, and see which depth each metric prefers.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `depth` and `threshold`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.tree_depth().values
    {'depth': 5, 'threshold': 0.5}
    """
    row = [style.with_key(Panel(300, 170, left=44))] * 2
    curve_panel = PhonePanel(160, 147, left=22, bottom=44, right=4, top=30, omits=["y label"])
    phone = [[curve_panel] * 2, [curve_panel, PhonePanel(160, 147, left=40, bottom=44, right=2, top=30)]]
    page = Page(row, row, phone=phone, max_width=max_width)
    adults = datasets.heart().scores(part="validation")
    curves = {
        "accuracy": depth_curve("accuracy", (0.62, 0.99), "flag no one", adults.at(np.inf).accuracy, page.axes[0]),
        "auc": depth_curve("auc", (0.42, 0.85), "chance", 0.5, page.axes[1]),
        "f1": depth_curve("f1", (-0.04, 0.44), "flag everyone", adults.at(0).f1, page.axes[2]),
    }
    matrix = plots.matrix(adults.at(0), title="The five folds together", ax=page.axes[3])

    def update(depth: int, threshold: float) -> str:
        matrices = [counts_above(threshold, fold).matrix for fold in held_out_scores()[depth]]
        (tn, fp), (fn, tp) = np.sum(matrices, axis=0).tolist()
        counts = Confusion(tp=tp, fp=fp, fn=fn, tn=tn, words=adults.words)
        matrix.show(counts)
        for metric, curve in curves.items():
            curve.show(metric_by_fold(metric, threshold), depth)
        accuracy, auc, f1 = (decimal(metric_by_fold(metric, threshold)[depth - 1].mean()) for metric in curves)
        return (
            f"At depth {depth}, the five trees (one for each fold) give {describe_cells(counts, 'tp', 'fp')}. "
            f"The mean accuracy is {accuracy}, the mean AUC is {auc} and the mean F1 is {f1}."
        )

    controls = {
        "depth": Slider("Depth", 5, DEPTHS[0], DEPTHS[-1]),
        "threshold": Slider("Threshold", 0.5, 0.1, 0.5, 0.05),
    }
    handles = [DragHandle(metric, "point", "depth", x=DEPTHS) for metric in curves]
    return Lab(Scene(controls, page, curves | {"matrix": matrix}, update, handles))


@cache
def held_out_scores() -> dict[int, list[Scores]]:
    """For each depth, the scores that a tree gives each held-out fold of the heart data's validation set."""
    from sklearn.impute import SimpleImputer
    from sklearn.model_selection import StratifiedKFold
    from sklearn.tree import DecisionTreeClassifier

    heart = datasets.heart()
    rows = heart.table["part"] == "validation"
    features, actual = heart.features[rows].to_numpy(), heart.actual[rows]
    results: dict[int, list[Scores]] = {depth: [] for depth in DEPTHS}
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(features, actual):
        filled = SimpleImputer(strategy="median").fit(features[train]).transform(features)
        for depth in DEPTHS:
            tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(filled[train], actual[train])
            results[depth].append(Scores(actual[test], tree.predict_proba(filled[test])[:, 1]))
    return results


def counts_above(threshold: float, fold: Scores) -> Confusion:
    """Like scikit-learn's `predict`, this does not flag a score that equals the threshold."""
    return fold.at(np.nextafter(threshold, 1))


@cache
def metric_by_fold(metric: str, threshold: float) -> Floats:
    """A row for each depth, and a column for each fold."""

    def measure(fold: Scores) -> float:
        return fold.auc if metric == "auc" else float(getattr(counts_above(threshold, fold), metric))

    return np.array([[measure(fold) for fold in folds] for folds in held_out_scores().values()])


def depth_curve(metric: str, limits: tuple[float, float], baseline_name: str, baseline: float, ax: Axes) -> Drawing:
    """A metric's mean at each depth. `show(metric_by_fold, depth)` marks one depth, with a dot for each fold."""
    name = "accuracy" if metric == "accuracy" else metric.upper()
    style.label_axes(ax, "depth of the tree", name, xlim=(0.4, DEPTHS[-1] + 0.6), xticks=DEPTHS, ylim=limits)
    ax.set_yticks([tenth / 10 for tenth in range(10) if limits[0] <= tenth / 10 <= limits[1]])
    baseline_line = ax.axhline(baseline, linewidth=1, **style.LINE_STYLES[1])
    moving: Parts = {
        "title": ax.title,
        "means": style.add_line(ax, linewidth=1.8, **style.METRIC_STYLES[metric]),
        "folds": style.add_line(ax, marker="o", linestyle="", color=style.MUTED, markersize=3, zorder=7),
        "point": style.add_star(ax),
    }
    key = {"mean": moving["point"], "one fold": moving["folds"]}
    if is_phone := isinstance(ax, PhoneAxes):  # the first two panels explain one marker each
        key = {label: key[label] for label in {"accuracy": ["mean"], "auc": ["one fold"]}.get(metric, [])}
    style.add_key(ax, key | {baseline_name: baseline_line})
    separator = "\n" if is_phone else " "

    def show(values: Floats, depth: int) -> None:
        means = values.mean(axis=1)
        best = (str(each) for each, mean in zip(DEPTHS, means, strict=True) if mean == means.max())
        ax.title.set_text(f"Best {name}:{separator}depth {' or '.join(best)}")
        moving["means"].set_data(DEPTHS, means)
        moving["folds"].set_data([depth + 0.5] * FOLDS, values[depth - 1])
        moving["point"].set_data([depth], [means[depth - 1]])

    return Drawing(ax, f"A line shows the mean {name} at each depth, and a dot shows each fold.", moving, show)
