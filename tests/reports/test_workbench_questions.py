"""Each file starts afresh, and each refusal is a question that can be answered on screen."""

import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from edumetrics.reports import Workbench
from tests.io.test_many_scores_and_labels import animals
from tests.io.test_sampling import visits
from tests.reports.pages import text_of
from tests.reports.test_workbench import choose, status, upload

SCORED = "y,a,b\n1,0.9,0.2\n0,0.7,0.8\n1,0.4,0.3\n0,0.1,0.6\n"


@pytest.fixture
def bench(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path_factory.mktemp("input") / "mine.csv").write_text(SCORED)
    return Workbench(path)


def result(bench):
    (only,) = bench._predictions.values()
    return only


def question_under(field, within):
    """The text that is shown directly under a field."""
    children = getattr(within, "children", ())
    if field in children:
        return text_of(children[1].value) if children[1].layout.display is None else ""
    return "".join(question_under(field, child) for child in children)


def answer(bench, option, text):
    menu = bench.picker.answers[option]
    assert (menu.layout.display, bench._predictions) == (None, {})
    assert "Choose an answer" in question_under(menu, bench.widget)
    (menu.label,) = (label for label, _ in menu.options if text in label)
    assert question_under(menu, bench.widget) == ""


def test_nothing_is_left_over_from_the_last_file(bench):
    upload(bench, "truth;p\n1;9,000\n0;7,000\n1;4,000\n0;1,000\n")
    assert "Decimal mark" in question_under(bench.opener.fields["decimal"], bench.widget)
    for name, value in {"decimal": ",", "separator": ";", "encoding": "cp1250"}.items():
        bench.opener.fields[name].value = value
    bench.lab.controls["threshold"].value, bench.fp_cost.value, bench.picker.drop_missing.value = 3, 7, True
    upload(bench, "truth,p\n1,4.160\n0,0.125\n1,5.5\n0,1.25\n")
    assert result(bench).values.tolist() == [4.16, 0.125, 5.5, 1.25]
    assert [field.value for field in bench.opener.fields.values()] == [""] * 5
    assert (bench.lab.values, bench.fp_cost.value, bench.picker.drop_missing.value) == ({"threshold": 4.1}, 1, False)


def test_arguments_apply_to_the_first_file_only():
    upload(bench := Workbench(separator=":"), "truth:p\n1:0.9\n0:0.1\n")
    assert result(bench).auc == 1
    upload(bench, "truth,p\n1,0.1\n0,0.9\n")
    assert result(bench).auc == 0


def test_changing_an_option_keeps_the_columns_even_after_a_wrong_choice(bench):
    choose(bench, positive=0, scores=("b",))
    bench.opener.fields["separator"].value = ";"
    assert (bench.lab, bench._predictions) == (None, {})
    bench.opener.fields["separator"].value = ","
    assert (list(bench._predictions), result(bench).auc) == (["b"], 1)


@pytest.mark.parametrize("problem", ["broken", "too large", "missing"])
def test_a_file_that_fails_to_open_leaves_nothing_to_show_or_save(bench, tmp_path, problem):
    choose(bench, scores=("a",))
    bench.save_table.click()
    if problem == "broken":
        upload(bench, "")
    elif problem == "too large":
        bench.opener.widget.children[1]._handle_custom_msg({"name": "mine.csv", "size": 12e6}, [])
    else:
        bench.opener.open_path("mine.csv")
    assert "Could not open mine.csv." in status(bench)
    assert (bench.lab, bench.saved.value, bench._view.children, bench._menus.children) == (None, "", (), ())
    bench.save.click()
    assert ("Nothing was saved" in bench.saved.value, [path.name for path in tmp_path.iterdir()]) == (
        True,
        ["report.csv"],
    )


def test_the_table_is_saved_once_and_overwrites_nothing(bench, tmp_path):
    (tmp_path / "report.csv").write_text("mine")
    choose(bench, scores=("a",))
    bench.save_table.click()
    bench.save_table.click()
    assert ("Saved as report-2.csv" in bench.saved.value, len(list(tmp_path.iterdir()))) == (True, 2)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "report-2.csv"), bench.report.table)


