"""Ways to move a lab, and to look at what it drew."""

import random
from itertools import product

from matplotlib.text import Text

from edumetrics import labs

EVERY_LAB = [name for name in labs.__all__ if name != "custom"]


def stops(control):
    """The ends and the middle of a slider, or every option of a switch."""
    values = control.positions
    return values if hasattr(control, "options") else [values[0], values[(len(values) - 1) // 2], values[-1]]


def combinations_of_stops(lab, at_most):
    """All of them, or a sample that still has every stop of every control."""
    choices = [stops(control) for control in lab.scene.controls.values()]
    every = list(product(*choices))
    if at_most is None or len(every) <= at_most:
        return every
    covering = [tuple(each[index % len(each)] for each in choices) for index in range(max(map(len, choices)))]
    others = [values for values in every if values not in covering]
    return covering + random.Random(0).sample(others, max(0, at_most - len(covering)))


def tour(lab, at_most=None):
    """Move the widgets to each combination of the controls' stops, and yield the values there."""
    for values in combinations_of_stops(lab, at_most):
        for control, value in zip(lab.controls.values(), values, strict=True):
            control.value = value
        assert lab.error is None
        yield lab.values


def picture(lab):
    """The SVG of the lab's present frame."""
    return "".join(panel.still + panel.moving for panel in lab.scene.render(lab.values).panels)


def boxes_of(lab):
    page = lab.scene.page
    return {ax: page.boxes[page.panel_indexes[ax]] for ax in lab.figure.axes}


def texts(drawing):
    return {name: part.get_text() for name, part in drawing.moving.items() if isinstance(part, Text)}


def point(line):
    return tuple(line.get_xydata()[0])


def shown_counts(matrix):
    return [int(texts(matrix)[cell].replace(",", "")) for cell in ("tn", "fp", "fn", "tp")]
