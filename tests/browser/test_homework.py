"""An assignment, from a real kernel to its mark."""

import nbformat
from playwright.sync_api import expect

from edumetrics.homework.archives import files_in
from edumetrics.homework.marking import mark
from edumetrics.homework.submissions import read_submission
from tests.homework.students import filled, solutions
from tools import jupyter


def test_the_hand_in_cell_saves_a_record_that_gets_full_marks(server, page):
    (folder := server.folder / "handed-in").mkdir()
    first, *others = solutions(1, "ab1234")
    answers = [f"%%time\n{first}", *others[:-1], f"{others[-1]}\n1 / 0"]  # Run All must continue after the error
    nbformat.write(filled("ab1234", answers), folder / "work.ipynb")
    server.open(page, "handed-in/work.ipynb")
    jupyter.run_all(page)
    expect(page.locator(".jp-OutputArea").last).to_contain_text("Your answers are recorded.")
    jupyter.command(page, "docmanager:save")
    (result,) = (mark(read_submission(file, 1), 1) for file in files_in(folder))
    assert (result.total, result.notes) == (10, [])
