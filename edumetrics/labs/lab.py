"""What every lab shares: controls, a picture that follows them, a sentence and a reset."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes

from edumetrics._ui.parts import WIDTH, button
from edumetrics.labs import access, layers
from edumetrics.labs.controls import value_of
from edumetrics.plots.drawing import Drawing, still
from edumetrics.plots.page import Page

HOW_TO_START = "This is a still picture. To make it live, run the cells down to this one with Shift+Enter."
SENTENCE = "line-height:1.45;min-height:4.35em;margin:6px 0 0;font-size:var(--jp-content-font-size1)"


class Lab:
    """Controls that drive a picture.

    `update` is called with each control's value, by name. It moves the drawings and returns a sentence.
    To change more than a drawing's moving parts, it clears those axes and puts a new drawing in `drawings`.
    """

    def __init__(
        self, controls: dict[str, Any], page: Page, drawings: dict[str, Drawing], update: Callable[..., str]
    ) -> None:
        self.controls, self.figure, self.drawings = controls, page.figure, drawings
        self.summary = ""
        self.layers = "", ""  # the picture as HTML: what stands still, and what lies over it and moves
        self.error: Exception | None = None
        self.listeners: list[Callable[[], None]] = []  # called after each move has been drawn
        self._page, self._update = page, update
        self._boxes = {ax: box for row in page.rows for ax, box in row.items()}
        self._start = self.values
        self._resetting = False
        self._still_panels: dict[Drawing, str] = {}
        self._message = widgets.HTML(layout={"display": "none"})
        self._still, self._moving = (widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0"}) for _ in range(2))
        self._moving.add_class("edumetrics-picture")
        self.widget = self._assemble()
        self._draw()
        for control in controls.values():
            control.observe(self._follow, names="value")

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: value_of(control) for name, control in self.controls.items()}

    def reset(self) -> None:
        """Put every control back where it started."""
        self._resetting = True
        for name, value in self._start.items():
            self.controls[name].value = value
        self._resetting = False
        self._follow()

    def _assemble(self) -> Any:
        reset = button("Reset")
        reset.on_click(lambda _: self.reset())
        controls = widgets.Box(list(self.controls.values()), layout={"flex_flow": "row wrap", "flex": "1 1 0"})
        picture = widgets.GridBox([self._still, self._moving], layout={"grid_template_columns": "minmax(0, 1fr)"})
        parts = [widgets.HBox([controls, reset]), self._message, picture, access.aids()]
        return widgets.VBox(parts, layout=WIDTH).add_class("edumetrics-lab")

    def _follow(self, _change: object = None) -> None:
        if self._resetting:
            return
        try:
            self._draw()
            for listener in self.listeners:
                listener()
            self.error = None
        except Exception as error:  # JupyterLab would hide it, and the lab would seem to have frozen
            self.error = error
            text = escape(f"This lab hit a problem. {type(error).__name__}: {error}")
            self._message.value = f'<p role="alert" class="edumetrics-error"><b>{text}</b></p>'
        self._message.layout.display = None if self.error else "none"

    def _draw(self) -> None:
        self.summary = self._update(**self.values)
        drawings = list(self.drawings.values())
        if drawings != list(self._still_panels):
            self._still_panels = {
                each: self._still_panels.get(each) or layers.still_panel(each, self._boxes[each.ax])
                for each in drawings
            }
            self._still.value = self._layer({each.ax: svg for each, svg in self._still_panels.items()}, "white")
        moving = {each.ax: layers.moving_panel(each, self._boxes[each.ax]) for each in drawings}
        self.layers = self._still.value, self._layer(moving, "none")
        # One message carries the picture and the sentence, which is faster, and they never disagree.
        sentence = f'<p role="status" class="edumetrics-summary" style="{SENTENCE}">{escape(self.summary)}</p>'
        self._moving.value = self.layers[1] + sentence

    def _layer(self, panels: dict[Axes, str], background: str) -> str:
        return layers.arrange(self._page, panels, background)

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """The live widget, with a still picture for wherever widgets cannot run."""
        bundle = still(self.figure, " ".join(each.alternative_text for each in self.drawings.values()))
        bundle["text/html"] += f'<p class="mathjax_ignore">{escape(self.summary)}</p><p><em>{HOW_TO_START}</em></p>'
        return {**self.widget._repr_mimebundle_(), **bundle, "text/plain": self.summary}
