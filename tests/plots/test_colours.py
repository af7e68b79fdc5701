from itertools import combinations

import pytest

from edumetrics.plots.page import Page, Panel
from edumetrics.plots.style import CELL_STYLES, LINE_STYLES, add_text
from tests.plots.colours import EYES, contrast
from tests.plots.legibility import text_faults


@pytest.mark.parametrize("eyes", EYES)
def test_the_four_cells_differ_in_lightness_for_all_eyes(eyes):
    assert min(contrast(one.colour, other.colour, eyes) for one, other in combinations(CELL_STYLES.values(), 2)) > 1.25


@pytest.mark.parametrize("eyes", EYES)
def test_lines_stand_out_and_differ_by_more_than_colour(eyes):
    assert min(contrast(line["color"], "white", eyes) for line in LINE_STYLES) >= 3
    assert len({line["linestyle"] for line in LINE_STYLES}) == len(LINE_STYLES)


def test_overlapping_and_cut_off_text_is_noticed():
    page = Page([Panel(200, 200)])
    for x, text in [(0.5, "one"), (0.5, "two"), (1.1, "at the edge")]:
        add_text(page.axes[0], x, 0.5, text)
    assert text_faults(page.figure) == ["'at the edge' is cut off", "'one' overlaps 'two'"]


def test_faint_text_is_noticed():
    page = Page([Panel(200, 200)])
    page.axes[0].set_facecolor("navy")
    add_text(page.axes[0], 0.5, 0.5, "dark on dark")
    assert [fault[:14] for fault in text_faults(page.figure)] == ["'dark on dark'"]
