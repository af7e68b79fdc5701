"""From a student's notebook to its row in the mark sheet, and to its feedback page."""

import os
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from edumetrics.homework import Homework, archives, cli
from edumetrics.homework.tracing import statements_in, trace
from tests.homework.students import (
    blank,
    edited,
    filled,
    handed_in,
    message,
    released_blank,
    rights,
    solutions,
    typed,
    with_cell,
)


def finished(student_id="s1", **options):
    return handed_in(filled(student_id, solutions(1, student_id), **options))


def with_answer_1(code):
    return filled("s1", [code, *typed(rights("s1"))[1:]])


def as_markdown(notebook, text):
    at = next(at for at, cell in enumerate(notebook.cells) if text in cell.source)
    notebook.cells[at] = v4.new_markdown_cell(notebook.cells[at].source)
    return notebook


@pytest.mark.parametrize("part", [1, 2, 3])
def test_the_solutions_get_full_marks(mark, part):
    notebook = handed_in(filled("a", solutions(part, "a"), notebook=blank(part)))
    assert message(notebook).startswith("Your answers are recorded.")
    (row,) = mark({"a.ipynb": notebook}, part=part).values()
    assert (row["total"], row["mistakes"], row["note"], row["recommendation"]) == ("10", "", "", "")


def test_the_hand_in_cell_does_not_say_what_is_right():
    wrong = handed_in(filled("s1", typed([0.9] * 5)))
    assert message(wrong).replace("0.9", "#").startswith("Your answers are recorded. For the id `s1`, they are #, #")


def test_each_known_mistake_is_named(mark):
    slips = [each.mistakes[0] for each in Homework(1, "w").questions]
    (row,) = mark({"w.ipynb": handed_in(filled("w", typed(each.gives for each in slips)))}).values()
    assert (row["total"], row["mistakes"]) == (
        "0",
        "; ".join(f"q{at}: {each.name}" for at, each in enumerate(slips, 1)),
    )


