"""Guesses, quizzes and goals in a notebook."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from edumetrics._html import TEXT, WRONG, announced, inline, note
from edumetrics._notebook.widgets import LABEL, WIDTH, Scripted, bundle, button

if TYPE_CHECKING:
    from edumetrics.practice.goals import Goal
    from edumetrics.practice.guesses import Guess
    from edumetrics.practice.quizzes import Question


class GuessCard:
    """The truth stays in the kernel until the learner commits or asks."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess
        self.entry = widgets.Text(
            description=guess.prompt,
            continuous_update=False,  # one message, which is sure to arrive before the click
            style=LABEL,
            layout={"width": "290px"},
        )
        self.commit, self.give_up, self.result = button("Lock it in"), button("Just show me"), widgets.HTML()
        self.commit.on_click(self._commit)
        self.give_up.on_click(lambda _: self._reveal(None))
        row = widgets.Box([self.entry, self.commit, self.give_up], layout={"flex_flow": "row wrap"})
        question = widgets.HTML(note("Guess first.", guess.question))
        self.widget = widgets.VBox([question, row, self.result, Scripted()], layout=WIDTH).add_class("edumetrics-guess")

    def _commit(self, _button: object) -> None:
        typed, most = self.entry.value.strip(), self.guess.out_of
        if re.fullmatch(r"\d{1,3}(,?\d{3}){0,2}", typed) and int(typed.replace(",", "")) <= most:
            self._reveal(int(typed.replace(",", "")))
        else:
            self.result.value = announced(note("Not locked in.", f"Type a whole number from 0 to {most:,}.", WRONG))

    def _reveal(self, guessed: int | None) -> None:
        self.result.value = announced(self.guess.reveal(guessed))
        self.entry.disabled = self.commit.disabled = self.give_up.disabled = True

    def _repr_mimebundle_(self, **_: object) -> Any:
        return bundle(self.widget, unanswered("Guess first.", self.guess.question))


class QuizCard:
    """A button for each option. The learner may go on choosing, to read the other explanations."""

    def __init__(self, question: Question) -> None:
        self.question, self.result = question, widgets.HTML()
        self.buttons = {letter: button(letter, option.text) for letter, option in question.lettered.items()}
        rows = []
        for letter, option in question.lettered.items():
            self.buttons[letter].on_click(partial(self._choose, letter))
            text = widgets.HTML(
                f'<div class="mathjax_ignore" style="{TEXT};margin:3px 6px">{inline(option.text)}</div>'
            )
            rows.append(widgets.HBox([self.buttons[letter], text]))
        parts = [widgets.HTML(note("Question.", question.question)), *rows, self.result]
        self.widget = widgets.VBox(parts, layout=WIDTH).add_class("edumetrics-quiz")

    def _choose(self, letter: str, _button: object) -> None:
        self.result.value = announced(self.question.verdict(letter))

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
    return {
        "text/html": note(lead, text, extra="<br><em>Run this cell to answer.</em>"),
        "text/plain": f"{lead} {text}",
    }
