"""A series of questions with fresh numbers, which returns to the kinds that the learner got wrong."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from edumetrics._checks import check_whole_number
from edumetrics._html import render
from edumetrics.practice.content.drills import CHAPTER_TITLES, kinds_of
from edumetrics.practice.content.drills.messages import MESSAGES, describe_drill
from edumetrics.practice.drill_questions import DrillQuestion
from edumetrics.practice.exercises import Feedback
from edumetrics.practice.random_numbers import RandomNumbers

if TYPE_CHECKING:
    from edumetrics._notebook.drill_widget import DrillWidget

Chapters = str | int | Iterable[str | int] | None
RETURNS_AFTER = 2  # other questions. tools/site/static/revision.js does the same


class Drill:
    """What `practice.drill` returns. Its docstring describes the attributes."""

    def __init__(self, chapters: Chapters, seed: int | None) -> None:
        self.chapters = check_chapters(chapters)
        self._kinds = {name: kind for chapter in self.chapters for name, kind in kinds_of(chapter).items()}
        self._random = RandomNumbers(None if seed is None else check_whole_number(0, seed, "seed"))
        self._queue: list[str] = []
        self._number, self._is_attempted = 0, False
        self.kind = ""
        self.to_repeat: list[str] = []
        self.next()

    def next(self) -> DrillQuestion:
        """Move to another question, and return it."""
        if len(self._queue) <= RETURNS_AFTER:
            self._queue += self._random.shuffled(name for name in self._kinds if name not in self._queue)
        self.kind = self._queue.pop(0)
        self.question = self._kinds[self.kind].draw(self._random)
        self._number, self._is_attempted = self._number + 1, False
        self._update_card()
        return self.question

    def judge(self, answer: object) -> Feedback:
        """Judge an option's letter, a number, typed text such as "3/8", or a list with an entry for each box."""
        feedback = self.question.judge(answer)
        if feedback.verdict != "Not attempted":
            self._record(feedback.correct)
        return feedback

    def _record(self, correct: bool) -> None:
        """Only the first attempt at a question counts."""
        if self._is_attempted:
            return
        self._is_attempted = True
        self.to_repeat = [name for name in self.to_repeat if name != self.kind]
        if not correct:
            self.to_repeat.append(self.kind)
            self._queue.insert(RETURNS_AFTER, self.kind)
        self._update_card()

    @cached_property
    def widget(self) -> "DrillWidget":
        from edumetrics._notebook.drill_widget import DrillWidget

        widget = DrillWidget(html=card_html(), shown=self._shown())
        widget.on_msg(self._receive)
        return widget

    def _shown(self) -> dict[str, Any]:
        titles = [self._kinds[name].title for name in self.to_repeat]
        return {"number": self._number, "kind": self.kind, "question": self.question.as_data(), "toRepeat": titles}

    def _update_card(self) -> None:
        if "widget" in vars(self):  # only a drill that has been shown has one
            self.widget.shown = self._shown()

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if message["number"] != self._number:  # a button was pressed twice while the kernel was busy
            return
        if "correct" in message:
            self._record(message["correct"])
        else:
            self.next()

    def _repr_mimebundle_(self, **_: object) -> Any:
        from edumetrics._notebook.cards import unanswered
        from edumetrics._notebook.widgets import bundle

        # No question is saved, so that the saved notebook is the same after every run.
        titles = [kind.title for kind in self._kinds.values()]
        return bundle(self.widget, unanswered("Drill.", describe_drill(self.chapters, titles)))


def card_html() -> str:
    return render("cards/drill.html", messages=MESSAGES)


def check_chapters(chapters: Chapters) -> list[str]:
    if chapters is None:
        return list(CHAPTER_TITLES)
    given = list(chapters) if isinstance(chapters, Iterable) and not isinstance(chapters, str) else [chapters]
    unknown = [chapter for chapter in given if str(chapter).zfill(2) not in CHAPTER_TITLES]
    if unknown or not given:
        fault = f"There are no drills for chapter {unknown[0]!r}" if unknown else "The list of chapters is empty"
        raise ValueError(f"{fault}. Choose from {', '.join(CHAPTER_TITLES)}, or give no chapter for a mixture.")
    return sorted({str(chapter).zfill(2) for chapter in given})
