"""The labs on rare positives and the PR curve, against values worked out separately."""

from itertools import product

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from scipy import ndimage
from sklearn.metrics import average_precision_score, confusion_matrix, precision_recall_curve, roc_auc_score

from edumetrics import Scores, datasets, labs, plots, practice
from edumetrics.plots.page import Page
from edumetrics.plots.style import CELL_STYLES, SQUARE_PANEL
from tests.labs.moves import point, shown_counts, texts, tour
from tests.notebooks.prose import after
from tests.plots.legibility import misplaced_text
from tests.sweeps import size

HEART = datasets.heart()


def marks_in(drawing):
    """The centre of every mark in each cell's colour, found in the pixels, since the marks are dots on lines."""
    drawing.figure.set_dpi(144)
    canvas = FigureCanvasAgg(drawing.figure)
    canvas.draw()
    left, bottom, right, top = drawing.ax.bbox.extents.round().astype(int)
    pixels = np.asarray(canvas.buffer_rgba())[::-1][bottom:top, left:right, :3] / 255
    drawing.figure.set_dpi(72)
    found = {}
    for cell, style in CELL_STYLES.items():
        inked = ndimage.binary_erosion(np.abs(pixels - to_rgb(style.colour)).max(axis=2) < 0.01)
        blobs, number = ndimage.label(inked)
        found[cell] = [(x.start, y.start) for y, x in ndimage.find_objects(blobs, number)]
    return found


def test_base_rate_starts_at_the_mammogram():
    lab = labs.base_rate()
    assert shown_counts(lab.drawings["matrix"]) == [901, 89, 1, 9]
    with matplotlib.rc_context({"lines.scale_dashes": False}):
        assert [len(each) for each in marks_in(labs.base_rate().drawings["crowd"]).values()] == [901, 89, 1, 9]


def test_base_rate():
    lab = labs.base_rate()
    for values in tour(lab, at_most=size(8, None)):
        sick, recall, fpr = (value / 100 for value in values.values())
        tn, fp, fn, tp = counts = shown_counts(lab.drawings["matrix"])
        shares = [(1 - sick) * (1 - fpr), (1 - sick) * fpr, sick * (1 - recall), sick * recall]
        assert counts == pytest.approx(np.multiply(shares, 1000), abs=0.5)
        found = marks_in(lab.drawings["crowd"])
        assert [len(each) for each in found.values()] == counts
        assert max(found["tn"] + found["fn"], default=(0, 0)) < min(found["tp"] + found["fp"], default=(np.inf, 0))
        assert texts(lab.drawings["crowd"]) == {"left": f"{tn + fn:,} not flagged", "right": f"{tp + fp:,} flagged"}
        assert f"Precision is {f'{tp / (tp + fp):.3f}' if tp + fp else 'undefined, because'}" in lab.summary
        assert f"NPV is {f'{tn / (tn + fn):.3f}' if tn + fn else 'undefined, because'}" in lab.summary


def test_rarity():
    lab, scores = labs.rarity(), datasets.simulated(2, each=10_000)
    for values in tour(lab):
        copies, pr = values["negatives"], lab.drawings["pr"]
        cases = {"y_true": scores.actual, "sample_weight": np.where(scores.actual, 1, copies)}
        tn, fp, fn, tp = confusion_matrix(y_pred=scores.values >= values["threshold"], **cases).ravel()
        average = average_precision_score(y_score=scores.values, **cases)
        assert point(lab.drawings["roc"].moving["point"]) == pytest.approx((fp / (fp + tn), tp / (tp + fn)))
        star = (tp / (tp + fn), tp / (tp + fp) if tp + fp else np.nan)
        assert point(pr.moving["point"]) == pytest.approx(star, nan_ok=True)
        assert pr.moving["baseline"].get_ydata() == pytest.approx([1 / (1 + copies)] * 2)
        recall, precision = pr.moving["curve"].get_data()
        assert np.trapezoid(precision, recall) == pytest.approx(average, abs=0.004)
        assert f"AUC is {roc_auc_score(y_score=scores.values, **cases):.3f}" in lab.summary
        assert f"average precision is {average:.3f}" in lab.summary
        assert ("undefined, because nothing was flagged" in lab.summary) == (tp + fp == 0)
        assert len(lab.summary) <= 280


