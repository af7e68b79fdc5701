"""The labs on imperfect labels, against scikit-learn and plain arithmetic."""

import numpy as np
import pytest
from sklearn import metrics as sk

from edumetrics import datasets, labs
from tests.labs.moves import point, tour
from tests.notebooks.prose import after


def test_agreement():
    lab, ratings = labs.agreement(), datasets.word_ratings().ratings
    for cut in range(-4, 4):
        first, second = cut >= ratings[:, :2].T
        agreed, chance, kappa = after(lab, cut=cut).drawings["trend"].moving["points"].get_ydata()
        assert (agreed, kappa) == pytest.approx((np.mean(first == second), sk.cohen_kappa_score(first, second)))
        assert (agreed - chance) / (1 - chance) == pytest.approx(kappa)
        shaded = [
            lab.drawings["pairs"].moving[side].get_bbox().count_contains(ratings[:, 1::-1])
            for side in ("first", "second")
        ]
        assert shaded == [np.sum(first & ~second), np.sum(second & ~first)]


def test_judge():
    lab = labs.judge()
    for values in tour(lab):
        rate, recall, specificity = values.values()
        reported = (rate * recall + (100 - rate) * (100 - specificity)) / 100
        assert point(lab.drawings["line"].moving["point"]) == pytest.approx((rate, reported))
        assert f"The judge flags {20 * reported:,.0f}:" in lab.summary
