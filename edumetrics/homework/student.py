"""One student's cases and questions, which come from their id."""

import unicodedata

import numpy as np

from edumetrics import datasets
from edumetrics._html import note
from edumetrics.homework.questions import PARTS, StudentData
from edumetrics.practice.random_numbers import RandomNumbers, draw_distinct_answers

PATIENTS, OTHERS = 200, 1800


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
        check_part(part)
        if not isinstance(student_id, str | int) or not (seed := plain_id(student_id)):
            raise ValueError('Replace the ... above with your id, in quotes, as in student_id = "ab1234".')
        self.student_id, random = seed, RandomNumbers(f"{part} {seed}")
        heart = datasets.heart()
        order = np.argsort([random.uniform() for _ in range(len(heart))])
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
        {...Question 1. The nurse calls every adult whose score...}
        """
        from IPython.display import display

        lead, question = f"Question {number}.", self.questions[number - 1]
        text = f"{question.task} Give at least {question.places} decimal places."
        display({"text/html": note(lead, text), "text/plain": f"{lead} {text}"}, raw=True)


def plain_id(student_id: str | int) -> str:
    return "".join(unicodedata.normalize("NFKC", str(student_id)).casefold().split())


def check_part(part: int) -> int:
    if part not in PARTS:
        raise ValueError(f"There is no assignment {part!r}. Choose 1, 2 or 3.")
    return part
