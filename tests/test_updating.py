"""`edumetrics --update` carries a learner's work from the released chapters into today's, and loses none of it."""

import json
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from edumetrics import cli
from edumetrics.copies import fingerprints
from edumetrics.copies.code_cells import variables_of, with_new_lab_names
from edumetrics.copies.fingerprints import add_edition, fingerprint, read_record, record_key
from edumetrics.copies.merging import END_HEADING
from edumetrics.copies.notebook import new_cell, plain_source, read_notebook, tags
from tests.released.releases import RELEASES, released_chapters
from tests.sweeps import size
from tools.cells import run_cell

NAMES = {path.name[:2]: path.name for path in cli.chapters()}
RELEASED = {release: json.dumps(released_chapters(release)) for release in RELEASES}
ALL_CHAPTERS = [(release, name[:2]) for release in RELEASES for name in json.loads(RELEASED[release])]
every_release = pytest.mark.parametrize("release", RELEASES)


class LearnersCopy:
    """A released chapter, to edit and save as a learner would."""

    def __init__(self, folder, number, release="42fed52"):
        self.path = folder / NAMES[number]
        self.data = json.loads(RELEASED[release])[NAMES[number]]
        self.cells = self.data["cells"]
        if stamp := self.data["metadata"].get("edumetrics"):
            stamp["edition"] += "-old"  # even if the chapter has not changed since the release

    def cell(self, text):
        return next(cell for cell in self.cells if text in cell["source"])

    def add(self, after, source, cell_type="code", **more):
        cell = new_cell(cell_type, source) | ({"outputs": [], "execution_count": None} if cell_type == "code" else {})
        self.cells.insert(self.cells.index(after) + 1, cell | more)
        return cell | more

    def answer_all(self):
        for index, cell in enumerate(self.cells):
            if "exercise" in tags(cell):
                solution = re.findall(r"```python\n(.*?)```", self.cells[index + 1]["source"], re.DOTALL)[-1]
                starter = cell["source"].partition("practice.check")[0]
                cell["source"] = f"{starter}# my answer\n{solution}"

    def save(self):
        self.path.write_text(json.dumps(self.data))
        return self.path


def update(folder, *options):
    """Run the command, check that it changed no file, and return the updated copies that it wrote."""
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    cli.main(["--update", str(folder), "--copy-only", *options])
    assert {path: path.read_bytes() for path in before} == before
    written = sorted(path for path in folder.glob("*-updated*.ipynb") if path not in before)
    for path in written:
        nbformat.validator.validate(json.loads(path.read_bytes()))
    return written


def updated_cells(copy, *options):
    [new] = update(copy.save().parent, *options)
    return read_notebook(new).cells


def sources(cells):
    return [plain_source(cell) for cell in cells]


def position(cells, text):
    [index] = [index for index, cell in enumerate(cells) if text in cell["source"]]
    return index


def today(number):
    return read_notebook(cli.NOTEBOOKS / NAMES[number])


def edit(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))


def add_note(text):
    return lambda data: data["cells"].insert(5, new_cell("markdown", text))


def as_another_editor_saves(data):
    """With new ids, no metadata, Windows line endings and a newline at the end of each cell."""
    data["metadata"] = {}
    for cell in data["cells"]:
        del cell["id"]
        cell["metadata"] = {"id": new_cell("raw", "")["id"]}
        cell["source"] = ("".join(cell["source"]) + "\n").replace("\n", "\r\n").splitlines(keepends=True)


@pytest.fixture(scope="module")
def small_course(tmp_path_factory):
    """Four chapters as they were in c77cbaa, with their record, so that most tests do not depend on today's text."""
    folder = tmp_path_factory.mktemp("small-course")
    (folder / "record.json").write_text("{}")
    for page in cli.reference_pages():
        (folder / page.name).write_text("A page with no links")
    with patch.object(fingerprints, "RECORD", folder / "record.json"):
        for release in ["42fed52", "c77cbaa"]:
            chapters = released_chapters(release)
            for number in ["00", "08", "09", "12"]:
                (folder / NAMES[number]).write_text(json.dumps(chapters[NAMES[number]]))
            fingerprints.record_fingerprints(folder.glob("*.ipynb"))
    return folder


@pytest.fixture(autouse=True)
def course(small_course, tmp_path_factory, monkeypatch, request):
    """The command's source of chapters, which a test may change as a later release would."""
    if "whole_course" in request.fixturenames:
        return None
    folder = shutil.copytree(small_course, tmp_path_factory.mktemp("course"), dirs_exist_ok=True)
    monkeypatch.setattr(cli, "NOTEBOOKS", folder)
    monkeypatch.setattr(fingerprints, "RECORD", folder / "record.json")
    return folder