# A notebook, what its student is told, its total, and the teacher's note.
FAULTS = {
    "text": (lambda: with_answer_1('answer_1 = "0.53"'), "Remove any quotes", "8", "answer_1 is the text '0.53'"),
    "comma": (lambda: with_answer_1("answer_1 = 0,53"), "not a comma", "8", "answer_1 is a pair of values"),
    "nan": (lambda: with_answer_1("answer_1 = np.nan"), "undefined", "8", "answer_1 is undefined"),
    "error": (lambda: with_answer_1("answer_1 = 1 / 0"), "`answer_1` has no value", "8", "answer_1 has no value"),
    "syntax": (lambda: with_answer_1("answer_1 = 53%"), "`answer_1` has no value", "8", "syntax error"),
    "empty": (lambda: filled("s1"), "`answer_5` has no value", "0", "answer_5 has no value"),
    "ids in one line": (
        lambda: edited(with_answer_1("answer_1 = 2"), " = 's1'\nstudent_name = ", ", student_name = 's1', "),
        "are recorded",
        "8",
        "",
    ),
    "id in a tuple": (lambda: filled(("s1", "Ada")), "Give one id, in quotes", "", "is not one id in quotes"),
    "reset": (lambda: with_cell(filled("s1", solutions(1, "s1")), "%reset -f"), "%reset", "", "has %reset"),
    "markdown": (
        lambda: as_markdown(filled("s1", solutions(1, "s1")), "Homework("),
        "still a code cell",
        "0",
        "no longer a code cell",
    ),
    "a friend's id": (
        lambda: with_cell(filled("s1", typed(rights("s2"))), "student_id = str('s2')"),
        "You changed your id",
        "0",
        "not made for this id",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_student_is_told_and_the_note_names_the_cause(mark, name):
    make, told, total, note = FAULTS[name]
    notebook = handed_in(make())
    assert told in message(notebook)
    (row,) = mark({"a.ipynb": notebook}).values()
    assert (row["total"], note in row["note"], bool(row["note"])) == (total, True, bool(note)), row


def test_an_edit_after_the_record_is_noticed_only_if_it_could_change_an_answer(mark):
    def with_shared_step():
        first, rest = solutions(1, "s1")[0].split("\n", 1)
        return handed_in(with_cell(with_answer_1(rest), first, at=6))

    rows = mark(
        {
            "number": edited(handed_in(with_answer_1("answer_1 = 0.999")), "0.999", str(rights("s1")[0])),
            "code": edited(finished(), ".precision", ".recall"),
            "earlier step": edited(with_shared_step(), "threshold = ", "threshold = 2 * "),
            "comment": edited(finished("s2"), ".precision", ".precision  # PPV\nprint(answer_1)"),
            "new cell": with_cell(finished("s3"), "threshold = 0.5\ncases.at(threshold)"),
            "id": edited(finished("s4"), "'s4'", "'s5'"),
        }
    )
    assert {name: row["total"] for name, row in rows.items()} == {
        **{"number": "10", "comment": "10", "new cell": "10"},
        **{"code": "", "earlier step": "", "id": ""},
    }
    assert all("answer_1 was edited after" in rows[name]["note"] for name in ("number", "code", "earlier step"))
    assert [name for name, row in rows.items() if "--run" in row["note"]] == ["code", "earlier step", "id"]
    assert (rows["comment"]["note"], rows["new cell"]["note"], rows["code"]["q2"]) == ("", "", "2")


def test_untidy_but_honest_work_gets_its_marks(mark):
    step, rest = solutions(1, "s1")[0].split("\n", 1)
    deleted = handed_in(with_cell(with_answer_1(rest), step, at=6))
    del deleted.cells[6]
    above = with_cell(finished("s2"), "answer_1 = ...")  # the answer is in a cell above this one, which was not run
    doubled = handed_in(filled("s3", [solutions(1, "s3")[0].replace("\n", "\nthreshold *= 2\n")]))
    corrected = with_cell(filled("typo", solutions(1, "typo")), "student_id = 's4'")
    rows = mark(
        {
            "deleted": deleted,
            "above": above,
            "line removed": edited(doubled, "threshold *= 2\n", ""),
            "id corrected": edited(handed_in(corrected), "'typo'", "'s4'"),
        }
    )
    assert [(rows[name]["total"], rows[name]["note"]) for name in ("deleted", "above")] == [("10", "")] * 2
    assert (rows["line removed"]["q1"], "another id's questions" in rows["id corrected"]["note"]) == ("", True)


def test_running_cells_again_or_trying_things_out_is_not_an_edit():
    function = "def cost(fold):\n    limit = 2\n    return limit * fold"
    loop = "costs = []\nfor held in range(limit):\n    chosen = cost(held)\n    costs.append(chosen)"
    cells = ["limit = 5", function, loop, "%time answer_1 = np.mean([x for x in costs])"]
    history = [*cells[:3], "np.sort([x for x in costs])", "oops(", loop, cells[3], cells[3]]

    def code_of(sources):
        return trace("answer_1", statements_in(sources))

    assert code_of(history) == code_of(cells)
    for old, new in [("= 5", "= 4"), ("= 2", "= 3"), ("append(chosen", "append(-chosen"), ("mean", "sum")]:
        assert code_of([cell.replace(old, new) for cell in cells]) != code_of(cells)


def test_by_default_nothing_is_run_and_one_bad_file_stops_no_other(mark, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 1_000_000)
    writes = f"open({str(tmp_path / 'written')!r}, 'w')"
    damaged = finished("d")
    damaged.cells[-1].outputs[0].data["text/plain"] = 'Hand-in record: {"format": 2, "answers": 3}'
    files = {
        "writes.ipynb": (filled("w", [f"answer_1 = {writes}"]), "", "needs --run"),
        "unsaved.ipynb": (filled("u", typed(rights("u"))), "10", "was not saved"),
        "copied.ipynb": (handed_in(filled("c", typed(rights("u")))), "0", ""),
        "untouched.ipynb": (blank(1), "", "student_id is missing"),
        "two ids.ipynb": (with_cell(filled("x"), "student_id = 'y'"), "", "more than one student_id: x, y"),
        "other.ipynb": (filled("o", notebook=blank(2)), "", "not assignment 1"),
        "record.ipynb": (damaged, "", "record is damaged"),
        "cut.ipynb": (nbformat.writes(blank(1))[:900], "", "not a notebook"),
        "deep.ipynb": ("[" * 100_000, "", "not a notebook"),
        "empty.ipynb": ("", "", "file is empty"),
        "essay.pdf": (b"%PDF\xff", "", "not a notebook"),
        "work.zip": (b"PK\x03\x04", "", "but a zip file"),
        "huge.ipynb": (" " * 2_000_000, "", "larger than 1 MB"),
        "../saved as text.txt": ("\ufeff" + nbformat.writes(finished("t")), "10", ""),
    }
    hidden = dict.fromkeys(["__MACOSX/._cut.ipynb", "a/.ipynb_checkpoints/cut.ipynb", ".DS_Store"], "")
    rows = mark({name: content for name, (content, _, _) in files.items()} | hidden)
    assert rows.keys() == files.keys()
    for name, (_, total, note) in files.items():
        assert (rows[name]["total"], note in rows[name]["note"], bool(rows[name]["note"])) == (
            total,
            True,
            bool(note),
        ), name
    assert sorted(os.listdir()) == ["feedback-1", "marks-1.csv", "submissions.zip", "summary-1.html"]


@pytest.mark.parametrize("make", [blank, released_blank])
def test_everything_that_the_student_wrote_reaches_the_teacher(mark, make):
    notebook = filled(
        "s1", ["answer_1 = 0.5  # so I would\n# not use it"], essay="- Use it,\nat 0.1.", notebook=make(1)
    )
    with_cell(notebook, "In a new cell.", len(notebook.cells), v4.new_markdown_cell)
    with_cell(notebook, "# In a comment.", len(notebook.cells))
    with_cell(notebook, "In a raw cell.", len(notebook.cells), v4.new_raw_cell)
    with_cell(notebook, "At the top.", 0, v4.new_markdown_cell)
    edited(notebook, "to write in it.", "to write in it.\nUnder the rubric.")
    (row,) = mark({"a.ipynb": notebook}).values()
    assert row["recommendation"].split("\n\n") == [
        *("Under the rubric.", "- Use it,\nat 0.1.", "In a new cell.", "# In a comment.", "In a raw cell."),
        *("[Written elsewhere in the notebook]", "At the top.", "so I would\nnot use it"),
    ]


def test_ids_stay_as_they_are_and_formulas_stay_text(mark):
    files = {"a": filled(20231234), "b": filled("007", name="=Zoë, 1+1", essay="- Use it"), "@c": filled("-1+2")}
    rows = mark(files)
    assert [rows[name]["id"] for name in ("a", "b", "'@c")] == ["20231234", "007", "'-1+2"]
    assert (rows["b"]["name"], rows["b"]["recommendation"]) == ("'=Zoë, 1+1", "'- Use it")


def test_a_feedback_page_is_about_one_student_and_the_summary_is_about_all(mark):
    slip = Homework(1, "s1").questions[0].mistakes[0]
    own = handed_in(filled("s1", typed([slip.gives, *rights("s1")[1:]]), name="<b>Ada", essay="<script>"))
    files = {"ada_1_10_a.ipynb": own, "eve_2_20_a.ipynb": finished("s1", name="Eve"), "bo_3_30_a.pdf": "%PDF"}
    assert "same id is in eve_2" in mark(files, "--site", "https://example.org/course/")["ada_1_10_a.ipynb"]["note"]
    assert sorted(os.listdir("feedback-1")) == [f"feedback-{each}.html" for each in ("ada-1", "bo-3", "eve-2")]
    page, summary = (Path(name).read_text("utf-8") for name in ("feedback-1/feedback-ada-1.html", "summary-1.html"))
    link = "https://example.org/course/04-precision-and-recall.html#two-questions-two-denominators"
    assert all(each in page for each in ("8 of 10 marks", f"<b>{slip.name}</b>", link))
    assert "eve" not in page.lower().replace("every", "").replace("never", "")
    assert all(
        each in summary
        for each in ("The mean is 9.0 of 10", "1 of 2 answers are right", f"1 student: {slip.name}", link)
    )


@pytest.mark.parametrize("part", [1, 2, 3])
def test_released_submissions_are_read_and_say_when_they_need_running(mark, part):
    files = {"numbers": typed(rights("numbers", part)), "code": solutions(part, "code")}
    rows = mark({name: filled(name, code, notebook=released_blank(part)) for name, code in files.items()}, part=part)
    assert (rows["numbers"]["total"], rows["code"]["total"], "--run" in rows["code"]["note"]) == ("10", "", True)
    assert rows["numbers"]["recommendation"] == ""


@pytest.mark.slow
def test_running_gives_a_clean_environment_and_a_temporary_folder(mark, monkeypatch, tmp_path):
    monkeypatch.setenv("PASSWORD", "secret")

    def old(student_id, extra):
        return with_cell(filled(student_id, solutions(1, student_id), notebook=released_blank(1)), extra)

    rows = mark(
        {
            "tidy": old(
                "a", "%pip install x\n!touch here\nimport os\nopen('here', 'w')\nos.chdir('..')\nos.environ['PASSWORD']"
            ),
            "asks": old("b", "input()"),
            "dies": old("c", "import os; os._exit(1)"),
            "copied": filled("d", solutions(1, "a"), notebook=released_blank(1)),
            "needs no run": with_cell(finished(), f"open({str(tmp_path / 'here')!r}, 'w')"),
        },
        "--run",
    )
    assert [row["total"] for row in rows.values()] == ["10", "0", "", "10", "10"]
    assert "KeyError: 'PASSWORD'" in rows["tidy"]["note"]
    assert "input() needs someone to type" in rows["asks"]["note"]
    assert "crashed Python" in rows["dies"]["note"]
    assert not Path("here").exists()


@pytest.mark.slow
def test_an_endless_loop_is_stopped_with_what_it_started(mark, tmp_path, monkeypatch):
    pipe, wait = tmp_path / "pipe", cli.running.subprocess.Popen.wait
    os.mkfifo(pipe)
    readers = []

    def wait_once_the_loop_has_started(process, timeout=None):
        """So that a short limit is enough, however slowly Python starts."""
        if timeout:
            readers.append(pipe.open())
        return wait(process, timeout)

    monkeypatch.setattr(cli.running.subprocess.Popen, "wait", wait_once_the_loop_has_started)
    endless = f"import os\nos.fork()\nheld = open({str(pipe)!r}, 'w')\nanswer_1 = sum(iter(int, 1))"
    (row,) = mark({"a.ipynb": filled("n", [endless])}, "--run", "--seconds=0.5").values()
    assert (row["total"], "still running after 0.5 seconds" in row["note"]) == ("", True)
    with readers[0] as reader:
        assert reader.read() == ""  # this returns only when both processes have ended


def test_a_folder_is_marked_and_nothing_is_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in/Ada").mkdir(parents=True)
    nbformat.write(finished(), "in/Ada/work.ipynb")
    for name in ("assignment-1.ipynb", "marks-1.csv", "feedback-1", "summary-1.html"):
        Path(name).write_text("mine")
    cli.main(["make", "1", "--address", "https://example.org/ada/course"])
    cli.main(["mark", "1", "in"])
    assert {
        Path(name).read_text() for name in ("assignment-1.ipynb", "marks-1.csv", "feedback-1", "summary-1.html")
    } == {"mine"}
    assert "Ada/work.ipynb,s1,A. Student,10," in Path("marks-1-2.csv").read_text("utf-8")
    assert (
        'address = "git+https://example.org/ada/course"\n' in nbformat.read("assignment-1-2.ipynb", 4).cells[1].source
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["mark", "1", "nowhere"], "nowhere must be a folder of submissions, or a complete zip"),
        (["mark", "1", "."], "has no files"),
        (["mark", "1", ".", "--roster", "nothing.csv"], "nothing.csv"),
        (["make", "1", "--address", 'https://a"; import os'], "Give the web address"),
    ],
)
def test_bad_arguments_are_named(arguments, said, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert said in capsys.readouterr().err
    assert os.listdir() == []


def test_a_students_text_stays_text_and_is_hidden_if_it_may_be_copied(mark):
    own = filled("s1", name="<b>Ada", essay="<script>")
    mark({"ada_1_10_a.ipynb": own})
    mark({"ada_1_10_a.ipynb": own, "eve_2_20_a.ipynb": own})
    alone, copied = (
        Path(name).read_text("utf-8")
        for name in ("feedback-1/feedback-ada-1-s1.html", "feedback-1-2/feedback-eve-2.html")
    )
    assert [(each in alone, each in copied) for each in ("&lt;b&gt;Ada", "&lt;script&gt;")] == [(True, False)] * 2
