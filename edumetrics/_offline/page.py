"""A lab with plain HTML controls and stored frames, for the website and for `Lab.save`."""

from base64 import b64encode
from html import escape
from typing import Any

from edumetrics._frames import SCRIPT, STYLE
from edumetrics._frames.controls import Slider, Switch, Values
from edumetrics._frames.documents import document
from edumetrics._frames.markup import BUTTONS, body
from edumetrics._frames.scene import Scene
from edumetrics._html import note
from edumetrics._offline import TWINS
from edumetrics._offline.recording import Recording, record

FORM_PROPERTIES = ("dataset", "elements", "item", "length", "matches", "popover")  # a field so named would hide one
PAGE_STYLE = """
:root { color-scheme: light dark; background: Canvas }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 604pt; margin: 1em auto; padding: 0 0.8em }
h1 { font-size: 1.2em }
"""


def offline_page(scene: Scene, values: Values) -> str:
    recording = record(scene, values)
    lab = stored_lab(scene, recording, inlined(recording.data))
    play = f'playStored(document.querySelector(".edumetrics-lab"), {{ {"twinFrame" if scene.js_renderer else ""} }});'
    script = f'<script type="module">{SCRIPT}\n{TWINS if scene.js_renderer else ""}\n{play}</script>'
    return document("A lab from edumetrics", STYLE + PAGE_STYLE, [lab, script])


def inlined(data: bytes) -> str:
    return f"data:application/gzip;base64,{b64encode(data).decode()}" if data else ""


def stored_lab(scene: Scene, recording: Recording, address: str) -> str:
    """`address` is where the page finds the recording's data."""
    controls = "".join(control(name, each, recording.start[name]) for name, each in scene.controls.items())
    return (
        f'<form class="edumetrics-lab" autocomplete="off" data-frames="{escape(address)}" '
        f'data-statuses="{inlined(recording.statuses)}">'
        + (note("Goal.", scene.goal.task) if scene.goal else "")
        + f'<div class="edumetrics-top"><div class="edumetrics-controls">{controls}</div>'
        + '<p class="edumetrics-loading" hidden>Loading the lab…</p></div>'
        + '<noscript><p class="edumetrics-aside">This needs JavaScript to respond.</p></noscript>'
        + body(scene, recording.start)
        + (f'<p class="edumetrics-aside">{escape(limits(recording.coarse))}</p>' if recording.coarse else "")
        + f"{BUTTONS}</form>"
    )


def limits(coarse: list[str]) -> str:
    names = " and ".join(filter(None, [", ".join(coarse[:-1]), coarse[-1]]))
    return f"On this page, moving a second control rounds {names} to larger steps. For every step, use the notebook."


def control(name: str, described: Slider | Switch, value: Any) -> str:
    label = escape(described.label)
    name += "_" * (name in FORM_PROPERTIES)
    if isinstance(described, Switch):
        options = "".join(
            f'<label><input type="radio" name="{name}" value="{index}"{" checked" * (each == value)}> '
            f"{escape(text)}</label>"
            for index, (text, each) in enumerate(described.options.items())
        )
        return f'<fieldset class="edumetrics-control"><legend>{label}</legend>{options}</fieldset>'
    digits, row = described.digits, ' style="flex-basis:100%"' * described.own_row
    scale, shown = (
        f'min="{described.low}" max="{described.high}" step="{described.step}" value="{value}"',
        f"{value:.{digits}f}",
    )
    if described.extra_positions:
        scale, shown = f'max="{len(described.positions) - 1}" value="{described.positions.index(value)}"', str(value)
    less, more = (
        f'<button type="button" value="{step}" tabindex="-1" aria-label="{label}: one step {way}">{sign}</button>'
        for step, way, sign in [(-1, "down", "−"), (1, "up", "+")]
    )
    return (
        f'<div class="edumetrics-control"{row}><span aria-hidden="true">{label}</span>{less}'
        f'<span class="edumetrics-track"><input type="range" name="{name}" aria-label="{label}" {scale} '
        f'data-places="{digits}"></span>{more}<span class="edumetrics-readout" aria-hidden="true">{shown}</span></div>'
    )