def test_random_samples_behave_as_the_copies_do():
    """With new random negatives in place of copies, the AUC still stays the same and average precision falls."""
    lab = labs.rarity()
    for random, copies in product(map(np.random.default_rng, range(10)), (1, 100)):
        actual = np.arange(1000 * (1 + copies)) < 1000
        sample = Scores(actual, random.normal(2 * actual))
        shown = float(after(lab, negatives=copies).drawings["pr"].ax.get_title().split()[-1])
        assert (sample.auc, sample.average_precision) == pytest.approx((0.921, shown), abs=0.04)


def test_the_goal_has_one_answer():
    card = practice.goal("07-even")
    reached = []
    for recall in (0, 90, 100):
        for fpr in (0, 4, 5, 6):
            after(card.lab, prevalence=5, recall=recall, fpr=fpr)
            reached += [(recall, fpr)] * card.reached
    assert reached == [(100, 5)]


def area_of_steps(line):
    recall, precision = line.get_data()
    assert line.get_drawstyle() == "steps-pre"
    return np.diff(recall) @ precision[1:]


@pytest.mark.parametrize(
    "scores",
    [datasets.ten_people(), HEART.scores(), HEART.scores("knn"), Scores([1, 0, 0, 0], [0.5] * 4)],
    ids=["ten", "logistic", "tied", "constant"],
)
def test_the_area_under_the_steps_is_the_average_precision(scores):
    drawing = plots.pr(scores, 0.5)
    curve, baseline = drawing.ax.lines[0], drawing.ax.lines[-2]
    precision, recall, _ = precision_recall_curve(scores.actual, scores.values)
    assert set(map(tuple, curve.get_xydata()[1:])) <= set(zip(recall, precision, strict=True))
    assert area_of_steps(curve) == pytest.approx(average_precision_score(scores.actual, scores.values))
    assert baseline.get_ydata() == pytest.approx([scores.actual.mean()] * 2)
    flagged = scores.values >= 0.5
    assert point(drawing.moving["point"]) == (flagged[scores.actual].mean(), scores.actual[flagged].mean())


def test_pr_thins_a_million_cases():
    random = np.random.default_rng(0)
    actual = random.random(1_000_000) < 0.1
    scores = Scores(actual, random.normal(actual))
    curve = plots.pr(scores).ax.lines[0]
    assert len(curve.get_xdata()) <= 2003
    assert area_of_steps(curve) == pytest.approx(scores.average_precision, abs=0.001)


def test_pr_with_one_class():
    none, every = Scores([0, 0], [0.2, 0.7]), Scores([1, 1], [0.2, 0.7])
    assert [text.get_text() for text in plots.pr(none, 0.5).ax.texts] == ["undefined:\nthere are no actual positives"]
    assert area_of_steps(plots.pr(every, 0.5).ax.lines[0]) == 1
    mixed = plots.pr({"none": none, "every": every}, 0.5)
    assert "none (AP undefined, baseline 0.000); every (AP 1.000, baseline 1.000)" in mixed.description


@pytest.mark.parametrize("own_axes", [False, True])
def test_pr_keeps_long_and_odd_names_apart(own_axes):
    names = ["_$2 to $3", *(f"GradientBoostingClassifier(max_depth={depth}, random_state=0)" for depth in range(6))]
    drawing = plots.pr(dict.fromkeys(names, HEART.scores()), ax=Page([SQUARE_PANEL]).axes[0] if own_axes else None)
    labels = [text.get_text() for text in drawing.ax.get_legend().get_texts()]
    assert (len(labels), labels[0]) == (7, "_$2 to $3 (AP 0.275)")
    assert misplaced_text(drawing.figure) == []


@pytest.mark.parametrize("given", [{}, [0.2, 0.7], {"tree": [0.2, 0.7]}])
def test_pr_says_what_to_pass(given):
    with pytest.raises(ValueError, match=r"Pass Scores\(actual, scores\)"):
        plots.pr(given)
