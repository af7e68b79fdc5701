"""A target to reach with a lab's controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from edumetrics._html import note
from edumetrics.practice.exercises import Feedback, not_yet
from edumetrics.practice.validation import require, require_text

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Goal:
    """A target to reach with a lab's controls. Show it with `goal`.

    Parameters
    ----------
    task : str
        What the learner must do.
    lab : callable
        A function with no arguments that makes the lab.
    shortfall : callable
        A function of a dict of the controls' values. It returns a sentence that says what is still missing and which
        way to move, or None if the goal is reached.
    solution : dict
        Values of the controls that reach the goal.
    lesson : str
        Shown when the goal is reached.
    js_check : str, optional
        Used only by the course's own goals.

    Examples
    --------
    >>> from edumetrics import labs, practice
    >>> def shortfall(values):
    ...     return None if values["beta"] >= 2 else "Raise beta."
    >>> goal = practice.Goal("Favour recall.", labs.beta, shortfall, solution={"beta": 2}, lesson="Now recall leads.")
    >>> practice.mark(goal, {"beta": 1})
    Not yet. Raise beta.
    """

    task: str
    lab: Callable[[], Any]
    shortfall: Callable[[Values], str | None]
    solution: dict[str, Any]
    lesson: str
    js_check: str = ""
    """The function in renderers.js that does `shortfall`'s work, for a lab that has a `JsRenderer`."""

    def __post_init__(self) -> None:
        require_text(task=self.task, lesson=self.lesson)
        require(callable(self.lab), "its lab must be a function that makes one, such as lambda: labs.threshold()")
        require(callable(self.shortfall), "its shortfall must be a function of the controls' values")
        require(isinstance(self.solution, Mapping), "its solution must be a dict of the controls' values")

    def new_lab(self) -> Any:
        """Make the lab, and check that the goal is not reached at the start and that the solution reaches it."""
        made = self.lab()
        require(hasattr(made, "scene"), f"its lab function returned {made!r:.60}, and not a lab")
        for name, value in self.solution.items():
            require(name in made.values, f"its solution names {name!r}, and the controls are {list(made.values)}")
            positions = made.scene.controls[name].positions
            is_position = value in positions or (isinstance(value, float) and round(value, 9) in positions)
            require(is_position, f"{name} cannot be set to {value!r}")
        at_start, solved = self.shortfall(made.values), self.shortfall(made.values | dict(self.solution))
        require(isinstance(at_start, str | None), "its shortfall must return a sentence, or None at the goal")
        require(at_start, "it is reached before any control is moved")
        require(solved is None, f"its solution does not reach it, since shortfall gives {solved!r} and not None")
        made.scene.goal = self
        return made

    def judge(self, answer: object) -> Feedback:
        if not isinstance(answer, Mapping) or not answer.keys() >= self.solution.keys():
            return not_yet("Give the values of the lab's controls, as in `card.lab.values`.")
        shortfall = self.shortfall(self.lab().values | dict(answer))
        return not_yet(shortfall) if shortfall else Feedback("Correct", self.lesson)

    def status(self, values: Values) -> str:
        if shortfall := self.shortfall(values):
            return note("Not reached yet.", shortfall, "none")
        return note("Goal reached.", self.lesson, "right", alert=True)


def lab(name: str, *arguments: object, **options: object) -> Callable[[], Any]:
    """A lab to be made later, so that reading the practice does not load matplotlib."""
    return lambda: getattr(import_module("edumetrics.labs"), name)(*arguments, **options)
