"""Submissions of every kind, written as students would from the version that they are given."""

import json
import lzma
import re
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import nbformat
from nbformat import v4

from edumetrics.cli import NOTEBOOKS
from edumetrics.homework import Homework
from edumetrics.homework.writing import PROMPT
from tools.cells import run_cell


def blank(part):
    return nbformat.read(NOTEBOOKS / f"assignments/assignment-{part}.ipynb", 4)


def released_blank(part):
    """What `make` wrote in the release c77cbaa. It has no hand-in cell."""
    stored = Path(__file__).parents[1] / "released/c77cbaa-assignments.json.xz"
    return nbformat.reads(json.dumps(json.loads(lzma.decompress(stored.read_bytes()))[str(part)]), 4)


def written_solutions(part):
    text = (NOTEBOOKS / "assignments/solutions.md").read_text(encoding="utf-8")
    return re.findall(r"(?s)```python\n(.*?)\n```", text.split("\n## ")[part])


def solutions(part, student_id):
    """The written solutions, with the numbers from this student's questions."""
    numbers = (", ".join(re.findall("`([0-9.]+)`", each.task)) for each in Homework(part, student_id).questions)
    pairs = zip(written_solutions(part), numbers, strict=True)
    return [re.sub("= .*", f"= {own}", code, count=1) for code, own in pairs]


def typed(answers):
    return [f"answer_{number} = {answer}" for number, answer in enumerate(answers, start=1)]


def rights(student_id, part=1):
    return [round(each.right, 4) for each in Homework(part, student_id).questions]


def filled(student_id, answers=(), name="A. Student", essay=None, notebook=None):
    notebook = notebook or blank(1)
    fills = {f"answer_{number} = ...": code for number, code in enumerate(answers, start=1)}
    fills["student_id = ...\nstudent_name = ..."] = f"student_id = {student_id!r}\nstudent_name = {name!r}"
    if essay:
        fills[PROMPT] = essay
    for cell in notebook.cells:
        cell.source = fills.pop(cell.source, cell.source)
    assert not fills
    return notebook


def edited(notebook, old, new):
    (cell,) = (cell for cell in notebook.cells if old in cell.source)
    cell.source = cell.source.replace(old, new)
    return notebook


def with_cell(notebook, source, at=-1, make=v4.new_code_cell):
    notebook.cells.insert(at, make(source))
    return notebook


def handed_in(notebook):
    """Run every cell, and keep what the last one shows. A browser test does the same in a real kernel."""
    history, variables, shown = [], {}, []
    shell = SimpleNamespace(history_manager=SimpleNamespace(input_hist_raw=history))
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code" and "%pip" not in cell.source):
        history.append(cell.source)
        if cell.source == "%reset -f":
            history.clear()
            variables.clear()
        elif "hand_in(" in cell.source:
            with (
                patch("IPython.core.getipython.get_ipython", lambda: shell),
                patch("IPython.display.display", lambda data, raw: shown.append(data)),
            ):
                exec(cell.source, variables)
            cell.outputs = [v4.new_output("display_data", {kind: str(each) for kind, each in shown[-1].items()})]
        elif ".ask(" not in cell.source:
            with suppress(Exception):
                run_cell(cell.source, variables)
    return notebook


def message(notebook):
    return notebook.cells[-1].outputs[0].data["text/plain"].partition("\n")[0]
