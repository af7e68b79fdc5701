from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.patches import Circle

from edumetrics._frames.svg import Renderer, framed, shapes
from edumetrics.plots.page import Page, Panel
from edumetrics.plots.style import add_text


@pytest.fixture
def ax():
    ax = Page([Panel(100, 100, 0, 0, 0, 0)]).axes[0]
    ax.set(xlim=(0, 100), ylim=(0, 100))
    return ax


def drawn(artist):
    return ElementTree.fromstring(framed(shapes([artist]), artist.figure.bbox, ""))


def test_a_line_breaks_where_it_is_undefined_and_is_clipped_to_its_axes(ax):
    (line,) = ax.plot([10, 20, np.nan, 40, 150], [5, 15, np.nan, 25, 35.125], alpha=0.5)
    (window,) = drawn(line)
    assert window.get("viewBox") == "0 -100 100 100"
    assert (window[0].get("d"), window[0].get("stroke-opacity")) == ("M10 -5L20 -15M40 -25L150 -35.12", "0.5")


@pytest.mark.parametrize("side", ["left", "center", "right"])
def test_text_stays_text_at_its_anchor(ax, side):
    (text,) = drawn(add_text(ax, 30, 40, "<b> & $5 to $10 病", ha=side, va="baseline"))
    assert (text.text, float(text.get("x")), float(text.get("y"))) == ("<b> & $5 to $10 病", 30, -40)


def test_what_cannot_be_drawn_is_refused(ax):
    with pytest.raises(ValueError, match="hatching"):
        drawn(ax.bar(50, 50, hatch="/")[0])
    with pytest.raises(ValueError, match="rectangle"):
        drawn(ax.plot([0, 99], clip_path=ax.add_patch(Circle((50, 50), 20)))[0])
    with pytest.raises(ValueError, match="images"):
        drawn(ax.imshow(np.eye(2)))


def test_text_may_have_an_empty_line(ax):
    assert [line.text for line in drawn(add_text(ax, 30, 40, "a\n\nb"))] == ["a", None, "b"]


def test_text_is_measured_as_matplotlib_measures_it(ax, tmp_path):
    words, font = "recall = 0.795 of 4,807", add_text(ax, 0, 0, weight="bold").get_fontproperties()
    with (tmp_path / "unused.svg").open("w") as file:
        theirs = RendererSVG(1, 1, file).get_text_width_height_descent(words, font, False)
    assert Renderer().get_text_width_height_descent(words, font, False)[0] == pytest.approx(theirs[0], rel=0.02)
