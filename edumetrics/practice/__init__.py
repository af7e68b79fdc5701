"""Guesses, goals, exercises and quizzes. Nothing that a learner enters is stored or sent anywhere.

Each function takes the name of one of the course's items, or an item of your own.
The items and their checker need only NumPy, so whatever shows them in a notebook is imported when it is used.
"""

from typing import TYPE_CHECKING, Any

from edumetrics.practice.content import find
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
    "goal",
    "guess",
    "mark",
    "quiz",
]


def guess(name: str | Guess) -> "GuessCard":
    """Ask for a number, and show the truth once the learner has committed to one."""
    from edumetrics._notebook.cards import GuessCard

    return GuessCard(find(name, Guess))


def goal(name: str | Goal) -> "GoalCard":
    """A lab that says when its goal is reached."""
    from edumetrics._notebook.cards import GoalCard

    return GoalCard(find(name, Goal))


def quiz(name: str | Question) -> "QuizCard":
    """A question in which every option explains itself."""
    from edumetrics._notebook.cards import QuizCard

    return QuizCard(find(name, Question))


def check(name: str | Exercise, answer: object) -> None:
    """Say whether the answer to an exercise is right and, if it is not, which mistake it looks like."""
    from IPython.display import display

    display(find(name, Exercise).judge(answer))


def mark(name: str | Exercise | Question | Goal, answer: object) -> Feedback:
    """The verdict as a value, with `.correct` and `.mistake`. Give a question a letter, and a goal its values."""
    kinds: list[type[Any]] = [Exercise, Question, Goal]
    verdict: Feedback = find(name, *kinds).judge(answer)
    return verdict
