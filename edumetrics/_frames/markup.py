"""The part of a lab's HTML that is the same in a notebook and on a page, and what the script needs to know of it."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

import numpy as np

from edumetrics._frames.controls import DragHandle, Switch, Values
from edumetrics._frames.scene import Scene
from edumetrics._frames.svg import framed
from edumetrics._html import PLAIN_TEXT

BUTTONS = (
    '<div class="edumetrics-buttons"><button type="button" class="edumetrics-reset">Reset</button>'
    '<button type="button" class="edumetrics-enlarge" aria-label="Full screen" title="Full screen" '
    'aria-pressed="false"></button></div>'
)


def body(scene: Scene, values: Values) -> str:
    """Everything under the controls, showing the frame for `values`."""
    with scene.restoring_figure():
        frame = scene.render(values)
    panels = [
        framed(f"<g>{each.still}</g><g>{each.moving}</g>", box, f'role="img" aria-label="{escape(each.description)}"')
        for each, box in zip(frame.panels, scene.page.boxes, strict=True)
    ]
    rows = "".join(f"<div>{''.join(panels[place] for place in row)}</div>" for row in scene.page.rows)
    _, _, width, height = scene.page.figure.bbox.bounds
    return (
        f'<div class="edumetrics-body {PLAIN_TEXT}" data-setup="{escape(setup(scene, values))}">'
        f'<div class="edumetrics-goal">{frame.goal}</div><p class="edumetrics-error" role="alert"></p>'
        f'<div class="edumetrics-picture" style="--page-width:{width:g};--page-height:{height:g}">'
        f"{rows}{hint(scene)}</div>"
        f'<p class="edumetrics-summary" role="status">{escape(frame.summary)}</p></div>'
    )


def hint(scene: Scene) -> str:
    markers = (scene.drawings[grip.drawing].moving[grip.part].get_marker() for grip in scene.drag_handles)
    names = dict.fromkeys({"*": "the star", "o": "the dots"}.get(marker, "the line") for marker in markers)
    return f"<small>You can drag {' or '.join(names)}.</small>" if names else ""


def setup(scene: Scene, shown: Values) -> str:
    """The script deals in settings: a slider's value, or the number of a switch's option."""
    controls = [
        {"trait": "index" if isinstance(each, Switch) else "value", "stops": [*map(each.setting_for, each.positions)]}
        | ({"trait": "index", "uneven": True} if getattr(each, "extra_positions", ()) else {})
        for each in scene.controls.values()
    ]
    grips = [dict(located(scene, grip)) for grip in scene.drag_handles]
    return json.dumps({"controls": controls, "grips": grips, "start": scene.settings_for(shown)}, separators=(",", ":"))


def located(scene: Scene, grip: DragHandle) -> Iterator[tuple[str, Any]]:
    """A grip in the SVG's own units, which count downwards."""
    ax = scene.drawings[grip.drawing].ax
    yield "panel", scene.panel_index(grip.drawing)
    yield "control", list(scene.controls).index(grip.control)
    yield "box", [round(each) for each in (ax.bbox.x0, -ax.bbox.y1, ax.bbox.x1, -ax.bbox.y0)]
    for column, (axis, places, sign) in enumerate([("x", grip.x, 1), ("y", grip.y, -1)]):
        if places is not None:
            points = sign * ax.transData.transform(np.column_stack([places, places]))[:, column]
            yield axis, points.round(2).tolist()
