"""What every lab must do."""

import random
import re
from xml.etree import ElementTree

import matplotlib
import pytest

from edumetrics import labs
from edumetrics.labs.controls import positions
from tests.labs.moves import misplaced_text, stops, tour
from tests.plots.colours import faint_text


@pytest.fixture(params=labs.__all__)
def make(request):
    return getattr(labs, request.param)


def picture(lab):
    return "".join(lab.layers)


@pytest.mark.slow
def test_every_position_draws_cleanly(make):
    lab = make()
    for values in tour(lab):
        ElementTree.fromstring(f"<div>{picture(lab)}</div>")
        assert not re.search(r"(?<![a-z])nan\b", picture(lab) + lab.summary), values
        assert lab.summary.endswith("."), values
        assert list(misplaced_text(lab.figure, lab._boxes)) == [], values
        assert list(faint_text(lab.figure)) == [], values


@pytest.mark.slow
def test_a_random_walk_breaks_nothing_and_leaves_nothing_behind(make):
    lab, walk = make(), random.Random(0)
    start, artists = (lab.summary, picture(lab)), len(lab.figure.findobj())
    for _ in range(150):
        control = walk.choice(list(lab.controls.values()))
        control.value = walk.choice(walk.choice([positions(control), stops(control)]))
        assert lab.error is None, lab.values
        assert not re.search(r"(?<![a-z])(nan|inf)\b", picture(lab) + lab.summary), lab.values
    lab.reset()
    assert ((lab.summary, picture(lab)), len(lab.figure.findobj())) == (start, artists)


def test_every_control_changes_the_picture_and_reset_restores_it(make):
    lab = make()
    start = lab.values, lab.summary, picture(lab)
    for name, control in lab.controls.items():
        control.value = next(value for value in stops(control) if value != control.value)
        assert picture(lab) != start[2], name
        lab.reset()
        assert (lab.values, lab.summary, picture(lab)) == start


@pytest.mark.slow
def test_two_labs_share_nothing(make):
    settings = dict(matplotlib.rcParams)
    one, other = make(), make()
    before = other.summary
    for control in one.controls.values():
        control.value = stops(control)[-1]
    other.reset()
    assert one.summary != other.summary == before
    assert dict(matplotlib.rcParams) == settings


def test_the_saved_form_is_a_picture_and_a_sentence():
    lab = labs.sorting()
    bundle = lab._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/html", "text/plain"}
    assert bundle["text/plain"] == lab.summary
    assert "To make it live" in bundle["text/html"]


def test_an_error_in_an_update_is_shown_until_it_clears():
    lab = labs.sorting()
    working, lab._update = lab._update, lambda people: 1 / 0
    lab.controls["people"].value = 5
    assert "ZeroDivisionError" in lab._message.value
    assert lab._message.layout.display is None
    lab._update = working
    lab.controls["people"].value = 6
    assert (lab.error, lab._message.layout.display) == (None, "none")
