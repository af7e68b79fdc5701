"""The core of a lab: from its controls' values to a frame, with no widgets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple, Protocol

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from edumetrics._frames.controls import Grip, Slider, Switch, Values
from edumetrics._frames.svg import outline, shapes
from edumetrics.plots.drawing import Drawing, still
from edumetrics.plots.page import Page

DRAWING = RLock()  # a kernel may answer the browser on one thread while it runs a cell on another


class Goal(Protocol):
    @property
    def task(self) -> str: ...

    @property
    def solution(self) -> Values: ...

    @property
    def twin(self) -> str: ...

    def status(self, values: Values) -> str: ...


class Twin(NamedTuple):
    """Names the function in twins.js that works out a lab's frames where there are too many to store."""

    name: str
    facts: Callable[[], dict[str, Any]] = dict
    """What that function needs to know."""
    stills_along: str = ""
    """The control, if any, that changes more than the moving parts."""


class Layers(NamedTuple):
    """One panel: the SVG that stands still, the SVG that moves over it, and what the two show."""

    still: str
    moving: str
    description: str


class Frame(NamedTuple):
    panels: list[Layers]
    summary: str
    goal: str
    """As HTML, whether these values reach the lab's goal."""


class Scene:
    """`update` takes each control's value by name, moves the drawings, and returns a sentence.

    It must set everything that it ever changes, so that a frame depends on the values alone.
    """

    most_stored = 2700  # combinations of the controls, on a page with no kernel

    def __init__(
        self,
        controls: Mapping[str, Slider | Switch],
        page: Page,
        drawings: dict[str, Drawing],
        update: Callable[..., str],
        grips: Sequence[Grip] = (),
    ) -> None:
        self.controls, self.page, self.drawings, self.update, self.grips = controls, page, drawings, update, grips
        self.start = self.values_at([control.setting_for(control.start) for control in controls.values()])
        self.goal: Goal | None = None
        self.twin: Twin | None = None
        self._stills: dict[Drawing, str] = {}
        self._posed: tuple[Values, str] | None = None

    def values_at(self, settings: Sequence[float]) -> Values:
        pairs = zip(self.controls.items(), settings, strict=True)
        return {name: control.value_of(setting) for (name, control), setting in pairs}

    def settings_for(self, values: Values) -> list[float]:
        return [control.setting_for(values[name]) for name, control in self.controls.items()]

    def pose(self, values: Values) -> str:
        """Move the figure to these values, and return their sentence."""
        with DRAWING:
            if not self._posed or self._posed[0] != values:
                self._posed = None  # an update that fails leaves the figure half moved
                summary = self.update(**values)
                self.page.keep_only([drawing.ax for drawing in self.drawings.values()])
                self._posed = dict(values), summary
            return self._posed[1]

    @contextmanager
    def restoring_figure(self) -> Iterator[None]:
        """Puts the figure back afterwards."""
        with DRAWING:
            before = self._posed
            try:
                yield
            finally:
                if before:
                    self.pose(before[0])

    def render(self, values: Values) -> Frame:
        """The frame for these values. It leaves the figure there."""
        with DRAWING:
            summary = self.pose(values)
            return Frame(self._panels(values), summary, self.goal.status(values) if self.goal else "")

    def figure_at(self, values: Values) -> Figure:
        """For the lab's present values, at which every move and every loan leaves the figure."""
        return self.page.figure

    def still(self, values: Values) -> dict[str, str]:
        with DRAWING:
            return still(self.figure_at(values), " ".join(each.alternative_text for each in self.drawings.values()))

    def _panels(self, values: Values) -> list[Layers]:
        return [self._layers(name) for name in sorted(self.drawings, key=self.place_of)]

    def place_of(self, drawing: str) -> int:
        return self.page.places[self.drawings[drawing].ax]

    def _layers(self, name: str) -> Layers:
        drawing = self.drawings[name]
        if drawing not in self._stills:
            self._stills[drawing] = still_shapes(drawing)
        moving = shapes(sorted(drawing.moving.values(), key=Artist.get_zorder))
        for part in dict.fromkeys(drawing.moving[grip.part] for grip in self.grips if grip.drawing == name):
            if path := outline(part.get_path(), part.get_transform()):
                moving += f'<path class="edumetrics-grip" fill="none" d="{path}h0"/>'
        return Layers(self._stills[drawing], moving, drawing.alternative_text)


def still_shapes(drawing: Drawing) -> str:
    showing = [artist for artist in drawing.moving.values() if artist.get_visible()]
    for artist in showing:
        artist.set_visible(False)
    try:
        return shapes([drawing.ax])
    finally:
        for artist in showing:
            artist.set_visible(True)
