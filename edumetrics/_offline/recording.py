"""A lab's frames, stored for a page that has no Python behind it."""

import gzip
import json
import math
import re
from itertools import product
from typing import NamedTuple

import numpy as np

from edumetrics._frames.controls import Slider, Switch, Values
from edumetrics._frames.scene import Frame, Scene
from edumetrics._offline.stencils import stencils

STRIDES = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500)
ELEMENT = re.compile(r"(?=<(?:svg|path|text|g)\b)")
State = tuple[int, ...]  # the number of each control's position


class Recording(NamedTuple):
    start: Values
    coarse: list[str]
    """The labels of the sliders that take larger steps once two controls have left the start."""
    data: bytes
    statuses: bytes = b""
    """What the goal says in each state. Kept apart, so that a lab and its goal can share their frames."""


def record(scene: Scene, values: Values) -> Recording:
    """What the lab's twin needs or, without one, each control's positions and as many combinations as fit."""
    controls = list(scene.controls.values())
    start = nearest_state(scene, values)
    if scene.js_renderer and (not scene.goal or scene.goal.twin):
        return Recording(values_in(scene, start), [], zipped(stencils(scene, scene.js_renderer)))
    landmarks = [start, nearest_state(scene, {**values, **scene.goal.solution})] if scene.goal else [start]
    alone = [
        (*start[:at], place, *start[at + 1 :])
        for at, each in enumerate(controls)
        for place in range(len(each.positions))
    ]
    grid = grid_within(scene.max_stored_frames, controls, landmarks)
    with scene.restoring_figure():
        frames = {state: scene.render(values_in(scene, state)) for state in dict.fromkeys([*alone, *product(*grid)])}
    statuses = {key_of(state): frame.goal for state, frame in frames.items()}
    coarse = [each.label for each, kept in zip(controls, grid, strict=True) if len(kept) < len(each.positions)]
    return Recording(values_in(scene, start), coarse, packed(grid, frames), zipped(statuses) if scene.goal else b"")


def nearest_state(scene: Scene, values: Values) -> State:
    return tuple(
        int(np.abs(np.subtract(each.positions, values[name])).argmin())
        if isinstance(each, Slider)
        else each.positions.index(values[name])
        for name, each in scene.controls.items()
    )


def values_in(scene: Scene, state: State) -> Values:
    return {name: each.positions[place] for (name, each), place in zip(scene.controls.items(), state, strict=True)}


def grid_within(room: int, controls: list[Slider | Switch], landmarks: list[State]) -> list[list[int]]:
    """Thins whichever slider has the most positions, until the combinations fit."""
    choices = [thinnings(each, {state[at] for state in landmarks}) for at, each in enumerate(controls)]
    while math.prod(len(each[0]) for each in choices) > room:
        if not (thinnable := [each for each in reversed(choices) if len(each) > 1]):
            raise ValueError("This lab has too many frames to store.")
        max(thinnable, key=lambda each: len(each[0])).pop(0)
    return [each[0] for each in choices]


def thinnings(control: Slider | Switch, kept: set[int]) -> list[list[int]]:
    """Ever fewer of a control's positions: its round values, its ends, and those that must be `kept`."""
    places = range(len(control.positions))
    if isinstance(control, Switch):
        return [list(places)]
    first = round(control.low / control.step)
    kept = kept | {places[0], places[-1]}
    return [[place for place in places if (first + place) % stride == 0 or place in kept] for stride in STRIDES]


def packed(grid: list[list[int]], frames: dict[State, Frame]) -> bytes:
    """Frames share most of their elements, so each piece is stored once, and a frame holds its pieces' numbers."""
    pieces: dict[str, int] = {}

    def numbered(*parts: str) -> list[int]:
        return [pieces.setdefault(part, len(pieces)) for part in parts]

    stored = {
        key_of(state): [
            numbered(frame.summary),
            *(numbered(each.still, each.description, *ELEMENT.split(each.moving)) for each in frame.panels),
        ]
        for state, frame in frames.items()
    }
    return zipped({"grid": grid, "frames": stored, "pieces": list(pieces)})


def key_of(state: State) -> str:
    return ",".join(map(str, state))


def zipped(content: object) -> bytes:
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0)
