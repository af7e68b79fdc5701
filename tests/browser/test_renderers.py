"""renderers.js against Python. Words must be the same, and shapes within a fraction of a point."""

import gzip
import json
import random

import numpy as np
import pytest

from edumetrics import Confusion, Words, labs, practice
from edumetrics._assets import script as package_script
from edumetrics._offline.recording import nearest_state, record, values_in
from edumetrics.plots.page import PHONE_WIDTH
from tests.browser.checks import assert_same_shapes
from tests.sweeps import size

GOALS = ["01-odd-one-out", "02-lost-table", "05-fool", "07-even"]
OWN = Confusion(tp=1200, fp=3, fn=40, tn=900, words=Words(positives="<b>R&D</b> $& cases", negatives="the rest"))


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def assert_alike(theirs, frame):
    assert (theirs["summary"], theirs["goal"]) == (frame.summary, frame.goal)
    for panel, layers in zip(theirs["panels"], frame.panels, strict=True):
        assert (panel["description"], panel["still"]) == (layers.description, layers.still)
        assert_same_shapes(panel["moving"], layers.moving)


def javascript_frames(page, scene, states):
    page.add_script_tag(content=package_script("_offline/renderers.js").replace("export ", ""))
    stored = gzip.decompress(record(scene, scene.start).data).decode()
    script = "([stored, states]) => JSON.stringify(states.map(renderFrame.bind(null, JSON.parse(stored))))"
    return json.loads(page.evaluate(script, [stored, states]))


def random_states(scene, count):
    """Each control is anywhere, at an end, or close to the goal, where the rarer sentences are."""
    dice, lengths = random.Random(0), [len(control.positions) for control in scene.controls.values()]
    near = nearest_state(scene, {**scene.start, **(scene.goal.solution if scene.goal else {})})
    anywhere = [[dice.randrange(length) for length in lengths] for _ in range(count)]
    ends = [[dice.choice([0, 0, 1, length - 1]) for length in lengths] for _ in range(count // 4)]
    close = [
        [
            int(np.clip(at + dice.choice([0, 0, 0, -3, -1, 1, 3]), 0, length - 1))
            for at, length in zip(near, lengths, strict=True)
        ]
        for _ in range(count // 4)
    ]
    return [*anywhere, *ends, *close, list(near)]


@pytest.mark.parametrize("name", [*GOALS, "rarity", "own counts"])
def test_javascript_draws_what_python_draws(page, name):
    lab = practice.goal(name).lab if name in GOALS else labs.rarity() if name == "rarity" else labs.counts(OWN)
    lab = lab.with_max_width(PHONE_WIDTH)
    states = random_states(lab.scene, 100 if name == "own counts" else size(150, 1000))
    for state, theirs in zip(states, javascript_frames(page, lab.scene, states), strict=True):
        assert_alike(theirs, lab.scene.render(values_in(lab.scene, state)))


def test_the_comparison_would_notice_a_star_one_step_out(page):
    scene = labs.means().scene
    here, there = javascript_frames(page, scene, [[40, 80], [40, 81]])
    here["panels"][0]["moving"] = there["panels"][0]["moving"].replace("0.605", "0.600")
    with pytest.raises(AssertionError, match="Not equal to tolerance"):
        assert_alike(here, scene.render(scene.start))
