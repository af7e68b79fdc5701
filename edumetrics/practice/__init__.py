"""Guesses, goals, exercises and quizzes. Nothing that a learner enters is stored or sent anywhere.

The items and their checker need only NumPy, so whatever shows them in a notebook is imported when it is used.
"""

from typing import TYPE_CHECKING

from edumetrics.practice.content import find
from edumetrics.practice.exercises import Exercise
from edumetrics.practice.goals import Goal
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Question

if TYPE_CHECKING:
    from edumetrics._ui.cards import GoalCard, GuessCard, QuizCard

__all__ = ["check", "goal", "guess", "quiz"]


def guess(name: str) -> "GuessCard":
    """Ask for a number, and show the truth once the learner has committed to one."""
    from edumetrics._ui.cards import GuessCard

    return GuessCard(find(name, Guess))


def goal(name: str) -> "GoalCard":
    """A lab that says when its goal is reached."""
    from edumetrics._ui.cards import GoalCard

    return GoalCard(find(name, Goal))


def quiz(name: str) -> "QuizCard":
    """A question in which every option explains itself."""
    from edumetrics._ui.cards import QuizCard

    return QuizCard(find(name, Question))


def check(name: str, answer: object) -> None:
    """Say whether the answer to an exercise is right and, if it is not, which mistake it looks like."""
    from IPython.display import display

    display(find(name, Exercise).judge(answer))
