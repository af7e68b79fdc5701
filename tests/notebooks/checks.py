"""Checks that need a chapter's variables. plugin.py runs them in nbval's kernel, after the last cell."""

import copy
import re
from importlib import import_module
from pathlib import Path

from edumetrics import Scores
from edumetrics._ui.saving import WIDGET
from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise
from edumetrics.practice.functions import FunctionExercise
from tests.notebooks import prose
from tools.cells import run_cell
from tools.notebooks import read, tagged

THRESHOLDS = ["threshold", "chosen", "searched", "shortcut"]  # what the chapters call those that they work out
UNSTEADY = re.findall(r"regex: (.*)\nreplace: (.*)", Path(__file__).with_name("timings.cfg").read_text())


class ChapterRun:
    """Follows a chapter as it runs in `shell`, and remembers the variables as they were before each cell."""

    def __init__(self, path, shell):
        self.notebook, self.variables, self.before = read(path), shell.user_ns, {}
        self.cells = [cell for cell in self.notebook.cells if cell.cell_type == "code"]
        self.texts = [cell for cell in self.notebook.cells if cell.cell_type == "markdown"]
        shell.events.register("pre_run_cell", lambda info: self.before.setdefault(info.raw_cell, dict(self.variables)))

    def outputs_replacing(self, cell, source):
        """Run `source` in place of a cell, then the cells below it, and return the outputs of each."""
        final = dict(self.variables)
        self.variables.clear()  # the chapter's functions look their names up in this very dictionary
        self.variables.update(self.before[cell.source])
        try:
            below = [later.source for later in self.cells[self.cells.index(cell) + 1 :]]
            return [run_cell(code, self.variables).outputs() for code in [source, *below]]
        finally:
            self.variables.clear()
            self.variables.update(final)


def saved_outputs(cell):
    return [output.get("data") or {output.name: output.text} for output in cell.outputs]


def steady(outputs):
    """The outputs without what differs from run to run: timings, pixels and the names of widgets."""

    def text(kind, value):
        for pattern, replacement in UNSTEADY:
            value = "" if kind == "image/png" else re.sub(pattern, replacement, value)
        return value

    return [{kind: text(kind, value) for kind, value in output.items() if kind != WIDGET} for output in outputs]


def check_the_numbers_in_the_text(run):
    faults = [fault for cell in run.texts for fault in prose.faults(cell, run.variables)]
    assert not faults, "\n".join(faults)


def check_that_a_wrong_figure_is_noticed(run):
    cell = copy.deepcopy(next(cell for cell in run.texts if " = " in "".join(cell.metadata.get("figures", []))))
    right = next(entry for entry in cell.metadata.figures if " = " in entry).partition(" = ")[0]
    wrong = ("2" if right[0] == "1" else "1") + right[1:]

    def mistyped(text):
        return prose.NUMBER.sub(lambda number: wrong if number[0] == right else number[0], text)

    cell.source = mistyped(cell.source)
    assert "metadata lists" in next(prose.faults(cell, run.variables))
    entries = [entry.partition(" = ") for entry in cell.metadata.figures]
    cell.metadata.figures = [mistyped(stated) + equals + expression for stated, equals, expression in entries]
    assert next(prose.faults(cell, run.variables)).endswith(f"is {right}")


def check_that_rounding_a_threshold_does_not_change_who_is_flagged(run):
    printed = [output.get("stdout", "") for cell in run.cells for output in saved_outputs(cell)]
    stated = re.findall(r"\b0\.0*[1-9]\d+\b", " ".join(printed + [cell.source for cell in run.texts]))
    models = [value for value in run.variables.values() if isinstance(value, Scores)]
    for exact in filter(None, map(run.variables.get, THRESHOLDS)):
        for rounded in {number for number in stated if prose.written_like(exact, number) == number}:
            assert [model.at(float(rounded)) for model in models] == [model.at(exact) for model in models], rounded


def check_that_each_solution_can_replace_its_exercise_and_is_correct(run):
    for exercise in tagged(run.notebook, "exercise"):
        solution = run.notebook.cells[run.notebook.cells.index(exercise) + 1]
        (code,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
        (feedback,), *below = run.outputs_replacing(exercise, code)
        assert feedback["text/plain"].startswith("Correct"), code
        later = run.cells[run.cells.index(exercise) + 1 :]
        assert list(map(steady, below)) == [steady(saved_outputs(cell)) for cell in later], code


def check_that_each_mistake_gets_its_own_message(run):
    for cell in tagged(run.notebook, "exercise"):
        name = re.search(r'practice\.check\("(.+?)"', cell.source)[1]
        exercise = find(name, Exercise)
        written = import_module(f"tests.practice.wrong_answers.chapter{name[:2]}").ANSWERS[name]
        for mistake in exercise.mistakes:
            scope, code = dict(run.variables), written[mistake.name]
            is_function = isinstance(exercise, FunctionExercise)
            exec(f"def answer({', '.join(exercise.parameters)}): {code}" if is_function else f"answer = {code}", scope)
            feedback = exercise.judge(scope["answer"])
            assert (feedback.verdict, feedback.mistake) == ("Not yet", mistake.name), (name, feedback)
            assert mistake.advice in feedback.text


CHECKS = [name for name in dir() if name.startswith("check_")]
