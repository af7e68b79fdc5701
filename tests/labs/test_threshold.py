import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from edumetrics import Scores, datasets, labs
from tests.labs.moves import boxes_of, point, shown_counts, texts, tour
from tests.plots.legibility import misplaced_text

RANDOM = np.random.default_rng(0)
SAMPLES = {
    "heart": datasets.heart().scores(),
    "spam": datasets.spam().scores("naive_bayes"),
    "cancer": datasets.cancer().scores("tree"),
    "twenty": datasets.twenty_people(),
    "ends": Scores([0, 1, 0, 1], [0, 1, 1, 0.3]),
    "margins": Scores(RANDOM.random(200) < 0.3, RANDOM.normal(-40, 300, 200)),
    "tiny": Scores([0, 1, 0], [0.0004, 0.003, 0.001]),
    "constant": Scores([0, 1], [7, 7]),
    "one class": Scores([0, 0], [0.2, 0.7]),
}


@pytest.mark.parametrize("scores", SAMPLES.values(), ids=SAMPLES)
def test_every_view_follows_the_threshold(scores):
    lab, flagged = labs.threshold(scores), []
    for values in tour(lab):
        cut = values["threshold"]
        tn, fp, fn, tp = confusion_matrix(scores.actual, scores.values >= cut, labels=[False, True]).ravel().tolist()
        recall = tp / (tp + fn) if tp + fn else np.nan
        assert shown_counts(lab.drawings["matrix"]) == [tn, fp, fn, tp]
        assert point(lab.drawings["cases"].moving["threshold"])[0] == cut
        assert point(lab.drawings["roc"].moving["point"]) == pytest.approx((fp / (fp + tn), recall), nan_ok=True)
        assert texts(lab.drawings["precision"])["bottom"] == f"{tp:,} + {fp:,}"
        assert texts(lab.drawings["recall"])["bottom"] == f"{tp:,} + {fn:,}"
        for count, name in ((tp, "true positive"), (fn, "false negative"), (fp, "false positive")):
            assert f" {count:,} {name}" in lab.summary
        assert misplaced_text(lab.figure, boxes_of(lab)) == []
        flagged.append(tp + fp)
    assert (flagged[0], flagged[-1]) == (len(scores), 0)
    assert "Precision is undefined, because nothing was flagged." in lab.summary


def test_float_noise_from_the_browser_is_rounded_away():
    lab = labs.threshold(SAMPLES["ends"])
    lab.controls["threshold"].value = 0.1 + 0.2
    assert shown_counts(lab.drawings["matrix"]) == [1, 1, 0, 2]


def test_only_the_views_asked_for_appear():
    assert list(labs.threshold(show=("cases", "matrix")).drawings) == ["cases", "matrix"]
    assert list(labs.threshold(show="formulas", metrics=["f1"]).drawings) == ["f1"]
    counted = texts(labs.threshold(SAMPLES["twenty"], show=["cases"]).drawings["cases"])
    assert (counted["fn count"], counted["fp count"]) == ("← false negatives: 2", "false positives: 3 →")


def test_labels_stay_text():
    lab = labs.threshold(Scores(["<b>", "$5 to $9"], [0.2, 0.7], positive="<b>"))
    assert "<b>" not in lab.widget.children[-1].html
    assert "$5 to $9" in lab.widget.children[-1].html


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"show": ["rock"]}, "no view"),
        ({"show": []}, "No view"),
        ({"scores": [0.1]}, "Scores"),
        ({"start": 3}, "0 to 1"),
    ],
)
def test_unusable_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        labs.threshold(**arguments)
