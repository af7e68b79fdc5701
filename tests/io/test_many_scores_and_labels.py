"""Files with a score for each class, several labels in a cell, or ordered classes."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.preprocessing import MultiLabelBinarizer

from edumetrics import MulticlassConfusion, Scores, read_class_scores, read_classes, read_multilabel
from tests.io.test_rows import refused_for

pytestmark = pytest.mark.filterwarnings("error")
CAT = np.array([0.7, 0.4, 0.5, 0.1, 0.2, 0.3])
ANIMALS = pd.DataFrame({"truth": np.repeat(["cat", "dog", "fox"], 2), "fox": 0.8 - CAT, "cat": CAT, "dog": 0.2})
ACTUAL = [["a", "b c"], ["a"], [], ["b c", "猫"], [], ["猫"], []]
PREDICTED = [["a"], ["a", "猫"], [], ["猫", "b c"], ["a"], [], []]


def animals(pattern):
    return ANIMALS.rename(columns={name: pattern.format(name.title()) for name in ("cat", "dog", "fox")})


@pytest.mark.parametrize("pattern", ["p_{}", "{}", "prob{}", "P({})", "{} score", ".pred_{}", "Wahrscheinlichkeit {}"])
def test_columns_are_matched_to_classes_by_name(save, pattern):
    many = read_class_scores(save(animals(pattern).assign(id=range(6), p_value=0.4).to_csv(index=False)))
    assert (many.labels, many.one_vs_rest("cat").auc) == (["fox", "cat", "dog"], 0.875)
    assert many.log_loss == pytest.approx(sk.log_loss(ANIMALS.truth, ANIMALS[["cat", "dog", "fox"]]))


def test_numbered_classes_beside_numbered_features(save):
    numbered = ANIMALS.assign(truth=ANIMALS.truth.map({"fox": 0, "cat": 10, "dog": 2}))
    table = numbered.set_axis(["truth", "p0", "p10", "p2"], axis=1)
    many = read_class_scores(save(table.assign(x0=1.5, x10=2.5, x2=3.5).to_csv()))
    assert (many.labels, many.one_vs_rest(10).auc) == ([0, 10, 2], 0.875)


def test_a_class_with_no_cases_keeps_its_column(save):
    many = read_class_scores(save(animals("p_{}")[:4].to_csv()))
    assert (many.labels, many.confusion.accuracy) == (["fox", "cat", "dog"], 0.25)


@pytest.mark.parametrize(
    "table",
    [
        ANIMALS.set_axis(["truth", "a", "b", "c"], axis=1),
        animals("knn_{}").join(animals("tree_{}").drop(columns="truth")),
        animals("p_{}").drop(columns="p_Dog"),
        animals("logit_{}")[:4].assign(logit_Cat=[3.5, -1, 0, 2]),
        pd.get_dummies(ANIMALS.truth, prefix="is", dtype=int).assign(truth=ANIMALS.truth),
    ],
    ids=["no names", "two models", "a column is missing", "may be another class", "the actual class again"],
)
def test_columns_that_the_names_do_not_settle(save, table):
    with pytest.raises(ValueError, match=r"scores=\{"):
        read_class_scores(save(table.to_csv(index=False)))


def test_named_columns(save):
    path = save(ANIMALS.set_axis(["truth", "a", "b", "c"], axis=1).to_csv(sep=";", decimal=","))
    assert read_class_scores(path, scores={"cat": "b", "dog": "c", "fox": "a"}).one_vs_rest("cat").auc == 0.875
    for scores, message in [
        ({"cat": "b", "dog": "c"}, "'fox' in row 6.*scores="),
        ({"cat": "b", "dog": "b", "fox": "a"}, "a column of its own"),
        (["a", "b", "c"], "each class with its column"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_class_scores(path, scores=scores)


def test_a_missing_class_score(save):
    path = save(animals("p_{}").replace({0.5: np.nan}).to_csv())
    assert refused_for("drop_missing", read_class_scores, path)
    with pytest.warns(UserWarning, match="row 4"):
        assert read_class_scores(path, drop_missing=True).one_vs_rest("cat").auc == 1


def test_several_labels_are_not_read_as_classes(save):
    path = save("truth,guess\na|b,a\na,a\nb,b\na|b,a|b\na,a|b\nb,a|b\n")
    with pytest.raises(ValueError, match="read_multilabel"):
        read_classes(path)
    tags = read_multilabel(path)
    assert [round(tags.average("f1", how), 3) for how in ("micro", "macro")] == [0.824, 0.819]


def assert_agrees_with_scikit_learn(tags):
    binarizer = MultiLabelBinarizer().fit(ACTUAL)
    expected = sk.multilabel_confusion_matrix(binarizer.transform(ACTUAL), binarizer.transform(PREDICTED))
    assert tags.labels == binarizer.classes_.tolist()
    assert [tags.one_vs_rest(label).matrix.tolist() for label in tags.labels] == expected.tolist()


@pytest.mark.parametrize(
    ("write", "between"),
    [
        *[(between.join, between.strip()) for between in ("|", " | ", ", ", ";")],
        *[(write, "|") for write in (list, set, tuple, json.dumps, np.array, lambda each: list(np.array(each)))],
        (lambda each: f"[{', '.join(each)}]", "|"),
    ],
)
def test_each_way_to_write_several_labels(save, write, between):
    table = pd.DataFrame(
        {"truth": [str(write(each)) for each in ACTUAL], "guess": [str(write(each)) for each in PREDICTED]}
    )
    assert_agrees_with_scikit_learn(read_multilabel(save(table.to_csv() + ",,\n"), between=between))


def test_lists_in_json_lines(save):
    lines = [json.dumps({"truth": truth, "guess": guess}) for truth, guess in zip(ACTUAL, PREDICTED, strict=True)]
    assert_agrees_with_scikit_learn(read_multilabel(save("\n\n".join(lines))))


def test_a_row_of_empty_cells_is_a_case_but_a_blank_line_is_not(save):
    rows = [f"{'|'.join(truth)},{'|'.join(guess)}" for truth, guess in zip(ACTUAL, PREDICTED, strict=True)]
    with pytest.warns(UserWarning, match="cases with no labels: 2"):
        assert_agrees_with_scikit_learn(read_multilabel(save("\n\n".join(["truth,guess", *rows, ""]))))
    with pytest.warns(UserWarning, match="cases with no labels: 1"):
        assert len(read_multilabel(save({"Tags": [["truth", "guess"], ["a|b", "a"], [None, None], ["b", None]]}))) == 3


@pytest.mark.parametrize(
    "rows", ['"[1, 0, 1]","[1, 0, 0]"\n"[0, 1, 0]","[0, 1, 0]"', "[0 2],[0]\n[1],[1]", "0|2,0\n1,1"]
)
def test_numbered_labels(save, rows):
    assert read_multilabel(save(f"truth,guess\n{rows}\n")).per_class("recall") == {0: 1, 1: 1, 2: 0}


@pytest.mark.parametrize("mark", [";", ", ", "+", " ", "/"])
def test_a_wrong_separator_between_labels(save, mark):
    path = save(f'truth,guess\n"a{mark}b",a\nb,b\n')
    assert refused_for("between", read_multilabel, path)
    assert read_multilabel(path, between=mark).labels == ["a", "b"]


def test_a_label_may_hold_another_mark(save):
    path = save('truth,guess\n"pop rock|rock",pop\npop,"health, safety"\n"health, safety",rock\n')
    assert read_multilabel(path).labels == ["health, safety", "pop", "pop rock", "rock"]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("['a', 'b", "row 3, which is not a whole list"),
        ("{'a': 1}", "row 3, which is not a whole list"),
        ("[0.9, 0.2]", "row 3, which holds scores"),
        ("NA", "may mark a missing value"),
    ],
)
def test_a_cell_that_is_not_labels(save, cell, message):
    with pytest.raises(ValueError, match=message):
        read_multilabel(save(f'truth,guess\na|b,a\nb,"{cell}"\n'))


def test_an_empty_column_is_not_the_actual_labels(save):
    with pytest.raises(ValueError, match="No case has any label in 'truth'"):
        read_multilabel(save("truth,guess\n,a|b\n,a\n"))


def test_labels_give_the_order_for_weighted_kappa(save):
    path = save("truth,guess\nlow,low\nhigh,mid\nmid,top\nlow,mid\ntop,top\nhigh,low\n")
    expected = sk.cohen_kappa_score([0, 3, 1, 0, 4, 3], [0, 1, 4, 1, 4, 0], labels=range(5), weights="quadratic")
    scale = ["low", "mid", "unused", "high", "top"]
    assert read_classes(path, labels=scale).weighted_kappa() == pytest.approx(expected)


def test_a_code_for_a_missing_value_is_not_a_class(save):
    path = save("truth,guess\n1,1\n2,1\n3,3\n-999,-999\n2,2\n")
    assert refused_for("drop_missing", read_classes, path)
    with pytest.warns(UserWarning, match="row 5"):
        assert read_classes(path, drop_missing=True).accuracy == 0.75
    assert read_classes(path, labels=[-999, 1, 2, 3]).accuracy == 0.8
    with pytest.raises(ValueError, match="If -999 is a class"):
        MulticlassConfusion.from_labels([1, 2, 3, -999], [1, 1, 3, -999])
    with pytest.raises(ValueError, match="If -999 is a class"):
        Scores([1, -999], [0.9, 0.1], positive=1)
