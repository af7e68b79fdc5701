"""Assignments in which each student's cases and numbers come from their id."""

import os
import unicodedata
from random import Random

import numpy as np

from edumetrics import datasets
from edumetrics._html import note
from edumetrics.homework.questions import PARTS, Draw, Question
from edumetrics.practice.exercises import NumberExercise, is_number

__all__ = ["Homework"]
PATIENTS, OTHERS = 200, 1800
MARKED_ID = "EDUMETRICS_STUDENT"  # set while marking, so that the id that is marked is the one on the mark sheet


class Homework:
    """One student's version of assignment 1, 2 or 3: their `cases`, those cases' `ages`, and their `questions`."""

    def __init__(self, part: int, student_id: str | int) -> None:
        if part not in PARTS:
            raise ValueError(f"There is no assignment {part!r}. Choose 1, 2 or 3.")
        if not isinstance(student_id, str | int) or not (seed := plain_id(student_id)):
            raise ValueError('Put your id in place of the ... above, in quotes, as in student_id = "ab1234".')
        # Of Python's and NumPy's random numbers, only Random.random is promised to stay the same in every version.
        heart, random = datasets.heart(), Random(f"{part} {seed}").random
        order = np.argsort([random() for _ in range(len(heart))])
        rows = np.append(order[heart.actual[order]][:PATIENTS], order[~heart.actual[order]][:OTHERS])
        self.cases, self.ages = heart.scores().take(rows), heart.columns["age"][rows]
        self.questions = [telling(question, Draw(self.cases, self.ages, random)) for question in PARTS[part]]

    def ask(self, number: int) -> None:
        """Show a question, counting from 1."""
        from IPython.display import display

        lead, question = f"Question {number}.", self.questions[number - 1]
        text = f"{question.task} Give {question.places} decimal places or more."
        display({"text/html": note(lead, text), "text/plain": f"{lead} {text}"}, raw=True)


def plain_id(student_id: str | int) -> str:
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def telling(question: Question, draw: Draw) -> NumberExercise:
    """Draws numbers until the right answer and every known mistake differ, so that no student has it easier."""
    for _ in range(200):
        try:
            return question(draw)
        except ValueError:
            continue
    return question(draw)


def _test(part: int, number: int, student_id: str | int, answer: object) -> None:
    """What Otter runs for each question. The marker reads the mistake's name from the error."""
    verdict = Homework(part, os.environ.get(MARKED_ID) or student_id).questions[number - 1].judge(answer)
    if not verdict.correct:
        kind = "wrong" if is_number(answer) else "no answer" if answer is ... or answer is None else "not a number"
        raise AssertionError(verdict.mistake or kind)