@pytest.fixture
def whole_course():
    """Asks for the real course, with all its chapters."""


def release_again(course, number, change):
    def changed(data):
        data["metadata"]["edumetrics"]["edition"] += "+"
        for cell in data["cells"]:
            cell["source"] = "".join(cell["source"])
        change(data["cells"])

    edit(course / NAMES[number], changed)


def rewrite_prose(cells):
    for cell in cells:
        if cell["cell_type"] == "markdown" and "solution" not in tags(cell):
            cell["source"] = f"New words for {cell['id']}"
        elif "setup" in tags(cell):
            cell["source"] = 'address = ""\nprint("A shorter setup")'


def run_all(cells):
    """Run a notebook from top to bottom, and return the verdicts on its exercises."""
    variables = {"__name__": "__main__"}
    results = [run_cell(cell["source"], variables) for cell in cells if cell["cell_type"] == "code"]
    return [shown.verdict for result in results for shown in result.displayed if hasattr(shown, "verdict")]


def test_todays_cells_are_recorded(whole_course):
    record = read_record()
    for path in cli.course_notebooks():
        add_edition(needed := {}, read_notebook(path))
        missing = [id_ for id_, texts in needed.items() if not texts <= record[record_key(path.name)].get(id_, set())]
        assert missing == [], f"{path.name} has changed. Run: make notebooks"


@every_release
def test_released_cells_are_still_recorded(whole_course, release):
    record = read_record()
    for name, chapter in released_chapters(release).items():
        assert all(fingerprint(cell) in record[name[:2]][cell["id"]] for cell in chapter["cells"]), name


@every_release
def test_unedited_copies_become_todays_chapters(tmp_path, whole_course, release):
    numbers = [number for name, number in ALL_CHAPTERS if name == release]
    for number in numbers:
        copy = LearnersCopy(tmp_path, number, release)
        metadata = copy.data["metadata"]
        as_another_editor_saves(copy.data)
        copy.data["metadata"] = metadata
        copy.save()
    written = update(tmp_path)
    assert [sources(read_notebook(path).cells) for path in written] == [sources(today(n).cells) for n in numbers]
    assert all((tmp_path / name).exists() for name in NAMES.values())


@pytest.mark.parametrize(
    ("release", "number"), size([("42fed52", "08"), ("42fed52", "11"), ("c77cbaa", "02")], ALL_CHAPTERS)
)
def test_an_updated_copy_runs_and_its_answers_are_correct(tmp_path, monkeypatch, whole_course, release, number):
    copy = LearnersCopy(tmp_path, number, release)
    copy.answer_all()
    for cell in [cell for cell in copy.cells if cell["cell_type"] == "code" and "setup" not in tags(cell)]:
        if re.search(r"labs\.(bend|upsets|fold|shrink)", cell["source"]):
            cell["source"] += "  # I like this one"
        if defined := sorted(variables_of(cell).defined & set(re.findall(r"(?m)^\w+", cell["source"]))):
            copy.add(cell, f"mine = {defined[0]}")
    monkeypatch.chdir(tmp_path)
    cells = updated_cells(copy)
    verdicts = run_all(cells)
    exercises = sum("exercise" in tags(cell) for cell in cells)
    replaced = (release, number) == ("42fed52", "08")
    assert verdicts == ["Correct"] * (exercises - replaced) + ["Not attempted"] * replaced
    text = "\n".join(cell["source"] for cell in cells)
    for mark in ["# my answer", "mine = ", "# I like this one"]:
        assert text.count(mark) == sum(mark in cell["source"] for cell in copy.cells)


