"""What every lab shares: controls, a picture that follows them, and a sentence."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from matplotlib.figure import Figure

from edumetrics._files import save_under_free_name
from edumetrics._frames.controls import Grip, Slider, Switch, Values
from edumetrics._frames.scene import Scene, Twin
from edumetrics.plots.drawing import Drawing
from edumetrics.plots.page import Page

if TYPE_CHECKING:
    from edumetrics._notebook.live import LiveLab

__all__ = ["Grip", "Lab", "Slider", "Switch"]


class Lab:
    """Controls that drive a picture.

    `update` is called with each control's value, by name. It moves the drawings and returns a sentence, and what it
    leaves must depend on those values alone. To change more than a drawing's moving parts, it puts another drawing
    in `drawings`, made once on `page.new_axes`. `grips` say which parts can be dragged.
    """

    def __init__(
        self,
        controls: Mapping[str, Slider | Switch],
        page: Page,
        drawings: dict[str, Drawing],
        update: Callable[..., str],
        grips: Sequence[Grip] = (),
    ) -> None:
        self._start(Scene(controls, page, drawings, update, grips))

    @classmethod
    def _of(cls, scene: Scene) -> "Lab":
        lab = object.__new__(cls)
        lab._start(scene)
        return lab

    def _start(self, scene: Scene) -> None:
        self.scene, self.drawings = scene, scene.drawings
        self._values, self.summary = scene.start, scene.pose(scene.start)
        self.error: Exception | None = None
        self._repeat_call: Callable[..., Lab] | None = None

    @property
    def figure(self) -> Figure:
        return self.scene.figure_at(self._values)

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return dict(self._values)

    @property
    def controls(self) -> dict[str, Any]:
        """Each control's ipywidget, by name. Set its `.value` to move the lab."""
        return self._live.controls

    @property
    def widget(self) -> Any:
        return self._live.widget

    def reset(self) -> None:
        """Put every control back where it started."""
        for name, value in self.scene.start.items():
            self.controls[name].value = value

    def with_max_width(self, max_width: float) -> "Lab":
        """The lab made again, with its goal, and with no panel wider than this. A custom lab is returned as it is."""
        if self._repeat_call is None:
            return self
        lab = self._repeat_call(max_width=max_width)
        lab.scene.goal = self.scene.goal
        return lab

    def save(self, path: str | Path = "lab.html") -> Path:
        """Write a page on which the lab works offline, and return where. No file is overwritten."""
        from edumetrics._offline.page import offline_page

        return save_under_free_name(path, lambda: offline_page(self.scene, self._values))

    @cached_property
    def _live(self) -> "LiveLab":
        from edumetrics._notebook.live import LiveLab  # a lab needs no widgets until it is shown

        return LiveLab(self.scene, self._move_to)

    def _move_to(self, values: Values) -> None:
        self._values = values
        try:
            self.summary, self.error = self.scene.pose(values), None
        except Exception as error:  # the picture shows it
            self.error = error

    def _with_twin(self, twin: Twin) -> "Lab":
        self.scene.twin = twin
        return self

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **_: object) -> Any:
        return self._live.bundle(self.summary)
