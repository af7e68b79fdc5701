"""A drill's card in a notebook."""

from typing import Any

import anywidget
import traitlets

from edumetrics._assets import script, style_sheet


class DrillWidget(anywidget.AnyWidget):
    _esm = script("_notebook/drill_widget.js")
    _css = style_sheet("_notebook/drill.css")
    html = traitlets.Unicode().tag(sync=True)
    shown: Any = traitlets.Dict().tag(sync=True)
