"""Labs and plots made again for a narrow screen."""

import re

import pytest
from matplotlib.figure import Figure

from edumetrics import datasets, labs, plots, practice
from edumetrics.plots.page import PHONE_WIDTH
from tests.plots.test_every_plot import ARGUMENTS
from tools.site.pictures import picture


def panel_widths(lab):
    return [round(box.width) for box in lab.scene.page.boxes]


def test_a_narrow_lab_keeps_its_data_and_leaves_the_original_as_it_was():
    wide = labs.threshold(datasets.ten_people(), ["cases", "roc"], start=0.3)
    narrow = wide.with_max_width(PHONE_WIDTH)
    assert (panel_widths(wide), panel_widths(narrow)) == ([360, 200], [294, 294])
    assert (narrow.values, narrow.summary) == (wide.values, wide.summary)


def test_a_narrow_lab_keeps_its_goal():
    card = practice.goal("05-fool")
    assert card.lab.with_max_width(PHONE_WIDTH).scene.goal is card.goal


def test_a_plot_is_drawn_again_only_if_it_is_too_wide():
    people = datasets.ten_people()
    small, wide = plots.roc(people), plots.cases(people, 0.5, ax=Figure().add_subplot())
    assert small.with_max_width(PHONE_WIDTH) is small
    narrow = wide.with_max_width(PHONE_WIDTH)
    assert (round(narrow.figure.bbox.width), narrow.description) == (294, wide.description)


def test_the_website_refuses_a_picture_that_would_lose_what_its_cell_added():
    drawing = plots.cases(datasets.ten_people())
    drawing.ax.axvline(0.5)
    with pytest.raises(ValueError, match="Pass max_width=294"):
        picture(drawing)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_website_has_each_picture_at_a_phones_width_and_at_a_labs(name):
    drawing = getattr(plots, name)(*ARGUMENTS[name])
    size_before = drawing.figure.bbox.size.tolist()
    narrow, wide = (float(width) for width in re.findall(r"--width:([\d.]+)", picture(drawing)))
    assert (narrow <= PHONE_WIDTH, wide) == (True, 600)
    assert drawing.figure.bbox.size == pytest.approx(size_before)


def test_a_width_with_no_room_for_a_picture_is_refused():
    with pytest.raises(ValueError, match="max_width is 4"):
        plots.roc(datasets.ten_people(), max_width=4)
