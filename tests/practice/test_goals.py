"""A learner who does only what a goal's feedback says, one step at a time, reaches the goal."""

import random
import re

import pytest

from edumetrics import labs
from edumetrics.practice.content import CHAPTERS, items_of
from edumetrics.practice.goals import Goal
from tests.sweeps import size

GOALS = {name: item for chapter in CHAPTERS for name, item in items_of(chapter).items() if isinstance(item, Goal)}
# The words that the feedback uses for a control, if they are not the control's name.
CONTROLS = {
    "bill depth": "depth",
    "body mass": "mass",
    "false positive rate": "fpr",
    "cost of a false positive": "fp_cost",
    "cost of a false negative": "fn_cost",
    "number of adults": "adults",
    "number of reptiles": "reptiles",
    "threshold under 65": "younger",
    "threshold for 65 and over": "older",
    "share of negatives": "kept",
    "number of tags": "tags",
    "predictions": "model",
    "true rate": "rate",
    "Groups": "alike",
}


def follow(feedback, values, controls):
    if found := re.search(r"Set (?:the )?(.+?) to (?:£?(\d+)|“(.+?)”)", feedback):
        name = CONTROLS.get(found[1], found[1])
        return values | {name: int(found[2]) if found[2] else controls[name].options[found[3]]}
    direction, words = re.search(r"(Raise|Lower) (?:the )?(.+?)[.,]", feedback).groups()
    name = CONTROLS.get(words, words.lower())
    place = controls[name].positions.index(values[name]) + (1 if direction == "Raise" else -1)
    assert 0 <= place < len(controls[name].positions), feedback
    return values | {name: controls[name].positions[place]}


@pytest.mark.parametrize("name", GOALS)
def test_following_the_feedback_reaches_the_goal_from_anywhere(name):
    goal, dice = GOALS[name], random.Random(0)
    scene = goal.lab().scene
    starts = [
        {name: dice.choice(control.positions) for name, control in scene.controls.items()} for _ in range(size(4, 300))
    ]
    visited = set()  # from each of these, the goal was reached
    for values in [dict(scene.start), *starts]:
        path = set()
        while (state := tuple(values.values())) not in visited and (feedback := goal.shortfall(values)):
            assert state not in path, f"The feedback goes in a circle at {values}: {feedback}"
            path.add(state)
            values = follow(feedback, values, scene.controls)
        visited |= path


@pytest.mark.parametrize(
    ("younger", "older", "alike", "equal"),
    [
        (0.08, 0.19, 0, "recall"),
        (0.12, 0.12, 0, "precision"),
        *((younger, 0.02, 1, "precision") for younger in (0.16, 0.17, 0.18, 0.19)),
    ],
)
def test_the_settings_that_chapter_13_leads_to_make_one_rate_equal(younger, older, alike, equal):
    frame = labs.equalising().scene.render({"younger": younger, "older": older, "alike": alike})
    assert frame.summary.endswith(f"The groups are equal in {equal}.")
