"""The labs and the picture for many classes, against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score, multilabel_confusion_matrix, precision_score, recall_score

from edumetrics import Confusion, MulticlassConfusion, datasets, labs, plots, practice
from tests.labs.moves import boxes_of, shown_counts, texts, tour
from tests.plots.legibility import misplaced_text
from tests.sweeps import size

ZOO = datasets.zoo()
CLASSES = sorted(set(ZOO.actual))


def written(value):
    return "undefined" if np.isnan(value) else f"{value:.3f}"


def tick_labels(ax):
    rows, columns = ([text.get_text() for text in each] for each in (ax.get_yticklabels(), ax.get_xticklabels()))
    assert rows == columns
    return rows


@pytest.mark.parametrize("model", ["knn", "tree"])
def test_one_vs_rest(model):
    lab, predicted = labs.one_vs_rest(), ZOO.predicted(model)
    lab.controls["model"].value = model
    whole, matrix = lab.drawings["whole"], confusion_matrix(ZOO.actual, predicted)
    for row, expected in enumerate(multilabel_confusion_matrix(ZOO.actual, predicted)):
        lab.controls["row"].value = row + 1
        assert lab.error is None
        assert shown_counts(lab.drawings["folded"]) == expected.ravel().tolist()
        assert texts(lab.drawings["folded"])["title"] == f"Positive: {CLASSES[row]}"
        coloured = dict.fromkeys(["tn", "fp", "fn", "tp"], 0)
        for (y, x), count in np.ndenumerate(matrix):
            text = whole.moving[f"{y} {x}"]
            assert int(text.get_text().removeprefix("TP ") or 0) == count
            under = [
                c for c in ("tp", "fp", "fn") if whole.moving[f"{c} box"].get_bbox().contains(*text.get_position())
            ]
            coloured[[*under, "tn"][0]] += count
        assert list(coloured.values()) == expected.ravel().tolist()
        for name, score in {"Precision": precision_score, "Recall": recall_score, "F1": f1_score}.items():
            value = score(ZOO.actual, predicted, average=None, zero_division=np.nan)[row]
            assert f"{name} is {written(value)}" in lab.summary
        assert len(lab.summary) <= 280
        assert misplaced_text(lab.figure, boxes_of(lab)) == []
    assert ("because nothing was flagged" in lab.summary) == (model == "tree")


def test_class_averages():
    lab = labs.class_averages()
    actual, predicted = np.divmod(np.arange(9), 3)
    for values in tour(lab):
        reptiles, score = values["reptiles"], {"recall": recall_score, "f1": f1_score}[values["metric"]]
        cells = [950, 30, 20, 30, 950, 20, 0.4 * reptiles, 0.4 * reptiles, 0.2 * reptiles]
        heights, weighted, micro = (
            score(actual, predicted, sample_weight=cells, average=how, zero_division=np.nan)
            for how in (None, "weighted", "micro")
        )
        averages = {"macro": heights.mean(), "weighted": weighted, "micro": micro}
        for how, weights in {"macro": [1, 1, 1], "weighted": [1000, 1000, reptiles]}.items():
            moving = lab.drawings[how].moving
            bars = [moving[name] for name in ("mammal", "bird", "reptile")]
            assert [bar.get_height() for bar in bars] == pytest.approx(np.nan_to_num(heights))
            assert [bar.get_width() for bar in bars] == pytest.approx(np.divide(weights, sum(weights)))
            assert moving["average"].get_ydata()[0] == pytest.approx(averages[how], nan_ok=True)
            assert moving["title"].get_text().endswith(written(averages[how]))
        lines, expected = lab.drawings["lines"], pytest.approx(list(averages.values()), nan_ok=True)
        assert lines.moving["points"].get_ydata() == expected
        assert [line.get_ydata()[reptiles // 10] for line in lines.ax.lines[:3]] == expected
        for how, value in averages.items():
            assert f"{how} {values['metric']} is {written(value)}" in lab.summary.lower()
        assert ("there are no reptiles" in lab.summary) == np.isnan(averages["macro"])


@pytest.mark.parametrize("metric", ["recall", "f1"])
def test_the_goal_agrees_with_the_figures_shown(metric):
    card = practice.goal("11-flatter")
    card.lab.controls["metric"].value = metric
    for reptiles, shown, reached in [(150, "0.898", False), (140, "0.901", True), (130, "0.904", False)]:
        card.lab.controls["reptiles"].value = reptiles
        assert (card.lab.summary.endswith(f"{shown}."), card.reached) == (True, reached)


def test_class_matrix_writes_the_counts_and_shades_by_row():
    drawing = plots.class_matrix(MulticlassConfusion.from_labels(ZOO.actual, ZOO.predicted("knn")))
    expected, shown = confusion_matrix(ZOO.actual, ZOO.predicted("knn")), np.zeros((7, 7))
    for text in drawing.ax.texts:
        x, y = text.get_position()
        shown[int(y), int(x)] = int(text.get_text())
    assert shown.tolist() == expected.tolist()
    assert np.asarray(drawing.ax.collections[0].get_array()) == pytest.approx(expected / expected.sum(axis=1)[:, None])
    assert [name.replace("\n", " ") for name in tick_labels(drawing.ax)] == CLASSES
    assert "93 of the 101" in drawing.description


ODD_LABELS = {
    "one": ["only"],
    "booleans": [False, True],
    "numbers": list(range(-1, 11)),
    "markup": ["$5 to $10", r"$\oops$", "<b>&", "_hidden"],
    "white space": ["a b", "a  b", "a\nb", "a\tb"],
    "alike but for the middle": [f"Customer complaint, type {number}, about late delivery" for number in range(12)],
    "wide": ["W" * 200 + letter for letter in "ABCDEFGHIJKL"],
    "wide, and few": ["W" * 12, "M" * 12],
    "outside the font": ["猫", "犬", "żółw", "🐢"],
}


# For a letter that its font lacks, matplotlib draws a box about as wide as the letter that a browser draws.
@pytest.mark.filterwarnings("error", "ignore:Glyph")
@pytest.mark.parametrize("count", size([888, 888_888], [0, 7, 888, 8_888, 888_888, 10**9]))
@pytest.mark.parametrize("labels", ODD_LABELS.values(), ids=ODD_LABELS)
def test_class_matrix_copes_with_odd_labels_and_large_counts(labels, count):
    drawing = plots.class_matrix(MulticlassConfusion(labels, np.full((len(labels), len(labels)), count)))
    assert len(set(tick_labels(drawing.ax))) == len(labels)
    assert misplaced_text(drawing.figure) == []


def test_class_matrix_keeps_text_as_typed_and_rounds_only_what_cannot_fit():
    few = plots.class_matrix(MulticlassConfusion(["$5 to $10", "<b>"], [[1_234_567, 0], [0, 1]]))
    assert (tick_labels(few.ax), few.ax.texts[0].get_text()) == (["$5 to $10", "<b>"], "1,234,567")
    assert "<b>" not in few._repr_mimebundle_()["text/html"]
    many = plots.class_matrix(MulticlassConfusion(range(12), np.diag([999, 1250_000, 9_960, 999_600] * 3)))
    assert [text.get_text() for text in many.ax.texts[:4]] == ["999", "1.2M", "10k", "1.0M"]


def test_class_matrix_refuses_what_it_cannot_draw():
    with pytest.raises(ValueError, match=r"13 classes.*limit for a picture is 12"):
        plots.class_matrix(MulticlassConfusion(range(13), np.eye(13)))
    for wrong in (np.eye(3), Confusion(tp=1, fp=1, fn=1, tn=1)):
        with pytest.raises(ValueError, match=r"MulticlassConfusion\.from_labels"):
            plots.class_matrix(wrong)
