"""Assignments in which each student's cases and numbers come from their id."""

import os
import unicodedata
from random import Random

import numpy as np

from edumetrics import datasets
from edumetrics._html import note
from edumetrics.homework.questions import PARTS, Question, StudentData
from edumetrics.practice.exercises import NumberExercise, is_number

__all__ = ["Homework"]
PATIENTS, OTHERS = 200, 1800
MARKED_ID = "EDUMETRICS_STUDENT"  # set while marking, so that the id that is marked is the one on the mark sheet


class Homework:
    """One student's version of an assignment.

    Parameters
    ----------
    part : {1, 2, 3}
        The number of the assignment.
    student_id : str or int
        The same id always gives the same cases and questions. Upper or lower case and spaces make no difference.

    Attributes
    ----------
    cases : Scores
        The student's 2,000 adults from the heart data, of whom 200 are patients.
    ages : numpy.ndarray of int
        The age of each of those adults.
    questions : list of NumberExercise
        The five questions, each with its `task` and its `right` answer.

    Examples
    --------
    >>> from edumetrics.homework import Homework
    >>> homework = Homework(1, "ab1234")
    >>> len(homework.cases), len(homework.questions)
    (2000, 5)
    """

    def __init__(self, part: int, student_id: str | int) -> None:
        if part not in PARTS:
            raise ValueError(f"There is no assignment {part!r}. Choose 1, 2 or 3.")
        if not isinstance(student_id, str | int) or not (seed := plain_id(student_id)):
            raise ValueError('Put your id in place of the ... above, in quotes, as in student_id = "ab1234".')
        # Of Python's and NumPy's random numbers, only Random.random is promised to stay the same in every version.
        random = Random(f"{part} {seed}").random
        heart = datasets.heart()
        order = np.argsort([random() for _ in range(len(heart))])
        is_patient = heart.actual[order]
        rows = np.append(order[is_patient][:PATIENTS], order[~is_patient][:OTHERS])
        self.cases, self.ages = heart.scores().take(rows), heart.columns["age"][rows]
        data = StudentData(self.cases, self.ages, random)
        self.questions = [draw_distinct_answers(question, data) for question in PARTS[part]]

    def ask(self, number: int) -> None:
        """Show a question in the notebook.

        Parameters
        ----------
        number : int
            The question's number, from 1 to 5.

        Examples
        --------
        >>> from edumetrics.homework import Homework
        >>> Homework(1, "ab1234").ask(1)  # doctest: +ELLIPSIS
        {...Question 1. The nurse calls everyone who scores...}
        """
        from IPython.display import display

        lead, question = f"Question {number}.", self.questions[number - 1]
        text = f"{question.task} Give {question.places} decimal places or more."
        display({"text/html": note(lead, text), "text/plain": f"{lead} {text}"}, raw=True)


def plain_id(student_id: str | int) -> str:
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def draw_distinct_answers(question: Question, data: StudentData) -> NumberExercise:
    """Draws numbers until the right answer and every known mistake differ, so that no student has it easier."""
    for _ in range(200):
        try:
            return question(data)
        except ValueError:  # the exercise refuses answers that it cannot tell apart
            continue
    return question(data)


def _test(part: int, number: int, student_id: str | int, answer: object) -> None:
    """What Otter runs for each question. The marker reads the mistake's name from the error."""
    verdict = Homework(part, os.environ.get(MARKED_ID) or student_id).questions[number - 1].judge(answer)
    if not verdict.correct:
        kind = "wrong" if is_number(answer) else "no answer" if answer is ... or answer is None else "not a number"
        raise AssertionError(verdict.mistake or kind)
