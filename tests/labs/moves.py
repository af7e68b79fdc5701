"""Ways to move a lab, and to look at what it drew."""

from itertools import combinations, product

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from edumetrics import labs

EVERY_LAB = list(dict.fromkeys(getattr(labs, name).__name__ for name in labs.__all__ if name != "custom"))


def stops(control):
    """The ends and the middle of a slider, or every option of a switch."""
    values = control.positions
    return values if hasattr(control, "options") else [values[0], values[(len(values) - 1) // 2], values[-1]]


def tour(lab):
    """Visit every combination of the controls' stops, and yield the values at each."""
    for values in product(*map(stops, lab.scene.controls.values())):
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


def draw_all_but_text(ax, renderer):
    """Returns the text that would have been drawn."""
    drawn, labels = [], [text for text in ax.findobj(Text) if text.get_text()]
    for text in labels:
        text.draw = lambda renderer, text=text: text.get_visible() and drawn.append(text)
    ax.draw(renderer)
    for text in labels:
        del text.draw
    return drawn


def misplaced_text(figure, boxes):
    """Text that leaves its panel or overlaps other text, when the figure is really drawn."""
    renderer = FigureCanvasAgg(figure).get_renderer()
    for ax, panel in boxes.items():
        drawn = draw_all_but_text(ax, renderer)
        extents = [(text.get_text(), text.get_window_extent(renderer).padded(-0.5)) for text in drawn]
        yield from (f"{text!r} is cut off" for text, box in extents if panel.count_contains(box.corners()) < 4)
        yield from (f"{a!r} overlaps {b!r}" for (a, one), (b, other) in combinations(extents, 2) if one.overlaps(other))
