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
from edumetrics._offline.renderer_data import renderer_data

STEP_MULTIPLES = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500)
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
    """The data for the lab's JavaScript renderer, if it has one, and otherwise its frames.

    Each control can reach all its positions on its own. Combinations of controls are stored for as many as fit.
    """
    controls = list(scene.controls.values())
    start = nearest_state(scene, values)
    if scene.js_renderer and (not scene.goal or scene.goal.js_check):
        return Recording(values_in(scene, start), [], gzipped_json(renderer_data(scene, scene.js_renderer)))
    required = [start, nearest_state(scene, {**values, **scene.goal.solution})] if scene.goal else [start]
    one_control_moved = [
        (*start[:at], place, *start[at + 1 :])
        for at, each in enumerate(controls)
        for place in range(len(each.positions))
    ]
    grid = grid_within(scene.max_stored_frames, controls, required)
    with scene.restoring_figure():
        frames = {
            state: scene.render(values_in(scene, state))
            for state in dict.fromkeys([*one_control_moved, *product(*grid)])
        }
    statuses = {key_of(state): frame.goal for state, frame in frames.items()}
    coarse = [each.label for each, kept in zip(controls, grid, strict=True) if len(kept) < len(each.positions)]
    return Recording(
        values_in(scene, start), coarse, pack_frames(grid, frames), gzipped_json(statuses) if scene.goal else b""
    )


def nearest_state(scene: Scene, values: Values) -> State:
    return tuple(
        int(np.abs(np.subtract(each.positions, values[name])).argmin())
        if isinstance(each, Slider)
        else each.positions.index(values[name])
        for name, each in scene.controls.items()
    )


def values_in(scene: Scene, state: State) -> Values:
    return {name: each.positions[place] for (name, each), place in zip(scene.controls.items(), state, strict=True)}


def grid_within(limit: int, controls: list[Slider | Switch], required: list[State]) -> list[list[int]]:
    """Drop positions from whichever slider has the most, until no more than `limit` combinations are left."""
    choices = [coarser_grids(each, {state[at] for state in required}) for at, each in enumerate(controls)]
    while math.prod(len(each[0]) for each in choices) > limit:
        if not (reducible := [each for each in reversed(choices) if len(each) > 1]):
            raise ValueError("This lab has too many frames to store.")
        max(reducible, key=lambda each: len(each[0])).pop(0)
    return [each[0] for each in choices]


def coarser_grids(control: Slider | Switch, kept: set[int]) -> list[list[int]]:
    """Smaller and smaller sets of a control's positions. Each has round values, both ends and all that are `kept`."""
    places = range(len(control.positions))
    if isinstance(control, Switch):
        return [list(places)]
    first = round(control.low / control.step)
    kept = kept | {places[0], places[-1]}
    return [
        [place for place in places if (first + place) % multiple == 0 or place in kept] for multiple in STEP_MULTIPLES
    ]


def pack_frames(grid: list[list[int]], frames: dict[State, Frame]) -> bytes:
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
    return gzipped_json({"grid": grid, "frames": stored, "pieces": list(pieces)})


def key_of(state: State) -> str:
    return ",".join(map(str, state))


def gzipped_json(content: object) -> bytes:
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0)
