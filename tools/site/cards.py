"""Labs, guesses and quizzes as plain HTML, for course.js to bring to life."""

import gzip
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from edumetrics._render.notes import inline, note
from edumetrics._ui.cards import GoalCard
from edumetrics.labs import Lab
from edumetrics.labs.controls import places, positions
from edumetrics.practice.guesses import Guess
from edumetrics.practice.quizzes import Question
from tools.site.frames import Recording, record

NO_SCRIPT = '<p class="aside no-script">This needs JavaScript to respond.</p>'


def lab_card(shown: Any, frames: Path) -> str:
    """`shown` is a lab, or has one as `.lab`. Its frames are written to the path given."""
    lab: Lab = getattr(shown, "lab", shown)
    is_goal = isinstance(shown, GoalCard)

    def status() -> str:
        return str(shown.status.value) if is_goal else ""

    recording = record(lab, status)
    frames.write_bytes(recording.data)
    controls = "".join(control(lab, name, recording) for name in lab.controls if name in recording.moving)
    limits = list(limits_of(lab, recording))
    if is_goal and b"Goal reached." not in gzip.decompress(recording.data):
        limits.append("This goal cannot be reached without it.")
    if shown is not lab and not is_goal:
        limits.append("Choosing a file or a model, and saving a report, need the notebook.")
    still, moving = lab.layers
    return (
        f'<form class="edumetrics-lab" autocomplete="off" data-frames="{frames.parent.name}/{frames.name}">'
        + (note("Goal.", shown.goal.task) if is_goal else "")
        + (f'<p class="aside">{escape(" ".join(limits))}</p>' if limits else "")
        + f'<div class="controls"><div>{controls}</div><button type="reset">Reset</button></div>{NO_SCRIPT}'
        f'<div class="goal">{status()}</div><p class="edumetrics-error" role="alert"></p>'
        f'<div class="layers"><div class="still">{still}</div><div class="edumetrics-picture">{moving}</div></div>'
        f'<p class="edumetrics-summary" role="status">{escape(lab.summary)}</p></form>'
    )


def limits_of(lab: Lab, recording: Recording) -> Iterator[str]:
    named = {name: label(widget) for name, widget in lab.controls.items()}
    limits = [f"{named[name]} moves in larger steps" for name, stride in recording.live.items() if stride > 1]
    limits += [
        f"{named[name]} stays at {reading(lab.controls[name])}" for name in named if name not in recording.moving
    ]
    if recording.alone:
        limits.append(f"moving {' or '.join(named[name] for name in recording.alone)} puts the other controls back")
    if limits:
        yield f"On this page, {listed(limits)}. For full control, you need the notebook."


def listed(clauses: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))


def label(widget: Any) -> str:
    return str(widget.description).strip().removesuffix(":")


def reading(widget: Any) -> str:
    return str(widget.label) if hasattr(widget, "options") else f"{widget.value:.{places(widget.step)}f}"


def control(lab: Lab, name: str, recording: Recording) -> str:
    widget, value, stride = lab.controls[name], lab.values[name], recording.live.get(name, 1)
    kind = "control alone" if name in recording.alone else "control"
    if hasattr(widget, "options"):
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{index}"{" checked" * (each == value)}> '
            f"{escape(text)}</label>"
            for index, (text, each) in enumerate(widget.options)
        )
        return f'<fieldset class="{kind}"><legend>{escape(label(widget))}</legend>{options}</fieldset>'
    first, *_, last = positions(widget)
    return (
        f'<label class="{kind}"><span>{escape(label(widget))}</span><input type="range" name="{name}" min="{first}" '
        f'max="{last}" step="{widget.step * stride:g}" value="{value}" data-places="{places(widget.step)}">'
        f'<span class="readout" aria-hidden="true">{reading(widget)}</span></label>'
    )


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
