"""What the labs, the cards and the workbench share as widgets."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from edumetrics._assets import script, style_sheet
from edumetrics._ui.saving import WIDGET

WIDTH = {"max_width": "604pt"}
LABEL = {"description_width": "initial"}


class UploadGuard(anywidget.AnyWidget):
    """Watches the upload widget whose id is `upload_id`, and sends a message about each file that it cannot deliver.

    The message has the file's name and size. It also has the contents as a buffer, unless the file is too large.
    """

    _esm = script("_notebook/upload.js")
    _css = style_sheet("_frames/lab.css")
    upload_id = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)


def button(label: str) -> Any:
    return widgets.Button(description=label, layout={"width": "auto", "flex": "none"})


def discard(widget: Any) -> None:
    """ipywidgets keeps a widget, and all the data that its callbacks can reach, until it is closed."""
    for part in [*getattr(widget, "children", []), getattr(widget, "layout", None), getattr(widget, "style", None)]:
        if part is not None:
            discard(part)
    widget.close()


def bundle(widget: Any, saved: dict[str, str]) -> Any:
    """A live widget, with what a saved notebook shows in its place. ipywidgets 7 has no bundle to start from."""
    data = {WIDGET: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}, **saved}
    # On Colab, anywidget adds the metadata without which nothing of its kind is shown.
    metadata = next((each[1] for part in anywidgets_in(widget) if (each := part._repr_mimebundle_())), None)
    return (data, metadata) if metadata else data


def anywidgets_in(widget: Any) -> list[anywidget.AnyWidget]:
    inside = [part for child in getattr(widget, "children", []) for part in anywidgets_in(child)]
    return [widget] if isinstance(widget, anywidget.AnyWidget) else inside
