import copy
import re

import pytest

from tests.notebooks import prose
from tools.notebooks import NOTEBOOKS, chapters, read

every_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


@every_chapter
@pytest.mark.slow
def test_the_numbers_in_the_text_are_the_computed_ones(path):
    notebook = read(path)
    variables = prose.run(notebook)
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    assert [fault for cell in texts for fault in prose.faults(cell, variables)] == []


@pytest.mark.slow
def test_a_wrong_figure_is_noticed():
    notebook = read(NOTEBOOKS / "03-accuracy.ipynb")
    variables = prose.run(notebook)
    cell = copy.deepcopy(next(cell for cell in notebook.cells if "91.4%" in cell.source))
    cell.source = cell.source.replace("91.4%", "92.4%")
    assert "metadata lists" in next(prose.faults(cell, variables))
    cell.metadata.figures = [entry.replace("91.4%", "92.4%") for entry in cell.metadata.figures]
    assert "is 91.4%" in next(prose.faults(cell, variables))


@every_chapter
def test_a_saved_chapter_reads_without_a_kernel(path):
    text, cells = path.read_text(encoding="utf-8"), read(path).cells
    assert path.stat().st_size < 600_000
    assert not re.search(r"vnd\.jupyter\.widget|nbval[-_]|NBVAL|\"stderr\"", text)
    for cell in cells:
        assert ("lab" in cell.metadata.get("tags", [])) or "labs." not in cell.source or cell.cell_type != "code"
        if "lab" in cell.metadata.get("tags", []):
            assert "image/png" in cell.outputs[-1].data
            assert "To make it live" in cell.outputs[-1].data["text/html"]


@every_chapter
def test_code_fits_a_window_of_1280_pixels(path):
    lines = [line for cell in read(path).cells if cell.cell_type == "code" for line in cell.source.splitlines()]
    assert [line for line in lines if len(line) > 105] == []


def test_the_chapters_link_to_their_neighbours():
    names = [path.name for path in chapters()]
    links = [re.findall(r"\]\(([^)]+\.ipynb)\)", path.read_text(encoding="utf-8")) for path in chapters()]
    assert set(links[0]) == set(names[1:])
    for index, found in enumerate(links):
        assert set(names[max(0, index - 1) : index + 2]) - {names[index]} <= set(found) <= set(names)
