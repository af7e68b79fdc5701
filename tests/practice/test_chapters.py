"""Each chapter's practice, beside its saved notebook. What needs the chapter to run is in notebooks/checks.py."""

import re
from collections import Counter
from importlib import import_module

import pytest

from edumetrics import cli, practice
from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.exercises import Exercise
from edumetrics.practice.quizzes import Question
from tools import answer_key
from tools.notebooks import chapters, read, tagged


@pytest.fixture(scope="module", params=chapters()[1:], ids=lambda path: path.stem)
def chapter(request):
    number = request.param.name[:2]
    items = items_of(number)
    return read(request.param), items, import_module(f"tests.practice.wrong_answers.chapter{number}").ANSWERS


def test_the_notebook_uses_all_of_its_practice(chapter):
    notebook, items, _ = chapter
    used = []
    for tag, least in {"guess": 1, "goal": 1, "exercise": 3, "quiz": 3}.items():
        assert len(tagged(notebook, tag)) >= least
        used += [re.search(r'practice\.\w+\("(.+?)"', cell.source)[1] for cell in tagged(notebook, tag)]
    assert sorted(used) == sorted(items)


def test_each_exercise_starts_unattempted_and_has_a_hint_and_a_solution(chapter):
    notebook, _, _ = chapter
    for exercise in tagged(notebook, "exercise"):
        assert exercise.outputs[0].data["text/plain"].startswith("Not attempted")
        solution = notebook.cells[notebook.cells.index(exercise) + 1]
        assert solution in tagged(notebook, "solution")
        assert re.findall("<details><summary>(.+?)<", solution.source) == ["Hint", "Solution"]
        (code,) = re.findall(r"```python\n(.*?)```", solution.source, re.DOTALL)
        assert code.strip().splitlines()[-1] == exercise.source.splitlines()[-1]


def test_each_mistake_has_its_own_advice_and_an_example(chapter):
    _, items, wrong_answers = chapter
    for name, exercise in items.items():
        if isinstance(exercise, Exercise):
            assert list(wrong_answers[name]) == [mistake.name for mistake in exercise.mistakes]
            assert len({mistake.advice for mistake in exercise.mistakes}) == len(wrong_answers[name]) >= 3


def test_a_goal_starts_unmet_and_can_be_reached_by_whole_steps(chapter):
    notebook, items, _ = chapter
    for cell in tagged(notebook, "goal"):
        name = cell.source.split('"')[1]
        card = practice.goal(name)
        assert (card.reached, "Not reached yet" in card.lab.scene.render(card.lab.values).goal) == (False, True)
        for key, value in items[name].solution.items():
            control = card.lab.controls[key]
            if isinstance(value, str):  # a switch
                control.value = value
            else:
                control.value = control.min + round((value - control.min) / control.step) * control.step
        assert (card.reached, "Goal reached" in card.lab.scene.render(card.lab.values).goal) == (True, True)
        card.lab.reset()
        assert "Not reached yet" in card.lab.scene.render(card.lab.values).goal


def test_saved_questions_are_readable_and_hold_no_answers(chapter):
    notebook, items, _ = chapter
    for cell in tagged(notebook, "guess") + tagged(notebook, "quiz"):
        item, saved = items[cell.source.split('"')[1]], cell.outputs[0].data["text/plain"]
        assert item.question in saved
        if isinstance(item, Question):
            assert all(option.text in saved and option.why not in saved for option in item.options)
        else:
            assert saved == f"Guess first. {item.question}"


def test_neither_position_nor_length_gives_a_quiz_away():
    questions = [item for each in CHAPTERS for item in items_of(each).values() if isinstance(item, Question)]
    places, longest, shortest = Counter(), 0, 0
    for question in questions:
        (right,) = (option for option in question.options if option.right)
        others = [len(option.text) for option in question.options if not option.right]
        places[question.options.index(right)] += 1
        longest, shortest = longest + (len(right.text) > max(others)), shortest + (len(right.text) < min(others))
        assert len(right.text) <= 1.15 * max(others), question.question
    assert max(*places.values(), longest, shortest) <= len(questions) / 3


def test_the_answer_key_is_up_to_date():
    assert answer_key.KEY.read_text(encoding="utf-8") == answer_key.answer_key(), "Run: make key"


def test_the_handout_loses_only_the_solutions(tmp_path):
    (tmp_path / chapters()[0].name).write_text("my work")
    cli.main(["--without-solutions", str(tmp_path)])
    assert (tmp_path / chapters()[0].name).read_text() == "my work"
    for path in chapters()[1:]:
        cells = [cell for cell in read(path).cells if "What Tomas wrote" not in cell.source]
        for ours, theirs in zip(cells, read(tmp_path / path.name).cells, strict=True):
            if "solution" in ours.metadata.get("tags", []):
                assert (re.findall("<summary>(.+?)<", theirs.source), "```" in theirs.source) == (["Hint"], False)
            else:
                assert theirs == ours