@every_release
@pytest.mark.parametrize("new_ids", [False, True])
def test_work_is_carried_into_a_rewritten_chapter(tmp_path, course, capsys, release, new_ids):
    release_again(course, "12", rewrite_prose)
    copy = LearnersCopy(tmp_path, "12", release)
    copy.cell("share_saved = ...")["source"] = "share_saved = 0.45\npractice.check('12-saving', share_saved)"
    copy.cell("**What to do.**")["source"] = "> Switch on the logistic filter, 好."
    copy.cell("## The same in scikit-learn")["source"] += "\n\nAsk Tomas about this."
    picture = {"a.png": {"image/png": "AAAA"}}
    sketch = copy.add(copy.cell("old = read_labels"), "![sketch](attachment:a.png)", "markdown", attachments=picture)
    copy.add(sketch, "print(old.tp)")
    copy.cells.insert(0, new_cell("markdown", "My name"))
    copy.add(copy.cells[-1], "")
    copy.save()
    if new_ids:
        edit(copy.path, as_another_editor_saves)
        copy.path.write_bytes(b"\xef\xbb\xbf" + copy.path.read_bytes())
    [new] = update(tmp_path)
    cells = read_notebook(new).cells

    ours = sources(today("12").cells)
    assert [text for text in ours if text not in sources(cells)] == [ours[position(today("12").cells, "saved = ...")]]
    theirs = [text for text in sources(cells) if text not in ours and not text.startswith("*You edited")]
    expected = ["My name", "sketch", "old.tp", "Ask Tomas", "= 0.45", "logistic filter, 好"]
    assert len(theirs) == len(expected)
    assert all(part in text for part, text in zip(expected, theirs, strict=True))
    assert position(cells, "sketch") == position(cells, "old = read_labels") + 1 == position(cells, "old.tp") - 1
    assert cells[position(cells, "sketch")]["attachments"] == picture
    assert tags(cells[position(cells, "= 0.45")]) == ["exercise"]
    assert "carried over 1 answer, " in capsys.readouterr().out


def test_an_edited_cell_replaces_one_that_the_course_has_not_changed(tmp_path):
    copy = LearnersCopy(tmp_path, "12")
    copy.cell("**What to do.**")["source"] = "> Switch it on."
    copy.cell("splitlines()[:4]")["source"] = "file = datasets.example_file()\nline = 'mine'"
    cells = updated_cells(copy)
    assert len(cells) == len(today("12").cells)
    assert position(cells, "Switch it on") == position(today("12").cells, "**What to do.**")


def test_an_edited_cell_that_drops_a_variable_runs_before_todays(tmp_path):
    copy = LearnersCopy(tmp_path, "12")
    copy.cell("old = read_labels")["source"] = "mine = 1"
    cells = updated_cells(copy)
    assert position(cells, "mine = 1") == position(cells, "old = read_labels") - 1


@pytest.mark.parametrize("new_ids", [False, True])
def test_an_answer_to_a_removed_exercise_is_shown_at_the_end_and_not_run(tmp_path, new_ids):
    copy = LearnersCopy(tmp_path, "08")
    answer = copy.cell("reported = ...")
    answer["source"] = answer["source"].replace("...", "625  # ```")
    copy.add(answer, "print(reported / 100)")
    if new_ids:
        as_another_editor_saves(copy.data)
    cells = updated_cells(copy)
    assert (cells[-2]["source"], cells[-1]["cell_type"]) == (END_HEADING, "markdown")
    assert re.search(r"(?s)``````python.*reported = 625.*08-filter", cells[-1]["source"])
    assert "reported = ..." in next(cell for cell in cells[::-1] if "exercise" in tags(cell))["source"]
    assert cells[position(cells, "reported / 100")]["cell_type"] == "markdown"


def test_cells_that_lost_their_place_or_their_variables_are_kept_as_text(tmp_path, course, capsys):
    def change(cells):
        cells.remove(next(cell for cell in cells if "confidence = Scores" in cell["source"]))
        for cell in cells:
            cell["source"] = re.sub(r"(?<!-)\bold\b", "old_counts", cell["source"])

    release_again(course, "12", change)
    copy = LearnersCopy(tmp_path, "12")
    removed = copy.cell("confidence = Scores")
    removed["source"] += "  # edited"
    copy.add(copy.add(copy.add(removed, "half = larger / 2"), "half += 1"), "fine = logistic.auc")
    copy.cell("old_cost = ...")["source"] = 'old_cost = old.fp\npractice.check("12-old", old_cost)'
    cells = updated_cells(copy)
    kinds = [cells[position(cells, text)]["cell_type"] for text in ["# edited", "/ 2\n", "+= 1", "old.fp", "fine = "]]
    assert kinds == ["markdown"] * 4 + ["code"]
    assert position(cells, "# edited") == len(cells) - 1
    assert position(cells, "old_cost = ...") == position(cells, "old.fp") + 1
    assert "it uses 'old'" in cells[position(cells, "old.fp")]["source"]
    assert "3 cells could no longer run" in capsys.readouterr().out


def test_an_answer_follows_its_exercise_to_another_cell(tmp_path, course):
    def swap_ids(cells):
        first, second = [cell for cell in cells if "exercise" in tags(cell)][:2]
        first["id"], second["id"] = second["id"], first["id"]

    release_again(course, "12", swap_ids)
    copy = LearnersCopy(tmp_path, "12")
    copy.cell("share_saved = ...")["source"] = 'practice.check("12-saving", 0.45)'
    assert position(updated_cells(copy), '"12-saving", 0.45') == position(today("12").cells, "share_saved = ...")


