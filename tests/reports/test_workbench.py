import ast
import gc
import re
import weakref
from datetime import UTC, datetime
from pathlib import Path

import openpyxl
import pytest

from edumetrics import datasets, metrics
from edumetrics.io import files
from edumetrics.reports import Workbench
from edumetrics.reports.workbench.picker import ANSWER_MENUS
from edumetrics.reports.workbench.questions import ADVICE
from tests.io import forms
from tests.io.forms import ANIMALS, ASKED_ABOUT, CASES, UNSURE, form
from tests.reports.pages import rows_of, text_of

FILE = "truth;a;b;guess\nJa;0,9;0,2;Ja\nnein;0,3;0,8;Ja\nja;0,4;?;nein\nnein;0,6;0,1;nein\nJa;0,7;0,6;Ja\n"


def upload(bench, text, name="mine.csv"):
    content = memoryview(text.encode())
    file = {"name": name, "type": "", "size": len(content), "content": content, "last_modified": datetime.now(UTC)}
    is_version_7 = isinstance(bench.upload.value, dict)  # of ipywidgets
    bench.upload.set_trait("value", {name: file} if is_version_7 else [file])


@pytest.fixture
def bench(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path_factory.mktemp("input") / "mine.csv"
    path.write_text(FILE)
    return Workbench(path)


def test_a_text_label_is_never_taken_as_positive_unasked(bench):
    assert (bench.picker.actual.value, bench.lab) == ("truth", None)
    bench.save.click()
    assert "nothing to report on yet" in bench.saved.value
    choose(bench, positive="ja", scores=("a",))
    assert "2 true positives, 1 false negative" in bench.lab.summary
    assert "'Ja' and 'ja' were merged" in text_of(bench.status.value)


def test_models_share_their_rows_and_the_report_follows_the_lab(bench, tmp_path):
    bench.picker.positive.value, bench.picker.scores.value = "ja", ("a", "b")
    assert ("'?' in row 4" in status(bench), bench.lab) == (True, None)
    bench.picker.drop_missing.value, bench.model.value, bench.fp_cost.value = True, "b", 7
    bench.lab.controls["threshold"].value = 0.15
    bench.save.click()
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "“b” at a threshold of 0.15" in html
    assert "1 of the 5 rows" in html
    assert [rows_of(html)["Value"][row][0] for row in ("precision", "total cost")] == ["0.667", "7"]


def test_predicted_labels(bench):
    bench.picker.positive.value, bench.picker.predicted.value = "ja", "guess"
    assert (bench.lab, rows_of(bench.report.html)["Value"]["accuracy"][0]) == (None, "0.600")


def test_a_bad_file_or_cost_is_explained(bench, tmp_path):
    choose(bench, positive="ja", scores=("a",))
    bench.fn_cost.value = -1
    bench.save.click()
    assert ("Cost of a false negative is -1" in bench.saved.value, list(tmp_path.iterdir())) == (True, [])
    upload(bench, "", "<b>.csv")
    assert "Could not open <b>.csv" in status(bench)


def test_it_starts_on_the_example_whose_first_rows_are_all_spam():
    assert "1,478 true positives, 201 false negatives" in Workbench().lab.summary


def test_a_path(tmp_path):
    (tmp_path / "numbers.tsv").write_text("y\tp\n1\t0.9\n0\t0.6\n0\t0.1\n")
    assert "1 false positive (negatives that are flagged)" in Workbench(tmp_path / "numbers.tsv").lab.summary


def test_a_replaced_lab_and_file_are_let_go():
    bench = Workbench()
    lab, picker = weakref.ref(bench.lab), weakref.ref(bench.picker)
    bench.model.value = "naive_bayes"
    bench.path.value = str(datasets.example_file())
    bench.opener.open.click()
    gc.collect()
    assert (lab(), picker()) == (None, None)


def status(bench):
    """The status line, with any question that is shown under a field."""
    return " ".join(text_of(each.value) for each in [bench.status, *bench._questions._places.values()])


def assert_four_cases_and_the_right_auc(bench):
    assert "From 4 rows of mine.csv" in status(bench)
    assert [scores.auc for scores in bench._predictions.values()] == [0.75]


def choose(bench, **choices):
    for name, value in choices.items():
        getattr(bench.picker, name).value = value


@pytest.mark.parametrize("kind", ASKED_ABOUT)
def test_it_asks_where_another_column_could_be_meant(bench, kind):
    text, shown, choices = ASKED_ABOUT[kind]
    upload(bench, text)
    assert bench.lab is None
    assert [line for line in shown if line not in status(bench)] == []
    choose(bench, **choices)
    assert list(bench._predictions) == list(choices["scores"])
    assert "1 true positive, 1 false negative" in bench.lab.summary
    assert_four_cases_and_the_right_auc(bench)


def test_each_form_of_file_one_after_another(bench):
    for warning, text in [*(("", text) for text in forms.READ_QUIETLY.values()), *forms.READ_WITH_A_WARNING.items()]:
        upload(bench, text)
        assert "mine.csv is open" in status(bench)
        choose(bench, scores=("p",))
        assert_four_cases_and_the_right_auc(bench)
        assert "1 true positive, 1 false negative" in bench.lab.summary
        assert warning in status(bench)
    for kind, text in forms.TO_CONVERT.items():
        upload(bench, text)
        assert "Could not open mine.csv" in status(bench)
        assert kind in status(bench)
    upload(bench, forms.STRAY_QUOTES)
    assert "row 3 holds lines that look like rows" in status(bench)


def test_a_feature_beside_predicted_labels_is_not_taken_as_the_score(bench):
    upload(bench, "debt_ratio,truth,prediction\n0.2,1,1\n0.8,0,1\n0.3,1,0\n0.6,0,0\n")
    assert (bench.picker.actual.value, bench.picker.scores.value, bench.lab) == ("truth", (), None)


def test_a_prediction_is_not_taken_as_the_truth(bench):
    upload(bench, form("predicted_label,score", "{y},{p}"))
    assert (bench.picker.actual.value, bench.lab) == ("", None)


def test_the_status_names_the_columns_and_remarks_on_a_low_auc(bench):
    upload(bench, ASKED_ABOUT["both classes' scores"][0])
    choose(bench, scores=("p0",))
    said = ["actual class is in “y”", "scores are in “p0”", "positive label is “1”", "AUC of 0.250"]
    for text in (status(bench), text_of(bench.report.html)):
        assert [words for words in said if words not in text] == []


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("truth;p\n1;9,000\n0;7,000\n1;4,000\n0;1,000\n", "decimal", ","),
        (form("truth|p|a,b,c,d", "{y}|{p}|w,x,y,z"), "separator", "|"),
    ],
)
def test_an_option_on_screen_settles_an_unclear_file(bench, text, field, value):
    upload(bench, text)
    assert not re.search(r"\w=", status(bench))
    assert bench.lab is None
    bench.opener.fields[field].value = value
    assert_four_cases_and_the_right_auc(bench)


