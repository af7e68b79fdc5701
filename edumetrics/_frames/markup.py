"""The part of a lab's HTML that is the same in a notebook and on a page."""

from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from edumetrics._frames.controls import Control, DragHandle, Slider, Switch, Values
from edumetrics._frames.scene import Frame, Scene
from edumetrics._frames.svg import framed
from edumetrics._html import render

MARKER_NAMES = {"*": "the star", "o": "the dots"}


class Longest(NamedTuple):
    """A lab's longest messages, as plain text. The lab keeps room for them, so that nothing jumps."""

    summary: str = ""
    goal: str = ""


def lab_body(scene: Scene, values: Values, longest: Longest | None = None) -> Markup:
    """Everything under the controls, showing the frame for `values`."""
    with scene.restoring_figure():
        frame = scene.render(values)
    return render(
        "lab/body.html",
        frame=frame,
        picture=lab_picture(scene, frame),
        longest=longest or Longest(),
        draggable=draggable_parts(scene),
        setup={
            "controls": [control_for_script(control) for control in scene.controls.values()],
            "start": scene.settings_for(values),
        },
    )


def lab_picture(scene: Scene, frame: Frame) -> Markup:
    panels = [
        framed(f"<g>{layers.still}</g><g>{layers.moving}</g>", box, layers.description)
        for layers, box in zip(frame.panels, scene.page.boxes, strict=True)
    ]
    handles = [handle_for_script(scene, handle) for handle in scene.drag_handles]
    return render("lab/picture.html", page=scene.page, panels=panels, handles=handles)


def draggable_parts(scene: Scene) -> list[str]:
    markers = (scene.drawings[handle.drawing].moving[handle.part].get_marker() for handle in scene.drag_handles)
    return list(dict.fromkeys(MARKER_NAMES.get(marker, "the line") for marker in markers))


def control_for_script(control: Control) -> dict[str, Any]:
    """The script works with settings: a slider's value, or the number of a switch's option."""
    is_uneven = isinstance(control, Slider) and bool(control.extra_positions)
    return {
        "trait": "index" if is_uneven or isinstance(control, Switch) else "value",
        "stops": [control.setting_for(position) for position in control.positions],
        "uneven": is_uneven,
    }


def handle_for_script(scene: Scene, handle: DragHandle) -> dict[str, Any]:
    """Where a draggable part lies at each setting, in SVG units, whose y axis points down."""
    ax = scene.drawings[handle.drawing].ax
    described: dict[str, Any] = {
        "panel": scene.panel_index(handle.drawing),
        "control": list(scene.controls).index(handle.control),
        "box": [round(edge) for edge in (ax.bbox.x0, -ax.bbox.y1, ax.bbox.x1, -ax.bbox.y0)],
    }
    for column, (axis, places, sign) in enumerate([("x", handle.x, 1), ("y", handle.y, -1)]):
        if places is not None:
            points = sign * ax.transData.transform(np.column_stack([places, places]))[:, column]
            described[axis] = points.round(2).tolist()
    return described
