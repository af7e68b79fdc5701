"""Each platform's zip and gradebook, in the forms that their source code writes."""

import csv
from pathlib import Path

import pytest

from tests.homework.students import filled, handed_in, rights, typed

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy"]
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (76),Assignment 1 (77),Assignment 12 (78),Current Score\n"
    ",,,,,,Manual Posting,,\n"
    "    Points Possible,,,,,5.00,10.00,10.00,(read only)\n"
    + "".join(f'"Lee, {name}",{100 + at},0{at},{name}@uni.example,A,-1.5,,,80\n' for at, name in enumerate(NAMES))
)
WORKSHEET = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)"\n'
    + "".join(
        f"Participant {100 + at},{name} Lee,{name}@uni.example,Submitted for grading,,10.00,-\n"
        for at, name in enumerate(NAMES)
    )
).replace("Bo@uni.example,Submitted for grading", "Bo@uni.example,Submitted for grading - 2 hours late")
MOODLE_EXPORT = (
    '"First name";"Last name";"ID number";"Email address";"Assignment: Homework 1 (Real)";"Course total (Real)"\n'
    + "".join(f"{name};Lee;0{at};{name}@uni.example;-;-\n" for at, name in enumerate(NAMES))
)


def work(student_id, right=5):
    return handed_in(filled(student_id, typed([*rights(student_id)[:right], *[7] * (5 - right)])))


def on_canvas(at, upload, name):
    return f"lee{NAMES[at].lower()}_{'LATE_' * (at == 1)}{100 + at}_{upload}_{name}"


def on_moodle(at, _upload, name):
    return f"{NAMES[at]} Lee_{100 + at}_assignsubmission_file/{name}"


def gradebook(delimiter=","):
    return list(csv.reader(Path("gradebook-1.csv").read_text("utf-8").splitlines(), delimiter=delimiter))


@pytest.mark.parametrize(
    ("roster", "named", "column"),
    [(CANVAS, on_canvas, 6), (WORKSHEET, on_moodle, 4), (MOODLE_EXPORT, on_moodle, 4)],
    ids=["Canvas", "worksheet", "export"],
)
def test_a_class(mark, capsys, roster, named, column):
    Path("roster.csv").write_text(roster, "utf-8")
    files = {
        named(0, 1, "a.ipynb"): work("ada"),
        named(0, 2, "notes.pdf"): "%PDF",
        named(1, 3, "a.ipynb"): work("BO@uni.example", right=3),
        named(2, 9, "a.ipynb"): work("cy", right=1),
        named(2, 10, "a-1.ipynb"): work("cy", right=4),
        named(3, 4, "copied.ipynb"): work("ada"),
        named(4, 5, "a.ipynb"): "{",
        named(5, 6, "a.ipynb"): work("nickname"),
        named(6, 7, "a.ipynb"): work("shared"),
        named(7, 8, "a.ipynb"): work("shared"),
        "stranger.ipynb": work("zed"),
    }
    rows, said = mark(files, "--roster", "roster.csv"), capsys.readouterr().out
    delimiter, has_platform_ids = (";", False) if roster is MOODLE_EXPORT else (",", True)
    before, after = list(csv.reader(roster.splitlines(), delimiter=delimiter)), gradebook(delimiter)
    assert [row.pop(column).strip("-") for row in after[-9:]] == [
        "10",
        "6",
        "8",
        "",
        "",
        "10" * has_platform_ids,
        "",
        "",
        "",
    ]
    assert after == before[:-9] + [row[:column] + row[column + 1 :] for row in before[-9:]]
    assert "copied.ipynb matches more than one student" in said
    copiers_page = next(Path("feedback-1").glob("*-103.html")).read_text("utf-8")
    assert ("not marked yet" in copiers_page, "id ada" in copiers_page) == (True, False)
    assert "stranger.ipynb matches no student" in said
    assert next(line for line in said.splitlines() if "Ivy" in line).endswith(": no submission.")
    assert "does not count" in rows[named(2, 9, "a.ipynb")]["note"]
    if has_platform_ids:
        assert [name for name, row in rows.items() if row["late"]] == [named(1, 3, "a.ipynb")]
        assert (said.count("may be a copy"), "a.ipynb could not be marked" in said) == (2, True)


