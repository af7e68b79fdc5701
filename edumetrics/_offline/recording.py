"""A lab's frames, stored for a page that has no Python behind it."""

import gzip
import json
import math
import random
import re
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from edumetrics._frames.controls import Slider, Switch, Values
from edumetrics._frames.markup import Longest
from edumetrics._frames.scene import Frame, Scene
from edumetrics._offline.renderer_data import renderer_data

STEP_MULTIPLES = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500)
ELEMENT = re.compile(r"(?=<(?:svg|path|text|g)\b)")
SAMPLED_MESSAGES = 150
SPARE_ROOM = " and a bit"  # a message with fewer letters can still need more lines
State = tuple[int, ...]  # the number of each control's position


class Recording(NamedTuple):
    start: Values
    coarse: list[str]
    """The labels of the sliders that take larger steps once two controls have left the start."""
    longest: Longest
    data: bytes
    statuses: bytes = b""
    """What the goal says in each state. Kept apart, so that a lab and its goal can share their frames."""


def record(scene: Scene, values: Values, drawn: dict[State, Frame] | None = None) -> Recording:
    """The data for the lab's JavaScript renderer, if it has one, and otherwise its frames.

    Each control can reach all its positions on its own. Combinations of controls are stored for as many as fit.
    `drawn` holds frames of the same lab, with any goal or none, which need not be drawn again. New ones are added.
    """
    controls = list(scene.controls.values())
    start = nearest_state(scene, values)
    if scene.js_renderer and (not scene.goal or scene.goal.js_check):
        data = gzipped_json(renderer_data(scene, scene.js_renderer))
        return Recording(values_in(scene, start), [], longest_messages(sample_frames(scene)), data)
    required = [start, nearest_state(scene, {**values, **scene.goal.solution})] if scene.goal else [start]
    one_control_moved = [
        (*start[:at], place, *start[at + 1 :])
        for at, each in enumerate(controls)
        for place in range(len(each.positions))
    ]
    grid = grid_within(scene.max_stored_frames, controls, required)
    drawn, frames = {} if drawn is None else drawn, {}
    states = list(dict.fromkeys([*one_control_moved, *product(*grid)]))
    missing = [state for state in states if state not in drawn]
    new = dict(zip(missing, scene.render_each([values_in(scene, state) for state in missing]), strict=True))
    drawn |= new
    for state in states:
        if state in new:
            frames[state] = new[state]
        else:
            frames[state] = drawn[state]._replace(goal=scene.goal.status(values_in(scene, state)) if scene.goal else "")
    statuses = {key_of(state): frame.goal for state, frame in frames.items()}
    coarse = [each.label for each, kept in zip(controls, grid, strict=True) if len(kept) < len(each.positions)]
    longest, data = longest_messages(list(frames.values())), pack_frames(grid, frames)
    return Recording(values_in(scene, start), coarse, longest, data, gzipped_json(statuses) if scene.goal else b"")


def sample_frames(scene: Scene) -> list[Frame]:
    """The messages, without pictures, at the goal and at random settings, of which many are near an end."""
    dice, goal = random.Random(0), scene.goal
    states = [{**scene.start, **(goal.solution if goal else {})}]
    for _ in range(SAMPLED_MESSAGES):
        choices = {name: dice.choice([each.positions, each.positions[:3]]) for name, each in scene.controls.items()}
        states.append({name: dice.choice(positions) for name, positions in choices.items()})
    with scene.restoring_figure():
        return [Frame([], scene.move_to(values), goal.status(values) if goal else "") for values in states]


def longest_messages(frames: list[Frame]) -> Longest:
    def with_spare_room(messages: Iterable[str]) -> str:
        longest = max(messages, key=len)
        return longest and longest + SPARE_ROOM

    goals = (Markup(goal).striptags() for goal in dict.fromkeys(frame.goal for frame in frames))
    return Longest(with_spare_room(frame.summary for frame in frames), with_spare_room(goals))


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
    split = {
        key_of(state): [
            [frame.summary],
            *([each.still, each.description, *ELEMENT.split(each.moving)] for each in frame.panels),
        ]
        for state, frame in frames.items()
    }
    # In sorted order, similar pieces are close together, and so they compress better.
    pieces = sorted({piece for parts in split.values() for part in parts for piece in part})
    numbers = {piece: number for number, piece in enumerate(pieces)}
    stored = {key: [[numbers[piece] for piece in part] for part in parts] for key, parts in split.items()}
    return gzipped_json({"grid": grid, "frames": stored, "pieces": pieces})


def key_of(state: State) -> str:
    return ",".join(map(str, state))


def gzipped_json(content: object) -> bytes:
    return gzip.compress(json.dumps(content, separators=(",", ":")).encode(), mtime=0)
