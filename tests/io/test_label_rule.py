"""One rule for labels: each test runs on lists, and on a file that holds the same columns."""

import csv

import pytest
from sklearn import metrics as sk

from edumetrics import Confusion, MulticlassConfusion, Scores, compare_labels, read_classes, read_labels, read_scores

pytestmark = pytest.mark.filterwarnings("ignore:The spellings|.* of the answers in|'none' was taken")
READERS = {MulticlassConfusion.from_labels: read_classes, Confusion.from_labels: read_labels, Scores: read_scores}


@pytest.fixture(params=["lists", "file"])
def route(request, tmp_path):
    def count(actual, predicted, make=MulticlassConfusion.from_labels, **options):
        if request.param == "lists":
            return make(list(actual), list(predicted), **options)
        with (tmp_path / "cases.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("truth", "model"), *zip(actual, predicted, strict=True)])
        return READERS[make](tmp_path / "cases.csv", "truth", "model", **options)

    return count


@pytest.mark.parametrize("marker", ["#NULL!", "#VALUE!", "#DIV/0!", "#NAME?", "#NV", "Err:502", "NA", "nan", "None"])
def test_a_missing_value_is_not_a_class_unless_it_is_listed(route, marker):
    actual, predicted = [*"aabcbc", marker], [*"abbcac", marker]
    with pytest.raises(ValueError, match=r"missing.*labels="):
        route(actual, predicted)
    counts = route(actual, predicted, labels=[*"abc", marker])
    assert counts.kappa == pytest.approx(sk.cohen_kappa_score(actual, predicted))


def test_spreadsheet_errors_can_be_dropped(save):
    rows = ["a,a", "a,b", "b,b", "c,c", "b,a", "c,c", "#NULL!,#NULL!", "#VALUE!,#VALUE!", "#DIV/0!,#DIV/0!"]
    with pytest.warns(UserWarning, match="3 of the 9 rows"):
        assert read_classes(save("\n".join(["truth,guess", *rows])), drop_missing=True).kappa == 0.5


@pytest.mark.parametrize("marker", ["NA", "?", "None"])
def test_a_marker_is_the_second_class_only_on_request(route, marker):
    cases = ["spam", marker, "spam", marker], [0.9, 0.7, 0.4, 0.1], Scores
    with pytest.raises(ValueError, match="is a class, give labels=") as refusal:
        route(*cases, positive="spam")
    (labels,) = refusal.value.choices.values()
    assert route(*cases, positive="spam", labels=labels).auc == 0.75
    assert route(*cases, positive=marker).auc == 0.25


def test_ordinary_classes_that_look_like_markers(route):
    assert route("+-+-", "++--", Confusion.from_labels, positive="+") == Confusion(tp=1, fp=1, fn=1, tn=1)
    assert route(["none", "mild", "severe"], ["none", "none", "mild"]).labels == ["mild", "none", "severe"]


@pytest.mark.parametrize("mistyped", ["spma", "spm", "spamm", "span", "spam email"])
def test_a_mistyped_positive_class(route, mistyped):
    with pytest.raises(ValueError, match=r"not among the labels.*labels="):
        route(["spam"] * 2, ["spam"] * 2, Confusion.from_labels, positive=mistyped)
    assert route(["spam"], ["spam"], Confusion.from_labels, positive=mistyped, labels=["spam", mistyped]).tn == 1


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("ham", "spam"), ("not spam", "spam"), ("normal", "abnormal"), ("class0", "class1"), ("type A", "type B")],
)
def test_data_with_one_actual_class(route, negative, positive):
    assert route([negative] * 2, [negative] * 2, Confusion.from_labels, positive=positive).tn == 2
    assert route([negative] * 2, [negative, positive], Confusion.from_labels, positive=positive).fp == 1
    assert route([positive] * 2, [negative, positive], Confusion.from_labels, positive=positive).fn == 1


def test_the_second_class_is_never_dropped_as_another_answer(route):
    cases = ["yes"] * 3, ["yes", "no", "unsure"], Confusion.from_labels
    with pytest.raises(ValueError, match="Name both classes in labels="):
        route(*cases, positive="yes", other_answers="drop")
    assert route(*cases, positive="yes", other_answers="drop", labels=["no", "yes"]).recall == 0.5


