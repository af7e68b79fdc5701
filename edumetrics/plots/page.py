"""A figure laid out as rows of panels. Sizes are in points, and 600 fills a notebook's width."""

import math
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from edumetrics._checks import check_number

PHONE_WIDTH = 294  # in a panel this wide, the smallest text is 11 pixels high on a screen 360 pixels wide


class Resizable(Protocol):
    _repeat_call: Callable[..., Any] | None


Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound=Resizable)


class Panel(NamedTuple):
    """The size of one picture, and the margins inside it that hold its labels."""

    width: float
    height: float
    left: float = 38
    bottom: float = 32
    right: float = 12
    top: float = 24


class Page:
    """Margins are fixed, not fitted to the labels, so that nothing shifts while a slider moves."""

    def __init__(self, *rows: Sequence[Panel], max_width: float = math.inf) -> None:
        check_number(max_width, "max_width", low=200)
        rows = tuple([panel._replace(width=min(panel.width, max_width)) for panel in row] for row in rows)
        heights = [max(panel.height for panel in row) for row in rows]
        width, height = max(sum(panel.width for panel in row) for row in rows), sum(heights)
        self.figure = Figure(figsize=(width / 72, height / 72), dpi=72, facecolor="white")
        self.figure.set_layout_engine("none")
        self.boxes: list[Bbox] = []  # each panel with its margins
        self.rows: list[range] = []
        y = height
        for row, row_height in zip(rows, heights, strict=True):
            x, y = (width - sum(panel.width for panel in row)) / 2, y - row_height
            self.rows.append(range(len(self.boxes), len(self.boxes) + len(row)))
            for panel in row:
                self.boxes.append(Bbox.from_bounds(x, y + (row_height - panel.height) / 2, panel.width, panel.height))
                x += panel.width
        self._panels = [panel for row in rows for panel in row]
        self.panel_indexes: dict[Axes, int] = {}
        self.axes = [self.new_axes(place) for place in range(len(self.boxes))]

    def new_axes(self, place: int) -> Axes:
        """Empty axes in one panel, for a picture that takes turns there with others."""
        panel = self._panels[place]
        margins = np.array([[panel.left, panel.bottom], [-panel.right, -panel.top]])
        inner = Bbox(self.boxes[place].get_points() + margins)
        ax = self.figure.add_axes(inner.transformed(self.figure.transFigure.inverted()).bounds, facecolor="white")
        self.panel_indexes[ax] = place
        return ax

    def keep_only(self, axes: Sequence[Axes]) -> None:
        """Put these axes on the figure, and take off the ones that they take turns with."""
        if set(axes) != set(self.figure.axes):
            for ax in self.figure.axes:
                self.figure.delaxes(ax)
            for ax in sorted(axes, key=self.panel_indexes.__getitem__):
                self.figure.add_axes(ax)


def axes_for(ax: Axes | None, panel: Panel, max_width: float) -> Axes:
    """The caller's axes, or new ones on a figure of their own."""
    return ax or Page([panel], max_width=max_width).axes[0]


def resizable(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a plot or lab function, so that its result's `with_max_width` can repeat the call."""

    @wraps(function)
    def call_and_remember(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = function(*args, **kwargs)
        result._repeat_call = partial(call_and_remember, *args, **kwargs)
        return result

    return call_and_remember
