"""Labs, guesses and quizzes as plain HTML, for course.js to bring to life."""

from html import escape
from pathlib import Path
from typing import Any

from edumetrics._render.notes import inline, note
from edumetrics._render.recording import record
from edumetrics._ui.stored import stored_lab
from edumetrics.labs import Lab
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Question
from edumetrics.reports import Workbench

MOST_BYTES = 300_000  # of frames, for one lab
NO_SCRIPT = '<p class="aside no-script">This needs JavaScript to respond.</p>'
NO_WORKBENCH = '<p class="aside">Choosing a file or a model, and saving a report, need the notebook.</p>'


def lab_card(shown: Any, frames: Path) -> str:
    """`shown` is a lab, or has one as `.lab`. Its frames are written to the path given."""
    lab: Lab = getattr(shown, "lab", shown)
    recording = record(lab.scene, lab.values, MOST_BYTES)
    frames.write_bytes(recording.data)
    card = stored_lab(lab.scene, recording, f"{frames.parent.name}/{frames.name}")
    return NO_WORKBENCH + card if isinstance(shown, Workbench) else card


def guess_card(guess: Guess) -> str:
    """The answer waits in an attribute, where neither the eye nor the search finds it."""
    return (
        f'<form class="edumetrics-guess" autocomplete="off" data-answer="{escape(guess.reveal(0))}">'
        f'{note("Guess first.", guess.question)}<fieldset class="controls"><label>{escape(guess.prompt)} '
        f'<input type="number" min="0" max="{guess.out_of}" required></label><button>Lock it in</button>'
        f"<button formnovalidate>Just show me</button></fieldset>{NO_SCRIPT}"
        '<div role="status" tabindex="-1"></div></form>'
    )


def quiz_card(question: Question) -> str:
    options = "".join(
        f'<button data-answer="{escape(question.verdict(letter))}" aria-pressed="false">'
        f"<b>{letter}</b> <span>{inline(option.text)}</span></button>"
        for letter, option in question.lettered.items()
    )
    asked = note("Question.", question.question)
    return f'<div class="edumetrics-quiz">{asked}{options}{NO_SCRIPT}<div role="status"></div></div>'
