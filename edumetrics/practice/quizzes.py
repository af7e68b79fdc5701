"""Multiple-choice questions in which every option says why it is right or wrong."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from edumetrics._render.notes import RIGHT, WRONG, note


class Option(NamedTuple):
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    question: str
    options: list[Option]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    def verdict(self, letter: str) -> str:
        option = self.lettered[letter]
        lead, colour = (f"Correct: {letter}.", RIGHT) if option.right else (f"Not {letter}.", WRONG)
        return note(lead, option.why, colour)
