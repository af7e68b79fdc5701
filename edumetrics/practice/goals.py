"""A target to reach with a lab's controls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from edumetrics._render.notes import RIGHT, announced, missed, note

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Goal:
    task: str
    lab: Callable[[], Any]
    shortfall: Callable[[Values], str | None]
    """What is still missing at these values of the controls, or None if they reach the goal."""
    solution: dict[str, float]
    lesson: str
    twin: str = ""
    """The function in twins.js that does `shortfall`'s work, for a lab that has a twin."""

    def status(self, values: Values) -> str:
        if shortfall := self.shortfall(values):
            return missed(shortfall)
        return announced(note("Goal reached.", self.lesson, RIGHT))


def lab(name: str, *arguments: object, **options: object) -> Callable[[], Any]:
    """A lab to be made later, so that reading the practice does not load matplotlib."""
    return lambda: getattr(import_module("edumetrics.labs"), name)(*arguments, **options)
