import re

import pytest

from edumetrics.copies.notebook import read_notebook
from tools.notebooks import chapters, course_notebooks, digest, read, tagged

every_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
every_notebook = pytest.mark.parametrize("path", course_notebooks(), ids=lambda path: path.stem)


@every_notebook
def test_the_stamp_is_up_to_date(path):
    assert read_notebook(path).edition == digest(read(path)), "Run: make notebooks"


def test_only_the_setup_cell_is_left_out_of_the_stamp():
    notebook = read(chapters()[0])
    for cell in notebook.cells:
        before = digest(notebook)
        cell.source += " "
        assert (digest(notebook) == before) == (cell in tagged(notebook, "setup"))


@every_notebook
def test_the_first_code_is_the_one_setup_cell(path):
    notebook, (original,) = read(path), tagged(read(chapters()[0]), "setup")
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    assert tagged(notebook, "setup") == [first]
    assert (first.source, first.metadata, first.outputs) == (original.source, original.metadata, [])
    assert first in tagged(notebook, "notebook-only")


@every_notebook
def test_a_saved_chapter_reads_without_a_kernel(path):
    text, cells = path.read_text(encoding="utf-8"), read(path).cells
    assert path.stat().st_size < 600_000
    assert not re.search(r"vnd\.jupyter\.widget|nbval[-_]|NBVAL|\"stderr\"", text)
    for cell in cells:
        assert ("lab" in cell.metadata.get("tags", [])) or "labs." not in cell.source or cell.cell_type != "code"
        if "lab" in cell.metadata.get("tags", []):
            assert "image/png" in cell.outputs[-1].data
            assert "down to this one with Shift+Enter" in cell.outputs[-1].data["text/html"]


@every_notebook
def test_code_fits_a_window_of_1280_pixels(path):
    lines = [line for cell in read(path).cells if cell.cell_type == "code" for line in cell.source.splitlines()]
    assert [line for line in lines if len(line) > 105] == []


def test_the_chapters_link_to_their_neighbours():
    names = [path.name for path in chapters()]
    links = [re.findall(r"\]\(([^)]+\.ipynb)\)", path.read_text(encoding="utf-8")) for path in chapters()]
    assert set(links[0]) - {"revision.ipynb"} == set(names[1:])
    for index, found in enumerate(links):
        assert set(names[max(0, index - 1) : index + 2]) - {names[index]} <= set(found) <= {*names, "revision.ipynb"}


@every_chapter
def test_every_chapter_tells_a_returning_learner(path):
    advice = ["only pictures", "Runtime ▸ Run all", "ten minutes", "Restart Kernel and Run All"]
    assert any(all(words in cell.source for words in advice) for cell in tagged(read(path), "notebook-only"))
