"""Copying the course never harms a learner's files, and never leaves half a chapter."""

import errno
import os
import subprocess
import sys

import nbformat
import pytest

from edumetrics import cli
from edumetrics._files import write_if_absent
from tests.released.releases import released_chapters
from tools.notebooks import course_notebooks, read

NAMES = [path.name for path in course_notebooks()]
PAGES = ["glossary.md", "reference.md"]


@pytest.fixture(params=["hard links", "no hard links"])
def any_disk(request, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


def copy_to(folder):
    cli.main([str(folder), "--copy-only"])


def assert_whole(folder):
    assert [(folder / path.name).read_bytes() == path.read_bytes() for path in course_notebooks()] == [True] * len(
        NAMES
    )


@pytest.mark.parametrize(
    "mine", [b"my work", b"", b"\xff", b"[]", b'{"metadata": 1}', b'{"metadata": {"edumetrics": 1}}']
)
def test_copying_keeps_a_learners_files(tmp_path, capsys, any_disk, mine):
    (tmp_path / NAMES[1]).write_bytes(mine)
    copy_to(tmp_path)
    assert (tmp_path / NAMES[1]).read_bytes() == mine
    assert sorted(os.listdir(tmp_path)) == sorted(NAMES + PAGES)
    assert [line for line in capsys.readouterr().out.splitlines() if "Kept" in line] == [f"Kept your {NAMES[1]}"]


def test_copying_onto_a_file_is_refused(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit):
        copy_to(tmp_path / "notes")
    assert "it is a file, not a folder" in capsys.readouterr().err


def test_a_file_that_appears_meanwhile_is_kept(tmp_path, monkeypatch, any_disk):
    path = tmp_path / "chapter"
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text("mine"))
    assert not write_if_absent(path, b"ours")
    assert (path.read_text(), os.listdir(tmp_path)) == ("mine", ["chapter"])


def test_a_full_disk_leaves_no_part_of_a_chapter(tmp_path, any_disk):
    pytest.importorskip("resource")
    room = course_notebooks()[0].stat().st_size  # the first chapter is the smallest
    script = (
        f"from edumetrics.cli import main; from resource import *; setrlimit(RLIMIT_FSIZE, ({room}, {room})); main()"
    )
    failed = subprocess.run([sys.executable, "-c", script, tmp_path, "--copy-only"], capture_output=True, text=True)
    assert failed.stderr.startswith("Cannot copy the course")
    assert os.listdir(tmp_path) == NAMES[:1]
    copy_to(tmp_path)
    assert_whole(tmp_path)


def test_a_copy_that_is_killed_is_finished_by_the_next(tmp_path):
    script = "import os; from edumetrics.cli import main; os.fsync = lambda _: os._exit(9); main()"
    assert subprocess.run([sys.executable, "-c", script, tmp_path, "--copy-only"]).returncode == 9
    assert list(tmp_path.glob("*.ipynb")) == []
    copy_to(tmp_path)
    assert_whole(tmp_path)


def test_older_copies_are_named_with_the_command_that_updates_them(tmp_path, capsys):
    copy_to(tmp_path)
    edited, older, unstamped = (read(tmp_path / name) for name in NAMES[:3])
    edited.cells[0].source = "My notes"
    older.metadata.edumetrics.edition = "0123456789ab"
    del unstamped.metadata["edumetrics"]  # as some editors do. It is still today's chapter
    notebooks = [edited, older, unstamped, nbformat.from_dict(released_chapters("42fed52")[NAMES[3]])]
    for notebook, name in zip(notebooks, NAMES, strict=False):
        nbformat.write(notebook, tmp_path / name)
    copy_to(tmp_path)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[2].rstrip(",") for line in lines if "has changed" in line] == [NAMES[1], NAMES[3]]
    assert lines[-1].strip() == f"edumetrics --update {tmp_path}"
    assert [read(tmp_path / name).cells for name in NAMES[:3]] == [notebook.cells for notebook in notebooks[:3]]


def test_the_news_pop_up_is_turned_off_after_the_users_own_hook():
    settings = {"page_config_hook": lambda _, page: page | {"theirs": 1}}
    cli.turn_off_news(settings)
    page = settings["page_config_hook"](None, {"disabledExtensions": ["other"]})
    assert page == {"theirs": 1, "disabledExtensions": ["other", cli.NEWS_PLUGIN]}