def test_files_with_no_platform_names_are_matched_by_id_alone(mark, capsys):
    roster = CANVAS.replace("Di@uni.example", "Cy@other.example").replace(
        "Eve@uni.example,A,-1.5,", "Eve@uni.example,A,-1.5,EX"
    )
    Path("roster.csv").write_text(roster.replace('"Lee, Ivy"', "=Ivy"))
    files = {
        "a": work("00"),
        "b": work("bo", 1),
        "b again": work("bo", 2),
        "c": work("cy"),
        "e": work("eve"),
        "f": work("105"),
    }
    mark(files, "--roster", "roster.csv")
    said = capsys.readouterr().out
    assert [row[6] for row in gradebook()[3:9]] == ["10", "", "", "", "EX", "10"]
    assert all(
        each in said for each in ("b, b again have different marks", "c matches more than one", "already has 'EX'")
    )
    assert gradebook()[-1][0] == "'=Ivy"


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        (CANVAS.replace("Assignment 1 ", "Metrics "), "with --column"),
        (CANVAS.replace("Quiz 1", "Homework 1"), "with --column"),
        (MOODLE_EXPORT.replace("Homework 1", "Homework 2"), "with --column"),
        (CANVAS.replace("Assignment 1 ", "Assignment 1 recommendation "), "with --column"),
        (CANVAS.replace("5.00,10.00", "5.00,5.00"), "is out of 5"),
        ("Name,Mark\nAda,1\n", "no students with an id"),
        ("PK\x03\x04", "Export the gradebook as CSV"),
    ],
    ids=["no column", "two columns", "another assignment", "the recommendation", "too few points", "no ids", "xlsx"],
)
def test_an_unclear_gradebook_is_refused_before_anything_is_written(mark, capsys, roster, said):
    Path("roster.csv").write_text(roster)
    with pytest.raises(SystemExit):
        mark({"a": filled("ada")}, "--roster", "roster.csv")
    assert said in capsys.readouterr().err
    assert not Path("marks-1.csv").exists()


def test_a_worksheet_in_another_language_needs_its_column(mark):
    roster = (
        WORKSHEET.replace("Participant ", "Teilnehmer/in").replace("Identifier", "ID").replace(",Grade,", ",Bewertung,")
    )
    Path("roster.csv").write_text(roster.lstrip("\ufeff").replace("Ada Lee", "Zoë Lee"), "cp1252")
    mark({on_moodle(0, 0, "a.ipynb"): work("anything")}, "--roster", "roster.csv", "--column", "Bewertung")
    assert gradebook()[1][:5] == ["Teilnehmer/in100", "Zoë Lee", "Ada@uni.example", "Submitted for grading", "10"]


def test_a_students_own_file_name_is_not_taken_for_the_platforms(mark):
    Path("roster.csv").write_text("\nsep=,\n" + CANVAS.replace(",ID,", ", ID ,"))
    files = {
        "assignment_1_2026_a.ipynb": work("ada"),
        "assignment_1_2027_b.ipynb": work("bo", 1),
        "x_102_05_.ipynb": work("zed"),
    }
    mark(files, "--roster", "roster.csv")
    assert [row[6] for row in gradebook()[3:6]] == ["10", "2", ""]


def test_a_doubtful_file_keeps_its_mark_out(mark):
    Path("roster.csv").write_text(CANVAS.replace("Lee, Cy", "Lée, Cy"), "utf-8")
    files = {
        on_canvas(0, 1, "a.ipynb"): work("ada"),
        on_canvas(0, 2, "blank.ipynb"): filled("ada"),
        on_canvas(2, 3, "a.ipynb"): work("cy"),
        on_canvas(2, 4, "damaged.ipynb"): "{",
        on_canvas(3, 5, "a.ipynb"): work("di"),
        "otherclass_999_6_a.ipynb": work("eve"),
    }
    mark(files, "--roster", "roster.csv")
    assert [row[6] for row in gradebook()[3:8]] == ["", "", "", "10", ""]
    Path("gradebook-1.csv").unlink()
    Path("roster.csv").write_text(MOODLE_EXPORT)
    mark({"Lee Ada_21_assignsubmission_file/a.ipynb": work("bo")}, "--roster", "roster.csv")
    assert {row[4] for row in gradebook(";")[1:]} == {"-"}
