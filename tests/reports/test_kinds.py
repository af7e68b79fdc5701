"""Reports on a score for each class, on several labels for each case, and on ordered classes."""

import re
from itertools import product

import numpy as np
import pytest
from sklearn import metrics as sk

from edumetrics import Confusion, MulticlassConfusion, MulticlassScores, MultilabelConfusion, Scores
from edumetrics.reports import Report
from tests.reports.pages import rows_of, text_of
from tests.reports.test_sampling import CLASSES, GROUPS, GUESSED_TAGS, PROBABILITIES, TAGS, WEIGHTS

NAMES = np.array(["<b>", "cat", "dog"])


def estimates_of(report, model="the model"):
    table = report.table
    return table[(table["model"] == model) & (table["group"] == "(all)")].set_index("metric")["estimate"].to_dict()


def test_class_scores_have_scikit_learns_numbers_and_their_baselines():
    report = Report(MulticlassScores(NAMES[CLASSES], PROBABILITIES, NAMES, weights=WEIGHTS))
    given = {"sample_weight": WEIGHTS}
    expected = {
        "macro_auc": sk.roc_auc_score(CLASSES, PROBABILITIES, multi_class="ovr", **given),
        "weighted_auc": sk.roc_auc_score(CLASSES, PROBABILITIES, multi_class="ovr", average="weighted", **given),
        "top_2_accuracy": sk.top_k_accuracy_score(CLASSES, PROBABILITIES, k=2, **given),
        "log_loss": sk.log_loss(CLASSES, PROBABILITIES, **given),
        "auc of cat": sk.roc_auc_score(CLASSES == 1, PROBABILITIES[:, 1], **given),
        "macro_f1": sk.f1_score(CLASSES, PROBABILITIES.argmax(axis=1), average="macro", **given),
    }
    found = estimates_of(report)
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    shares, rows = np.bincount(CLASSES, WEIGHTS) / WEIGHTS.sum(), rows_of(report.html)["Estimate"]
    assert rows["top-2 accuracy"][2:] == ["0.667", f"{1 - shares.min():.3f}"]
    assert rows["log loss"][2:] == ["1.099", f"{sk.log_loss(CLASSES, [shares] * 90, **given):.3f}"]
    assert "<b>" not in report.html


def test_ties_an_empty_class_and_scores_that_are_not_probabilities():
    report = Report(MulticlassScores(list("abab"), [[2, 2, 0], [0, 3, 1], [5, 1, 1], [1, 1, 1]], list("abc")))
    text = text_of(report.html)
    for said in ("In 2 cases, “the model” gives its highest", "no actual cases: 'c'", "log loss is not shown"):
        assert said in text
    assert rows_of(report.html)["Estimate"]["macro AUC"][:2] == ["undefined", "undefined"]
    assert estimates_of(report)["top_1_accuracy"] == pytest.approx((1 / 2 + 2 + 1 / 3) / 4)
    assert not re.search(r"\bnan\b", text)


def test_class_scores_are_compared_by_name_whatever_the_order_of_their_columns():
    one, other = (MulticlassScores(NAMES[CLASSES], PROBABILITIES[:, ::step], NAMES[::step]) for step in (1, -1))
    report = Report({"one": one, "other": other})
    assert rows_of(report.html)["Difference in accuracy"]["one − other"][0] == "0.000"
    assert estimates_of(report, "one") == pytest.approx(estimates_of(report, "other"))


def test_label_sets_have_scikit_learns_numbers_and_their_baseline():
    tags = MultilabelConfusion.from_labels(TAGS, GUESSED_TAGS, weights=WEIGHTS)
    report = Report({"a": tags, "b": MultilabelConfusion.from_labels(TAGS, TAGS, weights=WEIGHTS)}, groups=GROUPS)
    found, tables, given = estimates_of(report, "a"), rows_of(report.html), {"sample_weight": WEIGHTS}
    for how, metric in product(("micro", "macro", "weighted", "samples"), ("precision", "recall", "f1")):
        theirs = getattr(sk, f"{metric}_score")(TAGS, GUESSED_TAGS, average=how, zero_division=np.nan, **given)
        assert found[f"{how}_{metric}"] == pytest.approx(theirs)
    for name, theirs in {"exact match": sk.accuracy_score, "Hamming loss": sk.hamming_loss}.items():
        expected = [f"{theirs(TAGS, each, **given):.3f}" for each in (GUESSED_TAGS, np.zeros_like(TAGS))]
        assert tables["Value"][name][::2] == expected
    assert found["fp of 1"] == pytest.approx(sk.multilabel_confusion_matrix(TAGS, GUESSED_TAGS, **given)[1, 0, 1])
    assert tables["Difference in exact match"]
    assert "“b” has more exact matches" in report.html
    north = sk.accuracy_score(TAGS[:34], GUESSED_TAGS[:34], sample_weight=WEIGHTS[:34])
    assert tables["Cases"]["north"][1].startswith(f"{north:.3f}")


def test_label_sets_that_are_worse_than_no_labels_get_a_warning():
    warnings = " ".join(Report(MultilabelConfusion.from_labels(TAGS, ~TAGS)).warnings)
    assert ("Exact match is below" in warnings, "Hamming loss is worse" in warnings) == (True, True)


@pytest.mark.filterwarnings("ignore:No case has")
def test_models_with_different_labels_are_refused():
    models = {name: MultilabelConfusion.from_labels([{"a"}, set()], [{"a"}, {name}]) for name in "ab"}
    with pytest.raises(ValueError, match="same labels="):
        Report(models)


def test_numbers_get_weighted_kappa_with_a_note_and_names_only_when_they_are_ordered():
    predicted, scale = PROBABILITIES.argmax(axis=1), np.array(["low", "middle", "high"])
    numbers = MulticlassConfusion.from_labels(CLASSES, predicted)
    names = MulticlassConfusion.from_labels(scale[CLASSES], scale[predicted], labels=scale)
    for report, has_note in [(Report(numbers), True), (Report(names, ordered=True), False)]:
        for weights in ("linear", "quadratic"):
            theirs = sk.cohen_kappa_score(CLASSES, predicted, weights=weights)
            assert rows_of(report.html)["Value"][f"{weights} weighted kappa"][0] == f"{theirs:.3f}"
        assert ("only if these numbers are grades" in report.html) == has_note
    for report in (Report(names), Report(numbers, ordered=False)):
        assert "linear_weighted_kappa" not in estimates_of(report)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (MulticlassConfusion.from_labels(list("abc"), list("abb")), "order of the classes"),
        (Scores([0, 1], [0.2, 0.7]), "needs a MulticlassConfusion"),
        (Confusion(tp=1, fp=1, fn=1, tn=1), "needs a MulticlassConfusion"),
    ],
)
def test_ordered_is_refused_where_there_is_no_scale(model, message):
    with pytest.raises(ValueError, match=message):
        Report(model, ordered=True)
