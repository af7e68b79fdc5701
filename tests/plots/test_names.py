from base64 import b64decode

import numpy as np
import pytest
from bs4 import BeautifulSoup

from edumetrics import MulticlassConfusion, Scores, labs, plots
from edumetrics.plots.names import on_two_lines, text_width, truncate, truncate_middle
from edumetrics.reports import Report
from tests.plots.legibility import misplaced_text

NAMES = ["猫", "고양이", "แมว", "बिल्ली", "قطة", "🐱"]
COUNTS = MulticlassConfusion(NAMES, np.eye(6, dtype=int) + 5)


def svg_texts(html):
    return {text.text for text in BeautifulSoup(html, "html.parser").find_all("text")}


def test_names_in_any_script_are_svg_text(tmp_path):
    assert set(NAMES) <= svg_texts(Report(COUNTS).html)
    assert set(NAMES) <= svg_texts(labs.one_vs_rest(COUNTS).save(tmp_path / "lab.html").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("error:Glyph", "ignore:It looks like you're using an HTML parser")
def test_a_plot_in_a_notebook_leaves_such_names_to_the_browser():
    image = BeautifulSoup(plots.class_matrix(COUNTS)._repr_mimebundle_()["text/html"], "html.parser").img
    assert set(NAMES) <= svg_texts(b64decode(image["src"].removeprefix("data:image/svg+xml;base64,")).decode())


def test_wide_letters_get_their_room_and_no_letter_is_divided():
    assert text_width("猫狗鸟") == 27
    assert truncate_middle("一二三四五六七八九十", 12) == "一二三四…八九十"
    assert truncate("कि" * 9, 6) == "किकि…"
    assert on_two_lines("👩‍👩‍👧" * 3, 12).split() == ["👩‍👩‍👧" * 2, "👩‍👩‍👧"]


@pytest.mark.parametrize("names", [("benign_growth_of_lip", "MALIGNANT_NEOPLASM_A"), ("a long name in words",) * 2])
def test_long_class_names_do_not_overlap_in_a_small_matrix(names):
    actual = [names[0] + "0", names[1] + "1"] * 2
    lab = labs.by_group(Scores(actual, [0.1, 0.9, 0.6, 0.4], positive=actual[1]), ["WEST_MIDLANDS_COUNTY", "x"] * 2)
    page = lab.scene.page
    assert misplaced_text(lab.figure, {ax: page.boxes[index] for ax, index in page.panel_indexes.items()}) == []