@pytest.mark.parametrize("answer", ["I think that it is a dog.", "bird", None, "N/A"])
def test_other_answers_are_not_classes(route, answer):
    actual, predicted = ["cat", "cat", "dog", "dog", "fox", "fox"], ["cat", "dog", "dog", answer, "fox", answer]
    with pytest.raises(ValueError, match=r"other_answers=|missing value"):
        route(actual, predicted)
    counts = route(actual, predicted, other_answers="wrong")
    assert (counts.accuracy, counts.classes) == (0.5, ["cat", "dog", "fox"])
    assert counts.kappa == pytest.approx(sk.cohen_kappa_score(actual, [*map(str, predicted)]))
    for how in ("macro", "micro", "weighted"):
        expected = sk.f1_score(actual, [*map(str, predicted)], labels=counts.classes, average=how)
        assert counts.average("f1", how) == pytest.approx(expected)
    assert route(actual, predicted, other_answers="drop").accuracy == 0.75


def test_missing_answers_among_numbers(route):
    counts = route([1, 2, 3], [1, None, 3], other_answers="wrong")
    assert MulticlassConfusion(counts.labels, counts.matrix).per_class("recall") == {1: 1, 2: 0, 3: 1}
    assert route([1, 0, 0], [1, None, 0], Confusion.from_labels, other_answers="wrong").fp == 1


def test_two_models_lose_the_same_cases():
    result = compare_labels(list("aabb"), ["a", "?", "b", "b"], ["b", "a", "b", "?"], other_answers="drop")
    assert result.difference == 0.5


@pytest.mark.parametrize(
    "classes", [["B", "b", "c"], ["1", "01", "001"], ["AA", "Aa", "aa"], ["Polish", "polish", "x"]]
)
def test_spellings_that_may_be_different_classes(route, classes):
    actual, predicted = classes * 4, classes * 3 + classes[1:] + classes[:1]
    with pytest.raises(ValueError, match="To keep them apart, give labels=") as refusal:
        route(actual, predicted)
    apart, merged = refusal.value.choices.values()
    assert route(actual, predicted, labels=apart).accuracy == 0.75
    assert route(actual, predicted, labels=merged).accuracy > 0.75
    counts = route(actual, predicted, labels=classes)
    assert counts.matrix.tolist() == sk.confusion_matrix(actual, predicted, labels=classes).tolist()


def test_spellings_that_are_clearly_one_class(route):
    assert route("YyNn", "yYnY").accuracy == route(["cat", "Cat", "dog", "fox"], ["CAT", "cat", "dog", "dog"]).accuracy


def test_listed_labels_are_exactly_the_classes(route):
    counts = route(["low", "high"], ["Low", "medium"], labels=["low", "medium", "high", "extreme"])
    assert counts.matrix.tolist() == [[1, 0, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    with pytest.raises(ValueError, match=r"'high'.*not a listed class"):
        route(["low", "high"], ["low", "low"], labels=["low"])
    with pytest.raises(ValueError, match="repeated"):
        route(["low"], ["low"], labels=["low", "low"])


@pytest.mark.parametrize("both", ["a|b", "a;b", "a, b", "b+a", "['a', 'b']"])
def test_several_labels_on_one_case(route, both):
    actual, predicted = [both, "a", "b", both, "a", "b"], ["a", "a", "b", both, both, both]
    with pytest.raises(ValueError, match=r"several labels on one case.*labels="):
        route(actual, predicted)
    assert route(actual, predicted, labels=["a", "b", both]).accuracy == 0.5


def test_a_comma_inside_a_class_name(route):
    classes = ["cancer, lung", "cancer, skin", "C++", "C"]
    assert route(classes, classes).labels == sorted(classes)


def test_one_of_three_classes_against_the_rest(route):
    cases = ["cat", "cat", "dog", "dog", "fox", "fox"], [0.7, 0.4, 0.5, 0.1, 0.2, 0.3], Scores
    with pytest.raises(ValueError, match=r"3 classes.*labels=\['cat', 'dog', 'fox'\]"):
        route(*cases, positive="cat")
    assert route(*cases, positive="cat", labels=["cat", "dog", "fox"]).auc == 0.875


def test_ids_given_as_classes(route):
    ids = [f"id{number}" for number in range(30_000)]
    with pytest.raises(ValueError, match="more than 5,000 different labels"):
        route(ids, ids)
