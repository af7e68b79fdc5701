"""Small things that the widgets share."""

from typing import Any

import ipywidgets as widgets

from edumetrics._render.notes import note

WIDTH = {"max_width": "604pt"}


def button(label: str, tooltip: str = "") -> Any:
    return widgets.Button(description=label, tooltip=tooltip, layout={"width": "auto", "flex": "none"})


def discard(widget: Any) -> None:
    """ipywidgets keeps a widget, and all the data that its callbacks can reach, until it is closed."""
    for part in [*getattr(widget, "children", []), getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if part is not None:
            discard(part)
    widget.close()


def bundle(widget: Any, lead: str, text: str) -> dict[str, Any]:
    """The live widget, with the bare question for a notebook that has not been run."""
    saved = note(lead, text, extra="<br><em>Run this cell to answer.</em>")
    return {**widget._repr_mimebundle_(), "text/html": saved, "text/plain": f"{lead} {text}"}
