"""A new penguin, classified by one lazy learner and two eager ones."""

import math
from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from edumetrics import datasets, plots
from edumetrics._frames.controls import DragHandle, Slider
from edumetrics._frames.scene import JsRenderer, Scene
from edumetrics._types import Booleans, Floats
from edumetrics.labs.lab import Lab
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel, resizable
from edumetrics.plots.style import INK, MUTED, POSITIVE, highlight

MASS, DEPTH = (2.3, 6.7), (12.3, 22.9)  # in kg and mm: about five standard deviations each, so near looks near
NAMES = {"knn": "k-NN", "tree": "Tree", "naive_bayes": "Naive Bayes"}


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
    known, female = known_penguins()
    return models[name].fit(scaled(known), female)


@lru_cache(maxsize=1)  # the picture, the sentence and the goal all ask
def classify(mass: float, depth: float, k: int) -> tuple[dict[str, float], Any]:
    """Each learner's score for a new penguin, and the numbers of its k nearest neighbours."""
    (known, female), new = known_penguins(), scaled([[mass, depth]])
    distances = (scaled(known - [mass, depth]) ** 2).sum(axis=1)
    nearest = np.floor(distances * 1e9).argsort(kind="stable")[:k]  # of two as near, the first in the table
    eager = {name: fitted(name).predict_proba(new)[0, 1] for name in ("tree", "naive_bayes")}
    return {"knn": female[nearest].mean()} | eager, nearest


@resizable
def learners(*, max_width: float = math.inf) -> Lab:
    """Move a new penguin among 84 known ones, and see how each learner scores it."""
    known, female = known_penguins()
    page = Page([Panel(200, 215, left=36, right=5)] * 3, max_width=max_width)

    def regions(name: str, model: Any, ax: Axes) -> Drawing:
        drawing = plots.scatter(known, female, labels=("body mass (kg)", "bill depth (mm)"), title=NAMES[name], ax=ax)
        shade_positive_region(ax, model)
        drawing.moving = {"title": ax.title, "point": highlight(ax)}
        return drawing

    @cache
    def knn_regions(k: int) -> Drawing:
        drawing = regions("knn", fitted("knn", k), page.new_axes(0))
        (rings,) = drawing.ax.plot([], [], "o-", color=MUTED, mec=INK, lw=0.5, markersize=8, fillstyle="none", zorder=5)
        rings.set_markevery(slice(1, None, 2))  # the line returns to the star between neighbours
        drawing.moving["neighbours"] = rings
        return drawing

    drawings = {
        "knn": knn_regions(5),
        "tree": regions("tree", fitted("tree"), page.axes[1]),
        "naive_bayes": regions("naive_bayes", fitted("naive_bayes"), page.axes[2]),
    }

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
            f"For a penguin of {mass:g} kg with a bill {depth:g} mm deep, the females among its nearest neighbours "
            f"number {female[nearest].sum()} out of {k}, so k-NN says {knn}. "
            f"The tree says {tree}, and naive Bayes says {naive_bayes}."
        )

    controls = {
        "mass": Slider("Body mass (kg)", 4.45, 2.5, 6.5, 0.05),
        "depth": Slider("Bill depth (mm)", 16.7, 13, 22, 0.1),
        "k": Slider("Neighbours, k", 5, 1, 25, 2),
    }
    grips = [DragHandle(name, "point", "mass", x=controls["mass"].positions) for name in NAMES]
    grips += [DragHandle(name, "point", "depth", y=controls["depth"].positions) for name in NAMES]
    return Lab(
        Scene(
            controls,
            page,
            drawings,
            update,
            grips,
            js_renderer=JsRenderer("learners", what_was_learned, background_control="k"),
        )
    )


def what_was_learned() -> dict[str, Any]:
    (known, female), tree, bayes = known_penguins(), fitted("tree").tree_, fitted("naive_bayes")
    nodes = {"left": tree.children_left, "right": tree.children_right, "score": tree.value[:, 0, 1]}
    nodes |= {"feature": tree.feature, "threshold": tree.threshold}
    return {
        "names": NAMES,
        "known": known.tolist(),
        "female": female.tolist(),
        "spread": known.std(axis=0).tolist(),
        "tree": {name: each.tolist() for name, each in nodes.items()},
        "bayes": list(zip(bayes.class_prior_, bayes.theta_.tolist(), bayes.var_.tolist(), strict=True)),
    }


def shade_positive_region(ax: Axes, model: Any) -> None:
    x, y = np.meshgrid(np.linspace(*MASS, 90), np.linspace(*DEPTH, 90))
    scores = model.predict_proba(scaled(np.column_stack([x.ravel(), y.ravel()])))[:, 1].reshape(x.shape)
    ax.contourf(x, y, scores, levels=[0.5 - 1e-9, 2], colors=[POSITIVE.tint])
    ax.contour(x, y, scores, levels=[0.5 - 1e-9], colors=[MUTED], linewidths=0.8)
    ax.set(xlim=MASS, ylim=DEPTH)
