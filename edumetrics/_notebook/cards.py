"""Guesses, quizzes and goals in a notebook. The website shows the same templates with the same script."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from edumetrics._assets import script, style_sheet
from edumetrics._html import render
from edumetrics._notebook.widgets import bundle

if TYPE_CHECKING:
    from edumetrics.practice.goals import Goal
    from edumetrics.practice.guesses import Guess
    from edumetrics.practice.quizzes import Question


class CardWidget(anywidget.AnyWidget):
    _esm = script("_notebook/card_widget.js")
    _css = style_sheet("_notebook/cards.css")
    html = traitlets.Unicode().tag(sync=True)
    answer: Any = traitlets.Dict().tag(sync=True)  # kept in the kernel, so that it survives reloading the page


class GuessCard:
    """Hides the answer until the learner commits to a guess, or asks to see it."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess
        self.widget = CardWidget(html=self.html())

    def html(self, name: str = "") -> str:
        return render("cards/guess.html", guess=self.guess, name=name)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return bundle(self.widget, unanswered("Guess first.", self.guess.question))


class QuizCard:
    """A button for each option. The learner may go on choosing, to read the other explanations."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.widget = CardWidget(html=self.html())

    def html(self, name: str = "") -> str:
        return render("cards/quiz.html", question=self.question, name=name)

    def _repr_mimebundle_(self, **_: object) -> Any:
        options = [f"{letter}. {option.text}" for letter, option in self.question.lettered.items()]
        return bundle(self.widget, unanswered("Question.", "\n".join([self.question.question, *options])))


class GoalCard:
    """A lab whose every frame says whether it reaches the goal."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.lab = goal, goal.new_lab()
        self.widget = self.lab.widget

    @property
    def reached(self) -> bool:
        return self.goal.shortfall(self.lab.values) is None

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self.lab._repr_mimebundle_()


def unanswered(lead: str, text: str) -> dict[str, str]:
    """The bare question, for a notebook that has not been run."""
    return {"text/html": render("cards/unanswered.html", lead=lead, text=text), "text/plain": f"{lead} {text}"}
