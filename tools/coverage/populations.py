"""Simulated populations, for which the true value of each metric is known."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtr, ndtri

from edumetrics import MulticlassConfusion, Scores
from edumetrics._types import Booleans, Floats

SPREADS = {"wide positives": 3.0, "narrow positives": 0.5}  # the negatives have a standard deviation of 1
GRADE_EDGES = {"five grades": [-1.5, -0.5, 0.5, 1.5], "two grades": [0.0], "mostly tied": [2.0]}
SHAPES = ["equal spreads", *SPREADS, "some positives missed", *GRADE_EDGES]


class Model(NamedTuple):
    """A model whose scores have one of the `SHAPES`. `auc` is its AUC before any scores are rounded to grades."""

    shape: str
    auc: float

    @property
    def separation(self) -> float:
        return float(ndtri(self.auc) * np.hypot(1, SPREADS.get(self.shape, 1)))

    @property
    def edges(self) -> Floats:
        return np.array([self.separation / 2 + edge for edge in GRADE_EDGES[self.shape]])

    @property
    def true_auc(self) -> float:
        if self.shape not in GRADE_EDGES:
            return self.auc
        edges = np.concatenate([[-np.inf], self.edges, [np.inf]])
        positives, negatives = np.diff(ndtr(edges - self.separation)), np.diff(ndtr(edges))
        return float(positives @ (negatives.cumsum() - negatives / 2))

    def scores(self, actual: Booleans, noise: Floats) -> Scores:
        """The scores, from one standard normal number for each case."""
        if self.shape == "some positives missed":  # most positives are obvious, and the rest score as negatives do
            missed = 2 * (1 - self.auc)
            of_positives = np.where(ndtr(noise) < missed, ndtri(ndtr(noise) / missed), 100 + noise)
        else:
            of_positives = self.separation + SPREADS.get(self.shape, 1) * noise
        values = np.where(actual, of_positives, noise)
        return Scores(actual, self.edges.searchsorted(values) if self.shape in GRADE_EDGES else values)

    def probabilities(self, cases: int, prevalence: float, random: np.random.Generator) -> Scores:
        """A random test set. With equal spreads, its scores are calibrated probabilities."""
        actual = random.random(cases) < prevalence
        values = self.scores(actual, random.normal(size=cases)).values
        log_odds = self.separation * (values - self.separation / 2) / SPREADS.get(self.shape, 1) ** 2
        return Scores(actual, expit(log_odds + np.log(prevalence / (1 - prevalence))))


def class_shares(classes: int, accuracy: float, imbalance: float) -> Floats:
    """Each cell's share of a population in which the largest class is `imbalance` times the size of the smallest."""
    sizes = np.geomspace(imbalance, 1, classes)
    rows = np.where(np.eye(classes, dtype=bool), accuracy, (1 - accuracy) / (classes - 1))
    return np.asarray(rows * sizes[:, np.newaxis] / sizes.sum())


def as_matrix(cells: Floats) -> MulticlassConfusion:
    return MulticlassConfusion(list(range(len(cells))), cells.round().astype(np.int64))
