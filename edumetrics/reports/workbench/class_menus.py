"""A menu for each class, which says where that class's score is."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from edumetrics._notebook.widgets import discard
from edumetrics.io.selection import class_columns, classes_in
from edumetrics.io.tables import Table
from edumetrics.reports.workbench.fields import CHOOSE, menu

MAX_MENUS = 30  # with more classes, only the names of the columns can say


class ClassMenus:
    """The menus start with the columns that are named for the classes, if there is exactly one such set."""

    def __init__(self, table: Table, on_change: Callable[[Any], None]) -> None:
        self._table, self._on_change = table, on_change
        self._found: dict[Any, str] = {}
        self._listed_for = ""
        self.menus: dict[Any, Any] = {}
        self.widget = widgets.VBox()

    def list_classes(self, actual: str, numbers: list[str]) -> None:
        """Make the menus for a column of actual classes, unless they are already made. `numbers` could be scores."""
        if actual == self._listed_for:
            return
        self._listed_for, self._found, classes = actual, {}, []
        with suppress(ValueError):  # the user then chooses, and any fault in the file is shown after that
            classes = classes_in(self._table, actual)
            self._found = class_columns(self._table, actual)
        classes, columns = list(self._found or classes), {name: name for name in [*numbers, *self._found.values()]}
        has_menus = len(classes) <= min(MAX_MENUS, len(columns))
        self.menus = {label: menu(f"Score of {label}", CHOOSE, columns) for label in classes if has_menus}
        for label, each in self.menus.items():
            each.value = self._found.get(label, "")
            each.observe(self._on_change, names="value")
        replaced, self.widget.children = self.widget.children, list(self.menus.values())
        for each in replaced:
            discard(each)

    def chosen(self) -> dict[Any, str]:
        """Each class's column. It is empty until every class has one."""
        columns = {label: each.value for label, each in self.menus.items()} or self._found
        return columns if all(columns.values()) else {}
