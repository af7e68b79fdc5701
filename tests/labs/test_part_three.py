"""The numbers that Part III's labs draw, against scikit-learn."""

from itertools import product

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from edumetrics import Scores, datasets, labs
from edumetrics.datasets.simulations import EQUAL_WITHIN, rate_gaps, two_group_counts
from edumetrics.labs.model_selection import IS_SICK, PERSON, fold_of_each_visit
from edumetrics.practice.content import items_of
from tests.labs.moves import boxes_of, misplaced_text, point, shown_counts, texts, tour
from tests.notebooks.prose import after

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
    with pytest.warns(UserWarning, match="missing for 1"):
        lab = labs.by_group(scores, names, start=2)
    assert [rates_in(lab, row)[0] for row in range(4)] == ["undefined", "0.500", "undefined", "1.000"]
    assert "Recall is undefined where there are no positives." in lab.summary
    assert [fault for _ in tour(lab) for fault in misplaced_text(lab.figure, boxes_of(lab))] == []
    with pytest.raises(ValueError, match="room for 6"):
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


@pytest.mark.parametrize(
    ("way", "recalls"),
    [("at random", ["undefined"] + ["1.000"] * 4), ("stratified", ["1.000"] * 5), ("by person", ["0.000"] * 5)],
)
def test_cross_validation(way, recalls):
    folds, lab = fold_of_each_visit(way), after(labs.cross_validation(), way=way)
    assert np.bincount(folds).tolist() == [6] * 5
    assert (np.bincount(folds[IS_SICK]).tolist() == [2] * 5) == (way != "at random")
    assert [text.split()[-1] for text in texts(lab.drawings["recalls"]).values()] == recalls
    for fold in range(5):
        rings = after(lab, fold=fold + 1).drawings["folds"].moving["rings"].get_xdata()
        assert sorted(rings) == sorted(folds[(folds != fold) & np.isin(PERSON, PERSON[folds == fold])])


def test_tree_depth_and_its_guess_are_a_grid_searchs():
    work = HEART.table["part"] == "validation"
    features, actual, folds = HEART.features[work], SICK_ADULTS[work], StratifiedKFold(5, shuffle=True, random_state=0)
    tree, depth = (
        make_pipeline(SimpleImputer(strategy="median"), DecisionTreeClassifier(random_state=0)),
        "decisiontreeclassifier__max_depth",
    )
    scoring = {"accuracy": "accuracy", "auc": "roc_auc", "f1": "f1"}
    search = GridSearchCV(tree, {depth: range(1, 11)}, scoring=scoring, refit="accuracy", cv=folds).fit(
        features, actual
    )
    lab = labs.tree_depth()
    for metric in scoring:
        np.testing.assert_allclose(
            lab.drawings[metric].moving["means"].get_ydata(), search.cv_results_[f"mean_test_{metric}"]
        )
    assert search.predict(features)[actual].sum() == items_of("14")["14-winner"].truth
    chances = cross_val_predict(tree.set_params(**{depth: 4}), features, actual, cv=folds, method="predict_proba")[:, 1]
    shown = shown_counts(after(lab, depth=4, threshold=0.15).drawings["matrix"])
    assert shown == sk.confusion_matrix(actual, chances > 0.15).ravel().tolist()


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
        assert lab.summary.endswith(f"reports {20 * reported:,.0f}.")