def test_two_costs_of_zero(bench, tmp_path):
    choose(bench, scores=("a",))
    bench.fp_cost.value = bench.fn_cost.value = 0
    bench.save.click()
    assert ("Both costs are 0" in status(bench), list(tmp_path.iterdir())) == (True, [])
    bench.fn_cost.value = 2
    assert "Both costs are 0" not in status(bench)


def test_one_of_three_classes_against_the_rest(bench):
    upload(bench, "truth,guess,p_cat\ncat,cat,.7\ncat,dog,.4\ndog,cat,.5\ndog,dog,.1\nfox,dog,.2\nfox,fox,.3\n")
    choose(bench, positive="cat", scores=("p_cat",))
    assert (result(bench).auc, "count as negative: 'dog' and 'fox'" in status(bench)) == (0.875, True)
    choose(bench, predicted="guess")
    assert result(bench).matrix.tolist() == [[3, 1], [1, 1]]


def is_shown(field):
    return field.layout.display is None


@pytest.mark.parametrize(
    ("option", "column", "cells", "auc"),
    [
        ("counts", "Freq", [40, 10, 10, 40], 0.96),
        ("weights", "sample_weight", [0.5, 2, 1, 1], 0.6),
        ("clusters", "pid", "aabb", 0.75),
    ],
)
def test_a_column_that_may_change_what_a_row_is(bench, option, column, cells, auc):
    rows = [f"{row},{cell}" for row, cell in zip(["1,0.9", "1,0.4", "0,0.7", "0,0.1"], cells, strict=True)]
    for value, expected in [(column, auc), (False, 0.75)]:  # the answer is not kept for the next file
        upload(bench, "\n".join([f"truth,p,{column}", *rows]))
        choose(bench, scores=("p",))
        menu = getattr(bench.picker, option)
        assert (is_shown(menu), column in question_under(menu, bench.widget), bench._predictions) == (True, True, {})
        menu.value = value
        assert (result(bench).auc, question_under(menu, bench.widget)) == (pytest.approx(expected), "")
        assert bench.report.table.set_index("metric")["estimate"]["auc"] == pytest.approx(expected)


def test_the_rare_menus_are_hidden_until_they_are_asked_for(bench):
    picker = bench.picker
    rare = [picker.counts, picker.weights, picker.clusters, picker.between]
    choose(bench, scores=("a",))
    assert not any(map(is_shown, rare))
    choose(bench, more=True)
    assert all(map(is_shown, rare))
    choose(bench, weights="b", more=False)
    assert ([is_shown(each) for each in rare], result(bench).sampling.given) == (
        [False, True, False, False],
        ["weights"],
    )


def test_clusters_are_found_and_can_be_turned_off(bench):
    upload(bench, visits().to_csv(index=False))
    choose(bench, scores=("p",))
    assert (result(bench).sampling.remark, is_shown(bench.picker.clusters)) == (", in 60 clusters", True)
    assert ("under “Clusters”" in status(bench), "clusters=" in status(bench)) == (True, False)
    choose(bench, clusters=False)
    assert result(bench).sampling.is_simple


def test_groups_in_a_table_of_counts(bench):
    upload(bench, "sex,truth,guess,n\nm,1,1,40\nm,1,0,10\nm,0,0,30\nf,1,1,4\nf,1,0,12\nf,0,0,5\n")
    choose(bench, actual="truth", predicted="guess", counts="n", group="sex")
    recalls = bench.report.table.query("metric == 'recall'").set_index("group")["estimate"]
    assert (recalls["m"], recalls["f"], "0.250" in bench.by_group.value) == (0.8, 0.25, True)


def test_a_score_for_each_class(bench):
    upload(bench, animals("p_{}").assign(ward="x").to_csv(index=False))
    choose(bench, group="ward")
    assert (result(bench).one_vs_rest("cat").auc, is_shown(bench.picker.scores)) == (0.875, False)
    assert "macro_auc" in set(bench.report.table["metric"])
    upload(bench, animals("{}").set_axis(["truth", "a", "b", "c"], axis=1).to_csv(index=False))
    assert (bench._predictions, "each class's score" in status(bench).replace("&#39;", "'")) == ({}, True)
    menus = bench.picker.class_scores.menus
    menus["fox"].value, menus["cat"].value, menus["dog"].value = "a", "b", "b"
    assert "a column of its own" in question_under(bench.picker.class_scores.widget, bench.widget)
    menus["dog"].value = "c"
    bench.opener.fields["separator"].value = ","
    assert result(bench).one_vs_rest("cat").auc == 0.875


