"""A lab in a notebook: ipywidgets for its controls, and one picture that asks the kernel for frames."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from edumetrics._assets import script, style_sheet
from edumetrics._frames.controls import Slider, Switch, Values
from edumetrics._frames.markup import lab_body
from edumetrics._frames.scene import Scene, describe_error
from edumetrics._html import note, render
from edumetrics._notebook import running_cell
from edumetrics._notebook.widgets import LABEL, WIDTH, bundle


class LabPicture(anywidget.AnyWidget):
    _esm = script("_notebook/live.js")
    _css = style_sheet("_frames/lab.css")
    html = traitlets.Unicode().tag(sync=True)
    control_ids = traitlets.List(traitlets.Unicode()).tag(sync=True)


class LiveLab:
    """Calls `on_move` with the values after each move. The picture follows the controls without waiting for that."""

    def __init__(self, scene: Scene, on_move: Callable[[Values], None]) -> None:
        self._scene, self._on_move = scene, on_move
        self.controls = {name: widget_for(control) for name, control in scene.controls.items()}
        for control in self.controls.values():
            control.observe(self._moved, names="value")
        self.picture = LabPicture(
            html=render("lab/live.html", body=lab_body(scene, scene.start)),
            control_ids=[control.model_id for control in self.controls.values()],
        )
        self.picture.on_msg(self._answer)
        controls = widgets.Box(list(self.controls.values()), _dom_classes=["edumetrics-controls"])
        parts = [widgets.HBox([controls], _dom_classes=["edumetrics-top"]), self.picture]
        heading = [widgets.HTML(note("Goal.", scene.goal.task))] if scene.goal else []
        self.widget = widgets.VBox([*heading, *parts], layout=WIDTH, _dom_classes=["edumetrics-lab"])

    def bundle(self, summary: str) -> Any:
        return bundle(self.widget, self.saved(summary))

    def saved(self, summary: str) -> dict[str, str]:
        """A still picture, for wherever widgets cannot run."""
        saved, task = self._scene.png_bundle(self._values()), self._scene.goal and self._scene.goal.task
        html = render("lab/still.html", task=task, image=saved["text/html"], summary=summary)
        return saved | {"text/html": html, "text/plain": f"Goal. {task}" if task else summary}

    def _moved(self, _change: object) -> None:
        self._on_move(self._values())

    def _values(self) -> Values:
        settings = [
            each.index if isinstance(each, widgets.ToggleButtons) else each.value for each in self.controls.values()
        ]
        return self._scene.values_at(settings)

    def _answer(self, _picture: object, request: dict[str, Any], _buffers: object) -> None:
        """Frames for as many of the states as fit in the time allowed. Each still layer is sent only once."""
        frames, stills = [], dict[str, str]()
        with self._scene.restoring_figure():
            deadline = perf_counter() + request["milliseconds"] / 1000
            for state in [] if request["kind"] == "ahead" and running_cell.cell_is_running() else request["states"]:
                frames.append({"state": state} | self._frame(state, stills))
                if perf_counter() > deadline:
                    break
            new = {name: svg for name, svg in stills.items() if name not in request["stills"]}
            self.picture.send({"view": request["view"], "kind": request["kind"], "frames": frames, "stills": new})

    def _frame(self, state: list[float], stills: dict[str, str]) -> dict[str, Any]:
        try:
            frame = self._scene.render(self._scene.values_at(state))
        except Exception as error:  # Jupyter would hide it, and the lab would seem to have frozen
            return {"error": describe_error(error)}
        stills |= {str(hash(each.still)): each.still for each in frame.panels}
        panels = [each._asdict() | {"still": str(hash(each.still))} for each in frame.panels]
        return frame._asdict() | {"panels": panels}


class RoundsWhatItReceives(widgets.Widget):  # type: ignore[misc]
    """Colab's sliders send 2.9999999999999996 for 3, and ipywidgets would refuse that as a whole number."""

    def set_state(self, sync_data: dict[str, Any]) -> None:
        rounded = {name: round(sync_data[name]) for name in ("value", "index") if name in sync_data}
        super().set_state(sync_data | rounded)


class WholeNumberSlider(RoundsWhatItReceives, widgets.IntSlider):  # type: ignore[misc]
    if widgets.__version__.startswith("7."):  # as on Colab, whose IntSliderView rounds down and so skips numbers
        _view_name = traitlets.Unicode("FloatSliderView").tag(sync=True)


class UnevenSlider(RoundsWhatItReceives, widgets.SelectionSlider):  # type: ignore[misc]
    """Like a FloatSlider, it has a `min`, a `max` and a `step`, and its `value` can be set to any number between."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "value" and value is not None and value not in self._options_values:
            value = min(max(float(value), self.min), self.max)
            self.options = labelled(sorted({*self._options_values, value}))
        super().__setattr__(name, value)


def labelled(positions: list[float]) -> list[tuple[str, float]]:
    return [(repr(each).removesuffix(".0"), each) for each in positions]  # live.js reads the numbers back from these


def widget_for(control: Slider | Switch) -> Any:
    if isinstance(control, Switch):
        return widgets.ToggleButtons(
            options=list(control.options.items()),
            index=control.start_index,
            description=f"{control.label}:\N{NO-BREAK SPACE}",
            style=LABEL | {"button_width": "auto"},
            layout={"flex": "1 1 auto", "display": "flex", "flex_flow": "row wrap"},
        )
    looks = {
        "description": control.label,
        "style": LABEL | {"handle_color": "#1f78c1"},
        "layout": {"flex": f"1 1 {'100%' if control.own_row else '21em'}", "width": "auto", "min_width": "0"},
    }
    if control.extra_positions:
        slider = UnevenSlider(options=labelled(control.positions), value=control.start, **looks)
        slider.min, slider.max, slider.step = control.low, control.high, control.step
        return slider.add_class("edumetrics-uneven")
    return (WholeNumberSlider if control.is_whole else widgets.FloatSlider)(
        value=control.start,
        min=control.low,
        max=control.high,
        step=control.step,
        readout_format=f".{control.digits}f",
        **looks,
    )
