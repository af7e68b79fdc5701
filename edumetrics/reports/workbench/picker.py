"""The menus that say which of a table's columns is which."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

from edumetrics.io.selection import Selection
from edumetrics.io.tables import Table
from edumetrics.metrics.labels import clean_text
from edumetrics.reports.report.page import Predictions
from edumetrics.reports.workbench.suggestions import Suggestions

CHOOSE, EVERY_CLASS = ("Choose…", ""), ("None: report on every class", "\0")
FIELD = {"style": {"description_width": "8.5em"}, "layout": {"width": "auto"}}


def menu(label: str, first: tuple[str, object], rest: Mapping[str, object]) -> Any:
    return widgets.Dropdown(description=label, options=[first, *rest.items()], **FIELD)


class Picker:
    """Calls `on_change` after each choice. It never guesses a column, or which text label is positive."""

    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self._table, self._on_change, self._suggestions = table, on_change, Suggestions(table.samples())
        suggestions, columns = self._suggestions, {name: name for name in table.names}
        self.actual, self.positive = menu("Actual class", CHOOSE, columns), menu("Positive class", CHOOSE, {})
        self.scores = widgets.SelectMultiple(description="Scores", options=list(columns), rows=5, **FIELD)
        self.predicted = menu("Predicted class", ("None: use the scores", ""), columns)
        self.rival = menu("Compare with", ("No other model", ""), columns)
        self.group = menu("Split by", ("No groups", ""), columns)
        answers = {"Count them as wrong": "wrong", "Leave their rows out": "drop"}
        self.other_answers = menu("Other answers", ("Ask, if there are any", ""), answers)
        self.drop_missing = widgets.Checkbox(description="Leave out rows with missing values", indent=False, **FIELD)
        self.actual.value, self.predicted.value = suggestions.actual(), suggestions.predicted()
        self.scores.value = [suggestions.score()] if suggestions.score() else []
        self._list_classes()
        self._show_what_applies()
        self._is_updating = False
        sides = (
            [self.actual, self.positive, self.predicted, self.rival, self.group],
            [self.scores, self.other_answers, self.drop_missing],
        )
        for control in [*sides[0], *sides[1]]:
            control.observe(self._changed, names="value")
        boxes = [widgets.VBox(side, layout={"flex": "1 1 280px"}) for side in sides]
        self.widget = widgets.Box(boxes, layout={"flex_flow": "row wrap"})

    def question(self) -> list[str]:
        """What is still to be chosen, with a few values from each column that could be meant."""
        suggestions, actual = self._suggestions, self.actual.value
        others = [name for name in suggestions.labels if name != actual]
        if not actual:
            question = "Which column holds the ground truth? Choose it under “Actual class”."
            return [question, *suggestions.examples(others or self._table.names)]
        if self.positive.value == "":
            return [f"Which label in “{actual}” are you looking for? Choose it under “Positive class”."]
        if self.positive.value == EVERY_CLASS[1] and not self.predicted.value:
            question = "To report on every class, choose the model's labels under “Predicted class”."
            return [question, *suggestions.examples(others)]
        if self.predicted.value or self.scores.value:
            return []
        question = "Choose the positive class's score under “Scores”, or the model's labels under “Predicted class”."
        candidates = [name for name in dict.fromkeys([*suggestions.numbers, *others]) if name != actual]
        return [question, *suggestions.examples(candidates)]

    def predictions(self, decimal: str | None) -> tuple[Mapping[str, Predictions], ArrayLike | None]:
        """The chosen models, and each case's group if a column of them is chosen."""
        labels = list(dict.fromkeys(filter(None, [self.predicted.value, self.predicted.value and self.rival.value])))
        columns = self.actual.value, labels or self.scores.value
        chosen = Selection(self._table, *columns, self.drop_missing.value, self.group.value)
        if not labels:
            return chosen.scores(self.positive.value, decimal), chosen.groups()
        if self.positive.value == EVERY_CLASS[1]:
            return chosen.classes(), chosen.groups()
        return chosen.labels(self.positive.value, self.other_answers.value or None), chosen.groups()

    def _list_classes(self) -> None:
        classes = self._suggestions.classes.get(self.actual.value, {})
        each_class = [(clean_text(each[0])[:80], key) for key, each in list(classes.items())[:20]]
        self.positive.options = [CHOOSE, *each_class, EVERY_CLASS]
        default = 1 if set(classes) in ({0, 1}, {-1, 1}) else ""
        self.positive.value = EVERY_CLASS[1] if len(classes) > 2 else default

    def _show_what_applies(self) -> None:
        uses_labels, is_multiclass = bool(self.predicted.value), self.positive.value == EVERY_CLASS[1]
        self.scores.layout.display = "none" if uses_labels else None
        self.rival.layout.display = None if uses_labels else "none"
        self.other_answers.layout.display = None if uses_labels and not is_multiclass else "none"

    def _changed(self, change: Any) -> None:
        if self._is_updating:
            return
        if change.owner is self.actual:
            self._is_updating = True
            self._list_classes()
            self._is_updating = False
        self._show_what_applies()
        self._on_change()