def test_a_cell_that_uses_an_unanswered_exercise_stays_code(tmp_path):
    copy = LearnersCopy(tmp_path, "12")
    copy.add(copy.cell("share_saved = ..."), "print(share_saved)  # mine")
    cells = updated_cells(copy)
    assert cells[position(cells, "# mine")]["cell_type"] == "code"


def test_every_attempt_at_an_exercise_is_kept(tmp_path):
    copy = LearnersCopy(tmp_path, "12")
    cell = copy.cell("share_saved = ...")
    cell["source"] = 'practice.check("12-saving", 0.1)'
    copy.add(cell, 'practice.check("12-saving", 0.2)', id=cell["id"])
    cells = updated_cells(copy)
    assert position(cells, '"12-saving", 0.2') == position(cells, '"12-saving", 0.1') + 1


@pytest.mark.parametrize(
    ("source", "outputs"),
    [("x = (1 +", []), ("print(never_defined)", []), ("1 / 0", [nbformat.v4.new_output("error", ename="E")])],
)
def test_unfinished_code_stays_code_and_does_not_stop_run_all(tmp_path, source, outputs):
    copy = LearnersCopy(tmp_path, "00")
    copy.add(copy.cells[-1], source, outputs=outputs)
    last = updated_cells(copy)[-1]
    assert (last["source"], last["cell_type"], tags(last)) == (source, "code", ["raises-exception"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("labs.bend(); labs.upsets()", "labs.miscalibration(); labs.model_comparison()"),
        ("import edumetrics.labs as el\nel.fold()", "import edumetrics.labs as el\nel.one_vs_rest()"),
        ("from edumetrics.labs import shrink", "from edumetrics.labs import class_averages as shrink"),
        ("from edumetrics.labs import (\n  bend as fold)", "from edumetrics.labs import (\n  miscalibration as fold)"),
        ("fold = paper.fold(labs.bending)", "fold = paper.fold(labs.bending)"),
    ],
)
def test_old_lab_names_are_replaced(old, new):
    renamed = with_new_lab_names([new_cell("code", old)])
    assert sources(renamed) == sources(with_new_lab_names(renamed)) == [new]


def test_todays_copy_is_updated_if_it_calls_an_old_lab(tmp_path):
    cli.main([str(tmp_path), "--copy-only"])
    assert update(tmp_path) == []
    edit(tmp_path / NAMES["09"], lambda data: data["cells"].append(new_cell("code", "labs.bend()  # mine")))
    [new] = update(tmp_path)
    assert read_notebook(new).cells[-1]["source"] == "labs.miscalibration()  # mine"
    assert update(tmp_path) == []


def test_the_address_goes_into_a_rewritten_setup_cell(tmp_path, course):
    release_again(course, "00", rewrite_prose)
    copy = LearnersCopy(tmp_path, "00", "c77cbaa")
    setup = copy.cell('address = ""')
    setup["source"] = setup["source"].replace('""', r'"C:\\course"', 1)
    expected = [text.replace('address = ""', r'address = "C:\\course"') for text in sources(today("00").cells)]
    assert sources(updated_cells(copy)) == expected != sources(today("00").cells)


def test_the_address_goes_into_todays_setup_cell(tmp_path, whole_course):
    copy = LearnersCopy(tmp_path, "00", "c77cbaa")
    setup = copy.cell('address = ""')
    setup["source"] = setup["source"].replace('""', '"git+https://example.org/course"', 1)
    cells = updated_cells(copy)
    assert len(cells) == len(today("00").cells)
    assert "setup" in tags(cells[position(cells, "example.org/course")])


def test_updating_again_writes_nothing_until_there_is_new_work(tmp_path, capsys):
    old = LearnersCopy(tmp_path, "09").save()
    edit(old, add_note("First note"))
    [first] = update(tmp_path)
    edit(first, add_note("Note in the updated copy"))
    assert update(tmp_path) == []
    assert f"{old.name} is older, and its work is already in {first.name}" in capsys.readouterr().out
    cli.main([str(tmp_path), "--copy-only"])
    assert "--update" not in capsys.readouterr().out

    edit(old, add_note("Later note"))
    [second] = update(tmp_path)
    assert second.name == "09-calibration-updated-2.ipynb"
    assert {"First note", "Later note"} <= set(sources(read_notebook(second).cells))
    assert f"work that you did in {first.name} is still there" in capsys.readouterr().out
    assert update(tmp_path) == []