def test_several_labels_in_a_cell(bench):
    upload(bench, "truth,guess\na|b,a\na,a\nb,b\na|b,a|b\na,a|b\nb,a|b\n,\n")
    assert ("under “Labels in a cell”" in status(bench), is_shown(bench.picker.between)) == (True, True)
    choose(bench, between=";")
    assert "with '|' between them" in question_under(bench.picker.between, bench.widget)
    choose(bench, between="|")
    assert (len(result(bench)), result(bench).average("f1", "micro")) == (7, pytest.approx(14 / 17))
    assert bench.report.table.set_index("metric")["estimate"]["exact_match"] == pytest.approx(4 / 7)


def test_an_order_of_classes(bench):
    upload(bench, "truth,guess\nlow,low\nhigh,mid\nmid,high\nlow,high\nhigh,high\n")
    choose(bench, order="low, high")
    assert "lacks 'mid'" in question_under(bench.picker.order, bench.widget)
    choose(bench, order="Low, mid, high")
    expected = cohen_kappa_score([0, 2, 1, 0, 2], [0, 1, 2, 2, 2], weights="quadratic")
    assert result(bench).weighted_kappa() == pytest.approx(expected)
    assert f"{expected:.3f}" in bench._view.children[0].value


def test_a_confidence_is_converted_for_one_model_only(bench):
    upload(bench, "truth,pred,confidence,other\n1,1,.9,.6\n0,1,.7,.7\n1,0,.6,.8\n0,0,.95,.9\n")
    choose(bench, scores=("confidence",))
    answer(bench, "confidence_in", "in “pred”")
    assert result(bench).values.tolist() == [0.9, 0.7, 0.4, 0.05]
    choose(bench, scores=("confidence", "other"))
    answer(bench, "confidence_in", "in “pred”")
    assert (bench._predictions, "Choose one column" in status(bench)) == ({}, True)


def test_classes_that_differ_only_in_case(bench):
    upload(bench, "truth,p\nB,0.9\nb,0.7\nB,0.4\nb,0.1\n")
    choose(bench, actual="truth", positive="b")
    answer(bench, "labels", "different")
    choose(bench, positive="b")
    assert result(bench).auc == 0.25
    choose(bench, positive="B")
    assert result(bench).auc == 0.75


def test_a_marker_that_is_a_class(bench):
    upload(bench, "truth,guess\n" + "EU,EU\nNA,NA\nAS,NA\nAS,AS\n")
    choose(bench, positive="eu", predicted="guess")
    assert "Leave out" in question_under(bench.picker.drop_missing, bench.widget)
    bench.picker.answers["labels"].label = "“NA” is a class"
    bench.picker.positive.label = "None: report on every class"
    assert (sorted(result(bench).labels), result(bench).accuracy) == (["AS", "EU", "NA"], 0.75)


def test_groups_can_be_kept_apart(bench):
    upload(bench, "truth,p,ward\n" + "1,0.9,1\n0,0.2,01\n0,0.6,1\n1,0.4,01\n" * 5)
    choose(bench, actual="truth", scores=("p",), group="ward")
    answer(bench, "group_labels", "different")
    assert bench._membership.names == ["01", "1"]
    upload(bench, "truth,p,land\n" + "1,0.9,US\n0,0.2,us\n0,0.6,UK\n1,0.4,UK\n" * 10)
    choose(bench, group="land")
    assert (len(bench._membership.names), bench.picker.groups_apart.layout.display) == (2, None)
    choose(bench, groups_apart=True)
    assert bench._membership.names == ["UK", "US", "us"]


def test_other_answers_among_many_classes(bench):
    upload(bench, "truth,guess\ncat,cat\ndog,I think it is a dog\nfox,fox\ndog,dog\n")
    choose(bench, predicted="guess")
    assert "I think" in question_under(bench.picker.other_answers, bench.widget)
    choose(bench, other_answers="wrong")
    table = bench.report.table.set_index("metric")["estimate"]
    assert (table["accuracy"], table["macro_recall"]) == (0.75, pytest.approx(5 / 6))
    assert [metric for metric in table.index if "other answer" in metric] == []
