"""A new penguin, classified by k-nearest neighbours, a decision tree and naive Bayes."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from edumetrics import datasets, plots
from edumetrics._types import Booleans, Floats
from edumetrics.labs.lab import NO_LIMIT, DragHandle, JsRenderer, Lab, Page, Panel, PhonePanel, Scene, Slider, resizable
from edumetrics.plots import Drawing, style

# In kg and mm. Each covers about five standard deviations, so that the nearest neighbours also look nearest.
MASS_RANGE, DEPTH_RANGE = (2.3, 6.7), (12.3, 22.9)
RING: dict[str, Any] = {"marker": "o", "markersize": 8, "fillstyle": "none", "mec": style.INK}
NAMES = {"knn": "k-NN", "tree": "Tree", "naive_bayes": "Naive Bayes"}


@resizable
def learners(*, max_width: float = NO_LIMIT) -> Lab:
    """Move a new penguin among 84 known ones, and see how three classifiers score it.

    Parameters
    ----------
    max_width : float, optional
        The greatest width of a panel, in points. 294 suits a phone.

    Returns
    -------
    Lab
        Its controls are `mass`, `depth` (of the bill) and `k`.

    Examples
    --------
    >>> from edumetrics import labs
    >>> labs.learners().values
    {'mass': 4.45, 'depth': 16.7, 'k': 5}
    """
    known, is_female = known_penguins()
    phone = [
        [
            PhonePanel(136, 154, left=32, bottom=15, right=4, omits=["x label", "key"]),
            PhonePanel(136, 140, left=18, bottom=15, right=4, omits=["x label", "y label", "key"]),
        ],
        [PhonePanel(150, left=32, bottom=29, right=144)],
    ]
    page = Page([style.with_key(Panel(200, 215, left=36, right=5), rows=3)] * 3, phone=phone, max_width=max_width)

    @cache
    def knn_regions(k: int) -> Drawing:
        drawing = decision_regions(fitted("knn", k), page.new_axes(0), NAMES["knn"])
        # One line goes from the star to each neighbour and back, so every second point gets a ring.
        rings = RING | {"markevery": slice(1, None, 2)}
        drawing.moving["neighbours"] = style.add_line(drawing.ax, color=style.MUTED, linewidth=0.5, zorder=5, **rings)
        add_key(drawing, has_rings=True)
        return drawing

    drawings = {
        "knn": knn_regions(5),
        "tree": decision_regions(fitted("tree"), page.axes[1], NAMES["tree"]),
        "naive_bayes": decision_regions(fitted("naive_bayes"), page.axes[2], NAMES["naive_bayes"]),
    }

    add_key(drawings["tree"])
    add_key(drawings["naive_bayes"], has_rings=page.is_phone)  # a phone has one key for all three

    def update(mass: float, depth: float, k: int) -> str:
        scores, nearest = classify(mass, depth, k)
        drawings["knn"] = knn_regions(k)
        spokes = [point for index in nearest for point in ((mass, depth), known[index])]
        drawings["knn"].moving["neighbours"].set_data(np.transpose(spokes))
        for name, score in scores.items():
            drawings[name].moving["point"].set_data([mass], [depth])
            drawings[name].moving["title"].set_text(f"{NAMES[name]}: score {score:.2f}")
        knn, tree, naive_bayes = ("female" if score >= 0.5 else "male" for score in scores.values())
        return (
            f"The new penguin has a mass of {mass:g} kg and a bill depth of {depth:g} mm. "
            f"The share of females among its nearest neighbours is {is_female[nearest].sum()}/{k}, "
            f"so k-NN predicts {knn}. The tree predicts {tree}, and naive Bayes predicts {naive_bayes}."
        )

    controls = {
        "mass": Slider("Body mass (kg)", 4.45, 2.5, 6.5, 0.05),
        "depth": Slider("Bill depth (mm)", 16.7, 13, 22, 0.1),
        "k": Slider("Neighbours, k", 5, 1, 25, 2),
    }
    handles = [DragHandle(name, "point", "mass", x=controls["mass"].positions) for name in NAMES]
    handles += [DragHandle(name, "point", "depth", y=controls["depth"].positions) for name in NAMES]
    return Lab(Scene(controls, page, drawings, update, handles, JsRenderer("learners", model_parameters, "k")))


@cache
def known_penguins() -> tuple[Floats, Booleans]:
    """The mass and bill depth of every fourth penguin, and whether it is female."""
    penguins = datasets.penguins()
    return penguins.features[["body_mass_g", "bill_depth_mm"]].to_numpy()[::4] / [1000, 1], penguins.actual[::4]


def scaled(points: ArrayLike) -> Floats:
    return np.asarray(np.divide(points, known_penguins()[0].std(axis=0)))


@cache
def fitted(name: str, k: int = 5) -> Any:
    # Imported here, so that only this lab waits for scikit-learn.
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    models = {
        "knn": KNeighborsClassifier(k),
        "tree": DecisionTreeClassifier(max_depth=3, min_samples_leaf=5, random_state=0),
        "naive_bayes": GaussianNB(),
    }
    known, is_female = known_penguins()
    return models[name].fit(scaled(known), is_female)


@lru_cache(maxsize=1)  # the lab and its goal both call it for each frame
def classify(mass: float, depth: float, k: int) -> tuple[dict[str, float], Any]:
    """Each classifier's score for a new penguin, and the indexes of its k nearest neighbours."""
    known, is_female = known_penguins()
    distances = (scaled(known - [mass, depth]) ** 2).sum(axis=1)
    nearest = np.floor(distances * 1e9).argsort(kind="stable")[:k]  # a tie goes to the first in the table
    others = {name: fitted(name).predict_proba(scaled([[mass, depth]]))[0, 1] for name in ("tree", "naive_bayes")}
    return {"knn": is_female[nearest].mean()} | others, nearest