def test_an_updated_copy_that_lost_its_metadata_is_written_only_once_more(tmp_path):
    copy = LearnersCopy(tmp_path, "08")
    copy.answer_all()
    copy.add(copy.cells[0], "My note", "markdown")
    [new] = update(copy.save().parent)
    edit(new, as_another_editor_saves)
    [again] = update(tmp_path)
    assert sources(read_notebook(again).cells) == sources(read_notebook(new).cells)
    assert update(tmp_path) == []


def test_work_in_an_updated_copy_reaches_the_next_release(tmp_path, course):
    copy = LearnersCopy(tmp_path, "08")
    copy.answer_all()
    [first] = update(copy.save().parent)
    edit(first, add_note("Between releases"))
    release_again(course, "08", rewrite_prose)
    [second] = [path for path in update(tmp_path) if path.name.startswith("08")]
    texts = sources(read_notebook(second).cells)
    assert "Between releases" in texts
    assert sum("# my answer" in text for text in texts) == 3
    assert len(texts) == len(today("08").cells) + 3  # the note, the heading and the answer to 08-filter
    first.unlink()
    assert update(tmp_path) == []


def test_links_lead_to_the_newest_copies(tmp_path, whole_course):
    LearnersCopy(tmp_path, "11").save()
    LearnersCopy(tmp_path, "12").save()
    text = "".join(cell["source"] for cell in read_notebook(update(tmp_path)[1]).cells)
    links = set(re.findall(r"\]\(([^)]*ipynb)", text))
    assert {"11-many-classes-updated.ipynb", NAMES["13"]} <= links
    assert all((tmp_path / link).exists() for link in links)


def test_renamed_copies_are_recognised_and_other_files_are_skipped(tmp_path, whole_course, capsys):
    LearnersCopy(tmp_path, "04").save().rename(tmp_path / "week 3.ipynb")
    shutil.copy(cli.NOTEBOOKS / "assignments" / "assignment-1.ipynb", tmp_path)
    others = {
        NAMES["01"]: json.dumps({"cells": [new_cell("code", "1")]}),
        NAMES["02"]: '{"cells": [{"source": ',
        NAMES["03"]: '{"cells": [{"cell_type": "code", "source": 3}]}',
        "list.ipynb": "[]",
        "week 3-updated.ipynb": "",
    }
    for name, text in others.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "folder.ipynb").mkdir()
    [new] = update(tmp_path)
    assert (new.name, sources(read_notebook(new).cells)) == ("week 3-updated-2.ipynb", sources(today("04").cells))
    skipped = re.findall("Skipped (.*?):", capsys.readouterr().out)
    assert sorted(skipped) == sorted([*others, "assignment-1.ipynb", "folder.ipynb"])


@pytest.mark.parametrize("made_without", [False, True])
def test_a_course_without_solutions_gets_none(tmp_path, made_without):
    copy = LearnersCopy(tmp_path, "12", "c77cbaa")
    if made_without:
        copy.data = json.loads(read_notebook(copy.save()).without_solutions().to_bytes())
    cells = updated_cells(copy, *([] if made_without else ["--without-solutions"]))
    assert sources(cells) == sources(today("12").without_solutions().cells)
    assert not any("<summary>Solution" in path.read_text("utf-8") for path in tmp_path.iterdir() if path != copy.path)


def test_jupyterlab_opens_unless_only_copying(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(cli, "open_course", lambda folder, _: opened.append(folder))
    update(tmp_path)
    cli.main(["--update", str(tmp_path)])
    assert opened == [tmp_path]


def test_a_missing_folder_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--update", str(tmp_path / "typo")])
    assert "there is no such folder" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_revision_notebook_is_added_and_then_updated_like_a_chapter(tmp_path, course):
    source = Path(shutil.copy(Path(__file__).parents[1] / "notebooks/revision.ipynb", course))
    update(tmp_path)
    assert (tmp_path / source.name).read_bytes() == source.read_bytes()
    fingerprints.record_fingerprints([source])

    def rewrite_title(data):
        data["metadata"]["edumetrics"]["edition"] += "+"
        data["cells"][0]["source"] = "A new title"

    edit(tmp_path / source.name, lambda data: data["cells"].append(new_cell("code", "practice.drill(5)")))
    edit(source, rewrite_title)
    update(tmp_path)
    texts = [cell["source"] for cell in read_notebook(tmp_path / "revision-updated.ipynb").cells]
    assert (texts[0], texts[-1]) == ("A new title", "practice.drill(5)")
