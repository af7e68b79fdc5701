"""A new penguin, classified by one lazy learner and two eager ones."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from edumetrics import datasets, plots
from edumetrics.labs.controls import slider
from edumetrics.labs.lab import Lab
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.style import INK, MUTED, POSITIVE, highlight

MASS, DEPTH = (2.3, 6.7), (12.3, 22.9)  # in kg and mm: about five standard deviations each, so near looks near
NAMES = {"knn": "k-NN", "tree": "Tree", "naive_bayes": "Naive Bayes"}


def learners() -> Lab:
    """Move a new penguin among 84 known ones, and see how each learner scores it."""
    # Imported here, so that only this lab waits for scikit-learn.
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    penguins = datasets.penguins()
    known = penguins.features[["body_mass_g", "bill_depth_mm"]].to_numpy()[::4] / [1000, 1]
    female, scale = penguins.actual[::4], known.std(axis=0)
    models = {
        "knn": KNeighborsClassifier(),
        "tree": DecisionTreeClassifier(max_depth=3, min_samples_leaf=5, random_state=0),
        "naive_bayes": GaussianNB(),
    }
    page = Page([Panel(200, 215, left=36, right=5)] * 3)
    drawings: dict[str, Drawing] = {}

    def fit_and_draw(name: str, ax: Axes) -> None:
        ax.clear()
        drawing = plots.scatter(known, female, labels=("body mass (kg)", "bill depth (mm)"), title=NAMES[name], ax=ax)
        shade_positive_region(ax, models[name].fit(known / scale, female), scale)
        drawing.moving = {"title": ax.title, "point": highlight(ax)}
        if name == "knn":
            rings = ax.plot(
                [], [], "o-", color=MUTED, mec=INK, linewidth=0.5, markersize=8, fillstyle="none", zorder=5
            )[0]
            rings.set_markevery(slice(1, None, 2))  # the line returns to the star between neighbours
            drawing.moving["neighbours"] = rings
        drawings[name] = drawing

    def update(mass: float, depth: float, k: int) -> str:
        if not drawings or k != models["knn"].n_neighbors:
            models["knn"].set_params(n_neighbors=k)
            for name, ax in zip(NAMES if not drawings else ["knn"], page.axes, strict=False):
                fit_and_draw(name, ax)
        new = np.array([[mass, depth]])
        nearest = models["knn"].kneighbors(new / scale, return_distance=False)[0]
        spokes = [point for index in nearest for point in (new[0], known[index])]
        drawings["knn"].moving["neighbours"].set_data(np.transpose(spokes))
        scores = {"knn": female[nearest].mean()}
        scores |= {name: models[name].predict_proba(new / scale)[0, 1] for name in ("tree", "naive_bayes")}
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
        "mass": slider("Body mass (kg)", 4.45, 2.5, 6.5, 0.05),
        "depth": slider("Bill depth (mm)", 16.7, 13, 22, 0.1),
        "k": slider("Neighbours, k", 5, 1, 25, 2),
    }
    return Lab(controls, page, drawings, update)


def shade_positive_region(ax: Axes, model: Any, scale: Any) -> None:
    x, y = np.meshgrid(np.linspace(*MASS, 90), np.linspace(*DEPTH, 90))
    scores = model.predict_proba(np.column_stack([x.ravel(), y.ravel()]) / scale)[:, 1].reshape(x.shape)
    ax.contourf(x, y, scores, levels=[0.5 - 1e-9, 2], colors=[POSITIVE.tint])
    ax.contour(x, y, scores, levels=[0.5 - 1e-9], colors=[MUTED], linewidths=0.8)
    ax.set(xlim=MASS, ylim=DEPTH)


def penguin_scores(mass: float, depth: float, k: int) -> dict[str, float]:
    lab = learners()
    for name, value in {"mass": mass, "depth": depth, "k": k}.items():
        lab.controls[name].value = value
    return {name: float(drawing.moving["title"].get_text()[-4:]) for name, drawing in lab.drawings.items()}
