"""The labs on groups, against scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn import metrics as sk

from edumetrics import Scores, datasets, labs
from edumetrics.datasets.simulations import EQUAL_WITHIN, rate_gaps, two_group_counts
from tests.labs.moves import boxes_of, shown_counts, texts, tour
from tests.notebooks.prose import after
from tests.plots.legibility import misplaced_text

HEART = datasets.heart()
AGE, SICK_ADULTS, SCORES = HEART.table["age"].to_numpy(), HEART.actual, HEART.scores().values


def rates_in(lab, row):
    shown = texts(lab.drawings["rates"])
    return [shown[f"{metric} {row}"] for metric in ("recall", "false_positive_rate", "precision")]


def rates_of(rows, threshold, weight=1):
    weights = np.where(SICK_ADULTS[rows], weight, 1)
    tn, fp, fn, tp = sk.confusion_matrix(SICK_ADULTS[rows], SCORES[rows] >= threshold, sample_weight=weights).ravel()
    return [f"{share:.3f}" for share in (tp / (tp + fn), fp / (fp + tn), tp / (tp + fp))]


@pytest.mark.parametrize("threshold", [0.03, 0.2])
def test_by_group(threshold):
    lab = after(labs.by_group(), threshold=threshold)
    for at, rows in enumerate([AGE < 50, (AGE >= 50) & (AGE < 65), AGE >= 65]):
        expected = sk.confusion_matrix(SICK_ADULTS[rows], SCORES[rows] >= threshold).ravel().tolist()
        assert (shown_counts(lab.drawings[f"matrix {at}"]), rates_in(lab, at)) == (expected, rates_of(rows, threshold))


def test_by_group_on_ones_own_cases():
    scores, names = Scores([1, 1, 0, 0, 1], [3, 1, 2, 0, 5]), ["A WIDE AND LONG NAME"] * 2 + ["$b$", "c", None]
    with pytest.warns(UserWarning, match="missing for 1") as caught:
        lab = labs.by_group(scores, names, start=2)
    assert caught[0].filename == __file__
    assert [rates_in(lab, row)[0] for row in range(4)] == ["undefined", "0.500", "undefined", "1.000"]
    assert "Recall is undefined where there are no actual positives." in lab.summary
    assert [fault for _ in tour(lab) for fault in misplaced_text(lab.figure, boxes_of(lab))] == []
    with pytest.raises(ValueError, match="the limit is 6"):
        labs.by_group(HEART.scores(), AGE)


def test_equalising_draws_the_real_groups_and_the_imagined_ones():
    lab, young = after(labs.equalising(), younger=0.05, older=0.2), AGE < 65
    assert [rates_in(lab, 0), rates_in(lab, 1)] == [rates_of(young, 0.05), rates_of(~young, 0.2)]
    odds = [SICK_ADULTS[rows].sum() / (~SICK_ADULTS[rows]).sum() for rows in (young, ~young)]
    assert rates_in(after(lab, alike=1), 1) == rates_of(young, 0.2, weight=odds[1] / odds[0])
    assert rates_in(after(lab, alike=2), 1) == rates_of(young, 0.2)


@pytest.mark.parametrize(("alike", "most"), [(0, 1), (1, 2), (2, 3)])
def test_how_many_rates_the_sliders_can_make_equal(alike, most):
    stops = labs.equalising().scene.controls["older"].positions
    gaps = [list(rate_gaps(*two_group_counts(*pair, alike)).values()) for pair in product(stops, stops)]
    assert np.sum(np.array(gaps) <= EQUAL_WITHIN, axis=1).max() == most
