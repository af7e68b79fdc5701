"""Every test that needs a chapter to have run. They are in one module so that they share one run of each."""

import copy
import re
from importlib import import_module

import pytest

from edumetrics import Scores
from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise
from edumetrics.practice.functions import FunctionExercise
from tests.notebooks import prose
from tests.notebooks.running import Run, saved, steady
from tools.notebooks import chapters, read, tagged

pytestmark = pytest.mark.slow
THRESHOLDS = ["threshold", "chosen", "searched", "shortcut"]  # what the chapters call those that they work out


@pytest.fixture(scope="module", params=chapters(), ids=lambda path: path.stem)
def run(request):
    return Run(read(request.param))


def texts(run):
    return [cell for cell in run.notebook.cells if cell.cell_type == "markdown"]


def test_the_saved_outputs_are_the_computed_ones(run):
    for cell in run.cells:
        assert steady(run.outputs[cell.id]) == steady(saved(cell)), f"Run: make notebooks\n{cell.source}"


def test_the_numbers_in_the_text_are_the_computed_ones(run):
    assert [fault for cell in texts(run) for fault in prose.faults(cell, run.variables)] == []


def test_a_wrong_figure_is_noticed(run):
    cell = copy.deepcopy(next(cell for cell in texts(run) if " = " in "".join(cell.metadata.get("figures", []))))
    right = next(entry for entry in cell.metadata.figures if " = " in entry).partition(" = ")[0]
    wrong = ("2" if right[0] == "1" else "1") + right[1:]

    def mistyped(text):
        return prose.NUMBER.sub(lambda number: wrong if number[0] == right else number[0], text)

    cell.source = mistyped(cell.source)
    assert "metadata lists" in next(prose.faults(cell, run.variables))
    entries = [entry.partition(" = ") for entry in cell.metadata.figures]
    cell.metadata.figures = [mistyped(stated) + equals + expression for stated, equals, expression in entries]
    assert next(prose.faults(cell, run.variables)).endswith(f"is {right}")


def test_rounding_a_threshold_does_not_change_who_is_flagged(run):
    printed = [output.get("stdout", "") for outputs in run.outputs.values() for output in outputs]
    stated = re.findall(r"\b0\.0*[1-9]\d+\b", " ".join(printed + [cell.source for cell in texts(run)]))
    models = [value for value in run.variables.values() if isinstance(value, Scores)]
    for exact in filter(None, map(run.variables.get, THRESHOLDS)):
        for rounded in {number for number in stated if prose.written_like(exact, number) == number}:
            assert [model.at(float(rounded)) for model in models] == [model.at(exact) for model in models], rounded


def test_each_solution_can_replace_its_exercise_and_is_correct(run):
    for exercise in tagged(run.notebook, "exercise"):
        solution = run.notebook.cells[run.notebook.cells.index(exercise) + 1]
        (code,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
        (feedback,), *below = run.replacing(exercise, code)
        assert feedback["text/plain"].startswith("Correct"), code
        later = run.cells[run.cells.index(exercise) + 1 :]
        assert list(map(steady, below)) == [steady(run.outputs[cell.id]) for cell in later], code


def test_each_mistake_gets_its_own_message(run):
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
