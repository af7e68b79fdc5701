import csv

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from edumetrics import Confusion, MulticlassConfusion, Scores, datasets
from edumetrics.reports import Report
from edumetrics.reports.report.table import spreadsheet_text
from tests.reports.pages import rows_of

SCORES = datasets.simulated(1.5, each=100)
COUNTS = Confusion.from_labels([0, 1] * 20, [0, 1, 1, 1, 0] * 8)


def test_the_table_has_scikit_learns_numbers_and_the_pages_intervals():
    actual, values, groups = SCORES.actual, SCORES.values, np.array(["a", "b"] * 100)
    report = Report({"one": SCORES, "other": Scores(actual, values.round(1))}, 0.4, groups=groups)
    assert list(report.table) == ["model", "group", "metric", "estimate", "low", "high"]
    table = report.table.set_index(["model", "group", "metric"])
    expected = {
        ("one", "(all)", "threshold"): 0.4,
        ("one", "(all)", "f1"): sk.f1_score(actual, values >= 0.4),
        ("one", "(all)", "average_precision"): sk.average_precision_score(actual, values),
        ("other", "(all)", "auc"): sk.roc_auc_score(actual, values.round(1)),
        ("one", "b", "recall"): sk.recall_score(actual[1::2], values[1::2] >= 0.4),
    }
    assert {key: table.loc[key, "estimate"] for key in expected} == pytest.approx(expected)
    page = rows_of(report.html)
    assert page["Value"]["F1"][1] == "{1:.3f} to {2:.3f}".format(*table.loc["one", "(all)", "f1"])
    assert page["AUC"]["other"][0] == "{:.3f} ({:.3f} to {:.3f})".format(*table.loc["other", "(all)", "auc"])


def test_many_classes_and_what_is_undefined():
    actual, predicted = list("aabbcc") * 20, list("aababb") * 20
    table = Report(MulticlassConfusion.from_labels(actual, predicted)).table.set_index("metric")
    assert table.loc["macro_f1", "estimate"] == pytest.approx(sk.f1_score(actual, predicted, average="macro"))
    assert table.loc["recall of b", "estimate"] == 0.5
    assert table.loc[["precision of c", "macro_precision"], ["estimate", "low", "high"]].isna().all(axis=None)


def test_the_csv_is_the_table_and_overwrites_nothing(tmp_path):
    (tmp_path / "report.csv").write_text("mine")
    report = Report({'猫, "a"': COUNTS}, groups=["north", "south"] * 20)
    mine = report.table
    mine["metric"] = "changed"
    path = report.save_table(tmp_path / "report.csv")
    assert (path.name, (tmp_path / "report.csv").read_text()) == ("report-2.csv", "mine")
    pd.testing.assert_frame_equal(pd.read_csv(path), report.table)
    assert report.table["metric"][0] == "cases"


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    changed = [
        "=1+1",
        "+a",
        "-a",
        "@a",
        "\t=a",
        "\uff1da",
        "01",
        "1-2",
        "1e5",
        "(1)",
        "$5",
        "TRUE",
        "SEPT2",
        "May 1",
        "#N/A",
    ]
    kept = ["north", "(missing)", "May", "Marseille 2e", "猫", "🐱", "a=b"]
    assert list(map(spreadsheet_text, changed + kept)) == [f"'{name}" for name in changed] + kept
    path = Report({"=A1": COUNTS}, groups=["01", "1-2"] * 20).save_table(tmp_path / "report.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        names = {row[column] for row in csv.DictReader(file) for column in ("model", "group")}
    assert names == {"'=A1", "(all)", "'01", "'1-2"}


@pytest.mark.filterwarnings("ignore:1 of the answers")
def test_one_other_answer_does_not_change_the_intervals_much():
    actual, predicted = list("aabbcc") * 50, list("aabacb") * 50
    plain, stray = (
        Report(MulticlassConfusion.from_labels(actual, each, other_answers="wrong")).table.set_index("metric")
        for each in (predicted, ["I cannot say", *predicted[1:]])
    )
    averages = ["macro_precision", "macro_recall", "macro_f1"], ["estimate", "low", "high"]
    assert stray.loc[averages].to_numpy() == pytest.approx(plain.loc[averages].to_numpy(), abs=0.015)
