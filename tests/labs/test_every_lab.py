"""What every lab must do."""

import random
import re
from xml.etree import ElementTree

import matplotlib
import pytest
from ipywidgets import Widget

from edumetrics import labs
from tests.labs.moves import EVERY_LAB, boxes_of, picture, stops, tour
from tests.plots.legibility import text_faults
from tests.sweeps import size


@pytest.fixture(scope="module", params=EVERY_LAB)
def make_lab(request):
    return getattr(labs, request.param)


@pytest.fixture(scope="module")
def shared_lab(make_lab):
    """The lab, with its values and frame from before any move."""
    lab = make_lab()
    yield lab, lab.values, lab.scene.render(lab.values)
    Widget.close_all()


@pytest.fixture
def lab(shared_lab):
    """A lab at its start. After each test, reset must restore it exactly."""
    lab, values, frame = shared_lab
    yield lab
    lab.reset()
    assert (lab.values, lab.summary, lab.scene.render(lab.values)) == (values, frame.summary, frame)


def random_position(control, rng):
    """The ends and the middle are as likely as all other positions together."""
    return rng.choice(rng.choice([control.positions, stops(control)]))


@pytest.mark.slow
def test_every_frame_is_valid_and_legible(lab):
    for values in tour(lab, at_most=size(9, None)):
        svg = picture(lab)
        ElementTree.fromstring(f"<div>{svg}</div>")
        assert not re.search(r"(?<![a-z])nan\b", svg + lab.summary), values
        assert lab.summary.endswith("."), values
        assert text_faults(lab.figure, boxes_of(lab)) == [], values


@pytest.mark.slow
def test_a_random_walk_breaks_nothing_and_leaves_no_artists_behind(lab):
    rng, artists = random.Random(0), len(lab.figure.findobj())
    for _ in range(size(15, 150)):
        name, control = rng.choice(list(lab.scene.controls.items()))
        lab.controls[name].value = random_position(control, rng)
        assert lab.error is None, lab.values
        assert not re.search(r"(?<![a-z])(nan|inf)\b", picture(lab) + lab.summary), lab.values
    lab.reset()
    assert len(lab.figure.findobj()) == artists


def test_every_control_changes_the_picture_and_reset_restores_it(lab):
    start = lab.values, lab.summary, picture(lab)
    for name, control in lab.controls.items():
        control.value = next(value for value in stops(lab.scene.controls[name]) if value != control.value)
        assert picture(lab) != start[2], name
        lab.reset()
        assert (lab.values, lab.summary, picture(lab)) == start


@pytest.mark.slow
def test_a_second_lab_shares_nothing_and_draws_the_same_frames_in_any_order(lab, make_lab):
    settings, start, rng = dict(matplotlib.rcParams), lab.summary, random.Random(0)
    new = make_lab()
    for name, control in lab.scene.controls.items():
        lab.controls[name].value = stops(control)[-1]
    new.reset()
    assert lab.summary != new.summary == start

    controls = lab.scene.controls.items()
    states = [{name: random_position(control, rng) for name, control in controls} for _ in range(size(5, 25))]
    forwards = [lab.scene.render(values) for values in states]
    assert [new.scene.render(values) for values in states[::-1]] == forwards[::-1]
    assert dict(matplotlib.rcParams) == settings


def test_a_drag_handle_lies_where_its_part_is_drawn(lab):
    scene = lab.scene
    for handle in scene.drag_handles:
        positions = scene.controls[handle.control].positions
        for index in (0, len(positions) // 3, len(positions) - 1):
            scene.move_to({**scene.start, handle.control: positions[index]})
            drawn = scene.drawings[handle.drawing].moving[handle.part].get_xydata()[0]
            for coordinate, declared in zip(drawn, (handle.x, handle.y), strict=True):
                if declared is not None:
                    assert (len(declared), declared[index]) == (len(positions), pytest.approx(coordinate))


def test_the_saved_form_is_a_picture_and_a_sentence():
    lab = labs.sorting()
    bundle = lab._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/html", "text/plain"}
    assert bundle["text/plain"] == lab.summary
    assert "down to this one with Shift+Enter" in bundle["text/html"]