def test_every_argument_that_a_reader_asks_for_has_advice_that_names_a_field(bench):
    folders = [Path(files.__file__).parent, Path(metrics.__file__).parent]
    source = "".join(path.read_text(encoding="utf-8") for folder in folders for path in folder.glob("*.py"))
    calls = [
        node
        for node in ast.walk(ast.parse(source))
        if getattr(getattr(node, "func", None), "id", "") == "OptionNeededError"
    ]
    asked = {call.args[1].value for call in calls if isinstance(call.args[1], ast.Constant)}
    assert (
        asked | {"group_labels", "fp_cost", "counts", "weights", "order"}
        == {*ADVICE, *ANSWER_MENUS}
        <= set(bench._questions._places)
    )

    def labels(widget):
        own = [getattr(widget, "description", ""), *getattr(widget, "_options_labels", [])]
        return own + [label for child in getattr(widget, "children", []) for label in labels(child)]

    on_screen = {label.removesuffix(": use the scores") for label in labels(bench.widget)}
    assert set(re.findall("“(.*?)”", " ".join(ADVICE.values()))) <= on_screen


def test_a_path_that_needs_an_option_opens_with_the_question(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("April")):
        for row in [("truth", "p"), *CASES]:
            sheet.append(row)
    book.save(tmp_path / "two.xlsx")
    bench = Workbench(tmp_path / "two.xlsx")
    assert ("under “Sheet”" in status(bench), bench.opener.panel.layout.display) == (True, None)
    bench.opener.fields["sheet"].value = "April"
    assert re.search(r" 1 true positive, 1 false negative", bench.lab.summary)


def test_many_classes_and_a_rival(bench):
    upload(bench, ANIMALS)
    assert "Accuracy is 0.750" in bench._view.children[0].value
    assert (bench.lab, rows_of(bench.report.html)["Value"]["accuracy"][0]) == (None, "0.750")
    upload(bench, "truth,a,b\ncat,cat,dog\ndog,fox,fox\nfox,fox,cat\ndog,dog,dog\n")
    choose(bench, predicted="a", rival="b")
    assert rows_of(bench.report.html)["Difference in accuracy"]["a − b"][::2] == ["0.500", "0.500"]


def test_other_answers(bench):
    upload(bench, UNSURE)
    choose(bench, positive="yes")
    assert "under “Other answers”" in status(bench)
    choose(bench, other_answers="wrong")
    assert "counted as wrong" in bench.report.html


def test_saving_twice_writes_once_and_a_change_withdraws_the_notice(bench, tmp_path):
    choose(bench, positive="ja", scores=("a",))
    for change in (lambda: bench.lab.controls["threshold"], lambda: bench.fp_cost):
        bench.save.click()
        bench.save.click()
        assert "Saved as" in bench.saved.value
        change().value = 0.35
        assert bench.saved.value == ""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report-2.html", "report.html"]


def test_the_threshold_survives_another_model_and_another_choice():
    bench = Workbench()
    bench.lab.controls["threshold"].value = 0.9
    bench.model.value = "naive_bayes"
    bench.picker.drop_missing.value = True
    assert (bench.model.value, bench.lab.values) == ("naive_bayes", {"threshold": 0.9})


def test_actual_beside_expected_is_not_taken_as_the_truth(bench):
    upload(bench, "expected_output,actual\nyes,yes\nno,yes\nyes,no\nno,no\n")
    assert (bench.picker.actual.value, bench.picker.predicted.value) == ("", "")


def test_a_header_among_labels_alone(bench):
    upload(bench, "spam,prediction\nspam,spam\nham,spam\nham,ham\nspam,ham\n")
    assert bench.picker.actual.options[1:] == (("spam", "spam"), ("prediction", "prediction"))
    upload(bench, "bird,fish\ncat,cat\ndog,dog\ncat,dog\ndog,cat\n")
    choose(bench, actual="bird", positive="cat", predicted="fish")
    assert "From 4 rows" in status(bench)
    bench.opener.fields["header"].value = False
    choose(bench, actual="column 1", predicted="column 2", other_answers="wrong")
    assert "From 5 rows" in status(bench)
