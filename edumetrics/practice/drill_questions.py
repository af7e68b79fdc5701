"""A drill's questions. Each is plain data, so one script can show it in a notebook and on the website."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from edumetrics.practice.answer_boxes import AnswerBox
from edumetrics.practice.content.drills.messages import MESSAGES, instruction_for
from edumetrics.practice.exercises import Feedback, not_yet
from edumetrics.practice.quizzes import Option, Question
from edumetrics.practice.random_numbers import RandomNumbers, draw_distinct_answers
from edumetrics.practice.validation import require


@dataclass(frozen=True, kw_only=True)
class DrillQuestion:
    """A `story`, perhaps a `table`, and a `task`. It is answered in `boxes`, or by choosing one of the `options`."""

    story: str
    table: list[list[str]] = field(default_factory=list)
    """The first row and the first column hold the headings."""
    task: str
    boxes: list[AnswerBox] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """If the boxes form a grid, `rows` and `columns` are its headings. The boxes fill it row by row."""
    options: list[Option] = field(default_factory=list)
    working: list[str]

    def __post_init__(self) -> None:
        require(self.boxes or self.as_quiz(), "it needs boxes or options")

    def as_quiz(self) -> Question:
        return Question(self.task, self.options)

    @property
    def answer(self) -> str | float | list[float]:
        """The right option's letter, the right number, or the right numbers row by row."""
        if self.options:
            return next(letter for letter, option in self.as_quiz().lettered.items() if option.right)
        return [box.right for box in self.boxes] if len(self.boxes) > 1 else self.boxes[0].right

    def judge(self, answer: object) -> Feedback:
        if self.options:
            is_letter = str(answer).strip().upper() in self.as_quiz().lettered
            verdict = self.as_quiz().judge(answer)
            return verdict if is_letter else Feedback("Not attempted", verdict.text)
        entries = np.array(answer, dtype=object).ravel()
        if len(entries) != len(self.boxes):
            return Feedback("Not attempted", f"Give one number for each box. This question has {len(self.boxes)}.")
        verdicts = {box.label: box.judge(str(entry)) for box, entry in zip(self.boxes, entries, strict=True)}
        if unread := [each for each in verdicts.values() if each.verdict == "Not attempted"]:
            return unread[0]
        wrong = {label: each for label, each in verdicts.items() if not each.correct}
        if not wrong:
            return Feedback("Correct", MESSAGES["correct"])
        lines = [f"{label}: {each.text}" if len(self.boxes) > 1 else each.text for label, each in wrong.items()]
        return not_yet("\n".join(lines), next((each.mistake for each in wrong.values() if each.mistake), None))

    def as_data(self) -> dict[str, Any]:
        """For JSON. docs/maintaining.md describes it."""
        boxes = [vars(box) | {"mistakes": [each._asdict() for each in box.mistakes]} for box in self.boxes]
        instruction = instruction_for(self.boxes[0].places, self.boxes[0].is_share) if boxes else ""
        options = [option._asdict() for option in self.options]
        return vars(self) | {"boxes": boxes, "options": options, "instruction": instruction}

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.table, strict=True)]
        table = ["  ".join(map(str.rjust, row, widths)) for row in self.table]
        labels = [f"{box.label}: ___" for box in self.boxes]
        options = self.as_quiz().lettered if self.options else {}
        choices = [f"{letter}. {option.text}" for letter, option in options.items()]
        return "\n".join([self.story, *table, self.task, *labels, *choices])


class Kind(NamedTuple):
    """A kind of question. Learners see its title in the list of what to practise again."""

    title: str
    make: Callable[[RandomNumbers], DrillQuestion]

    def draw(self, random: RandomNumbers) -> DrillQuestion:
        return draw_distinct_answers(self.make, random)
