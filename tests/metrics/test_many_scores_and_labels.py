"""A score for each class, several labels on one case, and ordered classes."""

import math
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.special import softmax
from sklearn import metrics

from edumetrics import MulticlassConfusion, MulticlassScores, MultilabelConfusion, bootstrap
from tests.sweeps import size

SEEDS = range(size(10, 200))
ANIMALS = np.array(["owl", "cat", "fox", "dog"])  # not in sorted order
TRUTH = ["cat", "dog", "fox", "cat"]
TABLE = np.array([[0.7, 0.2, 0.1], [0.5, 0.4, 0.1], [0.1, 0.3, 0.6], [0.4, 0.3, 0.3]])


def draw_scores(seed):
    random = np.random.default_rng(seed)
    actual = random.permutation(np.arange(80) % 7 % 4)
    weights = random.lognormal(size=80) if seed % 2 else None
    return actual, softmax(random.normal(size=(80, 4)) + np.eye(4)[actual], axis=1), weights


@pytest.mark.parametrize("seed", SEEDS)
def test_class_scores_equal_scikit_learns(seed):
    actual, table, weights = draw_scores(seed)
    many, given = MulticlassScores(ANIMALS[actual], table, ANIMALS, weights=weights), {"sample_weight": weights}
    for how in ("macro", "weighted"):
        theirs = metrics.roc_auc_score(actual, table, multi_class="ovr", average=how, **given)
        assert many.average("auc", how) == pytest.approx(theirs)
        theirs = metrics.average_precision_score(np.eye(4)[actual], table, average=how, **given)
        assert many.average("average_precision", how) == pytest.approx(theirs)
    for k in (1, 2, 3):
        assert many.top_k_accuracy(k) == pytest.approx(metrics.top_k_accuracy_score(actual, table, k=k, **given))
    assert many.log_loss == pytest.approx(metrics.log_loss(actual, table, **given))
    assert np.allclose(many.confusion.matrix, metrics.confusion_matrix(actual, table.argmax(axis=1), **given))
    assert np.allclose(
        many.one_vs_rest("fox").roc, metrics.roc_curve(actual == 2, table[:, 2], drop_intermediate=False, **given)
    )


@pytest.mark.parametrize("name", ["{}", "p_{}", "P({})", "score {}", "{}_prob", "pred_proba_{}"])
def test_named_columns_are_matched_by_name(name):
    frame = pd.DataFrame(TABLE, columns=[name.format(each) for each in ("cat", "dog", "fox")])
    for labels in permutations(["cat", "dog", "fox"]):
        assert MulticlassScores(TRUTH, frame, labels).per_class("auc") == {"cat": 0.75, "dog": 1, "fox": 1}


def test_numbered_columns_are_matched_by_name_or_refused():
    for names, labels in [(["p1", "p0", "p-1"], [-1, 0, 1]), (["p_11", "p_10", "p_1"], [1, 10, 11])]:
        frame = pd.DataFrame(TABLE[:, ::-1], columns=names)
        assert np.array_equal(MulticlassScores(np.take(labels, [0, 1, 2, 0]), frame, labels).probabilities, TABLE)
    with pytest.raises(ValueError, match="do not match the labels"):
        MulticlassScores([0, 1, 2, 0], pd.DataFrame(TABLE), [2, 1, 0])
    assert MulticlassScores(TRUTH, pd.DataFrame(TABLE), ["cat", "dog", "fox"]).top_k_accuracy(1) == 0.75


def test_tied_classes_share_the_last_place():
    actual, table, _ = draw_scores(0)
    table = table.round(1)
    orders = [list(order) for order in permutations(range(4))]
    for k in (1, 2):
        theirs = [metrics.top_k_accuracy_score(np.argsort(order)[actual], table[:, order], k=k) for order in orders]
        assert MulticlassScores(actual, table, range(4)).top_k_accuracy(k) == pytest.approx(np.mean(theirs))
    assert MulticlassScores([2, 1], np.full((2, 4), 0.25), range(4)).top_k_accuracy(1) == 0.25


