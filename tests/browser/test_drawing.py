"""Our SVG as Chromium paints it, against matplotlib's own picture of the same figure."""

from io import BytesIO

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from scipy import ndimage

from edumetrics import labs
from edumetrics._frames.svg import framed, shapes
from tests.labs.moves import EVERY_LAB, picture, stops

SCALE = 2
MOST_WRONG = 70  # pixels, which is about one letter


@pytest.fixture(scope="module")
def canvas(browser):
    with browser.new_page(viewport={"width": 1400, "height": 1000}) as page:
        yield page


def pixels(png):
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"), dtype=float)


def wrong_pixels(canvas, svg, figure):
    """Pixels whose colour the other picture has nowhere nearby. Letters are shaped differently, so both are blurred."""
    figure.savefig(png := BytesIO(), dpi=72 * SCALE)
    theirs = pixels(png.getvalue())
    style = f"body {{ margin: 0 }} body > svg {{ width: {theirs.shape[1]}px; max-width: none !important }}"
    canvas.set_content(f"<style>{style}</style>{framed(svg, figure.bbox, '')}")
    ours = pixels(canvas.screenshot())[: theirs.shape[0], : theirs.shape[1]]
    ours, theirs = (ndimage.gaussian_filter(each, (1, 1, 0)) for each in (ours, theirs))

    def strays(one, other):
        low, high = (extreme(other, (7, 7, 1)) for extreme in (ndimage.minimum_filter, ndimage.maximum_filter))
        return np.maximum(low - one, one - high).max(axis=2) > 45

    return int(np.sum(strays(ours, theirs) | strays(theirs, ours)))


@pytest.mark.parametrize("name", EVERY_LAB)
def test_a_frame_looks_like_its_figure(canvas, name):
    lab = getattr(labs, name)()
    for control, described in lab.scene.controls.items():
        lab.controls[control].value = stops(described)[1]
    assert wrong_pixels(canvas, picture(lab), lab.figure) <= MOST_WRONG


@pytest.mark.parametrize("fault", ["colour", "marker", "still layer"])
def test_a_fault_would_be_noticed(canvas, fault):
    lab = labs.threshold()
    svg = picture(lab)
    if fault == "colour":
        svg = svg.replace("#ffd21f", "#e08214")
    elif fault == "marker":
        lab.drawings["roc"].moving["point"].set_marker("o")
    else:
        svg = svg.replace(lab.scene.render(lab.values).panels[-1].still, "")
    assert wrong_pixels(canvas, svg, lab.figure) > MOST_WRONG


def test_a_log_axis_has_its_powers_of_ten(canvas):
    figure = Figure(figsize=(4, 3), dpi=72)
    figure.subplots().loglog([1, 1000], [0.01, 10])
    svg = shapes(figure.axes)
    assert "mathdefault" not in svg
    assert wrong_pixels(canvas, svg, figure) <= MOST_WRONG


def polar(ax):
    left, _ = ax.figure.subplots(1, 2, subplot_kw={"projection": "polar"})
    left.fill(np.arange(9), np.arange(9))
    left.set_ylim(0, 6)


GRID = np.arange(36).reshape(6, 6) % 7
ANYTHING = {
    "image": lambda ax: ax.figure.colorbar(ax.imshow(GRID)),
    "log and mathtext": lambda ax: ax.loglog([1, 1000], [0.01, 10], label=r"$\frac{\alpha}{x^2}$") and ax.legend(),
    "hatching": lambda ax: ax.bar(["<a>", "b & c"], [1, 2], hatch="//"),
    "shading": lambda ax: ax.pcolormesh(GRID, shading="gouraud"),
    "many points": lambda ax: ax.scatter(*np.random.default_rng(0).normal(size=(2, 3000))),
    "polar": polar,
}


@pytest.mark.parametrize("name", ANYTHING)
def test_a_custom_lab_draws_whatever_matplotlib_can(canvas, name):
    lab = labs.custom(lambda ax, n: (ANYTHING[name](ax), "A picture.")[1], n=(0, 2))
    assert "<style" not in picture(lab)
    assert wrong_pixels(canvas, picture(lab), lab.figure) <= MOST_WRONG
