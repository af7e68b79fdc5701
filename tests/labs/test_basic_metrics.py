"""Each lab's drawing and sentence, against values worked out separately."""

import re

import numpy as np
import pytest
from matplotlib.colors import to_hex
from scipy.stats import norm
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve

from edumetrics import datasets, labs
from edumetrics.plots.style import CELL_STYLES
from tests.labs.moves import point, shown_counts, texts, tour

MODELS = [(0.5, 0.5), (0.7, 0.1), (0.02, 1)]


def area(corners):
    x, y = np.transpose(corners)
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_learners():
    lab, penguins = labs.learners(), datasets.penguins().table[::4]
    known = np.column_stack([penguins["body_mass_g"] / 1000, penguins["bill_depth_mm"]])
    for values in tour(lab):
        new, k = (values["mass"], values["depth"]), values["k"]
        nearest = np.linalg.norm((known - new) / known.std(axis=0), axis=1).argsort()[:k]
        females = (penguins["sex"].to_numpy()[nearest] == "female").sum()
        ringed = lab.drawings["knn"].moving["neighbours"].get_xydata()[1::2]
        assert sorted(map(tuple, ringed)) == sorted(map(tuple, known[nearest]))
        assert {point(drawing.moving["point"]) for drawing in lab.drawings.values()} == {new}
        assert f"{females}/{k}, so k-NN predicts {'female' if 2 * females > k else 'male'}" in lab.summary


def test_sorting():
    lab, group = labs.sorting(), datasets.twenty_people()
    for values in tour(lab):
        done = values["people"]
        expected = np.bincount((2 * group.actual + (group.values >= 0.5))[:done], minlength=4).tolist()
        assert shown_counts(lab.drawings["matrix"]) == expected
        assert [len(lab.drawings["people"].moving[cell].get_xdata()) for cell in CELL_STYLES] == expected
        assert {0: "Nobody", 10: "(TP)", 20: "(TN)"}[done] in lab.summary


def test_counts():
    lab = labs.counts()
    for values in tour(lab):
        tn, fp, fn, tp = values.values()
        assert shown_counts(lab.drawings["matrix"]) == [tn, fp, fn, tp]
        totals = [int(texts(lab.drawings["totals"])[f"{row} caption"].split()[-1]) for row in range(4)]
        assert totals == [tn + fp, fn + tp, tn + fn, fp + tp]
        assert lab.drawings["totals"].moving["3 tp"].get_width() == tp / max(100, *totals)
        assert re.search(rf"{tn + tp} \w+ correct and {fp + fn} \w+ wrong" if any(totals) else "no cases", lab.summary)


def test_layouts():
    lab, group = labs.layouts(), datasets.twenty_people()
    for values in tour(lab):
        order = [True, False] if (values["positive"] == "sick") == (values["first"] == "positive") else [False, True]
        expected = confusion_matrix(group.actual, group.values >= 0.5, labels=order)
        expected = expected if values["rows"] == "actual" else expected.T
        for text in lab.drawings["theirs"].moving.values():
            assert expected[int(text.get_position()[1]), int(text.get_position()[0])] == int(text.get_text())
        row, column = np.argwhere(expected == 2)[0]
        assert f"{['top', 'bottom'][row]} {['left', 'right'][column]}" in lab.summary
        assert texts(lab.drawings["theirs"])["fn" if values["positive"] == "sick" else "fp"] == "2"


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy"])
def test_prevalence(metric):
    lab = labs.prevalence(metric)
    for values in tour(lab):
        sick = values["prevalence"] / 100
        weight = sick if metric == "accuracy" else 0.5 if sick else np.nan
        expected = [80 * weight + 90 * (1 - weight), 100 * (1 - weight)]
        assert lab.drawings["lines"].moving["points"].get_ydata() == pytest.approx(expected, nan_ok=True)
        assert lab.drawings["bars"].moving["0 tp"].get_width() == pytest.approx(
            0.8 * (sick if metric == "accuracy" else sick > 0)
        )
        both = f"{expected[0]:g}% for the test and {expected[1]:g}% for the baseline"
        assert ("undefined" if np.isnan(weight) else both) in lab.summary


def test_fractions():
    lab = labs.fractions()
    expected = {
        "precision": ("tp", "6 + 3", "0.667"),
        "recall": ("tp", "6 + 2", "0.750"),
        "specificity": ("tn", "9 + 3", "0.750"),
        "false_positive_rate": ("fp", "3 + 9", "0.250"),
    }
    for values in tour(lab):
        cell, bottom, value = expected[values["metric"]]
        fills = {to_hex(box.get_facecolor()) for box in lab.drawings["matrix"].ax.patches}
        assert [name for name, style in CELL_STYLES.items() if style.colour in fills] == [cell]
        assert texts(lab.drawings["formula"])["bottom"] == bottom
        assert value in lab.summary


def test_means():
    lab = labs.means()
    for values in tour(lab):
        precision, recall = values.values()
        f1 = 2 / (1 / precision + 1 / recall) if precision and recall else 0
        assert {point(drawing.moving["point"]) for drawing in lab.drawings.values()} == {(recall, precision)}
        assert f"mean is {(precision + recall) / 2:.3f} and F1 is {f1:.3f}" in lab.summary


def test_beta():
    lab = labs.beta()
    for values in tour(lab):
        weight = values["beta"] ** 2
        expected = [(1 + weight) / (1 / precision + weight / recall) for precision, recall in MODELS]
        bars = [part.get_width() for name, part in lab.drawings["bars"].moving.items() if "label" not in name]
        assert bars == pytest.approx(expected)
        recall, precision = lab.drawings["map"].moving["0.4"].get_xy()[:-2].T
        assert (1 + weight) / (1 / precision + weight / recall) == pytest.approx(0.4)
        assert f"Model {np.argmax(expected) + 1} has the highest value" in lab.summary


def test_roc_steps():
    lab, group = labs.roc_steps(), datasets.ten_people()
    fpr, tpr, _ = roc_curve(group.actual, group.values, drop_intermediate=False)
    for step in range(len(fpr)):
        lab.controls["step"].value = step
        drawn = lab.drawings["roc"].moving["curve"].get_xydata()
        assert drawn == pytest.approx(np.column_stack([fpr, tpr])[: step + 1])
        assert (f"true positive rate is {4 * tpr[step]:.0f}/4" if step else "Nobody is flagged") in lab.summary
    assert lab.controls["step"].max == len(fpr) - 1


def test_separation():
    lab = labs.separation()
    for values in tour(lab):
        expected = norm.cdf(values["separation"] / np.sqrt(2))
        assert area(lab.drawings["roc"].moving["area"].get_xy()) == pytest.approx(expected, abs=1e-3)
        assert f"The AUC is {expected:.3f}" in lab.summary


def test_pairs():
    lab, group = labs.pairs(), datasets.ten_people()
    for values in tour(lab):
        expected = roc_auc_score(group.actual, np.where(group.values == 0.6, values["score"], group.values))
        filled = sum(area(path.vertices) for path in lab.drawings["pairs"].moving["filled"].get_paths())
        assert filled / 24 == pytest.approx(expected)
        assert f"So the AUC is {expected:.3f}" in lab.summary
