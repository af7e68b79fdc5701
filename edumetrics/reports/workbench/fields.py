"""The kinds of field that the workbench has."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

CHOOSE = ("Choose…", "")
FIELD = {"style": {"description_width": "8.5em"}, "layout": {"width": "auto"}}


def checkbox(label: str) -> Any:
    return widgets.Checkbox(description=label, indent=False, **FIELD)


def show(widget: Any, is_shown: object) -> None:
    widget.layout.display = None if is_shown else "none"


def menu(label: str, first: tuple[str, object], rest: Mapping[str, object]) -> Any:
    return widgets.Dropdown(description=label, options=[first, *rest.items()], **FIELD)