def test_a_class_with_no_cases():
    many = MulticlassScores(["cat", "dog", "dog", "cat"], TABLE, ["cat", "dog", "fox"])
    assert math.isnan(many.average("auc"))
    assert "because for 'fox'" in repr(many.average("auc"))
    assert many.average("auc", "weighted") == (0.75 + 0.875) / 2
    assert many.confusion.matrix.tolist() == [[2, 0, 0], [1, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("scores", [100 * TABLE, np.log(TABLE), 0.9 * TABLE])
def test_only_log_loss_needs_rows_that_add_up_to_1(scores):
    many = MulticlassScores(TRUTH, scores, ["cat", "dog", "fox"])
    assert (many.top_k_accuracy(1), many.one_vs_rest("cat").auc, many.are_probabilities) == (0.75, 0.75, False)
    with pytest.raises(ValueError, match="row at position 0 adds up to"):
        many.log_loss  # noqa: B018


def test_rounded_probabilities_have_a_log_loss():
    assert MulticlassScores([0], [[0.33, 0.33, 0.33]], range(3)).log_loss == -math.log(0.33)


@pytest.mark.parametrize(
    ("table", "labels", "message"),
    [
        (TABLE, ["cat", "dog", "owl"], "'fox' at position 2, which is not a listed class"),
        (TABLE[:, :2], ["cat", "dog", "fox"], r"shape \(4, 2\)"),
        (TABLE, ["cat", "dog", "fox", "fox"], "repeated"),
        (np.where(TABLE == 0.2, np.nan, TABLE), ["cat", "dog", "fox"], "column of 'dog' has 1 missing value"),
        (np.where(TABLE == 0.2, np.inf, TABLE), ["cat", "dog", "fox"], "infinite"),
        (pd.DataFrame(TABLE, columns=["dog", "owl", "fox"]), ["cat", "dog", "fox"], "do not match the labels"),
    ],
)
def test_bad_class_scores_are_refused(table, labels, message):
    with pytest.raises(ValueError, match=message):
        MulticlassScores(TRUTH, table, labels)


def draw_label_sets(seed):
    random = np.random.default_rng(seed)
    actual = random.random((90, 4)) < [0.5, 0.3, 0.2, 0.2]
    return actual, actual ^ (random.random((90, 4)) < 0.15), random.lognormal(size=90) if seed % 2 else None


@pytest.mark.parametrize("seed", SEEDS)
def test_label_sets_equal_scikit_learns(seed):
    actual, predicted, weights = draw_label_sets(seed)
    sets, given = [[set(ANIMALS[row]) for row in each] for each in (actual, predicted)], {"sample_weight": weights}
    assert set() in sets[0]
    for cases in (sets, [pd.Series(map(list, each)) for each in sets], [actual, (1 * predicted).tolist()]):
        tags = MultilabelConfusion.from_labels(*cases, ANIMALS, weights=weights)
        assert tags.exact_match == pytest.approx(metrics.accuracy_score(actual, predicted, **given))
        assert tags.hamming_loss == pytest.approx(metrics.hamming_loss(actual, predicted, **given))
        matrices = [tags.one_vs_rest(label).matrix for label in ANIMALS]
        assert np.allclose(matrices, metrics.multilabel_confusion_matrix(actual, predicted, **given))
    for how in ("micro", "macro", "weighted", "samples"):
        theirs = metrics.precision_recall_fscore_support(actual, predicted, average=how, zero_division=np.nan, **given)
        assert [tags.average(name, how) for name in ("precision", "recall", "f1")] == pytest.approx(theirs[:3])


def test_other_forms_of_table():
    actual, predicted, _ = draw_label_sets(0)
    assert MultilabelConfusion.from_labels(csr_array(actual), csr_array(predicted)).hamming_loss == np.mean(
        actual != predicted
    )
    assert MultilabelConfusion.from_labels(1 * actual[:, :1], predicted[:, :1]).labels == [0]
    for form in (np.array, np.ndarray.tolist):
        with pytest.raises(ValueError, match="table == 1"):
            MultilabelConfusion.from_labels(form(2 * actual - 1), form(2 * predicted - 1))


def test_a_label_with_a_count_of_0_is_absent():
    tags = MultilabelConfusion.from_labels([{"a"}, {"a"}, {"z"}], [{"a"}, set(), {"z"}], counts=[2, 2, 0])
    assert (tags.labels, tags.hamming_loss) == (["a"], 0.5)


def test_a_per_case_average_says_what_it_left_out():
    tags = MultilabelConfusion.from_labels([{"a"}, set(), {"b"}], [{"a"}, set(), set()])
    assert repr(tags.average("f1", "samples")).startswith(
        "per-case F1: 0.500\ncases left out, because it is undefined for them: 1"
    )


def test_label_sets_follow_the_label_rule():
    with pytest.warns(UserWarning, match="merged"):
        assert (
            MultilabelConfusion.from_labels([["cat", "dog"], ["dog"]], [["Cat", "dog", "dog"], ["DOG"]]).exact_match
            == 1
        )
    with pytest.warns(UserWarning, match="No case has 'owl'"):
        assert MultilabelConfusion.from_labels([{"cat"}, {"dog"}], [{"cat", "owl"}, {"dog"}]).hamming_loss == 1 / 6
    assert MultilabelConfusion.from_labels([[1, 2], [2, 3]], [[1, 2], [1, 3]]).labels == [1, 2, 3]


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (["cat|dog", "dog"], "each case needs a set or a list"),
        ([{"cat"}, None], "None at position 1"),
        ([{"cats"}, {"dog"}], "'cats' is predicted, but no case has it"),
        ([{"I am not sure about this"}, {"dog"}], "is predicted, but no case has it"),
        ([{"NA"}, {"dog"}], "'NA' may mark a missing value"),
        ([{""}, {"dog"}], "missing"),
        ([{1}, {2}], "int and str"),
        ([{"cat"}], "2 rows and 1"),
        (np.array([[0.9, 0.2], [0.1, 0.8]]), "choose a threshold"),
    ],
)
def test_bad_label_sets_are_refused(predicted, message):
    with pytest.raises(ValueError, match=message):
        MultilabelConfusion.from_labels([{"cat", "dog"}, {"dog"}], predicted)


