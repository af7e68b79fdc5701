from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from edumetrics import datasets, labs, plots
from tests.labs.moves import picture


def line(ax, **values):
    ax.set_title(str(values))
    return f"{values}."


def test_controls_and_where_they_start():
    def draw(ax, a, b, c, d, e, f=0.27, g="y"):
        return line(ax, e=e)

    given = {"a": (0, 1, 0.05), "b": (1, 9), "c": (0.05, 1, 0.1), "d": True, "e": {"one": [1], "two": [2]}}
    lab = labs.custom(draw, **given, f=(0.0, 1.0), g=("x", "y"))
    assert lab.values == {"a": 0.5, "b": 5, "c": 0.45, "d": True, "e": "one", "f": 0.27, "g": "y"}
    assert {name: control.value for name, control in lab.controls.items()} == lab.values
    assert lab.scene.controls["c"].positions[-2:] == [0.85, 0.95]
    lab.controls["e"].value = "two"
    assert (lab.summary, lab.figure.axes[0].get_title()) == ("{'e': [2]}.", "{'e': [2]}")


def test_each_position_is_drawn_once_and_fetching_ahead_changes_nothing():
    calls = []
    lab = labs.custom(lambda ax, n: calls.append(n) or line(ax, n=n), n=(0, 10))
    first = picture(lab)
    with lab.scene.restoring_figure():
        lab.scene.render({"n": 6})
    assert lab.summary == "{'n': 5}."
    lab.controls["n"].value = 6
    assert (calls[:2], lab.summary) == ([5, 6], "{'n': 6}.")
    lab.reset()
    assert (lab.figure.axes[0].get_title(), picture(lab)) == ("{'n': 5}", first)


def test_an_error_is_kept_for_the_picture_and_passes():
    lab = labs.custom(lambda ax, n: line(ax, share=1 / n), n=(0, 4))
    lab.controls["n"].value = 0
    assert isinstance(lab.error, ZeroDivisionError)
    lab.controls["n"].value = 2
    assert (lab.error, lab.figure.axes[0].get_title()) == (None, "{'share': 0.5}")


def test_pyplot_finds_the_labs_figure_and_is_left_as_it_was():
    def draw(ax, n):
        plt.colorbar(plt.imshow(np.eye(n)))
        return "An image."

    mine = plt.figure()
    lab = labs.custom(draw, n=(2, 4))
    lab.controls["n"].value = 4
    assert (len(lab.figure.axes), lab.figure.axes[0].images[0].get_size()) == (2, (4, 4))
    with pytest.raises(ValueError, match="a figure of its own"):
        labs.custom(lambda ax, n: line(plt.subplots()[1]), n=(2, 4))
    assert (plt.get_fignums(), mine.axes) == ([mine.number], [])
    plt.close(mine)


def test_panels_replace_the_given_axes_and_are_kept_apart():
    def draw(ax, n):
        left, right = ax.figure.subplots(1, 2)
        ax.figure.colorbar(left.imshow(np.eye(n)), label="a share")
        right.semilogy([1, 1e6])
        right.set(ylabel="cases", title="Right")
        ax.figure.suptitle("Both")
        return "Two panels."

    figure = labs.custom(draw, n=(2, 4)).figure
    boxes = [each.get_tightbbox() for each in (*figure.axes, *figure.texts)]
    assert (len(boxes), [one for one, other in combinations(boxes, 2) if one.overlaps(other)]) == (4, [])
    assert len(labs.custom(lambda ax, n: line(ax.twinx()), n=(2, 4)).figure.axes) == 2


def test_a_large_scatter_stays_small():
    lab = labs.custom(
        lambda ax, n: ax.scatter(*np.random.default_rng(n).normal(size=(2, 50_000))) and "Dots.", n=(0, 2)
    )
    assert len(picture(lab)) < 400_000


@pytest.mark.parametrize(
    ("draw", "controls", "said"),
    [
        (line, {}, "at least one control"),
        (lambda cutoff: "", {"cutoff": (0, 1)}, r"must take \(ax, cutoff\)"),
        (lambda ax, n: None, {"n": (0, 1)}, "Return a sentence"),
        (lambda ax, n: str(plots.roc(datasets.ten_people())), {"n": (0, 1)}, "pass ax=ax"),
        (line, {"n": (1, 0)}, "the lower first"),
        (line, {"n": (0, 1, 0)}, "step of 0"),
        (line, {"n": (0, 1, 1e-9)}, "10,000 steps"),
        (line, {"n": 0.5}, "For a slider"),
        (line, {"n": [[1], [2]]}, "a dict that names"),
        (line, {"n": [1, "1"]}, "alike"),
    ],
)
def test_bad_input(draw, controls, said):
    with pytest.raises(ValueError, match=said):
        labs.custom(draw, **controls)
