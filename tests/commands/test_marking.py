import csv
import os
import time
from functools import cache
from importlib.util import find_spec
from unittest.mock import patch

import nbformat
import psutil
import pytest

from edumetrics.homework import Homework, cli
from tests.homework.students import filled, solutions, typed
from tests.sweeps import EXHAUSTIVE, size

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (find_spec("otter") or os.environ.get("CI")), reason="needs the homework extra"),
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def build_each_assignment_once(tmp_path_factory):
    from edumetrics.homework import marking

    build = marking.build
    built = cache(lambda part: build(part, tmp_path_factory.mktemp("built")))
    with patch.object(marking, "build", lambda part, _: built(part)):
        yield


def blank_of(part):
    cli.main(["make", str(part)])
    return nbformat.read(f"assignment-{part}.ipynb", 4)


def marks_for(part, files, folder, *options):
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    cli.main(["mark", str(part), "in", *options])
    with open(f"marks-{part}.csv", encoding="utf-8-sig") as sheet:
        return {row.pop("file"): row for row in csv.DictReader(sheet)}


@pytest.mark.parametrize("part", size([1], [1, 2, 3]))
def test_the_student_version_has_no_answers_and_can_get_full_marks(part, tmp_path):
    blank = blank_of(part)
    text = nbformat.writes(blank)
    assert [word for word in ("SOLUTION", "example", "_test", "import otter", "A full answer") if word in text] == []
    assert "For 2 marks" in text
    (row,) = marks_for(part, {"a.ipynb": filled(blank, "a", solutions(part, "a"))}, tmp_path).values()
    assert (row["total"], row["mistakes"], row["note"]) == ("10", "", "")


def test_every_kind_of_submission_gets_what_it_deserves(tmp_path):
    blank = blank_of(1)

    def rights(student_id):
        return [round(each.right, 3) for each in Homework(1, student_id).questions]

    slips = [each.mistakes[0] for each in Homework(1, "wrong").questions]
    slip = Homework(1, "x").questions[2].mistakes[0]
    files = {
        "Ada/work.ipynb": filled(blank, "007", solutions(1, "007"), name="=Zoë, 1+1", essay="- Use it,\nat 0.1."),
        "twin.ipynb": filled(blank, " 007", typed(rights("007")), name="MAR1", extra="import os; os.chdir('..')"),
        "wrong.ipynb": filled(blank, "wrong", typed(each.gives for each in slips)),
        "copied code.ipynb": filled(blank, "c1", solutions(1, "007")),
        "copied under a friend's id.ipynb": filled(blank, "c2", typed(rights("007")), extra="student_id = str('007')"),
        "empty.ipynb": filled(blank, "e"),
        "error.ipynb": filled(blank, "x", typed(["1 / 0", "'high'", slip.gives, 12345, rights("x")[4]])),
        "dies.ipynb": filled(blank, "d", extra="import os; os._exit(1)"),
        "untouched.ipynb": nbformat.writes(blank),
        "other.ipynb": filled(blank, "o").replace("Homework(1", "Homework(2"),
        "cut.ipynb": filled(blank, "k")[:900],
        "essay.pdf": "%PDF",
        ".ipynb_checkpoints/twin.ipynb": "{}",
    }
    expected = {
        "Ada/work.ipynb": ("10", "", "same id is in twin.ipynb"),
        "twin.ipynb": ("10", "", "same id is in Ada/work.ipynb"),
        "other.ipynb": ("", "", "not assignment 1"),
        "wrong.ipynb": ("0", "; ".join(f"q{at}: {each.name}" for at, each in enumerate(slips, start=1)), ""),
        "copied code.ipynb": ("0", "q5: wrong", ""),
        "copied under a friend's id.ipynb": ("0", "q5: wrong", ""),
        "empty.ipynb": ("0", "q5: no answer", ""),
        "error.ipynb": ("2", f"q1: no answer; q2: not a number; q3: {slip.name}; q4: wrong", "ZeroDivisionError"),
        "dies.ipynb": ("", "", "crashed Python"),
        "untouched.ipynb": ("", "", "student_id is missing"),
        "cut.ipynb": ("", "", "not a notebook"),
        "essay.pdf": ("", "", "not a notebook"),
    }
    # Otter takes seconds over each notebook that it runs.
    copied = ["copied code.ipynb", "copied under a friend's id.ipynb"]
    for file in size(["wrong.ipynb", "empty.ipynb", "dies.ipynb", *copied], []):
        del files[file], expected[file]
    if not EXHAUSTIVE:  # a twin that needs no run
        files["twin.ipynb"] = files["twin.ipynb"].replace("Homework(1", "Homework(2")
        expected["twin.ipynb"] = ("", "", "same id is in Ada/work.ipynb")
    rows = marks_for(1, files, tmp_path)
    assert rows.keys() == expected.keys()
    for file, (total, mistakes, note) in expected.items():
        row = rows[file]
        assert (row["total"], mistakes in row["mistakes"], note in row["note"]) == (total, True, True), row
        assert (bool(row["mistakes"]), bool(row["note"])) == (bool(mistakes), bool(note)), row
    who = [(rows[file]["id"], rows[file]["name"]) for file in ("Ada/work.ipynb", "twin.ipynb", "error.ipynb")]
    assert who == [("'007", "'=Zoë, 1+1"), ("'007", "'MAR1"), ("x", "A. Student")]
    if EXHAUSTIVE:
        assert (rows["dies.ipynb"]["id"], rows["dies.ipynb"]["name"]) == ("d", "A. Student")
    assert [row["recommendation"] for row in rows.values() if row["recommendation"]] == ["'- Use it,\nat 0.1."]


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_endless_loop_is_stopped(tmp_path, monkeypatch):
    pid, wait = tmp_path / "pid", psutil.Popen.wait

    def wait_once_the_loop_has_started(process, timeout):
        """So that a short limit is enough, however slowly the kernel starts."""
        wait_until(pid.exists, seconds=90)
        return wait(process, timeout)

    monkeypatch.setattr(psutil.Popen, "wait", wait_once_the_loop_has_started)
    endless = f"import os\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\nsum(iter(int, 1))"
    (row,) = marks_for(1, {"a.ipynb": filled(blank_of(1), "n", extra=endless)}, tmp_path, "--seconds=1").values()
    assert (row["id"], row["name"], row["total"], row["mistakes"]) == ("n", "A. Student", "", "")
    assert "still running after 1 seconds" in row["note"]
    assert wait_until(lambda: has_ended(int(pid.read_text())), seconds=10)


def test_nothing_is_overwritten_and_a_missing_folder_is_named(tmp_path, capsys):
    (tmp_path / "assignment-1.ipynb").write_text("mine")
    cli.main(["make", "1"])
    assert ((tmp_path / "assignment-1.ipynb").read_text(), len(list(tmp_path.iterdir()))) == ("mine", 2)
    with pytest.raises(SystemExit):
        cli.main(["mark", "1", "nowhere"])
    assert "nowhere must be a folder" in capsys.readouterr().err
