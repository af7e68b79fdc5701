"""The menus that say which of a table's columns is which."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from edumetrics.io import cells, readers
from edumetrics.io.tables import Table, tidy
from edumetrics.metrics import Confusion, Scores

USUAL_NAMES = {"actual", "truth", "true", "y", "y_true", "label", "target"}
CHOOSE, NONE = ("Choose…", ""), ("None: use the scores", "")
FIELD = {"style": {"description_width": "8.5em"}, "layout": {"width": "auto"}}


class Picker:
    """Calls `on_change` after each choice. It suggests columns, but never guesses which text label is positive."""

    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self._table, self._on_change = table, on_change
        self._columns = {name: table.rows.iloc[:, place] for place, name in enumerate(table.names)}
        names = list(self._columns)
        top = {name: column.drop_duplicates().head(50) for name, column in self._columns.items()}
        labels = [name for name in names if len(cells.spellings_in([top[name]])) == 2]
        shares = [name for name in names if top[name].str.match(r"\s*0?[.,]\d|\s*\d[.,]\d+[eE]-").mean() > 0.5]
        usual = [name for name in names if name.casefold() in USUAL_NAMES] or labels
        columns = [(name, name) for name in names]
        self.actual = widgets.Dropdown(description="Actual class", options=[CHOOSE, *columns], **FIELD)
        self.positive = widgets.Dropdown(description="Positive class", **FIELD)
        self.scores = widgets.SelectMultiple(description="Scores", options=names, value=shares[:1], rows=5, **FIELD)
        self.predicted = widgets.Dropdown(description="Predicted class", options=[NONE, *columns], **FIELD)
        self.drop_missing = widgets.Checkbox(description="Leave out rows with missing values", indent=False)
        self.actual.value = usual[0] if len(usual) == 1 else ""
        self._list_classes()
        self._listing = False
        for control in (self.actual, self.positive, self.scores, self.predicted, self.drop_missing):
            control.observe(self._changed, names="value")
        halves = [self.actual, self.positive, self.predicted], [self.scores, self.drop_missing]
        boxes = [widgets.VBox(half, layout={"flex": "1 1 280px"}) for half in halves]
        self.widget = widgets.Box(boxes, layout={"flex_flow": "row wrap"})

    def predictions(self, decimal: str | None) -> dict[str, Scores] | Confusion | None:
        """What has been chosen, or None while a choice is still to be made."""
        actual, positive, drop_missing = self.actual.value, self.positive.value, self.drop_missing.value
        if "" in (actual, positive):
            return None
        if self.predicted.value:
            return readers.labels_in(self._table, actual, self.predicted.value, positive, drop_missing)
        return readers.scores_in(self._table, actual, self.scores.value, positive, drop_missing, decimal) or None

    def _list_classes(self) -> None:
        spellings = cells.spellings_in([self._columns[self.actual.value]] if self.actual.value else [])
        self.positive.options = [CHOOSE, *((tidy(each[0]), key) for key, each in list(spellings.items())[:20])]
        self.positive.value = 1 if set(spellings) in ({0, 1}, {-1, 1}) else ""

    def _changed(self, change: Any) -> None:
        if self._listing:
            return
        if change.owner is self.actual:
            self._listing = True
            self._list_classes()
            self._listing = False
        self.scores.disabled = bool(self.predicted.value)
        self._on_change()
