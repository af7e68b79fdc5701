"""What renderers.js needs to draw a lab that has too many frames to store: each moving part once, and the axes."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from matplotlib.text import Text

from edumetrics._frames.scene import JsRenderer, Scene
from edumetrics._frames.svg import shapes
from edumetrics._html import note


def renderer_data(scene: Scene, renderer: JsRenderer) -> dict[str, Any]:
    with scene.restoring_figure():
        found = dict(visible_parts(scene))
        along = renderer.background_control
        variants = [{along: each} for each in scene.controls[along].positions] if along else [{}]
        frames = [scene.render({**scene.start, **variant}) for variant in variants]
        panels = []
        for place, name in enumerate(sorted(scene.drawings, key=scene.panel_index)):
            drawing, stills = scene.drawings[name], [frame.panels[place].still for frame in frames]
            parts = sorted(drawing.moving.items(), key=lambda pair: pair[1].get_zorder())
            panels.append(
                {
                    "name": name,
                    "corners": (drawing.ax.transData.transform([(0, 0), (1, 1)]) * [1, -1]).tolist(),
                    "stills": stills if len(set(stills)) > 1 else stills[:1],
                    "description": drawing.description,
                    "parts": {part: found[name, part] for part, _ in parts if (name, part) in found},
                    "handles": list({handle.part: None for handle in scene.drag_handles if handle.drawing == name}),
                }
            )
    goal = scene.goal and {
        "js_check": scene.goal.js_check,
        "reached": scene.goal.status({**scene.start, **scene.goal.solution}),
        "missed": note("Not reached yet.", "{}", "none"),
    }
    positions = {name: control.positions for name, control in scene.controls.items()}
    return {
        "renderer": renderer.name,
        "facts": renderer.get_data(),
        "positions": positions,
        "panels": panels,
        "goal": goal,
    }


def visible_parts(scene: Scene) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    """A part may be hidden at the start, so this looks at the ends of the controls too."""
    ends = product(*((each.positions[0], each.positions[-1]) for each in scene.controls.values()))
    for values in [*(dict(zip(scene.controls, end, strict=True)) for end in ends), scene.start]:
        scene.move_to(values)
        for name, drawing in scene.drawings.items():
            for part, artist in drawing.moving.items():
                if svg := shapes([artist]):
                    yield (name, part), {"svg": svg, "at": artist.get_position() if isinstance(artist, Text) else None}