def model_parameters() -> dict[str, Any]:
    """What the JavaScript needs to classify a penguin."""
    known, is_female = known_penguins()
    tree, bayes = fitted("tree").tree_, fitted("naive_bayes")
    nodes = {"left": tree.children_left, "right": tree.children_right, "score": tree.value[:, 0, 1]}
    nodes |= {"feature": tree.feature, "threshold": tree.threshold}
    return {
        "names": NAMES,
        "known": known.tolist(),
        "female": is_female.tolist(),
        "spread": known.std(axis=0).tolist(),
        "tree": {name: each.tolist() for name, each in nodes.items()},
        "bayes": list(zip(bayes.class_prior_, bayes.theta_.tolist(), bayes.var_.tolist(), strict=True)),
    }


def decision_regions(model: Any, ax: Axes, title: str) -> Drawing:
    """The known penguins, with a shade over the region where the model predicts female."""
    drawing = plots.scatter(*known_penguins(), labels=("body mass (kg)", "bill depth (mm)"), title=title, ax=ax)
    x, y = np.meshgrid(np.linspace(*MASS_RANGE, 90), np.linspace(*DEPTH_RANGE, 90))
    scores = model.predict_proba(scaled(np.column_stack([x.ravel(), y.ravel()])))[:, 1].reshape(x.shape)
    ax.contourf(x, y, scores, levels=[0.5 - 1e-9, 2], colors=[style.CELL_STYLES["tp"].tint])
    ax.contour(x, y, scores, levels=[0.5 - 1e-9], colors=[style.MUTED], linewidths=0.8)
    ax.set(xlim=MASS_RANGE, ylim=DEPTH_RANGE)
    drawing.moving = {"title": ax.title, "point": style.add_star(ax)}
    return drawing


def add_key(drawing: Drawing, has_rings: bool = False) -> None:
    males, females, star, *_ = drawing.ax.lines
    shade = Patch(facecolor=style.CELL_STYLES["tp"].tint, edgecolor=style.MUTED)
    rings = {"neighbour": Line2D([], [], linestyle="", **RING)} if has_rings else {}
    key = {"new penguin": star, "predicts female": shade, **rings, "male": males, "female": females}
    style.add_key(drawing.ax, key, rows=3, handlelength=1.3, columnspacing=0.6)