def test_counts_give_the_results_of_the_repeated_rows():
    (actual, table, _), (has, predicted, _), counts = draw_scores(0), draw_label_sets(0), np.arange(90) % 4

    def results(many, tags):
        resampled = [bootstrap(*each, resamples=100).interval for each in ((many, "log_loss"), (tags, "hamming_loss"))]
        return [many.average("auc"), many.top_k_accuracy(2), tags.average("f1", "samples"), *np.ravel(resampled)]

    rows, first_rows = np.arange(90).repeat(counts), np.arange(80).repeat(counts[:80])
    assert results(
        MulticlassScores(actual, table, range(4), counts=counts[:80]),
        MultilabelConfusion.from_labels(has, predicted, counts=counts),
    ) == pytest.approx(
        results(
            MulticlassScores(actual[first_rows], table[first_rows], range(4)),
            MultilabelConfusion.from_labels(has[rows], predicted[rows]),
        )
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("weighting", ["linear", "quadratic"])
def test_weighted_kappa_uses_the_whole_scale(seed, weighting):
    random = np.random.default_rng(seed)
    actual, weights = random.choice([0, 1, 4, 10], 60), random.lognormal(size=60) if seed % 2 else None
    predicted = np.where(random.random(60) < 0.5, actual, random.permutation(actual))
    theirs = metrics.cohen_kappa_score(actual, predicted, labels=range(11), weights=weighting, sample_weight=weights)
    names = np.array(list("kjihgfedcba"))
    for arguments in [
        (actual, predicted),
        (actual.astype(str), predicted.astype(str)),
        (names[actual], names[predicted], names),
    ]:
        classes = MulticlassConfusion.from_labels(*arguments, weights=weights)
        assert classes.weighted_kappa(weighting) == pytest.approx(theirs)


def test_weighted_kappa_never_guesses_the_order():
    pair = ["low", "medium", "high"], ["low", "high", "high"]
    with pytest.raises(ValueError, match="needs the order of the classes"):
        MulticlassConfusion.from_labels(*pair).weighted_kappa()
    with pytest.warns(UserWarning, match="counted as wrong"):
        classes = MulticlassConfusion.from_labels(["1", "2", "3"], ["1", "?", "3"], other_answers="wrong")
    with pytest.raises(ValueError, match="no place on the scale"):
        classes.weighted_kappa()
    with pytest.raises(ValueError, match="needs the order of the classes"):
        MulticlassScores(pair[0], TABLE[:3], sorted(pair[0])).confusion.weighted_kappa()
    from_scores = MulticlassScores([1, 2, 5, 1], TABLE, [5, 1, 2]).confusion
    assert from_scores.weighted_kappa() == pytest.approx(
        MulticlassConfusion.from_labels([1, 2, 5, 1], [5, 5, 2, 5]).weighted_kappa()
    )
    assert math.isnan(MulticlassConfusion.from_labels([2, 2], [2, 2]).weighted_kappa())
