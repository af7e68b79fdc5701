import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

from edumetrics import Confusion, MulticlassConfusion, Scores, datasets
from edumetrics.reports import Report, Workbench
from tests.reports.pages import rows_of, text_of
from tests.reports.test_workbench import choose, upload

HEART = datasets.heart()
AGES = pd.cut(HEART.table["age"], [0, 49, 64, 120], labels=["young", "middle", "aged"])
FILE = "truth,p,guess,region\n" + "1,0.9,1,NA\n1,0.4,0,NA \n0,0.6,1,<b>EU\n0,,0,NA\n0,0.1,0,<b>EU\n1,0.7,1,\n" * 10


@pytest.mark.parametrize("model", [HEART.scores(), Confusion.from_labels(HEART.actual, HEART.scores().values >= 0.08)])
def test_each_group_and_its_gap_to_the_largest(model):
    tables = rows_of(Report(model, 0.08, groups=AGES).html)
    assert tables["Cases"]["young"][:3] == ["2,362", "37", "0.297\n(0.175 to 0.458)"]
    low, high = confint_proportions_2indep(862, 1127, 56, 2325, method="newcomb")
    assert list(tables["Difference in recall"]) == ["middle", "aged"]
    assert tables["Difference in recall"]["aged"][1] == f"{862 / 1127 - 56 / 2325:.3f}\n({low:.3f} to {high:.3f})"


def test_empty_small_and_missing_groups():
    report = Report(
        Scores([1, 1, 0, 0, 1] * 10, [0.9, 0.4, 0.6, 0.1, 0.7] * 10), groups=["a", "a", "$<b>$", "$<b>$", None] * 10
    )
    rows = rows_of(report.html)["Cases"]
    assert [rows[name][2] for name in ("a", "$<b>$", "(missing)")] == [
        "0.500\n(0.299 to 0.701)",
        "undefined",
        "1.000\n(0.722 to 1.000)",
    ]
    for said in (
        "missing for 10 of the 50",
        "fewer than 30 positives",
        "recall is undefined, because there are no actual positives",
    ):
        assert said in text_of(report.html)
    assert "<b>" not in report.html


def test_many_classes_are_compared_by_accuracy():
    zoo = datasets.zoo()
    hairy, right = zoo.features["hair"] == 1, zoo.actual == zoo.predicted("knn")
    report = Report(MulticlassConfusion.from_labels(zoo.actual, zoo.predicted("knn")), groups=hairy)
    assert rows_of(report.html)["Difference in accuracy"]["True"][0].startswith(
        f"{right[hairy].mean() - right[~hairy].mean():.3f}"
    )


@pytest.mark.parametrize("kind", [Scores, Confusion.from_labels, MulticlassConfusion.from_labels])
def test_groups_in_another_order_than_the_cases_are_refused(kind):
    shuffled = HEART.table.sample(frac=1, random_state=0)
    model = kind(shuffled["actual"], shuffled["score:knn"] if kind is Scores else shuffled["score:knn"] > 0.1)
    with pytest.raises(ValueError, match="different orders"):
        Report(model, groups=AGES)
    assert Report(model, groups=AGES.reindex(shuffled.index)).html


def test_what_cannot_be_split():
    with pytest.raises(ValueError, match="from_labels"):
        Report(Confusion(tp=1, fp=1, fn=1, tn=0), groups=list("abb"))
    with pytest.raises(ValueError, match=r"5,251 groups.*ranges"):
        Report(HEART.scores(), groups=np.arange(len(HEART)))


def test_the_workbench_splits_the_rows_that_it_kept_and_follows_the_threshold():
    upload(bench := Workbench(), FILE)
    choose(bench, scores=("p",), group="region", drop_missing=True)

    def recalls(html):
        return {name: (cells[0], cells[2][:5]) for name, cells in rows_of(html)["Cases"].items()}

    assert recalls(bench.by_group.value) == {
        "NA": ("20", "0.500"),
        "<b>EU": ("20", "undef"),
        "(missing)": ("10", "1.000"),
    }
    assert "'NA' and 'NA ' were merged" in text_of(bench.status.value)
    bench.lab.controls["threshold"].value = 0.3
    assert recalls(bench.by_group.value)["NA"] == ("20", "1.000")
    assert recalls(bench.report.html) == recalls(bench.by_group.value)
    choose(bench, predicted="guess")
    assert recalls(bench.by_group.value)["NA"] == recalls(bench.report.html)["NA"] == ("30", "0.500")
    choose(bench, group="")
    assert (bench.by_group.value, "Each group" in bench.report.html) == ("", False)
