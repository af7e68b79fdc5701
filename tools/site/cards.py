"""Labs, guesses and quizzes as plain HTML, for course.js to bring to life."""

import re
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from edumetrics._html import inline, note
from edumetrics._offline.page import stored_lab
from edumetrics._offline.recording import record
from edumetrics.labs import Lab
from edumetrics.plots.page import PHONE_WIDTH
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Question
from edumetrics.reports import Workbench

NO_SCRIPT = '<p class="aside no-script">This needs JavaScript to respond.</p>'


def item_in(cell: Any) -> str:
    """The name of the guess, goal, exercise or question that a cell shows, if any."""
    found = cell.cell_type == "code" and re.search(r'practice\.\w+\("([^"]+)"', cell.source)
    return found[1] if found else ""


def labs_in(shown: Any) -> Iterator[tuple[str, Lab]]:
    """A cell's lab, laid out for a phone. A workbench has one for each model, by name."""
    if not isinstance(shown, Workbench):
        yield "", getattr(shown, "lab", shown).with_max_width(PHONE_WIDTH)
        return
    for model in shown.model.options:
        shown.model.value = model
        assert shown.lab
        yield model, shown.lab.with_max_width(PHONE_WIDTH)


def lab_card(lab: Lab, site: Path, item: str = "") -> str:
    """Its frames go into a file named after them, which any lab with the same frames will share."""
    recording = record(lab.scene, lab.values)
    if recording.coarse:
        raise ValueError(f"The lab with {recording.coarse} has too many states to store. Give it a twin in twins.js.")
    address = f"frames/{sha256(recording.data).hexdigest()[:12]}.frames"
    (site / address).write_bytes(recording.data)
    card = stored_lab(lab.scene, recording, address)
    return f'<div class="goal" data-item="{item}">{card}</div>' if item else card


def guess_card(guess: Guess, item: str) -> str:
    """The answer waits in an attribute, where neither the eye nor the search finds it."""
    return (
        f'<form class="guess folding" autocomplete="off" data-item="{item}" data-answer="{escape(guess.reveal(0))}">'
        f'{note("Guess first.", guess.question)}<fieldset class="controls"><label>{escape(guess.prompt)} '
        f'<input type="number" inputmode="numeric" min="0" max="{guess.out_of}" required></label>'
        f"<button>Lock it in</button><button formnovalidate>Just show me</button></fieldset>{NO_SCRIPT}"
        '<div role="status" tabindex="-1"></div>'
        '<p class="aside more">The chapter goes on once you have chosen.</p></form>'
    )


def quiz_card(question: Question, item: str) -> str:
    options = "".join(
        f'<button value="{letter}" data-answer="{escape(question.verdict(letter))}" aria-pressed="false"'
        f"{' data-right' * option.right}><b>{letter}</b> <span>{inline(option.text)}</span></button>"
        for letter, option in question.lettered.items()
    )
    asked = note("Question.", question.question)
    return f'<div class="quiz" data-item="{item}">{asked}{options}{NO_SCRIPT}<div role="status"></div></div>'
