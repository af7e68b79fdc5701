"""The core of a lab: it turns the controls' values into a frame, and needs no widgets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from threading import RLock
from typing import Any, NamedTuple, Protocol

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from edumetrics._frames.controls import Control, DragHandle, Values
from edumetrics._frames.svg import outline, shapes
from edumetrics.plots.drawing import Drawing, png_bundle
from edumetrics.plots.page import Page

DRAWING_LOCK = RLock()  # a kernel may answer the browser on one thread while it runs a cell on another


class Goal(Protocol):
    """What a scene needs from a practice goal."""

    @property
    def task(self) -> str: ...

    @property
    def solution(self) -> Values: ...

    @property
    def js_check(self) -> str: ...

    def status(self, values: Values) -> str: ...


class JsRenderer(NamedTuple):
    """The JavaScript function that draws a lab on a web page, if the lab has too many frames to store."""

    name: str
    get_data: Callable[[], dict[str, Any]] = dict
    """Returns the data that the function needs."""
    background_control: str = ""
    """The control, if any, that changes the background as well as the moving parts."""


class Layers(NamedTuple):
    """One panel: the SVG of its background, the SVG of its moving parts, and its alternative text."""

    still: str
    moving: str
    description: str


class Frame(NamedTuple):
    """Everything that a lab shows for one set of values."""

    panels: list[Layers]
    """Empty if the picture could not be drawn. The summary is then the error."""
    summary: str
    goal: str
    """HTML that says whether these values reach the lab's goal."""


@dataclass(eq=False, repr=False)
class Scene:
    """Controls, and the drawings that follow them.

    `update` takes each control's value by name, moves the drawings and returns a sentence. It must set everything that
    it ever changes, so that a frame depends on the values alone. To change more than a drawing's moving parts, it puts
    another drawing in `drawings`, made once on `page.new_axes`.
    """

    controls: Mapping[str, Control]
    page: Page
    drawings: dict[str, Drawing]
    update: Callable[..., str]
    drag_handles: Sequence[DragHandle] = ()
    js_renderer: JsRenderer | None = None

    max_stored_frames = 2700  # on a page that has no kernel

    def __post_init__(self) -> None:
        self.goal: Goal | None = None
        self.start = self.values_at([control.setting_for(control.start) for control in self.controls.values()])
        self._backgrounds: dict[Drawing, str] = {}
        self._drawn_values: Values | None = None
        self._summary = ""

    def values_at(self, settings: Sequence[float]) -> Values:
        pairs = zip(self.controls.items(), settings, strict=True)
        return {name: control.value_of(setting) for (name, control), setting in pairs}

    def settings_for(self, values: Values) -> list[float]:
        return [control.setting_for(values[name]) for name, control in self.controls.items()]

    def move_to(self, values: Values) -> str:
        """Move the figure to these values, and return their sentence."""
        with DRAWING_LOCK:
            if self._drawn_values != values:
                self._drawn_values = None  # an update that fails leaves the figure half moved
                self._summary = self.update(**values)
                self.page.keep_only([drawing.ax for drawing in self.drawings.values()])
                self._drawn_values = dict(values)
            return self._summary

    @contextmanager
    def restoring_figure(self) -> Iterator[None]:
        """Move the figure back to its present values when the block ends."""
        with DRAWING_LOCK:
            before = self._drawn_values
            try:
                yield
            finally:
                if before:
                    self.move_to(before)

    def render(self, values: Values) -> Frame:
        """The frame for these values. The figure stays at them."""
        with DRAWING_LOCK:
            summary = self.move_to(values)
            return Frame(self._panels(values), summary, self.goal.status(values) if self.goal else "")

    def render_each(self, many_values: Sequence[Values]) -> list[Frame]:
        """The frames that a page stores."""
        with self.restoring_figure():
            return [self.render(values) for values in many_values]

    def figure_at(self, values: Values) -> Figure:
        """The figure for the lab's present values. Only a `CustomScene` may have to draw it first."""
        return self.page.figure

    def png_bundle(self, values: Values) -> dict[str, str]:
        """The lab at its present values, as notebook output that needs no widgets."""
        with DRAWING_LOCK:
            description = " ".join(drawing.alternative_text for drawing in self.drawings.values())
            return png_bundle(self.figure_at(values), description)

    def panel_index(self, drawing: str) -> int:
        return self.page.panel_indexes[self.drawings[drawing].ax]

    def _panels(self, values: Values) -> list[Layers]:
        return [self._layers(name) for name in sorted(self.drawings, key=self.panel_index)]

    def _layers(self, name: str) -> Layers:
        drawing = self.drawings[name]
        if drawing not in self._backgrounds:
            self._backgrounds[drawing] = background_svg(drawing)
        moving = shapes(sorted(drawing.moving.values(), key=Artist.get_zorder))
        draggable = (drawing.moving[handle.part] for handle in self.drag_handles if handle.drawing == name)
        for part in dict.fromkeys(draggable):
            if path := outline(part.get_path(), part.get_transform()):
                moving += f'<path class="edumetrics-grip" fill="none" d="{path}h0"/>'
        return Layers(self._backgrounds[drawing], moving, drawing.alternative_text)


def describe_error(error: Exception) -> str:
    return f"This lab could not draw its picture. {type(error).__name__}: {error}"


def background_svg(drawing: Drawing) -> str:
    """The drawing without its moving parts."""
    visible = [artist for artist in drawing.moving.values() if artist.get_visible()]
    for artist in visible:
        artist.set_visible(False)
    try:
        return shapes([drawing.ax])
    finally:
        for artist in visible:
            artist.set_visible(True)
