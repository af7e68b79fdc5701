"""Small things that the widgets share."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from edumetrics._frames import SCRIPT, STYLE

WIDTH = {"max_width": "604pt"}
LABEL = {"description_width": "initial"}
VIEW = "application/vnd.jupyter.widget-view+json"


class Scripted(anywidget.AnyWidget):
    """Runs lab.js for the lab, the guess or the workbench's opener that it is put in."""

    _esm, _css = SCRIPT, STYLE
    html = traitlets.Unicode().tag(sync=True)
    controls = traitlets.List(traitlets.Unicode()).tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)


def button(label: str, tooltip: str = "") -> Any:
    return widgets.Button(description=label, tooltip=tooltip, layout={"width": "auto", "flex": "none"})


def discard(widget: Any) -> None:
    """ipywidgets keeps a widget, and all the data that its callbacks can reach, until it is closed."""
    for part in [*getattr(widget, "children", []), getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if part is not None:
            discard(part)
    widget.close()


def bundle(widget: Any, saved: dict[str, str]) -> Any:
    """A live widget, with what a saved notebook shows in its place. ipywidgets 7 has no bundle to start from."""
    data = {VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}, **saved}
    # On Colab, anywidget adds the metadata without which nothing of its kind is shown.
    metadata = next((each[1] for part in scripted_in(widget) if (each := part._repr_mimebundle_())), None)
    return (data, metadata) if metadata else data


def scripted_in(widget: Any) -> list[Scripted]:
    inside = [part for child in getattr(widget, "children", []) for part in scripted_in(child)]
    return [widget] if isinstance(widget, Scripted) else inside
