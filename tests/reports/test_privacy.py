import numpy as np
import pytest

from edumetrics import Confusion, MulticlassConfusion, Scores, read_labels
from edumetrics.metrics.membership import membership
from edumetrics.metrics.sampling import Sampling
from edumetrics.reports import Report
from edumetrics.reports.report.privacy import POOL, pool_small_groups
from tests.reports.pages import rows_of, text_of


def groups_of(**sizes):
    return np.repeat(list(sizes), list(sizes.values()))


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"a": 10, "b": 30}, {"a": 10, "b": 30}),
        ({"a": 1, "b": 30, "c": 12}, {"b": 30, POOL: 13}),
        ({"a": 4, "b": 5, "c": 12, "d": 11}, {"c": 12, POOL: 20}),
        ({"a": 1, "b": 9, "c": 12}, {"c": 12, POOL: 10}),
        ({"a": 1, "b": 500}, {POOL: 501}),
        ({"a": 2, "b": 3}, {POOL: 5}),
        ({POOL: 12, "b": 3, "c": 10}, {"c": 10, POOL: 15}),
    ],
)
def test_which_groups_are_pooled(sizes, shown):
    members = pool_small_groups(membership(groups_of(**sizes), sum(sizes.values())), Sampling())
    assert dict(zip(members.names, np.bincount(members.group_indices), strict=True)) == shown


def test_subtracting_the_named_groups_from_the_totals_leaves_ten_cases_or_more():
    groups = groups_of(Ana=1, Ben=2, north=12, south=25)
    report = Report(Confusion.from_labels(np.arange(40) % 2, np.arange(40) % 3 == 0), groups=groups)
    in_table = report.table.query("metric == 'cases'").set_index("group")["estimate"].to_dict()
    on_page = {name: int(cells[0]) for name, cells in rows_of(report.html)["Cases"].items()}
    assert in_table.pop("(all)") - in_table["south"] == 15
    assert in_table == on_page == {"south": 25, POOL: 15}


@pytest.mark.parametrize("kind", [Scores, Confusion.from_labels, MulticlassConfusion.from_labels])
def test_nothing_that_is_sent_says_which_case_is_alone_in_its_group(kind, tmp_path):
    """If two different people can be the one in the small group, no calculation can find that person's result."""
    actual, values = np.arange(36) % 2, np.arange(36) % 9 / 8.5
    predicted = values if kind is Scores else (values > 0.5).astype(int)
    sent = []
    for person in (0, 5):  # a true negative and a true positive
        groups = groups_of(north=12, south=24)
        groups[person] = "Zelda"
        report = Report(kind(actual, predicted), groups=groups)
        sent.append(report.html + repr(report) + report.save_table(tmp_path / "table.csv").read_text("utf-8"))
    assert sent[0] == sent[1]
    assert [name in sent[0] for name in ("Zelda", "north", "south")] == [False, False, True]


def test_one_large_group_beside_one_person_is_not_shown():
    report = Report(Confusion.from_labels([0, 1] * 10, [0, 1, 1, 1] * 5), groups=groups_of(Ana=1, north=19))
    assert "No results are given by group" in text_of(report.html)
    assert ("north" in report.html, set(report.table["group"])) == (False, {"(all)"})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_page_has_no_cell_row_number_or_folder_from_the_file(tmp_path):
    rows = ["truth,guess", *["yes,yes", "no,no", "yes,no"] * 5, 'no,"Ana\'s ""test"" in row 2, is late"', "yes,Ben"]
    (tmp_path / "mine.csv").write_text("\n".join(rows))
    counts = read_labels(tmp_path / "mine.csv", positive="yes", other_answers="drop")
    text = text_of(Report(counts).html)
    assert ("mine.csv" in text, "2 of the answers" in text) == (True, True)
    assert [each for each in ("Ana", "late", "Ben", "row 17", tmp_path.name) if each in text] == []


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_stray_answer_in_a_list_and_the_spellings_of_a_pooled_group_are_hidden():
    counts = MulticlassConfusion.from_labels(list("abc") * 10, ["Ana is ill", *"bc", *"abc" * 9], other_answers="wrong")
    warnings = " ".join(Report(counts, groups=["Zelda", "zelda", *["north", "south"] * 14]).warnings)
    assert ("1 of the answers" in warnings, "were merged" in warnings) == (True, True)
    assert [each for each in ("Ana", "position", "elda") if each in warnings] == []


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({"clusters": [0] * 12 + list(range(1, 26))}, ["south", POOL]),
        ({"weights": [0.001] * 12 + [1000] * 25}, ["east", "north", "south"]),
        ({"weights": [0] * 3 + [1000] * 34}, ["south", POOL]),
        ({"counts": [1] + [0] * 11 + [1] * 25}, ["south", POOL]),
        ({"counts": [10] + [0] * 11 + [1] * 25}, ["east", "north", "south"]),
        ({"counts": [0] * 12 + [1] * 25}, ["north", "south"]),
        ({"clusters": np.arange(37) % 9}, []),
    ],
)
def test_pooling_counts_people(given, shown):
    model = Confusion.from_labels(np.arange(37) % 2, np.arange(37) % 3 == 0, **given)
    table = Report(model, groups=groups_of(east=12, north=12, south=13)).table
    assert table["group"].unique().tolist() == ["(all)", *shown]


def test_a_person_who_is_in_several_small_groups_counts_once_in_the_pool():
    groups, people = groups_of(a=6, b=6, north=12, south=20), [*range(6), *range(6), *range(6, 38)]
    members = pool_small_groups(membership(groups, 44), Sampling(clusters=np.array(people)))
    assert members.names == ["south", POOL]


def test_weighted_results_do_not_say_who_is_alone_in_a_group():
    model = Confusion.from_labels(np.arange(36) % 2, np.arange(36) % 3 == 0, weights=2.0 ** np.arange(36) % 97)
    sent = []
    for person in (0, 5):
        groups = groups_of(north=12, south=24)
        groups[person] = "Zelda"
        report = Report(model, groups=groups)
        sent.append(report.html + report.table.to_csv())
    assert sent[0] == sent[1]
    assert report.table.query("metric == 'sum_of_weights'")["group"].tolist() == ["(all)"]
