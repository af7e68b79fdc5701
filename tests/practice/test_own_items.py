import re
from pathlib import Path

import pytest

from edumetrics import labs, practice
from edumetrics.practice import FunctionExercise, Goal, Guess, Mistake, NameExercise, NumberExercise, Option, Question
from tools.cells import run_cell

YES, NO = Option("a", "why", right=True), Option("b", "why")


def goal(shortfall=lambda values: None if values["beta"] > 2 else "More.", solution=None, lab=labs.beta):
    return Goal("Go.", lab, shortfall, solution or {"beta": 3}, "Done.")


def function(right=lambda a, b: a / b, cases=((1, 2), (0, 5)), **options):
    return FunctionExercise(task="Write it.", right=right, cases=cases, **options)


def number(*gives, right=0.5):
    return NumberExercise(task="How many?", right=right, mistakes=[Mistake(f"m{each}", each, "No.") for each in gives])


def test_the_teaching_guides_examples_run_and_say_what_it_says():
    guide, variables, shown = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8"), {}, []
    for code in re.findall(r"(?s)```python\n(.*?)```", guide):
        (output, *_) = run_cell(code, variables).outputs() or [{}]
        shown.append(output.get("text/plain", ""))
        if promised := re.search(r"\)  # (.*)\n$", code):
            assert shown[-1].strip() == promised[1]
    assert [text.split()[0] for text in shown if text] == ["There", "Guess", "Question.", "Goal.", "Not", "Correct."]


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Question("Which?", [NO, Option("c", "why")]), "none of its options is right"),
        (lambda: Question("Which?", [YES, Option("c", "why", True)]), "2 of its options are right"),
        (lambda: Question("Which?", [YES]), "2 to 26"),
        (lambda: Question("Which?", ["a", "b"]), "list of Options"),
        (lambda: Question("", [YES, NO]), "its question"),
        (lambda: Guess("How many?", 12, 10, "So."), "12 out of 10"),
        (lambda: Guess("How many?", 0.3, 1, "So."), "whole numbers"),
        (lambda: number(0.501), "'m0.501' would be marked correct"),
        (lambda: number(0.2, 0.201), "'m0.201' cannot be told from 'm0.2'"),
        (lambda: number(right=0.004), "0 would pass for 0.004"),
        (lambda: number("0.2"), "must give a number"),
        (lambda: number(right="half"), "must be a number"),
        (lambda: number(right=float("nan")), "right answer would be told"),
        (lambda: NameExercise(task="Which?", right="F1", mistakes=[Mistake("m", "f-1", "No.")]), "marked correct"),
        (lambda: NameExercise(task="Which?", right=3), "must be a word"),
        (lambda: function(cases=[]), "no cases"),
        (lambda: function(cases=[1, 2]), "list of tuples"),
        (lambda: function(cases=[(1,)]), "does not fit"),
        (lambda: function(cases=[(1, 0)]), "ZeroDivisionError"),
        (lambda: function(right=lambda a, b: None), "returns nothing"),
        (lambda: function(mistakes=[Mistake("abs", lambda a, b: abs(a / b), "No.")]), "'abs' would be marked correct"),
        (lambda: function(mistakes=[Mistake("m", 3, "No.")]), "'m' would only be told"),
        (lambda: goal(lab=labs.beta()), "a function that makes one"),
        (lambda: practice.goal(goal(solution={"gamma": 3})), "the controls are"),
        (lambda: practice.goal(goal(solution={"beta": 99})), "cannot be set to 99"),
        (lambda: practice.goal(goal(solution={"beta": 1.5})), "does not reach it"),
        (lambda: practice.goal(goal(lambda values: None)), "before any control is moved"),
        (lambda: practice.goal(goal(lambda values: values["beta"] > 2)), "must return a sentence"),
        (lambda: practice.quiz(number()), "given a NumberExercise.*your own question"),
        (lambda: practice.mark(Guess("How many?", 1, 10, "So."), 1), "given a Guess"),
    ],
)
def test_a_faulty_item_is_refused_with_the_reason(make, reason):
    with pytest.raises(ValueError, match=reason):
        make()


@pytest.mark.parametrize(
    ("item", "answer", "correct", "mistake"),
    [
        ("13-together", 0.8, True, None),
        ("13-together", 0.65, False, "plain mean"),
        ("13-together", ..., False, None),
        ("13-towns", " a", True, None),
        (Question("Which?", [YES, NO]), "B", False, "b"),
        (Question("Which?", [YES, NO]), "C", False, None),
        (goal(), {"beta": 2.5}, True, None),
        (goal(), {"beta": 1}, False, None),
        (goal(), 3, False, None),
        (function(lambda a, b: a > b, [([1, 5], 2)]), lambda a, b: ~(a <= b), True, None),
        (function(lambda a, b: "high" if a else "low"), lambda a, b: "low", False, None),
    ],
)
def test_mark(item, answer, correct, mistake, capsys):
    verdict = practice.mark(item, answer)
    assert (verdict.correct, verdict.mistake, capsys.readouterr().out) == (correct, mistake, "")
