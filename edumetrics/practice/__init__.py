"""Guesses, goals, exercises, quizzes and drills. Nothing that a learner enters is stored or sent anywhere.

Each function except `drill` takes the name of one of the course's items, or an item of your own.
The items and their checker need only NumPy, so whatever shows them in a notebook is imported when it is used.
"""

from typing import TYPE_CHECKING, Any

from edumetrics.practice.content import find
from edumetrics.practice.drills import Chapters, Drill
from edumetrics.practice.exercises import Exercise, Feedback, Mistake, NameExercise, NumberExercise
from edumetrics.practice.functions import FunctionExercise
from edumetrics.practice.goals import Goal
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Option, Question

if TYPE_CHECKING:
    from edumetrics._notebook.cards import GoalCard, GuessCard, QuizCard

__all__ = [
    "FunctionExercise",
    "Goal",
    "Guess",
    "Mistake",
    "NameExercise",
    "NumberExercise",
    "Option",
    "Question",
    "check",
    "drill",
    "goal",
    "guess",
    "mark",
    "quiz",
]


def guess(name: str | Guess) -> "GuessCard":
    """Ask the learner to guess a number, and show the true value once they have answered.

    Parameters
    ----------
    name : str or Guess
        The name of one of the course's guesses, such as "08-clinics", or one of your own.

    Returns
    -------
    GuessCard
        To show it, put it on the last line of a notebook cell.

    Examples
    --------
    >>> from edumetrics import practice
    >>> card = practice.guess("08-clinics")
    >>> card.guess.out_of
    100
    """
    from edumetrics._notebook.cards import GuessCard

    return GuessCard(find(name, Guess))


def goal(name: str | Goal) -> "GoalCard":
    """Show a lab with a goal to reach. The lab says what is still missing after each move.

    Parameters
    ----------
    name : str or Goal
        The name of one of the course's goals, such as "08-doctor", or one of your own.

    Returns
    -------
    GoalCard
        To show it, put it on the last line of a notebook cell. It has the `lab`, and `reached` says whether the goal is
        met.

    Examples
    --------
    >>> from edumetrics import practice
    >>> practice.goal("08-doctor").reached
    False
    """
    from edumetrics._notebook.cards import GoalCard

    return GoalCard(find(name, Goal))


def quiz(name: str | Question) -> "QuizCard":
    """Ask a multiple-choice question. Each option explains why it is right or wrong.

    Parameters
    ----------
    name : str or Question
        The name of one of the course's questions, such as "08-prices", or one of your own.

    Returns
    -------
    QuizCard
        To show it, put it on the last line of a notebook cell.

    Examples
    --------
    >>> from edumetrics import practice
    >>> card = practice.quiz("08-prices")
    >>> card.question.options[0].text
    '£110 and £300'
    """
    from edumetrics._notebook.cards import QuizCard

    return QuizCard(find(name, Question))


def drill(chapter: Chapters = None, seed: int | None = None) -> Drill:
    """Ask exam-style questions with fresh numbers, for as long as the learner wants.

    The card checks each answer, names the mistake, and shows the solution on request. A kind of question that the
    learner gets wrong is asked again, with new numbers, until they get it right at the first attempt.

    Parameters
    ----------
    chapter : str, int or list, optional
        A chapter such as "04" or 4, or a list of chapters. The default is a mixture of all that have drills.
    seed : int, optional
        The same seed gives the same questions, as long as the same ones are answered wrongly.

    Returns
    -------
    Drill
        To show it, put it on the last line of a notebook cell. It also works without a browser:

        - `question` is the current question. Print it to read it. It has the right `answer` and the `working`.
        - `judge(answer)` returns feedback, as `mark` does. Give an option's letter, a number, text such as "3/8", or
          a list with an entry for each box.
        - `next()` moves to another question.
        - `kind` names the current kind of question, and `to_repeat` lists the kinds that will be asked again.

    Examples
    --------
    >>> from edumetrics import practice
    >>> card = practice.drill("04", seed=1)
    >>> card.judge(card.question.answer).correct
    True
    >>> question = card.next()
    """
    return Drill(chapter, seed)


def check(name: str | Exercise, answer: object) -> None:
    """Show whether the answer to an exercise is right. For a wrong answer, name the likely mistake.

    Parameters
    ----------
    name : str or Exercise
        The name of one of the course's exercises, such as "04-bank", or one of your own.
    answer : number, str or function
        The learner's answer. `...` counts as not attempted.

    Examples
    --------
    >>> from edumetrics import practice
    >>> practice.check("04-bank", ...)
    Not attempted. Replace the `...` with your answer, and run the code again.
    """
    from IPython.display import display

    display(find(name, Exercise).judge(answer))


def mark(name: str | Exercise | Question | Goal, answer: object) -> Feedback:
    """Judge an answer and return the result, without showing it.

    Parameters
    ----------
    name : str, Exercise, Question or Goal
        The name of one of the course's items, or an item of your own.
    answer : object
        For an exercise, as for `check`. For a question, an option's letter. For a goal, a dict of the controls' values.

    Returns
    -------
    Feedback
        `correct` is True or False, `mistake` is the name of the known mistake or None, and `text` is the advice.

    Examples
    --------
    >>> from edumetrics import practice
    >>> practice.mark("04-bank", 0.25).correct
    True
    """
    kinds: list[type[Any]] = [Exercise, Question, Goal]
    verdict: Feedback = find(name, *kinds).judge(answer)
    return verdict
