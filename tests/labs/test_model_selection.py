"""The labs on cross-validation, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from edumetrics import datasets, labs
from edumetrics.labs.model_selection import IS_SICK, PERSON, fold_of_each_visit
from edumetrics.practice.content import items_of
from tests.labs.moves import shown_counts, texts
from tests.notebooks.prose import after

HEART = datasets.heart()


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


def test_tree_depth_and_its_guess_match_a_grid_search():
    work = HEART.table["part"] == "validation"
    features, actual, folds = (
        HEART.features[work].to_numpy(),
        HEART.actual[work],
        StratifiedKFold(5, shuffle=True, random_state=0),
    )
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
