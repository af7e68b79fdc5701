"""A figure laid out as rows of panels. Sizes are in points, and 600 fills a notebook's width."""

import math
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from edumetrics._checks import check_number

NO_LIMIT = math.inf
PHONE_WIDTH = 294  # in a panel this wide, the smallest text is 11 pixels high on a screen 360 pixels wide
SMALL = 9  # the size of the smallest text

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Panel(NamedTuple):
    """The size of one picture, and the margins inside it that hold its labels."""

    width: float
    height: float
    left: float = 38
    bottom: float = 32
    right: float = 12
    top: float = 24


class PhonePanel(NamedTuple):
    """A panel in a lab's layout for a phone, where the widths in each row add up to `PHONE_WIDTH`."""

    height: float
    width: float = PHONE_WIDTH
    left: float = 38
    bottom: float = 30
    right: float = 8
    top: float = 20
    omits: Sequence[str] = ()
    """What another panel or the title already shows: any of "x label", "y label" and "key"."""


class PhoneAxes(Axes):
    """The axes of a `PhonePanel`. Drawings save room on them, and `style` fits their labels to the panel."""

    panel: PhonePanel


class Page:
    """A figure with axes in each panel. The margins are fixed, so that nothing shifts while a slider moves.

    `phone` has the same panels in the same order, in rows for a phone. It is used if `max_width` is a phone's or less.
    """

    def __init__(
        self,
        *rows: Sequence[Panel | PhonePanel],
        phone: Sequence[Sequence[PhonePanel]] = (),
        max_width: float = NO_LIMIT,
    ) -> None:
        check_number(max_width, "max_width", low=200)
        self.is_phone = bool(phone) and max_width <= PHONE_WIDTH
        rows = tuple(phone) if self.is_phone else rows
        rows = tuple([panel._replace(width=min(panel.width, max_width)) for panel in row] for row in rows if row)
        widths = [sum(panel.width for panel in row) for row in rows]
        heights = [max(panel.height for panel in row) for row in rows]
        self.figure = Figure(figsize=(max(widths) / 72, sum(heights) / 72), dpi=72, facecolor="white")
        self.figure.set_layout_engine("none")
        self.boxes: list[Bbox] = []  # each panel with its margins
        self.rows: list[range] = []  # the indexes of each row's panels
        y = sum(heights)
        for row, width, height in zip(rows, widths, heights, strict=True):
            x, y = (max(widths) - width) / 2, y - height
            self.rows.append(range(len(self.boxes), len(self.boxes) + len(row)))
            for panel in row:
                self.boxes.append(Bbox.from_bounds(x, y + (height - panel.height) / 2, panel.width, panel.height))
                x += panel.width
        self._panels = [panel for row in rows for panel in row]
        self.panel_indexes: dict[Axes, int] = {}
        self.axes = [self.new_axes(index) for index in range(len(self.boxes))]

    def new_axes(self, index: int) -> Axes:
        """Empty axes in one panel. A lab can make several there, and show one at a time."""
        panel = self._panels[index]
        margins = np.array([[panel.left, panel.bottom], [-panel.right, -panel.top]])
        inner = Bbox(self.boxes[index].get_points() + margins)
        place = inner.transformed(self.figure.transFigure.inverted()).bounds
        ax = self.figure.add_axes(place, facecolor="white", axes_class=PhoneAxes if self.is_phone else Axes)
        if isinstance(ax, PhoneAxes) and isinstance(panel, PhonePanel):
            ax.panel = panel
        self.panel_indexes[ax] = index
        return ax

    def keep_only(self, axes: Sequence[Axes]) -> None:
        """Put these axes on the figure, and take all others off it."""
        if set(axes) != set(self.figure.axes):
            for ax in self.figure.axes:
                self.figure.delaxes(ax)
            for ax in sorted(axes, key=self.panel_indexes.__getitem__):
                self.figure.add_axes(ax)


def axes_for(ax: Axes | None, panel: Panel, max_width: float) -> Axes:
    """The caller's axes, or new ones on a figure of their own."""
    return ax or Page([panel], max_width=max_width).axes[0]


def omits(ax: Axes, part: str) -> bool:
    return isinstance(ax, PhoneAxes) and part in ax.panel.omits


def size_in_points(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def resizable(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a plot or lab function, so that its result's `with_max_width` can repeat the call."""

    @wraps(function)
    def call_and_remember(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        result: Any = function(*args, **kwargs)
        result._repeat_call = partial(call_and_remember, *args, **kwargs)
        return result

    return call_and_remember
