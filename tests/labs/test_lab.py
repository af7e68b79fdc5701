"""What every lab must do."""

import random
import re
from xml.etree import ElementTree

import matplotlib
import pytest

from edumetrics import labs
from tests.labs.moves import EVERY_LAB, boxes_of, misplaced_text, picture, stops, tour
from tests.plots.colours import faint_text


@pytest.fixture(params=EVERY_LAB)
def make(request):
    return getattr(labs, request.param)


@pytest.mark.slow
def test_every_position_draws_cleanly(make):
    lab = make()
    for values in tour(lab):
        ElementTree.fromstring(f"<div>{picture(lab)}</div>")
        assert not re.search(r"(?<![a-z])nan\b", picture(lab) + lab.summary), values
        assert lab.summary.endswith("."), values
        assert list(misplaced_text(lab.figure, boxes_of(lab))) == [], values
        assert list(faint_text(lab.figure)) == [], values


@pytest.mark.slow
def test_a_random_walk_breaks_nothing_and_leaves_nothing_behind(make):
    lab, walk = make(), random.Random(0)
    start, artists = (lab.summary, picture(lab)), len(lab.figure.findobj())
    for _ in range(150):
        name, control = walk.choice(list(lab.scene.controls.items()))
        lab.controls[name].value = walk.choice(walk.choice([control.positions, stops(control)]))
        assert lab.error is None, lab.values
        assert not re.search(r"(?<![a-z])(nan|inf)\b", picture(lab) + lab.summary), lab.values
    lab.reset()
    assert ((lab.summary, picture(lab)), len(lab.figure.findobj())) == (start, artists)


def test_every_control_changes_the_picture_and_reset_restores_it(make):
    lab = make()
    start = lab.values, lab.summary, picture(lab)
    for name, control in lab.controls.items():
        control.value = next(value for value in stops(lab.scene.controls[name]) if value != control.value)
        assert picture(lab) != start[2], name
        lab.reset()
        assert (lab.values, lab.summary, picture(lab)) == start


@pytest.mark.slow
def test_two_labs_share_nothing(make):
    settings = dict(matplotlib.rcParams)
    one, other = make(), make()
    before = other.summary
    for name, control in one.scene.controls.items():
        one.controls[name].value = stops(control)[-1]
    other.reset()
    assert one.summary != other.summary == before
    assert dict(matplotlib.rcParams) == settings


def test_the_saved_form_is_a_picture_and_a_sentence():
    lab = labs.sorting()
    bundle = lab._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/html", "text/plain"}
    assert bundle["text/plain"] == lab.summary
    assert "To make it live" in bundle["text/html"]


@pytest.mark.slow
def test_a_frame_depends_on_the_values_alone(make):
    one, other, walk = make().scene, make().scene, random.Random(0)

    def anywhere():
        return {name: walk.choice(walk.choice([each.positions, stops(each)])) for name, each in one.controls.items()}

    states = [anywhere() for _ in range(25)]
    forwards = [one.render(values) for values in states]
    assert [other.render(values) for values in states[::-1]] == forwards[::-1]
    assert make().scene.render(states[-1]) == forwards[-1]


def test_a_grip_lies_where_its_part_is_drawn(make):
    scene = make().scene
    for grip in scene.drag_handles:
        positions = scene.controls[grip.control].positions
        for place in (0, len(positions) // 3, len(positions) - 1):
            scene.move_to({**scene.start, grip.control: positions[place]})
            drawn = scene.drawings[grip.drawing].moving[grip.part].get_xydata()[0]
            for at, along in zip(drawn, (grip.x, grip.y), strict=True):
                assert along is None or (len(along), along[place]) == (len(positions), pytest.approx(at))
